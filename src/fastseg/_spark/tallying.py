"""The figures of `tally` as DataFrames."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
from pyspark.sql import Column, DataFrame, types
from pyspark.sql import functions as F

from fastseg._engine.rows import read_columns, read_texts
from fastseg._methods.tallying import Tallier
from fastseg._spark.counting import label_and, labelled, trimmed_labels
from fastseg._spark.labels import Labels
from fastseg._spark.partitions import explaining_invalid_text
from fastseg._spark.udfs import vectorized

FIGURES = "fastseg_figures"  # an array of a row's figures, until they become columns


def by_row(
    df: DataFrame, text: Column, make_tallier: Callable[[], Tallier], names: Sequence[str]
) -> DataFrame:
    """The frame's own columns, which never reach Python, and then the figures."""
    made: list[Tallier] = []  # once in each task, since a Tallier can't be pickled

    def tally(texts: Any) -> Any:
        if not made:
            made.append(make_tallier())
        columns = made[0].columns(read_texts(texts), threads=1)
        return _lists(np.column_stack(list(columns.values())))

    rows = df.select("*", vectorized(tally, "array<long>")(text).alias(FIGURES))
    columns = (F.col(FIGURES)[place].alias(name) for place, name in enumerate(names))
    return rows.select("*", *columns).drop(FIGURES)


def by_group(
    df: DataFrame,
    text: Column,
    by: Sequence[Column],
    make_tallier: Callable[[], Tallier],
    names: Sequence[str],
) -> DataFrame:
    """The labels, and then the figures."""
    rows = labelled(df, text, by)
    schema = label_and(rows, **{FIGURES: types.ArrayType(types.LongType())})
    partials = rows.mapInArrow(partial(_tally_partition, make_tallier), schema)
    keys = [f"by{i}" for i in range(len(by))]
    labels = trimmed_labels(partials, [partials["label"][key] for key in keys])
    groups = partials.select(*labels, FIGURES).toDF(*keys, FIGURES).groupBy(*keys)
    sums = (F.sum(F.col(FIGURES)[place]) for place in range(len(names)))
    return groups.agg(*sums).toDF(*df.select(*by).columns, *names)


def _tally_partition(make_tallier: Callable[[], Tallier], batches: Iterator[Any]) -> Iterator[Any]:
    tallier = make_tallier()
    for batch in filter(len, batches):
        labels = Labels()
        numbers, _ = labels.number(batch["label"])
        with explaining_invalid_text():
            rows = tallier.by_label(read_columns(batch["text"], [numbers]), threads=1)
        columns = [pa.array(list(rows), "int64"), _lists(np.array(list(rows.values()), np.int64))]
        yield from labels.restore([pa.RecordBatch.from_arrays(columns, ["label", FIGURES])])


def _lists(table: Any) -> Any:
    """An Arrow list for each row of a NumPy table."""
    offsets = np.arange(0, table.size + 1, table.shape[1], dtype=np.int32)
    return pa.ListArray.from_arrays(offsets, table.ravel())
