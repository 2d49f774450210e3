"""Word counts, alone and by group."""

from __future__ import annotations

from collections.abc import Hashable, ItemsView, Iterable, Iterator, Mapping, ValuesView
from itertools import islice, repeat
from math import log
from operator import index
from typing import TYPE_CHECKING, Any, Literal, Self, TypeAlias

from fastseg._core.counting.counter import Counter, are_document_counts
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._display import notebook
from fastseg._display.plots.panels import Bar, Panel
from fastseg._display.text import group_name
from fastseg._engine import frames
from fastseg._engine.counting import count_by_label
from fastseg._engine.left_out import LeftOut, labelled
from fastseg._engine.source import Source
from fastseg._files import pickles
from fastseg._files.headings import label_columns

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.figure import Figure
    from numpy.typing import NDArray

    from fastseg._display.captions import Language, Names
    from fastseg._display.plots.canvas import File

__all__ = ["GroupedCounts", "WordCounter"]

Score: TypeAlias = Literal["count", "distinctive", "tfidf"]
Ranking: TypeAlias = list[tuple[str, float]]


class WordCounter(Mapping[str, int], frames.Tabular):
    """Counts in a native table. The order is always count descending, then word by code point.

    Given `documents`, each count is how many of that many texts have the word.
    """

    __slots__ = ("_native",)

    def __init__(
        self,
        words_or_mapping: Iterable[str] | Mapping[str, int] = (),
        *,
        documents: int | None = None,
    ) -> None:
        self._native = Counter()
        self.update(words_or_mapping)
        if documents is not None:
            if index(documents) < max(self._native.ranked(1)[1], default=0):
                raise ValueError(f"documents={documents} is less than the largest count")
            self._native.documents, self._native.per_document = index(documents), True

    @classmethod
    def _adopt(cls, counter: Counter) -> Self:
        counts = object.__new__(cls)
        counts._native = counter
        return counts

    @property
    def documents(self) -> int | None:
        """How many texts were counted; or None if some counts came without their texts."""
        return self._native.documents

    @property
    def per_document(self) -> bool:
        """Whether a word counts once for each text that has it, and not for each use."""
        return self._native.per_document

    @property
    def size(self) -> int:
        """What a count is a share of: the texts for document counts, and else all the words.

        For a group, those include the words that `only` left out.
        """
        return (self.documents or 0) if self.per_document else self.total() + self._native.unlisted

    @property
    def left_out(self) -> LeftOut:
        """Its `blank` is the number of rows that counted for nothing."""
        return LeftOut(blank=self._native.blank)

    def __getitem__(self, word: str) -> int:
        """0 for an absent word."""
        return self._native.get(word)

    def __contains__(self, word: object) -> bool:
        return self._native.get(word) > 0

    def get(self, word: str, default: Any = None) -> Any:
        return self._native.get(word) or default

    def __iter__(self) -> Iterator[str]:
        return iter(self._native.ranked()[0])

    def __len__(self) -> int:
        return len(self._native)

    def items(self) -> ItemsView[str, int]:
        return dict(self.most_common()).items()

    def values(self) -> ValuesView[int]:
        return dict(self.most_common()).values()

    def __repr__(self) -> str:
        shown = [f"{word!r}: {count}" for word, count in self.most_common(10)]
        documents = f", documents={self.documents}" if self.per_document else ""
        return f"WordCounter({{{', '.join(shown + ['...'] * (len(self) > 10))}}}{documents})"

    def total(self) -> int:
        return self._native.total()

    def most_common(self, n: int | None = None) -> list[tuple[str, int]]:
        return list(zip(*self._native.ranked(n), strict=True))

    def update(self, words_or_mapping: Iterable[str] | Mapping[str, int]) -> None:
        """Adds 1 for each word, or a mapping's counts. On failure, it adds nothing."""
        if isinstance(words_or_mapping, WordCounter):
            added = words_or_mapping._native
        elif isinstance(words_or_mapping, Mapping):
            added = Counter.of(words_or_mapping.items())
        elif isinstance(words_or_mapping, str):
            raise TypeError("expected words, not one str: fastseg.count cuts a text into words")
        else:
            added = Counter.of(zip(words_or_mapping, repeat(1)))
        self._native.merge(added)

    def __iadd__(self, other: Mapping[str, int]) -> Self:
        if not isinstance(other, Mapping):
            return NotImplemented
        self.update(other)
        return self

    def __add__(self, other: Mapping[str, int]) -> WordCounter:
        return WordCounter(self).__iadd__(other)

    def to_numpy(self) -> tuple[NDArray[np.object_], NDArray[np.int64]]:
        """The words, and their counts."""
        import numpy as np

        words, counts = self._native.ranked()
        return np.array(words, object), np.array(counts, np.int64)

    def _table(self) -> tuple[frames.Columns, frames.Columns]:
        words, counts = self._native.ranked()
        return {"word": words, "count": counts}, {}

    def plot(
        self,
        path: File | None = None,
        top: int | None = None,
        *,
        cloud: bool = False,
        font: File | None = None,
        language: Language | None = None,
    ) -> Figure:
        """Draws the `top` words as bars or as a cloud, and saves the picture if given a path."""
        from fastseg._display.plots import ranked

        panel = self._panel((), [*self.most_common(ranked.words_wanted(top, cloud))], "count")
        measure = "documents" if self.per_document else "count"
        return ranked.draw([panel], measure, path, cloud=cloud, font=font, language=language)

    def _panel(self, label: Any, ranking: Ranking, score: Score) -> Panel:
        shares = self.per_document and score == "count"
        bars = [Bar(word, n, n / self.size if shares else None) for word, n in ranking if n > 0]
        return Panel(label, self.size, self.documents if self.per_document else None, bars)

    def _html(self, title: str, top: int) -> str:
        texts = self.size if self.per_document else None
        return notebook.counts(title, self.most_common(top), len(self), texts)

    def _repr_html_(self) -> str:
        return notebook.side_by_side([self._html("", 20)], 1)

    def __getstate__(self) -> dict[str, Any]:
        words, counts = self._native.ranked()
        return pickles.state(
            words=words,
            counts=counts,
            documents=self.documents,
            per_document=self.per_document,
            blank=self._native.blank,
            unlisted=self._native.unlisted,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        self._native = Counter.of(zip(state["words"], state["counts"], strict=True))
        in_older_formats = {"documents": None, "per_document": False, "blank": 0, "unlisted": 0}
        for name, default in in_older_formats.items():
            setattr(self._native, name, state.get(name, default))


class GroupedCounts(Mapping[Any, WordCounter], frames.Tabular):
    """A WordCounter for each label, in order of first appearance. Missing labels are `None`."""

    _names: Names = ()  # of the columns that the labels came from, for headings
    _without_rows: tuple[Any, ...] = ()  # the labels of files and sheets that had none

    def __init__(self, groups: Mapping[Any, Mapping[str, int]] | None = None) -> None:
        self._groups = {label: WordCounter(counts) for label, counts in (groups or {}).items()}
        if isinstance(groups, GroupedCounts):
            self._names = groups._names

    @classmethod
    def _adopt(cls, counters: Mapping[Hashable, WordCounter], source: Source | None = None) -> Self:
        grouped = cls()
        grouped._groups = dict(counters) if source is None else source.in_order(counters)
        if source is not None:
            grouped._names, grouped._without_rows = source.names, source.empty_groups()
        return grouped

    def __getitem__(self, label: Hashable) -> WordCounter:
        return self._groups[label]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._groups)

    def __len__(self) -> int:
        return len(self._groups)

    def __repr__(self) -> str:
        shown = [f"{label!r}: {counts!r}" for label, counts in islice(self.items(), 10)]
        return f"GroupedCounts({{{', '.join(shown + ['...'] * (len(self) > 10))}}})"

    def __iadd__(self, other: GroupedCounts) -> Self:
        if not isinstance(other, GroupedCounts):
            return NotImplemented
        # One group speaks for all of these, so that adding a small part stays quick.
        some = [*islice(filter(None, self.values()), 1), *other.values()]
        are_document_counts(counts._native for counts in some)  # before anything changes
        for label, counts in other.items():
            self._groups.setdefault(label, WordCounter()).update(counts)
        return self

    def __add__(self, other: GroupedCounts) -> GroupedCounts:
        return GroupedCounts(self).__iadd__(other)

    @property
    def left_out(self) -> LeftOut:
        """The blank rows, and the groups that have no row in a table of the counts."""
        empty = {label: counts.documents for label, counts in self.items() if not counts}
        return LeftOut(
            blank=sum(counts._native.blank for counts in self.values()),
            no_text=labelled(label for label, texts in empty.items() if not texts)
            + self._without_rows,
            no_words=tuple(label for label, texts in empty.items() if texts),
        )

    def top(self, n: int | None, score: Score = "count") -> dict[Any, Ranking]:
        """Each label's best `n` (word, value) pairs, among the words that the group has.

        "distinctive" is the log-likelihood ratio of the group against all the others together,
        and negative for a word that is rarer in the group.

        For "tfidf" each group that has words is a document, and the value is
        count / the group's total * log(groups / groups that have the word).
        So a word that every group has, however rarely, gets 0.
        """
        if score == "count":
            return {label: [*counts.most_common(n)] for label, counts in self.items()}
        if score == "distinctive":
            return self._distinctive(n)
        if score == "tfidf":
            return self._tfidf(n)
        raise ValueError(f'score must be "count", "distinctive" or "tfidf", not {score!r}')

    def _distinctive(self, n: int | None) -> dict[Any, Ranking]:
        whole = self.combined()

        def best(label: Any, counts: WordCounter) -> Ranking:
            if 0 < counts.size == whole.size:
                cause = f"the only group with text is {label!r}"
                raise ValueError(f"there is nothing to compare with: {cause}")
            ranked = counts._native.distinctive(counts.size, whole._native, whole.size, n)
            return list(zip(*ranked, strict=True))

        return {label: best(label, counts) for label, counts in self.items()}

    def _tfidf(self, n: int | None) -> dict[Any, Ranking]:
        documents, groups_with = sum(map(bool, self.values())), Counter()
        for counts in self.values():
            groups_with.add(counts._native, once=True)

        def best(counts: WordCounter) -> Ranking:
            total = counts.total()
            scored = [
                (word, count / total * log(documents / groups_with.get(word)))
                for word, count in counts.most_common()
            ]
            return sorted(scored, key=lambda pair: -pair[1])[: None if n is None else max(n, 0)]

        return {label: best(counts) for label, counts in self.items()}

    def combined(self) -> WordCounter:
        """All the groups' counts, added up."""
        whole = WordCounter()
        for counts in self.values():
            whole += counts
        return whole

    def _table(self) -> tuple[frames.Columns, frames.Columns]:
        all_words, all_counts, labels = [], [], []
        for label, group in self.items():
            words, counts = group._native.ranked()
            all_words += words
            all_counts += counts
            labels += [label] * len(words)
        columns: frames.Columns = {"word": all_words, "count": all_counts}
        return columns, label_columns(labels, self._names, columns)

    def plot(
        self,
        path: File | None = None,
        top: int | None = None,
        score: Score = "count",
        *,
        cloud: bool = False,
        font: File | None = None,
        language: Language | None = None,
    ) -> Figure:
        """Draws a panel of `top` words for each group, and saves the picture if given a path."""
        from fastseg._display.plots import ranked

        panels = [
            self[label]._panel(label, ranking, score)
            for label, ranking in self.top(ranked.words_wanted(top, cloud), score).items()
        ]
        of_texts = score == "count" and any(counts.per_document for counts in self.values())
        measure = "documents" if of_texts else score
        return ranked.draw(
            panels, measure, path, cloud=cloud, font=font, names=self._names, language=language
        )

    def _repr_html_(self) -> str:
        shown = islice(self.items(), notebook.MAX_GROUPS)
        tables = [counts._html(f"{group_name(label)}: ", 10) for label, counts in shown]
        return notebook.side_by_side(tables, len(self))

    def __copy__(self) -> GroupedCounts:
        return GroupedCounts(self)

    def __getstate__(self) -> dict[str, Any]:
        return pickles.state(groups=self._groups, names=self._names)

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        self._groups, self._names = dict(state["groups"]), state.get("names", ())


def ranked_columns(counts: WordCounter, n: int | None) -> tuple[list[str], list[int]]:
    """`most_common` as a list of words and a list of counts, which is quicker for millions."""
    return counts._native.ranked(n)


def count_rows(
    recipe: Recipe, texts: Iterable[Rows], threads: int | None, documents: bool = False
) -> WordCounter:
    """For rows without labels."""
    nothing = WordCounter(documents=0 if documents else None)
    return count_groups(recipe, texts, threads, documents).get(None, nothing)


def count_groups(
    recipe: Recipe,
    texts: Iterable[Rows],
    threads: int | None,
    documents: bool = False,
    unlimited: Recipe | None = None,
) -> GroupedCounts:
    [counters] = count_by_label(recipe, texts, threads, documents, unlimited)
    return grouped(counters)


def grouped(counters: Mapping[Any, Counter]) -> GroupedCounts:
    return GroupedCounts._adopt({label: WordCounter._adopt(c) for label, c in counters.items()})
