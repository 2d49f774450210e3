"""One state of a Tokenizer's dictionary. It changes only while it has a single holder."""

cimport cython
from cpython.long cimport PyLong_AsDouble, PyLong_FromDouble
from libc.math cimport log
from libc.string cimport memmove

from fastseg._core.dictionary.compact_words cimport Ingredient
from fastseg._core.dictionary.entries cimport word_at
from fastseg._core.dictionary.phrase_set cimport phrases_of
from fastseg._core.dictionary.word_store cimport LOOKAHEAD, SPARE_NODES
from fastseg._core.strings cimport MAX_WORD, read_word, string_of, struct_at, text_of
from fastseg._core.worker cimport Worker, acquire, release as release_worker
from fastseg._kernel.boundary.cut cimport cut
from fastseg._kernel.dictionary.compact cimport MAX_FREQUENCIES, NO_WORD, Compact, find_prefix
from fastseg._kernel.dictionary.hmm cimport Hmm
from fastseg._kernel.dictionary.lookup cimport TOTAL_PER_TERM
from fastseg._kernel.dictionary.sieve cimport add_to_sieve, sign_of
from fastseg._kernel.dictionary.trie cimport GAP, Node, find
from fastseg._kernel.portable cimport prefetch
from fastseg._kernel.route.lattice cimport PADDING, TILE, Lattice, fill_lattice
from fastseg._kernel.route.route cimport mask_gaps, route_by_walks
from fastseg._kernel.text.characters cimport BLOCK, TAGGING_BLOCK, Char, fits_in, in_block
from fastseg._kernel.text.encoding cimport Text, decode
from fastseg._kernel.workspace cimport Token, chars_of, rewind, room_for_chars, tokens_of

import math
import sys

from fastseg._core.dictionary import builtin

REMOVED = -1  # in place of a frequency: as 0, and `FREQ` no longer lists the word
# In place of an entry's frequency: the suggested one, but at least 100 in the built-in dictionary,
# so that a rare word which overlaps it doesn't win.
FOUND_TERM = ...
cdef object LARGEST_TOTAL = 10 ** <object>300  # that is sure to fit a double


cdef enum:
    # The compact arrays are built anew once the edits that they lack come to one for this many
    # words and prefixes. That keeps the cost of each edit constant, and of the same order.
    NODES_PER_EDIT = 24
    NODES_PER_LOADED_EDIT = 128  # sooner when they came all at once, since no more may follow
    LEAST_NODES = 1 << 14  # a build costs about as much as these would, however few there are
    GROUP = 64  # entries to a `warm_up`


cdef void warm_up(const Compact* compact, Entries entries, size_t first) noexcept:
    """Draws into the cache what suggesting a GROUP of frequencies will read of the arrays.

    The lattice does that for many words at once, where each alone would wait for memory.
    """
    cdef Word last = word_at(entries, min(first + GROUP, <size_t>len(entries.tags)) - 1)
    cdef const Char* chars = word_at(entries, first).chars
    cdef size_t count = min(<size_t>(last.chars + last.length - chars), <size_t>TILE), i
    cdef Char codes[TILE + PADDING]
    cdef Lattice lattice
    for i in range(count + PADDING):
        codes[i] = chars[i] if i < count and in_block(chars[i], BLOCK) else GAP
    fill_lattice(compact, NULL, codes, count, &lattice)
    for i in range(count):
        prefetch(&compact.single_logs[lattice.letters[i]])
        prefetch(&compact.logs[lattice.pairs[i] % MAX_FREQUENCIES])  # less the flags on top


@cython.final
cdef class Snapshot:
    def __cinit__(self, WordStore main not None):
        self.main, self.user = main, WordStore()
        self.tagged, self.deleted = WordStore(), WordStore()
        self.compact, self.hmm = main.compact, builtin.hmm()
        self.set_total(main.total)
        self.link()

    cdef link(self):
        self.native.main = &self.main.words
        self.native.user, self.native.user_sieve = &self.user.words, &self.user_sieve
        self.native.compact = NULL if self.compact is None else &self.compact.compact
        self.native.edits = NULL if self.edits is None else &self.edits.edits
        self.native.deleted = &self.deleted.words
        self.native.phrases = phrases_of(self.phrases)
        self.native.tagging_phrases = phrases_of(self.tagging_phrases)
        self.native.hmm = <const Hmm*>struct_at(self.hmm, sizeof(Hmm))

    cpdef Snapshot copy(self):
        cdef Snapshot twin = Snapshot(self.main)
        twin.user, twin.user_sieve = self.user.copy(), self.user_sieve
        twin.tagged = self.tagged.copy()
        twin.deleted = self.deleted.copy()
        twin.compact, twin.failed_at = self.compact, self.failed_at
        twin.edits = None if self.edits is None else self.edits.copy()
        twin.phrases, twin.tagging_phrases = self.phrases, self.tagging_phrases
        with cython.critical_section(self):
            twin.respelling, self.owns_phrases = self.respelling, False
        twin.set_total(self.total)
        twin.link()
        return twin

    cdef settle(self):
        """Ends an edit. It takes the user's words into the compact arrays, if enough are new."""
        cdef size_t nodes = max(len(self.main) + len(self.user), <Py_ssize_t>LEAST_NODES)
        cdef size_t marks = 0 if self.edits is None else self.edits.marks
        cdef size_t latest = self.new_marks
        cdef Ingredient both[2]
        self.new_marks = 0
        if marks * NODES_PER_EDIT < nodes and latest * NODES_PER_LOADED_EDIT < nodes:
            return
        if self.compact is None or nodes < 2 * self.failed_at:
            return
        cdef WordStore main = self.main.copy()  # others may be reading it
        both[0], both[1] = main.flatten(), self.user.flatten()
        cdef CompactWords compact = CompactWords.of(both, 2)
        if compact is None:
            self.failed_at = nodes
        else:
            self.compact, self.edits = compact, None
        self.link()

    def hasten(self):
        """The edit in hand will end by taking the user's words into the compact arrays."""
        self.new_marks = 1 << 24  # as if a vast list had been loaded

    @property
    def is_compacted(self):
        """Whether it has compact arrays of its own, which lack no word."""
        return self.edits is None and self.compact is not self.main.compact

    def freeze(self):
        """Holds it for good, so that every edit goes to a copy."""
        self.settle()
        self.hold()

    cdef void hold(self) noexcept:
        with cython.critical_section(self):
            self.holders += 1

    cdef void release(self) noexcept:
        with cython.critical_section(self):
            self.holders -= 1

    cdef bint is_shared(self) noexcept:
        with cython.critical_section(self):
            return self.holders > 1

    cdef frequency_of(self, Word word, default):
        cdef const Node* user = find(&self.user.words.trie, word.chars, word.length)
        if user != NULL and user.frequency:
            frequency = self.user.frequency_at(user)
            return default if frequency == REMOVED else frequency
        if word.length and self.main.words.compact and fits_in(word.chars, word.length, BLOCK):
            index = find_prefix(self.main.words.compact, word.chars, word.length).frequency
            if index != NO_WORD:  # the arrays are quicker to reach than the trie
                return self.main.frequencies.values[index]
        cdef const Node* main = find(&self.main.words.trie, word.chars, word.length)
        if main == NULL and user == NULL:
            return default
        return self.main.frequency_at(main) or 0

    cpdef frequency(self, word, default):
        """As jieba's FREQ.get: 0 for a mere prefix."""
        cdef Char chars[MAX_WORD]
        if not isinstance(word, str) or len(word) > MAX_WORD:
            return default
        return self.frequency_of(Word(&chars[0], read_word(word, chars)), default)

    cdef mark(self, Word word):
        """Tells the route to look for the word among the user's."""
        if word.length and fits_in(word.chars, word.length, BLOCK):
            if self.edits is None:
                self.edits = EditFilter()
                self.link()
            self.new_marks += self.edits.add(word.chars, word.length)

    cpdef put(self, word, frequency):
        """Sets a user word's frequency, and leaves the total alone."""
        cdef Char chars[MAX_WORD]
        cdef Word spelled = Word(&chars[0], read_word(word, chars))
        self.mark(spelled)
        self.put_marked(spelled, frequency)

    cdef put_marked(self, Word word, frequency):
        self.user.put_word(word, frequency, None)
        if word.length:
            sign = sign_of(word.chars[0], word.chars[word.length - 1], word.length)
            add_to_sieve(&self.user_sieve, sign)
        if self.respelling is not None:
            self.note_edit(string_of(word.chars, word.length))
        if not fits_in(word.chars, word.length, TAGGING_BLOCK):
            is_in_block = fits_in(word.chars, word.length, BLOCK)
            self.put_phrase(string_of(word.chars, word.length), frequency > 0, is_in_block)
        self.pickled = None

    cdef put_phrase(self, word, bint matches, bint is_in_block):
        try:
            if not self.owns_phrases:
                self.phrases = self.phrases and self.phrases.copy()
                self.tagging_phrases = self.tagging_phrases and self.tagging_phrases.copy()
                self.owns_phrases = True
            self.tagging_phrases = self.tagging_phrases or PhraseSet()
            self.tagging_phrases.put(word, matches)
            if not is_in_block:
                self.phrases = self.phrases or PhraseSet()
                self.phrases.put(word, matches)
        finally:
            self.link()

    def set_tag(self, word, tag):
        if tag is None:
            self.tagged.erase(word)
        else:
            self.tagged.put(word, None, tag)
        self.note_edit(word)

    def force_split(self, word, bint is_forced):
        """Whether the HMM is kept from guessing the word."""
        if is_forced:
            self.deleted.put(word, 1, None)
        else:
            self.deleted.erase(word)
        self.note_edit(word)

    cdef note_edit(self, word):
        self.pickled = None
        if self.respelling is not None:
            respelling, count, edits = self.respelling
            # Once there are more edits than words, it is cheaper to respell afresh.
            is_worthwhile = count < len(self.user)
            self.respelling = (respelling, count + 1, (word, edits)) if is_worthwhile else None

    cpdef set_total(self, total):
        divisor = total or 1  # jieba programs set 0 while they refill FREQ
        if type(divisor) is int and divisor < LARGEST_TOTAL:
            self.divisor = PyLong_AsDouble(divisor)
            self.native.log_total = log(self.divisor)  # as math.log gives, but quicker
        else:
            self.native.log_total = math.log(divisor)
            self.divisor = min(divisor, sys.float_info.max)
        self.total, self.pickled = total, None

    cdef add(self, word, frequency, tag):
        cdef Char chars[MAX_WORD]
        cdef Word spelled = Word(&chars[0], read_word(word, chars))
        if frequency is None:
            frequency = self.suggest_joined(word)
        elif frequency < 0:
            raise ValueError(f"the frequency of {word!r} is negative")
        self.mark(spelled)
        self.add_marked(spelled, frequency, tag)

    cdef add_marked(self, Word word, frequency, tag):
        # As in jieba, the total only grows, even when a word is replaced or deleted.
        total = self.total + frequency
        self.put_marked(word, frequency)
        self.set_total(total)
        if tag is not None:
            self.tagged.put_word(word, None, tag)
        if frequency == 0:
            self.deleted.put_word(word, 1, None)

    cdef add_all(self, Entries entries):
        cdef size_t count = len(entries), nodes = entries.count_nodes() + SPARE_NODES, ahead, i
        cdef Worker worker = acquire()
        self.user.make_room(nodes)
        if count and entries.tags[count // 2] is not None:  # then most likely all have tags
            self.tagged.make_room(nodes)
        for i in range(count):  # in a pass of their own, the marks stay in the cache
            self.mark(word_at(entries, i))
        for i in range(count):
            ahead = min(i + LOOKAHEAD, count - 1)
            self.user.fetch(word_at(entries, ahead), entries.frequencies[ahead] is None)
            if entries.tags[ahead] is not None:
                self.tagged.fetch(word_at(entries, ahead), False)
            frequency = entries.frequencies[i]
            if frequency is None:
                if i % GROUP == 0 and self.compact is not None:
                    warm_up(self.native.compact, entries, i)
                frequency = self.suggest(&worker.work, word_at(entries, i))
            elif frequency is ...:
                frequency = self.suggest(&worker.work, word_at(entries, i))
                frequency = max(frequency, self.main.total // <int>TOTAL_PER_TERM)
            self.add_marked(word_at(entries, i), frequency, entries.tags[i])
        release_worker(worker)

    cpdef suggest_joined(self, word):
        """The least frequency with which the word beats its present cut."""
        cdef Text text = text_of(word)
        cdef Worker worker = acquire()
        cdef Char* chars = room_for_chars(&worker.work, text.length)
        frequency = self.suggest(&worker.work, Word(chars, decode(text, chars)))
        release_worker(worker)
        return frequency

    cdef suggest(self, Workspace* work, Word word):
        """The word may be in the workspace already, at its start."""
        cdef double probability = 1
        cdef Token token
        cdef size_t i
        rewind(work)
        memmove(room_for_chars(work, word.length), word.chars, word.length * sizeof(Char))
        codes = mask_gaps(work, chars_of(work), word.length, BLOCK)
        steps = route_by_walks(&self.native, work, codes, word.length)
        cut(&self.native, work, steps, 0, word.length, False)
        frequency = None
        for i in range(work.token_count):
            token = tokens_of(work)[i]
            part = Word(word.chars + token.start, token.end - token.start)
            frequency = self.frequency_of(part, 1)
            probability *= PyLong_AsDouble(frequency) / self.divisor
        if work.token_count != 1:  # else the one token was the word
            frequency = self.frequency_of(word, 1)
        return max(PyLong_FromDouble(probability * self.divisor) + 1, frequency)

    cdef suggest_parted(self, tuple parts):
        """A frequency with which the parts beat the word that they make."""
        cdef double total = self.divisor, probability = 1
        for part in parts:
            probability *= <double>self.frequency(part, 1) / total
        return min(int(probability * total), self.frequency("".join(parts), 0))
