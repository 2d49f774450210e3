"""The texts of some rows, uncut: to leave out and to store."""

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_FromStringAndSize
from libc.stdint cimport uint8_t, uint32_t
from libc.string cimport memcpy, memset

from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.text_column cimport string_from
from fastseg._kernel.memory cimport resize
from fastseg._kernel.text.encoding cimport UTF8, Text, is_blank, moved


cdef struct Header:  # before each packed text
    uint32_t length
    uint32_t width  # as in Text, or ABSENT


cdef enum:
    ABSENT = 0xFF

cdef Text MISSING = Text(NULL, 0, UTF8)


def drop_blanks(Rows rows not None):
    """Makes each text that is empty or all space a missing one."""
    cdef size_t row
    for row in range(rows.size):
        if is_blank(rows.texts[row]):
            rows.texts[row] = MISSING
    return rows


def blanks_in(Rows rows not None):
    """How many texts are missing, empty or all space."""
    cdef size_t count = 0, row
    for row in range(rows.size):
        count += is_blank(rows.texts[row])
    return count


def shorten(Rows rows not None, bytes limits not None):
    """Cuts each text to a number of characters from an array of uint32. With 0 it goes missing."""
    cdef const uint32_t* limit = <const uint32_t*>PyBytes_AS_STRING(limits)
    cdef size_t row
    if len(limits) != rows.size * sizeof(uint32_t):
        raise ValueError("expected a limit for each row")
    for row in range(rows.size):
        if not limit[row]:
            rows.texts[row] = MISSING
        elif limit[row] < rows.texts[row].length:
            rows.texts[row].length = moved(rows.texts[row], 0, limit[row])
    return rows


def strings(Rows rows not None):
    """Each text as a str. A missing or invalid one gives None."""
    cdef list result = []
    cdef size_t row
    for row in range(rows.size):
        try:
            result.append(string_from(rows.texts[row]))
        except UnicodeDecodeError:
            result.append(None)
    return result


cdef inline size_t bytes_in(Text text) noexcept nogil:
    return <size_t>text.length * max(text.width, 1)


cdef inline size_t packed_size(Text text) noexcept nogil:
    # Rounded up to four bytes, so that the next header and its characters are aligned.
    return sizeof(Header) + (bytes_in(text) + 3) // 4 * 4


def pack(Rows rows not None):
    """The texts as they are stored now, for `unpack` in this same process."""
    cdef size_t size = 0, row
    cdef Text text
    for row in range(rows.size):
        size += packed_size(rows.texts[row])
    cdef bytes packed = PyBytes_FromStringAndSize(NULL, size)
    cdef char* out = PyBytes_AS_STRING(packed)
    with nogil:
        memset(out, 0, size)
        for row in range(rows.size):
            text = rows.texts[row]
            (<Header*>out)[0] = Header(text.length, ABSENT if text.data == NULL else text.width)
            if text.length:
                memcpy(out + sizeof(Header), text.data, bytes_in(text))
            out += packed_size(text)
    return packed


def unpack(bytes packed not None, size_t count):
    """The `count` rows that `pack` was given."""
    cdef Rows rows = Rows()
    cdef const uint8_t* at = <const uint8_t*>PyBytes_AS_STRING(packed)
    cdef size_t left = len(packed)
    cdef Header header
    cdef Text text
    rows.texts, rows.owner = <Text*>resize(NULL, count, sizeof(Text)), packed
    while rows.size < count and left >= sizeof(Header):
        header = (<const Header*>at)[0]
        text = Text(at + sizeof(Header), header.length, header.width)
        if packed_size(text) > left:
            break
        rows.texts[rows.size] = MISSING if header.width == ABSENT else text
        rows.size += 1
        at += packed_size(text)
        left -= packed_size(text)
    if rows.size < count:
        raise OSError("a temporary file was cut short")
    return rows
