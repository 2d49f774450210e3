"""Tokens as the rows of a sparse matrix, with no Python object for each."""

from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t
from libc.stdlib cimport free, qsort

from fastseg._core.counting.counter cimport start_table
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.strings cimport address_of, string_of
from fastseg._core.worker cimport Worker, dismiss, hire
from fastseg._kernel.counting.numbering cimport keys_by_number, number_tokens
from fastseg._kernel.counting.table cimport PACKED, Table, free_table, pack, word_of
from fastseg._kernel.memory cimport Buffer, duplicate, reserve, reserve_zeroed, zeroed
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.workspace cimport Workspace, chars_of, rewind, tokens_of, tokens_through


cdef enum:
    SHORT_ROW = 512  # up to here, comparing all pairs in vectors beats a sort that branches


cdef struct Cell:
    int32_t word  # its number, and later its column
    int32_t count


cdef class Numbering:
    """Numbers words as it meets them, and counts them row by row. It is for one thread."""

    cdef Table table  # in place of a count, each word has its number
    cdef uint64_t* keys  # by number, once counting is over
    cdef Buffer latest  # int64, by number: the word's last cell among all that were made, from 1
    cdef Buffer numbers  # int32: those of the tokens in hand
    cdef Buffer cells  # Cell: those of the call in hand
    cdef int64_t earlier_cells  # made by earlier calls, plus 1

    def __cinit__(self):
        start_table(&self.table)
        self.earlier_cells = 1

    def __dealloc__(self):
        free_table(&self.table)
        free(self.keys)
        free(self.latest.items)
        free(self.numbers.items)
        free(self.cells.items)

    def count(self, Recipe recipe not None, Rows rows not None):
        """A Block with a cell for each distinct word of each row."""
        cdef Worker worker = hire()
        cdef Block block = Block()
        block.bounds = <int64_t*>zeroed(rows.size + 1, sizeof(int64_t))
        with nogil:
            self.count_rows(recipe, rows.cursor(), &worker.work, block.bounds)
        dismiss(worker)
        cdef int64_t size = block.bounds[rows.size]
        block.cells = <Cell*>duplicate(self.cells.items, size, sizeof(Cell))
        block.numbering, block.rows = self, rows.size
        self.earlier_cells += size
        return block

    def prefixes(self):
        """By number, each word's first characters as a uint64 that sorts as they do."""
        cdef bytearray packed = bytearray(self.table.size * sizeof(uint64_t))
        cdef uint64_t* prefixes = <uint64_t*><char*>packed
        cdef Char unpacked[PACKED]
        cdef const Char* word
        cdef size_t number, length
        free(self.keys)
        self.keys = NULL
        self.keys = keys_by_number(&self.table)
        for number in range(self.table.size):
            length = word_of(&self.table, self.keys[number], unpacked, &word)
            prefixes[number] = pack(word, min(length, <size_t>PACKED))
        return packed

    def words(self, numbers):
        cdef list words = []
        cdef Char unpacked[PACKED]
        cdef const Char* word
        cdef size_t number, length
        for number in numbers:
            if number >= self.table.size:
                raise IndexError(f"no word has the number {number}")
            length = word_of(&self.table, self.keys[number], unpacked, &word)
            words.append(string_of(word, length))
        return words

    cdef int count_rows(
        self, Recipe recipe, Cursor cursor, Workspace* work, int64_t* bounds
    ) except -1 nogil:
        cdef int64_t size = 0
        cdef size_t row, first, last, i
        while cursor.row < cursor.count:
            row, first = cursor.row, 0
            rewind(work)
            recipe.advance(work, &cursor)
            numbers = <uint32_t*>reserve(&self.numbers, work.token_count, sizeof(uint32_t))
            number_tokens(&self.table, chars_of(work), tokens_of(work), work.token_count, numbers)
            reserve_zeroed(&self.latest, self.table.size, sizeof(int64_t))
            reserve(&self.cells, size + work.token_count, sizeof(Cell))
            for i in range(work.text_count):
                last = tokens_through(work, i)
                size = self.add_to_row(first, last, bounds[row + i], size)
                bounds[row + i + 1], first = size, last
        return 0

    cdef int64_t add_to_row(
        self, size_t first, size_t last, int64_t row_start, int64_t size
    ) noexcept nogil:
        """Counts those tokens into the cells from `row_start` to `size`. Gives the new size."""
        cdef const int32_t* numbers = <int32_t*>self.numbers.items
        cdef int64_t* latest = <int64_t*>self.latest.items
        cdef Cell* cells = <Cell*>self.cells.items
        cdef int64_t earlier = self.earlier_cells, place
        cdef bint is_new
        cdef size_t i
        for i in range(first, last):
            # Repeats can't be predicted, so a new cell is always written, and kept if it is used.
            cells[size] = Cell(numbers[i], 0)
            place = latest[numbers[i]] - earlier
            is_new = place < row_start
            place += (size - place) * is_new
            cells[place].count += 1
            latest[numbers[i]] = earlier + place
            size += is_new
        return size


cdef class Block:
    """Some rows of a matrix, whose words have no columns yet."""

    cdef readonly Numbering numbering
    cdef Cell* cells
    cdef int64_t* bounds  # where each row's cells start, and where the last one's end
    cdef size_t rows

    def __dealloc__(self):
        free(self.cells)
        free(self.bounds)

    def to_csr(self, memoryview columns not None):
        """Its int64 data, and int32 indices and row starts. This empties the Block.

        `columns` has an int32 for each number. A word with a negative one is left out.
        """
        if self.cells == NULL or columns.nbytes != self.numbering.table.size * sizeof(int32_t):
            raise ValueError("the block is empty, or the columns are another numbering's")
        cdef const int32_t* column_of = <const int32_t*>address_of(columns)
        cdef bytearray data = bytearray(self.bounds[self.rows] * sizeof(int64_t))
        cdef bytearray indices = bytearray(self.bounds[self.rows] * sizeof(int32_t))
        cdef bytearray row_starts = bytearray((self.rows + 1) * sizeof(int32_t))
        cdef int64_t* counts = <int64_t*><char*>data
        cdef int32_t* places = <int32_t*><char*>indices
        cdef int32_t* starts = <int32_t*><char*>row_starts
        cdef Cell* cells
        cdef size_t row, size
        with nogil:
            for row in range(self.rows):
                cells = self.cells + self.bounds[row]
                size = give_columns(cells, self.bounds[row + 1] - self.bounds[row], column_of)
                write_in_order(cells, size, places + starts[row], counts + starts[row])
                starts[row + 1] = starts[row] + size
        free(self.cells)
        self.cells = NULL
        size = starts[self.rows]
        del data[size * sizeof(int64_t):], indices[size * sizeof(int32_t):]
        return data, indices, row_starts


cdef size_t give_columns(Cell* cells, size_t size, const int32_t* column_of) noexcept nogil:
    """Moves the cells that have a column to the front, and gives their number."""
    cdef size_t kept = 0, i
    for i in range(size):
        cells[kept] = Cell(column_of[cells[i].word], cells[i].count)
        kept += cells[kept].word >= 0
    return kept


cdef int compare(const void* left, const void* right) noexcept nogil:
    return (<const Cell*>left).word - (<const Cell*>right).word


cdef void write_in_order(Cell* cells, size_t size, int32_t* indices, int64_t* data) noexcept nogil:
    cdef int32_t columns[SHORT_ROW]
    cdef int32_t place
    cdef size_t i, other
    if size > SHORT_ROW:
        qsort(cells, size, sizeof(Cell), compare)
        for i in range(size):
            indices[i], data[i] = cells[i].word, cells[i].count
        return
    for i in range(size):
        columns[i] = cells[i].word
    for i in range(size):
        place = 0  # the columns are distinct, so this is the number of smaller ones
        for other in range(size):
            place += columns[other] < columns[i]
        indices[place], data[place] = columns[i], cells[i].count
