"""Rows that can be read again, though they came from a pipe or a generator."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import compress, count
from tempfile import SpooledTemporaryFile, gettempdir
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastseg._core.pipeline import texts
from fastseg._core.pipeline.rows import Rows

IN_MEMORY = 1 << 28  # bytes; more than this goes to a temporary file, which has no name
LONG_TEXT = 1 << 16  # characters; a sample takes the start of each longer text


class _Run(NamedTuple):
    """Some rows in the file: a uint32 for each one's label, and then their texts."""

    offset: int
    rows: int
    text_size: int
    has_labels: bool


class Spool:
    """Reads all the rows at once. Each iteration gives them again, with their labels."""

    def __init__(self, source: Iterable[Rows]) -> None:
        self._file = SpooledTemporaryFile(IN_MEMORY)  # noqa: SIM115
        self._runs: list[_Run] = []
        numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
        try:
            for rows in source:
                labels = [None] * len(rows) if rows.labels is None else rows.labels
                self._write(rows, np.fromiter(map(numbers.__getitem__, labels), np.uint32))
        except BaseException:
            self._file.close()
            raise
        self.labels = list(numbers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._file.close()

    def __iter__(self) -> Iterator[Rows]:
        for run in self._runs:
            rows, numbers = self._read(run)
            if run.has_labels:
                rows.labels = list(map(self.labels.__getitem__, numbers.tolist()))
            yield rows

    def sample(self, characters: int) -> dict[Hashable, list[str]]:
        """Each label's texts, or so many of them that all have about this many characters.

        Small groups are taken whole, and the large ones share the rest equally. The choice is
        random, but always the same for the same texts and labels.
        """
        sizes = np.zeros(len(self.labels))
        for rows, numbers in map(self._read, self._runs):
            np.add.at(sizes, numbers, _lengths(rows).astype(float))
        rates = np.minimum(fair_share(sizes.tolist(), characters) / np.maximum(sizes, 1), 1)
        random = np.random.default_rng(0)
        chosen: list[list[str]] = [[] for _ in self.labels]
        for rows, numbers in map(self._read, self._runs):
            lengths, rate = _lengths(rows), rates[numbers]
            taken = np.where(lengths > LONG_TEXT, rate, random.random(len(rows)) < rate)
            limits = (taken * lengths).astype(np.uint32)
            strings = texts.strings(texts.shorten(rows, limits.tobytes()))
            for number, text in zip(
                numbers[limits > 0].tolist(), compress(strings, limits), strict=True
            ):
                if text is not None:
                    chosen[number].append(text)
        return dict(zip(self.labels, chosen, strict=True))

    def _write(self, rows: Rows, numbers: NDArray[np.uint32]) -> None:
        packed = texts.pack(rows)
        self._runs.append(_Run(self._file.tell(), len(rows), len(packed), rows.labels is not None))
        try:
            self._file.writelines([numbers.tobytes(), packed])
            self._file.flush()
        except OSError as error:
            message = (
                f"{error.strerror}; a copy of the texts goes here unless TMPDIR names a folder"
            )
            raise OSError(error.errno, message, gettempdir()) from error

    def _read(self, run: _Run) -> tuple[Rows, NDArray[np.uint32]]:
        self._file.seek(run.offset)
        numbers = np.frombuffer(self._file.read(4 * run.rows), np.uint32)
        return texts.unpack(self._file.read(run.text_size), run.rows), numbers


def _lengths(rows: Rows) -> NDArray[np.uint32]:
    return np.frombuffer(texts.lengths(rows), np.uint32)


def fair_share(sizes: list[float], budget: float) -> float:
    """The most that a group may have, so that together they have `budget`."""
    for done, size in enumerate(sorted(sizes)):
        share = budget / (len(sizes) - done)
        if size > share:
            return share
        budget -= size
    return float("inf")
