"""A column of texts that are not Python strings yet, since making those needs the GIL."""

from cpython.unicode cimport PyUnicode_DecodeUTF8, PyUnicode_FromKindAndData
from libc.stdint cimport INT32_MAX, int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.strings cimport extend, text_of
from fastseg._kernel.memory cimport resize
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport UTF8, next_char


cdef TextColumn column_of(const Text* first, size_t size, size_t stride, object owner):
    """Of every `stride`th text."""
    cdef TextColumn column = TextColumn.__new__(TextColumn)
    cdef size_t row
    column.texts = <Text*>resize(NULL, size, sizeof(Text))
    column.size, column.owner = size, owner
    for row in range(size):
        column.texts[row] = first[row * stride]
    return column


cdef TextColumn utf8_column(strings):
    """For comparing with a file's bytes."""
    cdef TextColumn column = TextColumn(strings)
    cdef bytes data
    column.owner = [string.encode(errors="surrogatepass") for string in column]
    for row, data in enumerate(column.owner):
        column.texts[row] = Text(<const uint8_t*>data, len(data), UTF8)
    return column


cdef str string_from(Text text):
    if text.data == NULL:
        return None
    if text.width == UTF8:
        return PyUnicode_DecodeUTF8(<const char*>text.data, text.length, NULL)
    return PyUnicode_FromKindAndData(text.width, text.data, text.length)


cdef class TextColumn:
    def __init__(self, strings=()):
        cdef list held = list(strings)
        self.size, self.owner = 0, held
        self.texts = <Text*>resize(self.texts, len(held), sizeof(Text))
        for string in held:
            self.texts[self.size] = Text(NULL, 0, UTF8) if string is None else text_of(string)
            self.size += 1

    def __dealloc__(self):
        free(self.texts)

    def __len__(self):
        return self.size

    def __getitem__(self, index):
        """A slice is a list."""
        rows = range(self.size)[index]
        if isinstance(index, slice):
            return [string_from(self.texts[<size_t>row]) for row in rows]
        return string_from(self.texts[<size_t>rows])

    def __iter__(self):
        cdef size_t row
        return iter([string_from(self.texts[row]) for row in range(self.size)])

    def hold_any(self, bytes characters not None):
        """Whether any text has one of these ASCII characters."""
        cdef bytes marks = bytes([code in characters for code in range(128)])
        cdef const char* is_listed = marks
        cdef size_t row, position
        cdef bint found = False
        cdef Char c
        with nogil:
            for row in range(self.size):
                position = 0
                while position < self.texts[row].length and not found:
                    c = next_char(self.texts[row], &position)
                    found = c < 128 and is_listed[c]
        return found

    def arrow_buffers(self):
        """The validity, offsets and data of an Arrow array of strings."""
        cdef bytearray validity = bytearray((self.size + 7) // 8)
        cdef bytearray offsets = bytearray((self.size + 1) * sizeof(int32_t))
        cdef int32_t* ends = <int32_t*><char*>offsets + 1
        cdef bytearray data = bytearray()
        cdef bytes encoded
        cdef size_t row
        cdef Text text
        for row in range(self.size):
            text = self.texts[row]
            if text.width != UTF8:
                encoded = string_from(text).encode()
                text = Text(<const uint8_t*>encoded, len(encoded), UTF8)
            if len(data) + text.length > INT32_MAX:
                raise ValueError("a column of some neighbouring rows takes more than 2 GiB")
            if text.length:
                memcpy(extend(data, text.length), text.data, text.length)
            ends[row] = len(data)
            (<uint8_t*>validity)[row >> 3] |= (text.data != NULL) << (row & 7)
        return validity, offsets, data
