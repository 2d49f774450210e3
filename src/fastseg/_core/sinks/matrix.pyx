"""Tokens as the rows of a sparse matrix, with no Python object for each."""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint32_t
from libc.stdlib cimport free, qsort
from libc.string cimport memset

from fastseg._core.counting.counter cimport start_table, string_at
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.sinks.counts cimport Counting
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.counting.alphabetical cimport Sorted, sort_words
from fastseg._kernel.counting.numbering cimport number_tokens, number_word
from fastseg._kernel.counting.table cimport Entry, Table, Word, free_table, read_key
from fastseg._kernel.memory cimport Buffer, duplicate, reserve, reserve_zeroed, zeroed
from fastseg._kernel.workspace cimport Workspace, chars_of, tokens_of, tokens_through


cdef extern from *:
    # A plain new dict on the Pythons that can't size one in advance.
    dict dict_with_room "__Pyx_PyDict_NewPresized" (Py_ssize_t size)


cdef enum:
    SHORT_ROW = 1024  # up to here, comparing all pairs in vectors beats a sort that branches
    LANES = 16


cdef struct Cell:
    int32_t word  # its number, and later its column
    int32_t count


cdef class Numbering:
    """Numbers words as it meets them, and counts them row by row. It is for one thread."""

    cdef Table table
    cdef Buffer latest  # uint32, by number: the word's last cell among all that were made, from 1
    cdef uint32_t first_cell  # of the call in hand, among all
    cdef Buffer numbers  # uint32: those of the tokens in hand
    cdef Buffer cells  # Cell: those of the call in hand
    cdef Buffer columns  # int32, by number, once counting is over. A negative one is none

    def __cinit__(self):
        start_table(&self.table)
        self.first_cell = 1

    def __dealloc__(self):
        free_table(&self.table)
        free(self.latest.items)
        free(self.numbers.items)
        free(self.cells.items)
        free(self.columns.items)

    def count(self, Recipe recipe not None, Rows rows not None, Counting lead=None):
        """A Block with a cell for each distinct word of each row.

        A `lead` counts the rows too, and makes the cut for both, as `Recipe.advance_with` allows.
        """
        cdef Worker worker = acquire(), leader = acquire()
        cdef Block block = Block()
        if self.first_cell > INT32_MAX:  # start again, well before the cells' numbers wrap round
            memset(self.latest.items, 0, self.latest.capacity * sizeof(uint32_t))
            self.first_cell = 1
        block.bounds = <int64_t*>zeroed(rows.size + 1, sizeof(int64_t))
        if lead is not None:
            lead.find_groups(rows)
        with nogil:
            self.count_rows(recipe, rows.cursor(), &worker.work, block.bounds, lead, &leader.work)
        release(leader)
        release(worker)
        cdef int64_t size = block.bounds[rows.size]
        block.cells = <Cell*>duplicate(self.cells.items, size, sizeof(Cell))
        block.numbering, block.rows = self, rows.size
        self.first_cell += size
        return block

    def take_columns(self, vocabulary):
        """From a mapping of words to their columns."""
        cdef int32_t* columns = self.room_for_columns()
        cdef Entry entry
        for entry in self.table.entries[:self.table.capacity]:
            if entry.key:
                columns[entry.count] = vocabulary.get(string_at(&self.table, entry.key), -1)

    def make_columns(self, list others not None):
        """Gives the words of all these numberings their columns, in order, and a dict of them."""
        cdef Numbering other
        cdef int32_t* numbers
        cdef size_t i
        for other in others:
            other.number_in(&self.table)
        vocabulary = self.sort()
        for other in others:
            numbers = <int32_t*>other.columns.items
            for i in range(other.table.size):
                numbers[i] = (<int32_t*>self.columns.items)[numbers[i]]
        return vocabulary

    cdef int32_t* room_for_columns(self) except NULL:
        return <int32_t*>reserve(&self.columns, self.table.size, sizeof(int32_t))

    cdef number_in(self, Table* table):
        """Each word's column is its number in another table."""
        cdef int32_t* columns = self.room_for_columns()
        cdef Word word
        cdef Entry entry
        for entry in self.table.entries[:self.table.capacity]:
            if entry.key:
                read_key(&self.table, entry.key, &word)
                columns[entry.count] = number_word(table, word.chars, word.length)

    cdef dict sort(self):
        cdef int32_t* columns = self.room_for_columns()
        cdef dict vocabulary = dict_with_room(self.table.size)
        cdef bytearray room = bytearray(2 * self.table.size * sizeof(Sorted))
        cdef Sorted* words = <Sorted*><char*>room
        cdef size_t column
        sort_words(&self.table, words, words + self.table.size)
        for column in range(self.table.size):
            columns[words[column].number] = column
            vocabulary[string_at(&self.table, words[column].key)] = column
        return vocabulary

    cdef int count_rows(
        self, Recipe recipe, Cursor cursor, Workspace* work, int64_t* bounds,
        Counting lead, Workspace* lead_work,
    ) except -1 nogil:
        cdef int64_t size = 0
        cdef size_t row, first, last, i
        cdef Cursor start
        while cursor.row < cursor.count:
            start, row, first = cursor, cursor.row, 0
            if lead is None:
                recipe.advance(work, &cursor)
            else:
                lead.recipe.advance_with(lead_work, &cursor, recipe, work)
                lead.count_window(lead_work, start)
            numbers = <uint32_t*>reserve(&self.numbers, work.token_count, sizeof(uint32_t))
            number_tokens(&self.table, chars_of(work), tokens_of(work), work.token_count, numbers)
            reserve_zeroed(&self.latest, self.table.size, sizeof(uint32_t))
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
        cdef uint32_t* latest = <uint32_t*>self.latest.items
        cdef Cell* cells = <Cell*>self.cells.items
        cdef int64_t earlier = self.first_cell, place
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

    cdef Numbering numbering
    cdef Cell* cells
    cdef int64_t* bounds  # where each row's cells start, and where the last one's end
    cdef size_t rows

    def __dealloc__(self):
        free(self.cells)
        free(self.bounds)

    def to_csr(self):
        """Its int64 data, and int32 indices and row starts. This empties the Block."""
        if self.cells == NULL or self.numbering.columns.items == NULL:
            raise ValueError("the block is empty, or its words have no columns")
        cdef const int32_t* column_of = <const int32_t*>self.numbering.columns.items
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
    """The columns are distinct, so each one's place is the number of smaller ones."""
    cdef int32_t columns[LANES]
    cdef int32_t places[LANES]
    cdef size_t first = 0, lane, i
    if size > SHORT_ROW:
        qsort(cells, size, sizeof(Cell), compare)
        for i in range(size):
            indices[i], data[i] = cells[i].word, cells[i].count
        return
    while first < size:
        for lane in range(LANES):
            columns[lane], places[lane] = cells[min(first + lane, size - 1)].word, 0
        count_smaller(cells, size, columns, places)
        for lane in range(LANES):  # past the end, this writes the last cell again
            indices[places[lane]] = columns[lane]
            data[places[lane]] = cells[min(first + lane, size - 1)].count
        first += LANES


cdef inline void count_smaller(
    const Cell* cells, size_t size, const int32_t* columns, int32_t* places
) noexcept nogil:
    cdef size_t lane, i
    for i in range(size):
        for lane in range(LANES):
            places[lane] += cells[i].word < columns[lane]
