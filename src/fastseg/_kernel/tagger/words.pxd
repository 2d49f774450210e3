"""What the tagger knows of each token of a text before it scores any.

It never looks past the end of a clause, so a text may be divided there.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from fastseg._kernel.dictionary.compact cimport NO_WORD, Compact, Prefix, find_prefix
from fastseg._kernel.portable cimport prefetch
from fastseg._kernel.tagger.weights cimport (
    CLASSIFIED,
    ENDS_ORGANIZATION,
    Entry,
    Weights,
    WordRow,
    check_of,
    key_of,
    word_row,
)
from fastseg._kernel.text.characters cimport (
    HAN_FIRST,
    Char,
    is_ascii_digit,
    is_ascii_letter,
    is_han,
    is_line_end,
    is_space,
    narrowed,
)
from fastseg._kernel.workspace cimport Token


cdef enum:
    EDGE = 0x0A  # stands for the mark that ends a clause, and for all beyond it
    DOT = 0xB7  # as in 卡尔·马克思
    OF = 0x7684  # 的
    BATCH = 64  # tokens
    LONG = 4  # longer words count as this long
    REACH = 5  # words, from a word to the end of an organization's name or back to a place

    # In place of a tag of the dictionary:
    UNLISTED = 0
    NOT_CHINESE = 255


cdef struct Lexicon:  # the built-in dictionary, whatever the text was cut with
    const Compact* words
    uint8_t place_tag
    uint8_t organization_tag


cdef struct Word:
    uint32_t spelling  # a hash
    uint16_t first  # its characters, as `symbol_of` gives them
    uint16_t last
    Entry entry
    uint8_t length
    uint8_t is_nameable  # it has only Chinese characters and dots
    uint8_t ends_organization  # as 公司 and 大学 can
    uint8_t to_ending  # how many words on the next such word is, or 0
    uint8_t from_place  # how many words back a place or an unknown word is, or 0
    uint8_t may_be_name  # as the word's scores say


cdef inline bint ends_clause(Char c) noexcept nogil:
    return is_line_end(c) or <Py_UCS4>narrowed(c) in ",!?;。"


cdef inline bint is_dot(Char c) noexcept nogil:
    return <Py_UCS4>c in "·•‧・"


cdef inline uint16_t symbol_of(Char c) noexcept nogil:
    """One symbol for all digits, one for all Latin letters, and so on."""
    if is_han(c):
        return c
    if ends_clause(c):
        return EDGE
    c = narrowed(c)
    if is_ascii_digit(c):
        return c'0'
    if is_ascii_letter(c):
        return c'a'
    if is_dot(c):
        return DOT
    return c' ' if is_space(c) or c > 0xFFFF else c


cdef inline uint32_t class_of(const Weights* weights, Char symbol) noexcept nogil:
    """All that are past the table, or before it, share its last entry, which is 0."""
    return weights.classes[min(<Char>(symbol - HAN_FIRST), <Char>(CLASSIFIED - 1))]


cdef inline Word edge_word() noexcept nogil:
    return Word(0, EDGE, EDGE, Entry(NOT_CHINESE, 0), 1, False, False, 0, 0, False)


cdef inline uint32_t hash_of(uint64_t symbols, size_t length) noexcept nogil:
    return (symbols + length) * 0x9E3779B97F4A7C15ULL >> 32


cdef inline uint64_t own_key(const Word* word) noexcept nogil:
    return key_of(0, word.spelling, 0)


cdef inline bint spell_chinese(
    const Weights* weights, const Char* chars, size_t length, Word* word
) noexcept nogil:
    """Sets all but the entry, as if the word were Chinese. Gives whether it surely is.

    Four of its characters stand for a word, so that there is no loop.
    """
    cdef uint64_t first = chars[0], second = chars[length > 1]
    cdef uint64_t middle = chars[length // 2], last = chars[length - 1]
    word.spelling = hash_of(first << 48 | second << 32 | middle << 16 | last, length)
    word.first, word.last, word.length = first, last, min(length, <size_t>LONG)
    word.is_nameable = True
    word.ends_organization = class_of(weights, last) & ENDS_ORGANIZATION != 0
    return is_han(first) & is_han(second) & is_han(middle) & is_han(last) & (length <= LONG)


cdef inline Entry look_up(const Lexicon* lexicon, const Char* chars, size_t length) noexcept nogil:
    cdef Prefix found = find_prefix(lexicon.words, chars, length)
    if found.frequency == NO_WORD:
        return Entry(UNLISTED, 0)
    # 1 up to a frequency of 5, 2 up to 54, 3 up to 549 and 4 up to 5,494
    cdef int commonness = <int>(lexicon.words.logs[found.frequency] * 0.4343 + 1.26)
    return Entry(found.tag[0], min(commonness, 5))


cdef inline void describe_other(
    const Lexicon* lexicon, const Char* chars, size_t length, Word* word
) noexcept nogil:
    """A Chinese word that has no row, or a token such as a mark, a number, 2024年 or T恤."""
    cdef size_t han = 0, dots = 0, i
    for i in range(length):
        han += is_han(chars[i])
        dots += is_dot(chars[i])
    if han == length:
        word.entry = look_up(lexicon, chars, length)
        return
    word[0] = edge_word()
    word.last = symbol_of(chars[length - 1])
    if word.last != EDGE:
        word.first = symbol_of(chars[0])
        word.spelling = hash_of(<uint64_t>word.first << 32 | word.last, 0)
        word.length = min(length, <size_t>LONG)
        word.is_nameable = han + dots == length


cdef inline void describe_batch(
    const Weights* weights, const Lexicon* lexicon, const Char* text, const Token* tokens,
    size_t count, Word* words,
) noexcept nogil:
    """Most tokens are Chinese words that have a row. So each is taken for one, with no branch, and
    the others are noted and done again.
    """
    cdef uint8_t is_chinese[BATCH]
    cdef size_t others[BATCH]
    cdef size_t other_count = 0, i, k
    cdef const WordRow* row
    for i in range(count):
        is_chinese[i] = spell_chinese(
            weights, text + tokens[i].start, tokens[i].end - tokens[i].start, words + i
        )
        prefetch(word_row(weights, own_key(words + i)))
    for i in range(count):
        row = word_row(weights, own_key(words + i))
        words[i].entry, others[other_count] = row.entry, i
        other_count += not (is_chinese[i] & (row.check == check_of(own_key(words + i))))
    for k in range(other_count):
        i = others[k]
        describe_other(lexicon, text + tokens[i].start, tokens[i].end - tokens[i].start, words + i)


cdef inline uint8_t next_distance(uint8_t distance, bint is_found) noexcept nogil:
    """1 if this word is the one that is sought, or else one more; or 0 if that is out of reach."""
    return is_found + (distance + 1) * ((not is_found) & (distance != 0) & (distance < REACH))


cdef inline bint links(const Word* word) noexcept nogil:
    """Whether an organization's name can go on through this word."""
    return word.is_nameable & (word.last != OF)


cdef inline void describe_words(
    const Weights* weights, const Lexicon* lexicon, const Char* chars, const Token* tokens,
    Py_ssize_t count, Word* words,
) noexcept nogil:
    """`words` has room for an edge before the first and after the last."""
    cdef Py_ssize_t i = 0
    cdef uint8_t distance = 0
    cdef Word* word
    (words - 1)[0] = words[count] = edge_word()
    while i < count:
        describe_batch(weights, lexicon, chars, tokens + i, min(count - i, <int>BATCH), words + i)
        i += BATCH
    for i in range(count):
        word = words + i
        word.from_place = distance * links(word)
        distance = links(word) * next_distance(distance, may_start_organization(lexicon, word))
    distance = 0
    for i in reversed(range(count)):
        word = words + i
        word.to_ending = distance * links(word)
        distance = links(word) * next_distance(distance, word.ends_organization)


cdef inline bint may_start_organization(const Lexicon* lexicon, const Word* word) noexcept nogil:
    cdef uint8_t tag = word.entry.tag
    return (tag == lexicon.place_tag) | (tag == lexicon.organization_tag) | (tag == UNLISTED)
