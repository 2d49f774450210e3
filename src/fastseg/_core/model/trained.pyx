"""A trained model's file: putting it together, checking it, and the segmenter that it makes."""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memcpy, memset

from fastseg._core.strings cimport address_of
from fastseg._kernel.dictionary.lookup cimport Dictionary
from fastseg._kernel.model.marks cimport are_inseparable
from fastseg._kernel.model.packing cimport pack, table_size
from fastseg._kernel.model.scoring cimport cut_by_model
from fastseg._kernel.model.weights cimport (
    EDGE,
    FIRST_LISTED,
    FORMAT,
    STAND_INS,
    Entry,
    Header,
    file_size,
    find_arrays,
    has_valid_counts,
    has_valid_slots,
    is_word_key,
    may_list,
    start_symbols,
    symbol_of,
)
from fastseg._kernel.segmenter cimport Cutter
from fastseg._kernel.text.characters cimport BLOCK, Char, in_block
from fastseg._kernel.workspace cimport Workspace

import sys
from zlib import crc32

cdef bytes MAGIC = b"fastseg\x89"  # the last byte is in no text file
HEADER_SIZE = sizeof(Header)


def declared_size(start):
    """The size of the model file that starts with these bytes."""
    cdef bytes head = bytes(start[:HEADER_SIZE])
    cdef Header header
    if not head:
        raise ValueError("it is empty")
    if not MAGIC.startswith(head[: len(MAGIC)]):
        raise ValueError("it is not a fastseg model")
    if len(head) < HEADER_SIZE:
        raise ValueError("it is truncated")
    if sys.byteorder != "little":
        raise ValueError("models need a little-endian machine")
    memcpy(&header, <const char*>head, sizeof(Header))
    if header.format != FORMAT:
        raise ValueError(
            f"it has format {header.format}, and this fastseg reads format {<int>FORMAT}: "
            "it is damaged, or needs a newer fastseg"
        )
    if not has_valid_counts(&header):
        raise ValueError("it is damaged: its header has impossible sizes")
    return file_size(&header)


cdef checksum_of(view):
    cdef const Header* header = <const Header*>address_of(view)
    return crc32(view[<const uint8_t*>(&header.checksum + 1) - <const uint8_t*>header :])


def assemble(bytes entries not None, bytes chars not None, str alphabet not None):
    """A model file from its arrays. The entries are the stand-ins, then pairs, then words."""
    cdef const Entry* listed = <const Entry*><const char*>entries
    cdef size_t count = len(entries) // sizeof(Entry), first_word = STAND_INS
    cdef Header header
    cdef Weights file
    cdef bytearray data
    while first_word < count and not is_word_key(listed[first_word].key):
        first_word += 1
    memset(&header, 0, sizeof(Header))
    memcpy(header.magic, <const char*>MAGIC, sizeof(header.magic))
    header.format, header.entry_count, header.alphabet_size = FORMAT, count, len(alphabet)
    for looseness in range(1, 50):
        header.pairs = table_size(first_word - STAND_INS, looseness)
        header.words = table_size(count - first_word, looseness)
        if not has_valid_counts(&header):
            break
        data = bytearray((<char*>&header)[: sizeof(Header)] + entries + chars)
        data = data.ljust(file_size(&header) - 2 * len(alphabet), b"\0")
        data += alphabet.encode("utf-16-le")
        find_arrays(&file, <Header*><char*>data)
        if pack(file.pairs, listed, STAND_INS, first_word):
            if pack(file.words, listed, first_word, count):
                (<Header*>file.header).checksum = checksum_of(memoryview(data))
                return bytes(data)
    raise ValueError(f"{count:,} pairs of characters and words don't fit in one model")


cdef int cut(
    const Cutter* cutter, const Dictionary* dictionary, Workspace* work, const int32_t* steps,
    size_t start, size_t end,
) except -1 nogil:
    return cut_by_model(<const Weights*>cutter.state, dictionary, work, steps, start, end)


cdef bint after_edge(const Cutter* cutter, Char before, Char after) noexcept nogil:
    if in_block(before, BLOCK) or are_inseparable(before, after):
        return False
    return symbol_of((<Weights*>cutter.state).symbols, before) == EDGE


cdef class Trained(Segmenter):
    """`data` is bytes or a read-only mapping. A ValueError says what is wrong with it."""

    def __cinit__(self, data):
        cdef size_t i
        self.data = view = memoryview(data)
        size = declared_size(view)
        if len(view) < size:
            raise ValueError(f"it is truncated: it has {len(view):,} of {size:,} bytes")
        if len(view) > size:
            raise ValueError(f"it is damaged: it goes on after its {size:,} bytes")
        find_arrays(&self.weights, <const Header*>address_of(view))
        if self.weights.header.checksum != checksum_of(view):
            raise ValueError("it is damaged: its checksum is wrong")
        if not has_valid_slots(&self.weights):
            raise ValueError("it is damaged: its table leads to an entry that it lacks")
        start_symbols(self.weights.symbols)
        for i in range(self.weights.header.alphabet_size):
            if not may_list(self.weights.symbols, self.weights.alphabet[i]):
                raise ValueError("it is damaged: its alphabet has a wrong character")
            self.weights.symbols[self.weights.alphabet[i]] = FIRST_LISTED + i
        self.native.cut, self.native.may_divide, self.native.state = cut, after_edge, &self.weights
        self.native.block, self.native.is_routed, self.native.joins_decimals = BLOCK, True, True

    @property
    def checksum(self):
        return self.weights.header.checksum

    @property
    def alphabet(self):
        return "".join(
            [chr(self.weights.alphabet[i]) for i in range(self.weights.header.alphabet_size)]
        )
