"""An Analyzer's filters and its lower-casing, applied to tokens in place."""

from libc.stdint cimport int64_t, uint8_t, uint32_t

from fastseg._kernel.counting.table cimport Table, holds
from fastseg._kernel.normalizing.normalize cimport Normalizer
from fastseg._kernel.normalizing.originals cimport Original
from fastseg._kernel.rewriting.spelling cimport draft_lowercase, look_up_word, place_of, respell
from fastseg._kernel.text.characters cimport (
    ALPHANUMERIC,
    CAPITAL,
    DIGIT,
    LETTER,
    Char,
    traits,
    traits_of,
)
from fastseg._kernel.workspace cimport (
    CHOSEN,
    EMOJI,
    KEEP_WORD,
    PLAIN,
    Token,
    Workspace,
    chars_of,
    has_kind,
    tokens_of,
)


cdef enum:
    # What a stop word is:
    USER_WORD = 1
    FUNCTION_WORD = 2  # of a built-in list. In capitals it is another word, as IT and US are


cdef struct Filters:
    bint lowercase
    bint drop_numbers
    bint dates_are_numbers  # and so are amounts, such as 3万
    bint drop_punctuation
    bint emoji_are_words
    size_t min_length
    uint32_t dropped_kinds
    const Table* stop_words  # folded and in lower case, or NULL
    const uint8_t* tags  # whether each tag stays, or NULL for all


cdef inline bint is_kept(Token token) noexcept nogil:
    """Such a word passes every filter but the stop words."""
    return token.kind == KEEP_WORD or token.kind == CHOSEN


cdef inline int apply_filters(
    const Filters* filters, const Normalizer* normalizer, Workspace* work, size_t first
) except -1 nogil:
    """Filters the tokens from `first` on. Which stay is hard to predict, so that is no branch:
    every token is written, and the place for the next moves on only if it stays.
    """
    if filters.drop_punctuation:
        drop_punctuation(filters, work, first)
    if (
        filters.lowercase or filters.drop_numbers or filters.min_length > 1
        or filters.stop_words != NULL or filters.tags != NULL or filters.dropped_kinds
    ):
        apply_others(filters, normalizer, work, first)
    return 0


cdef inline void drop_punctuation(
    const Filters* filters, Workspace* work, size_t first
) noexcept nogil:
    """The default filter, so it has a loop of its own. The first character nearly always tells."""
    cdef const Char* chars = chars_of(work)
    cdef Token* tokens = tokens_of(work)
    cdef Token* out = tokens + first
    cdef size_t index, stays, is_more
    cdef Token token
    for index in range(first, work.token_count):
        token = tokens[index]
        stays = traits(chars[token.start]) & ALPHANUMERIC
        is_more = token.end - token.start - 1 | token.kind  # than one plain character
        if is_more & (stays - 1):  # `is_more and not stays`, as one branch that is seldom taken
            stays = (
                is_kept(token) or token.kind == EMOJI and filters.emoji_are_words
                or traits_of(chars, token.start, token.end) & ALPHANUMERIC
            )
        out[0] = token
        out += stays
    work.token_count = out - tokens


cdef inline bint is_in_capitals(const Char* chars, Token token) noexcept nogil:
    """A single capital may be I, or start a sentence."""
    cdef size_t i = token.start
    while i < token.end and traits(chars[i]) & CAPITAL:
        i += 1
    return i == token.end and token.end - token.start > 1


cdef inline bint is_date_or_amount(const Char* chars, Token token) noexcept nogil:
    """Whether its only letters are such as a model leaves on a number: 2019年, 30余万."""
    cdef size_t i
    cdef Py_UCS4 c
    for i in range(token.start, token.end):
        c = chars[i]
        if traits(c) & LETTER and c not in "年代月份日号號时時点點分秒十百千万萬亿億多余餘":
            return False
    return True


cdef inline bint has_restored(const Workspace* work, size_t first) noexcept nogil:
    """Whether these tokens may hold a character that was put back as it was typed."""
    if not work.restored_count:
        return False
    cdef size_t latest = (<const Original*>work.originals.items)[work.restored_count - 1].position
    cdef size_t index
    for index in range(first, work.token_count):
        if tokens_of(work)[index].start <= latest:
            return True
    return False


cdef inline int apply_others(
    const Filters* settings, const Normalizer* normalizer, Workspace* work, size_t first
) except -1 nogil:
    cdef Filters filters = settings[0]
    cdef bint folds = filters.lowercase or filters.stop_words != NULL
    cdef Token* tokens = tokens_of(work)
    cdef bint has_traditional = has_restored(work, first)
    cdef Token token
    cdef const Char* chars = chars_of(work)
    cdef size_t kept = first, index, length
    cdef uint8_t found
    cdef int64_t stop
    cdef bint stays, is_number, is_folded

    for index in range(first, work.token_count):
        token = tokens[index]
        # The ends settle most words. The middle matters for capitals, and where no end is a letter.
        found = traits(chars[token.start]) | traits(chars[token.end - 1])
        if (token.end - token.start > 2) & (folds | (found & LETTER == 0)):
            found |= traits_of(chars, token.start + 1, token.end - 1)
        is_number = found & (LETTER | DIGIT) == DIGIT
        if filters.dates_are_numbers and traits(chars[token.start]) & DIGIT:
            is_number = is_date_or_amount(chars, token)
        stays = (token.end - token.start >= filters.min_length) & (
            not filters.drop_numbers & is_number
        )
        if is_kept(token):
            stays = True
        elif filters.tags != NULL:
            stays &= filters.tags[token.tag]
        stays &= not has_kind(filters.dropped_kinds, token.kind)
        if filters.stop_words != NULL:
            is_folded = found & (CAPITAL | ALPHANUMERIC) == ALPHANUMERIC and token.kind == PLAIN
            if has_traditional or token.is_respelled or not is_folded:
                stop = look_up_word(filters.stop_words, normalizer, work, token)
                chars = chars_of(work)
                stays &= not stop or stop == FUNCTION_WORD and is_in_capitals(chars, token)
            else:
                stays &= not holds(filters.stop_words, chars + token.start, token.end - token.start)
        if filters.lowercase and found & CAPITAL:
            length = draft_lowercase(work, token)
            respell(work, &token, place_of(work, token), length)
            chars = chars_of(work)
        tokens[kept] = token
        kept += stays
    work.token_count = kept
    return 0
