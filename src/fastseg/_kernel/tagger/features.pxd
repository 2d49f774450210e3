"""The features of a word and of a letter, as keys. The model was trained on exactly these."""

from libc.stdint cimport uint32_t, uint64_t

from fastseg._kernel.tagger.weights cimport ENDS_ORGANIZATION, Weights, key_of
from fastseg._kernel.tagger.words cimport EDGE, Word, class_of, own_key, symbol_of
from fastseg._kernel.text.characters cimport Char


cdef enum:
    WORD_FEATURES = 9
    LETTER_FEATURES = 15


cdef struct Window:  # the symbols around a letter
    uint32_t second_before
    uint32_t before
    uint32_t here
    uint32_t after
    uint32_t second_after


cdef inline uint32_t bytes_of(uint32_t high, uint32_t middle, uint32_t low) noexcept nogil:
    return high << 16 | middle << 8 | low


cdef inline uint32_t personal_class(const Weights* weights, uint32_t symbol) noexcept nogil:
    return class_of(weights, symbol) & ~<uint32_t>ENDS_ORGANIZATION


cdef inline void find_word_keys(
    const Weights* weights, const Word* word, uint64_t* keys
) noexcept nogil:
    cdef const Word* before = word - 1
    cdef const Word* after = word + 1
    cdef uint32_t initial = personal_class(weights, word.first)
    cdef uint32_t classes = bytes_of(
        personal_class(weights, before.last) * (before.length == 1),
        initial,
        personal_class(weights, after.first) * (word.length == 1),
    )
    keys[0] = own_key(word)
    keys[1] = key_of(1, before.spelling, 0)
    keys[2] = key_of(2, after.spelling, 0)
    keys[3] = key_of(3, word.first, word.length)
    keys[4] = key_of(4, word.last, word.length)
    keys[5] = key_of(5, word.entry.tag, bytes_of(0, word.entry.commonness, word.length))
    keys[6] = key_of(6, word.entry.tag, bytes_of(0, before.entry.tag, after.entry.tag))
    keys[7] = key_of(7, classes, bytes_of(0, word.entry.commonness > 0, word.length))
    keys[8] = key_of(
        8, word.entry.tag, bytes_of(word.to_ending, word.from_place, word.ends_organization)
    )


cdef inline Window window_at(const Char* chars, size_t at, size_t start, size_t end) noexcept nogil:
    """For a character of the text from `start` to `end`."""
    cdef Window window = Window(EDGE, EDGE, symbol_of(chars[at]), EDGE, EDGE)
    if at > start:
        window.before = symbol_of(chars[at - 1])
        if at - 1 > start and window.before != EDGE:
            window.second_before = symbol_of(chars[at - 2])
    if at + 1 < end:
        window.after = symbol_of(chars[at + 1])
        if at + 2 < end and window.after != EDGE:
            window.second_after = symbol_of(chars[at + 2])
    return window


cdef inline void find_letter_keys(
    const Weights* weights, const Word* word, Window window, bint is_first, bint is_last,
    uint64_t* keys,
) noexcept nogil:
    """`is_first` and `is_last` give the letter's place in the word."""
    cdef uint32_t role = 2 * is_first + is_last
    cdef uint32_t classes = bytes_of(
        personal_class(weights, window.before),
        personal_class(weights, window.here),
        personal_class(weights, window.after),
    )
    cdef uint32_t ending = word[word.to_ending].spelling * (word.to_ending > 0)
    keys[0] = key_of(0, window.here, 0)
    keys[1] = key_of(1, window.before, 0)
    keys[2] = key_of(2, window.after, 0)
    keys[3] = key_of(3, window.second_before, 0)
    keys[4] = key_of(4, window.second_after, 0)
    keys[5] = key_of(5, window.before, window.here)
    keys[6] = key_of(6, window.here, window.after)
    keys[7] = key_of(7, classes, 0)
    keys[8] = key_of(8, word.spelling, role)
    keys[9] = key_of(9, (word - 1).spelling, role)
    keys[10] = key_of(10, (word + 1).spelling, role)
    keys[11] = key_of(11, bytes_of(word.entry.tag, word.entry.commonness, word.length), role)
    keys[12] = key_of(12, ending, bytes_of(0, min(word.to_ending, 3), role))
    keys[13] = key_of(
        13,
        bytes_of(word.to_ending, word.from_place > 0, word.ends_organization),
        bytes_of(0, word.entry.tag, role),
    )
    keys[14] = key_of(
        14,
        word.spelling * word.ends_organization,
        bytes_of((word - word.from_place).entry.tag * (word.from_place > 0), word.from_place, role),
    )
