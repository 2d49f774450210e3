"""What the tagger knows of each token of a text before it scores any.

It never looks past the end of a clause, so a text may be divided there.
"""

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t

from fastseg._kernel.dictionary.compact cimport (
    NO_WORD,
    Compact,
    Prefix,
    cell_of,
    entry_in,
    find_prefix,
    frequency_of,
    key_of,
    letter_of,
    row_of,
)
from fastseg._kernel.portable cimport larger
from fastseg._kernel.tagger.weights cimport CLASSIFIED, ENDS_ORGANIZATION, Weights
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
    uint8_t length
    uint8_t tag  # in the dictionary
    uint8_t commonness  # there, from 0 for none to 5
    uint8_t is_nameable  # it is all Chinese characters, or a dot
    uint8_t ends_organization  # as 公司 and 大学 can
    uint8_t to_ending  # how many words on the next such word is, or 0
    uint8_t from_place  # how many words back a place or an unknown word is, or 0
    uint8_t may_be_name  # as the word's scores say


cdef inline bint ends_clause(Char c) noexcept nogil:
    return is_line_end(c) or <Py_UCS4>narrowed(c) in ",!?;。"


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
    if <Py_UCS4>c in "•‧・":
        return DOT
    return c' ' if is_space(c) or c > 0xFFFF else c


cdef inline uint32_t class_of(const Weights* weights, Char symbol) noexcept nogil:
    """All that are past the table, or before it, share its last entry, which is 0."""
    return weights.classes[min(<Char>(symbol - HAN_FIRST), <Char>(CLASSIFIED - 1))]


cdef inline Word edge_word() noexcept nogil:
    return Word(0, EDGE, EDGE, 1, NOT_CHINESE, 0, False, False, 0, 0, False)


cdef inline uint32_t hash_of(uint64_t symbols, size_t length) noexcept nogil:
    return (symbols + length) * 0x9E3779B97F4A7C15ULL >> 32


cdef inline Word chinese_word(
    const Weights* weights, const Lexicon* lexicon, const Char* chars, size_t length,
    uint32_t frequency, uint8_t tag,
) noexcept nogil:
    cdef uint64_t first = chars[0], middle = chars[length // 2], last = chars[length - 1]
    cdef double log = larger(lexicon.words.logs[frequency], -2.0)
    return Word(
        spelling=hash_of(first << 48 | middle << 32 | last << 16, length),
        first=first,
        last=last,
        length=min(length, <size_t>LONG),
        tag=tag * (frequency != NO_WORD),
        commonness=min(<int>(log * 0.4343 + 1.26), 5),  # 1 up to a frequency of 5, 2 up to 54…
        is_nameable=True,
        ends_organization=class_of(weights, last) & ENDS_ORGANIZATION != 0,
        to_ending=0,
        from_place=0,
        may_be_name=False,
    )


cdef inline Word describe_short(
    const Weights* weights, const Lexicon* lexicon, const Char* chars, size_t length
) noexcept nogil:
    """Right for one or two Chinese characters, and harmless for anything else.

    It looks the word up both as one character and as two, which is quicker than a branch.
    """
    cdef const Compact* words = lexicon.words
    cdef Char last = chars[length - 1]
    cdef uint32_t first = letter_of(chars[0]) * is_han(chars[0])
    cdef uint32_t key = key_of(first, letter_of(last) * (is_han(last) & (length == 2)))
    cdef uint32_t cell = cell_of(words.rows, key, words.shifts[row_of(words.rows, key)])
    cdef uint32_t of_pair = entry_in(words.rows, words.cells[cell], key) >> words.rows.filter_bits
    cdef uint32_t of_single = frequency_of(words.states[first])
    cdef uint32_t is_single = -<uint32_t>(length == 1)  # all ones or all zeros
    return chinese_word(
        weights, lexicon, chars, length, of_single & is_single | of_pair & ~is_single,
        words.tags[first] & is_single | words.pair_tags[cell] & ~is_single,
    )


cdef inline Word describe_other(
    const Weights* weights, const Lexicon* lexicon, const Char* chars, size_t length
) noexcept nogil:
    """A longer word, or one such as a mark, a number, 2024年 or T恤."""
    cdef size_t han = 0
    cdef Prefix entry
    while han < length and is_han(chars[han]):
        han += 1
    if han == length:
        entry = find_prefix(lexicon.words, chars, length)
        return chinese_word(weights, lexicon, chars, length, entry.frequency, entry.tag[0])
    cdef Word word = edge_word()
    word.last = symbol_of(chars[length - 1])
    if word.last != EDGE:
        word.first = symbol_of(chars[0])
        word.spelling = hash_of(<uint64_t>word.first << 32 | <uint64_t>word.last << 16, 0)
        word.length = min(length, <size_t>LONG)
        word.is_nameable = length == 1 and word.last == DOT
    return word


cdef inline void describe_batch(
    const Weights* weights, const Lexicon* lexicon, const Char* text, const Token* tokens,
    size_t count, Word* words,
) noexcept nogil:
    """Every token is first taken for a short word. Those that aren't are noted, and done again."""
    cdef size_t others[BATCH]
    cdef size_t other_count = 0, length, i, k
    cdef const Char* chars
    for i in range(count):
        chars, length = text + tokens[i].start, tokens[i].end - tokens[i].start
        words[i] = describe_short(weights, lexicon, chars, length)
        others[other_count] = i
        other_count += not (is_han(chars[0]) & is_han(chars[length - 1]) & (length <= 2))
    for k in range(other_count):
        i = others[k]
        chars, length = text + tokens[i].start, tokens[i].end - tokens[i].start
        words[i] = describe_other(weights, lexicon, chars, length)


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
    return (
        (word.tag == lexicon.place_tag) | (word.tag == lexicon.organization_tag)
        | (word.tag == UNLISTED)
    )
