cimport cython

from fastseg._kernel.memory cimport Buffer
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text


cdef struct Word:
    const Char* chars
    size_t length


@cython.final
cdef class Entries:
    cdef Buffer chars  # Char: each word, with a NUL after it
    cdef Buffer starts  # size_t: of each word, and of the next one to come
    cdef readonly list frequencies  # None where it is to be suggested
    cdef list tags

    cdef append_entry(self, entry)
    cdef append(self, Text word, frequency, tag)
    cdef size_t count_nodes(self) noexcept


cdef inline Word word_at(Entries entries, size_t i) noexcept:
    cdef const size_t* starts = <size_t*>entries.starts.items + i
    return Word(<Char*>entries.chars.items + starts[0], starts[1] - starts[0] - 1)
