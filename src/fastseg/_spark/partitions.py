"""What an executor does with the Arrow batches of one partition."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import pyarrow as pa

from fastseg._core.counting.counter import Counter, TextCounter
from fastseg._core.counting.pieces import add_piece, arrow_buffers, pieces_of
from fastseg._methods.partials import Chunk, counters_until_full
from fastseg._spark.labels import Labels
from fastseg._spark.shuffling import MAX_ENTRIES, ROWS_PER_BATCH, batches_of, whole_parts
from fastseg.analyzer import Analyzer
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
    unlimited = analyzer._without_only() if with_sizes and not documents else None
    recipes = [analyzer._recipe, unlimited] if unlimited else [analyzer._recipe]

    def rows_of(counts: list[dict[Any, TextCounter]]) -> Iterator[tuple[Any, ...]]:
        for group, counter in counts[0].items():
            for share, piece in pieces_of(counter, shares):
                yield group, share, piece, None
            if with_sizes:
                words = max(each[group].total() for each in counts)
                yield group, 0, None, counter.documents if documents else words

    while True:
        labels = Labels()
        chunks = (Chunk(batch["text"], *labels.number(batch["label"])) for batch in batches)
        with explaining_invalid_text():
            counts = counters_until_full(recipes, chunks, documents, MAX_ENTRIES)
        if not counts[0]:
            return
        columns = {"label": "int64", "share": "int64", "piece": "binary", "size": "int64"}
        yield from labels.restore(batches_of(rows_of(counts), columns))
        del counts  # or it would stay in memory beside the next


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
