"""Counts the listed words by category, in the same pass as the cut.

The pipeline has found every match. Of those that overlap, the leftmost counts, then the longest.
What a negator joins depends on the cut around them, so a clause that may hold one goes through the
pipeline again, with all the listed words kept whole.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from fastseg._kernel.dictionary.phrases cimport has
from fastseg._kernel.pipeline cimport Pipeline, analyze, may_divide
from fastseg._kernel.rewriting.filters cimport Filters
from fastseg._kernel.rewriting.negation cimport Context, join_negations
from fastseg._kernel.rewriting.spelling cimport place_of
from fastseg._kernel.text.characters cimport Char, fold_ascii
from fastseg._kernel.text.classes cimport TRADITIONAL
from fastseg._kernel.text.encoding cimport Text
from fastseg._kernel.workspace cimport (
    KEEP_WORD,
    Match,
    Span,
    Token,
    Workspace,
    chars_of,
    matches_of,
    rewind,
    tokens_of,
)


cdef struct Counting:
    const Pipeline* pipeline
    const Workspace* work
    Workspace* spare  # for a clause that is analyzed again
    const uint32_t* columns  # that count each word in turn
    const uint32_t* first_columns  # where a word's columns start, by its number; and one more
    size_t next_match
    int64_t* row  # the counts to add to
    # To count texts, each column notes the last one that it counted. Else NULL.
    uint64_t* last_texts
    uint64_t text  # the number of this one, from 1


cdef inline int count_text(Counting* counting, Span text) except -1 nogil:
    """For each of the workspace's texts in turn."""
    cdef Span clause = Span(0, 0)
    cdef bint may_negate = False
    cdef size_t covered = 0
    cdef Match match
    while counting.next_match < counting.work.match_count:
        match = matches_of(counting.work)[counting.next_match]
        if match.start >= text.end:
            break
        counting.next_match += 1
        if match.start < covered:
            continue
        if counting.pipeline.negation != NULL and match.start >= clause.end:
            clause = clause_around(counting, text, match.start)
            may_negate = may_hold_negator(counting, clause)
        if may_negate:
            count_clause(counting, clause)
            covered = clause.end
        else:
            add_use(counting, match.word)
            covered = match.end
    return 0


cdef inline void add_use(Counting* counting, uint32_t word) noexcept nogil:
    cdef size_t i, column
    for i in range(counting.first_columns[word], counting.first_columns[word + 1]):
        column = counting.columns[i]
        if counting.last_texts == NULL:
            counting.row[column] += 1
        elif counting.last_texts[column] != counting.text:
            counting.row[column] += 1
            counting.last_texts[column] = counting.text


cdef inline Span clause_around(const Counting* counting, Span text, size_t position) noexcept nogil:
    """As far as the nearest places where the text may be divided."""
    cdef const Char* chars = chars_of(counting.work)
    cdef size_t start = position, end = position + 1
    while start > text.start and not may_divide(counting.pipeline, chars[start - 1], chars[start]):
        start -= 1
    while end < text.end and not may_divide(counting.pipeline, chars[end - 1], chars[end]):
        end += 1
    return Span(start, end)


cdef inline bint may_hold_negator(const Counting* counting, Span clause) noexcept nogil:
    cdef size_t i
    for i in range(clause.start, clause.end):
        if has(&counting.pipeline.negation.endings, fold_ascii(chars_of(counting.work)[i])):
            return True
    return counting.pipeline.listed.synonyms != NULL  # which may give one


cdef inline int count_clause(Counting* counting, Span clause) except -1 nogil:
    """Counts the listed words that negation leaves as they are."""
    cdef Pipeline alone = counting.pipeline[0]
    cdef Workspace* work = counting.spare
    cdef Context context = Context(
        alone.negation, alone.dictionary, &counting.pipeline.normalizer, work
    )
    cdef Text text = Text(
        <const unsigned char*>(chars_of(counting.work) + clause.start), clause.end - clause.start,
        sizeof(Char),
    )
    alone.listing.is_wanted, alone.listing.keeps_parts, alone.negation = NULL, True, NULL
    alone.normalizer.folds &= TRADITIONAL  # the rest is done, and &lt;b&gt; must not become a tag
    memset(&alone.filters, 0, sizeof(Filters))
    rewind(work)
    analyze(&alone, work, &text, 1, NULL)
    cdef size_t first_joined = work.char_count, index  # where new spellings will go
    cdef const Match* match = matches_of(work)
    cdef Token token
    cdef Span place
    join_negations(&context, 0)
    for index in range(work.token_count):
        token = tokens_of(work)[index]
        if token.kind == KEEP_WORD and token.start < first_joined:
            place = place_of(work, token)
            while match.start != place.start or match.end != place.end:
                match += 1
            add_use(counting, match.word)
    return 0
