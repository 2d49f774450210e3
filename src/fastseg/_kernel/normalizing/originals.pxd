"""The way back from folded text to what was typed: its characters, and its offsets."""

from libc.stdint cimport uint32_t

from fastseg._kernel.memory cimport reserve
from fastseg._kernel.text.characters cimport (
    ALPHANUMERIC,
    Char,
    is_chinese_punctuation,
    traits,
    traits_of,
)
from fastseg._kernel.workspace cimport (
    HASHTAG,
    KEEP_WORD,
    PLAIN,
    USER_PHRASE,
    Shifts,
    Span,
    Token,
    Workspace,
    chars_of,
    tokens_of,
)


cdef struct Original:
    uint32_t position  # in the workspace's characters
    Char typed


cdef struct Shift:
    uint32_t position  # in the folded text, after a change of length
    uint32_t end  # in the typed text: of what goes before,
    uint32_t start  # and of what follows, which is later if something was left out


cdef inline Original* room_for_originals(Workspace* work, size_t count) except NULL nogil:
    reserve(&work.originals, work.original_count + count, sizeof(Original))
    return <Original*>work.originals.items + work.original_count


cdef inline int note_original(Workspace* work, size_t position, Char typed) except -1 nogil:
    room_for_originals(work, 1)[0] = Original(position, typed)
    work.original_count += 1
    return 0


cdef inline void restore_punctuation(Workspace* work, size_t first, size_t end) noexcept nogil:
    """For the text that ends at `end`, whose tokens are in order. A word keeps the folded kind,
    but a phrase or a hashtag gets its Chinese punctuation back.
    """
    cdef const Original* originals = <Original*>work.originals.items
    cdef const Token* token = tokens_of(work) + first
    cdef const Token* last = tokens_of(work) + work.token_count
    cdef const Token* checked = NULL
    cdef size_t index
    cdef Original original
    cdef bint is_word = False, is_phrase = False
    for index in range(work.restored_count, work.original_count):
        original = originals[index]
        if original.position >= end:
            break
        if traits(original.typed) & ALPHANUMERIC:
            continue
        while token < last and token.end <= original.position:
            token += 1
        if token < last and token != checked:
            checked, is_phrase = token, token.kind in (KEEP_WORD, USER_PHRASE, HASHTAG)
            is_word = token.kind != PLAIN or (
                traits_of(chars_of(work), token.start, token.end) & ALPHANUMERIC
            )
        if not is_word or is_phrase and is_chinese_punctuation(original.typed):
            chars_of(work)[original.position] = original.typed


cdef inline void restore_script(Workspace* work, size_t end) noexcept nogil:
    """For the text that ends at `end`. It is the last use of that text's originals."""
    cdef const Original* originals = <Original*>work.originals.items
    cdef size_t index = work.restored_count
    while index < work.original_count and originals[index].position < end:
        if traits(originals[index].typed) & ALPHANUMERIC:
            chars_of(work)[originals[index].position] = originals[index].typed
        index += 1
    work.restored_count = index


cdef inline int note_shift(
    Shifts* noted, size_t position, size_t end, size_t start
) except -1 nogil:
    cdef Shift* shifts = <Shift*>reserve(&noted.buffer, noted.count, sizeof(Shift))
    if noted.count and shifts[noted.count - 1].position == position:
        shifts[noted.count - 1].start = start
    else:
        shifts[noted.count] = Shift(position, end, start)
        noted.count += 1
    return 0


cdef inline void forget_shifts_from(Shifts* noted, size_t position) noexcept nogil:
    cdef const Shift* shifts = <Shift*>noted.buffer.items
    while noted.count and shifts[noted.count - 1].position >= position:
        noted.count -= 1


cdef inline size_t unshifted(const Shifts* noted, size_t position, bint is_end) noexcept nogil:
    cdef const Shift* shifts = <Shift*>noted.buffer.items
    cdef size_t low = 0, high = noted.count, offset = position
    while low < high:  # until `low` is the first shift past the position
        if shifts[(low + high) // 2].position <= position:
            low = (low + high) // 2 + 1
        else:
            high = (low + high) // 2
    if low and is_end and shifts[low - 1].position == position:
        return shifts[low - 1].end
    if low:
        offset = shifts[low - 1].start + position - shifts[low - 1].position
    # One typed character may have become several, as a ligature does.
    return min(offset, <size_t>shifts[low].end) if low < noted.count else offset


cdef inline Span typed_place(const Workspace* work, Span place) noexcept nogil:
    """For a workspace that holds one text."""
    return Span(
        unshifted(&work.markup_shifts, unshifted(&work.shifts, place.start, False), False),
        unshifted(&work.markup_shifts, unshifted(&work.shifts, place.end, True), True),
    )
