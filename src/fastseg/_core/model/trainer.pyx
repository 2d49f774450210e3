"""Holds labelled sentences and the rows that are learnt from them, and writes the model's file."""

from libc.math cimport sqrtf
from libc.stdint cimport int8_t, uint8_t, uint16_t, uint32_t
from libc.stdlib cimport abs as magnitude
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from fastseg._core.dictionary.snapshot cimport Snapshot
from fastseg._core.strings cimport MAX_WORD, read_word, text_of
from fastseg._core.model.trained cimport Trained
from fastseg._kernel.memory cimport Buffer, reserve
from fastseg._kernel.model.learning cimport (
    BORDER,
    GROUPS,
    IS_CUT,
    IS_RULED,
    Row,
    Sentence,
    Settings,
    Use,
    learn,
    round_row,
)
from fastseg._kernel.model.marks cimport (
    Stretch,
    apply_rules,
    is_route_pair,
    pair_count,
    read_stretch,
)
from fastseg._kernel.model.weights cimport (
    CHAR_WEIGHTS,
    FIRST_LISTED,
    OTHER_HAN,
    OTHER_PAIR,
    PAIR_WEIGHTS,
    ROLES,
    ROW,
    SECOND_ROW,
    STAND_INS,
    WORD_WEIGHTS,
    CharRows,
    Entry,
    Weights,
    is_word_key,
    may_list,
    pair_key,
    stand_in,
    start_symbols,
    symbol_of,
    word_key,
)
from fastseg._kernel.route.route cimport find_route, mask_gaps
from fastseg._kernel.text.characters cimport BLOCK, PLANE, Char
from fastseg._kernel.text.encoding cimport decode
from fastseg._kernel.workspace cimport Workspace, chars_of, free_workspace, room_for_chars

from fastseg._core.model.trained import assemble


# Rows are numbered from those of the stand-ins, two each, and then of the characters, by mark.
# The rows of a stand-in, or of OTHER_HAN, are also a group of all the rows that they stand in for.
cdef enum:
    NONE = -1
    CHARS = 2 * STAND_INS


cdef struct Start:  # of a sentence
    size_t use
    size_t label


cdef class Trainer:
    """`characters` are offered for the alphabet, which goes on from that of `base`."""

    cdef Snapshot dictionary
    cdef Workspace work
    cdef uint16_t symbols[PLANE]
    cdef list alphabet
    cdef dict rows_by_key  # a pair has this row and the next
    cdef dict rows_by_group
    cdef Buffer rows, uses, labels, starts, scores
    cdef size_t row_count, use_count, label_count, sentence_count

    def __cinit__(self, Snapshot dictionary not None, str characters not None, Trained base):
        self.dictionary = dictionary
        self.alphabet, self.rows_by_key, self.rows_by_group = [], {}, {}
        start_symbols(self.symbols)
        cdef Py_UCS4 code
        for code in characters if base is None else base.alphabet + characters:
            if may_list(self.symbols, code):
                self.symbols[code] = FIRST_LISTED + len(self.alphabet)
                self.alphabet.append(code)
        for _ in range(CHARS + ROLES * FIRST_LISTED):
            self.new_row(NONE)
        for mark in range(ROLES * len(self.alphabet)):
            self.new_row(CHARS + ROLES * OTHER_HAN + mark % ROLES)
        if base is not None:
            self.start_from(&base.weights)

    def __dealloc__(self):
        free_workspace(&self.work)
        free(self.rows.items)
        free(self.uses.items)
        free(self.labels.items)
        free(self.starts.items)
        free(self.scores.items)

    cdef Row* row(self, size_t index) noexcept:
        return <Row*>self.rows.items + index

    cdef Py_ssize_t new_row(self, Py_ssize_t other) except -1:
        """It starts as the row `other`, which has stood in for it."""
        cdef Row* row = <Row*>reserve(&self.rows, self.row_count, sizeof(Row)) + self.row_count
        memset(row, 0, sizeof(Row))
        if other != NONE:
            row.base = self.row(other).base
            row.groups[0], row.group_count = other, 1
        self.row_count += 1
        return self.row_count - 1

    cdef Py_ssize_t row_for(self, uint32_t key) except -1:
        cdef object name = key
        index = self.rows_by_key.get(name)
        if index is None:
            index = self.rows_by_key[name] = self.new_row(2 * stand_in(key))
            if not is_word_key(key):
                self.new_row(2 * stand_in(key) + 1)
        return index

    cdef start_from(self, const Weights* base):
        cdef size_t listed = FIRST_LISTED + base.header.alphabet_size, symbol, role, index, i
        cdef const CharRows* chars
        cdef const Entry* entry
        for i in range(STAND_INS):
            self.set_base(2 * i, base.entries + i, i != OTHER_PAIR)
        for symbol in range(FIRST_LISTED + len(self.alphabet)):
            chars = base.chars + (symbol if symbol < listed else <size_t>OTHER_HAN)
            for role in range(ROLES):
                memcpy(self.row(CHARS + ROLES * symbol + role).base, chars.by_role[role], ROW)
        for i in range(STAND_INS, base.header.entry_count):
            entry = base.entries + i
            index = self.row_for(entry.key)
            self.set_base(index, entry, is_word_key(entry.key))
            self.row(index).commonness = base.header.entry_count / <float>i  # by Zipf's law

    cdef void set_base(self, size_t index, const Entry* entry, bint is_word) noexcept:
        if is_word:
            memcpy(self.row(index).base, entry.weights, WORD_WEIGHTS)
        else:
            memcpy(self.row(index).base, entry.weights, PAIR_WEIGHTS)
            memcpy(self.row(index + 1).base, entry.weights + SECOND_ROW, PAIR_WEIGHTS)

    def group(self, str word, float commonness, size_t variant, tuple names):
        """Puts a row in these groups. `variant` is a character's role, or 1 for a route's pair.

        `commonness` counts as that many uses in the sentences.
        """
        cdef Char chars[MAX_WORD]
        cdef size_t length = read_word(word, chars), index, i
        cdef uint32_t first = symbol_of(self.symbols, chars[0])
        if len(names) >= GROUPS or variant >= (ROLES if length == 1 else 2 if length == 2 else 1):
            raise ValueError("no such row, or too many groups")
        if length == 1:
            index = CHARS + ROLES * first
        elif length == 2:
            index = self.row_for(pair_key(first, symbol_of(self.symbols, chars[1])))
        else:
            index = self.row_for(word_key(chars, length))
        for i, name in enumerate(names, 1):
            group = self.rows_by_group.get(name)
            if group is None:
                group = self.rows_by_group[name] = self.new_row(NONE)
            self.row(index + variant).groups[i] = group
        self.row(index + variant).group_count = 1 + len(names)
        self.row(index + variant).commonness += commonness

    def add(self, str text, ends):
        """A sentence, and where its words end."""
        cdef Stretch stretch
        self.read(text, &stretch)
        cdef size_t count = stretch.length + 1, i
        cdef uint8_t* labels = <uint8_t*>reserve(&self.labels, self.label_count + count, 1)
        labels += self.label_count
        memset(labels, 0, count)
        for i in ends:
            labels[min(i, stretch.length)] = IS_CUT
        for i in range(count):
            if stretch.scores[2 * i]:
                labels[i] = IS_RULED | IS_CUT * (stretch.scores[2 * i] > 0)
        reserve(&self.scores, 2 * (count + BORDER), sizeof(float))
        cdef Start* start = <Start*>reserve(&self.starts, self.sentence_count + 1, sizeof(Start))
        start[self.sentence_count] = Start(self.use_count, self.label_count)
        self.note_uses(&stretch)
        self.label_count += count
        self.sentence_count += 1
        start[self.sentence_count] = Start(self.use_count, self.label_count)

    cdef read(self, str text, Stretch* stretch):
        cdef Workspace* work = &self.work
        stretch.length = decode(text_of(text), room_for_chars(work, len(text)))
        stretch.chars = chars_of(work)
        cdef Char* codes = mask_gaps(work, stretch.chars, stretch.length, BLOCK)
        stretch.steps = find_route(&self.dictionary.native, work, codes, stretch.length)
        read_stretch(stretch, self.symbols, work)
        apply_rules(stretch, &self.dictionary.native)

    cdef note_uses(self, const Stretch* stretch):
        """The same rows, in the same places, as `cut_by_model` adds."""
        cdef Py_ssize_t length = stretch.length, start, i
        cdef uint32_t key
        for i in range(-1, length + 1):
            self.note(CHARS + stretch.marks[i], i - 1, CHAR_WEIGHTS, 1)
            if i < length and (key := stretch.keys[i + 1]):
                self.note(self.row_for(key) + is_route_pair(stretch.marks + i), i, PAIR_WEIGHTS, 1)
        for i in range(stretch.long_word_count):
            start, key = stretch.long_words[i], stretch.keys[pair_count(stretch) + i]
            self.note(self.row_for(key), start, min(stretch.steps[start] + 1, WORD_WEIGHTS), 2)

    cdef note(self, size_t row, Py_ssize_t place, uint8_t count, uint8_t stride):
        cdef Use* uses = <Use*>reserve(&self.uses, self.use_count, sizeof(Use))
        uses[self.use_count] = Use(row, BORDER + 2 * place, count, stride)
        self.use_count += 1
        self.row(row).commonness += 1

    def __len__(self):
        return self.sentence_count

    def learn(self, list order, float own_rate, float group_rate, float handicap):
        """Takes a step on each of these sentences."""
        cdef Settings settings = Settings(own_rate, group_rate, handicap)
        cdef const Start* start
        cdef Sentence sentence
        cdef size_t index
        for index in order:
            if index >= self.sentence_count:
                raise IndexError(index)
            start = <Start*>self.starts.items + index
            sentence = Sentence(
                <Use*>self.uses.items + start.use,
                start[1].use - start.use,
                <uint8_t*>self.labels.items + start.label,
                start[1].label - start.label - 1,
            )
            learn(self.row(0), sentence, settings, <float*>self.scores.items)

    cdef Entry entry_of(self, size_t index, bint is_word) noexcept:
        cdef Entry entry
        memset(&entry, 0, sizeof(Entry))
        if is_word:
            round_row(self.row(0), self.row(index), WORD_WEIGHTS, entry.weights)
        else:
            round_row(self.row(0), self.row(index), PAIR_WEIGHTS, entry.weights)
            round_row(self.row(0), self.row(index + 1), PAIR_WEIGHTS, entry.weights + SECOND_ROW)
        return entry

    def write(self, float least_pair_worth, float least_word_worth):
        """The model's file, without the entries that are worth less than this."""
        cdef size_t mark_count = ROLES * (FIRST_LISTED + len(self.alphabet)), i
        cdef bytearray chars = bytearray(mark_count * ROW)
        cdef int8_t* rows = <int8_t*><char*>chars
        cdef list keys = self.worthy_keys(least_pair_worth, least_word_worth)
        cdef bytearray room = bytearray((STAND_INS + len(keys)) * sizeof(Entry))
        cdef Entry* entries = <Entry*><char*>room
        for i in range(mark_count):
            round_row(self.row(0), self.row(CHARS + i), CHAR_WEIGHTS, rows + i * ROW)
        for i in range(STAND_INS):
            entries[i] = self.entry_of(2 * i, i != OTHER_PAIR)
        for i, key in enumerate(keys, STAND_INS):
            entries[i] = self.entry_of(self.rows_by_key[key], is_word_key(key))
            entries[i].key = key
        return assemble(bytes(room), bytes(chars), "".join(self.alphabet))

    cdef list worthy_keys(self, float least_pair_worth, float least_word_worth):
        """An entry's worth grows with its use, and with how it differs from its stand-in."""
        cdef list found = []
        cdef uint32_t key
        cdef size_t index
        cdef float commonness, worth
        cdef bint is_word
        for key, index in self.rows_by_key.items():
            is_word, commonness = is_word_key(key), self.row(index).commonness
            if not is_word:
                commonness += self.row(index + 1).commonness
            worth = sqrtf(commonness) * difference(
                self.entry_of(index, is_word), self.entry_of(2 * stand_in(key), is_word)
            )
            if worth > (least_word_worth if is_word else least_pair_worth):
                found.append((is_word, -commonness, key))
        return [key for _, _, key in sorted(found)]


cdef int difference(Entry first, Entry second) noexcept:
    cdef int total = 0, k
    for k in range(WORD_WEIGHTS):
        total += magnitude(first.weights[k] - second.weights[k])
    return total
