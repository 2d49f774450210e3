"""Gives each variant of a word its usual spelling. Unlike a synonym, a variant changes no cut."""

from libc.stdint cimport int64_t
from libc.string cimport memcpy

from fastseg._kernel.counting.table cimport Table, count_of
from fastseg._kernel.dictionary.phrases cimport Alphabet, has
from fastseg._kernel.rewriting.spelling cimport draft, place_of, respell
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.workspace cimport Token, Workspace, chars_of, tokens_of


cdef struct Variants:
    const Table* starts  # for each variant, where its word starts in `spellings`
    const Char* spellings  # each word's length, then its characters
    Alphabet initials  # the first characters of the variants


cdef inline int merge_variants(
    const Variants* variants, Workspace* work, size_t first
) except -1 nogil:
    cdef Token* token
    cdef const Char* word
    cdef size_t index, length
    cdef int64_t start
    for index in range(first, work.token_count):
        token = &tokens_of(work)[index]
        word = chars_of(work) + token.start
        if not has(&variants.initials, word[0]):
            continue
        start = count_of(variants.starts, word, token.end - token.start)
        if start:
            length = variants.spellings[start - 1]
            memcpy(draft(work, length), variants.spellings + start, length * sizeof(Char))
            respell(work, token, place_of(work, token[0]), length)
    return 0
