"""What the HMM knows of a character's place in words."""

from fastseg._core.strings cimport address_of
from fastseg._kernel.boundary.hmm cimport B, E, S
from fastseg._kernel.dictionary.hmm cimport Hmm
from fastseg._kernel.text.characters cimport HAN_FIRST, is_han

from fastseg._core.dictionary import builtin

cdef double UNSEEN = -20  # a little below the least log probability that the model has seen


def affix_odds(Py_UCS4 character):
    """The log odds that it starts a word, and that it ends one, against standing alone."""
    if not is_han(character):
        return 0.0, 0.0
    cdef const Hmm* hmm = <const Hmm*>address_of(builtin.hmm())
    cdef const double* emission = hmm.emission[hmm.rank[<int>character - HAN_FIRST]]
    cdef double alone = max(emission[<int>S], UNSEEN)
    return max(emission[<int>B], UNSEEN) - alone, max(emission[<int>E], UNSEEN) - alone
