from libc.stdint cimport int64_t, uint64_t

from fastseg._kernel.counting.table cimport Table


cdef class Counter:
    cdef Table table
    # What it has counted, which `merge` changes in one step with the counts:
    cdef public object documents  # how many texts, or None if that is unknown
    cdef public bint per_document
    cdef public int64_t blank  # rows that were left out
    cdef public int64_t unlisted  # words that `only` left out


cdef str string_at(const Table* table, uint64_t key)
cdef void start_table(Table* table) noexcept nogil
