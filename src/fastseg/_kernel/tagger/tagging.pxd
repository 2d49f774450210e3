"""Tags a text's tokens with the trained model, and makes each name one token.

Each word is scored once, for its part of speech and for whether it may be in a name. Only the runs
of words that may are then scored letter by letter, which spares most of the text.
"""

from libc.stdint cimport INT32_MIN, int16_t, int32_t, uint8_t, uint32_t, uint64_t

from fastseg._kernel.boundary.tagging cimport FIRST_MAIN_TAG, UNKNOWN, Tagger, tag_of_shape, user_tag
from fastseg._kernel.dictionary.lookup cimport Dictionary
from fastseg._kernel.dictionary.trie cimport Node, Trie, find, tag_of
from fastseg._kernel.memory cimport reserve
from fastseg._kernel.tagger.features cimport (
    LETTER_FEATURES,
    WORD_FEATURES,
    find_letter_keys,
    find_word_keys,
    window_at,
)
from fastseg._kernel.tagger.names cimport Leads, Letter, close_all, take_letter, trace_back
from fastseg._kernel.tagger.weights cimport (
    END,
    KINDS,
    LETTER_SCORES,
    MAY_BE_NAME,
    OUTSIDE,
    PARTS_OF_SPEECH,
    WORD_SCORES,
    Weights,
    fetch_word_rows,
    score_letter,
    score_word,
)
from fastseg._kernel.tagger.words cimport BATCH, DOT, NOT_CHINESE, Lexicon, Word, describe_words
from fastseg._kernel.text.characters cimport Char, is_han
from fastseg._kernel.workspace cimport (
    PLAIN,
    URL,
    Span,
    Token,
    Workspace,
    chars_of,
    move_tokens_down,
    room_for_tokens,
    tokens_of,
)


cdef struct TrainedTagger:
    const Weights* weights
    Lexicon lexicon
    uint32_t parts_of_speech[PARTS_OF_SPEECH]  # the tag for each of a word's scores
    uint32_t name_tags[KINDS]
    bint joins_names  # otherwise the words of a name get its tag, and stay as they are
    const Tagger* listed  # the tags of the user's dictionaries
    const uint8_t* built_in_tags  # the number there of each of the user's main tags; or NULL


cdef struct Tagging:  # one text
    const TrainedTagger* tagger
    const Dictionary* dictionary
    const Char* chars
    Span text
    const Token* tokens
    const Word* words


cdef inline int tag_text(
    const TrainedTagger* tagger, const Dictionary* dictionary, Workspace* work, size_t first
) except -1 nogil:
    """For the tokens from `first` on. The new ones are written after them, then moved down."""
    cdef size_t count = work.token_count - first, i = 0, end
    if not count:
        return 0
    cdef Span text = Span(tokens_of(work)[first].start, tokens_of(work)[first + count - 1].end)
    cdef Token* out = room_for_tokens(work, text.end - text.start)
    cdef Token* tokens = tokens_of(work) + first
    cdef Word* words = <Word*>reserve(&work.words, count + 2, sizeof(Word)) + 1
    cdef Letter* letters = <Letter*>reserve(&work.letters, text.end - text.start, sizeof(Letter))
    cdef Tagging tagging = Tagging(tagger, dictionary, chars_of(work), text, tokens, words)
    describe_words(tagger.weights, &tagger.lexicon, tagging.chars, tokens, count, words)
    while i < count:
        tag_words(tagger, tagging.chars, tokens + i, words + i, min(count - i, <size_t>BATCH))
        i += BATCH
    i = 0
    while i < count:
        end = i
        while words[end].may_be_name:
            end += 1
        if end > i and find_names(&tagging, i, end, letters):
            out, i = put_names(&tagging, i, end, letters, out), end
        while i < count and (i < end or not words[i].may_be_name):
            out[0], out, i = tokens[i], out + 1, i + 1
    work.token_count = out - tokens_of(work)
    move_tokens_down(work, first + count, first)
    return 0


cdef inline void tag_words(
    const TrainedTagger* tagger, const Char* chars, Token* tokens, Word* words, size_t count
) noexcept nogil:
    """For up to BATCH words, whose rows are all fetched before any is added."""
    cdef uint64_t keys[BATCH][WORD_FEATURES]
    cdef int16_t scores[WORD_SCORES]
    cdef size_t others[BATCH]
    cdef size_t other_count = 0, i
    cdef bint has_own_tags = tagger.listed.user.size or tagger.built_in_tags != NULL
    for i in range(count):
        find_word_keys(tagger.weights, words + i, keys[i])
        fetch_word_rows(tagger.weights, keys[i], WORD_FEATURES)
    for i in range(count):
        score_word(tagger.weights, keys[i], WORD_FEATURES, scores)
        tokens[i].tag = tagger.parts_of_speech[best_of(scores)]
        words[i].may_be_name = scores[<int>MAY_BE_NAME] > 0
        others[other_count] = i
        other_count += has_own_tags | (words[i].tag == NOT_CHINESE) | (tokens[i].kind >= URL)
    for i in range(other_count):
        overrule(tagger, chars, tokens + others[i], words + others[i])


cdef inline void overrule(
    const TrainedTagger* tagger, const Char* chars, Token* token, Word* word
) noexcept nogil:
    """The user's tag beats the model's, and so does the shape of a word that isn't Chinese."""
    cdef size_t length = token.end - token.start
    cdef uint32_t own = own_tag(tagger, chars + token.start, length, word)
    word.may_be_name &= word.is_nameable
    if own != UNKNOWN or token.kind >= URL:
        token.tag, word.may_be_name = own, False
    elif not (is_han(word.first) or is_han(word.last)):
        token.tag = tag_of_shape(chars + token.start, length)


cdef inline size_t best_of(const int16_t* scores) noexcept nogil:
    """The last of the highest. A score and its index make one number, so the loop has no branch."""
    cdef int32_t best = INT32_MIN, i
    for i in range(PARTS_OF_SPEECH):
        best = max(best, scores[i] * WORD_SCORES + i)
    return <uint32_t>best % WORD_SCORES


cdef inline uint32_t own_tag(
    const TrainedTagger* tagger, const Char* chars, size_t length, const Word* word
) noexcept nogil:
    """The user's tag, or UNKNOWN. In their main dictionary, it is one that isn't the built-in."""
    cdef uint32_t tag = user_tag(tagger.listed, chars, length)
    if tag != UNKNOWN or tagger.built_in_tags == NULL:
        return tag
    tag = tag_of(find(&tagger.listed.main.trie, chars, length))
    cdef bint is_built_in = tagger.built_in_tags[tag] and (
        tagger.built_in_tags[tag] == word.tag or not word.is_nameable
    )
    return FIRST_MAIN_TAG + tag if tag and not is_built_in else UNKNOWN


cdef inline bint is_users(const Tagging* tagging, Token token) noexcept nogil:
    """Such a word is neither divided nor joined to another."""
    cdef const Node* node = NULL
    if tagging.dictionary.user.trie.size:
        node = find(
            &tagging.dictionary.user.trie, tagging.chars + token.start, token.end - token.start
        )
    return token.kind != PLAIN or node != NULL and node.frequency != 0


cdef inline bint find_names(
    const Tagging* tagging, size_t first, size_t end, Letter* letters
) noexcept nogil:
    """Gives each letter of these tokens its place. Returns whether there is any name."""
    cdef const Weights* weights = tagging.tagger.weights
    cdef uint64_t keys[LETTER_FEATURES]
    cdef int16_t scores[LETTER_SCORES]
    cdef size_t start = tagging.tokens[first].start, index, at
    cdef bint is_fixed, is_dot, is_first, is_last
    cdef Token token
    cdef Leads leads
    close_all(&leads)
    for index in range(first, end):
        token = tagging.tokens[index]
        is_fixed, is_dot = is_users(tagging, token), tagging.words[index].last == DOT
        if is_fixed:
            close_all(&leads)
        for at in range(token.start, token.end):
            is_first, is_last = at == token.start, at + 1 == token.end
            find_letter_keys(
                weights, tagging.words + index,
                window_at(tagging.chars, at, tagging.text.start, tagging.text.end),
                is_first, is_last, keys,
            )
            score_letter(weights, keys, LETTER_FEATURES, scores)
            letters[at - start] = take_letter(
                &leads, scores,
                may_begin=not is_dot and (is_first or not is_fixed),
                may_go_on=not (is_fixed and is_last),
                may_end=not is_dot and (is_last or not is_fixed),
            )
    cdef size_t count = tagging.tokens[end - 1].end - start
    cdef bint has_name = trace_back(letters, count)
    if has_name and tagging.dictionary.deleted.trie.size:
        drop_deleted_names(&tagging.dictionary.deleted.trie, tagging.chars + start, letters, count)
    return has_name


cdef inline void drop_deleted_names(
    const Trie* deleted, const Char* chars, Letter* letters, size_t count
) noexcept nogil:
    """A word that the user deleted is no name."""
    cdef size_t start = 0, end, i
    cdef const Node* node
    for end in range(1, count + 1):
        if letters[end - 1].place >= END:  # so no name goes on
            node = find(deleted, chars + start, end - start)
            if node != NULL and node.frequency:
                for i in range(start, end):
                    letters[i].place = OUTSIDE
            start = end


cdef inline Token* put_names(
    const Tagging* tagging, size_t first, size_t end, const Letter* letters, Token* out
) noexcept nogil:
    """Writes the tokens again with their names, and gives the place for the next."""
    cdef const Token* token = tagging.tokens + first
    cdef size_t at = token.start, last = tagging.tokens[end - 1].end, stop
    letters -= at  # so that a position in the text is an index
    while at < last:
        while token.end <= at:
            token += 1
        stop = at + 1
        if not tagging.tagger.joins_names:
            out[0], stop = token[0], token.end
            if letters[at].place != OUTSIDE and letters[stop - 1].place != OUTSIDE:
                out.tag = tagging.tagger.name_tags[letters[at].place % KINDS]
        elif letters[at].place != OUTSIDE:
            while letters[stop - 1].place < END:
                stop += 1
            out[0] = Token(
                at, stop, tagging.tagger.name_tags[letters[at].place % KINDS], token.kind, False
            )
        else:
            while stop < token.end and letters[stop].place == OUTSIDE:
                stop += 1
            out[0] = token[0]
            if at != token.start or stop != token.end:
                out.start, out.end = at, stop
                tag_alone(tagging, out)
        out, at = out + 1, stop
    return out


cdef inline void tag_alone(const Tagging* tagging, Token* token) noexcept nogil:
    """For what a name leaves of a word, as the 对 of 对王."""
    cdef const TrainedTagger* tagger = tagging.tagger
    cdef Word words[3]
    describe_words(tagger.weights, &tagger.lexicon, tagging.chars, token, 1, &words[1])
    tag_words(tagger, tagging.chars, token, &words[1], 1)
