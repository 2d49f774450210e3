from fastseg._core.dictionary.word_store cimport WordStore
from fastseg._kernel.listing.matches cimport Words


cdef class ListedWords:
    cdef Words native
    cdef WordStore store
