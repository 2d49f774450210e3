"""An Analyzer on Spark. It travels inside the pickled function, so workers need no word list."""

from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, Literal, Unpack

from fastseg._extras import require
from fastseg._partials import Chunk, count_until_full
from fastseg.analyzer import Analyzer, analyzer_for
from fastseg.errors import InvalidText
from fastseg.options import AnalyzerKeywords

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

ROWS_PER_BATCH = 10_000


def cut_udf(
    analyzer: Analyzer | None = None, join: str | None = None, **options: Unpack[AnalyzerKeywords]
) -> Any:
    """A vectorized UDF that gives each cell's words as `array<string>`, or joined by `join`.

    NULL stays NULL. The default Analyzer has the words that `fastseg.dt` has now.
    """
    functions = require("pyspark.sql.functions", "spark")
    require("pandas", "spark")
    require("pyarrow", "spark")
    # Spark reads the kind of UDF from the annotations.
    from pandas import Series
    from pyarrow import Array

    analyzer = analyzer_for(analyzer, options)
    analyzer.column([], join)  # refuses a bad `join` now, and not in every task

    def cut(texts: Array) -> Array:
        with _explaining_invalid_text():
            return analyzer.column(texts, join, threads=1)

    def cut_series(texts: Series) -> Series:
        return Series(analyzer.column(texts.tolist(), join, threads=1), dtype=object)

    result = "array<string>" if join is None else "string"
    if hasattr(functions, "arrow_udf"):  # from Spark 4.1
        return functions.arrow_udf(cut, result)
    return functions.pandas_udf(cut_series, result)


def count(
    df: "DataFrame",
    column: "str | Column",
    by: "str | Column | Sequence[str | Column] | None" = None,
    analyzer: Analyzer | None = None,
    *,
    documents: bool = False,
    score: Literal["count", "distinctive"] = "count",
    **options: Unpack[AnalyzerKeywords],
) -> "DataFrame":
    """A DataFrame of the `by` columns, `word` and `count`, in no particular order.

    Each partition is counted where it lies, and only partial counts are shuffled.

    Args:
        documents: Counts a word once for each text that has it. It adds the columns `documents`,
            the number of texts in the group, and `share`.
        score: "distinctive" adds the column `score`, as `GroupedCounts.top` computes it.
    """
    functions = require("pyspark.sql.functions", "spark")
    types = require("pyspark.sql.types", "spark")
    given = [] if by is None else by if isinstance(by, list | tuple) else [by]
    if score not in ("count", "distinctive"):
        raise ValueError(f'score must be "count" or "distinctive", not {score!r}')
    if score == "distinctive" and not given:
        raise ValueError('score="distinctive" sets groups against each other, so it needs by')
    measures = ["documents", "share"] * bool(documents) + ["score"] * (score == "distinctive")
    own_names = ["word", "count", *measures]
    groups = [_resolve(df, group) for group in given]
    names = df.select(*groups).columns
    if taken := set(own_names).intersection(map(str.lower, names)):
        raise ValueError(
            f"the result has its own column '{taken.pop()}': rename the one in by with .alias()"
        )

    # Under names of our own, since the user's may repeat or need quoting.
    keys = [f"by{i}" for i in range(len(groups))]
    fields = [group.alias(key) for group, key in zip(groups, keys, strict=True)]
    label = functions.struct(*(fields or [functions.lit(True)]))  # Spark 3.5 fails on no fields
    rows = df.select(label.alias("label"), _resolve(df, column).alias("text"))
    schema = types.StructType([rows.schema["label"]]).add("word", "string").add("count", "long")
    task = partial(_count_partition, analyzer_for(analyzer, options), documents, bool(measures))
    partials = rows.mapInArrow(task, schema).select("label.*", "word", "count")
    counts = partials.groupBy(*keys, "word").agg(functions.sum("count").alias("count"))
    if measures:
        counts = _with_measures(counts, keys)
    return counts.select(*keys, *own_names).toDF(*names, *own_names)


def _with_measures(counts: "DataFrame", keys: list[str]) -> "DataFrame":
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
    score = _log_likelihood(*(column.cast("double") for column in (here, *margins)))
    return counts.withColumns({"share": here / counts["documents"], "score": score})


def _log_likelihood(here: Any, size: Any, everywhere: Any, all_sizes: Any) -> Any:
    """Dunning's G for a word in a group, negative where it is rarer there than elsewhere."""
    functions = require("pyspark.sql.functions", "spark")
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


def _resolve(df: "DataFrame", column: Any) -> Any:
    """A dot in a column's own name is part of it. In any other name, it selects a field."""
    if not isinstance(column, str):
        return column
    return df["`" + column.replace("`", "``") + "`" if column in df.columns else column]


@contextmanager
def _explaining_invalid_text() -> Iterator[None]:
    try:
        yield
    except InvalidText:  # its row number is within one batch, which would mislead
        raise ValueError(
            "a cell is not valid UTF-8: read its file in the right encoding, or mend it with "
            "make_valid_utf8(text), which in Spark 3.5 is decode(binary(text), 'UTF-8')"
        ) from None


def _count_partition(
    analyzer: Analyzer, documents: bool, with_sizes: bool, batches: Iterator[Any]
) -> Iterator[Any]:
    pa = require("pyarrow", "spark")
    while True:
        labels = _Labels()
        chunks = (Chunk(b["text"], labels.number(b["label"]), b.nbytes) for b in batches)
        with _explaining_invalid_text():
            counts = count_until_full(analyzer, chunks, documents)
        if not counts:
            return
        values = pa.concat_arrays(labels.values)
        for batch in counts.to_arrow().to_batches(ROWS_PER_BATCH):
            yield _batch_of(values.take(batch["group"]), batch["word"], batch["count"])
        if with_sizes:
            sizes = pa.array([group.size for group in counts.values()], "int64")
            yield _batch_of(values.take(list(counts)), pa.nulls(len(sizes), "string"), sizes)
        del counts  # or it would stay in memory beside the next


def _batch_of(labels: Any, words: Any, counts: Any) -> Any:
    pa = require("pyarrow", "spark")
    return pa.RecordBatch.from_arrays([labels, words, counts], ["label", "word", "count"])


class _Labels:
    """Numbers the distinct labels, and keeps each as Arrow has it.

    Python values would not do: NaN would become NULL, lists have no hash, and some dates and
    strings have no Python form at all.
    """

    def __init__(self) -> None:
        self.values: list[Any] = []  # arrays that hold the labels, in order of their numbers
        self._numbers: dict[Hashable, int] = {}

    def number(self, labels: Any) -> list[int]:
        keys, new_rows = _keys(labels), []
        for row, key in enumerate(keys):
            if key not in self._numbers:
                self._numbers[key] = len(self._numbers)
                new_rows.append(row)
        self.values.append(labels.take(require("pyarrow", "spark").array(new_rows, "int64")))
        return [self._numbers[key] for key in keys]


def _keys(array: Any) -> list[Hashable]:
    """Each value's bytes. Values that only Spark holds equal, such as 0.0 and -0.0, it merges."""
    pa = require("pyarrow", "spark")
    kind = array.type
    if pa.types.is_struct(kind):
        return list(zip(array.is_valid().to_pylist(), *map(_keys, array.flatten()), strict=True))
    if pa.types.is_nested(kind):  # a list, or a map, which is a list of structs
        items = _keys(array.values)
        spans = zip(array.is_valid().to_pylist(), pairwise(array.offsets.to_pylist()), strict=True)
        return [tuple(items[start:end]) if present else None for present, (start, end) in spans]
    if kind in (pa.string(), pa.large_string(), pa.binary(), pa.large_binary()):
        array = array.cast("large_binary")
    elif kind not in (pa.bool_(), pa.null()):
        array = array.view(pa.binary(kind.bit_width // 8))
    return list(array.to_pylist())
