"""The structs of the two HMMs. The build fills them from jieba's tables, and stores their bytes."""

from libc.math cimport INFINITY

from fastseg._core.strings cimport address_of
from fastseg._kernel.boundary.hmm cimport B, E, S
from fastseg._kernel.boundary.tag_hmm cimport STATES, TAGS, Emission, States, TagHmm
from fastseg._kernel.dictionary.hmm cimport Hmm
from fastseg._kernel.text.characters cimport HAN_COUNT, HAN_FIRST, is_han

from fastseg._core.dictionary import builtin

MISSING = -3.14e100  # jieba's log of a probability that it hasn't got
cdef double UNSEEN = -20  # a little below the least log probability that the model has seen


cdef list han_characters():
    return [chr(code) for code in range(HAN_FIRST, HAN_FIRST + HAN_COUNT)]


def pack_hmm(start, move, emit):
    cdef bytearray memory = bytearray(sizeof(Hmm))
    cdef Hmm* hmm = <Hmm*><char*>memory
    cdef Py_ssize_t state, other, rank
    letters = "BEMS"
    ranked = sorted([(-emit["S"].get(han, MISSING), han) for han in han_characters()])
    for state, letter in enumerate(letters):
        hmm.start[state] = start[letter]
        for other, next_letter in enumerate(letters):
            hmm.move[state][other] = move[letter].get(next_letter, MISSING)
        for rank, (_, han) in enumerate(ranked):
            hmm.emission[rank][state] = emit[letter].get(han, MISSING)
            hmm.rank[<size_t>ord(han) - HAN_FIRST] = rank
    return bytes(memory)


cdef inline void add_state(States* states, size_t state) noexcept:
    states.tags[state // TAGS] |= 1ULL << state % TAGS


cdef fill_transitions(TagHmm* hmm, dict numbers, start, move):
    cdef size_t source, target
    for source_name, source in numbers.items():
        hmm.start[source] = start[source_name]
        for target_name, target in numbers.items():
            hmm.transition[target][source] = move[source_name].get(target_name, -INFINITY)
            if target_name in move[source_name]:
                add_state(&hmm.successors[source], target)
                add_state(&hmm.predecessors[target], source)


def pack_tag_hmm(start, move, emit, seen_in):
    """A state is a (letter, tag) pair, and is numbered by its place among them in order."""
    numbers = {name: number for number, name in enumerate(sorted(move))}
    if len(numbers) != STATES:
        raise ValueError(f"expected {<int>STATES} states, not {len(numbers)}")
    emissions = {han: [] for han in han_characters()}
    for name, number in numbers.items():
        for han in emit[name].keys() & emissions.keys():
            emissions[han].append((emit[name][han], number))
    cdef size_t total = sum(map(len, emissions.values())), used = 0, i
    cdef bytearray memory = bytearray(sizeof(TagHmm) + total * sizeof(Emission))
    cdef TagHmm* hmm = <TagHmm*><char*>memory
    cdef Emission* listed = &hmm.emissions[0]
    hmm.missing = MISSING
    fill_transitions(hmm, numbers, start, move)
    for i, han in enumerate(emissions):
        for name in seen_in.get(han, numbers):
            add_state(&hmm.allowed[i], numbers[name])
        for score, number in emissions[han]:
            listed[used] = Emission(score, number)
            used += 1
        hmm.first_emission[i + 1] = used
    return bytes(memory)


def affix_odds(Py_UCS4 character):
    """The log odds that it starts a word, and that it ends one, against standing alone."""
    if not is_han(character):
        return 0.0, 0.0
    cdef const Hmm* hmm = <const Hmm*>address_of(builtin.hmm())
    cdef const double* emission = hmm.emission[hmm.rank[<int>character - HAN_FIRST]]
    cdef double alone = max(emission[<int>S], UNSEEN)
    return max(emission[<int>B], UNSEEN) - alone, max(emission[<int>E], UNSEEN) - alone
