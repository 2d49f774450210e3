"""Regular delimited text as columns that point into it.

This only declines what is irregular. The caller's slower way mends that, or names its line.
"""

from libc.stdint cimport uint8_t
from libc.string cimport memcmp, memcpy

from fastseg._core.tables.grid cimport Grid
from fastseg._core.tables.scanning cimport (
    Lookahead,
    Position,
    after_line_end,
    find_byte,
    is_utf8,
    look_ahead,
    next_place,
)
from fastseg._core.text_column cimport TextColumn, utf8_column
from fastseg._kernel.text.encoding cimport UTF8, Text


def occurrences(bytes data not None, bytes part not None):
    """How often `part` starts. Several times as fast as `bytes.count` if its first byte is rare."""
    cdef Position at = data, end = at + len(data), sought = part
    cdef Py_ssize_t size = len(part), count = 0
    with nogil:
        at = find_byte(at, end, sought[0])
        while end - at >= size:
            count += not memcmp(at, sought, size)
            at = find_byte(at + 1, end, sought[0])
    return count


cdef inline bint ends_cell(uint8_t byte, uint8_t delimiter) noexcept nogil:
    return byte == delimiter or byte == c'\n' or byte == c'\r'


cdef inline Position closing_quote(Position opening, Position end) noexcept nogil:
    """Or `end`, if there is none. A doubled quote is part of the text."""
    cdef Position at = find_byte(opening + 1, end, c'"')
    while at + 1 < end and at[1] == c'"':
        at = find_byte(at + 2, end, c'"')
    return at


def end_of_sound_rows(bytes data not None, bytes delimiter not None, bytes newline not None):
    """Where the last whole row ends; or None if a quote needs a closer look."""
    cdef Position start = data, end = start + len(data), stop
    cdef uint8_t between = ord(delimiter), ending = ord(newline)
    with nogil:
        stop = last_row_end(start, end, between, ending)
    return None if stop == NULL else stop - start


cdef Position last_row_end(
    Position start, Position end, uint8_t delimiter, uint8_t newline
) noexcept nogil:
    cdef Position at = start, row_end = start, quote, closing
    cdef Lookahead line_end = look_ahead(start, end, newline)
    while True:
        quote = find_byte(at, end, c'"')
        if quote == end:
            return end
        while next_place(&line_end, at) < quote:
            at = row_end = line_end.place + 1
        if quote > start and not ends_cell((quote - 1)[0], delimiter):  # as in 5" screen
            if quote - start >= 2 and (quote - 1)[0] == c' ' and (quote - 2)[0] == delimiter:
                return NULL
            at = quote + 1
            continue
        closing = closing_quote(quote, end)
        # Many writers of TSV never quote, so there a tab between quotes is in doubt.
        if delimiter == c'\t' and find_byte(quote, closing, c'\t') < closing:
            return NULL
        if closing == end:  # the cell may go on in the next block
            return row_end if row_end > start else NULL
        at = closing + 1
        if at < end and not ends_cell(at[0], delimiter):
            return NULL


cdef struct Reader:
    Position at
    Position end
    Lookahead delimiter
    Lookahead line_feed
    Lookahead carriage_return
    uint8_t* spare  # where the next unescaped cell goes


cdef inline Text plain_cell(Reader* reader) noexcept nogil:
    cdef Position start = reader.at
    reader.at = min(
        next_place(&reader.delimiter, start),
        next_place(&reader.line_feed, start),
        next_place(&reader.carriage_return, start),
    )
    return Text(start, reader.at - start, UTF8)


cdef inline Text quoted_cell(Reader* reader) noexcept nogil:
    """Gives a missing text if the cell doesn't end with its closing quote."""
    cdef Position at = reader.at + 1, closing = closing_quote(reader.at, reader.end), quote
    cdef Position start = reader.spare
    if closing == reader.end:
        return Text(NULL, 0, UTF8)
    reader.at = closing + 1
    if reader.at < reader.end and not ends_cell(reader.at[0], reader.delimiter.byte):
        return Text(NULL, 0, UTF8)
    if find_byte(at, closing, c'"') == closing:
        return Text(at, closing - at, UTF8)
    while at < closing:
        quote = min(find_byte(at, closing, c'"') + 1, closing)  # takes the first of a pair
        memcpy(reader.spare, at, quote - at)
        reader.spare += quote - at
        at = quote + 1
    return Text(start, reader.spare - start, UTF8)


cdef inline Text without_spaces(Text text) noexcept nogil:
    while text.length and text.data[0] == c' ':
        text = Text(text.data + 1, text.length - 1, UTF8)
    while text.length and text.data[text.length - 1] == c' ':
        text.length -= 1
    return text


cdef inline bint is_among(Text text, TextColumn others) noexcept nogil:
    cdef size_t i
    for i in range(others.size):
        if others.texts[i].length == text.length:
            if not memcmp(others.texts[i].data, text.data, text.length):
                return True
    return False


cdef class Splitter:
    """Splits blocks of whole rows, each with `width` cells, and takes the `loaded` columns.

    It declines a block with a row whose first filled cell is one of `suspect_starts`.
    """

    cdef uint8_t delimiter
    cdef size_t width
    cdef size_t loaded_count
    cdef bytes is_loaded
    cdef bint is_quoted
    cdef bint keeps_blank_rows
    cdef TextColumn nulls
    cdef TextColumn suspect_starts

    def __cinit__(
        self, bytes delimiter not None, size_t width, loaded, *, bint is_quoted,
        bint keeps_blank_rows, nulls, suspect_starts,
    ):
        positions = set(loaded)
        self.is_loaded = bytes([position in positions for position in range(width)])
        self.delimiter, self.width, self.loaded_count = ord(delimiter), width, sum(self.is_loaded)
        self.is_quoted, self.keeps_blank_rows = is_quoted, keeps_blank_rows
        self.nulls, self.suspect_starts = utf8_column(nulls), utf8_column(suspect_starts)

    def split(self, bytes block not None, long long first_number):
        """A Grid; or None for a ragged row, a stray quote or a loaded cell that isn't UTF-8."""
        cdef Grid grid = Grid(block, self.loaded_count, first_number)
        cdef Position start = block, end = start + len(block)
        cdef const char* is_loaded = self.is_loaded
        cdef bint is_regular = True
        cdef Reader reader
        with nogil:
            reader.at, reader.end, reader.spare = start, end, grid.unescaped
            reader.delimiter = look_ahead(start, end, self.delimiter)
            reader.line_feed = look_ahead(start, end, c'\n')
            reader.carriage_return = look_ahead(start, end, c'\r')
            while is_regular and reader.at < end:
                is_regular = self.read_row(&reader, grid, is_loaded)
                reader.at = after_line_end(reader.at, end)
            is_regular = is_regular and (is_utf8(start, end - start) or has_valid_cells(grid))
        return grid if is_regular else None

    cdef bint read_row(self, Reader* reader, Grid grid, const char* is_loaded) except -1 nogil:
        cdef Text* out = grid.next_row()
        cdef Text cell, first = Text(NULL, 0, UTF8)  # that is filled
        cdef size_t position
        # An empty line is no row, but it is how a spreadsheet saves a blank cell of a lone column.
        if self.width > 1 and (reader.at[0] == c'\n' or reader.at[0] == c'\r'):
            grid.end_row(False)
            return True
        for position in range(self.width):
            if position:
                if reader.at == reader.end or reader.at[0] != self.delimiter:
                    return False
                reader.at += 1
            if self.is_quoted and reader.at < reader.end and reader.at[0] == c'"':
                cell = quoted_cell(reader)
                if cell.data == NULL:
                    return False
            else:
                cell = plain_cell(reader)
            if not first.length:
                first = without_spaces(cell)
            if is_loaded[position]:
                out[0] = Text(NULL, 0, UTF8) if is_among(cell, self.nulls) else cell
                out += 1
        if reader.at < reader.end and reader.at[0] == self.delimiter:
            return False
        grid.end_row(first.length or self.keeps_blank_rows)
        return not (first.length and is_among(first, self.suspect_starts))


cdef bint has_valid_cells(Grid grid) noexcept nogil:
    """Stray bytes in a column that isn't read do no harm."""
    cdef const Text* cells = <const Text*>grid.cells.items
    cdef size_t i
    for i in range(grid.size * grid.width):
        if not is_utf8(cells[i].data, cells[i].length):
            return False
    return True
