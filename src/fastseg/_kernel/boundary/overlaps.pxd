"""The two modes whose words overlap: jieba's full mode and its search mode."""

from libc.stdint cimport uint32_t

from fastseg._kernel.boundary.cut cimport is_crlf
from fastseg._kernel.counting.table cimport Table
from fastseg._kernel.dictionary.lookup cimport (
    Dictionary,
    Walk,
    extend,
    is_alive,
    is_word,
    start_walk,
)
from fastseg._kernel.dictionary.trie cimport GAP
from fastseg._kernel.normalizing.normalize cimport Normalizer
from fastseg._kernel.rewriting.spelling cimport look_up_word
from fastseg._kernel.route.route cimport mask_gaps
from fastseg._kernel.text.characters cimport (
    BLOCK,
    DIGIT,
    LETTER,
    Char,
    is_ascii_alphanumeric,
    is_ascii_digit,
    is_han,
    is_space,
    traits,
    traits_of,
)
from fastseg._kernel.workspace cimport (
    KEEP_WORD,
    PLAIN,
    URL,
    Token,
    Workspace,
    chars_of,
    emit,
    move_tokens_down,
    room_for_tokens,
    tokens_of,
)


cdef enum Run:
    NO_RUN
    LETTERS
    DIGITS


cdef inline size_t emit_words_at(
    const Dictionary* dictionary, Workspace* work, size_t start, size_t end, size_t* longest
) except? 0 nogil:
    """Emits the words of two characters or more. Gives the number of words of any length."""
    cdef Walk walk = start_walk(dictionary)
    cdef size_t i = start, found = 0
    longest[0] = start + 1
    while i < end and is_alive(walk):
        i += 1
        if extend(dictionary, &walk, chars_of(work)[i - 1]) >= 0:
            found += 1
            longest[0] = i
            if i - start > 1:
                emit(work, start, i, 0)
    return found


cdef inline int list_block(
    const Dictionary* dictionary, Workspace* work, size_t start, size_t end
) except -1 nogil:
    """Every longer word; and, where nothing else covers them, characters and Latin runs."""
    cdef const Char* chars = chars_of(work)
    cdef size_t covered = start, latin_start = 0, latin_end = 0, before, longest, i
    for i in range(start, end):
        if latin_end and not is_ascii_alphanumeric(chars[i]):
            emit(work, latin_start, latin_end, 0)
            latin_end = 0
        before = work.token_count
        if emit_words_at(dictionary, work, i, end, &longest) > 1 or i < covered:
            if longest > i + 1:
                covered = longest
            continue
        # The only choice here, so it may join a Latin run instead.
        work.token_count = before
        covered = longest
        if not is_ascii_alphanumeric(chars[i]):
            emit(work, i, longest, 0)
        elif latin_end >= i and latin_end:
            latin_end = max(latin_end, longest)
        else:
            # jieba would glue a run across the hole, into text that isn't in the input.
            if latin_end:
                emit(work, latin_start, latin_end, 0)
            latin_start, latin_end = i, longest
    if latin_end:
        emit(work, latin_start, latin_end, 0)
    return 0


cdef inline int list_gap(Workspace* work, size_t start, size_t end) except -1 nogil:
    """Each space, and what stands on either side of it even if that is nothing."""
    cdef const Char* chars = chars_of(work)
    cdef size_t i = start
    while i < end:
        if is_space(chars[i]):
            emit(work, start, i, 0)
            start = i + 1 + is_crlf(chars, i, end)
            emit(work, i, start, 0)
            i = start
        else:
            i += 1
    return emit(work, start, end, 0)


cdef inline int cut_fully(
    const Dictionary* dictionary, Workspace* work, size_t start, size_t end
) except -1 nogil:
    cdef size_t count = end - start, i = 0, first
    cdef const Char* codes = mask_gaps(work, chars_of(work) + start, count, BLOCK)
    while i < count:
        first = i
        while i < count and (codes[i] == GAP) == (codes[first] == GAP):
            i += 1
        if codes[first] == GAP:
            list_gap(work, start + first, start + i)
        else:
            list_block(dictionary, work, start + first, start + i)
    return 0


cdef inline bint separates_parts(const Char* chars, size_t i, Token name) noexcept nogil:
    """An ASCII sign or space does, but not within a number such as 3.5 or 1,000."""
    if chars[i] in (c'.', c',') and name.start < i < name.end - 1:
        return not (is_ascii_digit(chars[i - 1]) and is_ascii_digit(chars[i + 1]))
    return chars[i] < 128 and not is_ascii_alphanumeric(chars[i])


cdef inline int add_part(
    const Dictionary* dictionary, Workspace* work, size_t start, size_t end, uint32_t tag
) except -1 nogil:
    """Unless it is a short word of the dictionary, which is added in any case."""
    if end - start in (2, 3) and is_word(dictionary, chars_of(work) + start, end - start):
        return 0
    return emit(work, start, end, tag)


cdef inline int add_parts(
    const Dictionary* dictionary, Workspace* work, Token name
) except -1 nogil:
    """Cargo and toml for Cargo.toml. With a single part, as in C++, it adds nothing."""
    cdef const Char* chars = chars_of(work)
    cdef size_t first = work.token_count, start = name.start, parts = 0, i
    for i in range(name.start, name.end + 1):
        if i == name.end or separates_parts(chars, i, name):
            if i > start:
                parts += 1
                add_part(dictionary, work, start, i, name.tag)
            start = i + 1
    if parts < 2:
        work.token_count = first
    return 0


cdef inline Run run_at(const Char* chars, size_t i, Token token) noexcept nogil:
    if chars[i] in (c'.', c','):
        return NO_RUN if separates_parts(chars, i, token) else DIGITS
    if is_ascii_digit(chars[i]):
        return DIGITS
    return LETTERS if traits(chars[i]) & LETTER and not is_han(chars[i]) else NO_RUN


cdef inline int add_runs(
    const Dictionary* dictionary, Workspace* work, Token token
) except -1 nogil:
    """The letters and the numbers that touch each other: RTX and 4090 for RTX4090."""
    cdef const Char* chars = chars_of(work)
    cdef Run before = NO_RUN, run = run_at(chars, token.start, token), after
    cdef size_t start = token.start, i
    for i in range(token.start + 1, token.end + 1):
        after = run_at(chars, i, token) if i < token.end else NO_RUN
        if after != run:
            if run != NO_RUN and (before != NO_RUN or after != NO_RUN):
                add_part(dictionary, work, start, i, token.tag)
            before, run, start = run, after, i
    return 0


cdef inline int add_inner_words(
    const Dictionary* dictionary, const Normalizer* normalizer, const Table* stop_words,
    Workspace* work, size_t first, bint with_parts,
) except -1 nogil:
    """Puts before each token from `first` on the words of two, then three, characters in it.

    A listed word that is among the `stop_words` gets none, so that nothing of it is left.
    """
    cdef size_t last = work.token_count, index, length, i
    cdef Token token
    cdef bint has_inner
    for index in range(first, last):
        token = tokens_of(work)[index]
        has_inner = token.kind < URL
        if token.kind == KEEP_WORD and stop_words != NULL:
            has_inner = not look_up_word(stop_words, normalizer, work, token)
        if with_parts and has_inner:
            if traits_of(chars_of(work), token.start, token.end) & DIGIT:
                add_runs(dictionary, work, token)
            if token.kind != PLAIN:
                add_parts(dictionary, work, token)
        for length in range(2, min(token.end - token.start, 4) if has_inner else 0):
            for i in range(token.start, token.end - length + 1):
                if is_word(dictionary, chars_of(work) + i, length):
                    emit(work, i, i + length, token.tag)
        room_for_tokens(work, 1)[0] = token
        work.token_count += 1
    move_tokens_down(work, last, first)
    return 0
