"""Searches and checks over a block of bytes, many at a time."""

from libc.stdint cimport uint8_t
from libc.string cimport memchr

from fastseg._kernel.text.encoding cimport INVALID, is_continuation, next_utf8

ctypedef const uint8_t* Position


cdef inline Position find_byte(Position at, Position end, int byte) noexcept nogil:
    """Or `end`, if there is none."""
    cdef Position found = <Position>memchr(at, byte, end - at)
    return end if found == NULL else found


cdef struct Lookahead:  # the next place of one byte, so that no stretch is searched twice
    Position place
    Position end
    int byte


cdef inline Lookahead look_ahead(Position at, Position end, int byte) noexcept nogil:
    return Lookahead(find_byte(at, end, byte), end, byte)


cdef inline Position next_place(Lookahead* ahead, Position at) noexcept nogil:
    if ahead.place < at:
        ahead.place = find_byte(at, ahead.end, ahead.byte)
    return ahead.place


cdef inline Position after_line_end(Position at, Position end) noexcept nogil:
    """Past the LF, CRLF or CR that is at `at`, unless the block ends there."""
    if at == end:
        return end
    return at + 1 + (at[0] == c'\r' and at + 1 < end and at[1] == c'\n')


cdef inline bint is_utf8(Position data, size_t size) noexcept nogil:
    """Each byte is judged by the three before it, with no branch, so that the loop vectorizes."""
    cdef size_t i = 0
    cdef uint8_t faults = 0, byte, before, is_due
    while i < min(size, <size_t>3):
        if next_utf8(data, size, &i) == INVALID:
            return False
    for i in range(3, size):
        byte, before = data[i], data[i - 1]
        is_due = (before >= 0xC0) | (data[i - 2] >= 0xE0) | (data[i - 3] >= 0xF0)
        faults |= is_due ^ <uint8_t>is_continuation(byte)
        faults |= (byte > 0xF4) | (byte == 0xC0) | (byte == 0xC1)  # never used
        faults |= (before == 0xE0) & (byte < 0xA0) | (before == 0xF0) & (byte < 0x90)  # overlong
        faults |= (before == 0xED) & (byte > 0x9F)  # a surrogate
        faults |= (before == 0xF4) & (byte > 0x8F)  # past the last code point
    if size > 3:  # a character may be cut short
        faults |= (data[size - 1] >= 0xC0) | (data[size - 2] >= 0xE0) | (data[size - 3] >= 0xF0)
    return not faults
