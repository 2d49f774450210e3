"""Tokens as Python objects: words, tagged pairs and offsets."""

cimport cython
from cpython.exc cimport PyErr_CheckSignals
from cpython.list cimport PyList_New, PyList_SET_ITEM
from cpython.ref cimport Py_INCREF, Py_XDECREF, PyObject
from cpython.unicode cimport PyUnicode_DATA, PyUnicode_New
from libc.stdint cimport int64_t, uint16_t, uint32_t, uint64_t

from fastseg._core.dictionary.live_dictionary cimport LiveDictionary
from fastseg._core.pair cimport pair
from fastseg._core.pipeline.recipe cimport Cursor, Recipe
from fastseg._core.pipeline.rows cimport Rows
from fastseg._core.pipeline.segmenters cimport Segmenter
from fastseg._core.strings cimport string_of, text_of
from fastseg._core.worker cimport STRING_BITS, KnownString, Worker, acquire, release
from fastseg._kernel.counting.table cimport PACKED, mix, pack
from fastseg._kernel.normalizing.originals cimport typed_place
from fastseg._kernel.rewriting.spelling cimport place_of
from fastseg._kernel.text.characters cimport Char
from fastseg._kernel.text.encoding cimport Text
from fastseg._kernel.workspace cimport Span, Token, chars_of, tokens_of, tokens_through

from fastseg._core.pipeline.segmenters import Accurate, Full
from fastseg._base.limits import NO_PADDLE

cdef Segmenter GUESSING = Accurate(True), NOT_GUESSING = Accurate(False), FULL = Full()


cdef enum:
    # Below this length, handing the GIL to another thread costs more than the work.
    BRIEF = 2048
    BATCH = 128
    MAX_CREDIT = 16

ctypedef list (*Builder)(Recipe recipe, Worker worker, size_t offset)


cdef inline KnownString* place_for(KnownString* strings, uint64_t key) noexcept:
    return &strings[mix(key) >> 64 - STRING_BITS]


cdef inline str short_string(const Char* word, size_t length):
    """`string_of`, with no loop to mispredict for the usual one to three Chinese characters."""
    cdef size_t middle = length // 2, last = length - 1
    if not 0x100 <= word[0] | word[middle] | word[last] < 0x10000:  # the largest needs 16 bits
        return string_of(word, length)
    string = PyUnicode_New(length, 0xFFFF)
    cdef uint16_t* data = <uint16_t*>PyUnicode_DATA(string)
    data[0], data[middle], data[last] = word[0], word[middle], word[last]
    return <str>string


cdef inline str new_word(KnownString* strings, const Char* word, size_t length):
    """A word takes the place of one that has been challenged more often than used."""
    if length - 1 >= PACKED:  # or is 0
        return string_of(word, length)
    cdef uint64_t key = pack(word, length)
    cdef KnownString* known = place_for(strings, key)
    cdef str string = short_string(word, length)
    known.credit -= 1
    if known.credit < 0:
        Py_INCREF(string)
        Py_XDECREF(known.string)
        known[0] = KnownString(key, <PyObject*>string, 1)
    return string


cdef list words_between(Worker worker, size_t first, size_t last):
    """The commonest words share their strings. Those are picked out first, without a branch."""
    cdef const Char* chars = chars_of(&worker.work)
    cdef const Token* tokens = tokens_of(&worker.work) + first
    cdef KnownString* strings = worker.strings
    cdef KnownString* known
    cdef list words = PyList_New(last - first)
    cdef uint32_t hits[BATCH]
    cdef uint32_t misses[BATCH]
    cdef KnownString* found[BATCH]
    cdef size_t start = 0, end, hit_count, miss_count, length, i, hit
    cdef uint64_t key
    while start < last - first:
        end, hit_count, miss_count = min(start + BATCH, last - first), 0, 0
        for i in range(start, end):
            length = tokens[i].end - tokens[i].start
            key = pack(chars + tokens[i].start, min(length, <size_t>PACKED))
            known = place_for(strings, key)
            hit = (known.key == key) & (length - 1 < PACKED)
            hits[hit_count], found[hit_count], misses[miss_count] = i, known, i
            hit_count, miss_count = hit_count + hit, miss_count + 1 - hit
        for i in range(hit_count):
            found[i].credit = min(found[i].credit + 1, MAX_CREDIT)
            Py_INCREF(<object>found[i].string)
            PyList_SET_ITEM(words, hits[i], <object>found[i].string)
        for i in range(miss_count):
            length = tokens[misses[i]].end - tokens[misses[i]].start
            word = new_word(strings, chars + tokens[misses[i]].start, length)
            Py_INCREF(word)
            PyList_SET_ITEM(words, misses[i], word)
        start = end
    return words


cdef list build_words(Recipe recipe, Worker worker, size_t offset):
    return words_between(worker, 0, worker.work.token_count)


cdef list build_pairs(Recipe recipe, Worker worker, size_t offset):
    cdef list items = build_words(recipe, worker, offset)
    cdef pair tagged
    cdef Py_ssize_t i
    for i in range(len(items)):
        tagged = pair.__new__(pair)
        tagged.word, tagged.flag = items[i], recipe.tag_name(tokens_of(&worker.work)[i].tag)
        items[i] = tagged
    return items


cdef list build_tagged(Recipe recipe, Worker worker, size_t offset):
    cdef list items = build_words(recipe, worker, offset)
    cdef Py_ssize_t i
    for i in range(len(items)):
        items[i] = (items[i], recipe.tag_name(tokens_of(&worker.work)[i].tag))
    return items


cdef list build_located(Recipe recipe, Worker worker, size_t offset):
    cdef list items = build_words(recipe, worker, offset)
    cdef const Token* tokens = tokens_of(&worker.work)
    cdef Py_ssize_t i
    cdef Span place
    for i in range(len(items)):
        place = typed_place(&worker.work, place_of(&worker.work, tokens[i]))
        items[i] = (items[i], offset + place.start, offset + place.end)
    return items


cdef list build_spans(Recipe recipe, Worker worker, size_t offset):
    cdef const Token* tokens = tokens_of(&worker.work)
    cdef bytearray block = bytearray(2 * worker.work.token_count * sizeof(int64_t))
    cdef int64_t* bounds = <int64_t*><char*>block
    cdef size_t i
    for i in range(worker.work.token_count):
        bounds[2 * i], bounds[2 * i + 1] = offset + tokens[i].start, offset + tokens[i].end
    return [block]


cdef inline list collect(Recipe recipe, string, Builder build):
    cdef Text text = text_of(string)
    cdef Cursor cursor = Cursor(&text, 1, 0, 0, 0, False)
    cdef Worker worker = acquire()
    cdef size_t offset
    cdef list items
    if text.length < min(<size_t>BRIEF, recipe.window):
        recipe.advance(&worker.work, &cursor)
        items = build(recipe, worker, 0)
    else:
        items = []
        while not cursor.row:
            PyErr_CheckSignals()
            offset = cursor.offset
            with nogil:
                recipe.advance(&worker.work, &cursor)
            items += build(recipe, worker, offset)
    release(worker)
    return items


def words(Recipe recipe not None, text):
    return collect(recipe, text, build_words)


cdef inline list jieba_words(tokenizer, sentence, bint cut_all, bint hmm, bint use_paddle):
    if use_paddle:
        raise NotImplementedError(NO_PADDLE)
    cdef LiveDictionary dictionary = <LiveDictionary?>tokenizer._live_dictionary
    cdef Segmenter segmenter = FULL if cut_all else GUESSING if hmm else NOT_GUESSING
    if type(sentence) is not str or len(<str>sentence) >= BRIEF:
        return tokenizer._words_of(Recipe(dictionary, segmenter), sentence)
    cdef Text text = text_of(sentence)
    cdef Cursor cursor = Cursor(&text, 1, 0, 0, 0, False)
    cdef Worker worker = acquire()
    if worker.recipe is None:
        worker.recipe = Recipe.__new__(Recipe)
    cdef Recipe recipe = <Recipe>worker.recipe
    recipe.start(dictionary, segmenter, None)
    recipe.advance(&worker.work, &cursor)
    recipe.stop()
    cdef list items = words_between(worker, 0, worker.work.token_count)
    release(worker)
    return items


# These two are Tokenizer's methods. A Python frame would cost a clause a tenth of its time.
@cython.binding(True)
def lcut(self, sentence, cut_all=False, HMM=True, use_paddle=False):
    """The words. `cut_all` gives every dictionary word, and `HMM` guesses at unknown ones."""
    return jieba_words(self, sentence, cut_all, HMM, use_paddle)


@cython.binding(True)
def cut(self, sentence, cut_all=False, HMM=True, use_paddle=False):
    """As `lcut`, as an iterator."""
    return iter(jieba_words(self, sentence, cut_all, HMM, use_paddle))


def pairs(Recipe recipe not None, text):
    return collect(recipe, text, build_pairs)


def tagged_words(Recipe recipe not None, text):
    return collect(recipe, text, build_tagged)


def located_words(Recipe recipe not None, text):
    return collect(recipe, text, build_located)


def spans(Recipe recipe not None, text):
    """Each token's start and end, as 64-bit integers."""
    return bytearray().join(collect(recipe, text, build_spans))


def word_lists(Recipe recipe not None, Rows rows not None):
    """Each row's words. All rows are cut first, to let go of the GIL just once."""
    cdef Worker worker = acquire()
    cdef bytearray room = bytearray((rows.size + 1) * sizeof(size_t))
    cdef size_t* bounds = <size_t*><char*>room
    cdef Cursor cursor = rows.cursor()
    cdef size_t row, i
    cursor.keeps_tokens = True
    with nogil:
        while cursor.row < rows.size:
            row = cursor.row
            recipe.advance(&worker.work, &cursor)
            for i in range(worker.work.text_count):
                bounds[row + i + 1] = tokens_through(&worker.work, i)
    lists = [words_between(worker, bounds[row], bounds[row + 1]) for row in range(rows.size)]
    release(worker)
    return lists
