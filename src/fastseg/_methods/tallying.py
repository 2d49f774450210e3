"""Counts categories of words in many rows, on several threads. Results never depend on how many."""

from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple

from fastseg._core.pipeline.analyzer_recipe import ListedWords
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.categories import CategorySink
from fastseg._engine import parallel
from fastseg._engine.stages import Spelling, build_recipe, cutting_recipe
from fastseg.analyzer import Analyzer

if TYPE_CHECKING:
    from numpy import int64
    from numpy.typing import NDArray

TOTALS = ("texts", "words")
MAX_CELLS = 1 << 23  # of the table that one task fills


class _Entry(NamedTuple):
    """What becomes of a word that is matched."""

    is_kept: bool  # by the Analyzer itself, so it is one word in the column `words`
    columns: tuple[int, ...]  # that count it


class Tallier:
    """Gives rows of figures, under `names`: the texts, their words, and each category's count."""

    def __init__(
        self,
        analyzer: Analyzer,
        categories: Mapping[str, Iterable[str]],
        documents: bool = False,
        each_word: bool = False,
    ) -> None:
        options = analyzer.options
        if options.only is not None:
            raise ValueError("the categories say which words are counted, so leave out only")
        if options.ngrams != (1, 1):
            raise ValueError("a category's words may be phrases, so leave out ngrams")
        spelling = Spelling(options)
        spelled = _by_word(categories, spelling) if each_word else categories
        self.names = [*TOTALS, *_distinct(list(spelled))]
        self._documents = bool(documents)
        self._recipe = build_recipe(analyzer._dictionary, options)
        kept = spelling.listed_words(cutting_recipe(analyzer._dictionary, options))
        words = ListedWords(_entries(spelled.values(), kept, spelling))
        self._recipe.keep_whole(words, inside=options.keep_inside)
        entries = [entry or _Entry(False, ()) for entry in words.values]
        self._sink = CategorySink(self._recipe, entries, len(self.names), self._documents)

    def by_row(self, texts: Iterable[Rows], threads: int | None) -> Iterator["NDArray[int64]"]:
        """A row for each text, some at a time."""
        import numpy as np

        def count(part: Rows) -> Any:
            table = np.zeros((len(part), len(self.names)), np.int64)
            self._sink.count(part, np.arange(len(part), dtype=np.int64), table)
            return table

        return self._map(count, sum, texts, threads)

    def columns(self, texts: Iterable[Rows], threads: int | None) -> dict[str, "NDArray[int64]"]:
        """All that `by_row` gives, by name."""
        import numpy as np

        no_rows = np.zeros((0, len(self.names)), np.int64)
        rows = np.concatenate([no_rows, *self.by_row(texts, threads)])
        return dict(zip(self.names, rows.T, strict=True))

    def by_label(self, texts: Iterable[Rows], threads: int | None) -> dict[Hashable, list[int]]:
        """A row for each label, in order of first appearance. Rows without one are under None."""
        import numpy as np

        def count(part: Rows) -> Iterable[tuple[Hashable, Any]]:
            labels = [None] * len(part) if part.labels is None else part.labels
            numbers = {label: number for number, label in enumerate(dict.fromkeys(labels))}
            targets = np.fromiter(map(numbers.__getitem__, labels), np.int64, len(part))
            table = np.zeros((len(numbers), len(self.names)), np.int64)
            self._sink.count(part, targets, table)
            return zip(numbers, table, strict=True)

        totals: dict[Hashable, Any] = {}
        for rows in self._map(count, chain.from_iterable, texts, threads):
            for label, row in rows:
                totals[label] = totals.get(label, 0) + row
        return {label: row.tolist() for label, row in totals.items()}

    def _map(
        self, count: Any, merge: Any, texts: Iterable[Rows], threads: int | None
    ) -> Iterator[Any]:
        # A part has no more rows than its size.
        size = min(parallel.COUNT_PART, MAX_CELLS // len(self.names) + 1)
        return parallel.converted(self._recipe, texts, threads, count, merge, size, self._documents)


def _by_word(categories: Mapping[str, Iterable[str]], spelling: Spelling) -> dict[str, list[str]]:
    """A category for each word. Spellings of one word share that of the first."""
    words = [word for category in categories.values() for word in category]
    spellings: dict[str, list[str]] = {}
    for word, (_, key) in zip(words, spelling.resolved(words), strict=True):
        spellings.setdefault(key, []).append(word)
    return {same[0]: same for same in spellings.values()}


def _distinct(names: list[str]) -> Iterator[str]:
    """A name that the table itself uses gets a number, as pandas gives a repeated header."""
    taken = {"group", *TOTALS, *names}
    for name in names:
        if name in ("group", *TOTALS):
            name = next(new for n in range(1, len(taken)) if (new := f"{name}.{n}") not in taken)
        yield name


def _entries(
    categories: Iterable[Iterable[str]], kept: list[str], spelling: Spelling
) -> dict[str, _Entry]:
    """The words of all the categories compete with each other and with the Analyzer's own, as
    they do with `only`. The winner counts in every category that lists it or a synonym.
    """
    own = dict(spelling.resolved(kept))
    stops = spelling.stop_keys(spelling.options.stop_words.own)
    keys = own.copy()  # for each word as it is matched, the word that it comes out as
    columns: dict[str, set[int]] = {}
    for column, words in enumerate(categories, len(TOTALS)):
        for form, key in spelling.resolved(words):
            keys[form] = key
            if key not in stops:
                columns.setdefault(key, set()).add(column)
    return {
        form: _Entry(form in own, tuple(sorted(columns.get(key, ()))))
        for form, key in keys.items()
        if form
    }
