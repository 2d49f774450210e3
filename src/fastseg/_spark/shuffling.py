"""How partial counts get from the tasks that cut the text to those that add them up.

They travel as native pieces of many words each. A row for each word would cost Spark more than the
cutting does. All the pieces that may have one word have the same `part`, and meet in one task.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby, islice
from operator import itemgetter
from typing import Any

import pyarrow as pa
from pyspark.sql import DataFrame

SHARES = 128  # into which the words are divided, so that no task must hold them all
GROUP_SHARES = 16  # for a group by itself. With more, a small group's pieces would be single words
MAX_ENTRIES = 1 << 21  # of the partial counts that a task holds before it sends them on
ROWS_PER_BATCH = 10_000


def batches_of(rows: Iterator[Sequence[Any]], types: Mapping[str, Any]) -> Iterator[Any]:
    """`types` has each column's name and Arrow type."""
    while some := list(islice(rows, ROWS_PER_BATCH)):
        columns = map(pa.array, zip(*some, strict=True), types.values())
        yield pa.RecordBatch.from_arrays(list(columns), list(types))


def by_part(pieces: DataFrame) -> DataFrame:
    """Without a number of partitions, so that Spark makes only as many as the data needs."""
    return pieces.repartition("part").sortWithinPartitions("part")


def whole_parts(batches: Iterable[Any]) -> Iterator[Iterator[Any]]:
    """Divides a partition of `by_part` into short runs of batches, each of whole parts."""

    def slices() -> Iterator[tuple[int | None, Any]]:
        first_part = None  # of the run in hand
        for batch in filter(len, batches):
            last_part = batch["part"][-1].as_py()
            start = batch["part"].index(last_part).as_py()
            yield first_part, batch[:start]
            first_part = last_part
            yield first_part, batch[start:]

    for _, run in groupby((pair for pair in slices() if len(pair[1])), itemgetter(0)):
        yield map(itemgetter(1), run)
