"""A table's rows as `compare` counts them, and the analyzer that it counts them with."""

from collections.abc import Iterable, Iterator
from typing import Self

from fastseg._core.pipeline.copies import Copies
from fastseg._core.pipeline.rows import Rows
from fastseg._core.pipeline.texts import blanks_in, drop_blanks
from fastseg._engine.spool import Spool
from fastseg._methods.comparing import fitting
from fastseg._methods.comparing.settings import Settings
from fastseg.analyzer import Analyzer


class CountedRows:
    """The rows, once. Each keeps its place, but a blank or a copy has a missing text."""

    def __init__(self, source: Iterable[Rows], settings: Settings) -> None:
        self._source, self._shortest_copy = source, settings.shortest_copy
        self.blank = self.copies = 0  # so far

    def __iter__(self) -> Iterator[Rows]:
        copies = None if self._shortest_copy is None else Copies(self._shortest_copy)
        for rows in self._source:
            self.blank += blanks_in(drop_blanks(rows))
            self.copies += copies.drop(rows) if copies else 0
            yield rows


class Study:
    """Reads all the rows at once, labelled or not, and keeps them until its `with` block ends.

    Attributes:
        fit: What was learnt from a sample of them, such as the analyzer to count with.
        rows: The `CountedRows`, which can be read again and again.
        blank, copies: How many rows aren't counted.
    """

    def __init__(
        self, analyzer: Analyzer, rows: Iterable[Rows], settings: Settings, threads: int | None
    ) -> None:
        counted = CountedRows(rows, settings)
        self.rows = Spool(counted)
        self.blank, self.copies = counted.blank, counted.copies
        try:
            sample = self.rows.sample(fitting.sample_size(len(self.rows.labels)))
            self.fit = fitting.Fit(analyzer, sample, settings, threads)
        except BaseException:
            self.rows.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.rows.close()
