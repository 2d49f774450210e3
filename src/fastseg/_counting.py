"""Counts the words of many rows, on several threads. Results never depend on how many."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Hashable, Iterable
from typing import Any

from fastseg._batch import parallel
from fastseg._batch.rows import read_labelled, read_texts
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.counts import Tally
from fastseg._threads import map_in_order
from fastseg.counts import GroupedCounts, WordCounter


def count_texts(
    recipe: Recipe, texts: Any, by: Any, threads: int | None, documents: bool = False
) -> WordCounter | GroupedCounts:
    """What `Analyzer.count` does."""
    if by is None:
        return count_rows(recipe, read_texts(texts), threads, documents)
    return count_groups(recipe, read_labelled(texts, by), threads, documents)


def count_rows(
    recipe: Recipe, texts: Iterable[Rows], threads: int | None, documents: bool = False
) -> WordCounter:
    """For rows without labels."""
    nothing = WordCounter(documents=0 if documents else None)
    return count_groups(recipe, texts, threads, documents).get(None, nothing)


def count_groups(
    recipe: Recipe, texts: Iterable[Rows], threads: int | None, documents: bool = False
) -> GroupedCounts:
    """Each thread counts into tables of its own, which are merged at the end."""
    documents = bool(documents)
    tallies: defaultdict[int, Tally] = defaultdict(lambda: Tally(recipe, documents))

    def count_part(part: Rows) -> dict[Hashable, Any]:
        tallies[get_ident()].count(part)
        return dict.fromkeys([None] if part.labels is None else part.labels)

    merged: dict[Hashable, Any] = {}  # in order of first appearance
    parts = parallel.parts(recipe, texts, parallel.COUNT_PART, whole=documents)
    for labels in map_in_order(count_part, parts, parallel.threads_for(recipe, threads)):
        merged.update(labels)
    for tally in tallies.values():
        for label, counter in tally.drain():
            if merged[label] is None:
                merged[label] = WordCounter._adopt(counter)
            else:
                merged[label]._native.merge(counter)
    return GroupedCounts._adopt(merged)
