"""The runs of words that recur in numbered clauses, and their statistics.

Every position is grouped by its word, each large group again by the next word, and so on, as in a
radix sort. A run's uses are then one stretch of `positions`. Sums are of integers, so that the
order of the clauses can't change a result.
"""

from libc.math cimport log
from libc.stdint cimport int64_t, uint8_t, uint32_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastseg._core.counting.counter cimport Counter
from fastseg._core.strings cimport address_of
from fastseg._kernel.counting.table cimport Table, add, count_of
from fastseg._kernel.memory cimport Buffer, reserve, resize, zeroed


cdef enum:
    # The numbers of two words
    CLAUSE_END = 0
    SPACE = 1
    LONGEST = 7  # words in a run, spaces included
    FIXED_POINT = 1 << 20


cpdef enum Role:
    PART  # a run may hold it
    NEIGHBOUR  # it only stands beside runs
    BOUNDARY  # and each use of it counts as a new neighbour


cdef struct Side:
    float entropy  # of the neighbours, in nats
    float context  # their mean weight


cdef struct Run:
    uint32_t first  # where its uses start in `positions`
    uint32_t count
    uint32_t length  # in words
    uint32_t head  # the count of all but its last word,
    uint32_t tail  # and of all but its first
    uint32_t part  # the count of the rarer side, at the join where that is greatest
    float cohesion  # pointwise mutual information at the weakest join
    Side sides[2]  # before and after


FIELDS = [  # Run, for NumPy
    *[(name, "u4") for name in ("first", "count", "length", "head", "tail", "part")],
    ("cohesion", "f4"),
    ("sides", [("entropy", "f4"), ("context", "f4")], 2),
]


cdef class Search:
    cdef uint32_t* tally  # by word; all 0 between uses
    cdef uint32_t* seen  # the words whose tally isn't 0
    cdef Buffer spare  # uint32
    cdef Buffer runs  # Run
    cdef size_t run_count

    def __cinit__(self, size_t word_count):
        self.tally = <uint32_t*>zeroed(word_count, sizeof(uint32_t))
        self.seen = <uint32_t*>resize(NULL, word_count + 1, sizeof(uint32_t))

    def __dealloc__(self):
        free(self.tally)
        free(self.seen)
        free(self.spare.items)
        free(self.runs.items)


cdef class RunIndex:
    """Over `ClauseSample.numbered`. Each word has a `Role`, and a float32 weight for each side."""

    cdef object owners
    cdef const uint32_t* tokens
    cdef const uint8_t* roles
    cdef const float* weights
    cdef uint32_t* positions
    cdef size_t token_count, word_count, min_count
    cdef size_t size  # of `positions`

    def __cinit__(
        self, memoryview tokens not None, bytes roles not None, memoryview weights not None,
        size_t min_count,
    ):
        self.owners = tokens, roles, weights
        self.weights = <float*>address_of(weights)
        self.tokens, self.token_count = <uint32_t*>address_of(tokens), tokens.nbytes // 4
        self.roles, self.word_count, self.min_count = roles, len(roles), min_count
        self.positions = <uint32_t*>resize(NULL, self.token_count, sizeof(uint32_t))
        cdef Search search = Search(self.word_count)
        cdef size_t i
        with nogil:
            for i in range(self.token_count):
                self.positions[self.size] = i
                self.size += (self.roles[self.tokens[i]] == PART) & (self.tokens[i] != SPACE)
            self.group(search, 0, self.size, 0)

    def __dealloc__(self):
        free(self.positions)

    cdef inline uint32_t word_at(self, size_t index, size_t offset) noexcept nogil:
        return self.tokens[self.positions[index] + offset]

    cdef inline uint32_t neighbour(self, size_t index, size_t length, bint after) noexcept nogil:
        """The word next to one use of a run, past any space."""
        cdef size_t at = self.positions[index] + length if after else self.positions[index] - 1
        if self.tokens[at] == SPACE:
            at = at + 1 if after else at - 1
        return self.tokens[at]

    cdef int group(self, Search search, size_t first, size_t end, size_t offset) except -1 nogil:
        """Brings together the positions that have the same word at `offset`."""
        cdef uint32_t* grouped = <uint32_t*>reserve(&search.spare, end - first, sizeof(uint32_t))
        cdef uint32_t* tally = search.tally
        cdef size_t kinds = 0, total = 0, i
        cdef uint32_t word
        for i in range(first, end):
            kinds = note(search, kinds, self.word_at(i, offset))
        for i in range(kinds):
            word = search.seen[i]
            tally[word], total = total, total + tally[word]
        for i in range(first, end):
            word = self.word_at(i, offset)
            grouped[tally[word]] = self.positions[i]
            tally[word] += 1
        for i in range(kinds):
            tally[search.seen[i]] = 0
        memcpy(self.positions + first, grouped, (end - first) * sizeof(uint32_t))
        return 0

    cdef Side side(self, Search search, const Run* run, bint after) noexcept nogil:
        """Clause ends count as two words, so what always ends a clause has little entropy."""
        cdef size_t kinds = 0, i
        cdef int64_t repeats = 0, context = 0
        cdef uint32_t word, count
        for i in range(run.first, run.first + run.count):
            kinds = note(search, kinds, self.neighbour(i, run.length, after))
        for i in range(kinds):
            word = search.seen[i]
            count, search.tally[word] = search.tally[word], 0
            context += count * fixed(self.weights[2 * word + after])
            if count > 1 and self.roles[word] != BOUNDARY:
                repeats += count * fixed(log(count / 2.0 if word == CLAUSE_END else count))
        cdef double scale = <double>FIXED_POINT * run.count
        return Side(log(run.count) - repeats / scale, context / scale)

    cdef size_t group_end(self, size_t first, size_t end, size_t offset) noexcept nogil:
        cdef uint32_t word = self.word_at(first, offset)
        while first < end and self.word_at(first, offset) == word:
            first += 1
        return first

    cdef int extend(self, Search search, size_t first, size_t end, size_t offset) except -1 nogil:
        """Records each run that these positions, grouped by the word at `offset`, start."""
        cdef size_t last
        cdef uint32_t word
        while first < end:
            word, last = self.word_at(first, offset), self.group_end(first, end, offset)
            if last - first >= self.min_count and self.roles[word] == PART:
                if word != SPACE:
                    self.keep(search, first, last - first, offset + 1)
                if offset + 1 < LONGEST:
                    self.group(search, first, last, offset + 1)
                    self.extend(search, first, last, offset + 1)
            first = last
        return 0

    cdef int keep(self, Search search, size_t first, size_t count, size_t length) except -1 nogil:
        reserve(&search.runs, search.run_count, sizeof(Run))
        cdef Run* run = <Run*>search.runs.items + search.run_count
        memset(run, 0, sizeof(Run))
        run.first, run.count, run.length = first, count, length
        if length > 1:
            run.sides[0], run.sides[1] = self.side(search, run, 0), self.side(search, run, 1)
        search.run_count += 1
        return 0

    def shards(self, size_t size):
        """Stretches of about `size` positions, which threads may `search` at once."""
        cdef size_t first = 0, end
        while first < self.size:
            end = self.group_end(min(first + size, self.size - 1), self.size, 0)
            yield first, end
            first = end

    def search(self, tuple shard not None):
        """The shard's frequent runs, as records of `FIELDS` that `weigh_joins` completes."""
        cdef size_t first = shard[0], end = shard[1]
        cdef Search search = Search(self.word_count)
        with nogil:
            self.extend(search, first, end, 0)
        return (<char*>search.runs.items)[:search.run_count * sizeof(Run)]

    def weigh_joins(self, memoryview records not None):
        """Given every shard's runs, fills in `head`, `tail`, `part` and `cohesion`."""
        cdef Run* runs = <Run*>address_of(records)
        cdef size_t count = records.nbytes // sizeof(Run), i
        cdef Counter counts = Counter()
        cdef uint32_t key[LONGEST]
        with nogil:
            for i in range(count):
                pad(key, self.words_of(&runs[i]), runs[i].length)
                add(&counts.table, key, LONGEST, runs[i].count)
            for i in range(count):
                self.weigh(&counts.table, &runs[i])

    cdef inline const uint32_t* words_of(self, const Run* run) noexcept nogil:
        return self.tokens + self.positions[run.first]

    cdef void weigh(self, const Table* counts, Run* run) noexcept nogil:
        cdef const uint32_t* words = self.words_of(run)
        cdef double likeliest = 1
        cdef uint32_t tail
        cdef size_t join
        for join in range(1, run.length):
            if words[join] != SPACE:
                run.head = count_of_run(counts, words, join - (words[join - 1] == SPACE))
                tail = count_of_run(counts, words + join, run.length - join)
                if not run.tail:
                    run.tail = tail
                run.part = max(run.part, min(run.head, tail))
                likeliest = max(likeliest, <double>run.head * tail)
        run.cohesion = log(<double>run.count * self.token_count / likeliest)

    def starts(self):
        """`positions`, as uint32 indexes into the tokens."""
        return (<char*>self.positions)[:self.size * sizeof(uint32_t)]


cdef inline void pad(uint32_t* key, const uint32_t* words, size_t length) noexcept nogil:
    """The table would pack a short key as characters, and a word's number may be too large."""
    memset(key, 0, LONGEST * sizeof(uint32_t))
    memcpy(key, words, length * sizeof(uint32_t))


cdef uint32_t count_of_run(const Table* table, const uint32_t* words, size_t length) noexcept nogil:
    cdef uint32_t key[LONGEST]
    pad(key, words, length)
    return count_of(table, key, LONGEST)


cdef inline int64_t fixed(double value) noexcept nogil:
    return <int64_t>(value * FIXED_POINT)


cdef inline size_t note(Search search, size_t kinds, uint32_t word) noexcept nogil:
    """Tallies a word, and gives the new number of distinct ones."""
    search.seen[kinds] = word
    search.tally[word] += 1
    return kinds + (search.tally[word] == 1)
