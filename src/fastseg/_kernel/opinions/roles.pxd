"""The roles that a word can play in an opinion, and how they are looked up."""

from libc.stdint cimport uint32_t

from fastseg._kernel.counting.table cimport Table, count_of
from fastseg._kernel.dictionary.phrases cimport Alphabet
from fastseg._kernel.tagger.weights cimport PARTS_OF_SPEECH, Weights
from fastseg._kernel.tagger.words cimport Lexicon, look_up
from fastseg._kernel.text.characters cimport Char


ctypedef uint32_t Roles  # a set of the bits below

cdef enum:
    # Open classes
    NOUN = 1 << 0
    VERB = 1 << 1
    ADJECTIVE = 1 << 2
    # Between an aspect and its adjective
    DEGREE = 1 << 3  # 很
    EXTENT = 1 << 4  # 那么, which may also end the standard of a comparison
    NEGATOR = 1 << 5
    ADVERB = 1 << 6  # any other that changes nothing: 也, 确实, 显得
    # In or in place of an adjective
    EASE = 1 << 7  # 难 in 难吃
    HAVING = 1 << 8  # 有 in 很有特色
    QUANTITY = 1 << 9  # 多
    VERDICT = 1 << 10  # 可以 and 行, at the end of a clause
    # Around an aspect
    COMPARING = 1 << 11  # 比, 不如
    CAUSING = 1 << 12  # 让
    LOCATING = 1 << 13  # 里 in 房间里
    TRAILING = 1 << 14  # 得 and 起来, between a verb and its adjective
    OF = 1 << 15  # 的
    JOINING = 1 << 16  # 和, 又
    # Of the clause
    UNREAL = 1 << 17  # what follows is a wish or a condition: 希望, 如果
    ASKING = 1 << 18  # so is what comes before, or it is a question: 的话, 吗
    TURN = 1 << 19  # opens a new statement: 但是
    ENDING = 1 << 20  # may follow an adjective that ends a statement: 了, 极了
    EDGE = 1 << 21  # is outside the clause
    CLOSED = 1 << 22  # is neither an aspect nor an adjective

    MODIFIER = DEGREE | EXTENT | NEGATOR | ADVERB
    # A word's `commonness` in the dictionary:
    RARE = 2  # or less: up to 54 uses
    COMMON = 4  # or more: from 550


cdef struct Grammar:
    const Table* roles  # of the closed classes and the known adjectives
    Alphabet modifier_initials  # the first characters of the modifiers
    Roles dictionary_roles[256]  # by a word's tag in the dictionary
    Roles tagger_roles[PARTS_OF_SPEECH]
    const Weights* weights
    Lexicon lexicon


cdef inline Roles listed_roles(
    const Grammar* grammar, const Char* word, size_t length
) noexcept nogil:
    return count_of(grammar.roles, word, length)


cdef inline Roles usual_roles(
    const Grammar* grammar, const Char* word, size_t length
) noexcept nogil:
    """Those of some Chinese characters out of context."""
    cdef Roles roles = listed_roles(grammar, word, length)
    return roles if roles else grammar.dictionary_roles[look_up(&grammar.lexicon, word, length).tag]
