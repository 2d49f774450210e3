"""The most probable route through the word DAG.

    score[i] = max over the words w at i of (log frequency(w) - log total) + score[i + len(w)]

Sums are made in doubles, right to left, in just this order, and start again from 0 at the end
of each block: rounding settles near ties, and must settle them as in jieba. An exact tie goes
to the longer word, because jieba compares (score, end) pairs.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, uint32_t

from fastseg._kernel.dictionary.compact cimport (
    NO_WORD,
    Compact,
    Prefix,
    find_child,
    find_pair,
    letter_of,
)
from fastseg._kernel.dictionary.edits cimport Edits
from fastseg._kernel.dictionary.lookup cimport Dictionary, Walk, extend, is_alive, start_walk
from fastseg._kernel.dictionary.trie cimport DEAD_END, GAP, ROOT, Name, Node, descend, edge_of
from fastseg._kernel.memory cimport reserve
from fastseg._kernel.portable cimport larger, usually
from fastseg._kernel.route.lattice cimport (
    LISTED,
    PADDING,
    SHORT,
    TILE,
    UNLISTED,
    Lattice,
    fill_lattice,
    in_whole_vectors,
)
from fastseg._kernel.text.characters cimport Char, in_block
from fastseg._kernel.workspace cimport Workspace


cdef struct Choice:
    double score
    int32_t length


cdef inline Char* mask_gaps(
    Workspace* work, const Char* chars, size_t count, uint32_t block
) except NULL nogil:
    """The characters with GAP for those outside blocks and after the end, so no word crosses."""
    cdef Char* codes = <Char*>reserve(&work.codes, count + PADDING, sizeof(Char))
    cdef size_t i
    for i in range(in_whole_vectors(count)):
        # `chars[i] if in_block(...) else GAP`, in a form that compilers vectorize
        codes[i] = GAP ^ (GAP ^ chars[i]) & -<Char>in_block(chars[i], block)
    for i in range(PADDING):
        codes[count + i] = GAP
    return codes


cdef inline int32_t pick(bint condition, int32_t if_so, int32_t if_not) noexcept nogil:
    """`if_so if condition else if_not`, by a mask of all ones or all zeros and never a branch."""
    return if_not ^ (if_so ^ if_not) & -<int32_t>condition


cdef inline Choice better_choice(Choice best, double score, int32_t length) noexcept nogil:
    """Lengths come in rising order, so a tie goes to the longer word."""
    return Choice(larger(best.score, score), pick(score >= best.score, length, best.length))


cdef inline Choice or_alone(Choice best, double log_total, const double* scores) noexcept nogil:
    """Only where no word starts may a character that is no word stand alone, as frequency 1."""
    return Choice((0 - log_total) + scores[1], 1) if best.score == -INFINITY else best


cdef inline Choice choose_by_tries(
    const Dictionary* dictionary, const Char* codes, const double* scores
) noexcept nogil:
    """The recurrence at one position."""
    cdef Choice best = Choice(-INFINITY, 1)
    cdef Walk walk = start_walk(dictionary)
    cdef int32_t length = 0
    cdef double log
    while is_alive(walk) and codes[length] != GAP:
        log = extend(dictionary, &walk, codes[length])
        length += 1
        best = better_choice(best, (log - dictionary.log_total) + scores[length], length)
    return or_alone(best, dictionary.log_total, scores)


cdef inline Choice choose_unlisted(
    const Dictionary* dictionary, const Char* codes, const double* scores
) noexcept nogil:
    """The same, with the compact arrays in place of the main trie."""
    cdef const Compact* compact = dictionary.compact
    cdef Choice best = Choice(-INFINITY, 1)
    cdef const Edits* edits = dictionary.edits
    cdef Name user = DEAD_END if edits == NULL else ROOT
    cdef const Node* edited = NULL
    cdef Prefix prefix = Prefix(NO_WORD, 0, NULL)
    cdef int32_t length = 0
    cdef double log
    while codes[length] != GAP and (length < 2 or prefix.children or user != DEAD_END):
        if user == ROOT and not edits.has_singles:
            user = edge_of(ROOT, codes[0])  # the name of that node, whether or not it exists
        else:
            edited = descend(&dictionary.user.trie, &user, codes[length])
        length += 1
        if length == 2:
            prefix = find_pair(compact, codes, codes[2])
        elif length > 2:
            prefix = find_child(compact, prefix, codes[length - 1])
        if length == 1:
            log = compact.single_logs[letter_of(codes[0])]
        else:
            log = compact.logs[prefix.frequency]
        if edited != NULL and edited.frequency:
            log = dictionary.user.logs[edited.frequency]
        best = better_choice(best, (log - dictionary.log_total) + scores[length], length)
    return or_alone(best, dictionary.log_total, scores)


cdef inline Choice choose_listed(
    const Dictionary* dictionary, const Lattice* lattice, size_t i, const double* scores
) noexcept nogil:
    """The same, from the lattice."""
    cdef const Compact* compact = dictionary.compact
    cdef Choice best = Choice(-INFINITY, 1)
    cdef double logs[SHORT]
    cdef double log_total = dictionary.log_total
    cdef int32_t length
    logs[0] = compact.single_logs[lattice.letters[i]]
    logs[1] = compact.logs[lattice.pairs[i] - LISTED]
    logs[2], logs[3] = compact.logs[lattice.longer[0][i]], compact.logs[lattice.longer[1][i]]
    for length in range(1, SHORT + 1):
        best = better_choice(best, (logs[length - 1] - log_total) + scores[length], length)
    return best


cdef inline void route_tile(
    const Dictionary* dictionary, const Lattice* lattice, const Char* codes, size_t i,
    double* scores, int32_t* steps,
) noexcept nogil:
    cdef const double* logs = dictionary.compact.logs
    cdef const double* single_logs = dictionary.compact.single_logs
    cdef double log_total = dictionary.log_total, one, two
    cdef double after1 = scores[i], after2 = scores[i + 1]
    cdef int32_t run = min(steps[i], 0)  # of single characters, counted down from 0
    cdef uint32_t pair, inside
    cdef bint is_single
    cdef Choice best
    cdef double floors[2]
    floors[0], floors[1] = 0, -INFINITY
    while i:
        i -= 1
        pair = lattice.pairs[i]
        if usually(pair < LISTED):
            # The recurrence for the two lengths that there are, without a branch.
            inside = lattice.letters[i] != 0
            # With no pair here, a character that is no word counts as log 0: see `or_alone`.
            one = larger(single_logs[lattice.letters[i]], floors[(pair != NO_WORD) | (not inside)])
            one = (one - log_total) + after1
            # No word starts at a gap, so its score is the floor, 0.
            two = larger((logs[pair] - log_total) + after2, floors[inside])
            best, is_single = Choice(larger(one, two), 1 + inside), one > two
        else:
            if pair < UNLISTED:
                best = choose_listed(dictionary, lattice, i, scores + i)
            else:
                best = choose_unlisted(dictionary, codes + i, scores + i)
            is_single = best.length == 1
        run = pick(is_single, run - 1, 0)
        after2, after1 = after1, best.score
        scores[i], steps[i] = best.score, pick(is_single, run, best.length)


cdef inline int32_t* end_route(Workspace* work, size_t count) except NULL nogil:
    """Makes room for the scores and the steps, and fills in those past the end."""
    cdef double* scores = <double*>reserve(&work.scores, count + SHORT, sizeof(double))
    cdef int32_t* steps = <int32_t*>reserve(&work.steps, count + 1, sizeof(int32_t))
    cdef size_t i
    for i in range(SHORT):
        scores[count + i] = 0
    steps[count] = 1
    return steps


cdef inline void walk_route(
    const Dictionary* dictionary, const Char* codes, size_t i, double* scores, int32_t* steps
) noexcept nogil:
    """The recurrence in its plain form, for `i` codes that a gap follows."""
    cdef Choice best
    while i:
        i -= 1
        if codes[i] == GAP:
            scores[i], steps[i] = 0, 1
            continue
        if dictionary.compact == NULL:
            best = choose_by_tries(dictionary, codes + i, scores + i)
        else:
            best = choose_unlisted(dictionary, codes + i, scores + i)
        scores[i] = best.score
        steps[i] = min(steps[i + 1], 0) - 1 if best.length == 1 else best.length


cdef inline const int32_t* route_by_walks(
    const Dictionary* dictionary, Workspace* work, const Char* codes, size_t count
) except NULL nogil:
    """As `find_route`. It suits a single word."""
    cdef int32_t* steps = end_route(work, count)
    walk_route(dictionary, codes, count, <double*>work.scores.items, steps)
    return steps


cdef inline const int32_t* find_route(
    const Dictionary* dictionary, Workspace* work, const Char* codes, size_t count
) except NULL nogil:
    """The step to take from each position.

    A positive step is a longer word's length, or 1 for a character outside blocks. A negative
    one is a run of that many single characters, which the HMM may put together.
    """
    if dictionary.compact == NULL:
        return route_by_walks(dictionary, work, codes, count)
    cdef int32_t* steps = end_route(work, count)
    cdef double* scores = <double*>work.scores.items
    cdef Lattice lattice
    cdef size_t start, end = count
    while end:
        start = end - min(end, <size_t>TILE)
        fill_lattice(dictionary.compact, dictionary.edits, codes + start, end - start, &lattice)
        route_tile(dictionary, &lattice, codes + start, end - start, scores + start, steps + start)
        end = start
    return steps
