"""Counts categories of words in each text or group."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Unpack

from fastseg._core.pipeline.texts import drop_blanks
from fastseg._display import notebook
from fastseg._engine import frames
from fastseg._engine.columns import is_pandas
from fastseg._engine.parallel import threads_for
from fastseg._engine.rows import read_texts
from fastseg._engine.source import source_of
from fastseg._files import pickles
from fastseg._files.headings import distinct, label_columns
from fastseg._files.writers import Integers, Table
from fastseg._methods.tallying import TOTALS, Tallier
from fastseg._wordlists.categories import Categories, read_categories
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.corpus import Corpus

if TYPE_CHECKING:
    from matplotlib.figure import Figure
    from numpy.typing import ArrayLike

    from fastseg._display.captions import Language, Names
    from fastseg._display.plots.canvas import File

__all__ = ["CategoryCounts", "tally"]


class CategoryCounts:
    """A table with a row for each text or group. `table[name]` is a column, as a list.

    Attributes:
        labels: Each row's group, or None if the rows are the texts in turn.
        per_document: A category's figure is the number of texts that have any of its words.

    A group whose only files could not be read has None for each figure.
    """

    def __init__(
        self,
        labels: Iterable[Any] | None,
        columns: Mapping[str, ArrayLike],
        per_document: bool = False,
        *,
        index: Any = None,
        names: Names = (),
        period: int | None = None,
        unread: Sequence[int] = (),
        is_by_file: bool = False,
    ) -> None:
        import numpy as np

        self.labels = None if labels is None else list(labels)
        self._columns: dict[str, Any] = {
            name: np.asarray(column, np.int64) for name, column in columns.items()
        }
        self.per_document = per_document
        self._index = index  # of the pandas Series whose texts are the rows
        self._names = names  # of the columns that the labels came from
        self._period = period  # which part of a label is a period
        self._unread = unread  # the rows that have no figures, where the arrays have zeros
        self._is_by_file = is_by_file  # whether each label is just a file's path

    @property
    def columns(self) -> dict[str, list[Any]]:
        """`texts`, `words`, and then the categories."""
        return {name: self[name] for name in self._columns}

    @property
    def categories(self) -> list[str]:
        return list(self._columns)[len(TOTALS) :]

    def __len__(self) -> int:
        return len(self._columns["texts"])

    def __getitem__(self, name: str) -> list[Any]:
        figures: list[Any] = self._columns[name].tolist()
        for row in self._unread:
            figures[row] = None
        return figures

    __iter__ = None  # rows and columns would be as likely

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, CategoryCounts):
            return NotImplemented
        return self._content() == other._content()

    def __repr__(self) -> str:
        totals = [f"{name!r}: {self._columns[name].sum():,}" for name in islice(self._columns, 12)]
        totals += ["..."] * (len(self._columns) > len(totals))
        return f"<CategoryCounts of {len(self):,} row{'s' * (len(self) != 1)}, {', '.join(totals)}>"

    def _row_names(self) -> Iterable[Any]:
        if self.labels is not None:
            return self.labels
        return range(len(self)) if self._index is None else self._index

    def _repr_html_(self) -> str:
        first = {
            name: column[: notebook.MAX_ROWS].tolist() for name, column in self._columns.items()
        }
        return notebook.tally(self._row_names(), first, len(self))

    def _label_columns(self) -> dict[str, list[Any]]:
        named = label_columns(self.labels, self._names, self._columns)
        return (
            {"file": named["group"]} if self._is_by_file and "file" not in self._columns else named
        )

    def to_arrow(self) -> Any:
        """A table with a column for each grouping, and then the figures."""
        columns = self.columns if self._unread else self._columns
        return frames.arrow_table(columns, self._label_columns(), "int64")

    def to_pandas(self) -> Any:
        """The same as a DataFrame. Without groups, it has the index of a Series of texts."""
        columns, kind = (self.columns, "Int64") if self._unread else (self._columns, "int64")
        frame = frames.data_frame(columns, self._label_columns(), kind)
        return frame if self._index is None else frame.set_axis(self._index)

    def plot(
        self,
        path: File | None = None,
        *,
        font: File | None = None,
        language: Language | None = None,
    ) -> Figure:
        """Draws each category's rate across the groups, and saves to `path`.

        Labels that are dates or pandas periods give lines, and others bars.
        """
        from fastseg._display.plots import rates

        labels, period = list(self._row_names()), self._period
        order = list(range(len(labels)))
        if period is None and labels and all(hasattr(label, "strftime") for label in labels):
            period, order = 0, sorted(order, key=labels.__getitem__)
        columns = {name: column[order].tolist() for name, column in self._columns.items()}
        return rates.draw(
            [labels[row] for row in order],
            columns["texts" if self.per_document else "words"],
            {name: columns[name] for name in self.categories},
            path,
            documents=self.per_document,
            names=self._names,
            period=period,
            font=font,
            language=language,
        )

    def _content(self) -> dict[str, Any]:
        return {"labels": self.labels, "columns": self.columns, "per_document": self.per_document}

    def __getstate__(self) -> dict[str, Any]:
        columns = {name: column.tolist() for name, column in self._columns.items()}
        return pickles.state(
            **self._content() | {"columns": columns},
            index=None if self._index is None else list(self._index),
            names=self._names,
            period=self._period,
            unread=self._unread,
            is_by_file=self._is_by_file,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        CategoryCounts.__init__(self, **{key: state[key] for key in state.keys() - {"format"}})


def tally(
    texts: Any,
    categories: Categories,
    by: Any = None,
    *,
    documents: bool = False,
    each_word: bool = False,
    category_column: str | int | None = None,
    threads: int | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> CategoryCounts:
    """Counts each category's words in each text, in one pass.

    Words are found as `count(only=the words of all the categories)` finds them, so 不稳定 is no use
    of 稳定. Each counts in every category that lists it, unless `negation` negates it.

    Args:
        texts: One string, an iterable of strings, a column or a Corpus. Documents that have no
            other grouping get a row for each file.
        categories: A mapping from name to words, or files.
        by: A label for each text, or a list of such columns. Then there is a row for each label.
        documents: Count the texts that have any of a category's words.
        each_word: Give a column for each word instead.
        category_column: In a table with a row for each word, the column of their categories, by
            name or by number from 1.
        analyzer: Cuts the texts, with `options` over its own.
    """
    analyzer = analyzer_for(analyzer, options)
    listed = read_categories(categories, options.get("encoding"), category_column)
    tallier = Tallier(analyzer, listed, documents, each_word)
    with source_of(texts, by, analyzer, threads, each_file=True) as source:
        if not source.names:
            columns = tallier.columns(source.rows(every_row=True), threads)
            index = getattr(texts, "index", None) if is_pandas(texts) else None
            return CategoryCounts(None, columns, bool(documents), index=index)
        zeros = [0] * len(tallier.names)
        rows = source.with_empty(tallier.by_label(source.rows(), threads), zeros)
    return CategoryCounts(
        rows,
        {name: [(x or zeros)[at] for x in rows.values()] for at, name in enumerate(tallier.names)},
        bool(documents),
        names=source.names,
        period=source.period,
        unread=[number for number, row in enumerate(rows.values()) if row is None],
        is_by_file=source.is_by_file,
    )


def group_table(counts: CategoryCounts) -> Table:
    """The result's columns, for a writer."""
    labels = counts._label_columns()
    figures = (Integers(x) if counts._unread else array("q", x) for x in counts.columns.values())
    return Table(distinct([*labels, *counts._columns]), [[*labels.values(), *figures]])


def row_table(
    corpus: Corpus,
    categories: Categories,
    *,
    documents: bool,
    each_word: bool,
    category_column: str | int | None,
    threads: int | None,
    **options: Unpack[AnalyzerKeywords],
) -> tuple[Table, int]:
    """A table's own rows with what `tally` gives for each, made as they are used.

    The number is how many columns were added.
    """
    analyzer = Analyzer(**options)
    listed = read_categories(categories, options.get("encoding"), category_column)
    tallier = Tallier(analyzer, listed, documents, each_word)

    def figures(texts: Any) -> list[Any]:
        columns = tallier.columns(map(drop_blanks, read_texts(texts)), threads=1)
        return [array("q", column.tobytes()) for column in columns.values()]

    threads = threads_for(analyzer._recipe, threads)
    return corpus._with_columns(tallier.names, figures, analyzer, threads), len(tallier.names)
