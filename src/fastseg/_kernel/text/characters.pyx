"""Fills the table of traits. Letters and digits are those of one Unicode version, on any Python."""

from fastseg._kernel.text import code_points


cdef int mark(str spans, uint8_t found) except -1:
    cdef Char c, start, end
    for span in spans.split():
        first, _, last = span.partition("..")
        start, end = int(first, 16), int(last or first, 16) + 1
        for c in range(start, end):
            TRAITS[c] |= found
    return 0


cdef void mark_capitals() noexcept:
    cdef Char c
    for c in range(2 * PLANE):  # the planes of alphabets
        if not is_han(c) and simple_lowercase(c) != c:
            TRAITS[c] |= CAPITAL


mark(code_points.LETTERS, ALPHANUMERIC | LETTER)
mark(code_points.DIGITS, ALPHANUMERIC | DIGIT)
mark(code_points.NUMBERS, ALPHANUMERIC)
mark_capitals()
