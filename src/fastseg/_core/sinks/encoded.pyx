"""Tokens as UTF-8, for Arrow's list columns and for lines of output."""

from libc.stdint cimport INT32_MAX, int32_t, uint8_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.worker cimport Worker, acquire, release
from fastseg._kernel.memory cimport Buffer, reserve
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport encode
from fastseg._kernel.workspace cimport Token, Workspace, chars_of, tokens_of, tokens_through

from fastseg.errors import InvalidText


cdef struct Output:
    const char* separator  # or NULL, where no lines are wanted
    size_t separator_length
    uint8_t ending
    Buffer data  # bytes
    size_t size
    Buffer word_ends  # int32, after a leading 0
    size_t word_count
    int32_t* row_ends  # in words, after a leading 0


cdef inline size_t spelled_length(const Workspace* work) noexcept nogil:
    """Words may overlap, so they can be longer than their text."""
    cdef size_t total = 0, i
    for i in range(work.token_count):
        total += tokens_of(work)[i].end - tokens_of(work)[i].start
    return total


cdef inline int write_window(
    Output* output, const Workspace* work, size_t row, const Cursor* cursor
) except -1 nogil:
    """The window began at `row`, and the cursor has moved past it."""
    cdef size_t length = output.separator_length, words = output.word_count, text, i = 0
    cdef size_t most = 4 * spelled_length(work) + length * work.token_count + work.text_count
    cdef uint8_t* data = <uint8_t*>reserve(&output.data, output.size + most, 1)
    cdef uint8_t* out = data + output.size
    cdef int32_t* ends = <int32_t*>reserve(
        &output.word_ends, words + work.token_count, sizeof(int32_t)
    )
    cdef const Char* chars = chars_of(work)
    cdef const Token* tokens = tokens_of(work)
    cdef size_t first_word, last
    for text in range(work.text_count):
        first_word, last = output.row_ends[row + text], tokens_through(work, text)
        while i < last:
            if length and words > first_word:
                out = <uint8_t*>memcpy(out, output.separator, length) + length
            out = encode(chars + tokens[i].start, tokens[i].end - tokens[i].start, out)
            if out == NULL:
                with gil:
                    raise InvalidText(cursor.first_row + row + text)
            i, words = i + 1, words + 1
            ends[words] = <int32_t>(out - data)
        output.row_ends[row + text + 1] = words
        if output.separator != NULL and not cursor.offset:
            out[0] = output.ending
            out += 1
    output.size, output.word_count = out - data, words
    return 0


def encode_rows(
    Recipe recipe not None, Rows rows not None, bytes separator=None, bytes ending=b"\n"
):
    """The words as UTF-8, then Arrow's 32-bit offsets of words in that and of rows in those.

    With a separator, the first is a line for each row, and the offsets are of no use.
    """
    cdef Worker worker = acquire()
    cdef bytearray row_ends = bytearray((rows.size + 1) * sizeof(int32_t))
    cdef Cursor cursor = rows.cursor()
    cdef Output output
    cdef size_t row
    memset(&output, 0, sizeof(output))
    output.row_ends = <int32_t*><char*>row_ends
    if separator is not None:
        output.separator, output.separator_length = separator, len(separator)
        output.ending = ord(ending)
    try:
        with nogil:
            (<int32_t*>reserve(&output.word_ends, 1, sizeof(int32_t)))[0] = 0
            while cursor.row < rows.size:
                row = cursor.row
                recipe.advance(&worker.work, &cursor)
                write_window(&output, &worker.work, row, &cursor)
        if output.size > INT32_MAX and separator is None:
            raise ValueError("the words of one row take more than 2 GiB")
        release(worker)
        return (
            (<char*>output.data.items)[:output.size],
            (<char*>output.word_ends.items)[:(output.word_count + 1) * sizeof(int32_t)],
            row_ends,
        )
    finally:
        free(output.data.items)
        free(output.word_ends.items)
