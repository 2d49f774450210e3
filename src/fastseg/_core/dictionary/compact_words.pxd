from libc.stdint cimport uint64_t

from fastseg._kernel.dictionary.compact cimport Compact
from fastseg._kernel.dictionary.edits cimport Edits
from fastseg._kernel.dictionary.lookup cimport WordTrie
from fastseg._kernel.text.characters cimport Char


cdef struct Ingredient:
    const WordTrie* words  # of one layer
    size_t frequency_count


cdef class CompactWords:
    cdef Compact compact
    cdef readonly list sections  # what `compact` points into, as a model file stores it
    cdef bytes logs
    cdef bytearray single_logs

    @staticmethod
    cdef CompactWords of(const Ingredient* ingredients, size_t count)

    @staticmethod
    cdef CompactWords from_sections(list sections, Ingredient ingredient)


cdef class EditFilter:
    cdef Edits edits
    cdef list pages  # what `edits` points into
    cdef uint64_t owned  # a bit for each page that no copy shares
    cdef size_t marks  # about one for each word

    cdef int add(self, const Char* word, size_t length) except -1
    cdef EditFilter copy(self)
