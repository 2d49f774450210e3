"""The cells that a reader has found in one block of a file."""

from cpython.array cimport array
from libc.stdlib cimport free

from fastseg._core.text_column cimport column_of
from fastseg._kernel.memory cimport reserve, resize


cdef class Grid:
    def __cinit__(self, bytes block not None, size_t width, long long first_number):
        self.block, self.width, self.next_number = block, width, first_number
        self.unescaped = <uint8_t*>resize(NULL, len(block), 1)

    def __dealloc__(self):
        free(self.unescaped)
        free(self.cells.items)
        free(self.numbers.items)

    cdef Text* next_row(self) except NULL nogil:
        """Room for its cells."""
        reserve(&self.numbers, self.size, sizeof(long long))
        reserve(&self.cells, (self.size + 1) * self.width, sizeof(Text))
        return <Text*>self.cells.items + self.size * self.width

    cdef void end_row(self, bint keep) noexcept nogil:
        """A row that isn't kept still takes its number."""
        (<long long*>self.numbers.items)[self.size] = self.next_number
        self.size += keep
        self.next_number += 1

    def columns(self):
        cdef const Text* cells = self.next_row() - self.size * self.width
        cdef size_t i
        return [column_of(cells + i, self.size, self.width, self) for i in range(self.width)]

    def row_numbers(self):
        return array("q", (<char*>self.numbers.items)[:self.size * sizeof(long long)])
