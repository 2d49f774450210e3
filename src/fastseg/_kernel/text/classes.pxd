"""The tables that normalizing and recognizing read. tools/compile_characters.py makes them."""

from libc.stdint cimport uint8_t, uint16_t

from fastseg._kernel.text.characters cimport Char


cdef enum:
    # A character's class is one of these groups,
    OTHER  # Han, punctuation and spaces
    ALPHABETIC  # the letters and digits of scripts that have spaces between words
    KATAKANA
    HIRAGANA
    UNSPACED  # Thai and its neighbours
    MARK
    PICTOGRAPH
    INVISIBLE
    GROUP_BITS = 7
    # plus any of these flags.
    TRADITIONAL = 8  # it has a simplified form, and simplified text doesn't use it
    IRREGULAR = 16  # normalizing may change it
    COMBINES = 32  # with what goes before it, in NFC
    NOTABLE = 64  # whatever is recognized has one of these at its start or after plain ASCII
    AMBIGUOUS = 128  # its simplified form depends on its neighbours. It is TRADITIONAL too

    MAPPING_WIDTH = 4


cdef enum:
    ZERO_WIDTH_JOINER = 0x200D
    EMOJI_STYLE = 0xFE0F
    KEYCAP = 0x20E3
    BLACK_FLAG = 0x1F3F4
    FIRST_TAG = 0xE0020  # 96 of these spell the region of a flag


cdef struct Row:
    Char first
    Char second  # of a pair; else 0
    Char value[MAPPING_WIDTH]  # padded with zeros


cdef struct Mapping:
    const Row* rows  # sorted
    size_t count


cdef struct Tables:
    const uint8_t* classes  # of every code point
    const uint8_t* orders  # the same: Unicode's canonical combining classes
    const uint16_t* simplified  # of the basic plane; an ambiguous character stays
    Mapping replacements
    Mapping decompositions
    Mapping compositions
    Mapping after_neighbour  # an ambiguous character's form, given the character before it,
    Mapping before_neighbour  # or after it
    Mapping tags  # HTML's, with the characters that they stand for
    Mapping flag_attributes  # those that need no value
    Mapping references


cdef inline uint8_t group_of(const Tables* tables, Char c) noexcept nogil:
    return tables.classes[c] & GROUP_BITS


cdef inline Char simplified(const Tables* tables, Char c) noexcept nogil:
    return tables.simplified[c] if tables.classes[c] & TRADITIONAL else c


cdef inline size_t find_class(
    const Tables* tables, uint8_t flags, const Char* chars, size_t i, size_t end
) noexcept nogil:
    """The first character from `i` on that has any of the flags, or `end`."""
    cdef const uint8_t* of = tables.classes
    while i + 4 <= end:  # four to a branch
        if (of[chars[i]] | of[chars[i + 1]] | of[chars[i + 2]] | of[chars[i + 3]]) & flags:
            break
        i += 4
    while i < end and not of[chars[i]] & flags:
        i += 1
    return i


cdef inline size_t look_up(Mapping mapping, Char first, Char second, Char* value) noexcept nogil:
    """Writes the key's value, and gives its length, or 0 if there is none."""
    cdef size_t low = 0, high = mapping.count, length = 0
    cdef const Row* row
    while low < high:
        row = &mapping.rows[(low + high) // 2]
        if row.first == first and row.second == second:
            while length < MAPPING_WIDTH and row.value[length]:
                value[length] = row.value[length]
                length += 1
            break
        if row.first < first or row.first == first and row.second < second:
            low = (low + high) // 2 + 1
        else:
            high = (low + high) // 2
    return length
