"""Columns as lines of delimited text, with no Python object for a number or a row."""

from cpython.array cimport array
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.text_column cimport TextColumn
from fastseg._kernel.memory cimport Buffer, reserve, zeroed
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport UTF8, Text, decode, encode
from fastseg._kernel.text.numerals cimport MAX_NUMERAL, put_double, put_integer


cdef enum:
    SHORT = 1024  # characters, which are decoded on the stack
    ROOM = 4 * SHORT + MAX_NUMERAL  # bytes


cdef struct Column:  # one of these is set
    const long long* integers
    const double* floats
    const Text* texts


cdef struct Output:
    Buffer data
    size_t size


cdef inline int add_bytes(Output* output, const char* data, size_t size) except -1 nogil:
    memcpy(<uint8_t*>reserve(&output.data, output.size + size, 1) + output.size, data, size)
    output.size += size
    return 0


cdef inline bint add_usual_field(Output* output, Column column, size_t row) except -1 nogil:
    """False for what is left to Python: long text, lone surrogates and unusual numbers."""
    cdef uint8_t* out = <uint8_t*>reserve(&output.data, output.size + ROOM, 1) + output.size
    cdef uint8_t* end = NULL
    cdef Char chars[SHORT]
    if column.texts != NULL and column.texts[row].width == UTF8:
        if column.texts[row].length:
            add_bytes(output, <const char*>column.texts[row].data, column.texts[row].length)
        return True
    if column.texts != NULL:
        if column.texts[row].length <= SHORT:
            end = encode(chars, decode(column.texts[row], chars), out)
    elif column.floats != NULL:
        end = put_double(out, column.floats[row])
    elif column.integers[row] >= 0:
        end = put_integer(out, column.integers[row])
    if end != NULL:
        output.size += end - out
    return end != NULL


cdef point_at(Column* column, values):
    if isinstance(values, TextColumn):
        column.texts = (<TextColumn>values).texts
    elif (<array?>values).typecode == "d":
        column.floats = (<array>values).data.as_doubles
    elif values.typecode == "q":
        column.integers = (<array>values).data.as_longlongs
    else:
        raise TypeError(f"expected an array of type q or d, not {values.typecode}")


def join_fields(list columns not None, bytes delimiter not None, bytes ending not None, spell):
    """Each column is escaped text, as a list or TextColumn, or an `array`. No other thread may
    change it.
    """
    columns = [TextColumn(column) if isinstance(column, list) else column for column in columns]
    cdef size_t width = len(columns), height = len(columns[0]), row, i
    if set(map(len, columns)) != {height}:
        raise ValueError("the columns differ in length")
    cdef const char* between = delimiter
    cdef const char* after = ending
    cdef size_t between_size = len(delimiter), after_size = len(ending)
    cdef bytes field
    cdef Output output = Output(Buffer(NULL, 0), 0)
    cdef Column* sources = <Column*>zeroed(width, sizeof(Column))
    try:
        for i in range(width):
            point_at(&sources[i], columns[i])
        with nogil:
            for row in range(height):
                for i in range(width):
                    if i:
                        add_bytes(&output, between, between_size)
                    if not add_usual_field(&output, sources[i], row):
                        with gil:
                            # Half an emoji has no UTF-8, but keeps the escape that it had in JSON.
                            field = spell(columns[i][row]).encode(errors="backslashreplace")
                            add_bytes(&output, field, len(field))
                add_bytes(&output, after, after_size)
        return (<char*>output.data.items)[:output.size] if height else b""
    finally:
        free(sources)
        free(output.data.items)
