"""The tagger's file, and adding up its rows of weights.

A feature, such as "the next word is 说", is a 64-bit key. Its top bits pick a row, and the row holds
a check on the key, so a feature that has no row adds nothing. The file is one little-endian
`Weights`. It holds no index, so no content can lead outside it.
"""

from libc.stdint cimport int8_t, int16_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from fastseg._kernel.portable cimport prefetch
from fastseg._kernel.tagger.vectors cimport add_sixteen_if


cdef enum:
    FORMAT = 1
    WORD_BITS = 15  # there are 2 ** bits rows
    LETTER_BITS = 16
    CLASSIFIED = 0x5200  # characters from U+4E00 on


# A word has a score for each part of speech, and one for whether it may be part of a name.
cdef enum:
    PARTS_OF_SPEECH = 25
    MAY_BE_NAME = 25
    WORD_SCORES = 32  # whole vectors are added, and the scores past MAY_BE_NAME mean nothing


# A letter, which is a character that may be in a name, has a score for each place in each kind of
# name: BEGIN + kind, and so on. The score for being outside any name is 0.
cdef enum:
    KINDS = 3  # people, places and organizations
    BEGIN = 0
    MIDDLE = 3
    END = 6
    SINGLE = 9
    OUTSIDE = 12
    LETTER_SCORES = 16


# A character's class says how usual it is in each part of a name.
cdef enum:
    AS_SURNAME = 3  # two bits, from never to very
    AS_GIVEN_NAME = 3 << 2
    SPELLS_SOUNDS = 1 << 4  # as in 斯 and 尔
    ENDS_ORGANIZATION = 1 << 5
    # One of these two, by its uses outside names:
    IS_COMMON = 1 << 6
    IS_RARE = 1 << 7


cdef struct Entry:  # what the built-in dictionary says of a word
    uint8_t tag
    uint8_t commonness  # from 0, for none, to 5


cdef struct WordRow:
    int8_t weights[MAY_BE_NAME + 1]
    # In the row for a Chinese word's own spelling, its `Entry`, which saves asking the dictionary.
    Entry entry
    uint32_t check


cdef struct LetterRow:
    int8_t weights[12]
    uint32_t check


cdef struct Weights:
    uint8_t magic[8]
    uint32_t format
    uint32_t checksum  # the CRC-32 of all that follows it
    uint8_t unused[16]  # so that no row straddles two cache lines
    int16_t letter_bias[LETTER_SCORES]
    int16_t word_bias[WORD_SCORES]
    uint8_t classes[CLASSIFIED]
    WordRow words[1 << WORD_BITS]
    LetterRow letters[1 << LETTER_BITS]


cdef inline uint64_t key_of(uint64_t feature, uint64_t large, uint64_t small) noexcept nogil:
    """Scrambles a feature's number and two values, of up to 32 and 24 bits."""
    return (large << 32 | small << 8 | feature + 1) * 0xD6E8FEB86659FD93ULL


cdef inline const WordRow* word_row(const Weights* weights, uint64_t key) noexcept nogil:
    return &weights.words[key >> 64 - WORD_BITS]


cdef inline const LetterRow* letter_row(const Weights* weights, uint64_t key) noexcept nogil:
    return &weights.letters[key >> 64 - LETTER_BITS]


cdef inline uint32_t check_of(uint64_t key) noexcept nogil:
    """The 32 bits above the lowest 15, which pick no row."""
    return <uint32_t>(key >> 15)


cdef inline void fetch_word_rows(
    const Weights* weights, const uint64_t* keys, size_t count
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        prefetch(word_row(weights, keys[i]))


cdef inline void fetch_letter_rows(
    const Weights* weights, const uint64_t* keys, size_t count
) noexcept nogil:
    cdef size_t i
    for i in range(count):
        prefetch(letter_row(weights, keys[i]))


cdef inline void score_word(
    const Weights* weights, const uint64_t* keys, size_t count, int16_t* scores
) noexcept nogil:
    cdef const WordRow* row
    cdef size_t i
    memcpy(scores, weights.word_bias, sizeof(weights.word_bias))
    for i in range(count):
        row = word_row(weights, keys[i])
        add_sixteen_if(scores, <const int8_t*>row, row.check == check_of(keys[i]))
        add_sixteen_if(scores + 16, <const int8_t*>row + 16, row.check == check_of(keys[i]))


cdef inline void score_letter(
    const Weights* weights, const uint64_t* keys, size_t count, int16_t* scores
) noexcept nogil:
    cdef const LetterRow* row
    cdef size_t i
    memcpy(scores, weights.letter_bias, sizeof(weights.letter_bias))
    for i in range(count):
        row = letter_row(weights, keys[i])
        add_sixteen_if(scores, <const int8_t*>row, row.check == check_of(keys[i]))
