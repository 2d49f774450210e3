"""The names in a run of letters: those whose letters' scores have the best total, by Viterbi.

Between two letters, either a name of some kind is open, or none is. Only each kind's lead over
"none" is kept, so no total grows with the length of the text.
"""

from libc.stdint cimport int16_t, int32_t, uint8_t

from fastseg._kernel.tagger.weights cimport BEGIN, END, KINDS, MIDDLE, OUTSIDE, SINGLE


cdef enum:
    CERTAIN = 1 << 16  # the greatest lead, which is more than any letter's score
    IMPOSSIBLE = -(1 << 24)


cdef struct Letter:
    uint8_t place  # the best one that leaves no name open; after `trace_back`, the chosen one
    uint8_t begins  # a bit for each kind, if its best open name begins here


cdef struct Rules:  # what a name may do at one letter
    uint8_t may_continue  # from the letter before
    uint8_t may_begin
    uint8_t may_end
    uint8_t may_stay_open  # for the letter after


cdef struct Leads:
    int32_t by_kind[KINDS]


cdef inline void close_all(Leads* leads) noexcept nogil:
    cdef size_t kind
    for kind in range(KINDS):
        leads.by_kind[kind] = IMPOSSIBLE


cdef inline int32_t penalty(bint is_allowed) noexcept nogil:
    return IMPOSSIBLE * (not is_allowed)


cdef inline Letter take_letter(Leads* leads, const int16_t* scores, Rules rules) noexcept nogil:
    """Of equal totals, no name wins over a name, a longer over a shorter, and an earlier kind."""
    cdef int32_t continuing = penalty(rules.may_continue), beginning = penalty(rules.may_begin)
    cdef int32_t ending = penalty(rules.may_end), staying = penalty(rules.may_stay_open)
    cdef int32_t best = 0, kind, total, begun, continued
    cdef Letter letter = Letter(OUTSIDE, 0)
    for kind in range(KINDS):
        total = leads.by_kind[kind] + continuing + scores[END + kind] + ending
        letter.place, best = END + kind if total > best else letter.place, max(best, total)
    for kind in range(KINDS):
        total = beginning + scores[SINGLE + kind] + ending
        letter.place, best = SINGLE + kind if total > best else letter.place, max(best, total)
    for kind in range(KINDS):
        begun = beginning + scores[BEGIN + kind]
        continued = leads.by_kind[kind] + continuing + scores[MIDDLE + kind]
        letter.begins |= (begun > continued) << kind
        total = min(max(begun, continued) - best + staying, <int32_t>CERTAIN)
        leads.by_kind[kind] = total if total > IMPOSSIBLE // 2 else IMPOSSIBLE
    return letter


cdef inline bint trace_back(Letter* letters, size_t count) noexcept nogil:
    """Sets each letter's place, from the last. Gives whether any is in a name."""
    cdef size_t open_kind = KINDS, i
    cdef bint has_name = False
    for i in reversed(range(count)):
        if open_kind == KINDS:
            has_name |= letters[i].place != OUTSIDE
            if END <= letters[i].place < SINGLE:
                open_kind = letters[i].place - END
        elif letters[i].begins >> open_kind & 1:
            letters[i].place, open_kind = BEGIN + open_kind, KINDS
        else:
            letters[i].place = MIDDLE + open_kind
    return has_name
