"""What a Spool is to `compare` on one machine: each group's figures, a sample, and the rows.

Each of the three reads the frame anew, so nothing is cached. A group is known by a hash of its
label, which every task can compute.
"""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from pyspark.sql import Column, DataFrame, Window
from pyspark.sql import functions as F

from fastseg._engine.rows import read_texts
from fastseg._engine.spool import DRAWS, MAX_SAMPLED_WHOLE, OUTLIER, STEP, measured
from fastseg._spark.counting import trimmed, trimmed_labels
from fastseg._spark.partitions import INVALID_TEXT


class Group(NamedTuple):
    label: Any
    blank: int  # rows
    copies: int  # rows that repeat another, and aren't counted
    size: int  # the other rows
    characters: int  # in those
    length: int  # the same without the excess of any OUTLIER


class Texts:
    def __init__(
        self, df: DataFrame, text: Column, by: Sequence[Column], shortest_copy: int | None
    ) -> None:
        kinds = [kind for _, kind in df.select(*by).dtypes]
        parts = map(_as_in_python, trimmed_labels(df, by), kinds)
        keys = [f"by{i}" for i in range(len(by))]
        rows = df.select(*parts, trimmed(text.cast("string"))).toDF(*keys, "text")
        hashed = (
            each for key, kind in zip(keys, kinds, strict=True) for each in _hashed(key, kind)
        )
        self._rows = rows.select(
            F.xxhash64(*hashed).alias("group"),
            F.struct(*keys).alias("label"),
            F.when(F.col("text") != "", F.col("text")).alias("text"),
        )
        self._has_copies = shortest_copy is not None
        # Whether a row's text counts only once in its group.
        self._is_once = (
            F.lit(False)
            if shortest_copy is None
            else F.coalesce(F.octet_length("text") >= shortest_copy, F.lit(False))
        )

    def groups(self) -> dict[int, Group]:
        """In order of first appearance. Hashes stand for the texts, so no text is shuffled."""
        keys, length = ("group", "label", "length"), F.col("length")
        digest = F.struct(F.xxhash64("text"), F.xxhash64(F.lit(1), "text"))
        rows = self._rows.withColumns(
            {
                "length": F.coalesce(F.length("text"), F.lit(0)).cast("long"),
                "digest": F.when(self._is_once, digest),
                "id": F.monotonically_increasing_id(),
            }
        )
        first = F.min("id").alias("id")
        alike = rows.groupBy(*keys, "digest").agg(first, F.count("*").alias("rows"))
        counted = (
            F.when(F.col("digest").isNotNull(), 1).when(length > 0, F.col("rows")).otherwise(0)
        )
        by_length = alike.groupBy(*keys).agg(
            first, F.sum("rows").alias("rows"), F.sum(counted).alias("size")
        )
        most = F.expr(
            f"{OUTLIER} * sum(size * length) OVER (PARTITION BY `group`)"
            " DIV greatest(sum(size) OVER (PARTITION BY `group`), 1)"
        )
        every, size = F.col("rows"), F.col("size")
        figures = (
            F.when(length == 0, every).otherwise(0),
            F.when(length > 0, every - size).otherwise(0),
            size,
            size * length,
            size * F.least(length, F.col("most")),
        )
        table = by_length.withColumn("most", most).groupBy("group", "label")
        found = sorted(table.agg(first, *map(F.sum, figures)).collect(), key=lambda row: row["id"])
        return {group: Group(_label(parts), *sums) for group, parts, _, *sums in found}

    def sample(self, rates: Mapping[int, float]) -> dict[int, list[tuple[int, str]]]:
        """Each group's draws and texts, as `Spool.sample` chooses them."""
        rows = self._rows.select("group", "text", self._is_once.alias("is_once"))
        schema = "`group` long, text string, is_once boolean, hash long, bar double"
        rows = rows.mapInArrow(partial(_thin_partition, rates), schema)
        earlier = F.row_number().over(Window.partitionBy("group", "hash").orderBy("bar")) - 1
        rows = rows.withColumn("earlier", earlier.cast("long"))
        draw = F.pmod(F.pmod("hash", F.lit(DRAWS)) + F.col("earlier") * STEP, F.lit(DRAWS))
        rows = rows.where((F.col("earlier") == 0) | ~F.col("is_once")).where(draw < F.col("bar"))
        drawn: dict[int, list[tuple[int, str]]] = {group: [] for group in rates}
        for group, number, text in rows.select("group", draw, "text").collect():
            drawn[group].append((number, text))
        return drawn

    def counted(self) -> DataFrame:
        """The `group` and `text` of each row but the copies. A blank is NULL."""
        if not self._has_copies:
            return self._rows.select("group", "text")
        # The rows of a short text are kept apart by partition, or one task would get them all.
        origin = F.when(~self._is_once, F.spark_partition_id()).alias("origin")
        alike = (
            self._rows.select("group", "text", origin).groupBy("group", "text", "origin").count()
        )
        times = F.when(F.col("origin").isNull(), 1).otherwise(F.col("count")).cast("int")
        repeated = alike.withColumn("time", F.explode(F.array_repeat(F.lit(True), times)))
        return repeated.select("group", "text")


def _thin_partition(rates: Mapping[int, float], batches: Iterator[Any]) -> Iterator[Any]:
    """The rows that may be in the sample, with each one's `hash` and the `bar` for its draw."""
    for batch in filter(len, batches):
        measures = np.concatenate([*map(measured, read_texts(batch["text"]))])
        hashes, lengths = measures["hash"], measures["length"]
        groups, places = np.unique(batch["group"].to_numpy(), return_inverse=True)
        rate = np.array([rates.get(group, 0.0) for group in groups.tolist()])[places]
        is_long = lengths > MAX_SAMPLED_WHOLE
        bars = np.where(is_long, 1, rate) * DRAWS
        limits = (np.where(is_long, rate, rate > 0) * lengths).astype(np.int64)
        # Each copy that counts draws its own number, which only the shuffle can give it.
        is_once = batch["is_once"].to_numpy(zero_copy_only=False)
        rows = np.flatnonzero((limits > 0) & (~is_once | (hashes.astype(np.uint32) < bars)))
        taken = batch.take(rows)
        try:
            texts = [t[:n] for t, n in zip(taken["text"].to_pylist(), limits[rows], strict=True)]
        except UnicodeDecodeError:
            raise ValueError(INVALID_TEXT) from None
        columns = {"text": pa.array(texts, taken["text"].type), "is_once": taken["is_once"]}
        added = {"hash": hashes[rows].view(np.int64), "bar": bars[rows]}
        yield pa.RecordBatch.from_pydict({"group": taken["group"], **columns, **added})


def _as_in_python(part: Column, kind: str) -> Any:
    """NaN is a missing label. The spellings that a collation holds equal become the least."""
    if kind in ("float", "double"):
        return F.when(~F.isnan(part), part)
    if kind.startswith("string collate"):
        return F.min(part.cast("string")).over(Window.partitionBy(part))
    return part


def _hashed(name: str, kind: str) -> list[Column]:
    """Spark's hash skips NULL, so it needs more than a value to tell where one was."""
    is_nested = kind.startswith(("array", "struct"))
    return [F.col(name), F.isnull(name), *([F.to_json(name)] if is_nested else [])]


def _label(parts: Any) -> Any:
    return _hashable(parts[0] if len(parts) == 1 else parts)


def _hashable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    return bytes(value) if isinstance(value, bytearray) else value
