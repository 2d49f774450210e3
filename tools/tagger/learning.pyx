# cython: language_level=3, boundscheck=False, wraparound=False, cdivision=True
"""Fits linear models by AdaGrad: a softmax for each word, and a random field over characters.

An example is a row of feature numbers, in which 0 is no feature. Its label is a set of the
answers that may be right, with a bit for each, so that a doubtful label teaches only what is sure.
Only + - * / and the square root are used, which round alike on every platform.
"""

from libc.math cimport fabs, sqrtf
from libc.stdint cimport int32_t, int64_t, uint32_t, uint64_t

import numpy as np

cdef enum:
    MAX_ANSWERS = 32
    MAX_FEATURES = 32
    MAX_LENGTH = 256
    KINDS = 3
    # The answers for a character: its place in a name, plus the name's kind.
    BEGIN = 0
    MIDDLE = 3
    END = 6
    SINGLE = 9
    OUTSIDE = 12

ctypedef double Odds[MAX_ANSWERS]


cdef double odds_of(double score) noexcept:
    """About exp(score), as (1 + score / 1024) ** 1024. Libraries' `exp` differ in the last bit."""
    cdef double odds = 1 + max(score, -40.0) / 1024
    for _ in range(10):
        odds *= odds
    return odds


cdef void find_marginals(const Odds* odds, size_t length, Odds* out) noexcept:
    """The probability of each answer for each character, by the forward-backward algorithm.

    Between two characters, either no name is open (the state KINDS) or one of some kind is.
    """
    cdef double before[MAX_LENGTH + 1][KINDS + 1]
    cdef double after[KINDS + 1]
    cdef double total
    cdef size_t i, kind
    before[0][:], after[:] = [0, 0, 0, 1], [0, 0, 0, 1]
    for i in range(length):
        before[i + 1][KINDS], total = before[i][KINDS] * odds[i][OUTSIDE], 0
        for kind in range(KINDS):
            before[i + 1][KINDS] += before[i][KINDS] * odds[i][SINGLE + kind]
            before[i + 1][KINDS] += before[i][kind] * odds[i][END + kind]
            before[i + 1][kind] = before[i][KINDS] * odds[i][BEGIN + kind]
            before[i + 1][kind] += before[i][kind] * odds[i][MIDDLE + kind]
        normalize(before[i + 1], KINDS + 1)
    for i in reversed(range(length)):
        out[i][OUTSIDE] = before[i][KINDS] * odds[i][OUTSIDE] * after[KINDS]
        total = odds[i][OUTSIDE] * after[KINDS]
        for kind in range(KINDS):
            out[i][BEGIN + kind] = before[i][KINDS] * odds[i][BEGIN + kind] * after[kind]
            out[i][MIDDLE + kind] = before[i][kind] * odds[i][MIDDLE + kind] * after[kind]
            out[i][END + kind] = before[i][kind] * odds[i][END + kind] * after[KINDS]
            out[i][SINGLE + kind] = before[i][KINDS] * odds[i][SINGLE + kind] * after[KINDS]
            total += odds[i][SINGLE + kind] * after[KINDS] + odds[i][BEGIN + kind] * after[kind]
            after[kind] = odds[i][MIDDLE + kind] * after[kind] + odds[i][END + kind] * after[KINDS]
        after[KINDS] = total
        normalize(after, KINDS + 1)
        normalize(out[i], OUTSIDE + 1)


cdef void normalize(double* shares, size_t count) noexcept:
    cdef double total = 0
    cdef size_t k
    for k in range(count):
        total += shares[k]
    for k in range(count):
        shares[k] /= total


cdef class Learner:
    """`is_chained` makes a run of examples the characters of a text, whose answers must agree."""

    cdef readonly object weights
    cdef float[:, ::1] rows
    cdef float[:, ::1] squares  # the sum of each weight's squared gradients
    cdef size_t answers
    cdef bint is_chained
    cdef uint64_t random
    cdef int32_t shown[MAX_LENGTH][MAX_FEATURES]
    cdef Odds free[MAX_LENGTH]
    cdef Odds allowed[MAX_LENGTH]
    cdef Odds expected[MAX_LENGTH]
    cdef Odds wanted[MAX_LENGTH]

    def __init__(self, size_t features, size_t answers, bint is_chained):
        self.rows = self.weights = np.zeros((features, answers), np.float32)
        self.squares = np.ones((features, answers), np.float32)
        self.answers, self.is_chained = answers, is_chained

    def learn(
        self, const int32_t[:, ::1] features, const uint32_t[::1] labels,
        const int64_t[:, ::1] runs, float rate, const double[::1] dropout,
    ):
        """One pass over the runs, each a start and an end. `dropout` is the chance that a feature
        of each column is hidden, which teaches the others to do without it.
        """
        cdef size_t run, start, length, i
        if features.shape[1] > MAX_FEATURES or np.diff(runs).max() > MAX_LENGTH:
            raise ValueError("there are too many features, or a run is too long")
        for run in range(runs.shape[0]):
            start, length = runs[run, 0], runs[run, 1] - runs[run, 0]
            for i in range(length):
                self.show(i, &features[start + i, 0], &dropout[0], features.shape[1])
                self.score(i, features.shape[1], labels[start + i])
            self.find_probabilities(self.free, length, self.expected)
            self.find_probabilities(self.allowed, length, self.wanted)
            for i in range(length):
                self.update(i, features.shape[1], rate)

    cdef void show(
        self, size_t i, const int32_t* features, const double* dropout, size_t count
    ) noexcept:
        cdef size_t column
        for column in range(count):
            self.random = self.random * 6364136223846793005ULL + 1  # Knuth's generator
            self.shown[i][column] = features[column] * (
                self.random >> 40 >= dropout[column] * (1 << 24)
            )

    cdef void score(self, size_t i, size_t count, uint32_t label) noexcept:
        cdef float scores[MAX_ANSWERS]
        cdef const float* row
        cdef size_t column, k
        for k in range(self.answers):
            scores[k] = 0
        for column in range(count):
            row = &self.rows[self.shown[i][column], 0]
            for k in range(self.answers):
                scores[k] += row[k]
        cdef float best = scores[0]
        for k in range(self.answers):
            best = max(best, scores[k])
        for k in range(self.answers):
            self.free[i][k] = odds_of(scores[k] - best)
            self.allowed[i][k] = self.free[i][k] * (label >> k & 1)

    cdef void find_probabilities(self, const Odds* odds, size_t length, Odds* out) noexcept:
        cdef size_t i, k
        if self.is_chained:
            find_marginals(odds, length, out)
            return
        for i in range(length):
            for k in range(self.answers):
                out[i][k] = odds[i][k]
            normalize(out[i], self.answers)

    cdef void update(self, size_t i, size_t count, float rate) noexcept:
        cdef float gradient
        cdef size_t column, k, row
        for k in range(self.answers):
            gradient = self.wanted[i][k] - self.expected[i][k]
            if fabs(gradient) > 0.005:  # most answers are soon right, and cost no more time
                for column in range(count):
                    row = self.shown[i][column]
                    if row:
                        self.squares[row, k] += gradient * gradient
                        self.rows[row, k] += rate * gradient / sqrtf(self.squares[row, k])
