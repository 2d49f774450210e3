"""Regular JSON Lines as columns that point into them.

This only declines what is irregular. Python's `json` reads that, or names its line.
Each function that reads moves past what it has read, and says whether that was regular.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy, strlen

from fastseg._core.tables.grid cimport Grid
from fastseg._core.tables.scanning cimport (
    Lookahead,
    Position,
    after_line_end,
    is_utf8,
    look_ahead,
    next_place,
)
from fastseg._core.text_column cimport TextColumn, utf8_column
from fastseg._kernel.text.characters cimport Char, is_among, is_ascii_digit
from fastseg._kernel.text.encoding cimport INVALID, UTF8, Text, encode


cdef enum:
    MAX_DEPTH = 50
    MAX_DIGITS = 100
    FLOAT_DIGITS = 15  # so many come back from a float as they were
    UNSPELLED = 0xFF  # as a Text's width: a value whose text is for Python to give
    ABSENT = 0xFE  # likewise: no value
    HIGH_SURROGATE = 0xD800
    LOW_SURROGATE = 0xDC00


cdef struct Fields:  # of a line's own object
    const Text* keys
    size_t count
    Text* values  # of the first keys
    size_t wanted
    bint has_strange_key


cdef struct Reader:
    Position at
    Position end  # of the line. The byte there can be read, and is LF, CR or NUL
    Lookahead quote
    Lookahead backslash
    uint8_t* spare  # where the next unescaped string goes


def split_objects(bytes block not None, keys, other_keys, long long first_line):
    """A Grid of the values under `keys`; or None unless each line that isn't empty is an object
    with plain values there. One may lack a key if it has no strange one, which is in neither list
    and so may be another spelling.
    """
    cdef TextColumn known = utf8_column([*keys, *other_keys])
    cdef Grid grid = Grid(block, len(keys), first_line)
    cdef Position start = block, end = start + len(block)
    cdef Lookahead line_feed, carriage_return
    cdef Reader reader
    cdef bint is_regular
    with nogil:
        is_regular = is_utf8(start, end - start) and not has_controls(start, end - start)
        line_feed, carriage_return = look_ahead(start, end, c'\n'), look_ahead(start, end, c'\r')
        reader.at, reader.spare = start, grid.unescaped
        reader.quote, reader.backslash = look_ahead(start, end, c'"'), look_ahead(start, end, c'\\')
        while is_regular and reader.at < end:
            reader.end = min(
                next_place(&line_feed, reader.at), next_place(&carriage_return, reader.at)
            )
            is_regular = read_line(&reader, grid, known)
            reader.at = after_line_end(reader.end, end)
    return grid if is_regular else None


cdef inline bint has_controls(Position data, size_t size) noexcept nogil:
    """Other than line ends. No string may hold one."""
    cdef uint8_t found = 0
    cdef size_t i
    for i in range(size):
        found |= (data[i] < c' ') & (data[i] != c'\n') & (data[i] != c'\r')
    return found


cdef inline bint read_line(Reader* reader, Grid grid, TextColumn keys) except -1 nogil:
    cdef Text* row = grid.next_row()
    cdef Fields fields = Fields(keys.texts, keys.size, row, grid.width, False)
    cdef size_t i
    if peek(reader) < c' ':  # the line's end
        grid.end_row(False)
        return True
    for i in range(grid.width):
        row[i] = Text(NULL, 0, ABSENT)
    if not (read_object(reader, 0, &fields) and peek(reader) < c' '):
        return False
    for i in range(grid.width):
        if row[i].width == UNSPELLED or row[i].width == ABSENT and fields.has_strange_key:
            return False
        row[i].width = UTF8
    grid.end_row(True)
    return True


cdef inline uint8_t peek(Reader* reader) noexcept nogil:
    """The next byte after any spaces."""
    while reader.at[0] == c' ':
        reader.at += 1
    return reader.at[0]


cdef inline bint read_sign(Reader* reader, uint8_t sign) noexcept nogil:
    cdef bint is_next = peek(reader) == sign
    reader.at += is_next
    return is_next


cdef inline void note_field(Fields* fields, Text key, Text value) noexcept nogil:
    cdef size_t i
    for i in range(fields.count):
        if fields.keys[i].length == key.length:
            if not memcmp(fields.keys[i].data, key.data, key.length):
                if i < fields.wanted:
                    fields.values[i] = value
                return
    fields.has_strange_key = True


cdef bint read_object(Reader* reader, int depth, Fields* fields) noexcept nogil:
    cdef Text key, value
    if not read_sign(reader, c'{'):
        return False
    if read_sign(reader, c'}'):
        return True
    while read_string(reader, &key) and read_sign(reader, c':'):
        if not read_value(reader, depth, &value):
            break
        if fields != NULL:
            note_field(fields, key, value)
        if not read_sign(reader, c','):
            return read_sign(reader, c'}')
    return False


cdef bint read_array(Reader* reader, int depth) noexcept nogil:
    cdef Text value
    reader.at += 1
    if read_sign(reader, c']'):
        return True
    while read_value(reader, depth, &value):
        if not read_sign(reader, c','):
            return read_sign(reader, c']')
    return False


cdef bint read_value(Reader* reader, int depth, Text* value) noexcept nogil:
    cdef uint8_t first = peek(reader)
    value[0] = Text(NULL, 0, UNSPELLED)
    if first == c'"':
        return read_string(reader, value)
    if first == c'{':
        return depth < MAX_DEPTH and read_object(reader, depth + 1, NULL)
    if first == c'[':
        return depth < MAX_DEPTH and read_array(reader, depth + 1)
    if read_name(reader, "null"):
        value.width = UTF8
    elif read_name(reader, "true"):
        value[0] = Text(<Position><const char*>"True", 4, UTF8)
    elif read_name(reader, "false"):
        value[0] = Text(<Position><const char*>"False", 5, UTF8)
    else:
        return read_number(reader, value)
    return True


cdef inline bint read_name(Reader* reader, const char* name) noexcept nogil:
    cdef Py_ssize_t size = strlen(name)
    if reader.end - reader.at < size or memcmp(reader.at, name, size):
        return False
    reader.at += size
    return True


cdef inline bint read_digits(Reader* reader) noexcept nogil:
    cdef Position start = reader.at
    while is_ascii_digit(reader.at[0]):
        reader.at += 1
    return 0 < reader.at - start <= MAX_DIGITS


cdef inline bint read_number(Reader* reader, Text* value) noexcept nogil:
    """Spells an integer, or a short decimal from 1 up, without the zeros that pad it."""
    cdef Position start = reader.at, end
    cdef bint is_negative = read_name(reader, "-"), is_zero = read_name(reader, "0")
    if not (is_zero or read_digits(reader)):
        return False
    cdef bint has_fraction = read_name(reader, ".")
    if has_fraction and not read_digits(reader):
        return False
    if read_name(reader, "e") or read_name(reader, "E"):
        reader.at += reader.at[0] == c'+' or reader.at[0] == c'-'
        return read_digits(reader)
    end = reader.at
    if has_fraction:
        while (end - 1)[0] == c'0':
            end -= 1
        end -= (end - 1)[0] == c'.'
    if is_zero and (is_negative or end > start + 1) or has_fraction and end - start > FLOAT_DIGITS:
        return True
    value[0] = Text(start, end - start, UTF8)
    return True


cdef inline bint read_string(Reader* reader, Text* value) noexcept nogil:
    cdef Position start = reader.spare, stop
    cdef Char escaped
    if not read_sign(reader, c'"'):
        return False
    while True:
        stop = reader.at
        if stop[0] != c'\\':  # many writers escape every Chinese character
            stop = min(next_place(&reader.quote, stop), next_place(&reader.backslash, stop))
            if stop >= reader.end:
                return False
            if stop[0] == c'"' and reader.spare == start:  # nothing is escaped
                value[0] = Text(reader.at, stop - reader.at, UTF8)
                reader.at = stop + 1
                return True
            memcpy(reader.spare, reader.at, stop - reader.at)
            reader.spare += stop - reader.at
        reader.at = stop + 1
        if stop[0] == c'"':
            value[0] = Text(start, reader.spare - start, UTF8)
            return True
        escaped = read_escape(reader)
        if escaped == INVALID:
            return False
        reader.spare = encode(&escaped, 1, reader.spare)


cdef inline Char read_escape(Reader* reader) noexcept nogil:
    """After a backslash. Gives INVALID for half a surrogate pair too, which UTF-8 can't hold."""
    cdef const char* letters = b'"\\/bfnrt'
    cdef const char* meanings = b'"\\/\b\f\n\r\t'
    cdef Char high, low
    cdef size_t i
    if read_name(reader, "u"):
        high = read_hex(reader)
        if not is_among(high, HIGH_SURROGATE, 0x800):
            return high
        low = read_hex(reader) if high < LOW_SURROGATE and read_name(reader, "\\u") else INVALID
        if not is_among(low, LOW_SURROGATE, 0x400):
            return INVALID
        return 0x10000 + (high - HIGH_SURROGATE) * 0x400 + (low - LOW_SURROGATE)
    for i in range(strlen(letters)):
        if reader.at[0] == letters[i]:
            reader.at += 1
            return meanings[i]
    return INVALID


cdef inline Char read_hex(Reader* reader) noexcept nogil:
    """Four digits. Which are letters is hard to predict, so that is no branch."""
    cdef Char code = 0, digit
    cdef bint is_hex = reader.end - reader.at >= 4
    cdef size_t i
    for i in range(4 * is_hex):
        digit = reader.at[i]
        is_hex &= is_ascii_digit(digit) | is_among(digit | 32, c'a', 6)
        code = 16 * code + digit % 16 + 9 * (digit > c'9')  # a and A end in the bits of 1
    reader.at += 4 * is_hex
    return code if is_hex else INVALID
