"""One clause's words, with their roles.

A cut glues some adjectives to what stands before them, as in 太小, 菜太咸 and 态度恶劣. Those are
taken apart here. The tagger is asked only about the few words whose roles matter.
"""

from libc.stdint cimport int16_t, uint64_t

from fastseg._kernel.opinions.roles cimport (
    ADJECTIVE,
    ADVERB,
    ASKING,
    CLOSED,
    COMMON,
    DEGREE,
    EASE,
    EDGE,
    ENDING,
    HABITUAL,
    IDIOM,
    JOINING,
    MODAL,
    MODIFIER,
    NEGATOR,
    NOUN,
    OF,
    PEOPLE,
    QUALITY,
    QUANTITY,
    RARE,
    TURN,
    VERB,
    YARDSTICK,
    Grammar,
    Roles,
    character_roles,
    is_affix,
    listed_roles,
    usual_roles,
)
from fastseg._kernel.rewriting.negation cimport NOT
from fastseg._kernel.tagger.features cimport WORD_FEATURES, find_word_keys
from fastseg._kernel.tagger.tagging cimport best_of
from fastseg._kernel.tagger.weights cimport (
    AS_GIVEN_NAME,
    AS_SURNAME,
    WORD_SCORES,
    Entry,
    WordRow,
    check_of,
    score_word,
    word_row,
)
from fastseg._kernel.tagger.words cimport (
    Word,
    class_of,
    describe_words,
    look_up,
    own_key,
    spell_chinese,
)
from fastseg._kernel.text.characters cimport LETTER, Char, is_han, traits
from fastseg._kernel.workspace cimport PLAIN, URL, Token


cdef enum:
    LONGEST = 64  # words. A longer run without a mark is read as several clauses
    SHORT_CLAUSE = 3  # words, which leave room for no more than an aspect and its predicate
    LONGEST_GLUED = 6  # characters
    ROOM = LONGEST + LONGEST_GLUED + 4  # with an edge before, and three after
    VERY = 0x5F88  # 很, which starts no word but a glued one


cdef struct Clause:  # its words are numbered from 1
    const Grammar* grammar
    const Char* chars
    size_t count
    Token tokens[ROOM]
    Roles roles[ROOM]  # the listed ones, or else the dictionary's
    Roles listed[ROOM]
    Word words[ROOM]


cdef inline size_t length_of(const Clause* clause, size_t i) noexcept nogil:
    return clause.tokens[i].end - clause.tokens[i].start


cdef inline const Char* spelling_of(const Clause* clause, size_t i) noexcept nogil:
    return clause.chars + clause.tokens[i].start


cdef inline void add_part(
    Clause* clause, Token token, size_t start, size_t end, Roles listed
) noexcept nogil:
    """A listed phrase that the cut took apart, such as 不怎么 or 还可以, becomes one word again."""
    cdef size_t last = clause.count, opening
    cdef Roles together
    cdef Roles sign = clause.listed[last] & (NEGATOR | EASE) | listed & (MODAL | EASE)
    if (last > 0) & ((sign != 0) | (clause.chars[start] == NOT)):
        opening = clause.tokens[last].start
        together = listed_roles(clause.grammar, clause.chars + opening, end - opening)
        if together & (NEGATOR | QUALITY) and token.kind == clause.tokens[last].kind == PLAIN:
            start, listed, clause.count = opening, together, last - 1
    clause.count += 1
    token.start, token.end = start, end
    clause.tokens[clause.count], clause.listed[clause.count] = token, listed


cdef inline size_t modifier_at(const Grammar* grammar, const Char* at, size_t most) noexcept nogil:
    """The length of the modifier that starts here, or 0."""
    if most >= 2 and listed_roles(grammar, at, 2) & MODIFIER:
        return 2
    return listed_roles(grammar, at, 1) & MODIFIER != 0


cdef inline bint is_quality(const Grammar* grammar, const Char* word, size_t length) noexcept nogil:
    return usual_roles(grammar, word, length) & QUALITY != 0


cdef inline bint is_modified(
    const Grammar* grammar, const Char* word, size_t length, const Entry* entry
) noexcept nogil:
    """Whether a word that starts with a modifier is only that and an adjective."""
    cdef size_t start = 0, step = modifier_at(grammar, word, length - 1)
    cdef bint is_negated = listed_roles(grammar, word, 1) & NEGATOR
    if not step or is_negated and grammar.dictionary_roles[entry.tag] & ADJECTIVE:
        return False  # 不错 is not the opposite of 错
    if word[0] == VERY or not entry.commonness:
        return True
    if entry.commonness >= COMMON and not is_negated:
        return (  # 最好, but not 更新
            listed_roles(grammar, word + step, length - step)
            & grammar.dictionary_roles[entry.tag] & ADJECTIVE
        )
    while step and start + step < length:
        start += step
        if is_quality(grammar, word + start, length - start):
            return True
        step = modifier_at(grammar, word + start, length - start)
    return False


cdef inline Entry entry_of(const Grammar* grammar, const Char* word, size_t length) noexcept nogil:
    """Most words have theirs in the tagger's row, which is about to be read anyway."""
    cdef Word spelled
    cdef bint is_chinese = spell_chinese(grammar.weights, word, length, &spelled)
    cdef const WordRow* row = word_row(grammar.weights, own_key(&spelled))
    if is_chinese & (row.check == check_of(own_key(&spelled))):
        return row.entry
    return look_up(&grammar.lexicon, word, length)


cdef inline bint is_subject(
    const Grammar* grammar, const Char* word, size_t length, const Entry* whole
) noexcept nogil:
    """Whether the start of a word that ends with an adjective is what that is said of."""
    if length == 1:
        return whole.commonness < RARE and usual_roles(grammar, word, 1) & NOUN  # but not 警长
    if listed_roles(grammar, word + length - 1, 1) & CLOSED:
        return False  # 物有所值
    return not whole.commonness or usual_roles(grammar, word, length) & (NOUN | VERB)


cdef inline bint may_be_person(
    const Grammar* grammar, const Char* word, size_t length
) noexcept nogil:
    """Some adverbs are also given names: 李超群 is not 李 and 群."""
    return (
        length == 3 and class_of(grammar.weights, word[0]) & AS_SURNAME == AS_SURNAME
        and class_of(grammar.weights, word[2]) & AS_GIVEN_NAME
        and not is_quality(grammar, word + 2, 1)
    )


cdef inline size_t first_part(
    const Grammar* grammar, const Char* word, size_t length
) noexcept nogil:
    """The length of the first of the words that are glued together here, or else of all."""
    cdef Entry entry = entry_of(grammar, word, length), rest
    cdef size_t at
    if is_modified(grammar, word, length, &entry):
        return modifier_at(grammar, word, length - 1)
    if entry.commonness > (RARE if length == 2 else COMMON - 1):
        return length
    if grammar.dictionary_roles[entry.tag] & IDIOM:  # 服务周到 has that tag too
        if length == 4 and listed_roles(grammar, word + 2, 2) & ADJECTIVE:
            return 2 if is_subject(grammar, word, 2, &entry) else length
        return length
    if listed_roles(grammar, word + length - 1, 1) & ENDING:
        if listed_roles(grammar, word, length - 1) & ADJECTIVE:
            return length - 1  # 好点
    for at in range(1, length):
        if modifier_at(grammar, word + at, length - at):
            if not entry.commonness:
                return length if at == 1 and may_be_person(grammar, word, length) else at
            if 2 <= at < length - 1:
                rest = look_up(&grammar.lexicon, word + at, length - at)
                if is_modified(grammar, word + at, length - at, &rest):
                    return at
        if listed_roles(grammar, word + at, length - at) & (ADJECTIVE | QUANTITY):
            if is_subject(grammar, word, at, &entry):
                return at
    return length


cdef inline bint may_be_glued(
    const Grammar* grammar, const Char* word, size_t length
) noexcept nogil:
    """A quick look, which spares most words the dictionary."""
    cdef Char first = word[0], last = word[length - 1]
    cdef Roles sign = (
        character_roles(grammar, first) & MODIFIER
        | character_roles(grammar, last) & (MODIFIER | QUALITY | ENDING)
    )
    if length > 2:
        sign |= character_roles(grammar, word[1]) & MODIFIER
        sign |= listed_roles(grammar, word + length - 2, 2) & QUALITY
    return (sign != 0) & (2 <= length) & (length <= LONGEST_GLUED) & is_han(first) & is_han(last)


cdef inline void add_words(Clause* clause, const Token* tokens, size_t count) noexcept nogil:
    """All are looked up before any is added, so that the look-ups overlap. Few need more."""
    cdef Roles listed[LONGEST]
    cdef bint is_doubtful[LONGEST]
    cdef const Char* word
    cdef size_t length, i
    for i in range(count):
        word, length = clause.chars + tokens[i].start, tokens[i].end - tokens[i].start
        listed[i] = listed_roles(clause.grammar, word, length)
        is_doubtful[i] = (listed[i] == 0) & may_be_glued(clause.grammar, word, length)
    for i in range(count):
        if is_doubtful[i] and clause.count + count - i < LONGEST:
            add_glued(clause, tokens[i])
        else:
            add_part(clause, tokens[i], tokens[i].start, tokens[i].end, listed[i])


cdef inline void add_glued(Clause* clause, Token token) noexcept nogil:
    cdef const Grammar* grammar = clause.grammar
    cdef size_t start = token.start, length = token.end - start, part
    cdef const Char* word = clause.chars + start
    cdef Roles listed = 0
    cdef Entry entry
    if token.kind != PLAIN:  # a keep word stays whole
        entry = look_up(&grammar.lexicon, word, length)
        listed = ADJECTIVE if is_modified(grammar, word, length, &entry) else 0
    while token.kind == PLAIN and not listed and length > 1:
        part = first_part(grammar, word, length)
        if part == length:
            break
        add_part(clause, token, start, start + part, listed_roles(grammar, word, part))
        start, word, length = start + part, word + part, length - part
        listed = listed_roles(grammar, word, length)
    add_part(clause, token, start, token.end, listed)


cdef inline bint may_be_predicate(const Clause* clause, size_t i) noexcept nogil:
    """By the lists alone, for a word after the first. It has no branches to mispredict."""
    cdef Roles before = clause.listed[i - 1], own = clause.listed[i]
    cdef const Char* word = spelling_of(clause, i)
    cdef bint ends_soon = (
        clause.listed[i + 1] & (ENDING | JOINING | TURN | MODIFIER) | clause.listed[i + 2] & ENDING
    ) != 0
    cdef bint may_be_quality = (own & QUALITY != 0) | (word[0] == NOT)
    cdef bint is_due = (before & NEGATOR | (before | clause.listed[i - 2]) & YARDSTICK) != 0
    return (
        (before & (DEGREE | HABITUAL) != 0)
        | may_be_quality & (ends_soon | (before & MODIFIER != 0))
        | is_due & ends_soon
        | (length_of(clause, i) == 2) & (own == 0) & is_affix(clause.grammar, word + 1, PEOPLE)
    )


cdef inline bint may_hold_opinion(Clause* clause) noexcept nogil:
    """A long clause needs a sign of a predicate. Many have none, and are spared the dictionary."""
    cdef Roles* listed = &clause.listed[0]
    cdef bint has_sign = False, has_subject = False, has_noun_after
    cdef size_t i
    if 1 < clause.count <= SHORT_CLAUSE and not listed[1]:
        return True
    listed[clause.count + 1] = listed[clause.count + 2] = ENDING
    for i in range(2, clause.count + 1):
        has_subject |= listed[i - 1] == 0
        has_noun_after = (listed[i + 1] | listed[i + 2]) & OF != 0
        has_sign |= (has_subject | has_noun_after) & may_be_predicate(clause, i)
    return has_sign


cdef inline void finish(Clause* clause, bint is_question) noexcept nogil:
    """Gives the words their roles, and puts an edge on each side."""
    cdef const Grammar* grammar = clause.grammar
    cdef size_t i
    cdef Roles roles
    describe_words(
        grammar.weights, &grammar.lexicon, clause.chars, &clause.tokens[1], clause.count,
        &clause.words[1],
    )
    for i in range(1, clause.count + 1):
        roles = clause.listed[i]
        clause.roles[i] = roles if roles else grammar.dictionary_roles[clause.words[i].entry.tag]
        if not roles and clause.words[i].first == NOT:
            clause.roles[i] &= ~ADVERB  # it may negate
    clause.roles[0] = clause.listed[0] = EDGE | CLOSED
    for i in range(clause.count + 1, clause.count + 4):
        clause.roles[i] = clause.listed[i] = EDGE | CLOSED | ENDING | (ASKING if is_question else 0)


cdef inline Roles tagged_roles(const Clause* clause, size_t i) noexcept nogil:
    return clause.listed[i] if clause.listed[i] else ask_tagger(clause, i)


cdef inline Roles ask_tagger(const Clause* clause, size_t i) noexcept nogil:
    cdef uint64_t keys[WORD_FEATURES]
    cdef int16_t scores[WORD_SCORES]
    cdef const Char* word = spelling_of(clause, i)
    if not is_han(word[0]):
        return NOUN if traits(word[0]) & LETTER and clause.tokens[i].kind < URL else CLOSED
    find_word_keys(clause.grammar.weights, &clause.words[i], keys)
    score_word(clause.grammar.weights, keys, WORD_FEATURES, scores)
    return clause.grammar.tagger_roles[best_of(scores)]
