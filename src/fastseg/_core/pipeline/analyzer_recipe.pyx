"""A Recipe with the stages that only an Analyzer has. Each method switches one on.

Words come folded as the text will be. Those that are looked up are in lower case too.
"""

from libc.stdint cimport uint8_t, uint32_t

from fastseg._core.counting.counter cimport Counter
from fastseg._core.dictionary.word_store cimport WordStore
from fastseg._core.normalizing cimport character_tables
from fastseg._core.pipeline.recipe cimport Recipe
from fastseg._core.strings cimport read_word
from fastseg._kernel cimport workspace
from fastseg._kernel.counting.table cimport Table, make_room
from fastseg._kernel.dictionary.phrases cimport add_char
from fastseg._kernel.dictionary.sieve cimport add_to_sieve, sign_of
from fastseg._kernel.listing.matches cimport Words, opening_of
from fastseg._kernel.normalizing.normalize cimport Normalizer
from fastseg._kernel.pipeline cimport Pipeline
from fastseg._kernel.recognizing.recognize cimport Recognizer
from fastseg._kernel.rewriting cimport negation
from fastseg._kernel.rewriting.filters cimport FUNCTION_WORD, USER_WORD
from fastseg._kernel.rewriting.negation cimport Negation
from fastseg._kernel.rewriting.ngrams cimport MAX_NGRAM, Ngrams
from fastseg._kernel.rewriting.short_words cimport ASK, DROP, ShortWords, add_entry, code_of
from fastseg._kernel.rewriting.spelling cimport DOTTED_I, SHORT, Spellings, is_short_han
from fastseg._kernel.text.characters cimport (
    WIDE,
    Char,
    is_chinese_punctuation,
    is_han,
    simple_uppercase,
)
from fastseg._kernel.text.classes cimport IRREGULAR, TRADITIONAL
from fastseg._kernel.workspace cimport CHOSEN

from itertools import accumulate

KINDS = {
    "name": workspace.NAME, "decimal": workspace.DECIMAL, "url": workspace.URL,
    "email": workspace.EMAIL, "mention": workspace.MENTION, "hashtag": workspace.HASHTAG,
    "emoticon": workspace.EMOTICON, "emoji": workspace.EMOJI,
}
ROLES = {
    "negator": negation.NEGATOR, "auxiliary": negation.AUXILIARY, "adverb": negation.ADVERB,
    "comparing": negation.COMPARING, "standard": negation.STANDARD, "degree": negation.DEGREE,
    "complement": negation.COMPLEMENT, "suffix": negation.SUFFIX, "particle": negation.PARTICLE,
    "function": negation.FUNCTION, "preposition": negation.PREPOSITION, "clause": negation.CLAUSE,
    "adjective": negation.ADJECTIVE, "verb": negation.VERB, "content": negation.CONTENT,
    "yardstick": negation.YARDSTICK, "ease": negation.EASE,
}


cdef uint32_t set_of(kinds) except? 0:
    return sum([1 << KINDS[kind] for kind in set(kinds)])


cdef enum:
    SPELLINGS = 3


cdef inline Char spelling_of(Char c, int which) noexcept:
    """The characters of a text that may match this one."""
    if which == 1:
        return c + WIDE if is_chinese_punctuation(c + WIDE) else simple_uppercase(c)
    return DOTTED_I if which == 2 and c == c'i' else c


cdef void add_characters(Words* words, str word) noexcept:
    cdef Char first = ord(word[0])
    cdef Char anchor = first
    cdef uint32_t opening
    cdef Py_UCS4 c
    cdef int i, k
    for c in word:
        anchor = c if is_han(anchor) else anchor
    for i in range(SPELLINGS):
        add_char(&words.anchors, spelling_of(anchor, i))
        for c in word:
            add_char(&words.all, spelling_of(c, i))
        if len(word) == 1:
            add_char(&words.singles, spelling_of(first, i))
            words.has_singles = True
            continue
        for k in range(SPELLINGS):
            opening = opening_of(spelling_of(first, i), spelling_of(ord(word[1]), k))
            words.openings[opening // 8] |= 1 << opening % 8


cdef class ListedWords:
    """Words in lower case, each with a value that isn't None. Equal values share a number."""

    cdef Words native
    cdef WordStore store
    cdef readonly list values  # by number. None stands for the number 0, which no word has

    def __cinit__(self, values):
        cdef list words = sorted(values)
        cdef str word, following
        self.store = WordStore()
        self.store.make_room(sum(map(len, words)) + 1)
        self.native.trie = &self.store.words.trie
        for word, following in zip(words, [*words[1:], ""]):
            # Any frequency says that a longer word goes on from this one.
            self.store.put(word, 1 if following.startswith(word) else None, values[word])
            add_characters(&self.native, word)
        self.values = self.store.tags


cdef class AnalyzerRecipe(Recipe):
    cdef Pipeline* stages
    cdef Negation negation
    cdef ShortWords short_words
    cdef public frozenset known_tags  # those that its tagger can give

    def __cinit__(self):
        self.stages = <Pipeline*>self.pipeline
        self.stages.filters.short_words = &self.short_words

    cdef const Table* table_of(self, numbers) except NULL:
        cdef Counter counter = self.holding(Counter.of(numbers.items()))
        make_room(&counter.table, 2 * counter.table.size)  # so that most searches take one step
        return &counter.table

    def normalize(self, *, bint forms, bint restore_script, bint restore_punctuation):
        """Folds the script, and with `forms` also width, composition and invisible characters."""
        self.stages.normalizer = Normalizer(
            character_tables(), TRADITIONAL | (IRREGULAR if forms else 0), restore_script,
            restore_punctuation,
        )
        self.stages.pretokenizer.is_lenient = forms

    def recognize(self, kinds):
        self.stages.pretokenizer.recognizer = Recognizer(
            character_tables(), set_of(kinds), False
        )
        self.stages.pretokenizer.leaves_decimals = self.stages.cutter.joins_decimals

    def keep_whole(self, ListedWords words not None, *, bint inside):
        self.holding(words)
        self.stages.listing.words, self.stages.listing.keeps_inside = &words.native, inside

    cdef Spellings spellings_of(self, dict words) except *:
        codes, starts = [], {}
        for word in dict.fromkeys(words.values()):
            starts[word] = len(codes) + 1
            codes += [len(word), *map(ord, word)]
        table = self.table_of({key: starts[word] for key, word in words.items()})
        return Spellings(table, self.array_of(codes))

    cdef list_short_words(self, words, int action):
        cdef Char chars[SHORT]
        cdef size_t length
        chars[1] = 0
        for word in words:
            length = read_word(word, chars) if len(word) <= SHORT else 0
            if length and is_short_han(chars, length):
                add_entry(&self.short_words, code_of(chars, length), action if length < 3 else ASK)

    def replace_synonyms(self, dict synonyms):
        self.stages.listed.synonyms = self.spellings_of(synonyms)

    def merge_variants(self, dict variants):
        """These are spelled exactly as the filters leave them."""
        self.stages.filters.variants = self.spellings_of(variants)
        self.list_short_words(variants, ASK)

    def keep_only(self, words):
        """Of the keep words."""
        self.stages.listed.only = self.table_of(dict.fromkeys(words, 1))
        self.stages.filters.dropped_kinds = ~(1U << CHOSEN)  # all the others
        self.stages.listing.keeps_parts = True

    def join_negations(self, dict roles, dict tag_roles):
        for word, names in roles.items():
            sign = sign_of(ord(word[0]), ord(word[len(word) - 1]), len(word))
            add_to_sieve(&self.negation.sieve, sign)
            if names & {"negator", "comparing"}:
                for typed in (word, word.encode().upper().decode()):  # only ASCII has capitals here
                    add_char(&self.negation.initials, ord(typed[0]))
                    add_char(&self.negation.endings, ord(typed[len(typed) - 1]))
        self.negation.roles = self.table_of(
            {word: sum([ROLES[name] for name in names]) for word, names in roles.items()}
        )
        bits = [ROLES.get(tag_roles.get(tag), 0) for tag in self.snapshot.main.tags]
        self.negation.tag_roles = self.array_of(bits)
        self.stages.negation = &self.negation
        self.window *= 4  # each window's route pushes these tables out of the cache

    def allow_tags(self, allowed):
        cdef bytes stays = self.holding(bytes([name in allowed for name in self.tag_names()]))
        self.stages.filters.tags = <const uint8_t*>stays

    def drop_kinds(self, kinds):
        self.stages.filters.dropped_kinds |= set_of(kinds)
        self.stages.listing.dropped_kinds = set_of(kinds)
        self.stages.pretokenizer.recognizer.sees_disguises = "email" in kinds

    def drop_dates(self):
        self.stages.filters.dates_are_numbers = True

    def drop_stop_words(self, words, function_words):
        self.list_short_words([*words, *function_words], DROP)
        self.stages.filters.stop_words = self.table_of(
            dict.fromkeys(function_words, FUNCTION_WORD) | dict.fromkeys(words, USER_WORD)
        )
        if words:
            self.stages.listing.stop_words = self.table_of(dict.fromkeys(words, USER_WORD))

    def filter(
        self, *, bint lowercase, size_t min_length, bint numbers, bint punctuation, bint emoji
    ):
        self.stages.filters.lowercase = lowercase
        self.stages.filters.min_length = min_length
        self.stages.filters.drop_numbers = not numbers
        self.stages.filters.drop_punctuation = not punctuation
        self.stages.filters.emoji_are_words = emoji

    def make_ngrams(self, size_t shortest, size_t longest):
        self.stages.ngrams = Ngrams(shortest, min(longest, <size_t>MAX_NGRAM))

    def add_tag_suffixes(self):
        suffixes = [f"/{name}" for name in self.tag_names()]
        self.stages.tag_suffixes.chars = self.array_of([*map(ord, "".join(suffixes))])
        self.stages.tag_suffixes.starts = self.array_of([0, *accumulate(map(len, suffixes))])
