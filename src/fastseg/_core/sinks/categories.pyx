"""Tokens and matches as rows of a table: the texts, their words, and each category's count."""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.strings cimport address_of
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.workspace cimport Use, Workspace, tokens_through

from itertools import accumulate


cdef enum:
    TEXTS_COLUMN
    WORDS_COLUMN


@cython.final
cdef class CategorySink:
    """Takes over a new recipe. For each number of its listed words, `entries` says whether the
    recipe keeps that word whole, and which columns count it.
    """

    cdef Recipe recipe
    cdef const uint32_t* columns  # that count each word in turn
    cdef const uint32_t* first_columns  # where a word's columns start, by its number; and one more
    cdef size_t width
    cdef bint per_document

    def __cinit__(self, Recipe recipe not None, entries, size_t width, bint per_document):
        self.recipe, self.width, self.per_document = recipe, width, per_document
        recipe.want_only(bytes([is_kept for is_kept, _ in entries]))
        self.columns = recipe.array_of([column for _, each in entries for column in each])
        sizes = [len(columns) for _, columns in entries]
        self.first_columns = recipe.array_of([0, *accumulate(sizes)])

    def count(self, Rows rows not None, targets, table):
        """Adds each text to the row of `table` that `targets` gives. Both are arrays of int64.

        With `per_document`, give it only whole texts. Threads may call it at once.
        """
        cdef const int64_t* row_numbers = <const int64_t*>address_of(memoryview(targets))
        cdef int64_t* cells = <int64_t*>address_of(memoryview(table))
        cdef Worker worker = acquire(), spare = acquire()
        cdef bytearray last_texts = bytearray(self.width * sizeof(uint64_t))
        cdef uint64_t* latest = <uint64_t*><char*>last_texts
        cdef size_t row
        for row in range(rows.size):
            cells[row_numbers[row] * self.width + TEXTS_COLUMN] += (
                rows.texts[row].data != NULL and not rows.unfinished
            )
        with nogil:
            self.count_rows(&worker.work, &spare.work, rows.cursor(), row_numbers, cells, latest)
        release(spare)
        release(worker)

    cdef int count_rows(
        self, Workspace* work, Workspace* spare, Cursor cursor, const int64_t* targets,
        int64_t* cells, uint64_t* latest,
    ) except -1 nogil:
        """`latest` has, for each column, the last row that it counted, from 1."""
        cdef size_t first, counted, row, i
        cdef Use use
        while cursor.row < cursor.count:
            first, counted = cursor.row, 0
            self.recipe.advance(work, &cursor)
            for i in range(work.text_count):
                row = targets[first + i]
                cells[row * self.width + WORDS_COLUMN] += tokens_through(work, i) - counted
                counted = tokens_through(work, i)
            self.recipe.list_uses(work, spare)
            for i in range(work.use_count):
                use = (<Use*>work.uses.items)[i]
                row = first + use.text
                self.add_use(use.word, cells + targets[row] * self.width, row + 1, latest)
        return 0

    cdef inline void add_use(
        self, uint32_t word, int64_t* counts, uint64_t row, uint64_t* latest
    ) noexcept nogil:
        cdef size_t column, i
        for i in range(self.first_columns[word], self.first_columns[word + 1]):
            column = self.columns[i]
            counts[column] += not self.per_document or latest[column] != row
            latest[column] = row
