"""Viterbi over (B, E, M or S; part of speech) states, which finds and tags unknown words.

States are numbered in the order in which jieba's (letter, tag) pairs sort, and a tie goes to
the later one. Few transitions exist, so sets of states are bit sets.
"""

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, uint8_t, uint16_t, uint32_t, uint64_t

from fastseg._kernel.memory cimport Buffer, reserve
from fastseg._kernel.portable cimport lowest_bit
from fastseg._kernel.text.characters cimport HAN_COUNT, HAN_FIRST, Char


cdef enum:
    TAGS = 64  # state = letter * TAGS + tag
    STATES = 256
    BEGIN = 0
    END = 1
    MIDDLE = 2
    SINGLE = 3


cdef struct States:
    uint64_t tags[4]  # for each letter


cdef struct Emission:
    double score
    uint64_t state


cdef struct TagHmm:
    double missing  # the score of an emission that isn't listed
    double start[STATES]
    double transition[STATES][STATES]  # [to][from]
    States successors[STATES]
    States predecessors[STATES]
    States allowed[HAN_COUNT]  # the states that each character has been seen in, or all
    uint64_t first_emission[HAN_COUNT + 1]
    Emission emissions[1]  # as many as the file holds


cdef struct Column:
    States states  # those that some path reaches
    double scores[STATES]


cdef inline void load_emissions(
    const TagHmm* hmm, Char c, States states, double* scores
) noexcept nogil:
    cdef const Emission* emissions = &hmm.emissions[0]
    cdef size_t letter, i
    for letter in range(4):
        while states.tags[letter]:
            scores[pop_state(&states, letter)] = hmm.missing
    for i in range(hmm.first_emission[c - HAN_FIRST], hmm.first_emission[c - HAN_FIRST + 1]):
        scores[emissions[i].state] = emissions[i].score


cdef inline size_t pop_state(States* states, size_t letter) noexcept nogil:
    cdef size_t tag = lowest_bit(states.tags[letter])
    states.tags[letter] &= states.tags[letter] - 1  # clears the lowest bit
    return letter * TAGS + tag


cdef inline States both(const States* first, const States* second) noexcept nogil:
    cdef States common
    cdef size_t letter
    for letter in range(4):
        common.tags[letter] = first.tags[letter] & second.tags[letter]
    return common


cdef inline States states_after(const TagHmm* hmm, States states, Char c) noexcept nogil:
    """The reachable states that the character has been seen in; failing that, all reachable."""
    cdef States reachable
    cdef size_t letter, other, state
    reachable.tags[:] = [0, 0, 0, 0]
    for letter in range(4):
        while states.tags[letter]:
            state = pop_state(&states, letter)
            for other in range(4):
                reachable.tags[other] |= hmm.successors[state].tags[other]
    states = both(&reachable, &hmm.allowed[c - HAN_FIRST])
    if states.tags[0] | states.tags[1] | states.tags[2] | states.tags[3]:
        return states
    return reachable


cdef inline size_t best_source(
    const TagHmm* hmm, const Column* previous, size_t state, double* score
) noexcept nogil:
    """Turns `score` from the state's emission into the score of the best path to it."""
    cdef States sources = both(&previous.states, &hmm.predecessors[state])
    cdef double best = -INFINITY, candidate
    cdef size_t letter, source, chosen = 0
    for letter in range(4):
        while sources.tags[letter]:
            source = pop_state(&sources, letter)
            candidate = previous.scores[source] + hmm.transition[state][source] + score[0]
            if candidate >= best:
                best, chosen = candidate, source
    score[0] = best
    return chosen


cdef inline int find_states(
    const TagHmm* hmm, const Char* han, size_t count, Buffer* trail, uint32_t* path
) except -1 nogil:
    """Writes the most probable state of each Han character to `path`."""
    cdef Column columns[2]
    cdef Column* column = &columns[0]
    cdef const Column* previous
    cdef States left
    cdef uint16_t* links = NULL  # state << 8 | source, for the states of one column after another
    cdef size_t link_count = 0, letter, state = 0, i
    cdef double best = -INFINITY
    cdef uint8_t chosen = 0

    for i in range(count):
        previous, column = column, &columns[i & 1]
        left = states_after(hmm, previous.states, han[i]) if i else hmm.allowed[han[0] - HAN_FIRST]
        column.states = left
        load_emissions(hmm, han[i], left, column.scores)
        links = <uint16_t*>reserve(trail, (link_count + STATES) * sizeof(uint16_t), 1)
        path[i] = link_count
        for letter in range(4):
            while left.tags[letter]:
                state = pop_state(&left, letter)
                if i:
                    links[link_count] = state << 8 | best_source(
                        hmm, previous, state, &column.scores[state]
                    )
                    link_count += 1
                else:
                    column.scores[state] += hmm.start[state]
                if i == count - 1 and column.scores[state] >= best:
                    best, chosen = column.scores[state], state

    for i in range(count - 1, 0, -1):
        link_count -= 1
        while links[link_count] >> 8 != chosen:
            link_count -= 1
        state, chosen = chosen, links[link_count] & 0xFF
        # Back to this column's first link. Only the distance is needed, so 32 bits will do.
        link_count -= <uint32_t>(link_count - path[i])
        path[i] = state
    path[0] = chosen
    return 0


cdef inline uint32_t guess_tag(const TagHmm* hmm, const Char* han, size_t count) noexcept nogil:
    """The most probable tag, given that the characters are one word."""
    cdef double totals[TAGS]
    cdef double emissions[STATES]
    cdef size_t letter = BEGIN if count > 1 else SINGLE, before = 0, best = 0, state, tag, i
    cdef States states
    for i in range(count):
        states.tags[:] = [0, 0, 0, 0]
        states.tags[letter] = UINT64_MAX  # every tag
        load_emissions(hmm, han[i], states, emissions)
        for tag in range(TAGS):
            state = letter * TAGS + tag
            totals[tag] = emissions[state] + (
                totals[tag] + hmm.transition[state][before * TAGS + tag] if i else hmm.start[state]
            )
        before, letter = letter, END if i + 2 == count else MIDDLE
    for tag in range(TAGS):
        if totals[tag] > totals[best]:
            best = tag
    return best
