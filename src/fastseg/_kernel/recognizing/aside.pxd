"""The stage that sets aside what comes out whole, and leaves plain segments to be cut.

Keep words come first, the user's phrases are sought between them, and what was recognized stands
between those. Neither kind of word may tear what was recognized.
"""

from fastseg._kernel.dictionary.lookup cimport Dictionary, Walk, extend, is_alive, start_walk
from fastseg._kernel.dictionary.phrases cimport Phrases, has, may_hold
from fastseg._kernel.dictionary.trie cimport DEAD_END, ROOT, Name, Node, descend
from fastseg._kernel.recognizing.recognize cimport Recognizer, recognize, recognizer_may_divide
from fastseg._kernel.recognizing.scanning cimport Scan, at
from fastseg._kernel.text.characters cimport (
    BLOCK,
    PLANE,
    Char,
    fold_ascii,
    in_block,
    is_ascii_alphanumeric,
    is_ascii_digit,
    narrowed,
    simple_lowercase,
)
from fastseg._kernel.workspace cimport (
    DECIMAL,
    KEEP_WORD,
    NAME,
    PLAIN,
    TEXT_END,
    USER_PHRASE,
    Segment,
    Span,
    Workspace,
    add_segment,
    chars_of,
)


cdef enum:
    REACH = 16  # how far before a word a dictionary word that holds it is sought


cdef struct Aside:
    const Phrases* keep  # or NULL
    const Phrases* user  # user words that reach outside the segmenter's blocks, or NULL
    Recognizer recognizer
    bint keeps_inside  # keep words may tear a name
    bint is_lenient  # phrases match any width of punctuation, and keep words any case of letter
    bint leaves_decimals  # to the segmenter


cdef struct Search:
    const Aside* aside
    const Dictionary* dictionary
    Workspace* work
    Scan text


cdef inline int set_aside(
    const Aside* aside, const Dictionary* dictionary, Workspace* work, size_t start, size_t end
) except -1 nogil:
    cdef Search search = Search(aside, dictionary, work, Scan(NULL, chars_of(work), start, end))
    cdef Span kept, phrase
    work.found_count = 0
    if aside.recognizer.kinds:
        recognize(&aside.recognizer, work, start, end)
    while start < end:
        kept = next_match(&search, aside.keep, start, end)
        while start < kept.start:
            phrase = next_match(&search, aside.user, start, kept.start)
            add_plain_and_found(&search, start, phrase.start)
            add_segment(work, phrase.start, phrase.end, USER_PHRASE)
            start = phrase.end
        add_segment(work, kept.start, kept.end, KEEP_WORD)
        start = kept.end
    return add_segment(work, end, end, TEXT_END)


cdef inline size_t first_found_after(const Workspace* work, size_t position) noexcept nogil:
    """The index of the first thing recognized that ends after `position`."""
    cdef size_t low = 0, high = work.found_count
    while low < high:
        if (<Segment*>work.found.items)[(low + high) // 2].end <= position:
            low = (low + high) // 2 + 1
        else:
            high = (low + high) // 2
    return low


cdef inline int add_plain_and_found(const Search* search, size_t start, size_t end) except -1 nogil:
    cdef Workspace* work = search.work
    cdef Segment found
    cdef size_t index
    for index in range(first_found_after(work, start), work.found_count):
        found = (<Segment*>work.found.items)[index]
        if found.end > end:
            break
        if found.start >= start and not is_left_to_the_cut(search, found):
            add_segment(work, start, found.start, PLAIN)
            add_segment(work, found.start, found.end, found.kind)
            start = found.end
    return add_segment(work, start, end, PLAIN)


cdef inline bint is_left_to_the_cut(const Search* search, Segment found) noexcept nogil:
    if found.kind == DECIMAL and search.aside.leaves_decimals:
        return True
    # Such as the user's word GPT-4模型.
    return found.kind in (NAME, DECIMAL) and is_inside_a_word(search, found.start, found.end, PLANE)


cdef inline bint is_inside_a_word(
    const Search* search, size_t start, size_t end, Char limit
) noexcept nogil:
    """Whether a longer dictionary word of whole Latin runs, all below `limit`, holds this one."""
    cdef const Scan* text = &search.text
    cdef size_t first = start, i
    cdef Walk walk
    while start - first <= REACH and in_block(at(text, first), BLOCK) and at(text, first) < limit:
        walk, i = start_walk(search.dictionary), first
        while is_alive(walk) and in_block(at(text, i), BLOCK) and at(text, i) < limit:
            i += 1
            if extend(search.dictionary, &walk, text.chars[i - 1]) >= 0 and i >= end:
                if i - first > end - start and not (splits_run(text, first) or splits_run(text, i)):
                    return True
        first -= 1
    return False


cdef inline bint splits_run(const Scan* text, size_t i) noexcept nogil:
    return is_ascii_alphanumeric(at(text, i - 1)) and is_ascii_alphanumeric(at(text, i))


cdef inline bint is_decimal_point(const Scan* text, size_t i) noexcept nogil:
    return is_ascii_digit(at(text, i - 1)) and at(text, i) == c'.' and (
        is_ascii_digit(at(text, i + 1))
    )


cdef inline bint tears_found(const Search* search, size_t start, size_t end) noexcept nogil:
    """A match may reach into a name as far as a dot or a hyphen, but may not lie within it."""
    cdef const Segment* found = <Segment*>search.work.found.items
    cdef size_t index = first_found_after(search.work, start)
    cdef Segment name
    while index < search.work.found_count and found[index].start < end:
        name = found[index]
        if name.start <= start and end <= name.end:
            return end - start < name.end - name.start
        if name.start < start and at(&search.text, start - 1) not in (c'.', c'-'):
            return True
        if end < name.end and at(&search.text, end) not in (c'.', c'-'):
            return True
        index += 1
    return False


cdef inline bint may_match(
    const Search* search, const Phrases* phrases, size_t start, size_t end
) noexcept nogil:
    cdef const Scan* text = &search.text
    if phrases != search.aside.keep:
        return not tears_found(search, start, end)
    return search.aside.keeps_inside or not (
        tears_found(search, start, end)
        or is_decimal_point(text, start - 1) or is_decimal_point(text, end)
        or is_inside_a_word(search, start, end, 128)  # as C is in C++
    )


cdef inline Char as_listed(const Aside* aside, const Phrases* phrases, Char c) noexcept nogil:
    if aside.is_lenient:
        return simple_lowercase(narrowed(c)) if phrases.ignore_case else narrowed(c)
    return fold_ascii(c) if phrases.ignore_case else c


cdef inline size_t longest_at(
    const Search* search, const Phrases* phrases, size_t start, size_t end
) noexcept nogil:
    """The end of the longest match at `start`, or 0."""
    cdef const Char* chars = search.text.chars
    cdef Name reached = ROOT
    cdef size_t longest = 0, i = start
    cdef const Node* node
    while i < end and reached != DEAD_END:
        node = descend(phrases.trie, &reached, as_listed(search.aside, phrases, chars[i]))
        i += 1
        if node != NULL and node.frequency > 1 and not splits_run(&search.text, i):
            if may_match(search, phrases, start, i):
                longest = i
    return longest


cdef inline Span next_match(
    const Search* search, const Phrases* phrases, size_t start, size_t end
) noexcept nogil:
    """The leftmost, longest match that splits no Latin run; or an empty one at `end`."""
    cdef const Char* chars = search.text.chars
    cdef size_t anchor = start, i, longest
    while phrases != NULL and anchor < end and not has(&phrases.anchors, chars[anchor]):
        anchor += 1
    if phrases != NULL and anchor < end:
        for i in range(start, end):
            if has(&phrases.firsts, chars[i]) and not splits_run(&search.text, i):
                longest = longest_at(search, phrases, i, end)
                if longest:
                    return Span(i, longest)
    return Span(end, end)


cdef inline bint aside_may_divide(const Aside* aside, Char before, Char after) noexcept nogil:
    return (
        not may_hold(aside.keep, before) and not may_hold(aside.user, before)
        and recognizer_may_divide(&aside.recognizer, before, after)
    )
