"""Tokens as the uses of one word, and as counts of the other words that hold it.

A row is cut only if it has all the word's characters once it is normalized. For that, each of the
word's first few characters has a mark, which is a bit, and so do its other cases and scripts.
"""

cimport cython
from cpython.array cimport array
from libc.stdint cimport uint8_t
from libc.stdlib cimport free
from libc.string cimport memcmp

from fastseg._core.counting.counter cimport Counter
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.strings cimport text_of
from fastseg._core.text_column cimport column_of
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.counting.table cimport Table, add
from fastseg._kernel.memory cimport Buffer, reserve, resize
from fastseg._kernel.normalizing.normalize cimport Normalizer, folded
from fastseg._kernel.normalizing.originals cimport Original, typed_place
from fastseg._kernel.rewriting.spelling cimport place_of
from fastseg._kernel.text.characters cimport (
    PLANE,
    Char,
    is_ascii_alphanumeric,
    is_han,
    simple_lowercase,
)
from fastseg._kernel.text.encoding cimport Text, decode, moved, piece
from fastseg._kernel.workspace cimport Span, Token, Workspace, chars_of, rewind, tokens_of


cdef enum:
    MARKS = 8
    PARTS = 3  # of a use: the text before it, the word, and the text after


cdef struct Found:
    Buffer rows  # long long
    Buffer parts  # Text
    size_t count
    Table* holders


@cython.final
cdef class Finder:
    """Threads may share it. A word may have the characters of `inserted` where its text doesn't."""

    cdef Recipe recipe
    cdef const Normalizer* normalizer  # the recipe's
    cdef Char* word
    cdef Char* keys  # the same, as `key_of` gives them
    cdef size_t length
    cdef uint8_t marks[PLANE]
    cdef uint8_t needed  # the marks that a row must have

    def __cinit__(self, Recipe recipe not None, str word not None, str inserted not None):
        self.recipe, self.length = recipe, len(word)
        self.normalizer = <Normalizer*>recipe.parts.normalizer
        self.word = <Char*>resize(NULL, 2 * self.length, sizeof(Char))
        self.keys = self.word + decode(text_of(word), self.word)
        cdef size_t i
        cdef Char c
        for i in range(self.length):
            self.keys[i] = self.key_of(self.word[i])
        # Other characters may come of rewriting, as a space or a final sigma does.
        sure = {self.keys[i] for i in range(self.length) if is_plain(self.keys[i])}
        sure -= {self.key_of(ord(char)) for char in inserted}
        cdef bytearray by_key = bytearray(PLANE)
        for i, c in enumerate(sorted(sure)[:MARKS]):
            by_key[c] = 1 << i
            self.needed |= 1 << i
        for c in range(PLANE):
            self.marks[c] = (<uint8_t*>by_key)[min(self.key_of(c), <Char>PLANE - 1)]

    def __dealloc__(self):
        free(self.word)

    cdef inline Char key_of(self, Char c) noexcept nogil:
        """The character in one case and, if the text is normalized, in one script and width."""
        if self.normalizer.folds:
            c = folded(self.normalizer, c)
        return simple_lowercase(c)

    cdef inline uint8_t marks_of(self, const Char* chars, size_t count) noexcept nogil:
        cdef uint8_t marks = 0
        cdef size_t i
        for i in range(count):
            marks |= self.marks[chars[i] % PLANE]  # a stray mark only costs time
        return marks

    cdef bint may_hold(self, Workspace* work, Text text) except -1 nogil:
        if not self.needed or text.length > self.recipe.window:  # which bounds the memory
            return True
        rewind(work)
        work.original_count = 0
        cdef Py_ssize_t length = self.recipe.read(work, text), i
        if length < 0:
            return True  # and the cut will name the row
        cdef uint8_t marks = self.marks_of(chars_of(work), length)
        for i in range(work.original_count):  # these are put back after the cut
            marks |= self.marks_of(&(<Original*>work.originals.items)[i].typed, 1)
        return marks == self.needed

    cdef bint is_inside(self, const Char* other, size_t length) noexcept nogil:
        cdef size_t start, i
        for start in range(length - self.length + 1):
            i = 0
            while i < self.length and self.key_of(other[start + i]) == self.keys[i]:
                i += 1
            if i == self.length:
                return True
        return False

    cdef int search(
        self, Workspace* work, Cursor cursor, size_t context, Found* found
    ) except -1 nogil:
        """In the cursor's one text, since only then does the workspace know what was typed."""
        cdef Text text = cursor.texts[0]
        cdef size_t position, characters, length, i
        cdef const Char* word
        cdef Token token
        cdef Span place
        while not cursor.row:
            position, characters = cursor.offset, 0  # one place: in the text, and in the window
            self.recipe.advance(work, &cursor)
            for i in range(work.token_count):
                token = tokens_of(work)[i]
                word, length = chars_of(work) + token.start, token.end - token.start
                if length < self.length or self.marks_of(word, length) != self.needed:
                    continue
                if length == self.length and not memcmp(word, self.word, length * sizeof(Char)):
                    place = typed_place(work, place_of(work, token))
                    position = moved(text, position, <Py_ssize_t>place.start - characters)
                    characters = place.start
                    keep(found, cursor.first_row, text, position, place.end - place.start, context)
                elif self.is_inside(word, length):
                    add(found.holders, word, length, 1)
        return 0

    def find(self, Rows rows not None, size_t context):
        """Each use's row and its three columns, and the counts of the other words."""
        cdef Worker worker = acquire()
        cdef Counter holders = Counter()
        cdef Found found = Found(Buffer(NULL, 0), Buffer(NULL, 0), 0, &holders.table)
        cdef Cursor cursor
        cdef size_t i
        try:
            with nogil:
                reserve(&found.parts, PARTS, sizeof(Text))
                for i in range(rows.size):
                    if rows.texts[i].length and self.may_hold(&worker.work, rows.texts[i]):
                        cursor = Cursor(rows.texts + i, 1, rows.first_row + i, 0, 0, False)
                        self.search(&worker.work, cursor, context, &found)
            release(worker)
            numbers = array("q", (<char*>found.rows.items)[:found.count * sizeof(long long)])
            columns = [
                column_of(<Text*>found.parts.items + i, found.count, PARTS, rows)
                for i in range(PARTS)
            ]
            return numbers, columns, holders
        finally:
            free(found.rows.items)
            free(found.parts.items)


cdef inline bint is_plain(Char c) noexcept:
    return is_han(c) or is_ascii_alphanumeric(c)


cdef inline int keep(
    Found* found, size_t row, Text text, size_t start, size_t characters, size_t context
) except -1 nogil:
    cdef size_t end = moved(text, start, characters), first = PARTS * found.count
    cdef Text* parts = <Text*>reserve(&found.parts, first + PARTS, sizeof(Text)) + first
    parts[0] = piece(text, moved(text, start, -<Py_ssize_t>context), start)
    parts[1] = piece(text, start, end)
    parts[2] = piece(text, end, moved(text, end, context))
    (<long long*>reserve(&found.rows, found.count, sizeof(long long)))[found.count] = row
    found.count += 1
    return 0
