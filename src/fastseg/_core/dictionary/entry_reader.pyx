"""Reads the usual lines of a dictionary quickly: `word`, `word 5` and `word 5 n`.

_wordlists/fields.py has the rules. Whatever line is not plainly of those forms goes to it.
"""

from cpython.unicode cimport PyUnicode_Substring
from libc.stdint cimport uint64_t

from fastseg._core.dictionary.entries cimport Entries
from fastseg._core.strings cimport MAX_WORD, text_of
from fastseg._kernel.text.characters cimport BLOCK, Char, fold_ascii, in_block, is_ascii_digit
from fastseg._kernel.text.encoding cimport Text, next_char, piece

from sys import intern


cdef enum:
    MAX_DIGITS = 18  # that are sure to fit 64 bits


cdef inline Char char_at(Text text, size_t i) noexcept:
    """The last line ends as the others do."""
    return next_char(text, &i) if i < text.length else c'\n'


cdef inline bint skip_blanks(Text text, size_t* i) noexcept:
    """Gives whether there was a tab among them."""
    cdef bint has_tab = False
    while char_at(text, i[0]) in (c' ', c'\t'):
        has_tab |= char_at(text, i[0]) == c'\t'
        i[0] += 1
    return has_tab


cdef bint take_plain_entry(
    Entries entries, str string, Text text, size_t* position, bint needs_frequency
) except -1:
    """If it takes the line, `position` ends at the line's end; and else, somewhere in it."""
    cdef size_t start = position[0], word_end, first, last
    cdef uint64_t frequency = 0
    while in_block(char_at(text, position[0]), BLOCK):
        position[0] += 1
    word_end = position[0]
    if not 0 < word_end - start <= MAX_WORD:
        return False
    cdef bint uses_tabs = skip_blanks(text, position)
    if char_at(text, position[0]) == c'\n' and not needs_frequency:
        entries.append(piece(text, start, word_end), None, None)
        return True

    first = position[0]
    while is_ascii_digit(char_at(text, position[0])):
        frequency = 10 * frequency + char_at(text, position[0]) - c'0'
        position[0] += 1
    last = position[0]
    if not 0 < last - first <= MAX_DIGITS:
        return False
    cdef bint has_tab = skip_blanks(text, position)

    tag = None
    if char_at(text, position[0]) != c'\n':
        if position[0] == last or has_tab != uses_tabs:
            return False
        first = position[0]
        while c'a' <= fold_ascii(char_at(text, position[0])) <= c'z':
            position[0] += 1
        tag = intern(PyUnicode_Substring(string, first, position[0]))
        has_tab = skip_blanks(text, position)
    if char_at(text, position[0]) != c'\n' or has_tab and not uses_tabs:
        return False
    entries.append(piece(text, start, word_end), frequency, tag)
    return True


def read_entries(str string, read_line, bint needs_frequency):
    """`read_line(line, number)` gives the entry of each other line that isn't blank."""
    cdef Text text = text_of(string)
    cdef size_t position = 0, number = 0, start
    cdef Entries entries = Entries()
    while position < text.length:
        start, number = position, number + 1
        if not take_plain_entry(entries, string, text, &position, needs_frequency):
            while char_at(text, position) != c'\n':
                position += 1
            if line := PyUnicode_Substring(string, start, position).lstrip():
                entries.append_entry(read_line(line, number))
        position += 1
    return entries
