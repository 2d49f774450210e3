"""The log probabilities with which words that no dictionary has are guessed."""

from libc.stdint cimport uint16_t

from fastseg._kernel.text.characters cimport HAN_COUNT


cdef struct Hmm:
    double start[4]
    double move[4][4]  # [from][to]
    double emission[HAN_COUNT][4]  # common characters first, so that they share few pages
    uint16_t rank[HAN_COUNT]
