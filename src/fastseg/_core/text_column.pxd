from fastseg._kernel.text.encoding cimport Text


cdef class TextColumn:
    cdef Text* texts  # any UTF-8 among them is valid
    cdef size_t size
    cdef object owner  # of the characters


cdef TextColumn column_of(const Text* first, size_t size, size_t stride, object owner)
cdef TextColumn utf8_column(strings)
cdef str string_from(Text text)
