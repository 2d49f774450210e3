"""The two modes whose words overlap: jieba's full mode and its search mode."""

from fastseg._kernel.boundary.cut cimport is_crlf
from fastseg._kernel.dictionary.lookup cimport (
    Dictionary,
    Walk,
    extend,
    is_alive,
    is_word,
    start_walk,
)
from fastseg._kernel.dictionary.trie cimport GAP
from fastseg._kernel.route.route cimport mask_gaps
from fastseg._kernel.text.characters cimport (
    BLOCK,
    Char,
    is_ascii_alphanumeric,
    is_ascii_digit,
    is_space,
)
from fastseg._kernel.workspace cimport (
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


cdef inline int add_parts(
    const Dictionary* dictionary, Workspace* work, Token name
) except -1 nogil:
    """Cargo and toml for Cargo.toml. With a single part, as in C++, it adds nothing."""
    cdef const Char* chars = chars_of(work)
    cdef size_t first = work.token_count, start = name.start, parts = 0, length, i
    for i in range(name.start, name.end + 1):
        if i == name.end or separates_parts(chars, i, name):
            length = i - start
            parts += length > 0
            # A short word of the dictionary is added in any case.
            if length and not (length in (2, 3) and is_word(dictionary, chars + start, length)):
                emit(work, start, i, name.tag)
            start = i + 1
    if parts < 2:
        work.token_count = first
    return 0


cdef inline int add_inner_words(
    const Dictionary* dictionary, Workspace* work, size_t first, bint with_parts
) except -1 nogil:
    """Puts before each token from `first` on the words of two, then three, characters in it."""
    cdef size_t last = work.token_count, index, length, i
    cdef Token token
    for index in range(first, last):
        token = tokens_of(work)[index]
        if with_parts and PLAIN < token.kind < URL:
            add_parts(dictionary, work, token)
        for length in range(2, min(token.end - token.start, 4) if token.kind < URL else 0):
            for i in range(token.start, token.end - length + 1):
                if is_word(dictionary, chars_of(work) + i, length):
                    emit(work, i, i + length, token.tag)
        room_for_tokens(work, 1)[0] = token
        work.token_count += 1
    move_tokens_down(work, last, first)
    return 0
