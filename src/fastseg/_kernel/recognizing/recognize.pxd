"""Finds what is one word by its shape: names, numbers, addresses and the marks of social media."""

from libc.stdint cimport uint32_t

from fastseg._kernel.memory cimport reserve
from fastseg._kernel.recognizing.addresses cimport email_around, skip_bare_url, skip_url
from fastseg._kernel.recognizing.disguises cimport disguises_may_divide, next_address
from fastseg._kernel.recognizing.names cimport is_dot_net, name_at, skip_letter_pair, skip_run
from fastseg._kernel.recognizing.numbers cimport is_circle_zero, numeral_around, skip_number
from fastseg._kernel.recognizing.scanning cimport Scan, at, group_at
from fastseg._kernel.recognizing.social cimport (
    ends_topic,
    skip_emoji,
    skip_emoticon,
    skip_hashtag,
    skip_keycap,
    skip_mention,
)
from fastseg._kernel.text.characters cimport (
    ALPHANUMERIC,
    Char,
    is_ascii_alphanumeric,
    is_one_of,
    is_ascii_digit,
    is_ascii_letter,
    is_line_end,
    is_space,
    traits,
)
from fastseg._kernel.text.classes cimport (
    ALPHABETIC,
    HIRAGANA,
    KATAKANA,
    NOTABLE,
    PICTOGRAPH,
    UNSPACED,
    Tables,
    find_class,
)
from fastseg._kernel.workspace cimport (
    DECIMAL,
    EMAIL,
    EMOJI,
    EMOTICON,
    HASHTAG,
    MENTION,
    NAME,
    PLAIN,
    URL,
    Segment,
    Span,
    Workspace,
    chars_of,
    has_kind,
)


cdef struct Recognizer:
    const Tables* tables
    uint32_t kinds  # those to find, as a set of bits
    bint sees_disguises  # of e-mail addresses, which takes one more pass


cdef inline int recognize(
    const Recognizer* recognizer, Workspace* work, size_t start, size_t end
) except -1 nogil:
    """Lists what it finds in `work.found`, in order and without overlaps."""
    cdef Scan scan = Scan(recognizer.tables, chars_of(work), start, end)
    cdef size_t first_notable = start + work.first_notable
    cdef Span address
    cdef bint may_have_address = recognizer.sees_disguises and has_ascii_letter(&scan)
    while may_have_address:
        address = next_address(&scan, start, has_kind(recognizer.kinds, HASHTAG))
        if address.start == end:
            break
        recognize_between(recognizer, work, start, address.start, max(start, first_notable))
        add_found(work, Segment(address.start, address.end, EMAIL))
        start = address.end
    return recognize_between(recognizer, work, start, end, max(start, first_notable))


cdef inline bint has_ascii_letter(const Scan* scan) noexcept nogil:
    """Every host ends with one. The loop has no way out, so that compilers vectorize it."""
    cdef bint found = False
    cdef size_t i
    for i in range(scan.start, scan.end):
        found |= is_ascii_letter(scan.chars[i])
    return found


cdef inline int add_found(Workspace* work, Segment found) except -1 nogil:
    reserve(&work.found, work.found_count, sizeof(Segment))
    (<Segment*>work.found.items)[work.found_count] = found
    work.found_count += 1
    return 0


cdef inline int recognize_between(
    const Recognizer* recognizer, Workspace* work, size_t start, size_t end, size_t first_notable
) except -1 nogil:
    cdef Scan scan = Scan(recognizer.tables, chars_of(work), start, end)
    cdef const Char* chars = scan.chars
    cdef size_t i = min(first_notable, end), floor = start, address_end = start, word
    cdef Segment found
    while True:
        i = find_class(scan.tables, NOTABLE, chars, i, end)
        if i == end:
            return 0
        word = i
        while word > floor and is_ascii_alphanumeric(chars[word - 1]):
            word -= 1
        found = Segment(i, 0, PLAIN)
        if chars[i] == c'@':
            found = email_at(&scan, work, address_end, i)
        elif is_circle_zero(chars[i]):
            found = numeral_around(&scan, floor, i)
        if not found.end and word < i:
            found = word_at(&scan, word)
        if found.end <= i:
            found = item_at(&scan, recognizer.kinds, i)
        if not found.end:
            floor = i = i + 1
            continue
        floor = i = found.end
        if found.kind != NAME and found.kind != PLAIN and found.kind != DECIMAL:
            address_end = i
        if has_kind(recognizer.kinds, found.kind):
            add_found(work, found)


cdef inline Segment email_at(
    const Scan* scan, Workspace* work, size_t floor, size_t sign
) noexcept nogil:
    """Only its @ shows an address, so it takes back what was found in the mailbox's name."""
    cdef Span address = email_around(scan, floor, sign)
    cdef const Segment* found = <Segment*>work.found.items
    if address.start == address.end:
        return Segment(sign, 0, PLAIN)
    while work.found_count and found[work.found_count - 1].end > address.start:
        work.found_count -= 1
    return Segment(address.start, address.end, EMAIL)


cdef inline Segment word_at(const Scan* scan, size_t start) noexcept nogil:
    """What starts with a letter or digit of an alphabet."""
    cdef size_t end = skip_url(scan, start)
    if end:
        return Segment(start, end, URL)
    if is_ascii_digit(scan.chars[start]):
        if end := skip_keycap(scan, start):
            return Segment(start, end, EMOJI)
        if end := skip_number(scan, start):
            return Segment(start, end, NAME)
    if end := skip_bare_url(scan, start):
        return Segment(start, end, URL)
    if end := skip_letter_pair(scan, start):
        return Segment(start, end, NAME)
    return name_at(scan, start)


cdef inline Segment item_at(const Scan* scan, uint32_t kinds, size_t i) noexcept nogil:
    """What starts with a notable character. It ends at 0 if there is nothing."""
    cdef Char c = scan.chars[i]
    cdef int group = group_at(scan, i)
    if group == ALPHABETIC:
        return word_at(scan, i)
    if group in (KATAKANA, HIRAGANA, UNSPACED):
        return Segment(i, skip_run(scan, i), NAME)
    if group == PICTOGRAPH:
        return Segment(i, skip_emoji(scan, i), EMOJI)
    if c in (c'#', c'*') and skip_keycap(scan, i):
        return Segment(i, skip_keycap(scan, i), EMOJI)
    if c == c'#' and has_kind(kinds, HASHTAG):
        return Segment(i, skip_hashtag(scan, i), HASHTAG)
    if c == c'@' and has_kind(kinds, MENTION):
        return Segment(i, skip_mention(scan, i), MENTION)
    if c == c'[' and has_kind(kinds, EMOTICON):
        return Segment(i, skip_emoticon(scan, i), EMOTICON)
    if c == c'.' and is_dot_net(scan, i) and group_at(scan, i - 1) != ALPHABETIC:
        return Segment(i, name_at(scan, i + 1).end, NAME)
    return Segment(i, 0, PLAIN)


cdef inline bint recognizer_may_divide(
    const Recognizer* recognizer, Char before, Char after
) noexcept nogil:
    """Only after a character that nothing recognized can hold."""
    if not recognizer.kinds or is_line_end(before):
        return True
    if recognizer.sees_disguises and not disguises_may_divide(before, after):
        return False
    if has_kind(recognizer.kinds, HASHTAG) or has_kind(recognizer.kinds, MENTION):
        return ends_topic(before)
    if before < 128:
        return is_space(before) or is_one_of(before, '"<>') or (
            is_one_of(before, ",|") and not (is_ascii_alphanumeric(after) or after == c'%')
        )
    return not (recognizer.tables.classes[before] & NOTABLE or traits(before) & ALPHANUMERIC)
