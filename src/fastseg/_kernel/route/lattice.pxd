"""The word DAG: the dictionary words that start at each position of a stretch of text.

Walking from one position after another stalls on a cache miss and a wrong branch at nearly every
step. So all positions take one step together, then the survivors their next: the misses overlap,
and no branch depends on the text. Loops that only compute stand apart, for compilers to vectorize,
and so do those that only prefetch, which wait for nothing.
"""

from libc.stdint cimport uint16_t, uint32_t

from fastseg._kernel.dictionary.compact cimport (
    MAX_FREQUENCIES,
    NO_WORD,
    Children,
    Compact,
    Rows,
    State,
    cell_of,
    ends_in,
    entry_in,
    frequency_of,
    key_of,
    letter_of,
    may_go_on,
    place_of_child,
    row_of,
    third_bit,
)
from fastseg._kernel.dictionary.edits cimport Edits, is_marked, pair_marks, row_at, single_mark
from fastseg._kernel.portable cimport prefetch
from fastseg._kernel.text.characters cimport Char


cdef enum:
    TILE = 512  # positions at a time, to stay in the first-level cache
    FEW = 64  # positions
    VECTOR = 8
    PADDING = 2 * VECTOR  # gaps after the last code
    SHORT = 4  # the longest word that the lattice lists
    # Flags on top of a pair's frequency. Nine positions in ten have neither.
    LISTED = MAX_FREQUENCIES  # `longer` has a word
    UNLISTED = 2 * LISTED  # a long or newly edited word may start here: the route must look itself


cdef struct Lattice:
    uint32_t letters[TILE + VECTOR]
    # For the pair of letters at each position:
    uint32_t keys[TILE]
    uint32_t cells[TILE]
    uint32_t pairs[TILE]  # the index of its frequency
    uint32_t longer[SHORT - 2][TILE]  # the same for three letters and for four, where LISTED


cdef struct Walks:
    size_t count
    uint32_t starts[TILE]
    Children children[TILE]  # of the prefix that each has reached


cdef inline size_t in_whole_vectors(size_t count) noexcept nogil:
    """Running a little past the end spares a vectorized loop its scalar tail."""
    return (count + VECTOR - 1) // VECTOR * VECTOR


cdef inline void locate_pairs(
    const Compact* compact, const Char* codes, size_t count, Lattice* lattice
) noexcept nogil:
    cdef Rows rows = compact.rows
    cdef const uint16_t* shifts = compact.shifts
    cdef const uint32_t* cells = compact.cells
    cdef uint32_t key, cell
    cdef size_t i
    for i in range(in_whole_vectors(count) + VECTOR):
        lattice.letters[i] = letter_of(codes[i])
    for i in range(in_whole_vectors(count)):
        lattice.keys[i] = key_of(lattice.letters[i], lattice.letters[i + 1])
    for i in range(in_whole_vectors(count)):
        key = lattice.keys[i]
        cell = lattice.cells[i] = cell_of(rows, key, shifts[row_of(rows, key)])
        prefetch(&cells[cell])
    if count < FEW:  # too few to hide each other's misses, so fetch what later steps may need
        for i in range(count):
            prefetch(&compact.pair_children[lattice.cells[i]])
            prefetch(&compact.single_logs[lattice.letters[i]])


cdef inline void add_pairs(
    const Compact* compact, size_t count, Lattice* lattice, Walks* walks
) noexcept nogil:
    """Starts a walk wherever a longer word may follow."""
    cdef Rows rows = compact.rows
    cdef uint32_t found[TILE]  # each cell's contents, and then whether to go on
    cdef uint32_t entry
    cdef size_t kept = 0, i
    for i in range(in_whole_vectors(count)):
        found[i] = compact.cells[lattice.cells[i]]
    for i in range(in_whole_vectors(count)):
        entry = entry_in(rows, found[i], lattice.keys[i])
        lattice.pairs[i] = entry >> rows.filter_bits
        found[i] = entry >> third_bit(rows, lattice.letters[i + 2]) & 1
    for i in range(count):
        walks.starts[kept] = i  # written every time, and kept only if the walk goes on
        kept += found[i]
    for i in range(kept):
        prefetch(&compact.pair_children[lattice.cells[walks.starts[i]]])
    for i in range(kept):
        walks.children[i] = compact.pair_children[lattice.cells[walks.starts[i]]]
    walks.count = kept


cdef inline void add_longer_words(
    const Compact* compact, size_t length, Lattice* lattice, Walks* walks
) noexcept nogil:
    """Takes each walk on to this length, and keeps those that may go further."""
    cdef const State* states = compact.states
    cdef uint32_t places[TILE]
    cdef State found[TILE]
    cdef uint32_t start, is_found, frequency
    cdef size_t kept = 0, i
    cdef State state
    for i in range(walks.count):
        places[i] = place_of_child(walks.children[i], lattice.letters[walks.starts[i] + length - 1])
        prefetch(&states[places[i]])
    for i in range(walks.count):
        found[i] = states[places[i]]
    for i in range(walks.count):
        start, state = walks.starts[i], found[i]
        is_found = ends_in(state, lattice.letters[start + length - 1])
        lattice.longer[1][start] = NO_WORD  # until the walk gets that far
        frequency = lattice.longer[length - 3][start] = frequency_of(state) * is_found
        lattice.pairs[start] |= LISTED * (frequency != NO_WORD)
        walks.starts[kept], walks.children[kept] = start, state.children
        kept += is_found & may_go_on(state.children, lattice.letters[start + length])
    walks.count = kept


cdef inline void unlist_edits(const Edits* edits, size_t count, Lattice* lattice) noexcept nogil:
    cdef uint32_t marks[TILE]
    cdef size_t i
    for i in range(in_whole_vectors(count)):
        marks[i] = row_at(edits, pair_marks(lattice.keys[i], 0).row)[0]
    for i in range(in_whole_vectors(count)):
        marks[i] &= pair_marks(lattice.keys[i], lattice.letters[i + 2]).bits
    if edits.has_singles:
        for i in range(count):
            marks[i] |= is_marked(edits, single_mark(lattice.letters[i]))
    for i in range(in_whole_vectors(count)):
        lattice.pairs[i] |= UNLISTED * ((marks[i] != 0) & (lattice.letters[i] != 0))


cdef inline void fill_lattice(
    const Compact* compact, const Edits* edits, const Char* codes, size_t count, Lattice* lattice
) noexcept nogil:
    """For at most TILE positions. Reads up to PADDING codes past the last."""
    cdef Walks walks
    cdef size_t i
    locate_pairs(compact, codes, count, lattice)
    add_pairs(compact, count, lattice, &walks)
    add_longer_words(compact, 3, lattice, &walks)
    add_longer_words(compact, SHORT, lattice, &walks)
    for i in range(walks.count):
        lattice.pairs[walks.starts[i]] = UNLISTED
    if edits != NULL:
        unlist_edits(edits, count, lattice)
