"""Counts as bytes, for an engine to shuffle and to read without a Python object for each word.

A piece has a record for each word: its length and its characters as Chars, then its count.
"""

from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.string cimport memcpy

from fastseg._core.counting.counter cimport Counter
from fastseg._core.strings cimport extend
from fastseg._kernel.counting.table cimport UNPACKED, Entry, Word, add, mix, read_key
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport encode


cdef enum:
    FULL_PIECE = 4096  # bytes. Spark puts 10,000 rows in a batch, however long they are


cdef inline size_t record_size(size_t length) noexcept:
    return (1 + length) * sizeof(Char) + sizeof(int64_t)


cdef size_t share_of(const Char* word, size_t length, size_t shares) noexcept:
    cdef uint64_t value = 1
    cdef size_t i
    for i in range(length):
        value = mix(value + word[i])
    return (value >> 32) % shares


def pieces_of(Counter counter not None, size_t shares):
    """Pairs of a share's number and a piece of it. A word is in the same share in every process."""
    cdef list pieces = [], latest = [None] * shares
    cdef bytearray piece
    cdef Word word
    cdef Char* record
    cdef Entry entry
    cdef size_t share
    for entry in counter.table.entries[:counter.table.capacity]:
        if not entry.key:
            continue
        read_key(&counter.table, entry.key, &word)
        share = share_of(word.chars, word.length, shares)
        piece = latest[share]
        if piece is None or len(piece) >= FULL_PIECE:
            piece = latest[share] = bytearray()
            pieces.append((share, piece))
        record = <Char*>extend(piece, record_size(word.length))
        record[0] = word.length
        memcpy(record + 1, word.chars, word.length * sizeof(Char))
        memcpy(record + 1 + word.length, &entry.count, sizeof(int64_t))
    return pieces


def add_piece(Counter counter not None, bytes piece not None):
    cdef const char* start = piece
    cdef const Char* record
    cdef size_t at = 0, size = len(piece)
    cdef int64_t count = 0
    while at < size:
        record = <const Char*>(start + at)
        if size - at < record_size(1) or not record[0] or size - at < record_size(record[0]):
            raise ValueError("the partial counts are damaged")
        memcpy(&count, record + 1 + record[0], sizeof(int64_t))
        add(&counter.table, record + 1, record[0], count)
        at += record_size(record[0])


def arrow_buffers(list counters not None):
    """For every word of each counter in turn: the counter's position, the word, and its count.

    The words are offsets and UTF-8. The other three buffers are of int64.
    """
    cdef Counter counter
    cdef size_t rows = 0, characters = 0, row = 0, position, slot
    for counter in counters:
        rows += counter.table.size
        characters += UNPACKED * counter.table.size + counter.table.spelled
    cdef bytearray positions = bytearray(rows * sizeof(int64_t)), counts = bytearray(positions)
    cdef bytearray offsets = bytearray((rows + 1) * sizeof(int64_t))
    cdef bytearray words = bytearray(4 * characters)
    cdef uint8_t* start = <uint8_t*><char*>words
    cdef uint8_t* end = start
    cdef Word word
    for position, counter in enumerate(counters):
        for slot in range(counter.table.capacity):
            if not counter.table.entries[slot].key:
                continue
            read_key(&counter.table, counter.table.entries[slot].key, &word)
            end = encode(word.chars, word.length, end)
            if end == NULL:
                raise ValueError("a word has a lone surrogate, which UTF-8 can't hold")
            (<int64_t*><char*>positions)[row] = position
            (<int64_t*><char*>counts)[row] = counter.table.entries[slot].count
            row += 1
            (<int64_t*><char*>offsets)[row] = end - start
    return positions, offsets, words, counts
