"""Text as it arrives, in a Python string's own storage or as UTF-8, and its code points."""

from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memcpy

from fastseg._kernel.portable cimport usually
from fastseg._kernel.text.characters cimport Char, is_space


cdef enum:
    UTF8 = 0
    INVALID = 0x110000  # no code point


cdef struct Text:
    const uint8_t* data  # NULL for a missing value
    uint32_t length  # in units: bytes of UTF-8, or characters of a string
    uint32_t width  # UTF8, or a string's 1, 2 or 4 bytes a character


cdef inline Text piece(Text text, size_t start, size_t end) noexcept nogil:
    text.data += start * max(text.width, 1)
    text.length = end - start
    return text


cdef inline bint is_continuation(uint8_t byte) noexcept nogil:
    return byte & 0xC0 == 0x80  # 10xxxxxx


cdef inline bint is_surrogate(Char c) noexcept nogil:
    return 0xD800 <= c < 0xE000


cdef inline Char next_utf8(const uint8_t* data, size_t length, size_t* position) noexcept nogil:
    """Reads one character and moves past it; or gives INVALID and moves by one byte.

    A first byte is 0xxxxxxx, 110xxxxx, 1110xxxx or 11110xxx, for one to four bytes. The bytes that
    continue it are checked together, and each holds six bits. Chinese takes three, and this reads
    only those itself, so that it is small enough to be inlined everywhere.
    """
    cdef const uint8_t* at = data + position[0]
    cdef size_t left = length - position[0]
    cdef Char c = at[0]
    if usually(c >> 4 == 0xE and left >= 3 and (at[1] | at[2] << 8) & 0xC0C0 == 0x8080):
        c = (c & 0x0F) << 12 | (at[1] & 0x3F) << 6 | at[2] & 0x3F
        if usually(c >= 0x800 and not is_surrogate(c)):
            position[0] += 3
            return c
    c = at[0] if at[0] < 0x80 else of_two_or_four_bytes(at, left)
    position[0] += 1 if c < 0x80 or c == INVALID else 2 if c < 0x800 else 4
    return c


cdef inline Char of_two_or_four_bytes(const uint8_t* at, size_t left) noexcept nogil:
    cdef Char c = at[0]
    if 0xC2 <= c < 0xE0 and left >= 2 and is_continuation(at[1]):
        return (c & 0x1F) << 6 | at[1] & 0x3F
    if c >> 3 == 0x1E and left >= 4 and (at[1] | at[2] << 8 | at[3] << 16) & 0xC0C0C0 == 0x808080:
        c = (c & 0x07) << 18 | (at[1] & 0x3F) << 12 | (at[2] & 0x3F) << 6 | at[3] & 0x3F
        return c if 0x10000 <= c < INVALID else INVALID
    return INVALID


cdef inline Char next_char(Text text, size_t* position) noexcept nogil:
    cdef size_t at = position[0]
    if text.width == UTF8:
        return next_utf8(text.data, text.length, position)
    position[0] = at + 1
    if text.width == 1:
        return text.data[at]
    if text.width == 2:
        return (<const uint16_t*>text.data)[at]
    return (<const Char*>text.data)[at]


cdef inline bint is_blank(Text text) noexcept nogil:
    """Missing, empty or all space."""
    cdef size_t position = 0
    while position < text.length:
        if not is_space(next_char(text, &position)):
            return False
    return True


cdef inline size_t count_chars(Text text) noexcept nogil:
    cdef size_t count = text.length, i
    for i in range(text.length if text.width == UTF8 else 0):
        count -= is_continuation(text.data[i])
    return count


cdef inline size_t moved(Text text, size_t position, Py_ssize_t characters) noexcept nogil:
    """The position, in the text's units, this many characters on or back; or the text's edge."""
    while characters > 0 and position < text.length:
        position += 1
        characters -= position == text.length or starts_character(text, position)
    while characters < 0 and position:
        position -= 1
        characters += starts_character(text, position)
    return position


cdef inline bint starts_character(Text text, size_t position) noexcept nogil:
    return text.width != UTF8 or not is_continuation(text.data[position])


cdef inline Py_ssize_t decode(Text text, Char* chars) noexcept nogil:
    """Writes at most `text.length` code points. Returns how many, or -1 for invalid UTF-8."""
    cdef size_t i = 0, count = 0
    cdef Char c
    if text.width == UTF8:
        while i < text.length:
            c = next_utf8(text.data, text.length, &i)
            if c == INVALID:
                return -1
            chars[count] = c
            count += 1
        return count
    if text.width == 1:
        for i in range(text.length):
            chars[i] = text.data[i]
    elif text.width == 2:
        for i in range(text.length):
            chars[i] = (<const uint16_t*>text.data)[i]
    elif text.length:
        memcpy(chars, text.data, text.length * sizeof(Char))
    return text.length


cdef inline uint8_t* encode(const Char* chars, size_t count, uint8_t* out) noexcept nogil:
    """Writes at most four bytes a character. Returns their end, or NULL for a lone surrogate."""
    cdef size_t i
    cdef Char c
    for i in range(count):
        c = chars[i]
        if 0x800 <= c < 0x10000:
            if is_surrogate(c):
                return NULL
            out[0], out[1], out[2] = 0xE0 | c >> 12, 0x80 | c >> 6 & 0x3F, 0x80 | c & 0x3F
            out += 3
        elif c < 0x80:
            out[0] = c
            out += 1
        elif c < 0x800:
            out[0], out[1] = 0xC0 | c >> 6, 0x80 | c & 0x3F
            out += 2
        else:
            out[0], out[1] = 0xF0 | c >> 18, 0x80 | c >> 12 & 0x3F
            out[2], out[3] = 0x80 | c >> 6 & 0x3F, 0x80 | c & 0x3F
            out += 4
    return out
