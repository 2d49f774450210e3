"""Counts in bounded memory, for a task whose engine adds the partial counts up."""

from collections.abc import Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from fastseg._engine.rows import label_columns, read_columns
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, count_groups

MAX_ENTRIES = 1 << 19  # the groups, plus the distinct words of each
MAX_SIZE = 1 << 26  # of the text read, which bounds the memory when words are long


class Chunk(NamedTuple):
    texts: Any
    labels: Iterable[Hashable]
    size: int  # in characters or bytes, labels included


def count_until_full(
    analyzer: Analyzer, chunks: Iterator[Chunk], documents: bool = False, with_sizes: bool = False
) -> GroupedCounts:
    """Draws chunks and counts them on one thread. The result is empty once none is left."""
    counts = GroupedCounts()
    unlimited = analyzer._without_only() if with_sizes and not documents else None
    entries = size = 0
    for chunk in chunks:
        rows = read_columns(chunk.texts, label_columns(chunk.labels))
        added = count_groups(analyzer._recipe, rows, 1, documents, unlimited)
        entries -= sum(1 + len(counts[label]) for label in added if label in counts)
        counts += added
        entries += sum(1 + len(counts[label]) for label in added)
        size += chunk.size
        if entries >= MAX_ENTRIES or size >= MAX_SIZE:
            break
    return counts
