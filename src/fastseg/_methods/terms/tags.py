"""What the tagger makes of some texts as a whole: each word's usual tag, and the names."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fastseg._base.threads import map_in_order
from fastseg._core.counting.counter import Counter
from fastseg._core.dictionary.snapshot import FOUND_TERM
from fastseg._core.sinks.counts import by_word, count_tagged
from fastseg._engine import parallel
from fastseg._engine.rows import read_texts
from fastseg._grammar.classes import words_of
from fastseg._methods.terms.candidates import Clauses
from fastseg._methods.terms.costs import NUMERALS
from fastseg._wordlists.stopwords import built_in
from fastseg.analyzer import Analyzer
from fastseg.counts import count_rows

KINDS = ("nr", "ns", "nt")
NUMBER = re.compile(rf"\d[\d.]*|[{''.join(NUMERALS)}]")
MIN_NAMED = 3  # clauses in which the tagger takes a word for a name
SURE = 0.5  # of the times that it is cut as a word, it must be taken for a name
MIN_FOUND = 1 / 3  # and of the places that spell it, outside longer names
RARE_EXTENSION = 0.2  # of the uses of a name that it holds


class Name(NamedTuple):
    kind: str  # one of KINDS
    uses: int  # in the distinct clauses


class Places(NamedTuple):
    """Each is a share of a word's uses."""

    graded: float = 0  # after an adverb of degree
    free: float = 1  # with only a function word or punctuation on either side
    first: float = 0  # in its clause
    leading: float = 0  # before a word that is no function word
    counted: float = 0  # after a number


class Tags:
    """How often each word of some distinct clauses has each tag.

    Attributes:
        text: The clauses, a line for each.
        names: The words that are names wherever they stand.
    """

    def __init__(self, analyzer: Analyzer, clauses: Clauses, threads: int) -> None:
        self.text = clauses.text()
        self._clauses, options = clauses, analyzer.options
        cutter = Analyzer(analyzer.tokenizer, model=options.model or "general", keep=options.keep)
        recipe = cutter.replace(names=True)._with_tags()._recipe
        parts = parallel.parts(recipe, read_texts(self.text), parallel.COUNT_PART)
        counter = Counter()
        for some in map_in_order(partial(count_tagged, recipe), parts, threads):
            counter.add(some)
        self._counts = by_word(recipe, counter)
        self.names: dict[str, Name] = {}
        if options.split == "words" and options.hmm and options.names is not False:
            self.names = self._sure_names(threads)

    def __iter__(self) -> Iterator[str]:
        return iter(self._counts)

    def usual(self, word: str) -> str | None:
        """None for a word that the clauses lack."""
        if word in self.names:
            return self.names[word].kind
        return next(iter(self._counts.get(word, ())), None)

    def uses(self, word: str, tags: Iterable[str] | None = None) -> int:
        """With any of these tags, or by default with any at all."""
        counts = self._counts.get(word, {})
        return sum(counts.values()) if tags is None else sum(counts.get(tag, 0) for tag in tags)

    def places(self, word: str) -> Places:
        numbers, shares = self._places
        return Places(*shares[numbers[word]].tolist()) if word in numbers else Places()

    @cached_property
    def _places(self) -> tuple[dict[str, int], NDArray[np.float64]]:
        words, tokens = self._clauses.words, self._clauses.tokens.astype(np.intp)
        stops, degrees = built_in("zh"), words_of("degree")

        def which(test: Callable[[str], object]) -> NDArray[np.bool_]:
            return np.fromiter(map(test, words), bool, len(words))[tokens]

        is_break, is_degree = ~which(str.isalnum), which(degrees.__contains__)
        is_edge, is_number = is_break | which(stops.__contains__), which(NUMBER.fullmatch)
        is_free, is_leading = is_edge[:-2] & is_edge[2:], ~(is_edge | is_degree)[2:]
        tests = is_degree[:-2], is_free, is_break[:-2], is_leading, is_number[:-2]
        counts = [np.bincount(tokens[1:-1][test], minlength=len(words)) for test in tests]
        uses = np.maximum(np.bincount(tokens, minlength=len(words)), 1)
        return {word: number for number, word in enumerate(words)}, (counts / uses).T

    def _sure_names(self, threads: int) -> dict[str, Name]:
        named = {
            word: count
            for word, tags in self._counts.items()
            if len(word) > 1
            and not tags.keys().isdisjoint(KINDS)
            and (total := self.uses(word)) >= MIN_NAMED
            and (count := self.uses(word, KINDS)) >= max(MIN_NAMED, SURE * total)
        }
        kinds = {word: max(KINDS, key=lambda kind: self.uses(word, [kind])) for word in named}
        kinds = {w: kinds[w] for w in sorted(kinds) if kinds[w] != "nr" or not self._has_stray(w)}
        if not kinds:
            return {}
        finder = Analyzer(hmm=False, only=list(kinds), keep_inside=True)
        uses = count_rows(finder._recipe, read_texts(self.text), threads)
        return {
            word: Name(kind, uses[word])
            for word, kind in kinds.items()
            if MIN_NAMED <= uses[word] <= named[word] / MIN_FOUND
        }

    def _has_stray(self, person: str) -> bool:
        """Whether it is a much commoner word with a neighbour, as 宝玉笑 and 向宝玉 are."""
        least = self.uses(person) / RARE_EXTENSION
        starts = (person[:end] for end in range(2, len(person)))
        if any(self.uses(start) > least for start in starts):
            return True
        has_surname = self.uses(person[0], KINDS) >= SURE * self.uses(person[0])
        return len(person) > 2 and not has_surname and self.uses(person[1:]) > least


def with_names(analyzer: Analyzer, names: dict[str, Name]) -> Analyzer:
    """An analyzer that gives each name whole without the tagger, and has its kind as its tag."""
    tokenizer = analyzer.tokenizer
    entries = ((word, FOUND_TERM, name.kind) for word, name in names.items())
    tokenizer._live_dictionary.add_all(entries)
    return analyzer.replace(tokenizer)
