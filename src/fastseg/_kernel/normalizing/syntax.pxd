"""What the readers of tags and escapes share.

Their syntax is all ASCII, so they are read in a text's own units, even those of UTF-8.
"""

from libc.stdint cimport uint16_t, uint64_t

from fastseg._kernel.text.characters cimport Char, fold_ascii, is_ascii_alphanumeric, is_one_of
from fastseg._kernel.text.classes cimport MAPPING_WIDTH, Mapping, look_up
from fastseg._kernel.text.encoding cimport INVALID, Text


cdef enum:
    MAX_MARKUP_NAME = 10  # such a name, as a number in NAME_BASE, fits in 64 bits
    NAME_BASE = 76  # a digit for each character from 0 to z, and one for none
    NOTHING = INVALID  # what a tag such as <b> stands for


cdef struct Markup:
    size_t end  # 0 if there is none
    Char value  # the character that it stands for, or NOTHING


cdef inline Char unit_at(Text text, size_t i) noexcept nogil:
    """0 outside the text."""
    if i >= text.length:
        return 0
    if text.width == 4:
        return (<const Char*>text.data)[i]
    return (<const uint16_t*>text.data)[i] if text.width == 2 else text.data[i]


cdef inline size_t skip_literal(Text text, size_t i, const char* literal) noexcept nogil:
    """Its end, in any case, or 0."""
    while literal[0] and fold_ascii(unit_at(text, i)) == <Char>literal[0]:
        i, literal = i + 1, literal + 1
    return 0 if literal[0] else i


cdef inline size_t skip_markup_name(Text text, size_t i, const char* signs) noexcept nogil:
    while is_ascii_alphanumeric(unit_at(text, i)) or is_one_of(unit_at(text, i), signs):
        i += 1
    return i


cdef inline size_t skip_signs(Text text, size_t i, const char* signs) noexcept nogil:
    while is_one_of(unit_at(text, i), signs):
        i += 1
    return i


cdef inline Char value_of(
    Mapping names, Text text, size_t start, size_t end, bint in_any_case
) noexcept nogil:
    """Of a listed name, or 0."""
    cdef Char value[MAPPING_WIDTH]
    cdef uint64_t key = 0
    cdef size_t i
    cdef Char c
    if end - start > MAX_MARKUP_NAME:
        return 0
    for i in range(start, end):
        c = fold_ascii(unit_at(text, i)) if in_any_case else unit_at(text, i)
        if c < c'0':
            return 0
        key = key * NAME_BASE + c - c'0' + 1
    return value[0] if look_up(names, key >> 32, <Char>key, value) else 0
