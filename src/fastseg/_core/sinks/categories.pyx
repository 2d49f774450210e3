"""Tokens and matches as rows of a table: the texts, their words, and each category's count."""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.strings cimport address_of
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.pipeline cimport Pipeline
from fastseg._kernel.tallying cimport Counting, count_text
from fastseg._kernel.workspace cimport (
    TEXT_END,
    Segment,
    Span,
    Workspace,
    rewind,
    segments_of,
    tokens_through,
)

from array import array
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
    cdef Pipeline* pipeline  # the recipe's
    cdef bytes columns
    cdef bytes first_columns
    cdef size_t width
    cdef bint per_document

    def __cinit__(self, Recipe recipe not None, entries, size_t width, bint per_document):
        self.recipe, self.width, self.per_document = recipe, width, per_document
        self.pipeline = <Pipeline*>recipe.pipeline
        self.pipeline.normalizer.restores_punctuation = False  # a clause may be read again
        cdef bytes is_wanted = recipe.holding(bytes([is_kept for is_kept, _ in entries]))
        self.pipeline.listing.is_wanted = <const uint8_t*>is_wanted
        self.columns = array("I", [column for _, each in entries for column in each]).tobytes()
        sizes = [len(columns) for _, columns in entries]
        self.first_columns = array("I", [0, *accumulate(sizes)]).tobytes()

    def count(self, Rows rows not None, targets, table):
        """Adds each text to the row of `table` that `targets` gives. Both are arrays of int64.

        With `per_document`, give it only whole texts. Threads may call it at once.
        """
        cdef const int64_t* row_numbers = <const int64_t*>address_of(memoryview(targets))
        cdef int64_t* cells = <int64_t*>address_of(memoryview(table))
        cdef Worker worker = acquire(), spare = acquire()
        cdef bytearray last_texts = bytearray(self.width * sizeof(uint64_t))
        cdef Counting counting = Counting(
            pipeline=self.pipeline,
            work=&worker.work,
            spare=&spare.work,
            columns=<const uint32_t*><const char*>self.columns,
            first_columns=<const uint32_t*><const char*>self.first_columns,
            next_match=0,
            row=NULL,
            last_texts=NULL,
            text=0,
        )
        if self.per_document:
            counting.last_texts = <uint64_t*><char*>last_texts
        cdef size_t row
        for row in range(rows.size):
            cells[row_numbers[row] * self.width + TEXTS_COLUMN] += (
                rows.texts[row].data != NULL and not rows.unfinished
            )
        with nogil:
            self.count_rows(&counting, &worker.work, rows.cursor(), row_numbers, cells)
        release(spare)
        release(worker)

    cdef int count_rows(
        self, Counting* counting, Workspace* work, Cursor cursor, const int64_t* targets,
        int64_t* cells,
    ) except -1 nogil:
        cdef const Segment* end
        cdef size_t row, start, counted, i
        while cursor.row < cursor.count:
            row = cursor.row
            rewind(work)
            self.recipe.advance(work, &cursor)
            end = segments_of(work)
            start = counted = counting.next_match = 0
            for i in range(work.text_count):
                while end.kind != TEXT_END:
                    end += 1
                counting.row, counting.text = cells + targets[row + i] * self.width, row + i + 1
                counting.row[WORDS_COLUMN] += tokens_through(work, i) - counted
                count_text(counting, Span(start, end.end))
                start, counted, end = end.end + 1, tokens_through(work, i), end + 1
        return 0
