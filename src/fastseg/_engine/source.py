"""What an analysis reads: texts in memory with their labels, or one reading of a Corpus.

An analysis is written once, for both:

    with source_of(texts, by, analyzer, threads) as source:
        groups = source.in_order(analyse(source.rows()))
"""

from collections.abc import Hashable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self, TypeVar

from fastseg._core.pipeline.rows import Rows
from fastseg._core.pipeline.texts import strings
from fastseg._engine.left_out import LeftOut, warn_of_lost_groups
from fastseg._engine.rows import label_columns, names_of, numbered, read_columns, read_texts
from fastseg._files.cells import as_list
from fastseg.options import Options

T = TypeVar("T")


class Cutter(Protocol):
    """An Analyzer, which this layer can't import."""

    @property
    def options(self) -> Options: ...
    def __call__(self, text: str, /) -> list[str]: ...


class Passage(NamedTuple):
    """Some neighbouring lines of a text file or rows of a table, with their places."""

    file: str
    sheet: str | None
    rows: Sequence[int]  # as an editor or a spreadsheet numbers them
    texts: dict[str, Any]  # each column of texts, by name. A text file has one, named ""
    labels: list[Hashable] | None  # None if there are no groups
    others: Sequence[tuple[str, Any]] = ()  # if asked for, every column of a table, with its name

    def joined(self) -> Any:
        """A column with one text for each row, whose lines are the row's cells."""
        first, *rest = self.texts.values()
        if not rest:
            return first
        rows = zip(*map(as_list, [first, *rest]), strict=True)
        return ["\n".join(filter(None, cells)) for cells in rows]

    def taken(self, rows: Sequence[int]) -> "Passage":
        """With only the rows at these positions."""
        return self._replace(
            rows=take(self.rows, rows),
            texts={name: take(column, rows) for name, column in self.texts.items()},
            labels=self.labels and take(self.labels, rows),
            others=[(name, take(column, rows)) for name, column in self.others],
        )


def take(column: Any, rows: Sequence[int]) -> Any:
    if hasattr(column, "to_pylist"):  # Arrow, whose type a Parquet output keeps
        return column.take(rows) if rows else column[:0]
    return list(map(column.__getitem__, rows))


class Source:
    """Texts in memory. The subclass that reads a Corpus has more to do in most methods.

    Attributes:
        names: Of the parts of a label, or None where a column has no name. Empty without groups.
        within: The positions of the parts that are values of `within`.
        places: The columns that say where a text is.
        files, columns: The paths and the text columns, if the texts are in files.
        is_by_file: Whether each label is just a file's path.
        period: Which part of a label is a period, if any. It is known once the rows are read.
    """

    files: Sequence[str] = ()
    columns: Sequence[str] = ()
    is_by_file = False
    period: int | None = None

    def __init__(self, texts: Any, by: Any, within: Any) -> None:
        strata = [] if within is None else label_columns(within, "within")
        self._texts, self._by = texts, [*strata, *([] if by is None else label_columns(by))]
        self.names: Sequence[str | None] = names_of(self._by)
        self.within = tuple(range(len(strata)))
        self.places = ["row", "group"] if self._by else ["row"]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, _: object) -> None:
        pass

    def origin(self) -> dict[str, list[str]]:
        """For a report, once the rows are read: `files`, `columns`, `where` and `skipped`."""
        return {}

    def rows(self, *, per_row: bool = True, every_row: bool = False) -> Iterator[Rows]:
        """The texts, with labels if there are groups.

        Args:
            per_row: A table row's cells are one text. Otherwise each cell is a text.
            every_row: Give a table's wholly blank rows too, so that they can be counted.
        """
        return read_columns(self._texts, self._by) if self._by else read_texts(self._texts)

    def passages(self) -> Iterator[Passage]:
        """Every text with its place. Those in memory are numbered from 0."""
        for rows in numbered(self.rows()):
            numbers = range(rows.first_row, rows.first_row + len(rows))
            yield Passage("", None, numbers, {"": strings(rows)}, rows.labels)

    def in_order(self, groups: Mapping[Any, T]) -> dict[Any, T]:
        """The groups in the order in which to show them."""
        return dict(groups)

    def with_empty(self, groups: Mapping[Any, T], empty: T) -> dict[Any, T | None]:
        """In order, with `empty` for a group that had no row, and None for an unreadable one."""
        return dict(groups)

    def empty_groups(self) -> tuple[Any, ...]:
        """The labels of the files and sheets that were to be groups, but had no row."""
        return ()

    def report(self, left_out: LeftOut, stacklevel: int, others: Sequence[str] = ()) -> None:
        """Tells the user what the analysis left out. `others` are further remarks on groups."""
        warn_of_lost_groups(left_out, stacklevel + 1)


class Files:
    """The base of Corpus, by which the layers below it can tell one from texts in memory."""

    def _open(
        self, analyzer: Cutter | None, threads: int | None, within: Any, each_file: bool
    ) -> Source:
        raise NotImplementedError


def source_of(
    texts: Any,
    by: Any,
    analyzer: Cutter,
    threads: int | None,
    *,
    within: Any = None,
    each_file: bool = False,
) -> Source:
    """With `each_file`, documents that have no other grouping are grouped by file."""
    if not isinstance(texts, Files):
        return Source(texts, by, within)
    if by is not None:
        raise TypeError("a Corpus has its own labels, so give by to fastseg.read")
    return texts._open(analyzer, threads, within, each_file)
