"""A dictionary's entries on their way in. Their words are kept together, and not as objects."""

cimport cython
from libc.stdlib cimport free

from fastseg._core.strings cimport MAX_WORD, read_word, string_of, text_of
from fastseg._kernel.memory cimport reserve
from fastseg._kernel.text.encoding cimport decode


@cython.final
cdef class Entries:
    """A sequence of (word, frequency, tag)."""

    def __cinit__(self, entries=()):
        self.frequencies, self.tags = [], []
        (<size_t*>reserve(&self.starts, 0, sizeof(size_t)))[0] = 0
        for entry in entries:
            self.append_entry(entry)

    def __dealloc__(self):
        free(self.chars.items)
        free(self.starts.items)

    def __len__(self):
        return len(self.tags)

    def __iter__(self):
        cdef Word word
        for i in range(len(self.tags)):
            word = word_at(self, i)
            yield string_of(word.chars, word.length), self.frequencies[i], self.tags[i]

    cdef append_entry(self, entry):
        cdef Char chars[MAX_WORD]
        word, frequency, tag = entry
        read_word(word, chars)  # refuses one that is too long
        self.append(text_of(word), frequency, tag)

    cdef append(self, Text word, frequency, tag):
        """For a word of at most MAX_WORD characters."""
        cdef size_t count = len(self.tags)
        cdef size_t* starts = <size_t*>reserve(&self.starts, count + 1, sizeof(size_t)) + count
        cdef Char* chars = <Char*>reserve(&self.chars, starts[0] + word.length, sizeof(Char))
        starts[1] = starts[0] + decode(word, chars + starts[0]) + 1
        chars[starts[1] - 1] = 0
        self.frequencies.append(frequency)
        self.tags.append(tag)

    cdef size_t count_nodes(self) noexcept:
        """About how many words and prefixes there are. For a sorted list, it is exact."""
        cdef Word last = Word(NULL, 0), word
        cdef size_t nodes = 0, shared, i
        for i in range(len(self.tags)):
            word, shared = word_at(self, i), 0
            while shared < last.length and word.chars[shared] == last.chars[shared] != 0:
                shared += 1
            nodes, last = nodes + word.length - shared, word
        return min(nodes, <size_t>(2 * len(self.tags)))  # more would be an unsorted list's error
