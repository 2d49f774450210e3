"""The owner of a table of counts."""

cimport cython
from libc.stdint cimport INT64_MAX, int64_t, uint64_t
from libc.stdlib cimport free, qsort

from fastseg._core.strings cimport string_of, text_of
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.counting.likelihood cimport log_likelihood
from fastseg._kernel.counting.table cimport (
    Entry,
    Word,
    add,
    add_table,
    compare_words,
    count_of,
    free_table,
    mix,
    prefix_of,
    read_key,
)
from fastseg._kernel.memory cimport resize
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text, decode
from fastseg._kernel.workspace cimport room_for_chars

from operator import index
from os import urandom

cdef uint64_t SECRET = int.from_bytes(urandom(8), "little")


cdef struct Contrast:  # between a table and a larger whole that it is part of
    const Table* whole
    int64_t size  # of the part, in whatever is counted: words or documents
    int64_t whole_size


cdef struct Ranked:
    double score  # 0 without a contrast
    int64_t count
    uint64_t prefix  # the first characters, packed, which settle most ties
    uint64_t key
    const Table* table


cdef void start_table(Table* table) noexcept nogil:
    # Tables with one seed would list words in one order, which makes merging them quadratic.
    table.seed = mix(SECRET ^ <size_t>table)


cdef str string_at(const Table* table, uint64_t key):
    cdef Word word
    read_key(table, key, &word)
    return string_of(word.chars, word.length)


cdef int compare(const void* left, const void* right) noexcept nogil:
    """Score descending, then count descending, then word by code point."""
    cdef const Ranked* a = <const Ranked*>left
    cdef const Ranked* b = <const Ranked*>right
    if a.score != b.score:
        return -1 if a.score > b.score else 1
    if a.count != b.count:
        return -1 if a.count > b.count else 1
    if a.prefix != b.prefix:
        return -1 if a.prefix < b.prefix else 1
    return compare_words(a.table, a.key, b.key)


cdef Ranked ranked_entry(const Table* table, Entry entry, const Contrast* contrast) noexcept:
    cdef Word word
    cdef double score = 0
    if contrast != NULL:
        read_key(table, entry.key, &word)
        score = log_likelihood(
            entry.count,
            contrast.size,
            count_of(contrast.whole, word.chars, word.length) - entry.count,
            contrast.whole_size - contrast.size,
        )
    return Ranked(score, entry.count, prefix_of(table, entry.key), entry.key, table)


cdef void select_best(
    const Table* table, const Contrast* contrast, Ranked* rows, size_t wanted
) noexcept:
    """Sorts the best to the front of `rows`, which has room for all or for over twice as many."""
    cdef size_t size = 0, slot
    cdef bint is_pruned = False
    for slot in range(table.capacity if wanted else 0):
        if not table.entries[slot].key:
            continue
        rows[size] = ranked_entry(table, table.entries[slot], contrast)
        if not is_pruned or compare(&rows[size], &rows[wanted - 1]) < 0:
            size += 1
        if size > 2 * wanted:
            qsort(rows, size, sizeof(Ranked), compare)
            size, is_pruned = wanted, True
    qsort(rows, size, sizeof(Ranked), compare)


cdef tuple best_of(const Table* table, const Contrast* contrast, limit):
    """The words, and their scores if there is a contrast or else their counts."""
    cdef list words = [], values = []
    cdef size_t wanted = table.size if limit is None else min(max(limit, 0), table.size), i
    cdef Ranked* rows = <Ranked*>resize(NULL, min(2 * wanted + 1, table.size), sizeof(Ranked))
    try:
        select_best(table, contrast, rows, wanted)
        for i in range(wanted):
            words.append(string_at(table, rows[i].key))
            values.append(<object>rows[i].count if contrast == NULL else <object>rows[i].score)
    finally:
        free(rows)
    return words, values


cdef const Char* spell(Worker worker, Text text) except NULL:
    cdef Char* chars = room_for_chars(&worker.work, text.length)
    decode(text, chars)
    return chars


cdef check_room(const Table* table, int64_t count):
    # While the total fits, every count does.
    if count > INT64_MAX - table.total:
        raise OverflowError("the counts add up to more than 2**63 - 1")


cdef class Counter:
    def __cinit__(self):
        start_table(&self.table)
        self.documents = 0

    def __dealloc__(self):
        free_table(&self.table)

    def __len__(self):
        with cython.critical_section(self):
            return self.table.size

    def total(self):
        with cython.critical_section(self):
            return self.table.total

    def get(self, word):
        if not isinstance(word, str) or not word:
            return 0
        cdef Text text = text_of(word)
        cdef Worker worker = acquire()
        cdef const Char* chars = spell(worker, text)
        cdef int64_t count
        with cython.critical_section(self):
            count = count_of(&self.table, chars, text.length)
        release(worker)
        return count

    @staticmethod
    def of(pairs):
        """From (word, count) pairs. The empty string is no word."""
        cdef Counter counter = Counter()
        cdef Worker worker = acquire()
        cdef Text text
        cdef int64_t count
        for word, number in pairs:
            text, count = text_of(word), index(number)
            if count < 0:
                raise ValueError(f"the count of {word!r} is negative")
            check_room(&counter.table, count)
            if count and text.length:
                add(&counter.table, spell(worker, text), text.length, count)
        release(worker)
        counter.documents = None if counter.table.size else 0
        return counter

    def add(self, Counter other not None, bint once=False):
        """Adds the other's counts, or 1 for each of its words."""
        # Adding a table to itself is safe: it has every word already, so nothing moves.
        with cython.critical_section(self, other):
            check_room(&self.table, <int64_t>other.table.size if once else other.table.total)
            add_table(&self.table, &other.table, once)

    def ranked(self, limit=None):
        """The words and their counts, as two lists in rank order."""
        limit = limit if limit is None else index(limit)
        with cython.critical_section(self):
            return best_of(&self.table, NULL, limit)

    def distinctive(self, int64_t size, Counter whole not None, int64_t whole_size, limit=None):
        """The words and their log-likelihood against the rest of `whole`, in rank order."""
        cdef Contrast contrast = Contrast(&whole.table, size, whole_size)
        limit = limit if limit is None else index(limit)
        with cython.critical_section(self, whole):
            return best_of(&self.table, &contrast, limit)

    def merge(self, Counter other not None):
        """Adds the other's counts, and what it has counted."""
        with cython.critical_section(self, other):
            per_document = are_document_counts([self, other])
            check_room(&self.table, other.table.total)
            add_table(&self.table, &other.table, False)
            unknown = self.documents is None or other.documents is None
            self.documents = None if unknown else self.documents + other.documents
            self.per_document = per_document
            self.blank += other.blank
            self.unlisted += other.unlisted


def are_document_counts(counters):
    """Refuses a mix of the two kinds. A counter that has counted nothing goes with either."""
    cdef Counter counter
    cdef bint has_documents = False, has_words = False, is_any = False
    for counter in counters:
        is_any |= counter.per_document
        if counter.table.size or counter.documents:
            has_documents |= counter.per_document
            has_words |= not counter.per_document
    if has_documents and has_words:
        raise ValueError(
            "document counts and word counts can't be added: count both with documents=True, "
            "or make document counts from a mapping with WordCounter(mapping, documents=N)"
        )
    return is_any and not has_words
