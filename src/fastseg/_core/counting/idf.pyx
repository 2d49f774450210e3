"""Inverse document frequencies, where a lookup costs one cache miss and not a dict's four."""

from fastseg._core.counting.counter cimport string_at
from fastseg._core.strings cimport MAX_WORD, read_word, text_of
from fastseg._kernel.counting.table cimport add_entry


cdef class NativeIdf:
    def __cinit__(self, words, values, double median):
        """The words are distinct."""
        cdef Char chars[MAX_WORD]
        cdef size_t length
        cdef double value
        cdef Entry* entry
        self.values, self.median = Counter(), median
        cdef Table* table = &self.values.table
        for word, value in zip(words, values, strict=True):
            length = read_word(word, chars)
            if length:
                entry = add_entry(table, key_of(table, chars, length), chars, length)
                memcpy(&entry.count, &value, sizeof(value))

    cdef int expect(self, word) except -1:
        cdef Char chars[MAX_WORD]
        if 0 < text_of(word).length <= MAX_WORD:
            expect_idf(&self.values.table, chars, read_word(word, chars))
        return 0

    cdef double get(self, word, double default) except? -1:
        cdef Char chars[MAX_WORD]
        if not 0 < text_of(word).length <= MAX_WORD:
            return default
        return idf_of(&self.values.table, chars, read_word(word, chars), default)

    def to_dict(self):
        cdef const Table* table = &self.values.table
        cdef Entry entry
        cdef list items = []
        for entry in table.entries[:table.capacity]:
            if entry.key:
                items.append((string_at(table, entry.key), value_of(&entry)))
        return dict(sorted(items))
