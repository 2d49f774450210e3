"""The traditional characters whose simplified form depends on their neighbours: 餅乾, but 乾隆."""

from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.classes cimport AMBIGUOUS, MAPPING_WIDTH, Tables, look_up


cdef inline void simplify_ambiguous(
    const Tables* tables, Char* chars, size_t length
) noexcept nogil:
    """For text that is otherwise simplified. Of the two pairs that a character is in, the one
    from the commoner words decides. A pair's value is the form, and then that weight.
    """
    cdef Char left[MAPPING_WIDTH]
    cdef Char right[MAPPING_WIDTH]
    cdef Char before = 0, c
    cdef size_t i
    for i in range(length):
        c = chars[i]
        if tables.classes[c] & AMBIGUOUS:
            if not look_up(tables.after_neighbour, c, before, left):
                look_up(tables.after_neighbour, c, 0, left)  # its usual form
            chars[i] = left[0]
            if i + 1 < length and look_up(tables.before_neighbour, c, chars[i + 1], right):
                chars[i] = right[0] if right[1] > left[1] else left[0]
        before = c
