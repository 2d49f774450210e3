"""The owner of a trie: words with their frequencies and tags. A copy costs next to nothing."""

cimport cython
from libc.math cimport INFINITY
from libc.stdlib cimport free
from libc.string cimport memcpy

from fastseg._core.dictionary.entries cimport Entries, word_at
from fastseg._core.strings cimport MAX_WORD, read_word, string_of, struct_at
from fastseg._kernel.dictionary.layers cimport (
    group_bytes,
    insert,
    joined,
    layer_at,
    slots_for,
    worth_keeping,
)
from fastseg._kernel.dictionary.trie cimport (
    SLOTS_PER_HINT,
    find,
    is_free,
    prefetch_parent,
    prefetch_path,
    spell_backwards,
    tag_of,
)
from fastseg._kernel.text.characters cimport Char

import struct
from math import log


cdef enum:
    MAX_TAGS = 1 << 24
    FIRST_LOGS = 8
    SLOTS_AHEAD = 32  # whose parents are on their way from memory
    FETCHED = 6  # characters of a word: a processor drops prefetches that come in a great burst


# The collector must not clear `mapped` before __dealloc__ looks at it.
@cython.no_gc
cdef class Layer:
    def __dealloc__(self):
        if self.mapped is None:
            free(self.trie.nodes)


cdef Layer join_layers(Layer top, const Trie* kept, size_t room):
    """A new layer in place of all that lie above `kept`, with room for more nodes."""
    cdef Layer layer = Layer()
    layer.trie = joined(NULL if top is None else &top.trie, kept, room)
    layer.older = top
    while layer.older is not None and &layer.older.trie != kept:
        layer.older = layer.older.older
    return layer


cdef Layer EMPTY = join_layers(None, NULL, 0)


@cython.final
@cython.no_gc
cdef class Frequencies:
    """The distinct frequencies of a store and its copies, which only ever add to them."""

    def __cinit__(self):
        # Index 0 is for a mere prefix, and index 1 for the frequency 0.
        self.values, self.indexes = [0, 0], {0: 1}
        self.buffers = [bytearray(FIRST_LOGS * sizeof(double))]
        self.logs = <double*><char*><bytearray>self.buffers[0]
        self.logs[0] = self.logs[1] = -INFINITY

    cdef size_t index_of(self, frequency, const double** logs) except 0:
        """Also points `logs` at a table that reaches that index."""
        cdef bytearray larger
        cdef size_t count
        with cython.critical_section(self):
            index = self.indexes.get(frequency)
            if index is None:
                index = count = len(self.values)
                if count == <size_t>FIRST_LOGS << len(self.buffers) - 1:  # each is twice the last
                    larger = bytearray(2 * count * sizeof(double))
                    self.buffers.append(larger)
                    self.logs = <double*>memcpy(<char*>larger, self.logs, count * sizeof(double))
                self.logs[count] = log(frequency) if frequency > 0 else -INFINITY
                self.values.append(frequency)
                self.indexes[frequency] = index
            logs[0] = self.logs
        return index


cdef Frequencies NO_FREQUENCIES = Frequencies()
cdef list NO_TAGS = [None]  # index 0 is for no tag


cdef list listed(WordStore store, bint as_entries):
    cdef Layer flat = store.flat_layer()
    cdef Char chars[MAX_WORD]
    cdef Char* end = &chars[0] + MAX_WORD
    cdef const Char* start
    cdef const Node* node
    cdef size_t slot
    cdef list items = []
    for slot in range(flat.trie.capacity):
        prefetch_parent(&flat.trie, min(slot + SLOTS_AHEAD, flat.trie.capacity - 1))
        node = &flat.trie.nodes[slot]
        if not is_free(node) and (as_entries or node.frequency or node.tag):
            start = spell_backwards(&flat.trie, slot, end)
            word = string_of(start, end - start)
            items.append(
                (word, store.frequency_at(node), store.tags[node.tag]) if as_entries else word
            )
    return items


@cython.final
@cython.no_gc
cdef class WordStore:
    def __cinit__(self):
        self.layer, self.frequencies, self.tags = EMPTY, NO_FREQUENCIES, NO_TAGS
        self.words.trie, self.words.logs = EMPTY.trie, NO_FREQUENCIES.logs
        self.tag_indexes, self.total = {}, 0

    def __len__(self):
        """The number of words and their prefixes."""
        return self.words.trie.size

    def __contains__(self, word):
        return self.node_of(word) != NULL

    cpdef WordStore copy(self):
        cdef WordStore twin = WordStore()
        twin.words, twin.layer, twin.compact = self.words, self.layer, self.compact
        twin.frequencies, twin.total = self.frequencies, self.total
        twin.tags, twin.tag_indexes = self.tags, self.tag_indexes
        with cython.critical_section(self):
            self.owns_layer = self.owns_tags = False
        return twin

    cpdef make_room(self, size_t nodes):
        """Makes sure of a top layer of our own, which takes this many more words and prefixes."""
        cdef const Trie* top = &self.layer.trie
        if self.mapped is not None:
            raise TypeError("the built-in dictionary is read-only")
        if not self.owns_layer:
            self.layer = join_layers(self.layer, worth_keeping(top, nodes), nodes)
        elif slots_for(top.used + nodes) >= top.capacity:
            nodes = max(nodes, top.used)  # at least double
            self.layer = join_layers(self.layer, worth_keeping(top.older, top.used + nodes), nodes)
        else:
            return
        self.words.trie, self.owns_layer = self.layer.trie, True

    cdef void fetch(self, Word word, bint with_pairs) noexcept:
        """Asks for the word's nodes ahead of use, or each would wait for memory in turn."""
        cdef size_t length = min(word.length, <size_t>FETCHED), i
        prefetch_path(&self.words.trie, word.chars, length)
        for i in range(2, length if with_pairs else 0):
            prefetch_path(&self.words.trie, word.chars + i - 1, 2)

    cdef Node* editable_node(self, Word word) except NULL:
        self.make_room(word.length + 1)
        cdef Node* node = insert(&self.layer.trie, word.chars, word.length)
        self.words.trie, self.words.compact, self.compact = self.layer.trie, NULL, None
        return node

    cdef size_t index_tag(self, tag) except 0:
        index = self.tag_indexes.get(tag)
        if index is None:
            index = len(self.tags)
            if index >= MAX_TAGS:
                raise ValueError(f"a dictionary has fewer than {<int>MAX_TAGS:,} distinct tags")
            if not self.owns_tags:
                self.tags, self.tag_indexes = self.tags.copy(), self.tag_indexes.copy()
                self.owns_tags = True
            self.tags.append(tag)
            self.tag_indexes[tag] = index
        return index

    cpdef put(self, word, frequency, tag):
        """Sets the word's frequency and its tag, each unless it is None."""
        cdef Char chars[MAX_WORD]
        self.put_word(Word(&chars[0], read_word(word, chars)), frequency, tag)

    cdef put_word(self, Word word, frequency, tag):
        cdef size_t frequency_index = 0, tag_index = 0
        if frequency is not None:
            if self.frequencies is NO_FREQUENCIES:
                self.frequencies = Frequencies()
            frequency_index = self.frequencies.index_of(frequency, &self.words.logs)
        if tag is not None:
            tag_index = self.index_tag(tag)
        cdef Node* node = self.editable_node(word)
        if frequency_index:
            node.frequency = frequency_index
        if tag_index:
            node.tag = tag_index

    def put_all(self, Entries entries not None):
        cdef size_t count = len(entries), i
        self.make_room(entries.count_nodes() + SPARE_NODES)
        for i in range(count):
            self.fetch(word_at(entries, min(i + LOOKAHEAD, count - 1)), False)
            self.put_word(word_at(entries, i), entries.frequencies[i], entries.tags[i])

    def erase(self, word):
        """Leaves a mere prefix."""
        cdef Char chars[MAX_WORD]
        cdef Node* node
        if word in self:
            node = self.editable_node(Word(&chars[0], read_word(word, chars)))
            node.frequency = node.tag = 0

    cdef const Node* node_of(self, word) except? NULL:
        cdef Char chars[MAX_WORD]
        if not isinstance(word, str) or len(word) > MAX_WORD:
            return NULL
        return find(&self.words.trie, chars, read_word(word, chars))

    cdef frequency_at(self, const Node* node):
        return self.frequencies.values[node.frequency] if node != NULL and node.frequency else None

    def frequency(self, word):
        """None for a mere prefix, as for no word at all."""
        return self.frequency_at(self.node_of(word))

    def tag(self, word):
        return self.tags[tag_of(self.node_of(word))]

    cdef Layer flat_layer(self):
        return self.layer if self.layer.older is None else join_layers(self.layer, NULL, 0)

    def entries(self):
        """(word, frequency, tag) for each word and prefix, with None for what it lacks."""
        return listed(self, True)

    def spellings(self):
        """The words that have a frequency or a tag."""
        return listed(self, False)

    cdef Ingredient flatten(self) except *:
        """Joins the layers, as the compact arrays' builder needs. Nobody may be reading."""
        if self.layer.older is not None:
            self.layer, self.owns_layer = self.flat_layer(), True
            self.words.trie = self.layer.trie
        with cython.critical_section(self.frequencies):
            self.words.logs = self.frequencies.logs
            return Ingredient(&self.words, len(self.frequencies.values))

    cpdef make_compact(self):
        """Readies a main dictionary for the route, once all its words are in."""
        cdef Ingredient ingredient = self.flatten()
        self.compact = CompactWords.of(&ingredient, 1)
        self.words.compact = NULL if self.compact is None else &self.compact.compact

    def to_sections(self):
        """For the model file."""
        self.make_compact()
        cdef size_t groups = self.words.trie.capacity // SLOTS_PER_HINT
        numbers = [self.total, len(self), groups, *self.frequencies.values[2:]]
        return [
            struct.pack(f"={len(numbers)}q", *numbers),
            " ".join(self.tags[1:]).encode(),
            (<const char*>self.words.trie.nodes)[:groups * group_bytes()],
            *map(bytes, self.compact.sections),
        ]

    @staticmethod
    def from_sections(memoryview numbers, memoryview tags, memoryview trie, *compact):
        cdef WordStore store = WordStore()
        cdef Layer layer = Layer()
        cdef size_t size, groups
        store.total, size, groups, *frequencies = numbers.cast("q").tolist()
        store.tags = NO_TAGS + str(tags, "utf-8").split()
        # Logs are taken here, not in the build, to round as this machine's jieba does.
        store.frequencies = Frequencies()
        for frequency in frequencies:
            store.frequencies.index_of(frequency, &store.words.logs)
        store.mapped = layer.mapped = trie
        layer.trie = layer_at(<void*>struct_at(trie, groups * group_bytes()), groups, NULL)
        layer.trie.used = layer.trie.size = size
        store.layer, store.words.trie = layer, layer.trie
        store.compact = CompactWords.from_sections(list(compact), store.flatten())
        store.words.compact = &store.compact.compact
        return store
