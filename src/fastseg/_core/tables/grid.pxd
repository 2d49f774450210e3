from libc.stdint cimport uint8_t

from fastseg._kernel.memory cimport Buffer
from fastseg._kernel.text.encoding cimport Text


cdef class Grid:
    cdef bytes block  # most cells point into it,
    cdef uint8_t* unescaped  # and the others here, where there is as much room
    cdef size_t width
    cdef Buffer cells  # Text, row by row
    cdef Buffer numbers  # long long: of each row
    cdef size_t size  # in rows
    cdef readonly long long next_number

    cdef Text* next_row(self) except NULL nogil
    cdef void end_row(self, bint keep) noexcept nogil
