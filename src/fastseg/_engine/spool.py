"""Rows that can be read again, though they came from a pipe or a generator."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping
from itertools import chain, count
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastseg._base.threads import map_in_order
from fastseg._core.pipeline import copies, texts
from fastseg._core.pipeline.rows import Rows
from fastseg._engine.rows import read_columns

Sample: TypeAlias = Mapping[Any, list[str]]  # each label's texts, in the order of their draws

IN_MEMORY = 1 << 28  # bytes; more than this goes to a temporary file, which has no name
MAX_SAMPLED_WHOLE = 1 << 16  # characters. Of a longer text, a sample takes only the start
OUTLIER = 10  # times its group's mean; a longer text adds no more to the group's length
DRAWS = 1 << 32  # a row's draw is one of so many numbers
STEP = 2654435769  # from one copy's draw to the next: DRAWS over the golden ratio, to spread them
WHOLE = (1 << 32) - 1  # as a limit on a text's characters
PARTS = 16  # copies are found by sorting one part of the rows at a time, which saves memory
MEASURE = np.dtype([("hash", np.uint64), ("length", np.uint32), ("size", np.uint32)])


class _Run(NamedTuple):
    """Some rows. Their packed texts are here, or else at a place in the file."""

    numbers: NDArray[np.uint32]  # of each row's label
    lengths: NDArray[np.uint32]  # in characters, or 0 for a row that isn't counted
    has_labels: bool
    packed: bytes | slice


class Spool:
    """Reads all the rows at once. Each iteration gives them again, with their labels.

    Each row keeps its place, but a blank one has a missing text. So has a further copy of a text
    in a group, if it has `shortest_copy` bytes of UTF-8. Texts lose the spaces around them, so
    it doesn't matter which copy came first.

    Attributes:
        blank, copies: How many such rows there are.
        draws: For each row of each iteration's Rows, a number that depends on its text and not on
            its place. Each further copy of a text in a group draws another.
    """

    def __init__(
        self, source: Iterable[Rows], shortest_copy: int | None = None, threads: int = 1
    ) -> None:
        self._file: IO[bytes] | None = None
        self._size = 0  # of the texts
        numbers: defaultdict[Hashable, int] = defaultdict(count().__next__)
        self._runs: list[_Run] = []
        measures = [np.zeros(0, MEASURE)]
        try:
            for rows, measure, packed in map_in_order(_measured_and_packed, source, threads):
                labels = [None] * len(rows) if rows.labels is None else rows.labels
                own = np.fromiter(map(numbers.__getitem__, labels), np.uint32, len(rows))
                run = _Run(own, measure["length"], rows.labels is not None, self._stored(packed))
                self._runs.append(run)
                measures.append(measure)
            self.labels = list(numbers)
            self._find_copies(np.concatenate(measures), shortest_copy)
        except BaseException:
            self.close()
            raise

    def _find_copies(self, measures: NDArray[Any], shortest: int | None) -> None:
        numbers = np.concatenate([np.zeros(0, np.uint32), *(run.numbers for run in self._runs)])
        earlier, lengths = _earlier(measures["hash"] + numbers), measures["length"].copy()
        self.blank = len(lengths) - int(np.count_nonzero(lengths))
        if shortest is not None:
            lengths[(earlier > 0) & (measures["size"] >= shortest)] = 0
        self.copies = len(lengths) - int(np.count_nonzero(lengths)) - self.blank
        draws = measures["hash"].astype(np.uint32) + earlier * np.uint32(STEP)
        ends = np.cumsum([len(run.numbers) for run in self._runs], dtype=int)
        self.draws = np.split(draws, ends)[:-1]
        own = zip(self._runs, np.split(lengths, ends), strict=False)
        self._runs = [run._replace(lengths=some) for run, some in own]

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

    def forget_labels(self) -> None:
        """Later iterations give the rows as one group."""
        self._runs = [run._replace(has_labels=False) for run in self._runs]

    def sizes(self) -> dict[Hashable, int]:
        """How many of each label's texts aren't blank."""
        sums = self._sums(run.lengths > 0 for run in self._runs)
        return dict(zip(self.labels, sums.tolist(), strict=True))

    def lengths(self) -> dict[Hashable, int]:
        """The characters in each label's texts, without the excess of any OUTLIER."""
        sizes = np.array(list(self.sizes().values()), np.int64)
        most = OUTLIER * self._sums(run.lengths for run in self._runs) // np.maximum(sizes, 1)
        sums = self._sums(np.minimum(run.lengths, most[run.numbers]) for run in self._runs)
        return dict(zip(self.labels, sums.tolist(), strict=True))

    def sample(self, characters: int) -> Sample:
        """Each label's texts, or so many of them that all have about this many characters.

        Small groups are taken whole, and the large ones share the rest equally. The choice is
        random, but the same for the same texts and labels in any order.
        """
        rates = np.array(rates_for(self._sums(r.lengths for r in self._runs).tolist(), characters))
        chosen: list[list[tuple[int, str]]] = [[] for _ in self.labels]
        for run, draws in zip(self._runs, self.draws, strict=True):
            rows, lengths, rate = self._read(run), run.lengths, rates[run.numbers]
            taken = np.where(lengths > MAX_SAMPLED_WHOLE, rate, draws < rate * DRAWS)
            limits = (taken * lengths).astype(np.uint32)
            strings = texts.strings(texts.shorten(rows, limits.tobytes()))
            for row in np.flatnonzero(limits).tolist():
                if (text := strings[row]) is not None:
                    chosen[run.numbers.item(row)].append((draws.item(row), text))
        return in_drawn_order(dict(zip(self.labels, chosen, strict=True)))

    def _sums(self, values: Iterable[NDArray[Any]]) -> NDArray[np.int64]:
        """Of a value for each row of each run, by label."""
        sums = np.zeros(len(self.labels), np.int64)
        for run, some in zip(self._runs, values, strict=True):
            np.add.at(sums, run.numbers, some.astype(np.int64))
        return sums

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
        limits = np.where(run.lengths, WHOLE, 0).astype(np.uint32)
        return texts.shorten(texts.unpack(packed, len(run.numbers)), limits.tobytes())


def measured(rows: Rows) -> NDArray[Any]:
    """Takes the spaces from around each text, and gives its MEASURE. Sizes are of UTF-8."""
    return np.frombuffer(copies.trim_and_measure(rows), MEASURE)


def _measured_and_packed(rows: Rows) -> tuple[Rows, NDArray[Any], bytes]:
    return rows, measured(rows), texts.pack(rows)


def _earlier(keys: NDArray[np.uint64]) -> NDArray[np.uint32]:
    """Numbers the rows that have the same key, from 0."""
    earlier, parts = np.zeros(len(keys), np.uint32), keys.astype(np.uint8) % PARTS
    for part in range(PARTS):
        rows = np.flatnonzero(parts == part)
        rows = rows[np.argsort(keys[rows])]
        places, is_first = np.arange(len(rows)), np.diff(keys[rows], prepend=np.uint64(0)) != 0
        earlier[rows] = places - np.maximum.accumulate(places * is_first)
    return earlier


def rates_for(sizes: list[int], budget: float) -> list[float]:
    """The part of each group to take, so that together they have `budget`."""
    for done, size in enumerate(sorted(sizes)):
        if size > (share := budget / (len(sizes) - done)):
            return [min(share / max(each, 1), 1) for each in sizes]
        budget -= size
    return [1.0] * len(sizes)


def in_drawn_order(drawn: Mapping[Any, list[tuple[int, str]]]) -> Sample:
    """So the start of a group's sample is a fair sample too."""
    return {label: [text for _, text in sorted(some)] for label, some in drawn.items()}


def rows_of(sample: Sample) -> Iterator[Rows]:
    labels = [label for label, some in sample.items() for _ in some]
    return read_columns(chain.from_iterable(sample.values()), [labels])
