"""What an executor does with the Arrow batches of one partition."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from fastseg._core.counting.counter import Counter
from fastseg._core.counting.pieces import add_piece, arrow_buffers, pieces_of
from fastseg._methods.partials import Chunk, count_in_rounds
from fastseg._spark.labels import Labels
from fastseg._spark.shuffling import MAX_ENTRIES, ROWS_PER_BATCH, batches_of, whole_parts
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts
from fastseg.errors import InvalidText

INVALID_TEXT = (
    "a cell is not valid UTF-8: read its file in the right encoding, or mend it with "
    "make_valid_utf8(text), which in Spark 3.5 is decode(binary(text), 'UTF-8')"
)


@contextmanager
def explaining_invalid_text() -> Iterator[None]:
    try:
        yield
    except InvalidText:  # its row number is within one batch, which would mislead
        raise ValueError(INVALID_TEXT) from None


def count_partition(
    analyzer: Analyzer, documents: bool, with_sizes: bool, shares: int, batches: Iterator[Any]
) -> Iterator[Any]:
    """From `label` and `text` to `label`, `share`, and either a `piece` or the group's `size`."""
    labels, analyzers = Labels(), [analyzer]
    if with_sizes and not documents and analyzer.options.only is not None:
        analyzers.append(analyzer.replace(only=None))  # a size includes the other words

    def rows_of(counts: tuple[GroupedCounts, ...]) -> Iterator[tuple[Any, ...]]:
        for group, counter in counts[0].items():
            for share, piece in pieces_of(counter._native, shares):
                yield group, share, piece, None
            if with_sizes:
                yield group, 0, None, max(each[group].size for each in counts)

    def write(*counts: GroupedCounts) -> Iterator[Any]:
        columns = {"label": "int64", "share": "int64", "piece": "binary", "size": "int64"}
        yield from labels.restore(batches_of(rows_of(counts), columns))
        labels.clear()

    chunks = (Chunk(batch["text"], *labels.number(batch["label"])) for batch in batches)
    with explaining_invalid_text():
        yield from count_in_rounds(write, analyzers, chunks, documents, MAX_ENTRIES)


def add_up_partition(batches: Iterator[Any]) -> Iterator[Any]:
    """From what `count_partition` gives to `label`, `word` and `count`. A size has no word."""
    for run in whole_parts(batches):
        labels = Labels()
        counters: defaultdict[int, Counter] = defaultdict(Counter)
        sizes: defaultdict[int, int] = defaultdict(int)
        for batch in run:
            columns = labels.number(batch["label"])[0], batch["piece"], batch["size"]
            for group, piece, size in zip(*(each.to_pylist() for each in columns), strict=True):
                if piece is None:
                    sizes[group] += size
                else:
                    add_piece(counters[group], piece)
        yield from labels.restore(_cells(counters))
        rows = ((group, None, size) for group, size in sizes.items())
        names = {"label": "int64", "word": "string", "count": "int64"}
        yield from labels.restore(batches_of(rows, names))


def _cells(counters: Mapping[int, Counter]) -> Iterator[Any]:
    size = sum(map(len, counters.values()))
    positions, offsets, words, counts = map(pa.py_buffer, arrow_buffers(list(counters.values())))
    positions, counts = (
        pa.Array.from_buffers(pa.int64(), size, [None, each]) for each in (positions, counts)
    )
    groups = pa.array(counters, "int64").take(positions)
    words = pa.Array.from_buffers(pa.large_string(), size, [None, offsets, words])
    table = pa.table({"label": groups, "word": words.cast("string"), "count": counts})
    yield from table.to_batches(ROWS_PER_BATCH)
