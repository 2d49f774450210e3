"""The owner of a set of phrases: words of any shape that come out whole."""

from fastseg._core.strings cimport MAX_WORD, read_word, string_of
from fastseg._kernel.dictionary.phrases cimport add_char
from fastseg._kernel.text.characters cimport (
    TAGGING_BLOCK,
    WIDE,
    Char,
    in_block,
    is_chinese_punctuation,
)


cdef class PhraseSet:
    def __cinit__(self):
        self.store = WordStore()
        self.phrases.trie = &self.store.words.trie

    cpdef put(self, word, bint matches):
        cdef Char chars[MAX_WORD]
        cdef size_t length = read_word(word, chars), i
        cdef size_t anchor = 0
        cdef Char other, c
        while anchor + 1 < length and in_block(chars[anchor], TAGGING_BLOCK):
            anchor += 1
        for i in range(length):
            other = chars[i]  # another character that may match this one
            if is_chinese_punctuation(chars[i] + WIDE):
                other = chars[i] + WIDE
            for c in (chars[i], other):
                add_char(&self.phrases.all, c)
                if i == anchor:
                    add_char(&self.phrases.anchors, c)
                if i == 0:
                    add_char(&self.phrases.firsts, c)
        self.store.put(string_of(chars, length), <int>matches, None)

    cdef PhraseSet copy(self):
        cdef PhraseSet twin = PhraseSet()
        twin.store = self.store.copy()
        twin.phrases = self.phrases
        twin.phrases.trie = &twin.store.words.trie
        return twin
