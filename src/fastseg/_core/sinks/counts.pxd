cimport cython
from libc.stdint cimport uint32_t, uint64_t

from fastseg._core.counting.counter cimport Counter
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._kernel.memory cimport Buffer
from fastseg._kernel.workspace cimport Workspace


@cython.final
cdef class Counting:
    cdef Recipe recipe
    cdef bint per_document
    cdef Counting branch
    cdef dict owners
    cdef Buffer groups  # Group*: those of the rows in hand
    cdef Counter numbering  # of the words of all the groups
    cdef Buffer numbers  # uint32: those of the tokens in hand
    cdef Buffer latest  # uint32, by number: the last text that had the word
    cdef uint32_t text  # the one in hand, from 1
    cdef uint64_t* keys  # by number, once counting is over

    cdef list find_groups(self, Rows rows)
    cdef object owner_of(self, label, list new_labels)
    cdef int count_window(self, Workspace* work, Cursor start) except -1 nogil
    cdef void start_text(self) noexcept nogil
