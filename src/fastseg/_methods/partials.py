"""Counts in bounded memory, for a task whose engine adds the partial counts up."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any, NamedTuple, TypeVar

from fastseg._core.sinks.counts import Counting, gather
from fastseg._engine import parallel
from fastseg._engine.rows import label_columns, read_columns
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, grouped

T = TypeVar("T")

MAX_SIZE = 1 << 26  # of the chunks and the long words, which few entries don't bound


class Chunk(NamedTuple):
    texts: Any
    labels: Iterable[Hashable]
    size: int  # in characters or bytes: at least that of the labels that are new


def count_in_rounds(
    write: Callable[..., Iterable[T]],
    analyzers: Sequence[Analyzer],
    chunks: Iterator[Chunk],
    documents: bool,
    max_entries: int,
    one_cut: bool = False,
) -> Iterator[T]:
    """Counts on one thread. Whenever memory is full, `write` takes each analyzer's GroupedCounts.

    The entries are the groups, plus the distinct words of each. With `one_cut`, the second of two
    analyzers takes the first one's cut.
    """
    recipes = [analyzer._recipe for analyzer in analyzers]

    def count(first: Chunk) -> Iterator[GroupedCounts]:
        countings = [Counting(recipe, documents) for recipe in recipes]
        if one_cut:
            countings[0] = Counting(recipes[0], documents, branch=countings[1])
        labels: dict[Hashable, None] = {}
        size = 0
        for chunk in chain([first], chunks):
            texts = list(read_columns(chunk.texts, label_columns(chunk.labels)))
            for recipe, counting in zip(recipes[: 1 if one_cut else None], countings, strict=False):
                for part in parallel.parts(recipe, texts, parallel.COUNT_PART, whole=documents):
                    labels |= dict.fromkeys(counting.count(part))
            size += chunk.size
            entries, characters = map(sum, zip(*map(Counting.held, countings), strict=True))
            if entries >= max_entries or size + characters >= MAX_SIZE:
                break
        for counting in countings:
            counting.finish()
        return (grouped({label: gather([own], label) for label in labels}) for own in countings)

    for first in chunks:
        yield from write(*count(first))
