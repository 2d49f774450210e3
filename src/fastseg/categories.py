"""Counts categories of words in each text or group."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any, Unpack

from fastseg._display import notebook
from fastseg._engine import frames
from fastseg._engine.columns import is_pandas
from fastseg._engine.rows import label_columns, names_of, read_columns, read_texts
from fastseg._files import pickles
from fastseg._methods.tallying import TOTALS, Tallier
from fastseg._wordlists.categories import Categories, read_categories
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for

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
    """

    def __init__(
        self,
        labels: Iterable[Any] | None,
        columns: Mapping[str, ArrayLike],
        per_document: bool = False,
    ) -> None:
        import numpy as np

        self.labels = None if labels is None else list(labels)
        self._columns: dict[str, Any] = {
            name: np.asarray(column, np.int64) for name, column in columns.items()
        }
        self.per_document = per_document
        self._index: Any = None  # of the pandas Series whose texts are the rows
        self._names: Names = ()  # of the columns that the labels came from
        self._period: int | None = None  # which part of a label is a period

    @property
    def columns(self) -> dict[str, list[int]]:
        """`texts`, `words`, and then the categories."""
        return {name: self[name] for name in self._columns}

    @property
    def categories(self) -> list[str]:
        return list(self._columns)[len(TOTALS) :]

    def __len__(self) -> int:
        return len(self._columns["texts"])

    def __getitem__(self, name: str) -> list[int]:
        figures: list[int] = self._columns[name].tolist()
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

    def to_arrow(self) -> Any:
        """A table of `group`, if there are groups, and the columns."""
        return frames.arrow_table(self._columns, self.labels, "int64")

    def to_pandas(self) -> Any:
        """The same as a DataFrame. Without groups, it has the index of a Series of texts."""
        frame = frames.data_frame(self._columns, self.labels, "int64")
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
        index = None if self._index is None else list(self._index)
        return pickles.state(**self._content(), index=index, names=self._names, period=self._period)

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        CategoryCounts.__init__(self, state["labels"], state["columns"], state["per_document"])
        self._index, self._names, self._period = state["index"], state["names"], state["period"]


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
        texts: One string, an iterable of strings or a column.
        categories: A mapping from name to words, or files.
        by: A label for each text, or a list of such columns. Then there is a row for each label.
        documents: Count the texts that have any of a category's words.
        each_word: Give a column for each word instead.
        category_column: In a table with a row for each word, the column of their categories, by
            name or by number from 1.
        analyzer: Cuts the texts, with `options` over its own.
    """
    import numpy as np

    listed = read_categories(categories, options.get("encoding"), category_column)
    tallier = Tallier(analyzer_for(analyzer, options), listed, documents, each_word)
    no_rows = np.zeros((0, len(tallier.names)), np.int64)
    if by is None:
        labels, rows = None, np.concatenate([no_rows, *tallier.by_row(read_texts(texts), threads)])
    else:
        by = label_columns(by)
        labels = tallier.by_label(read_columns(texts, by), threads)
        rows = np.array([*labels.values()], np.int64) if labels else no_rows
    table = CategoryCounts(labels, dict(zip(tallier.names, rows.T, strict=True)), bool(documents))
    if by is not None:
        table._names = names_of(by)
    elif is_pandas(texts):
        table._index = getattr(texts, "index", None)
    return table
