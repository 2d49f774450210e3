"""Counts and scores as DataFrames."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from fastseg._base.extras import require
from fastseg._spark.partitions import count_partition
from fastseg.analyzer import Analyzer

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

# The characters of `str.isspace`, as Java spells them.
SPACES = r"\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
SPACE_AROUND = rf"\A[{SPACES}]+|(?<![{SPACES}])[{SPACES}]++\z"


def trimmed_labels(df: "DataFrame", by: Sequence["Column"]) -> list["Column"]:
    """As on one machine, a text label loses the spaces around it, and a blank one is NULL."""
    functions = require("pyspark.sql.functions", "spark")

    def trimmed(label: "Column") -> Any:
        # A regular expression would mend invalid UTF-8, so only the labels that need it meet one.
        needs_it = label.rlike(rf"\A[{SPACES}]|[{SPACES}]\z")
        text = functions.when(needs_it, functions.regexp_replace(label, SPACE_AROUND, ""))
        return functions.nullif(text.otherwise(label), functions.lit(""))

    kinds = (kind for _, kind in df.select(*by).dtypes)
    return [
        trimmed(label) if kind.startswith(("string", "varchar", "char")) else label
        for label, kind in zip(by, kinds, strict=True)
    ]


def word_counts(
    df: "DataFrame",
    text: "Column",
    fields: Sequence["Column"],
    analyzer: Analyzer,
    documents: bool,
    with_sizes: bool = False,
) -> "DataFrame":
    """The `fields`, `word` and `count`. `with_sizes` gives each group a row with no word."""
    functions = require("pyspark.sql.functions", "spark")
    types = require("pyspark.sql.types", "spark")
    label = functions.struct(*(fields or [functions.lit(True)]))  # Spark 3.5 fails on no fields
    rows = df.select(label.alias("label"), text.alias("text"))
    schema = types.StructType([rows.schema["label"]]).add("word", "string").add("count", "long")
    task = partial(count_partition, analyzer, documents, with_sizes)
    partials = rows.mapInArrow(task, schema).select("label.*", "word", "count")
    keys = partials.columns[: len(fields)]
    counts: DataFrame = partials.groupBy(*keys, "word").agg(functions.sum("count").alias("count"))
    return counts


def with_measures(counts: "DataFrame", keys: list[str]) -> "DataFrame":
    """Adds `documents`, `share` and `score`, of which Spark computes only those selected.

    Each group has a row with no word, which counts its size. Windows hand the sizes round, since
    a join would have Spark cut all the text twice.
    """
    sql = require("pyspark.sql", "spark")
    functions = require("pyspark.sql.functions", "spark")
    is_size, here = counts["word"].isNull(), counts["count"]

    def of_size_row(value: "Column") -> Any:
        return functions.max(functions.when(is_size, value)).over(sql.Window.partitionBy(*keys))

    everywhere = functions.sum(here).over(sql.Window.partitionBy("word"))
    counts = counts.withColumn("everywhere", everywhere)
    sizes = {"documents": of_size_row(here), "all_sizes": of_size_row(counts["everywhere"])}
    counts = counts.withColumns(sizes).where(~is_size)
    margins = (counts[name] for name in ("documents", "everywhere", "all_sizes"))
    score = log_likelihood(here, *margins)
    return counts.withColumns({"share": here / counts["documents"], "score": score})


def log_likelihood(*columns: "Column") -> Any:
    """Dunning's G for a word in a group, negative where it is rarer there than elsewhere.

    The columns are its count there, the group's size, its count everywhere, and all the sizes.
    """
    functions = require("pyspark.sql.functions", "spark")
    here, size, everywhere, all_sizes = (column.cast("double") for column in columns)
    elsewhere, other_sizes = everywhere - here, all_sizes - size
    cells = [  # of the 2 × 2 table: what was seen, and the totals of its row and its column
        (here, size, everywhere),
        (size - here, size, all_sizes - everywhere),
        (elsewhere, other_sizes, everywhere),
        (other_sizes - elsewhere, other_sizes, all_sizes - everywhere),
    ]
    terms = (
        functions.when(seen == 0, 0).otherwise(seen * functions.log(seen * all_sizes / (row * col)))
        for seen, row, col in cells
    )
    return functions.signum(here * other_sizes - elsewhere * size) * 2 * functions.abs(sum(terms))
