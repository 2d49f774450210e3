"""The segmenters that need no trained model. Each fills in a `Cutter` and owns its state."""

from cpython.ref cimport PyObject
from libc.stdint cimport int32_t

from fastseg._kernel.boundary.cut cimport cut
from fastseg._kernel.boundary.overlaps cimport cut_fully
from fastseg._kernel.boundary.splits cimport split_on_pattern, split_on_whitespace, strip
from fastseg._kernel.boundary.tagging cimport Tagger, cut_and_tag
from fastseg._kernel.dictionary.lookup cimport Dictionary
from fastseg._kernel.text.characters cimport BLOCK, TAGGING_BLOCK, Char, in_block, is_space
from fastseg._kernel.workspace cimport Workspace


cdef class Segmenter:
    pass


cdef bint after_block(const Cutter* cutter, Char before, Char after) noexcept nogil:
    return not in_block(before, BLOCK) and before != c'\r'


cdef bint before_block(const Cutter* cutter, Char before, Char after) noexcept nogil:
    return not in_block(before, BLOCK) and in_block(after, BLOCK)


cdef bint after_space(const Cutter* cutter, Char before, Char after) noexcept nogil:
    return is_space(before)


cdef bint nowhere(const Cutter* cutter, Char before, Char after) noexcept nogil:
    return False


cdef int cut_accurate(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return cut(dictionary, work, steps, start, end, cutter.hmm)


cdef class Accurate(Segmenter):
    """jieba's default mode."""

    def __cinit__(self, bint hmm):
        self.native.cut, self.native.may_divide = cut_accurate, after_block
        self.native.block, self.native.is_routed = BLOCK, True
        self.native.hmm = self.native.joins_decimals = hmm


cdef int cut_tagged(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return cut_and_tag(dictionary, <const Tagger*>cutter.state, work, steps, start, end, cutter.hmm)


cdef class Tagging(Segmenter):
    """jieba's `posseg`."""

    def __cinit__(self, bint hmm):
        self.native.cut, self.native.may_divide = cut_tagged, after_block
        self.native.block, self.native.is_routed = TAGGING_BLOCK, True
        self.native.hmm, self.native.gives_tags = hmm, True


cdef int cut_full(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return cut_fully(dictionary, work, start, end)


cdef class Full(Segmenter):
    """jieba's `cut_all`."""

    def __cinit__(self):
        self.native.cut, self.native.may_divide = cut_full, before_block
        self.native.block = BLOCK


cdef int cut_at_spaces(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return split_on_whitespace(work, start, end)


cdef class Whitespace(Segmenter):
    def __cinit__(self):
        self.native.cut, self.native.may_divide = cut_at_spaces, after_space


cdef int cut_nowhere(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return strip(work, start, end)


cdef class Whole(Segmenter):
    """The stripped text is one word."""

    def __cinit__(self):
        self.native.cut, self.native.may_divide = cut_nowhere, nowhere


cdef int cut_at_matches(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return split_on_pattern(<PyObject*>cutter.state, work, start, end)


cdef class Separators(Segmenter):
    """Cuts at the matches of a compiled regular expression."""

    cdef object pattern

    def __cinit__(self, pattern):
        self.pattern, self.needs_gil = pattern, True
        self.native.cut, self.native.may_divide = cut_at_matches, nowhere
        self.native.state = <PyObject*>pattern
