"""Tokens as counts of each word with each of its tags."""

from libc.string cimport memcpy, memset

from fastseg._core.counting.counter cimport Counter
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.counting.table cimport Table, add
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.workspace cimport Token, Workspace, chars_of, rewind, tokens_of


cdef enum:
    LONGEST_WORD = 40  # a longer one isn't counted


cdef int count_rows(Recipe recipe, Cursor cursor, Workspace* work, Table* table) except -1 nogil:
    cdef Char key[LONGEST_WORD + 1]
    cdef size_t length, i
    cdef Token token
    memset(key, 0, sizeof(key))
    while cursor.row < cursor.count:
        rewind(work)
        recipe.advance(work, &cursor)
        for i in range(work.token_count):
            token = tokens_of(work)[i]
            length = token.end - token.start
            if length <= LONGEST_WORD:
                memcpy(key, chars_of(work) + token.start, length * sizeof(Char))
                key[length] = token.tag + 1
                add(table, key, length + 1, 1)
    return 0


def count_tagged(Recipe recipe not None, Rows rows not None):
    """A Counter for `by_word`. Each key is a word, and then a character that numbers its tag."""
    cdef Worker worker = acquire()
    cdef Counter counter = Counter()
    with nogil:
        count_rows(recipe, rows.cursor(), &worker.work, &counter.table)
    release(worker)
    return counter


def by_word(Recipe recipe not None, Counter counter not None):
    """For each word, the count of each of its tags, commonest first."""
    cdef dict found = {}
    for key, count in zip(*counter.ranked()):
        length = len(key) - 1
        found.setdefault(key[:length], {})[recipe.tag_name(ord(key[length]) - 1)] = count
    return found
