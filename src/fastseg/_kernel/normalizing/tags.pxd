"""The tags of HTML and XML, told from formulas and code such as `a<b` and `List<Object>`.

Each search stops where another of its kind starts, or after a fixed number of tags, which keeps
the time linear.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memchr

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
    Char,
    fold_ascii,
    is_among,
    is_ascii_alphanumeric,
    is_ascii_letter,
    is_one_of,
)
from fastseg._kernel.text.classes cimport Tables
from fastseg._kernel.text.encoding cimport Text


cdef enum:
    MAX_QUOTED_TAGS = 32  # in the value of one attribute
    MAX_INNER_TAGS = 500  # between a tag that may be text and the closing tag that settles it
    MIN_HYPHENATED = 5  # characters in a name such as mp-card; `x-y` is a formula


cdef struct Tag:
    size_t end  # 0 if there is none
    Char value  # the character that it stands for, or NOTHING
    size_t proof  # where the closing tag starts, if it is a tag only because of that; else 0


cdef inline size_t skip_through(
    Text text, size_t i, const char* closing, const char* opening
) noexcept nogil:
    """The end of the next `closing`, or 0 if `opening` comes first."""
    while i < text.length and not skip_literal(text, i, opening):
        if skip_literal(text, i, closing):
            return skip_literal(text, i, closing)
        i += 1
    return 0


cdef inline size_t next_bracket(Text text, size_t i, size_t end) noexcept nogil:
    """The place of the next `<`, or `end`."""
    cdef size_t width = max(text.width, 1)
    cdef const uint8_t* byte
    while i < end:
        byte = <const uint8_t*>memchr(text.data + i * width, c'<', (end - i) * width)
        if byte == NULL:
            break
        i = (byte - text.data) // width
        if unit_at(text, i) == c'<':
            return i
        i += 1
    return end


cdef inline size_t skip_opening(Text text, size_t start) noexcept nogil:
    """From a tag's bracket to its name. JSON may have a backslash before a closing tag's slash."""
    return skip_literal(text, start, "</") or skip_literal(text, start, "<\\/") or start + 1


cdef inline bint is_hyphenated(Text text, size_t start, size_t end) noexcept nogil:
    """Whether it is like the names that sites make up: mp-card, data-v-7ba5bd90 or x:num."""
    cdef size_t sign = skip_markup_name(text, start, "_")
    if end - start < MIN_HYPHENATED or is_among(unit_at(text, start), c'A', 26):
        return False
    return sign < end and is_among(unit_at(text, sign + 1), c'a', 26)


cdef inline size_t quote_after(Text text, size_t i) noexcept nogil:
    """The place of the quote in `="`, or 0. JSON leaves a backslash before it."""
    if unit_at(text, i) != c'=':
        return 0
    i = skip_signs(text, i + 1, " \\")
    return i if is_one_of(unit_at(text, i), "\"'") else 0


cdef inline size_t skip_quoted(Text text, size_t start) noexcept nogil:
    """The end of a value in quotes, or 0. Pages nest them carelessly: "font-family:"宋体";"."""
    cdef size_t brackets = 0, i
    cdef Char after
    for i in range(start + 1, <size_t>text.length):
        brackets += unit_at(text, i) == c'<'
        if brackets > MAX_QUOTED_TAGS:
            break
        if unit_at(text, i) == unit_at(text, start) and (after := unit_at(text, i + 1)) < 128:
            # If the tag was cut short, this is the quote that opens a later tag's value.
            if brackets and (unit_at(text, i - 1) == c'=' or not is_one_of(after, " \t\r\n/>")):
                break
            return i + 1
    return 0


cdef inline bint starts_attributes(
    const Tables* tables, Text text, size_t start, bint is_html, bint is_letter
) noexcept nogil:
    """Whether what follows a name is an attribute. With a quoted value it always is. After one of
    HTML's names less will do, but not `x=1` after one letter, as in `p<q r=0.5, n>30`.
    """
    cdef size_t end = skip_markup_name(text, start, "-:_@."), after = skip_signs(text, end, " ")
    if end > start and quote_after(text, after):
        return True
    if not is_html or end == start:
        return False
    if value_of(tables.flag_attributes, text, start, end, True) or is_hyphenated(text, start, end):
        return True
    return not is_letter and (
        unit_at(text, after) == c'=' or quote_after(text, skip_markup_name(text, after, "-:_ "))
    )


cdef inline size_t skip_attributes(
    const Tables* tables, Text text, size_t name, size_t i, bint is_html
) noexcept nogil:
    """From `i`, where the name ends, to the end of the tag; or 0."""
    cdef size_t start = skip_signs(text, i, " \t\r\n"), quote
    cdef Char c
    if unit_at(text, skip_signs(text, start, "\\/ ")) != c'>':
        if start == i or not starts_attributes(tables, text, start, is_html, i == name + 1):
            return 0
    while 0 < i < text.length:
        c = unit_at(text, i)
        if c == c'>':
            return i + 1
        if c == c'<' or c >= 128:  # no tag has Chinese text outside quotes
            return 0
        if (quote := quote_after(text, i)):
            i = skip_quoted(text, quote)
        elif skip_literal(text, i, "face=") and unit_at(text, i + 5) >= 128:
            # Old pages name a font so.
            while i < text.length and not is_one_of(unit_at(text, i), " <>"):
                i += 1
        else:
            i += 1
    return 0


cdef inline size_t closing_tag(Text text, size_t name, size_t length) noexcept nogil:
    """Where the tag starts that closes the one with this name, or 0."""
    cdef size_t i = name, other, same
    for _ in range(MAX_INNER_TAGS):
        i = next_bracket(text, i + 1, text.length)
        other, same = skip_opening(text, i), 0
        while same < length and (
            fold_ascii(unit_at(text, other + same)) == fold_ascii(unit_at(text, name + same))
        ):
            same += 1
        if same == length and unit_at(text, other + length) == c'>':
            return i if other > i + 1 else 0
        if i == <size_t>text.length:
            break
    return 0


cdef inline bint may_be_parameter(Text text, size_t name) noexcept nogil:
    """Whether the name may be a type's parameter, as in List<Object> and Box<A>."""
    if not is_ascii_letter(unit_at(text, name - 2)) or skip_literal(text, name, "br>"):
        return False
    if unit_at(text, name + 1) == c'>':
        return is_one_of(unit_at(text, name), "ABIQSU")
    return is_among(unit_at(text, name), c'A', 26) and is_among(unit_at(text, name + 1), c'a', 26)


cdef inline size_t skip_code(Text text, size_t start, size_t end) noexcept nogil:
    """From the end of a tag to the end of the script or style that it opens, or 0."""
    if unit_at(text, end) >= 128:  # prose about the tag, since no code starts so
        return 0
    if skip_literal(text, start, "<script"):
        return skip_through(text, end, "</script>", "<script")
    if skip_literal(text, start, "<style"):
        return skip_through(text, end, "</style>", "<style")
    return 0


cdef inline Tag element_at(const Tables* tables, Text text, size_t start) noexcept nogil:
    """A bare name in brackets that HTML lacks, as in vector<int>, is a tag only if it is closed."""
    cdef size_t name = skip_opening(text, start), end, proof
    cdef bint closes = name > start + 1, is_doubtful
    if not is_ascii_letter(unit_at(text, name)):
        return Tag(0, 0, 0)
    cdef size_t name_end = skip_markup_name(text, name, "-:_")
    cdef size_t prefix_end = skip_markup_name(text, name, "-_") + 1  # Word's tags have one: <o:p>
    cdef Char value = value_of(tables.tags, text, name, min(prefix_end, name_end), True)
    cdef bint is_html = value or (
        is_hyphenated(text, name, name_end) and not is_ascii_alphanumeric(unit_at(text, start - 1))
    )
    end = skip_attributes(tables, text, name, name_end, is_html)
    if not end:
        return Tag(0, 0, 0)
    is_doubtful = not is_html or may_be_parameter(text, name)
    if is_doubtful and not closes and unit_at(text, skip_signs(text, name_end, " \t\r\n")) == c'>':
        proof = closing_tag(text, name, name_end - name)
        return Tag(end if proof else 0, value or c' ', proof)
    if not value:
        return Tag(end, c' ', 0)
    if closes and skip_literal(text, name, "span><span"):
        # Labels side by side, which a style sets apart, or else the pieces of a word.
        value = c' ' if is_ascii_letter(unit_at(text, start - 1)) else value
    return Tag(max(end, skip_code(text, start, end)), value, 0)


cdef inline Tag tag_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    """A script or a style goes with its tags. Comments and declarations count as tags."""
    if skip_literal(text, i, "<!--"):
        return Tag(skip_through(text, i + 4, "-->", "<!--"), NOTHING, 0)
    if skip_literal(text, i, "<![cdata["):
        return Tag(i + 9, c' ', 0)
    if (
        skip_literal(text, i, "<!doctype") or skip_literal(text, i, "<?xml")
        or skip_literal(text, i, "<![if") or skip_literal(text, i, "<![endif")
    ):
        return Tag(skip_through(text, i + 1, ">", "<"), NOTHING, 0)
    return element_at(tables, text, i)


cdef inline Markup undivided_at(const Tables* tables, Text text, size_t i) noexcept nogil:
    """The tag, with all that must stay in the same piece of text for it to be read as one."""
    cdef Tag tag = tag_at(tables, text, i)
    cdef size_t proof = tag.proof
    if not tag.end:
        return Markup(0, 0)
    i = tag.end
    while i <= proof:
        i = next_bracket(text, i, text.length)
        tag = tag_at(tables, text, i)
        i, proof = max(tag.end, i + 1), max(tag.proof, proof)
    return Markup(i, tag.value)


cdef inline size_t leave_tag(const Tables* tables, Text text, size_t position) noexcept nogil:
    """The position; or, if the text may not be divided there for a tag, that tag's start."""
    cdef size_t i = 0, end
    position = min(position, <size_t>text.length)
    while (i := next_bracket(text, i, position)) < position:
        end = undivided_at(tables, text, i).end
        if end > position:
            return i
        i = max(end, i + 1)
    return position
