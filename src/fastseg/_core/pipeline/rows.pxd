from fastseg._core.pipeline.recipe cimport Cursor
from fastseg._kernel.text.encoding cimport Text


cdef class Rows:
    cdef Text* texts
    cdef size_t size
    cdef object owner  # whatever keeps the texts alive
    cdef public size_t first_row  # among all rows of the call, for errors
    cdef public list labels  # each row's group, or None
    cdef readonly bint unfinished  # this is a piece of one row, and more follow

    cdef Rows take(self, size_t start, size_t end)
    cdef Cursor cursor(self) noexcept nogil
