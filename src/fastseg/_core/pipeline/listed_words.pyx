"""The owner of the words that the listing stage seeks."""

from libc.stdint cimport uint32_t

from fastseg._kernel.dictionary.phrases cimport add_char
from fastseg._kernel.listing.matches cimport opening_of
from fastseg._kernel.text.characters cimport WIDE, Char, is_one_of, simple_uppercase


cdef tuple spellings_of(Char c):
    """The characters of a text that may match this one."""
    if is_one_of(c, ",:;?!()"):
        return c, c + WIDE
    if c == c'i':
        return c, ord("I"), ord("İ")
    return c, simple_uppercase(c)


cdef class ListedWords:
    """Words in lower case, each with a value that isn't None. Equal values share a number."""

    def __cinit__(self, values):
        cdef list words = sorted(values)
        cdef Words* native = &self.native
        cdef uint32_t opening
        cdef str word
        cdef Py_UCS4 c
        self.store = WordStore()
        native.trie = &self.store.words.trie
        for word, following in zip(words, [*words[1:], ""]):
            self.store.put(word, 1 if following.startswith(word) else None, values[word])
            for c in word:
                for spelling in spellings_of(c):
                    add_char(&native.all, spelling)
            for first in spellings_of(ord(word[0])):
                if len(word) == 1:
                    add_char(&native.singles, first)
                    native.has_singles = True
                    continue
                for second in spellings_of(ord(word[1])):
                    opening = opening_of(first, second)
                    native.openings[opening // 8] |= 1 << opening % 8

    @property
    def values(self):
        """By number. None stands for the number 0, which no word has."""
        return self.store.tags
