"""The pipeline's slot for a tagger: what it must provide."""

from fastseg._kernel.dictionary.lookup cimport Dictionary
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.workspace cimport Workspace


cdef struct TaggerSlot:
    # Tags one text's tokens, which start at `first`. It may join and divide them.
    int (*tag)(
        const void* state, const Dictionary* dictionary, Workspace* work, size_t first
    ) except -1 nogil
    # Whether a text gives the same tokens and tags when it is divided after this character.
    bint (*may_divide)(Char before) noexcept nogil
    const void* state  # the tagger's own
