"""The user's own table, with a command's columns after its own."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain, count

from fastseg._files.tables import Batch, Column
from fastseg._files.writers import Computed, Table


def with_columns(
    batches: Iterator[Batch],
    names: Sequence[str],
    compute: Callable[[Batch | None], list[Column]],
    threads: int,
) -> Table:
    """`compute` gives a batch's new columns, and for None empty ones."""
    if (first := next(batches, None)) is None:
        return Table(names, [compute(None)])
    own = first.layout.names

    def widened(batch: Batch) -> list[Column]:
        return [*batch.arranged_as(own), *compute(batch)]

    return Table(distinct([*own, *names]), Computed(widened, chain([first], batches), threads))


def distinct(names: Sequence[str]) -> list[str]:
    """The names with repeats numbered, since in JSON and Parquet one would hide the other."""
    taken: dict[str, None] = {}
    numbers: defaultdict[str, Iterator[int]] = defaultdict(partial(count, 2))
    for name in names:
        numbered = (f"{name}_{number}" for number in numbers[name])
        taken[next(new for new in chain([name], numbered) if new not in taken)] = None
    return list(taken)
