"""Tokens and matches as rows of a table: the texts, their words, and each category's count."""

cimport cython
from libc.stdint cimport int64_t, uint32_t, uint64_t

from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.strings cimport address_of
from fastseg._core.worker cimport Worker, dismiss, hire
from fastseg._kernel.listing.matches cimport Entry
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
    """Takes over a new recipe. `entries` has the (list, column) pairs for each of its listed
    words' numbers. List 0 is the Analyzer's own, whose words the recipe keeps whole.
    """

    cdef Recipe recipe
    cdef Pipeline* pipeline  # the recipe's
    cdef size_t list_count
    cdef size_t width
    cdef bint per_document

    def __cinit__(self, Recipe recipe not None, entries, size_t width, bint per_document):
        self.recipe, self.width, self.per_document = recipe, width, per_document
        self.pipeline = <Pipeline*>recipe.pipeline
        self.pipeline.normalizer.restores_punctuation = False  # a clause may be read again
        numbers = array("I", [number for pairs in entries for pair in pairs for number in pair])
        self.list_count = max(numbers[::2], default=0) + 1
        cdef bytes packed = recipe.holding(numbers.tobytes())
        starts = array("I", [0, *accumulate(map(len, entries))])
        cdef bytes firsts = recipe.holding(starts.tobytes())
        self.pipeline.listing.entries = <const Entry*><const char*>packed
        self.pipeline.listing.first_entries = <const uint32_t*><const char*>firsts

    def count(self, Rows rows not None, targets, table):
        """Adds each text to the row of `table` that `targets` gives. Both are arrays of int64.

        With `per_document`, give it only whole texts. Threads may call it at once.
        """
        cdef const int64_t* row_numbers = <const int64_t*>address_of(memoryview(targets))
        cdef int64_t* cells = <int64_t*>address_of(memoryview(table))
        cdef Worker worker = hire(), spare = hire()
        cdef bytearray notes = bytearray((self.list_count + self.width) * sizeof(uint64_t))
        cdef uint64_t* covered = <uint64_t*><char*>notes
        cdef Counting counting = Counting(
            self.pipeline, &worker.work, &spare.work, 0, 0, covered, NULL, NULL, 0
        )
        if self.per_document:
            counting.last_texts = covered + self.list_count
        cdef size_t row
        for row in range(rows.size):
            cells[row_numbers[row] * self.width + TEXTS_COLUMN] += (
                rows.texts[row].data != NULL and not rows.unfinished
            )
        with nogil:
            self.count_rows(&counting, &worker.work, rows.cursor(), row_numbers, cells)
        dismiss(spare)
        dismiss(worker)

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
            counting.origin += start
        return 0
