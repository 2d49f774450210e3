"""Replacing the tags and escapes in text of any kind with what they stand for."""

from libc.stdint cimport uint8_t

from fastseg._kernel.normalizing.escapes cimport (
    ESCAPE,
    backslash_escape_at,
    excel_escape_at,
    reference_at,
    with_terminal_code,
)
from fastseg._kernel.normalizing.originals cimport note_shift
from fastseg._kernel.normalizing.syntax cimport NOTHING, Markup
from fastseg._kernel.normalizing.tags cimport Tag, tag_at
from fastseg._kernel.text.characters cimport (
    ALPHANUMERIC,
    Char,
    fold_ascii,
    is_among,
    is_ascii_alphanumeric,
    is_one_of,
    traits,
)
from fastseg._kernel.text.classes cimport Tables
from fastseg._kernel.text.encoding cimport Text
from fastseg._kernel.workspace cimport Shifts


cdef inline bint opens_markup(Char c) noexcept nogil:
    return c in (c'<', c'\\', c'&', c'_', ESCAPE)


cdef inline bint may_have_markup(const Char* chars, size_t length) noexcept nogil:
    """`any(map(opens_markup, chars))` in a form that vectorizes: only equal ones XOR to 0."""
    cdef Char least = 1, c, from_bracket
    cdef size_t i
    for i in range(length):
        c = chars[i]
        from_bracket = (c - <Char>c'<') & ~<Char>32  # the backslash is 32 past it, and gives 0 too
        least = min(least, min(from_bracket, c ^ <Char>c'&', c ^ <Char>c'_', c ^ <Char>ESCAPE))
    return least == 0


cdef inline bint may_end_line(Char c) noexcept nogil:
    return <Py_UCS4>c in "。；：！？"


cdef inline Markup markup_at(
    const Tables* tables, Text text, size_t i, bint follows_break
) noexcept nogil:
    cdef const Char* chars = <const Char*>text.data
    cdef Tag tag
    if chars[i] == c'<':
        tag = tag_at(tables, text, i)
        return Markup(tag.end, tag.value)
    if chars[i] == c'&':
        return reference_at(tables, text, i)
    if chars[i] == c'_':
        return excel_escape_at(text, i)
    if chars[i] == ESCAPE:
        return Markup(i + 1, ESCAPE)
    return backslash_escape_at(text, i, follows_break or (i and may_end_line(chars[i - 1])))


cdef inline bint ends_with_drive(const Char* chars, size_t length) noexcept nogil:
    """From C: to H:. Other letters are likelier to head an answer, as A: does."""
    return (
        length >= 2 and chars[length - 1] == c':'
        and is_among(fold_ascii(chars[length - 2]), c'c', 6)
        and not (length > 2 and is_ascii_alphanumeric(chars[length - 3]))
    )


cdef inline size_t skip_path(const Char* chars, size_t i, size_t length) noexcept nogil:
    """A long text is never divided inside such a path, so the whole of it is here."""
    while i < length and (traits(chars[i]) & ALPHANUMERIC or is_one_of(chars[i], "\\._-")):
        i += 1
    return i


cdef inline Py_ssize_t replace_markup(
    const Tables* tables, Char* chars, size_t length, Shifts* shifts
) except -1 nogil:
    """Works in place, and gives the new length. The readers look one character back, and that one
    is never overwritten.
    """
    cdef Text text = Text(<const uint8_t*>chars, length, sizeof(Char))
    cdef size_t read = 0, written = 0, path_end = 0
    cdef size_t break_end = length  # of the last escaped line break or tab
    cdef bint is_backslash
    cdef Markup found
    while read < length:
        found.end = 0
        if opens_markup(chars[read]) and read >= path_end:
            is_backslash = chars[read] == c'\\'
            if is_backslash and ends_with_drive(chars, written):
                path_end = skip_path(chars, read, length)
            else:
                found = with_terminal_code(text, markup_at(tables, text, read, read == break_end))
            if is_backslash and found.end and found.value < c' ':
                break_end = found.end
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
