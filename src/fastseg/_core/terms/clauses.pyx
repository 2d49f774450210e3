"""The distinct clauses of many texts, so that a repeated paragraph is evidence only once.

A clause's rank is the number of zeros that end its hash, so each rank is half as common as the one
before. A sample holds every clause from some rank up, and that rank is the lowest that fits. So
the sample depends on neither the order of the texts nor the threads.
"""

cimport cython
from libc.stdint cimport uint32_t
from libc.stdlib cimport free
from libc.string cimport memset

from fastseg._core.counting.counter cimport Counter, start_table, string_at
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.counting.table cimport Entry, Table, add, count_of, free_table, mix, spelling
from fastseg._kernel.terms.clauses cimport (
    HEADER,
    LAST,
    LENGTH,
    LONGEST_WORD,
    RANK,
    Writer,
    close_clause,
    write_word,
)
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text, next_char, piece
from fastseg._kernel.workspace cimport Token, Workspace, chars_of, tokens_of, tokens_through


cdef int write_rows(Recipe recipe, Cursor cursor, Workspace* work, Writer* out) except -1 nogil:
    cdef size_t first, text, i
    cdef Token token
    while cursor.row < cursor.count:
        recipe.advance(work, &cursor)
        first = 0
        for text in range(work.text_count):
            for i in range(first, tokens_through(work, text)):
                token = tokens_of(work)[i]
                write_word(out, chars_of(work) + token.start, token.end - token.start)
            first = tokens_through(work, text)
            if not cursor.offset:  # else the text goes on in the next window
                close_clause(out)
    return 0


def parts(Rows rows not None, size_t size):
    """As `Rows.parts`, but a long row is divided only after a full stop or a line."""
    cdef Rows part, some
    cdef Text rest
    cdef size_t end
    for part in rows.parts(None, size):
        rest = part.texts[0]
        while part.size == 1 and (end := sentence_end(rest, size)) < rest.length:
            some = part.take(0, 1)
            some.texts[0], rest = piece(rest, 0, end), piece(rest, end, rest.length)
            yield some
        part.texts[0] = rest
        yield part


cdef size_t sentence_end(Text text, size_t position) noexcept:
    while position < text.length:
        if <Py_UCS4>next_char(text, &position) in "。\n":
            return position
    return text.length


cdef class ClauseSample:
    """Threads may `cut` at once, while one thread `add`s what they return."""

    cdef Table clauses
    cdef size_t room  # in characters
    cdef size_t held
    cdef unsigned lowest_rank
    cdef unsigned shared_rank  # the same as of the last `add`, for other threads to read

    def __cinit__(self, size_t room):
        start_table(&self.clauses)
        self.room = room

    def __dealloc__(self):
        free_table(&self.clauses)

    def cut(self, Recipe recipe not None, Rows rows not None):
        """The rows' clauses, for `add`. The recipe must keep punctuation."""
        cdef Worker worker = acquire()
        cdef Writer out
        memset(&out, 0, sizeof(out))
        with cython.critical_section(self):
            out.lowest_rank = self.shared_rank
        try:
            with nogil:
                write_rows(recipe, rows.cursor(), &worker.work, &out)
            release(worker)
            return (<char*>out.chars.items)[:out.start * sizeof(Char)]
        finally:
            free(out.chars.items)

    def add(self, bytes clauses not None):
        cdef const Char* clause = <const Char*><const char*>clauses
        cdef const Char* end = clause + len(clauses) // sizeof(Char)
        with nogil:
            while clause < end:
                self.hold(clause)
                clause += clause[LENGTH]
                while self.held > self.room:
                    self.halve()
        with cython.critical_section(self):
            self.shared_rank = self.lowest_rank

    cdef int hold(self, const Char* clause) except -1 nogil:
        cdef size_t size = self.clauses.size
        if clause[RANK] >= self.lowest_rank:
            add(&self.clauses, clause, clause[LENGTH], 1)
            self.held += (self.clauses.size - size) * clause[LENGTH]
        return 0

    cdef int halve(self) except -1 nogil:
        cdef Table old = self.clauses
        cdef size_t slot
        memset(&self.clauses, 0, sizeof(Table))
        self.clauses.seed = mix(old.seed)
        self.held = 0
        self.lowest_rank += 1
        try:
            for slot in range(old.capacity):
                if old.entries[slot].key:
                    self.hold(clause_at(&old, slot))
        finally:
            free_table(&old)
        return 0

    def numbered(self):
        """The distinct words, and the clauses as uint32 indexes into them, in no fixed order.

        Word 0 is empty and stands before and after each clause. Word 1 is the space.
        """
        cdef Counter numbers = Counter.of([(" ", 1)])
        cdef bytearray tokens = bytearray((self.held + 1) * sizeof(uint32_t))
        cdef uint32_t* first = <uint32_t*><char*>tokens
        cdef uint32_t* out = first + 1
        cdef size_t slot
        with nogil:
            for slot in range(self.clauses.capacity):
                if self.clauses.entries[slot].key:
                    out = number_words(&numbers.table, clause_at(&self.clauses, slot), out) + 1
        del tokens[(out - first) * sizeof(uint32_t):]
        return by_number(&numbers.table), tokens


cdef inline const Char* clause_at(const Table* table, size_t slot) noexcept nogil:
    return spelling(table, table.entries[slot].key) + 1  # no clause is short enough to pack


cdef uint32_t* number_words(Table* numbers, const Char* clause, uint32_t* out) except NULL nogil:
    cdef Char word[LONGEST_WORD]
    cdef size_t length = 0, i
    memset(word, 0, sizeof(word))
    for i in range(HEADER, clause[LENGTH]):
        word[length] = clause[i] & ~LAST
        length += 1
        if clause[i] & LAST:
            out[0] = count_of(numbers, word, length)
            if not out[0]:
                out[0] = numbers.size + 1
                add(numbers, word, length, out[0])
            out += 1
            length = 0
    return out


cdef list by_number(const Table* numbers):
    cdef list words = [""] * (numbers.size + 1)
    cdef Entry entry
    for entry in numbers.entries[:numbers.capacity]:
        if entry.key:
            words[entry.count] = string_at(numbers, entry.key)
    return words
