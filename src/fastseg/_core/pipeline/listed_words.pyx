"""The owner of the words that the listing stage seeks."""

from libc.stdint cimport uint32_t

from fastseg._kernel.dictionary.phrases cimport add_char
from fastseg._kernel.listing.matches cimport opening_of
from fastseg._kernel.rewriting.spelling cimport DOTTED_I
from fastseg._kernel.text.characters cimport WIDE, Char, is_chinese_punctuation, simple_uppercase


cdef enum:
    SPELLINGS = 3


cdef inline Char spelling_of(Char c, int which) noexcept:
    """The characters of a text that may match this one."""
    if which == 1:
        return c + WIDE if is_chinese_punctuation(c + WIDE) else simple_uppercase(c)
    return DOTTED_I if which == 2 and c == c'i' else c


cdef void add_characters(Words* words, str word) noexcept:
    cdef Char first = ord(word[0])
    cdef uint32_t opening
    cdef Py_UCS4 c
    cdef int i, k
    for i in range(SPELLINGS):
        for c in word:
            add_char(&words.all, spelling_of(c, i))
        if len(word) == 1:
            add_char(&words.singles, spelling_of(first, i))
            words.has_singles = True
            continue
        for k in range(SPELLINGS):
            opening = opening_of(spelling_of(first, i), spelling_of(ord(word[1]), k))
            words.openings[opening // 8] |= 1 << opening % 8


cdef class ListedWords:
    """Words in lower case, each with a value that isn't None. Equal values share a number."""

    def __cinit__(self, values):
        cdef list words = sorted(values)
        cdef str word, following
        self.store = WordStore()
        self.store.make_room(sum(map(len, words)) + 1)
        self.native.trie = &self.store.words.trie
        for word, following in zip(words, [*words[1:], ""]):
            # Any frequency says that a longer word goes on from this one.
            self.store.put(word, 1 if following.startswith(word) else None, values[word])
            add_characters(&self.native, word)

    @property
    def values(self):
        """By number. None stands for the number 0, which no word has."""
        return self.store.tags
