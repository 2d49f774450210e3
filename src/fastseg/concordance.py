"""Each use of a word, with its place and the text on both sides."""

import sys
from array import array
from collections import namedtuple
from collections.abc import Iterable, Iterator, Sequence
from operator import index
from typing import Any, Unpack

from fastseg._engine import frames
from fastseg._engine.source import source_of
from fastseg._files.writers import Table
from fastseg._methods.comparing.defaults import starting_analyzer
from fastseg._methods.comparing.settings import Settings, read_terms
from fastseg._methods.concordance import Concordance, without_copies
from fastseg._wordlists.lists import WordList
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.corpus import Corpus

__all__ = ["Uses", "find"]


class Uses(list[Any], frames.Tabular):
    """A named tuple for each use: its place, and then `before`, `word` and `after`."""

    def __init__(self, names: Sequence[str], rows: Iterable[Iterable[Any]]) -> None:
        self._names = list(names)
        super().__init__(map(namedtuple("Use", names)._make, rows))  # type: ignore[attr-defined]

    def _table(self) -> tuple[frames.Columns, frames.Columns]:
        return {}, {name: [use[at] for use in self] for at, name in enumerate(self._names)}

    def __reduce__(self) -> tuple[Any, ...]:
        return Uses, (self._names, list(map(tuple, self)))


def find(
    word: str,
    texts: Any,
    by: Any = None,
    *,
    context: int = 20,
    top: int | None = None,
    threads: int | None = None,
    compare: bool = False,
    within: Any = None,
    duplicates: bool | None = None,
    terms: WordList | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Uses:
    """The uses of a word that `count` counts with the same options.

    Args:
        texts: One string, an iterable of strings, a column or a Corpus.
        by: A label for each text, or a list of such columns.
        context: The characters to give on each side.
        top: Stop after so many uses.
        compare: Give the uses that `compare` counts, with its `within` and `duplicates`.
        terms: A word list of terms to keep whole.
    """
    search = Search(
        word, texts, by, threads, compare, within, duplicates, terms, analyzer, **options
    )
    table = search.table(context, top)
    return Uses(table.names, table.rows())


class Search:
    """`find` as a table that is made as it is used. The arguments are those of `find`."""

    def __init__(
        self,
        word: str,
        texts: Any,
        by: Any = None,
        threads: int | None = None,
        compare: bool = False,
        within: Any = None,
        duplicates: bool | None = None,
        terms: WordList | None = None,
        analyzer: Analyzer | None = None,
        **options: Unpack[AnalyzerKeywords],
    ) -> None:
        if not (word := word.strip() or word):
            raise ValueError("give a word to find")
        if not compare and (within is not None or duplicates is not None):
            raise ValueError("`within=` and `duplicates=` are for `compare=True`")
        analyzer = (starting_analyzer if compare else analyzer_for)(analyzer, options)
        given = read_terms(terms, options.get("encoding"))
        self._threads, self._settings = threads, None
        # These imports bring NumPy, which is slow to load.
        if compare:
            from fastseg._methods.comparing.study import Study

            is_file = isinstance(texts, Corpus) and texts._is_repeatable()
            if not is_file and isinstance(texts, Corpus | Iterator):
                raise ValueError("`compare=True` reads its input twice: give files, not a pipe")
            with source_of(texts, by, analyzer, threads, within=within) as source:
                self._settings = Settings(duplicates=duplicates, terms=given, within=source.within)
                with Study(analyzer, source.rows(), self._settings, threads) as study:
                    analyzer = study.fit.analyzer
        elif given:
            from fastseg._methods.terms.discovery import with_terms

            analyzer = with_terms(analyzer, given)
        self.found = Concordance(analyzer, word)
        self._source = source_of(texts, by, analyzer, threads, within=within)

    def table(self, context: int, top: int | None) -> Table:
        """No more is read than the first `top` uses need."""
        if index(context) < 0 or index(top or 0) < 0:
            raise ValueError("context and top must be at least 0")
        names = [*self._source.places, "before", "word", "after"]

        def batches() -> Iterator[list[Any]]:
            yield [array("q") if name in ("row", "line") else [] for name in names]
            left = sys.maxsize if top is None else top
            with self._source as source:
                passages = source.passages()
                if self._settings:
                    passages = without_copies(passages, self._settings.shortest_copy)
                for batch in self.found.batches(passages, source.places, context, self._threads):
                    yield batch if len(batch[-1]) <= left else [column[:left] for column in batch]
                    if (left := left - len(batch[-1])) <= 0:
                        return

        return Table(names, batches())
