"""Counts the words of many rows, on several threads. Results never depend on how many."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from functools import partial
from itertools import chain

from fastseg._base.threads import map_in_order
from fastseg._core.counting.counter import Counter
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
    branch: Recipe | None = None,
) -> Iterator[dict[Hashable, Counter]]:
    """Each thread counts on its own. Then they share out the groups, and add each one up.

    `unlimited` is the recipe without its `only`. It counts all of a group's words, for `size`.
    A `branch` takes the recipe's cut in place of its own, and its counts come second.
    """
    threads, documents = parallel.threads_for(recipe, threads), bool(documents)
    branches: defaultdict[int, Counting] = defaultdict(
        lambda: Counting(branch or recipe, documents)
    )
    by_thread: defaultdict[int, Counting] = defaultdict(
        lambda: Counting(recipe, documents, branches[get_ident()] if branch else None)
    )
    in_full: defaultdict[int, Counting] = defaultdict(lambda: Counting(unlimited or recipe, False))

    def count(part: Rows) -> list[Hashable]:
        if unlimited is not None:
            in_full[get_ident()].count(part)
        return by_thread[get_ident()].count(part)

    def add_up(countings: list[Counting], some: list[Hashable]) -> list[Counter]:
        counters = [gather(countings, label) for label in some]
        for label, counter in zip(some, counters, strict=True) if in_full else ():
            counter.unlisted = max(gather([*in_full.values()], label).total() - counter.total(), 0)
        return counters

    parts = parallel.parts(recipe, texts, parallel.COUNT_PART, whole=documents)
    labels = list(dict.fromkeys(chain.from_iterable(map_in_order(count, parts, threads))))
    for counting in chain(by_thread.values(), branches.values(), in_full.values()):
        counting.finish()
    size = len(labels) // GATHERING_TASKS + 1
    shares = [labels[start : start + size] for start in range(0, len(labels), size)]
    for own in [by_thread, branches] if branch else [by_thread]:
        counters = map_in_order(partial(add_up, [*own.values()]), shares, len(own))
        yield dict(zip(labels, chain.from_iterable(counters), strict=True))
