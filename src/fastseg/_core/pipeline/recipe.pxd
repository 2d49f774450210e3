from fastseg._core.dictionary.live_dictionary cimport LiveDictionary
from fastseg._core.pipeline.segmenters cimport Segmenter
from fastseg._core.dictionary.snapshot cimport Snapshot
from fastseg._core.dictionary.word_store cimport WordStore
from fastseg._kernel.text.encoding cimport Text
from fastseg._kernel.workspace cimport Workspace


cdef struct Cursor:
    const Text* texts
    size_t count
    size_t first_row  # the number of the first text, for errors
    size_t row  # where the next window starts: the text,
    size_t offset  # and the units into it


cdef class Recipe:
    # A kernel `Pipeline`. Naming its type here would compile the whole kernel into every sink.
    cdef void* pipeline
    cdef public size_t window  # about this much text is taken at a time, to stay in the cache
    # What the pipeline points into:
    cdef Snapshot snapshot
    cdef readonly Segmenter segmenter
    cdef WordStore tag_source
    cdef list hmm_tags
    cdef list tables

    cdef int start(self, LiveDictionary dictionary, Segmenter segmenter, tag_source) except -1
    cdef void stop(self) noexcept
    cdef object holding(self, table)
    cdef int advance(self, Workspace* work, Cursor* cursor) except -1 nogil
    cdef int advance_with(
        self, Workspace* work, Cursor* cursor, Recipe other, Workspace* other_work
    ) except -1 nogil
    cdef size_t boundary_after(self, Text text, size_t position) noexcept nogil
    cdef tag_name(self, size_t tag)
