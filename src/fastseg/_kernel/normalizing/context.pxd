"""The traditional characters whose simplified form depends on their neighbours: 餅乾, but 乾隆."""

from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.classes cimport AMBIGUOUS, MAPPING_WIDTH, Tables, find_class, look_up


cdef inline void simplify_ambiguous(
    const Tables* tables, Char* chars, size_t length
) noexcept nogil:
    """For text that is otherwise simplified. Of the two pairs that a character is in, the one
    from the commoner words decides. A pair's value is the form, and then that weight.
    """
    cdef Char left[MAPPING_WIDTH]
    cdef Char right[MAPPING_WIDTH]
    cdef Char before, c = 0
    cdef size_t i = find_class(tables, AMBIGUOUS, chars, 0, length), done = 0
    while i < length:
        before, c = c if i == done else chars[i - 1], chars[i]  # each as it was typed
        left[1] = right[1] = 0  # `look_up` writes no weight of 0, which the usual form has
        if not look_up(tables.after_neighbour, c, before, left):
            look_up(tables.after_neighbour, c, 0, left)  # its usual form
        chars[i], done = left[0], i + 1
        if done < length and look_up(tables.before_neighbour, c, chars[done], right):
            chars[i] = right[0] if right[1] > left[1] else left[0]
        i = find_class(tables, AMBIGUOUS, chars, done, length)
