"""Joins a negator to the word that it negates, with any adverbs between them."""

from libc.stdint cimport int64_t

from fastseg._kernel.counting.table cimport Table
from fastseg._kernel.dictionary.lookup cimport Dictionary, is_word
from fastseg._kernel.dictionary.phrases cimport Alphabet, has
from fastseg._kernel.normalizing.normalize cimport Normalizer
from fastseg._kernel.rewriting.neighbours cimport are_neighbours, has_content, is_blank, join_tokens
from fastseg._kernel.rewriting.spelling cimport look_up_word
from fastseg._kernel.text.characters cimport Char, fold_ascii, is_han
from fastseg._kernel.workspace cimport (
    CHOSEN,
    KEEP_WORD,
    NAME,
    PLAIN,
    USER_PHRASE,
    Token,
    Workspace,
    chars_of,
    tokens_of,
)


cdef enum:
    # A word's role:
    NEGATOR = 1
    ADVERB = 2  # it may stand between
    BARRIER = 3  # a particle or conjunction, which is not negated

    MAX_JOINED = 5


cdef struct Negation:
    const Table* roles
    Alphabet endings  # the last characters of negators, in either script


cdef struct Context:
    const Negation* negation
    const Dictionary* dictionary
    const Normalizer* normalizer
    Workspace* work


cdef inline int64_t role_of(const Context* context, Token token) except -1 nogil:
    if token.kind not in (PLAIN, NAME, KEEP_WORD, CHOSEN):
        return 0
    return look_up_word(context.negation.roles, context.normalizer, context.work, token)


cdef inline Py_ssize_t negator_start(const Context* context, Token token) except -1 nogil:
    """Where the token's negator starts, or its end. The HMM glues some to a character: 也不."""
    cdef const Char* word = chars_of(context.work) + token.start
    cdef size_t length = token.end - token.start
    if not has(&context.negation.endings, fold_ascii(word[length - 1])):
        return token.end
    cdef bint is_guess = (
        token.kind == PLAIN and 2 <= length <= 3 and is_han(word[0])
        and not is_word(context.dictionary, word, length)
    )
    if role_of(context, token) == NEGATOR:
        return token.start
    token.start += 1
    return token.start if is_guess and role_of(context, token) == NEGATOR else token.end


cdef inline Py_ssize_t gather(
    const Context* context, size_t* index, Token* parts, bint is_spaced
) except -1 nogil:
    """Adds what follows the negator `parts[0]`, moves `index` to the last, and gives the count."""
    cdef Workspace* work = context.work
    cdef const Token* tokens = tokens_of(work)
    cdef size_t count = 1, following
    cdef int64_t role = NEGATOR
    cdef Token token
    while role and count < MAX_JOINED:
        following = index[0] + 1
        while is_spaced and following < work.token_count and is_blank(work, tokens[following]):
            following += 1
        if following == work.token_count:
            break
        token = tokens[following]
        if token.kind not in (PLAIN, NAME, KEEP_WORD, CHOSEN, USER_PHRASE):
            break
        if not (has_content(work, token) and are_neighbours(work, parts[count - 1], token)):
            break
        role = role_of(context, token)
        if role == BARRIER:
            break
        parts[count], index[0] = token, following
        count += 1
    return count


cdef inline int join_negations(const Context* context, size_t first) except -1 nogil:
    cdef Workspace* work = context.work
    cdef Token* tokens = tokens_of(work)
    cdef Token parts[MAX_JOINED]
    cdef Token token
    cdef size_t index = first, kept = first, start, count
    cdef bint is_spaced
    while index < work.token_count:
        token = parts[0] = tokens[index]
        start = negator_start(context, token)
        if start < token.end:
            parts[0].start, is_spaced = start, chars_of(work)[start] < 128
            count = gather(context, &index, parts, is_spaced)
            if count > 1:
                if start > token.start:  # there is room, as two or more tokens become one
                    token.end = start
                    tokens[kept] = token
                    kept += 1
                join_tokens(work, parts, count, is_spaced, &token)
        tokens[kept] = token
        kept, index = kept + 1, index + 1
    work.token_count = kept
    return 0
