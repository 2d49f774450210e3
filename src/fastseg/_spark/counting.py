"""Counts and scores as DataFrames."""

import re
from collections.abc import Sequence
from functools import partial
from operator import or_
from typing import Any

from pyspark.sql import Column, DataFrame, Window, types
from pyspark.sql import functions as F

from fastseg._spark.partitions import add_up_partition, count_partition
from fastseg._spark.shuffling import GROUP_SHARES, SHARES, by_part
from fastseg.analyzer import Analyzer

# Labels of these types are equal only if their bytes are. Spark must merge any others itself, such
# as 0.0 and -0.0, or the spellings that a collation holds equal.
PLAIN_TYPE = re.compile(r"string|boolean|(tiny|small|big)?int|date|timestamp(_ntz)?")
SPACES = "".join(filter(str.isspace, map(chr, range(0x3001))))  # the last is U+3000


def trimmed(text: Column) -> Any:
    """Without the spaces around it. Spark trims slowly, and few texts need it."""
    ends = (F.lit(SPACES).contains(text.cast("string").substr(place, 1)) for place in (1, -1))
    return F.when(or_(*ends), F.btrim(text, F.lit(SPACES))).otherwise(text)


def trimmed_labels(df: DataFrame, by: Sequence[Column]) -> list[Column]:
    """As on one machine, a text label loses the spaces around it, and a blank one is NULL."""
    kinds = (kind for _, kind in df.select(*by).dtypes)
    return [
        F.nullif(trimmed(label), F.lit(""))
        if kind.startswith(("string", "varchar", "char"))
        else label
        for label, kind in zip(by, kinds, strict=True)
    ]


def word_counts(
    df: DataFrame,
    text: Column,
    by: Sequence[Column],
    analyzer: Analyzer,
    documents: bool,
    with_sizes: bool,
) -> DataFrame:
    """`by0`, `by1` and so on, `word` and `count`. `with_sizes` gives each group a wordless row."""
    rows = labelled(df, text, by)
    task = partial(count_partition, analyzer, documents, with_sizes, GROUP_SHARES if by else SHARES)
    pieces = rows.mapInArrow(task, label_and(rows, share="long", piece="binary", size="long"))
    # Labels are trimmed only now, since there are fewer pieces than texts.
    keys = [f"by{i}" for i in range(len(by))]
    labels = trimmed_labels(pieces, [pieces["label"][key] for key in keys])
    part = F.xxhash64("share", *(label.cast("string") for label in labels))
    pieces = by_part(pieces.select(_label(labels), part.alias("part"), "piece", "size"))
    counts = pieces.mapInArrow(add_up_partition, label_and(pieces, word="string", count="long"))
    counts = counts.select("label.*", "word", "count").select(*keys, "word", "count")
    if all(PLAIN_TYPE.fullmatch(kind) for _, kind in counts.dtypes):
        return counts
    return counts.groupBy(*keys, "word").agg(F.sum("count").alias("count"))


def labelled(df: DataFrame, text: Column, by: Sequence[Column]) -> DataFrame:
    return df.select(_label(by), text.alias("text"))


def _label(by: Sequence[Column]) -> Any:
    """One column, whose fields have our own names, since the user's may repeat or need quoting."""
    fields = [column.alias(f"by{i}") for i, column in enumerate(by)]
    return F.struct(*(fields or [F.lit(True)])).alias("label")  # Spark 3.5 fails on no fields


def label_and(rows: DataFrame, **kinds: Any) -> Any:
    """A schema of the rows' `label` and these columns."""
    schema = types.StructType([rows.schema["label"]])
    for name, kind in kinds.items():
        schema.add(name, kind)
    return schema


def with_measures(counts: DataFrame, keys: list[str]) -> DataFrame:
    """Adds `documents`, `share` and `score`, of which Spark computes only those selected.

    Each group has a row with no word, which counts its size. Windows hand the sizes round, since
    a join would have Spark cut all the text twice.
    """
    is_size, here = counts["word"].isNull(), counts["count"]

    def of_size_row(value: Column) -> Any:
        return F.max(F.when(is_size, value)).over(Window.partitionBy(*keys))

    everywhere = F.sum(here).over(Window.partitionBy("word"))
    counts = counts.withColumn("everywhere", everywhere)
    sizes = {"documents": of_size_row(here), "all_sizes": of_size_row(counts["everywhere"])}
    counts = counts.withColumns(sizes).where(~is_size)
    margins = (counts[name] for name in ("documents", "everywhere", "all_sizes"))
    score = log_likelihood(here, *margins)
    return counts.withColumns({"share": here / counts["documents"], "score": score})


def log_likelihood(*columns: Column) -> Any:
    """Dunning's G for a word in a group, negative where it is rarer there than elsewhere.

    The columns are its count there, the group's size, its count everywhere, and all the sizes.
    """
    here, size, everywhere, all_sizes = (column.cast("double") for column in columns)
    elsewhere, other_sizes = everywhere - here, all_sizes - size
    cells = [  # of the 2 × 2 table: what was seen, and the totals of its row and its column
        (here, size, everywhere),
        (size - here, size, all_sizes - everywhere),
        (elsewhere, other_sizes, everywhere),
        (other_sizes - elsewhere, other_sizes, all_sizes - everywhere),
    ]
    terms = (
        F.when(seen == 0, 0).otherwise(seen * F.log(seen * all_sizes / (row * col)))
        for seen, row, col in cells
    )
    return F.signum(here * other_sizes - elsewhere * size) * 2 * F.abs(sum(terms, F.lit(0)))
