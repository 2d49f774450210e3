cimport cython

from fastseg._core.dictionary.compact_words cimport CompactWords, Ingredient
from fastseg._core.dictionary.entries cimport Word
from fastseg._kernel.dictionary.lookup cimport WordTrie
from fastseg._kernel.dictionary.trie cimport Node, Trie


cdef enum:
    LOOKAHEAD = 6  # how many entries ahead to `fetch`
    SPARE_NODES = 16  # on top of a count of nodes, as each word asks for room for all its letters


cdef class Layer:
    cdef Trie trie
    cdef Layer older  # owns trie.older
    cdef object mapped  # the read-only file that holds the nodes, or None if we own them


@cython.final
cdef class Frequencies:
    cdef list values  # Python ints of any size
    cdef dict indexes
    cdef double* logs
    cdef list buffers  # `logs`, and those that it outgrew, which other stores may still read

    cdef size_t index_of(self, frequency, const double** logs) except 0


@cython.final
cdef class WordStore:
    cdef WordTrie words
    cdef Layer layer  # owns words.trie
    cdef Frequencies frequencies  # nodes hold indexes into these two
    cdef readonly list tags
    cdef dict tag_indexes
    cdef bint owns_layer  # otherwise a copy shares it, and it must stay as it is
    cdef bint owns_tags
    cdef CompactWords compact  # owns words.compact
    cdef readonly object mapped  # the file that holds the built-in dictionary; else None
    cdef public object total
    cdef public object respelling  # kept for respelling.py

    cpdef put(self, word, frequency, tag)
    cpdef WordStore copy(self)
    cpdef make_room(self, size_t nodes)
    cpdef make_compact(self)
    cdef put_word(self, Word word, frequency, tag)
    cdef void fetch(self, Word word, bint with_pairs) noexcept
    cdef Node* editable_node(self, Word word) except NULL
    cdef size_t index_tag(self, tag) except 0
    cdef const Node* node_of(self, word) except? NULL
    cdef frequency_at(self, const Node* node)
    cdef Layer flat_layer(self)
    cdef Ingredient flatten(self) except *
