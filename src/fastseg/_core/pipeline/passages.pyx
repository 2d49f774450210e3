"""Finds the passages that several texts share.

Texts are matched by their units: a Chinese character, or a run of other letters and digits. Spaces
and punctuation are skipped, and all numbers are alike, so a form that is filled in again matches.
"""

from libc.stdint cimport uint64_t

from fastseg._core.counting.counter cimport Counter
from fastseg._core.strings cimport address_of, string_of, text_of
from fastseg._kernel.counting.table cimport PACKED, Table, add, mix
from fastseg._kernel.text.characters cimport ALPHANUMERIC, LETTER, Char, traits
from fastseg._kernel.text.encoding cimport Text, decode

from array import array
from itertools import accumulate


cdef enum:
    SHORTEST = 12  # units; people write the same shorter passage independently
    FIRST_UNSPACED = 0x2E80  # the scripts from here on have no spaces between words


cdef struct Unit:
    size_t start
    size_t end
    uint64_t hash


cdef size_t find_units(const Char* chars, size_t count, Unit* units) noexcept nogil:
    cdef size_t found = 0, i
    cdef bint is_open = False, is_spaced
    for i in range(count):
        if not traits(chars[i]) & ALPHANUMERIC:
            is_open = False
            continue
        is_spaced = chars[i] < FIRST_UNSPACED
        if not (is_open and is_spaced):
            units[found] = Unit(i, i, 1)
            found += 1
        if traits(chars[i]) & LETTER:
            units[found - 1].hash = mix(units[found - 1].hash ^ <uint64_t>chars[i] << 1)
        units[found - 1].end, is_open = i + 1, is_spaced
    return found


cdef int blank_repeats(Table* seen, Char* chars, const Unit* units, size_t count) except -1 nogil:
    """Overwrites each run of SHORTEST units that has been seen, and remembers the others."""
    cdef Char key[PACKED]
    cdef uint64_t window = 0  # a rolling hash of the last SHORTEST units
    cdef size_t done = 0, known, last, i
    for last in range(count):
        window = rotated(window, 5) ^ units[last].hash
        if last >= SHORTEST:
            window ^= rotated(units[last - SHORTEST].hash, 5 * SHORTEST)
        if last + 1 < SHORTEST:
            continue
        for i in range(PACKED):
            key[i] = (window >> 20 * i & 0xFFFFF) + 1
        known = seen.size
        add(seen, key, PACKED, 1)
        if seen.size == known:
            for i in range(max(done, units[last + 1 - SHORTEST].start), units[last].end):
                chars[i] = c'\n'
            done = units[last].end
    return 0


cdef inline uint64_t rotated(uint64_t bits, unsigned by) noexcept nogil:
    return bits << by | bits >> 64 - by


def without_repeats(list texts not None):
    """The texts, with line breaks in place of each passage that has come before."""
    cdef Counter seen = Counter()
    joined, starts = "".join(texts), array("Q", accumulate(map(len, texts), initial=0))
    cdef Text whole = text_of(joined)
    cdef size_t count = len(texts), length, i
    view = memoryview(starts)
    cdef const uint64_t* at = <const uint64_t*>address_of(view)
    cdef bytearray char_room = bytearray(len(joined) * sizeof(Char))
    cdef bytearray unit_room = bytearray(max(map(len, texts), default=0) * sizeof(Unit))
    cdef Char* chars = <Char*><char*>char_room
    cdef Unit* units = <Unit*><char*>unit_room
    with nogil:
        decode(whole, chars)
        for i in range(count):
            length = find_units(chars + at[i], at[i + 1] - at[i], units)
            blank_repeats(&seen.table, chars + at[i], units, length)
    return [string_of(chars + at[i], at[i + 1] - at[i]) for i in range(count)]
