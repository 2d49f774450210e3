"""User words that reach outside blocks, and so come out whole without the route."""

from libc.stdint cimport uint8_t

from fastseg._kernel.dictionary.trie cimport Trie
from fastseg._kernel.text.characters cimport PLANE, Char


cdef struct Alphabet:
    uint8_t bits[PLANE >> 3]  # by a character's low 16 bits


cdef struct Phrases:
    const Trie* trie  # a phrase's frequency is 2 or more, which is to say not 0
    Alphabet firsts  # the characters that a match may start with
    Alphabet all  # and contain
    Alphabet anchors  # one character of each phrase, a rare one if possible


cdef inline void add_char(Alphabet* alphabet, Char c) noexcept nogil:
    alphabet.bits[c % PLANE // 8] |= 1 << c % 8  # eight characters a byte


cdef inline bint has(const Alphabet* alphabet, Char c) noexcept nogil:
    return alphabet.bits[c % PLANE // 8] >> c % 8 & 1


cdef inline bint may_hold(const Phrases* phrases, Char c) noexcept nogil:
    return phrases != NULL and has(&phrases.all, c)
