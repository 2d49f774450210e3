"""Rows that can be read again, though they came from a pipe or a generator."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from itertools import count
from tempfile import TemporaryFile, gettempdir
from typing import IO, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from fastseg._core.pipeline import texts
from fastseg._core.pipeline.rows import Rows

IN_MEMORY = 1 << 28  # bytes; more than this goes to a temporary file, which has no name
MAX_SAMPLED_WHOLE = 1 << 16  # characters. Of a longer text, a sample takes only the start


class _Run(NamedTuple):
    """Some rows. Their packed texts are here, or else at a place in the file."""

    numbers: NDArray[np.uint32]  # of each row's label
    lengths: NDArray[np.uint32]  # in characters
    has_labels: bool
    packed: bytes | slice


class Spool:
    """Reads all the rows at once. Each iteration gives them again, with their labels."""

    def __init__(self, source: Iterable[Rows]) -> None:
        self._file: IO[bytes] | None = None
        self._runs: list[_Run] = []
        self._size = 0  # of the texts
        numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
        try:
            for rows in source:
                labels = [None] * len(rows) if rows.labels is None else rows.labels
                own = np.fromiter(map(numbers.__getitem__, labels), np.uint32, len(rows))
                lengths = np.frombuffer(texts.lengths(rows), np.uint32)
                packed = self._stored(texts.pack(rows))
                self._runs.append(_Run(own, lengths, rows.labels is not None, packed))
        except BaseException:
            self.close()
            raise
        self.labels = list(numbers)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._runs = []
        if self._file is not None:
            self._file.close()

    def __iter__(self) -> Iterator[Rows]:
        for run in self._runs:
            rows = self._read(run)
            if run.has_labels:
                rows.labels = list(map(self.labels.__getitem__, run.numbers.tolist()))
            yield rows

    def sample(self, characters: int) -> dict[Hashable, list[str]]:
        """A sample of each label's texts, with about this many characters in all.

        Small groups are taken whole, and the large ones share the rest equally. The choice is
        random, but always the same for the same texts and labels.
        """
        sizes = np.zeros(len(self.labels))
        for run in self._runs:
            np.add.at(sizes, run.numbers, run.lengths.astype(float))
        rates = np.minimum(fair_share(sizes.tolist(), characters) / np.maximum(sizes, 1), 1)
        random = np.random.default_rng(0)
        chosen: list[list[str]] = [[] for _ in self.labels]
        for run in self._runs:
            rows, lengths, rate = self._read(run), run.lengths, rates[run.numbers]
            taken = np.where(lengths > MAX_SAMPLED_WHOLE, rate, random.random(len(rows)) < rate)
            limits = (taken * lengths).astype(np.uint32)
            strings = texts.strings(texts.shorten(rows, limits.tobytes()))
            numbers = run.numbers.tolist()
            for row in np.flatnonzero(limits).tolist():
                if (text := strings[row]) is not None:
                    chosen[numbers[row]].append(text)
        return dict(zip(self.labels, chosen, strict=True))

    def _stored(self, packed: bytes) -> bytes | slice:
        self._size += len(packed)
        if self._size <= IN_MEMORY:
            return packed
        try:
            self._file = self._file or TemporaryFile()  # noqa: SIM115
            start = self._file.tell()
            self._file.write(packed)
            self._file.flush()
        except OSError as error:
            message = (
                f"{error.strerror}; a copy of the texts goes here unless TMPDIR names a folder"
            )
            raise OSError(error.errno, message, gettempdir()) from error
        return slice(start, start + len(packed))

    def _read(self, run: _Run) -> Rows:
        packed = run.packed
        if isinstance(packed, slice):
            assert self._file is not None
            self._file.seek(packed.start)
            packed = self._file.read(packed.stop - packed.start)
        return texts.unpack(packed, len(run.numbers))


def fair_share(sizes: list[float], budget: float) -> float:
    """The largest size to allow a group, so that the groups' sizes add up to `budget`."""
    for done, size in enumerate(sorted(sizes)):
        share = budget / (len(sizes) - done)
        if size > share:
            return share
        budget -= size
    return float("inf")
