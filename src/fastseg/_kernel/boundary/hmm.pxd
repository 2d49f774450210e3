"""Viterbi over Begin, Middle, End and Single, which finds words that no dictionary has.

The model spells a missing probability -3.14e100. That swamps every later term, so exact ties
are common around rare characters. They go to the later letter, because jieba compares
(score, letter) pairs, and its scores are (previous + transition) + emission.
"""

from libc.stdint cimport uint8_t

from fastseg._kernel.dictionary.hmm cimport Hmm
from fastseg._kernel.portable cimport larger
from fastseg._kernel.text.characters cimport HAN_FIRST, Char


cdef enum:
    B, E, M, S


cdef inline double better(double earlier, double later, int state, uint8_t* choices) noexcept nogil:
    """The larger score. Bit `state` of `choices` notes whether it was the later letter's."""
    choices[0] |= (later >= earlier) << state
    return larger(earlier, later)


cdef inline void mark_word_ends(
    const Hmm* hmm, const Char* han, size_t count, uint8_t* ends
) noexcept nogil:
    """Sets ends[i] to whether a word ends with the Han character i."""
    cdef const double* emit = hmm.emission[hmm.rank[han[0] - HAN_FIRST]]
    cdef double b = hmm.start[B] + emit[B], e = hmm.start[E] + emit[E]
    cdef double m = hmm.start[M] + emit[M], s = hmm.start[S] + emit[S]
    cdef uint8_t choices
    cdef unsigned state, took_later, follows_end
    cdef size_t i

    ends[0] = 0
    for i in range(1, count):
        emit = hmm.emission[hmm.rank[han[i] - HAN_FIRST]]
        choices = 0
        b, e, m, s = (
            better(e + hmm.move[E][B] + emit[B], s + hmm.move[S][B] + emit[B], B, &choices),
            better(b + hmm.move[B][E] + emit[E], m + hmm.move[M][E] + emit[E], E, &choices),
            better(b + hmm.move[B][M] + emit[M], m + hmm.move[M][M] + emit[M], M, &choices),
            better(e + hmm.move[E][S] + emit[S], s + hmm.move[S][S] + emit[S], S, &choices),
        )
        ends[i] = choices

    # A state's low bit says that a word ends there. B and S follow E or S; E and M follow B or M.
    state = S if s >= e else E
    i = count
    while i:
        i -= 1
        choices = ends[i]
        ends[i] = state & 1
        took_later = choices >> state & 1  # M or S, whose high bit is set, and not B or E
        follows_end = 0b1001 >> state & 1  # state in (B, S)
        state = took_later << 1 | follows_end
