"""Spells each token with its tag after it, as in 北京/ns."""

from libc.stdint cimport uint32_t
from libc.string cimport memcpy

from fastseg._kernel.rewriting.spelling cimport draft, place_of, respell
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.workspace cimport Token, Workspace, chars_of, tokens_of


cdef struct TagSuffixes:
    const Char* chars  # of all the suffixes in turn, or NULL for none
    const uint32_t* starts  # where each tag's suffix starts, and then where the last one ends


cdef inline int add_tag_suffixes(
    TagSuffixes suffixes, Workspace* work, size_t first
) except -1 nogil:
    cdef Token* token
    cdef Char* out
    cdef size_t index, length, start, added
    for index in range(first, work.token_count):
        token = &tokens_of(work)[index]
        length, start = token.end - token.start, suffixes.starts[token.tag]
        added = suffixes.starts[token.tag + 1] - start
        out = draft(work, length + added)
        memcpy(out, chars_of(work) + token.start, length * sizeof(Char))
        memcpy(out + length, suffixes.chars + start, added * sizeof(Char))
        respell(work, token, place_of(work, token[0]), length + added)
    return 0
