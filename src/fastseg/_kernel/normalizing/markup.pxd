"""HTML's tags and character references, and Excel's escapes, in text of any kind.

Their syntax is all ASCII, so they are read in a text's own units, even those of UTF-8. The search
for the end of one stops where another of its kind starts, which keeps the time linear.
"""

from libc.stdint cimport uint8_t, uint16_t, uint64_t
from libc.string cimport memchr

from fastseg._kernel.normalizing.originals cimport note_shift
from fastseg._kernel.text.characters cimport (
    PLANE,
    Char,
    fold_ascii,
    is_among,
    is_ascii_alphanumeric,
    is_ascii_digit,
    is_ascii_letter,
    is_one_of,
)
from fastseg._kernel.text.classes cimport MAPPING_WIDTH, Mapping, Tables, look_up
from fastseg._kernel.text.encoding cimport INVALID, Text, is_surrogate
from fastseg._kernel.workspace cimport Shifts


cdef enum:
    MAX_MARKUP_NAME = 10  # such a name, as a number in NAME_BASE, fits in 64 bits
    NAME_BASE = 76  # a digit for each character from 0 to z, and one for none
    NOTHING = INVALID  # what a tag such as <b> stands for
    REPLACEMENT_CHARACTER = 0xFFFD
    HIGH_SURROGATE = 0xD800
    LOW_SURROGATE = 0xDC00
    SURROGATES = 0x400  # of each half


cdef struct Markup:
    size_t end  # 0 if there is none
    Char value  # the character that it stands for, or NOTHING


cdef inline Char unit_at(Text text, size_t i) noexcept nogil:
    """0 outside the text."""
    if i >= text.length:
        return 0
    if text.width == 4:
        return (<const Char*>text.data)[i]
    return (<const uint16_t*>text.data)[i] if text.width == 2 else text.data[i]


cdef inline size_t skip_literal(Text text, size_t i, const char* literal) noexcept nogil:
    """Its end, in any case, or 0."""
    while literal[0] and fold_ascii(unit_at(text, i)) == <Char>literal[0]:
        i, literal = i + 1, literal + 1
    return 0 if literal[0] else i


cdef inline size_t skip_markup_name(Text text, size_t i, const char* signs) noexcept nogil:
    while is_ascii_alphanumeric(unit_at(text, i)) or is_one_of(unit_at(text, i), signs):
        i += 1
    return i


cdef inline size_t skip_signs(Text text, size_t i, const char* signs) noexcept nogil:
    while is_one_of(unit_at(text, i), signs):
        i += 1
    return i


cdef inline size_t skip_through(
    Text text, size_t i, const char* closing, const char* opening
) noexcept nogil:
    """The end of the next `closing`, or 0 if `opening` comes first."""
    while i < text.length and not skip_literal(text, i, opening):
        if skip_literal(text, i, closing):
            return skip_literal(text, i, closing)
        i += 1
    return 0


cdef inline Char value_of(Mapping names, Text text, size_t start, size_t end) noexcept nogil:
    """Of a listed name, or 0."""
    cdef Char value[MAPPING_WIDTH]
    cdef uint64_t key = 0
    cdef size_t i
    if end - start > MAX_MARKUP_NAME:
        return 0
    for i in range(start, end):
        key = key * NAME_BASE + unit_at(text, i) - c'0' + 1
    return value[0] if look_up(names, key >> 32, <Char>key, value) else 0


cdef inline size_t skip_attributes(const Tables* tables, Text text, size_t i) noexcept nogil:
    """From a tag's name to its end, or 0. The first attribute tells a tag from `a<b and c>d`."""
    cdef size_t start = skip_signs(text, i, " \t\r\n/"), end = skip_markup_name(text, start, "-:_")
    cdef Char quote = 0, last = 0, c
    if unit_at(text, start) == c'>':
        return start + 1
    if start == i or not is_ascii_letter(unit_at(text, start)):
        return 0
    if unit_at(text, skip_signs(text, end, " ")) != c'=':
        if not value_of(tables.flag_attributes, text, start, end):
            return 0
    while end < text.length and (c := unit_at(text, end)) != c'<':
        end += 1
        if c == quote:
            quote = 0
        elif not quote and c == c'>':
            return end
        elif not quote and last == c'=' and is_one_of(c, "\"'"):
            quote = c
        last = c
    return 0


cdef inline Markup element_at(const Tables* tables, Text text, size_t start) noexcept nogil:
    cdef bint closes = unit_at(text, start + 1) == c'/'
    cdef size_t name = start + 1 + closes, end = skip_markup_name(text, name, ""), rest = 0
    cdef bint has_prefix = unit_at(text, end) == c':'  # as Word's tags do
    cdef Char value = value_of(tables.tags, text, name, end + has_prefix)
    if not value:
        return Markup(0, 0)
    if not closes and is_ascii_letter(unit_at(text, start - 1)):
        if is_one_of(unit_at(text, name), "ABIQSU") and unit_at(text, name + 1) == c'>':
            return Markup(0, 0)  # a type's parameter: Box<A>
    if closes and skip_literal(text, name, "span><span"):
        # Labels side by side, which a style sets apart, or else the pieces of a word.
        value = c' ' if is_ascii_letter(unit_at(text, start - 1)) else value
    end = skip_attributes(tables, text, skip_markup_name(text, end + has_prefix, ""))
    if end and skip_literal(text, start, "<script"):
        rest = skip_through(text, end, "</script>", "<script")
    elif end and skip_literal(text, start, "<style"):
        rest = skip_through(text, end, "</style>", "<style")
    return Markup(max(end, rest), value)


cdef inline Markup tag_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    """A script or a style goes with its tags. Comments and declarations count as tags."""
    if skip_literal(text, i, "<!--"):
        return Markup(skip_through(text, i + 4, "-->", "<!--"), NOTHING)
    if (
        skip_literal(text, i, "<!doctype") or skip_literal(text, i, "<?xml")
        or skip_literal(text, i, "<![if") or skip_literal(text, i, "<![endif")
    ):
        return Markup(skip_through(text, i + 1, ">", "<"), NOTHING)
    return element_at(tables, text, i)


cdef inline Char digit_value(Char c) noexcept nogil:
    """16 or more if it is no hexadecimal digit."""
    if is_ascii_digit(c):
        return c - c'0'
    return fold_ascii(c) - c'a' + 10 if is_ascii_letter(c) else 16


cdef inline Markup number_at(Text text, size_t i) noexcept nogil:
    """#25151; or #x623F;"""
    cdef bint is_hexadecimal = fold_ascii(unit_at(text, i + 1)) == c'x'
    cdef Char base = 16 if is_hexadecimal else 10, value = 0
    if unit_at(text, i) != c'#':
        return Markup(0, 0)
    i += 1 + is_hexadecimal
    while digit_value(unit_at(text, i)) < base and value < INVALID:
        i, value = i + 1, value * base + digit_value(unit_at(text, i))
    return Markup(i + 1 if 0 < value < INVALID and unit_at(text, i) == c';' else 0, value)


cdef inline Markup reference_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    """From after its ampersand."""
    cdef size_t end = skip_markup_name(text, i, "")
    cdef Markup found = number_at(text, i), low
    if found.end and is_surrogate(found.value):  # Java and JavaScript write an emoji as two
        low = number_at(text, found.end + 1)
        if (
            found.value < LOW_SURROGATE and unit_at(text, found.end) == c'&'
            and low.end and is_among(low.value, LOW_SURROGATE, SURROGATES)
        ):
            found.value = (found.value - HIGH_SURROGATE) * SURROGATES + low.value - LOW_SURROGATE
            return Markup(low.end, PLANE + found.value)
        found.value = REPLACEMENT_CHARACTER
    if found.end:
        return found
    if skip_literal(text, i, "nbsp"):  # people leave out its semicolon
        return Markup(i + 4 + (unit_at(text, i + 4) == c';'), c' ')
    found.value = value_of(tables.references, text, i, end) if unit_at(text, end) == c';' else 0
    return Markup(end + 1 if found.value else 0, found.value)


cdef inline Markup markup_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    cdef Char c = unit_at(text, i)
    cdef Markup found = Markup(0, 0), inner
    if c == c'<':
        found = tag_at(tables, text, i)
    elif c == c'&':
        found = reference_at(tables, text, i + 1)
        # Scraped text is often escaped twice: &amp;nbsp;
        while found.value == c'&' and found.end:
            inner = reference_at(tables, text, found.end)
            if not inner.end:
                break
            found = inner
    elif c == c'_' and skip_literal(text, i, "_x00") and unit_at(text, i + 6) == c'_':
        # Excel writes a control character so.
        if digit_value(unit_at(text, i + 4)) < 2 and digit_value(unit_at(text, i + 5)) < 16:
            c = 16 * digit_value(unit_at(text, i + 4)) + digit_value(unit_at(text, i + 5))
            found = Markup(i + 7, c)
    return found


cdef inline bint opens_markup(Char c) noexcept nogil:
    return c in (c'<', c'&', c'_')


cdef inline bint may_have_markup(const Char* chars, size_t length) noexcept nogil:
    """`any(map(opens_markup, chars))` in a form that vectorizes: only equal ones XOR to 0."""
    cdef Char least = 1, c
    cdef size_t i
    for i in range(length):
        c = chars[i]
        least = min(least, min(c ^ <Char>c'<', c ^ <Char>c'&', c ^ <Char>c'_'))
    return least == 0


cdef inline Py_ssize_t replace_markup(
    const Tables* tables, Char* chars, size_t length, Shifts* shifts
) except -1 nogil:
    """In place, which never changes the character before the next one read. Gives the length."""
    cdef Text text = Text(<const uint8_t*>chars, length, sizeof(Char))
    cdef size_t read = 0, written = 0
    cdef Markup found
    while read < length:
        found = markup_at(tables, text, read) if opens_markup(chars[read]) else Markup(0, 0)
        if not found.end:
            chars[written] = chars[read]
            read, written = read + 1, written + 1
            continue
        if found.value != NOTHING:
            chars[written] = found.value
            read, written = found.end, written + 1
        note_shift(shifts, written, read, found.end)
        read = found.end
    return written


cdef inline size_t leave_tag(const Tables* tables, Text text, size_t position) noexcept nogil:
    """The position; or, if it is within a tag, that tag's start."""
    cdef size_t width = max(text.width, 1), i = 0
    cdef const uint8_t* byte
    cdef size_t end
    position = min(position, <size_t>text.length)
    while i < position:
        byte = <const uint8_t*>memchr(text.data + i * width, c'<', (position - i) * width)
        if byte == NULL:
            break
        i = (byte - text.data) // width
        end = tag_at(tables, text, i).end if unit_at(text, i) == c'<' else 0
        if end > position:
            return i
        i = max(end, i + 1)
    return position
