"""Texts that are missing, empty or all space."""

from fastseg._kernel.text.characters cimport Char, is_space
from fastseg._kernel.text.encoding cimport Text, next_char


cdef inline bint is_blank(Text text) noexcept nogil:
    cdef size_t position = 0
    cdef Char c
    while position < text.length:
        c = next_char(text, &position)  # not inside is_space, a macro that may evaluate it twice
        if not is_space(c):
            return False
    return True
