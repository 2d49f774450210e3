"""Many texts at once, from Python strings, Arrow buffers or a file's bytes, and their parts."""

from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.pipeline.recipe cimport Recipe
from fastseg._core.strings cimport address_of, check_length, text_of
from fastseg._core.tables.scanning cimport (
    Lookahead,
    Position,
    after_line_end,
    look_ahead,
    next_place,
)
from fastseg._core.text_column cimport TextColumn
from fastseg._kernel.memory cimport resize
from fastseg._kernel.text.encoding cimport UTF8, is_blank, piece


cdef enum:
    MAX_ROWS = 1 << 14
    MAX_LENGTH = 1 << 20

cdef Text MISSING = Text(NULL, 0, UTF8)


cpdef bint is_missing(value) except -1:
    """None, NaN, and pandas' NA and NaT, told without importing pandas."""
    if isinstance(value, str):
        return False
    return value is None or type(value).__name__ == "NAType" or (
        not hasattr(value, "__len__") and bool(value != value)
    )


def labels_of(values):
    """A text label loses the spaces around it, and a blank one is missing."""
    cdef dict known = {}  # so that equal labels share a string
    return [label_of(value, known) for value in values]


cdef label_of(value, dict known):
    if not isinstance(value, str):
        return None if is_missing(value) else value
    if type(value) is str:
        return known.get(value) or known.setdefault(value, value.strip() or None)
    trimmed = value.strip()
    # An untouched label keeps its class, which may be an enum.
    return (value if len(trimmed) == len(value) else trimmed) if trimmed else None


cdef Rows new_rows(size_t size, owner):
    cdef Rows rows = Rows()
    rows.texts = <Text*>resize(NULL, size, sizeof(Text))
    rows.size, rows.owner = size, owner
    return rows


def from_strings(values, spell):
    """Rows from an iterable, a bounded number at a time. `spell` makes other values str or None."""
    cdef Rows rows
    if isinstance(values, TextColumn) and len(values):
        rows = new_rows(len(values), values)
        memcpy(rows.texts, (<TextColumn>values).texts, rows.size * sizeof(Text))
        yield rows
        return
    values = iter(values)
    while len(rows := take_strings(values, spell)):
        yield rows


cdef Rows take_strings(values, spell):
    cdef list taken = []
    cdef Rows rows = new_rows(MAX_ROWS, taken)
    cdef size_t length = 0
    rows.size = 0
    for value in values:
        if not isinstance(value, str):
            value = spell(value)
        taken.append(value)
        rows.texts[rows.size] = MISSING if value is None else text_of(value)
        length += rows.texts[rows.size].length
        rows.size += 1
        if rows.size == MAX_ROWS or length >= MAX_LENGTH:
            break
    return rows


def from_lines(bytes data not None):
    """A row for each line of UTF-8, without its LF, CRLF or CR."""
    cdef Position at = data, end = at + len(data), stop
    cdef Lookahead line_feed = look_ahead(at, end, c'\n')
    cdef Lookahead carriage_return = look_ahead(at, end, c'\r')
    cdef size_t capacity = 0
    cdef Rows rows = new_rows(capacity, data)
    while at < end:
        stop = min(next_place(&line_feed, at), next_place(&carriage_return, at))
        check_length(stop - at)
        if rows.size == capacity:
            capacity = 2 * capacity + 1024
            rows.texts = <Text*>resize(rows.texts, capacity, sizeof(Text))
        rows.texts[rows.size] = Text(at, stop - at, UTF8)
        rows.size += 1
        at = after_line_end(stop, end)
    return rows


def from_arrow(
    memoryview validity not None, memoryview offsets not None, memoryview data not None,
    size_t first, size_t size, bint large,
):
    """The rows from `first` on of a utf8 or large_utf8 array, given its three buffers."""
    cdef Rows rows = new_rows(size, data)
    cdef const uint8_t* valid = address_of(validity) if len(validity) else NULL
    cdef const uint8_t* bounds = address_of(offsets)
    cdef const uint8_t* characters = address_of(data)
    if not len(data):
        characters = bounds  # anything but NULL, which means missing
    cdef int64_t start, end, length = len(data)
    cdef size_t row
    for row in range(first, first + size):
        if valid != NULL and not valid[row >> 3] >> (row & 7) & 1:
            rows.texts[row - first] = MISSING
            continue
        start, end = offset_at(bounds, row, large), offset_at(bounds, row + 1, large)
        if not 0 <= start <= end <= length:
            raise ValueError("the Arrow column is malformed: an offset lies outside its data")
        check_length(end - start)
        rows.texts[row - first] = Text(characters + start, end - start, UTF8)
    return rows


cdef inline int64_t offset_at(const uint8_t* offsets, size_t row, bint large) noexcept:
    # Arrow only recommends that buffers be aligned.
    cdef int64_t wide
    cdef int32_t narrow
    if large:
        memcpy(&wide, offsets + row * sizeof(wide), sizeof(wide))
        return wide
    memcpy(&narrow, offsets + row * sizeof(narrow), sizeof(narrow))
    return narrow


cdef class Rows:
    def __dealloc__(self):
        free(self.texts)

    def __len__(self):
        return self.size

    cdef Rows take(self, size_t start, size_t end):
        cdef Rows part = new_rows(end - start, self.owner)
        memcpy(part.texts, self.texts + start, part.size * sizeof(Text))
        part.first_row = self.first_row + start
        if self.labels is not None:
            part.labels = self.labels[start:end]
        return part

    def parts(self, Recipe recipe, size_t size):
        """Runs of rows of about `size` units. A longer row comes in pieces, given a recipe."""
        cdef size_t start = 0, end, length
        cdef Text rest, head, tail
        cdef Rows part
        while start < self.size:
            rest = self.texts[start]
            if rest.length > size:
                while rest.length:
                    end = rest.length if recipe is None else recipe.boundary_after(rest, size)
                    head, tail = piece(rest, 0, end), piece(rest, end, rest.length)
                    if not is_blank(head) and is_blank(tail):
                        end = rest.length  # so the last piece is blank only if the row is
                    part = self.take(start, start + 1)
                    part.texts[0] = piece(rest, 0, end)
                    part.unfinished = end < rest.length
                    rest = piece(rest, end, rest.length)
                    yield part
                start += 1
                continue
            end, length = start, 0
            while end < self.size and length < size and self.texts[end].length <= size:
                length += self.texts[end].length + 1
                end += 1
            yield self.take(start, end)
            start = end

    def validity(self):
        """Arrow's bitmap of the rows that aren't missing."""
        cdef bytearray bitmap = bytearray((self.size + 7) // 8)
        cdef uint8_t* bits = bitmap
        cdef size_t row
        for row in range(self.size):
            bits[row >> 3] |= (self.texts[row].data != NULL) << (row & 7)
        return bitmap

    cdef Cursor cursor(self) noexcept nogil:
        return Cursor(self.texts, self.size, self.first_row, 0, 0, False)
