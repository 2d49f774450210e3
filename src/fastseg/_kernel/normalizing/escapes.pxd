"""HTML's references, the escapes of Excel, Python and JSON, and a terminal's colour codes."""

from fastseg._kernel.normalizing.syntax cimport (
    NOTHING,
    Markup,
    skip_literal,
    skip_markup_name,
    skip_signs,
    unit_at,
    value_of,
)
from fastseg._kernel.text.characters cimport (
    PLANE,
    Char,
    fold_ascii,
    is_among,
    is_ascii_digit,
    is_ascii_letter,
)
from fastseg._kernel.text.classes cimport Tables
from fastseg._kernel.text.encoding cimport INVALID, Text, is_surrogate


cdef enum:
    REPLACEMENT_CHARACTER = 0xFFFD
    HIGH_SURROGATE = 0xD800
    LOW_SURROGATE = 0xDC00
    SURROGATES = 0x400  # of each half
    ESCAPE = 0x1B
    NO_BREAK_SPACE = 0xA0
    SOFT_HYPHEN = 0xAD
    MAX_BACKSLASHES = 4  # each round of escaping doubles them


cdef inline Char digit_value(Char c) noexcept nogil:
    """16 or more if it is no hexadecimal digit."""
    if is_ascii_digit(c):
        return c - c'0'
    return fold_ascii(c) - c'a' + 10 if is_ascii_letter(c) else 16


cdef inline Markup hexadecimal_at(Text text, size_t i, size_t digits) noexcept nogil:
    cdef Char value = 0
    cdef size_t end = i + digits
    while i < end and digit_value(unit_at(text, i)) < 16:
        i, value = i + 1, 16 * value + digit_value(unit_at(text, i))
    return Markup(end if i == end and value < INVALID else 0, value)


cdef inline Markup paired(Markup high, Markup low) noexcept nogil:
    """For a surrogate and what follows it. Java and JavaScript write an emoji as two."""
    if high.value < LOW_SURROGATE and low.end and is_among(low.value, LOW_SURROGATE, SURROGATES):
        high.value = (high.value - HIGH_SURROGATE) * SURROGATES + low.value - LOW_SURROGATE
        return Markup(low.end, PLANE + high.value)
    return Markup(high.end, REPLACEMENT_CHARACTER)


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


cdef inline Markup single_reference_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    """From after its ampersand."""
    cdef size_t end = skip_markup_name(text, i, "")
    cdef Markup found = number_at(text, i), low = Markup(0, 0)
    if found.end and is_surrogate(found.value):
        if unit_at(text, found.end) == c'&':
            low = number_at(text, found.end + 1)
        return paired(found, low)
    if found.end:
        return found
    if skip_literal(text, i, "nbsp"):  # people leave out its semicolon
        return Markup(i + 4 + (unit_at(text, i + 4) == c';'), c' ')
    found.value = value_of(tables.references, text, i, end, False)
    return Markup(end + 1 if found.value and unit_at(text, end) == c';' else 0, found.value)


cdef inline Markup reference_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    """Scraped text is often escaped twice: &amp;nbsp;"""
    cdef Markup found = single_reference_at(tables, text, i + 1), inner
    while found.value == c'&' and found.end:
        inner = single_reference_at(tables, text, found.end)
        if not inner.end:
            break
        found = inner
    return found


cdef inline Markup excel_escape_at(Text text, size_t i) noexcept nogil:
    """A control character: _x000D_"""
    cdef Markup found = hexadecimal_at(text, i + 2, 4)
    if skip_literal(text, i, "_x") and found.end and found.value < c' ':
        return Markup(found.end + 1 if unit_at(text, found.end) == c'_' else 0, found.value)
    return Markup(0, 0)


cdef inline size_t skip_backslashes(Text text, size_t start) noexcept nogil:
    cdef size_t i = start
    while unit_at(text, i) == c'\\' and i - start < MAX_BACKSLASHES:
        i += 1
    return i


cdef inline Markup code_at(Text text, size_t start, Char letter, size_t digits) noexcept nogil:
    """A backslash, the letter, and so many hexadecimal digits."""
    cdef size_t i = skip_backslashes(text, start)
    if i == start or unit_at(text, i) != letter:
        return Markup(0, 0)
    return hexadecimal_at(text, i + 1, digits)


cdef inline Markup bytes_at(Text text, size_t i) noexcept nogil:
    """The escape x: of a character that Python won't print, or of each byte of one in UTF-8.

    Any other stays as text, since x64 and x86 are folders.
    """
    cdef Markup found = code_at(text, i, c'x', 2), byte
    cdef size_t following
    if not found.end or found.value < c' ' or found.value in (NO_BREAK_SPACE, SOFT_HYPHEN):
        return found
    if not 0xC2 <= found.value <= 0xF4:
        return Markup(0, 0)
    following = 1 + (found.value >= 0xE0) + (found.value >= 0xF0)
    found.value &= 0x3F >> following
    for _ in range(following):
        byte = code_at(text, found.end, c'x', 2)
        if not byte.end or not is_among(byte.value, 0x80, 64):
            return Markup(0, 0)
        found = Markup(byte.end, 64 * found.value + byte.value - 0x80)
    return found if found.value < INVALID else Markup(0, 0)


cdef inline Markup control_at(Text text, size_t start, bint may_end_line) noexcept nogil:
    """The escapes n, r and t. Before a small letter they start a word, as in LaTeX and in lists
    such as mysql, redis and nginx with backslashes between them, unless a line may end here.
    """
    cdef size_t i = skip_backslashes(text, start)
    cdef Char letter = unit_at(text, i), after = unit_at(text, i + 1)
    if is_among(after, c'a', 26) and not (letter == c'n' and may_end_line):
        return Markup(0, 0)
    if letter == c'r':
        if is_ascii_letter(unit_at(text, start - 1)) and not skip_literal(
            text, skip_backslashes(text, i + 1) - 1, "\\n"
        ):
            return Markup(0, 0)  # the language R, in such a list
        return Markup(i + 1, c'\r')
    if letter == c'n':
        return Markup(i + 1, c'\n')
    return Markup(i + 1 if letter == c't' else 0, c'\t')


cdef inline Markup backslash_escape_at(Text text, size_t i, bint may_end_line) noexcept nogil:
    cdef Char letter = unit_at(text, skip_backslashes(text, i))
    cdef Markup found
    if skip_literal(text, skip_backslashes(text, i), "033["):  # as a shell spells it
        return Markup(skip_backslashes(text, i) + 3, ESCAPE)
    if letter == c'x':
        found = bytes_at(text, i)
    elif letter in (c'u', c'U'):
        found = code_at(text, i, letter, 4 if letter == c'u' else 8)
    else:
        return control_at(text, i, may_end_line)
    if found.end and is_surrogate(found.value):
        return paired(found, code_at(text, found.end, c'u', 4))
    return found


cdef inline Markup with_terminal_code(Text text, Markup found) noexcept nogil:
    """If what was found is the escape character, a code such as [1;31m goes with it."""
    if found.value != ESCAPE or not found.end or unit_at(text, found.end) != c'[':
        return found
    cdef size_t last = skip_signs(text, found.end + 1, "0123456789;?")
    return Markup(last + 1, NOTHING) if is_ascii_letter(unit_at(text, last)) else found
