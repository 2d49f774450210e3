"""Owners of what the route reads: the compact arrays, and the filter of the edits since."""

cimport cython
from cpython.bytes cimport PyBytes_AS_STRING
from libc.stdint cimport uint8_t, uint16_t, uint32_t
from libc.string cimport memset

from fastseg._core.strings cimport struct_at
from fastseg._kernel.dictionary.compact cimport (
    LETTERS,
    MAX_FREQUENCIES,
    Children,
    Rows,
    State,
    even_start,
    frequency_of,
)
from fastseg._kernel.dictionary.compacting cimport Builder, build, free_builder
from fastseg._kernel.dictionary.edits cimport PAGE_ROWS, PAGES, Mark, is_marked, mark_of, row_at
from fastseg._kernel.dictionary.spellings cimport add_spellings

cdef bytearray BLANK_PAGE = bytearray(PAGE_ROWS * sizeof(uint16_t))


cdef memoryview section(const void* items, size_t size):
    return memoryview((<const char*>items)[:size])


cdef bytes joined_logs(const Ingredient* ingredients, size_t count):
    cdef bytearray logs = bytearray()
    cdef size_t i
    for i in range(count):
        logs += section(ingredients[i].words.logs, ingredients[i].frequency_count * sizeof(double))
    return bytes(logs)


cdef list build_sections(const Ingredient* ingredients, size_t count, bytes logs):
    cdef Builder builder
    cdef const WordTrie* words
    cdef size_t i
    memset(&builder, 0, sizeof(Builder))
    builder.logs = <const double*>PyBytes_AS_STRING(logs)
    try:
        for i in range(count):
            words = ingredients[i].words
            add_spellings(&builder.spellings, &words.trie, words.logs, builder.frequency_count)
            builder.frequency_count += ingredients[i].frequency_count
        build(&builder)
        return [
            section(&builder.rows, sizeof(Rows)),
            section(builder.shifts, sizeof(uint16_t) << builder.rows.bits),
            section(builder.cells, builder.cell_count * sizeof(uint32_t)),
            section(builder.pair_children, builder.cell_count * sizeof(Children)),
            section(builder.pair_tags, builder.cell_count),
            section(builder.states.items, builder.state_count * sizeof(State)),
            section(builder.tags.items, builder.state_count),
        ]
    finally:
        free_builder(&builder)


cdef CompactWords adopt(list sections, bytes logs):
    cdef CompactWords owner = CompactWords()
    cdef Compact* compact = &owner.compact
    owner.sections, owner.logs = sections, logs
    rows, shifts, cells, pair_children, pair_tags, states, tags = sections
    compact.rows = (<const Rows*>struct_at(rows, sizeof(Rows)))[0]
    cdef size_t cell_count = max(len(pair_tags), even_start(compact.rows, 1U << compact.rows.bits))
    cdef size_t state_count = max(len(tags), <Py_ssize_t>LETTERS)
    compact.shifts = <const uint16_t*>struct_at(shifts, sizeof(uint16_t) << compact.rows.bits)
    compact.cells = <const uint32_t*>struct_at(cells, cell_count * sizeof(uint32_t))
    compact.pair_children = <const Children*>struct_at(pair_children, cell_count * sizeof(Children))
    compact.pair_tags = <const uint8_t*>struct_at(pair_tags, cell_count)
    compact.states = <const State*>struct_at(states, state_count * sizeof(State))
    compact.tags = <const uint8_t*>struct_at(tags, state_count)
    compact.logs = <const double*>PyBytes_AS_STRING(logs)
    owner.single_logs = bytearray(LETTERS * sizeof(double))
    cdef double* single_logs = <double*><char*>owner.single_logs
    cdef size_t letter
    for letter in range(LETTERS):
        single_logs[letter] = compact.logs[frequency_of(compact.states[letter])]
    compact.single_logs = single_logs
    return owner


cdef class CompactWords:
    @staticmethod
    cdef CompactWords of(const Ingredient* ingredients, size_t count):
        """The words of them all, and the later ones win. None if they don't fit the layout."""
        cdef bytes logs = joined_logs(ingredients, count)
        if len(logs) > MAX_FREQUENCIES * sizeof(double):
            return None
        try:
            return adopt(build_sections(ingredients, count, logs), logs)
        except OverflowError:
            return None

    @staticmethod
    cdef CompactWords from_sections(list sections, Ingredient ingredient):
        return adopt(sections, joined_logs(&ingredient, 1))


cdef class EditFilter:
    def __cinit__(self):
        cdef size_t page
        self.pages = [BLANK_PAGE] * PAGES
        for page in range(PAGES):
            self.edits.pages[page] = <uint16_t*><char*>BLANK_PAGE

    cdef int add(self, const Char* word, size_t length) except -1:
        """For one or more characters of a block. Gives 1 if the mark is new, else 0."""
        cdef Mark mark = mark_of(word, length)
        cdef size_t page = mark.row // PAGE_ROWS
        cdef bytearray own
        if is_marked(&self.edits, mark):
            return 0
        if not self.owned >> page & 1:
            own = self.pages[page] = bytearray(self.pages[page])
            self.edits.pages[page] = <uint16_t*><char*>own
            self.owned |= 1ULL << page
        row_at(&self.edits, mark.row)[0] |= mark.bits
        self.edits.has_singles |= length == 1
        self.marks += 1
        return 1

    cdef EditFilter copy(self):
        cdef EditFilter twin = EditFilter()
        twin.pages, twin.edits, twin.marks = self.pages.copy(), self.edits, self.marks
        with cython.critical_section(self):
            self.owned = 0
        return twin
