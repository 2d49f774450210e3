"""A hash table from words to counts. It compares real keys, and each table has its own seed."""

from libc.stdint cimport INT64_MIN, int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcmp, memcpy, memset

from fastseg._kernel.memory cimport Buffer, reserve, zeroed
from fastseg._kernel.portable cimport lowest_bit, prefetch
from fastseg._kernel.text.characters cimport Char


cdef enum:
    PACKED = 3  # a word of up to three characters is its own key
    CHAR_MASK = 0x1FFFFF  # 21 bits
    OFFSET_BITS = 34  # at the bottom of a long word's key, for the place of its spelling
    BATCH = 256  # words whose entries are fetched together


cdef struct Entry:
    # 0 in a free slot. With the top bit set: part of a long word's hash, then where it is spelled.
    uint64_t key
    int64_t count


cdef struct Table:
    Entry* entries  # open addressing with linear probing, at most 5/8 full
    size_t capacity  # 0 or a power of two
    unsigned shift  # a hash's top bits pick its slot, so growing copies entries in order
    size_t size
    int64_t total
    uint64_t seed
    Buffer spellings  # Char: each long word's length, then its characters
    size_t spelled


cdef inline uint64_t pack(const Char* word, size_t length) noexcept nogil:
    """Three 21-bit characters, each plus one, so that keys sort as words do. Reads all three."""
    cdef uint64_t used = <uint64_t>(INT64_MIN >> 21 * length)  # the bits of `length` characters
    cdef uint64_t ones = 1ULL << 42 | 1ULL << 21 | 1
    cdef uint64_t key = <uint64_t>word[0] << 21 | word[1] & CHAR_MASK
    key = key << 21 | word[2] & CHAR_MASK
    return (key & used) + (ones & used)


cdef inline uint64_t mix(uint64_t value) noexcept nogil:
    """Multiplying by large odd numbers lets every bit reach the top ones."""
    value *= 0x9E3779B97F4A7C15ULL
    return (value ^ value >> 32) * 0xD6E8FEB86659FD93ULL


cdef inline bint is_long(uint64_t key) noexcept nogil:
    return key >> 63


cdef inline uint64_t without_place(uint64_t key) noexcept nogil:
    """A long word's key, as `key_of` gives it."""
    return key >> OFFSET_BITS << OFFSET_BITS


cdef inline uint64_t key_of(const Table* table, const Char* word, size_t length) noexcept nogil:
    """For a word that isn't empty. A long word's key lacks the place of its spelling."""
    if length <= PACKED:
        return pack(word, length)
    cdef uint64_t value = mix(table.seed + length)
    cdef size_t i
    for i in range(0, length - 2, 2):
        value = mix(value ^ (word[i] | <uint64_t>word[i + 1] << 32))
    value = mix(value ^ (word[length - 2] | <uint64_t>word[length - 1] << 32))
    return without_place(value) | 1ULL << 63


cdef inline size_t home_of(const Table* table, uint64_t key) noexcept nogil:
    """For a key from `key_of`."""
    return mix(key ^ table.seed) >> table.shift


cdef inline size_t next_slot(const Table* table, size_t slot, size_t step) noexcept nogil:
    return (slot + step) & (table.capacity - 1)  # modulo the capacity


cdef inline const Char* spelling(const Table* table, uint64_t key) noexcept nogil:
    return <const Char*>table.spellings.items + (key - without_place(key)) - 1


cdef inline void prefetch_spelling(const Table* table, uint64_t key) noexcept nogil:
    if is_long(key):
        prefetch(spelling(table, key))


cdef inline size_t word_of(
    const Table* table, uint64_t key, Char* unpacked, const Char** word
) noexcept nogil:
    """Points `word` at the key's characters, using `unpacked` for a short one. Gives the length."""
    if is_long(key):
        word[0] = spelling(table, key) + 1
        return spelling(table, key)[0]
    unpacked[0] = (key >> 42) - 1
    unpacked[1] = (key >> 21 & CHAR_MASK) - 1
    unpacked[2] = (key & CHAR_MASK) - 1
    word[0] = unpacked
    return 1 + (key >> 21 & CHAR_MASK != 0) + (key & CHAR_MASK != 0)


cdef inline Entry* locate(
    const Table* table, uint64_t key, size_t slot, const Char* word, size_t length
) noexcept nogil:
    """The word's entry, or the free one where it would go, searching from its home `slot`."""
    cdef const Char* stored
    if length <= PACKED:
        while table.entries[slot].key != key and table.entries[slot].key:
            slot = next_slot(table, slot, 1)
        return &table.entries[slot]
    while table.entries[slot].key:
        if without_place(table.entries[slot].key) == key:
            stored = spelling(table, table.entries[slot].key)
            if stored[0] == length and memcmp(stored + 1, word, length * sizeof(Char)) == 0:
                break
        slot = next_slot(table, slot, 1)
    return &table.entries[slot]


cdef inline int64_t count_of(const Table* table, const Char* word, size_t length) noexcept nogil:
    cdef uint64_t key = key_of(table, word, length)
    return locate(table, key, home_of(table, key), word, length).count if table.size else 0


cdef inline bint holds(const Table* table, const Char* word, size_t length) noexcept nogil:
    """In a sparse table a short word's home nearly always tells, with no branch on the answer."""
    cdef uint64_t key = pack(word, min(length, <size_t>PACKED))
    cdef uint64_t at_home = table.entries[home_of(table, key)].key
    if (length > PACKED) | (at_home != key) & (at_home != 0):
        return count_of(table, word, length) != 0
    return at_home != 0


cdef inline int make_room(Table* table, size_t words) except -1 nogil:
    """For that many in all."""
    cdef size_t capacity = table.capacity
    while 8 * words > 5 * capacity:
        capacity = max(2 * capacity, 4)
    return grow(table, capacity) if capacity > table.capacity else 0


cdef inline int grow(Table* table, size_t capacity) except -1 nogil:
    cdef Entry* old = table.entries
    cdef size_t old_capacity = table.capacity, size = 0, i, slot
    cdef uint64_t key
    table.entries = <Entry*>zeroed(capacity, sizeof(Entry))
    table.capacity, table.shift = capacity, 64 - lowest_bit(capacity)  # 64 - log2(capacity)
    for i in range(old_capacity):  # to the front, since which slots are free can't be predicted
        old[size] = old[i]
        size += old[i].key != 0
    for i in range(size):
        key = old[i].key
        slot = home_of(table, without_place(key) if is_long(key) else key)
        slot = next_slot(table, slot, table.entries[slot].key != 0)
        while table.entries[slot].key:
            slot = next_slot(table, slot, 1)
        table.entries[slot] = old[i]
    free(old)
    return 0


cdef inline Entry* add_entry(
    Table* table, uint64_t key, const Char* word, size_t length
) except NULL nogil:
    cdef Char* stored
    make_room(table, table.size + 1)
    cdef Entry* entry = locate(table, key, home_of(table, key), word, length)
    if length > PACKED:
        if table.spelled + 2 >> OFFSET_BITS:  # so no key is all ones
            with gil:
                raise MemoryError("the distinct words take more than 64 GiB")
        stored = <Char*>reserve(&table.spellings, table.spelled + length + 1, sizeof(Char))
        stored[table.spelled] = length
        memcpy(stored + table.spelled + 1, word, length * sizeof(Char))
        key |= table.spelled + 1  # never 0, so it differs from every key that `key_of` gives
        table.spelled += length + 1
    entry.key = key
    table.size += 1
    return entry


cdef inline int add(Table* table, const Char* word, size_t length, int64_t count) except -1 nogil:
    add_keyed(table, key_of(table, word, length), word, length, count)
    return 0


cdef inline Entry* add_keyed(
    Table* table, uint64_t key, const Char* word, size_t length, int64_t count
) except NULL nogil:
    cdef Entry* entry = NULL
    if table.size:
        entry = locate(table, key, home_of(table, key), word, length)
    if entry == NULL or not entry.key:
        entry = add_entry(table, key, word, length)
    entry.count += count
    table.total += count
    return entry


cdef inline int add_table(Table* table, const Table* other, bint once) except -1 nogil:
    """Adds the other table's counts, or 1 for each of its words."""
    cdef Char unpacked[PACKED]
    cdef const Char* word
    cdef size_t slot, length
    for slot in range(other.capacity):
        if other.entries[slot].key:
            length = word_of(other, other.entries[slot].key, unpacked, &word)
            add(table, word, length, 1 if once else other.entries[slot].count)
    return 0


cdef inline void free_table(Table* table) noexcept nogil:
    """Leaves it empty, and fit for use."""
    cdef uint64_t seed = table.seed
    free(table.entries)
    free(table.spellings.items)
    memset(table, 0, sizeof(Table))
    table.seed = seed
