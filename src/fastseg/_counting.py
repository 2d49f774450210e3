"""Counts the words of many rows, on several threads. Results never depend on how many."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain
from typing import Any

from fastseg._batch import parallel
from fastseg._batch.rows import label_columns, names_of, read_columns, read_texts
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.counts import Counting, gather
from fastseg._left_out import warn_of_lost_groups
from fastseg._threads import map_in_order
from fastseg.counts import GroupedCounts, WordCounter

GATHERING_TASKS = 64


def count_texts(
    recipe: Recipe,
    texts: Any,
    by: Any,
    threads: int | None,
    documents: bool,
    unlimited: Recipe | None,
) -> WordCounter | GroupedCounts:
    """What `Analyzer.count` does."""
    if by is None:
        return count_rows(recipe, read_texts(texts), threads, documents)
    columns = label_columns(by)
    groups = count_groups(recipe, read_columns(texts, columns), threads, documents, unlimited)
    groups._names = names_of(columns)
    warn_of_lost_groups(groups.left_out, stacklevel=3)
    return groups


def count_rows(
    recipe: Recipe, texts: Iterable[Rows], threads: int | None, documents: bool = False
) -> WordCounter:
    """For rows without labels."""
    nothing = WordCounter(documents=0 if documents else None)
    return count_groups(recipe, texts, threads, documents).get(None, nothing)


def count_groups(
    recipe: Recipe,
    texts: Iterable[Rows],
    threads: int | None,
    documents: bool = False,
    unlimited: Recipe | None = None,
) -> GroupedCounts:
    """Each thread counts on its own. Then they share out the groups, and add each one up.

    `unlimited` is the recipe without its `only`. The words that it gives make a group's `size`.
    """
    threads, documents = parallel.threads_for(recipe, threads), bool(documents)
    by_thread: defaultdict[int, Counting] = defaultdict(lambda: Counting(recipe, documents))
    in_full: defaultdict[int, Counting] = defaultdict(lambda: Counting(unlimited or recipe, False))

    def count(part: Rows) -> list[Hashable]:
        if unlimited is not None:
            in_full[get_ident()].count(part)
        return by_thread[get_ident()].count(part)

    def add_up(some: list[Hashable]) -> list[WordCounter]:
        counters = [gather(countings, label) for label in some]
        for label, counter in zip(some, counters, strict=True) if in_full else ():
            counter.unlisted = max(gather([*in_full.values()], label).total() - counter.total(), 0)
        return list(map(WordCounter._adopt, counters))

    parts = parallel.parts(recipe, texts, parallel.COUNT_PART, whole=documents)
    labels = list(dict.fromkeys(chain.from_iterable(map_in_order(count, parts, threads))))
    countings = list(by_thread.values())
    for counting in chain(countings, in_full.values()):
        counting.finish()
    size = len(labels) // GATHERING_TASKS + 1
    shares = (labels[start : start + size] for start in range(0, len(labels), size))
    counters = chain.from_iterable(map_in_order(add_up, shares, len(countings)))
    return GroupedCounts._adopt(dict(zip(labels, counters, strict=True)))
