"""The pipeline's slot for finding opinions."""

from fastseg._kernel.workspace cimport Workspace


cdef struct OpinionSlot:
    # Replaces the tokens from `first` on, of the text that ends at `end`, with its opinions.
    int (*find)(const void* state, Workspace* work, size_t first, size_t end) except -1 nogil
    const void* state  # the finder's own
