"""Knows texts by their content: to leave out those that a group has had, and to draw samples."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport UINT32_MAX, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.pipeline.rows cimport Rows
from fastseg._kernel.counting.table cimport mix
from fastseg._kernel.memory cimport Buffer, reserve
from fastseg._kernel.text.characters cimport Char, is_space
from fastseg._kernel.text.encoding cimport (
    UTF8,
    Text,
    count_chars,
    decode,
    encode,
    is_continuation,
    next_char,
    piece,
)


cdef struct Measure:
    uint64_t hash
    uint32_t length  # in characters
    uint32_t size  # in bytes of UTF-8


cdef uint64_t digest(const uint8_t* data, size_t size) noexcept nogil:
    cdef uint64_t found = mix(1 ^ size), block
    cdef size_t at
    for at in range(0, size, 8):
        block = 0
        if at + 8 <= size:
            memcpy(&block, data + at, 8)
        else:
            memcpy(&block, data + at, size - at)
        found = mix(found ^ block)
    return found


cdef Text trimmed(Text text) noexcept nogil:
    cdef size_t start = 0, end = text.length, last, after = 0
    while after < end and is_space(next_char(text, &after)):
        start = after
    while end > start:
        last = end - 1
        while text.width == UTF8 and last > start and is_continuation(text.data[last]):
            last -= 1
        after = last
        if not is_space(next_char(text, &after)) or after < end:
            break
        end = last
    return piece(text, start, end)


cdef int to_utf8(Text* text, Buffer* chars, Buffer* encoded) except -1 nogil:
    """So that a string equals its copy in a file. One with a lone surrogate stays as it is."""
    if text.width == UTF8 or text.length >> 30:
        return 0
    cdef Char* decoded = <Char*>reserve(chars, text.length, sizeof(Char))
    cdef uint8_t* start = <uint8_t*>reserve(encoded, text.length, 4)
    cdef uint8_t* end = encode(decoded, decode(text[0], decoded), start)
    if end != NULL:
        text[0] = Text(start, end - start, UTF8)
    return 0


def trim_and_measure(Rows rows not None):
    """Takes the spaces from around each text. Its `Measure` is alike in every process."""
    cdef bytes result = PyBytes_FromStringAndSize(NULL, rows.size * sizeof(Measure))
    cdef Measure* out = <Measure*>PyBytes_AS_STRING(result)
    cdef Buffer chars = Buffer(NULL, 0), encoded = Buffer(NULL, 0)
    cdef Text text
    cdef size_t row, size
    try:
        with nogil:
            for row in range(rows.size):
                text = rows.texts[row] = trimmed(rows.texts[row])
                out[row].length = count_chars(text)
                to_utf8(&text, &chars, &encoded)
                size = <size_t>text.length * max(text.width, 1)
                out[row].size, out[row].hash = min(size, UINT32_MAX), digest(text.data, size)
    finally:
        free(chars.items)
        free(encoded.items)
    return result
