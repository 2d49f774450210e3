"""Python's strings and buffers as the kernel sees them, and back."""

from cpython.bytearray cimport PyByteArray_AS_STRING, PyByteArray_Resize
from cpython.memoryview cimport PyMemoryView_GET_BUFFER
from cpython.unicode cimport (
    PyUnicode_4BYTE_KIND,
    PyUnicode_DATA,
    PyUnicode_FromKindAndData,
    PyUnicode_GET_LENGTH,
    PyUnicode_KIND,
)
from libc.stdint cimport uint8_t

from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text, decode


cdef extern from *:
    # Python 3.11 still has old-style strings, whose storage is made on demand.
    int make_ready "__Pyx_PyUnicode_READY" (object string) except -1


cdef enum:
    # fastseg._limits, for C
    MAX_TEXT = 1 << 30
    MAX_CHUNK = 1 << 26
    MAX_WORD = 1000


cdef inline int check_length(size_t length) except -1:
    if length > MAX_TEXT:
        raise ValueError(f"a text of length {length:,} is over the limit of {<int>MAX_TEXT:,}")
    return 0


cdef inline Text text_of(object string) except *:
    """Valid for as long as the string lives."""
    if not isinstance(string, str):
        raise TypeError(f"expected text, not {type(string).__name__}")
    make_ready(string)
    cdef size_t length = PyUnicode_GET_LENGTH(string)
    if length > MAX_TEXT:
        check_length(length)
    return Text(<const uint8_t*>PyUnicode_DATA(string), length, PyUnicode_KIND(string))


cdef inline Py_ssize_t read_word(word, Char* chars) except -1:
    """Writes at most MAX_WORD characters, and gives their number."""
    cdef Text text = text_of(word)
    if text.length > MAX_WORD:
        raise ValueError(
            f"a word of {text.length:,} characters is over the limit of {<int>MAX_WORD:,}"
        )
    return decode(text, chars)


cdef inline str string_of(const Char* chars, size_t length):
    return PyUnicode_FromKindAndData(PyUnicode_4BYTE_KIND, chars, length)


cdef inline uint8_t* address_of(object view):
    """The first byte of a memoryview."""
    return <uint8_t*>PyMemoryView_GET_BUFFER(view).buf


cdef inline uint8_t* extend(bytearray data, size_t size) except NULL:
    """Gives the place of the new bytes."""
    cdef size_t before = len(data)
    PyByteArray_Resize(data, before + size)
    return <uint8_t*>PyByteArray_AS_STRING(data) + before


cdef inline const void* struct_at(object view, size_t size) except NULL:
    """The first byte of a memoryview that must hold a struct of this size."""
    if <size_t>len(view) < size:
        from fastseg.errors import ModelError

        raise ModelError(f"a built-in table has {len(view)} bytes, not {size}; reinstall fastseg")
    return address_of(view)
