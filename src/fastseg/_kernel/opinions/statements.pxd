"""Finds the opinions in a clause: first each predicate, then what it is said of.

    房间 也 不太 干净          an aspect, any modifiers, and a predicate that ends the statement
    房间 打扫 得 很 干净       the aspect may stand before a verb,
    房间 没有 以前 干净        or before a comparison
    很 干净 的 房间            or after a predicate that has an adverb of degree
"""

from libc.string cimport memcmp

from fastseg._kernel.opinions.clause cimport Clause, length_of, spelling_of, tagged_roles
from fastseg._kernel.opinions.roles cimport (
    ADJECTIVE,
    ADVERB,
    ASKING,
    CAUSING,
    CLOSED,
    COMMON,
    COMPARING,
    DEGREE,
    EASE,
    EDGE,
    ENDING,
    EXTENT,
    HAVING,
    JOINING,
    LOCATING,
    MODIFIER,
    NEGATOR,
    NOUN,
    OF,
    QUANTITY,
    TRAILING,
    TURN,
    UNREAL,
    VERB,
    VERDICT,
    Roles,
    listed_roles,
    usual_roles,
)
from fastseg._kernel.text.characters cimport Char


cdef enum:
    LONGEST_STANDARD = 6  # words, as in 没有 网上 说 的 那么 好
    MOST_OPINIONS = 64  # in a clause


cdef struct Predicate:  # each number is that of a word in the clause
    size_t opening  # its first modifier, or else its first word
    size_t first
    size_t last
    size_t negators
    bint is_graded  # it has an adverb of degree
    bint has_extent


cdef struct Opinion:
    size_t aspect  # its last word
    bint is_compound  # then the word before is part of it
    Predicate predicate


cdef struct Opinions:
    Opinion items[MOST_OPINIONS]
    size_t count


cdef inline bint is_verb_and_object(const Clause* clause, size_t i) noexcept nogil:
    """Such a word needs no other object, so it says all there is to say: 漏水, 掉色."""
    cdef const Char* word = spelling_of(clause, i)
    return (
        length_of(clause, i) == 2 and clause.words[i].entry.commonness < COMMON
        and usual_roles(clause.grammar, word, 1) == VERB
        and usual_roles(clause.grammar, word + 1, 1) == NOUN
    )


cdef inline size_t predicate_end(const Clause* clause, size_t i) noexcept nogil:
    """The last word of the predicate that starts here, or 0 if none does."""
    cdef const Roles* roles = &clause.roles[i]
    cdef bint is_graded = clause.roles[i - 1] & (DEGREE | EXTENT)
    cdef bint is_last = roles[1] & ENDING and not roles[1] & OF
    cdef bint is_pair = not roles[1] & (CLOSED | MODIFIER) and roles[2] & (ENDING | JOINING | TURN)
    if roles[0] & EASE and is_pair and roles[1] & VERB and length_of(clause, i + 1) <= length_of(
        clause, i
    ):
        return i + 1
    if roles[0] & HAVING:
        return i + 1 if is_graded and is_pair else 0
    if roles[0] & VERDICT:
        return i if roles[1] & (ENDING | TURN) else 0
    if is_graded and is_pair and length_of(clause, i) + length_of(clause, i + 1) == 2:
        if not clause.listed[i] & MODIFIER and not (roles[0] | roles[1]) & ADJECTIVE:
            return i + 1  # a word that the cut doesn't know
    if roles[0] & (ADJECTIVE | QUANTITY):
        return i
    if clause.listed[i] or not (is_graded or is_last):
        return 0
    if tagged_roles(clause, i) & ADJECTIVE:
        return i
    if is_graded:
        return i if roles[1] & (ENDING | JOINING | TURN) and not roles[0] & CLOSED else 0
    return i if is_verb_and_object(clause, i) else 0


cdef inline Predicate with_modifiers(
    const Clause* clause, size_t first, size_t last, size_t after
) noexcept nogil:
    """Takes the modifiers before `first`, back as far as the word `after`."""
    cdef Predicate predicate = Predicate(first, first, last, 0, False, False)
    cdef Roles roles
    while predicate.opening - 1 > after and clause.roles[predicate.opening - 1] & MODIFIER:
        predicate.opening -= 1
        roles = clause.roles[predicate.opening]
        predicate.negators += roles & NEGATOR != 0
        predicate.is_graded |= roles & DEGREE != 0
        predicate.has_extent |= roles & EXTENT != 0
    return predicate


cdef inline bint starts_statement(const Clause* clause, size_t i) noexcept nogil:
    """Whether an aspect and its predicate start here, as in text without commas."""
    cdef size_t at = i
    while at < i + 2 and not clause.roles[at] & (CLOSED | MODIFIER | ADJECTIVE):
        at += 1
    while at > i and clause.roles[at] & MODIFIER:
        at += 1
    return at > i and clause.roles[at] & (ADJECTIVE | QUANTITY | VERDICT) != 0


cdef inline bint ends_statement(const Clause* clause, const Predicate* predicate) noexcept nogil:
    cdef size_t next = predicate.last + 1
    cdef Roles after = clause.roles[next]
    if after & (OF | TRAILING) and not clause.roles[next + 1] & ENDING:
        return predicate.is_graded or clause.roles[next + 1] & (DEGREE | QUANTITY) != 0
    if after & (ENDING | TURN | JOINING):
        return True
    if after & NEGATOR and length_of(clause, next) == 1 and next < clause.count:
        if not memcmp(spelling_of(clause, predicate.first), spelling_of(clause, next + 1), 4):
            return False  # 大不大
    if after & (DEGREE | NEGATOR) or starts_statement(clause, next):
        return True
    if after & (ADJECTIVE | QUANTITY):
        return length_of(clause, predicate.first) > 1 or predicate.is_graded
    return (
        predicate.is_graded and not after & VERB
        and clause.roles[predicate.last] & (ADJECTIVE | QUANTITY) == ADJECTIVE
        and not usual_roles_are_verbal(clause, predicate.last)
    )


cdef inline bint usual_roles_are_verbal(const Clause* clause, size_t i) noexcept nogil:
    """A verb of feeling takes an adverb of degree too, but then an object: 很喜欢这本书."""
    return clause.grammar.dictionary_roles[clause.words[i].entry.tag] & VERB != 0


cdef inline bint is_noun(const Clause* clause, size_t i) noexcept nogil:
    return tagged_roles(clause, i) & NOUN != 0


cdef inline bint is_aspect(const Clause* clause, size_t i, bint is_modified) noexcept nogil:
    """A verb is one if it can't have the adjective as its result: 包装很好, but not 打扫干净."""
    cdef Roles roles = tagged_roles(clause, i)
    if roles & NOUN:
        return True
    if clause.listed[i] or roles & CLOSED or length_of(clause, i) < 2:
        return False
    if clause.roles[i] & NOUN:
        return True
    return roles & VERB and (is_modified or clause.roles[i - 1] & EDGE)


cdef inline size_t subject_of(const Clause* clause, size_t end, bint is_modified) noexcept nogil:
    """The aspect of the phrase that ends with this word, or 0."""
    cdef const Roles* roles = &clause.roles[0]
    cdef size_t i = end, verb
    if i > 1 and roles[i - 1] & CAUSING:  # 服务 让 人 失望
        i -= 2
    elif i > 1 and roles[i] & TRAILING:
        verb, i = i - 1, i - 2
        while roles[i] & ADVERB:
            i -= 1
        if not tagged_roles(clause, verb) & VERB:
            return verb if is_noun(clause, verb) and not roles[end] & OF else 0
        if not (i and is_noun(clause, i)):
            return verb if length_of(clause, verb) > 1 and not clause.listed[verb] else 0
    while i > 1 and roles[i] & (LOCATING | ADVERB):
        i -= 1
    return i if i and is_aspect(clause, i, is_modified) else 0


cdef inline size_t noun_after(const Clause* clause, const Predicate* predicate) noexcept nogil:
    """The aspect in 很小的房间, or 0."""
    cdef size_t first = predicate.last + 2, i = first
    if not (predicate.is_graded or predicate.has_extent) or not clause.roles[first - 1] & OF:
        return 0
    while i <= clause.count and is_noun(clause, i):
        i += 1
    return i - 1 if i > first else 0


cdef inline bint is_compound(const Clause* clause, size_t aspect) noexcept nogil:
    """The word before belongs to the aspect if it names an action, as in 隔音效果, or if the
    aspect is one character. An owner doesn't, so 酒店房间 is 房间.
    """
    cdef size_t before = aspect - 1
    if not before or clause.listed[before] or clause.roles[before] & CLOSED:
        return False
    if length_of(clause, aspect) == 1:
        return is_noun(clause, before)
    return (
        length_of(clause, before) == 2
        and usual_roles(clause.grammar, spelling_of(clause, before), 1) & VERB != 0
        and is_noun(clause, before)
    )


cdef inline void add(
    Opinions* found, const Clause* clause, size_t aspect, Predicate predicate
) noexcept nogil:
    if found.count < MOST_OPINIONS:
        found.items[found.count] = Opinion(aspect, is_compound(clause, aspect), predicate)
        found.count += 1


cdef inline void add_subjects(
    Opinions* found, const Clause* clause, size_t aspect, Predicate predicate
) noexcept nogil:
    """Both of them in 环境和服务都好."""
    cdef size_t link = aspect - 1 - is_compound(clause, aspect)
    if link > 1 and clause.roles[link] & JOINING and not clause.roles[link] & MODIFIER:
        if is_noun(clause, link - 1):
            add_subjects(found, clause, link - 1, predicate)
    add(found, clause, aspect, predicate)


cdef inline bint is_real(const Clause* clause, const Predicate* predicate) noexcept nogil:
    """Not wished for, supposed or asked."""
    cdef size_t i = predicate.first - 1
    while i and not clause.roles[i] & TURN:
        if clause.roles[i] & UNREAL:
            return False
        i -= 1
    for i in range(predicate.last + 1, clause.count + 2):
        if clause.roles[i] & (ASKING | TURN):
            return not clause.roles[i] & ASKING
    return True


cdef inline size_t governor_of(
    const Clause* clause, const Predicate* predicate, size_t after
) noexcept nogil:
    """The nearest negator or word of comparison before the predicate's modifiers, or 0."""
    cdef size_t i = predicate.opening - 1
    while i > after and not clause.roles[i] & TURN:
        if clause.roles[i] & (NEGATOR | COMPARING):
            return i
        i -= 1
    return 0


cdef inline size_t aspect_before(
    const Clause* clause, Predicate* predicate, size_t after
) noexcept nogil:
    """Or 0. In a comparison, the predicate gets the negator that opens it."""
    cdef size_t governor = governor_of(clause, predicate, after)
    cdef Predicate opening
    if not governor:
        if predicate.opening - 1 <= after:
            return 0
        return subject_of(clause, predicate.opening - 1, predicate.opening < predicate.first)
    if not clause.roles[governor] & COMPARING or predicate.opening - governor > LONGEST_STANDARD:
        return 0  # 不觉得房间小 says nothing sure
    if clause.roles[governor] & NEGATOR and (predicate.is_graded or predicate.negators):
        return 0  # 没有窗户很闷 is no comparison
    opening = with_modifiers(clause, governor, governor, after)
    predicate.negators += opening.negators + (clause.roles[governor] & NEGATOR != 0)
    return subject_of(clause, opening.opening - 1, True) if opening.opening - 1 > after else 0


cdef inline bint has_own_negator(const Clause* clause, size_t i) noexcept nogil:
    return listed_roles(clause.grammar, spelling_of(clause, i), 1) & NEGATOR != 0


cdef inline void find_opinions(const Clause* clause, Opinions* found) noexcept nogil:
    cdef size_t i = 1, last, aspect, gap
    cdef size_t after = 0, subject = 0  # the last predicate's end, and its aspect
    cdef Predicate predicate
    found.count = 0
    while i <= clause.count:
        last = predicate_end(clause, i)
        if not last:
            i += 1
            continue
        predicate, i = with_modifiers(clause, i, last, after), last + 1
        aspect = 0
        if ends_statement(clause, &predicate):
            gap = predicate.opening - after - 1
            if subject and (gap == 0 or gap == 1 and clause.roles[after + 1] & (JOINING | TURN)):
                aspect = subject  # 房间又小又脏
            else:
                aspect = aspect_before(clause, &predicate, after)
        subject = aspect
        if not aspect:
            aspect = noun_after(clause, &predicate)
            if governor_of(clause, &predicate, after) and not predicate.has_extent:
                aspect = 0
        if not aspect:
            continue
        after = last
        if predicate.negators + has_own_negator(clause, predicate.first) > 1:
            continue  # 不是不好 is neither
        if is_real(clause, &predicate):
            add_subjects(found, clause, aspect, predicate)
