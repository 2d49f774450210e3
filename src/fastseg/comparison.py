"""What sets each group of texts apart from the others."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping
from contextlib import ExitStack
from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from fastseg import _pickles
from fastseg._batch import frames
from fastseg._batch.duplicates import without_duplicates
from fastseg._batch.rows import read_labelled
from fastseg._core.pipeline.rows import Rows
from fastseg._counting import count_groups
from fastseg._display import notebook, text
from fastseg._display.plots.panels import Bar, Panel
from fastseg._option_forms import WORDS
from fastseg._threads import thread_count
from fastseg._wordlists.lists import WordList
from fastseg.analyzer import Analyzer, analyzer_for
from fastseg.counts import GroupedCounts
from fastseg.options import AnalyzerKeywords

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fastseg._batch.spool import Spool
    from fastseg._display.plots.ranked import File

SAMPLE_SIZE = 32_000_000  # characters in which terms are sought; every text is still counted


class DistinctiveWord(NamedTuple):
    word: str
    score: float  # the log-likelihood ratio
    share: float  # of the group's texts, those that have the word
    share_elsewhere: float  # the same in all the other groups together


class Comparison(Mapping[Any, list[DistinctiveWord]]):
    """Each label's distinctive words, best first.

    Attributes:
        documents: The number of texts in each group.
        terms: The words that were added to the dictionary's.
    """

    def __init__(
        self,
        words: Mapping[Any, list[DistinctiveWord]],
        documents: Mapping[Any, int],
        terms: Iterable[str] = (),
    ) -> None:
        self._words: dict[Any, list[DistinctiveWord]] = dict(words)
        self.documents, self.terms = dict(documents), list(terms)

    def __getitem__(self, label: Hashable) -> list[DistinctiveWord]:
        return self._words[label]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __repr__(self) -> str:
        def some(words: list[DistinctiveWord]) -> str:
            return " ".join(
                [text.visible(row.word) for row in words[:5]] + ["..."] * (len(words) > 5)
            )

        shown = [f"{label!r}: {some(words)}" for label, words in islice(self.items(), 10)]
        return f"<Comparison {'; '.join(shown + ['...'] * (len(self) > 10))}>"

    def _repr_html_(self) -> str:
        shown = islice(self.items(), notebook.MAX_GROUPS)
        tables = [notebook.shares(label, self.documents[label], words) for label, words in shown]
        return notebook.side_by_side(tables, len(self))

    def _columns(self) -> tuple[frames.Columns, list[Any]]:
        rows = [row for words in self.values() for row in words]
        columns = {name: [row[i] for row in rows] for i, name in enumerate(DistinctiveWord._fields)}
        return columns, [label for label, words in self.items() for _ in words]

    def to_arrow(self) -> Any:
        """A table with the columns `group`, `word`, `score`, `share` and `share_elsewhere`."""
        return frames.arrow_table(*self._columns())

    def to_pandas(self) -> Any:
        """A DataFrame with the columns `group`, `word`, `score`, `share` and `share_elsewhere`."""
        return frames.data_frame(*self._columns())

    def plot(
        self,
        path: File | None = None,
        top: int | None = None,
        *,
        cloud: bool = False,
        font: File | None = None,
    ) -> Figure:
        """Draws each word's share in its group beside its share elsewhere, and saves to `path`."""
        from fastseg._display.plots import ranked

        top = ranked.words_wanted(max([1, *map(len, self.values())]) if top is None else top, cloud)
        panels = [
            Panel(text.group_name(label), size, size, [Bar(*row) for row in self[label][:top]])
            for label, size in self.documents.items()
        ]
        return ranked.draw(panels, "share", path, cloud=cloud, font=font)

    def __getstate__(self) -> dict[str, Any]:
        words = {label: list(map(tuple, rows)) for label, rows in self.items()}
        return _pickles.state(words=words, documents=self.documents, terms=self.terms)

    def __setstate__(self, state: dict[str, Any]) -> None:
        _pickles.check_format(state)
        self._words = {
            label: list(map(DistinctiveWord._make, rows)) for label, rows in state["words"].items()
        }
        self.documents, self.terms = dict(state["documents"]), list(state["terms"])


def compare(
    texts: Any,
    by: Any,
    top: int | None = 20,
    threads: int | None = None,
    *,
    min_group: int = 1,
    duplicates: bool = True,
    terms: WordList | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Comparison:
    """Finds the texts' terms, counts the texts that have each word, and ranks each group's words.

    Args:
        texts: A column or any iterable, which is read once.
        by: A label for each text, or a list of such columns.
        top: How many words to give for each group. None gives all that are commoner there.
        min_group: Groups with fewer texts are left out, but still count as elsewhere.
        duplicates: False counts a text only once in each group that repeats it.
        terms: A word list to use in place of the terms that would be found. [] means none.
        analyzer: Cuts the texts, with `options` over its own.
        options: As for `Analyzer`, but by default with `lowercase`, `negation`,
            `stop_words=["zh", "en"]` and `numbers=False`.
    """
    if by is None:
        raise TypeError("by takes a label for each text, since compare needs groups")
    analyzer = analyzer_for(analyzer, options, **defaults(bool(options.get("search"))))
    words = None if terms is None else read_terms(terms, options.get("encoding"))
    rows = read_labelled(texts, by)
    rows = rows if duplicates else without_duplicates(rows)
    return compare_rows(analyzer, rows, top, threads, min_group, words)


def defaults(search: bool = False) -> dict[str, Any]:
    """Its analyzer options. Negation can't join the overlapping words that `search` gives."""
    return {"lowercase": True, "negation": not search, "stop_words": ("zh", "en"), "numbers": False}


def read_terms(source: Any, encoding: str | None) -> list[str]:
    return list(WORDS.read(source, encoding))


def compare_rows(
    analyzer: Analyzer,
    rows: Iterable[Rows],
    top: int | None,
    threads: int | None,
    min_group: int,
    terms: list[str] | None,
) -> Comparison:
    """`compare`, for labelled rows."""
    # These bring NumPy, which would slow the start of every command.
    from fastseg._batch.spool import Spool
    from fastseg.terms import with_terms

    if top is not None and index(top) < 0:
        raise ValueError(f"top must be at least 0, not {top}")
    min_group, threads = max(index(min_group), 1), thread_count(threads)
    with ExitStack() as stack:
        if terms is None:
            rows = stack.enter_context(Spool(rows))
            terms = terms_of(analyzer, rows, threads)
        groups = count_groups(with_terms(analyzer, terms)._recipe, rows, threads, documents=True)
    return _ranked(groups, top, min_group, terms)


def terms_of(analyzer: Analyzer, spool: Spool, threads: int | None) -> list[str]:
    """The terms that `compare` uses for these labelled rows."""
    from fastseg.terms import discover

    return list(discover(analyzer, spool.sample(SAMPLE_SIZE), threads, rejoin=True))


def _ranked(groups: GroupedCounts, top: int | None, min_group: int, terms: list[str]) -> Comparison:
    whole = groups.combined()
    if not whole.size:
        raise ValueError("there is nothing to compare: no row has any text")
    documents = {label: counts.size for label, counts in groups.items() if counts.size >= min_group}
    if not documents:
        largest = max(counts.size for counts in groups.values())
        raise ValueError(f"no group has {min_group:,} texts or more; the largest has {largest:,}")

    def row(label: Any, word: str, score: float) -> DistinctiveWord:
        count, size = groups[label][word], documents[label]
        return DistinctiveWord(
            word, score, count / size, (whole[word] - count) / (whole.size - size)
        )

    rankings = groups.top(top, "distinctive")
    words = {
        label: [row(label, word, score) for word, score in rankings[label] if score > 0]
        for label in documents
    }
    return Comparison(words, documents, terms)
