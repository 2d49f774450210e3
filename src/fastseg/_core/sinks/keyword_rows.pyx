"""Tokens as each row's keywords, with no Python object until the best are known."""

from cpython.array cimport array, clone
from libc.stdint cimport uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.counting.counter cimport start_table
from fastseg._core.counting.idf cimport NativeIdf, expect_idf, idf_of
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.text_column cimport TextColumn
from fastseg._kernel.counting.table cimport Table
from fastseg._kernel.keywords.document cimport (
    Document,
    Term,
    add_word,
    clear_document,
    free_document,
    place_last_word,
    spelling_of,
    term_of,
    terms_of,
    weigh_by_textrank,
)
from fastseg._kernel.keywords.ranking cimport Weighted, sort_by_weight
from fastseg._kernel.memory cimport Buffer, reserve, resize
from fastseg._kernel.rewriting.spelling cimport place_of
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text
from fastseg._kernel.workspace cimport (
    Token,
    Workspace,
    chars_of,
    free_workspace,
    tokens_of,
    tokens_through,
)


cdef struct Keyword:
    size_t row
    size_t start  # in the extractor's spellings
    size_t length
    double weight


cdef class Extractor:
    """The state of one call."""

    cdef const Table* idf  # or NULL, for TextRank
    cdef double median_idf
    cdef size_t span
    cdef size_t top
    cdef Workspace work
    cdef Document document
    cdef Buffer weighted  # Weighted
    cdef Buffer keywords  # Keyword
    cdef size_t keyword_count
    cdef Buffer spellings  # Char
    cdef size_t spelled

    def __cinit__(self, size_t top):
        self.top = top
        start_table(&self.document.numbers)
        start_table(&self.document.graph.numbers)

    def __dealloc__(self):
        free_workspace(&self.work)
        free_document(&self.document)
        free(self.weighted.items)
        free(self.keywords.items)
        free(self.spellings.items)

    cdef int read(self, Recipe recipe, Cursor cursor) except -1 nogil:
        cdef size_t earlier_tokens = 0, row, first, text
        while cursor.row < cursor.count:
            row, first = cursor.first_row + cursor.row, 0
            recipe.advance(&self.work, &cursor)
            for text in range(self.work.text_count):
                self.gather(first, tokens_through(&self.work, text), earlier_tokens)
                first = tokens_through(&self.work, text)
                if not cursor.offset:  # or more of this text follows
                    self.keep_best(row + text)
            earlier_tokens += self.work.cut_count
        return 0

    cdef int gather(self, size_t first, size_t last, size_t earlier_tokens) except -1 nogil:
        cdef Token token
        cdef size_t term, i
        for i in range(first, last):
            token = tokens_of(&self.work)[i]
            term = add_word(
                &self.document, chars_of(&self.work) + token.start, token.end - token.start
            )
            if self.idf == NULL:
                place_last_word(&self.document, term, earlier_tokens + rank_of(&self.work, token))
        return 0

    cdef size_t weigh_by_tfidf(self, Weighted* weighted) noexcept nogil:
        cdef const Document* document = &self.document
        cdef const Term* terms = terms_of(document)
        cdef double idf
        cdef size_t i
        for i in range(document.numbers.size):
            expect_idf(self.idf, spelling_of(document, i), terms[i].length)
        for i in range(document.numbers.size):
            idf = idf_of(self.idf, spelling_of(document, i), terms[i].length, self.median_idf)
            weighted[i] = Weighted(terms[i].count * (idf / document.total), i)
        return document.numbers.size

    cdef int keep_best(self, size_t row) except -1 nogil:
        cdef size_t count, term, i
        cdef Weighted* weighted = <Weighted*>reserve(
            &self.weighted, self.document.numbers.size, sizeof(Weighted)
        )
        if self.idf == NULL:
            count = weigh_by_textrank(&self.document, self.span, weighted)
        else:
            count = self.weigh_by_tfidf(weighted)
        sort_by_weight(weighted, count)
        for i in range(min(count, self.top)):
            term = weighted[i].term
            if self.idf == NULL:
                term = term_of(&self.document, term)
            self.keep(row, term, weighted[i].weight)
        clear_document(&self.document)
        return 0

    cdef int keep(self, size_t row, size_t term, double weight) except -1 nogil:
        cdef size_t length = terms_of(&self.document)[term].length
        cdef Char* chars = <Char*>reserve(&self.spellings, self.spelled + length, sizeof(Char))
        cdef Keyword* found = <Keyword*>reserve(&self.keywords, self.keyword_count, sizeof(Keyword))
        memcpy(chars + self.spelled, spelling_of(&self.document, term), length * sizeof(Char))
        found[self.keyword_count] = Keyword(row, self.spelled, length, weight)
        self.spelled += length
        self.keyword_count += 1
        return 0

    cdef list extract(self, Recipe recipe, Rows rows):
        with nogil:
            self.read(recipe, rows.cursor())
        cdef const Keyword* found = <const Keyword*>self.keywords.items
        cdef const Char* chars = <const Char*>self.spellings.items
        cdef array numbers = clone(array("q"), self.keyword_count, False)
        cdef array weights = clone(array("d"), self.keyword_count, False)
        cdef TextColumn words = TextColumn.__new__(TextColumn)
        words.texts = <Text*>resize(NULL, self.keyword_count, sizeof(Text))
        words.size, words.owner = self.keyword_count, self
        cdef size_t i
        for i in range(self.keyword_count):
            numbers.data.as_longlongs[i] = found[i].row + 1
            weights.data.as_doubles[i] = found[i].weight
            words.texts[i] = Text(<uint8_t*>(chars + found[i].start), found[i].length, sizeof(Char))
        return [numbers, words, weights]


cdef inline size_t rank_of(const Workspace* work, Token token) noexcept nogil:
    """How many of the window's tokens, dropped or not, begin no later than this one."""
    cdef const uint32_t* starts = <const uint32_t*>work.cuts.items
    cdef size_t start = place_of(work, token).start, low = 0, high = work.cut_count, middle
    while low < high:
        middle = (low + high) // 2
        if starts[middle] <= start:
            low = middle + 1
        else:
            high = middle
    return low


def by_tfidf(Recipe recipe not None, Rows rows not None, size_t top, NativeIdf idf not None):
    """Three columns: the row's number from 1, each of its `top` words, and the word's weight."""
    cdef Extractor extractor = Extractor(top)
    extractor.idf, extractor.median_idf = &idf.values.table, idf.median
    return extractor.extract(recipe, rows)


def by_textrank(Recipe recipe not None, Rows rows not None, size_t top, size_t span):
    """As `by_tfidf`. Words fewer than `span` tokens apart are linked."""
    cdef Extractor extractor = Extractor(top)
    extractor.span, extractor.work.notes_cuts = span, True
    return extractor.extract(recipe, rows)
