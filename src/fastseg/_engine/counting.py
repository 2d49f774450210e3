"""Counts the words of many rows, on several threads. Results never depend on how many."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import chain

from fastseg._base.threads import map_in_order
from fastseg._core.counting.counter import TextCounter
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.counts import Counting, gather
from fastseg._engine import parallel

GATHERING_TASKS = 64


def count_by_label(
    recipe: Recipe,
    texts: Iterable[Rows],
    threads: int | None,
    documents: bool = False,
    unlimited: Recipe | None = None,
) -> dict[Hashable, TextCounter]:
    """Each thread counts on its own. Then they share out the groups, and add each one up.

    `unlimited` is the recipe without its `only`. It counts all of a group's words, for `size`.
    """
    threads, documents = parallel.threads_for(recipe, threads), bool(documents)
    by_thread: defaultdict[int, Counting] = defaultdict(lambda: Counting(recipe, documents))
    in_full: defaultdict[int, Counting] = defaultdict(lambda: Counting(unlimited or recipe, False))

    def count(part: Rows) -> list[Hashable]:
        if unlimited is not None:
            in_full[get_ident()].count(part)
        return by_thread[get_ident()].count(part)

    def add_up(some: list[Hashable]) -> list[TextCounter]:
        counters = [gather(countings, label) for label in some]
        for label, counter in zip(some, counters, strict=True) if in_full else ():
            counter.unlisted = max(gather([*in_full.values()], label).total() - counter.total(), 0)
        return counters

    parts = parallel.parts(recipe, texts, parallel.COUNT_PART, whole=documents)
    labels = list(dict.fromkeys(chain.from_iterable(map_in_order(count, parts, threads))))
    countings = list(by_thread.values())
    for counting in chain(countings, in_full.values()):
        counting.finish()
    size = len(labels) // GATHERING_TASKS + 1
    shares = (labels[start : start + size] for start in range(0, len(labels), size))
    counters = chain.from_iterable(map_in_order(add_up, shares, len(countings)))
    return dict(zip(labels, counters, strict=True))
