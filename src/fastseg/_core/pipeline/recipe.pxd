from libc.stdint cimport uint32_t

from fastseg._kernel.text.encoding cimport Text
from fastseg._kernel.workspace cimport Workspace


cdef struct Cursor:
    const Text* texts
    size_t count
    size_t first_row  # the number of the first text, for errors
    size_t row  # where the next window starts: the text,
    size_t offset  # and the units into it
    bint keeps_tokens  # or else each window's take the place of the last one's


# Into the pipeline, for the modules that read or set one of these fields.
cdef struct Parts:
    void* normalizer
    void* tagger
    void* trained_tagger
    void* listed
    void* opinions
    void* filters


cdef class Recipe:
    # Cython compiles all of a .pxd file into each module that cimports it, so these have no types.
    cdef void* pipeline  # a Pipeline
    cdef Parts parts
    cdef public size_t window  # about this much text is taken at a time, to stay in the cache
    # What the pipeline points into:
    cdef object snapshot
    cdef readonly object segmenter
    cdef object tag_source  # a WordStore
    cdef list hmm_tags
    cdef list tables

    cdef int start(self, dictionary, segmenter, tag_source) except -1
    cdef void stop(self) noexcept
    cdef object holding(self, table)
    cdef const uint32_t* array_of(self, list numbers) except NULL
    cdef Py_ssize_t read(self, Workspace* work, Text text) except -2 nogil
    cdef int advance(self, Workspace* work, Cursor* cursor) except -1 nogil
    cdef int advance_with(
        self, Workspace* work, Cursor* cursor, Recipe other, Workspace* other_work
    ) except -1 nogil
    cdef want_only(self, bytes is_wanted)
    cdef int list_uses(self, Workspace* work, Workspace* spare) except -1 nogil
    cdef size_t boundary_after(self, Text text, size_t position) noexcept nogil
    cdef tag_name(self, size_t tag)
