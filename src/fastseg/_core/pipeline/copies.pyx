"""Knows texts by their content: to leave out those that a group has had, and to draw samples."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.counting.counter cimport start_table
from fastseg._core.pipeline.rows cimport Rows
from fastseg._kernel.counting.table cimport Table, add, free_table, mix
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


cdef enum:
    DIGEST = 4  # its size in Chars: 128 bits, so that no two texts are ever taken for each other


cdef void digest(const uint8_t* data, size_t size, uint64_t seed, Char* out) noexcept:
    """Two hashes of all the bytes. The second sees each eight with their halves swapped."""
    cdef uint64_t first = mix(seed ^ size), second = mix(first ^ seed), block
    cdef size_t at
    for at in range(0, size, 8):
        block = 0
        if at + 8 <= size:
            memcpy(&block, data + at, 8)
        else:
            memcpy(&block, data + at, size - at)
        first, second = mix(first ^ block), mix(second + (block << 32 | block >> 32))
    memcpy(out, &first, 8)
    memcpy(out + 2, &second, 8)


cdef bint is_space_at(Text text, size_t* position) noexcept:
    """Moves past the character."""
    cdef Char c = next_char(text, position)
    return is_space(c)


cdef Text trimmed(Text text) noexcept:
    cdef size_t start = 0, end = text.length, last, after = 0
    while after < end and is_space_at(text, &after):
        start = after
    while end > start:
        last = end - 1
        while text.width == UTF8 and last > start and is_continuation(text.data[last]):
            last -= 1
        after = last
        if not is_space_at(text, &after) or after < end:
            break
        end = last
    return piece(text, start, end)


cdef class Copies:
    """Remembers each group's texts of `shortest` bytes of UTF-8 or more, less any space around."""

    cdef Table seen
    cdef Buffer chars, encoded
    cdef dict seeds  # by label
    cdef size_t shortest

    def __cinit__(self, size_t shortest):
        start_table(&self.seen)
        self.seeds, self.shortest = {}, shortest

    def __dealloc__(self):
        free_table(&self.seen)
        free(self.chars.items)
        free(self.encoded.items)

    def drop(self, Rows rows not None):
        """Makes each repeat among the rows a missing text, and gives their number."""
        cdef size_t dropped = 0, row
        for row in range(rows.size):
            label = rows.labels[row] if rows.labels else None
            if rows.texts[row].data != NULL and self.is_repeat(rows.texts[row], label):
                rows.texts[row] = Text(NULL, 0, UTF8)
                dropped += 1
        return dropped

    cdef int is_repeat(self, Text text, label) except -1:
        cdef Char key[DIGEST]
        cdef size_t known = self.seen.size
        text = self.in_utf8(trimmed(text))
        cdef size_t size = <size_t>text.length * max(text.width, 1)
        if size < self.shortest:
            return False
        seed = self.seeds.get(label)
        if seed is None:
            seed = self.seeds[label] = mix(self.seen.seed + len(self.seeds))
        digest(text.data, size, seed, key)
        add(&self.seen, key, DIGEST, 1)
        return self.seen.size == known

    cdef Text in_utf8(self, Text text) except *:
        """So that a string equals its copy in a file. One with a lone surrogate stays as it is."""
        if text.width == UTF8 or text.length >> 30:
            return text
        cdef Char* chars = <Char*>reserve(&self.chars, text.length, sizeof(Char))
        cdef uint8_t* start = <uint8_t*>reserve(&self.encoded, text.length, 4)
        cdef uint8_t* end = encode(chars, decode(text, chars), start)
        return text if end == NULL else Text(start, end - start, UTF8)


def measure(Rows rows not None):
    """Each text's characters as uint32, and a hash as uint64 that is the same in every process.

    Neither takes in the spaces around the text.
    """
    cdef bytes lengths = PyBytes_FromStringAndSize(NULL, rows.size * sizeof(uint32_t))
    cdef bytes hashes = PyBytes_FromStringAndSize(NULL, rows.size * sizeof(uint64_t))
    cdef Copies buffers = Copies(0)
    cdef Char key[DIGEST]
    cdef Text text
    cdef size_t row
    for row in range(rows.size):
        text = trimmed(rows.texts[row])
        (<uint32_t*>PyBytes_AS_STRING(lengths))[row] = count_chars(text)
        text = buffers.in_utf8(text)
        digest(text.data, <size_t>text.length * max(text.width, 1), 1, key)
        memcpy(PyBytes_AS_STRING(hashes) + row * sizeof(uint64_t), key, sizeof(uint64_t))
    return lengths, hashes


def trim(Rows rows not None):
    """Takes the spaces from around each text."""
    cdef size_t row
    for row in range(rows.size):
        rows.texts[row] = trimmed(rows.texts[row])
    return rows
