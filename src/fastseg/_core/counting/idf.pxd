from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from fastseg._core.counting.counter cimport Counter
from fastseg._kernel.counting.table cimport Entry, Table, home_of, key_of, locate
from fastseg._kernel.portable cimport prefetch_once
from fastseg._kernel.text.characters cimport Char


cdef class NativeIdf:
    cdef Counter values  # with a double's bits for each count
    cdef readonly double median

    cdef int expect(self, word) except -1
    cdef double get(self, word, double default) except? -1


cdef inline void expect_idf(const Table* table, const Char* word, size_t length) noexcept nogil:
    """Starts to fetch the word's entry."""
    if table.size:
        prefetch_once(&table.entries[home_of(table, key_of(table, word, length))])


cdef inline double idf_of(
    const Table* table, const Char* word, size_t length, double default
) noexcept nogil:
    if not table.size:
        return default
    cdef uint64_t key = key_of(table, word, length)
    cdef const Entry* entry = locate(table, key, home_of(table, key), word, length)
    return value_of(entry) if entry.key else default


cdef inline double value_of(const Entry* entry) noexcept nogil:
    cdef double value
    memcpy(&value, &entry.count, sizeof(value))
    return value
