"""The steps of `compare` on a DataFrame. Spark holds the rows and the counts.

A group is known by the id of its first row, and a stratum by its first group.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from contextlib import ExitStack
from functools import partial
from operator import index
from typing import TYPE_CHECKING, Any

from fastseg._base.extras import require
from fastseg._engine.spool import (
    DRAWS,
    MAX_SAMPLED_WHOLE,
    OUTLIER,
    STEP,
    Sample,
    Spool,
    in_drawn_order,
    rates_for,
    rows_of,
)
from fastseg._methods.comparing import evidence, fitting, groups, uses
from fastseg._methods.comparing.settings import Settings
from fastseg._methods.comparing.tables import Table, Tested
from fastseg._spark.counting import (
    SPACE_AROUND,
    SPACES,
    log_likelihood,
    trimmed_labels,
    word_counts,
)
from fastseg._spark.partitions import measure_partition, unlikely_by_chance
from fastseg.analyzer import Analyzer
from fastseg.comparison import Comparison, _result
from fastseg.counts import WordCounter

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

sql = require("pyspark.sql", "spark")
F = require("pyspark.sql.functions", "spark")


def compare_frame(
    df: "DataFrame",
    text: "Column",
    by: Sequence["Column"],
    analyzer: Analyzer,
    settings: Settings,
    examples: int | None,
) -> Comparison:
    uses.check_examples(index(examples or 0))
    with ExitStack() as stack:
        rows = _counted_rows(df, text, by, settings.shortest_copy)
        table = _SparkTable(rows, analyzer, settings, stack)
        return _result(table, settings, examples, names=tuple(df.select(*by).columns))


class _SparkTable(Table):
    """What it caches is let go when the `stack` closes."""

    def __init__(
        self, rows: "DataFrame", analyzer: Analyzer, settings: Settings, stack: ExitStack
    ) -> None:
        self._stack = stack
        rows = self._cached(rows)
        table = self._cached(_group_table(rows, settings))
        found = table.orderBy("group").collect()
        self._labels = {row["group"]: _label(row["label"]) for row in found}
        sizes = {self._labels[row["group"]]: row["size"] for row in found}
        chosen = groups.comparable(sizes, settings)
        self.blank = sum(row["blank"] for row in found)
        self.copies = sum(row["rows"] for row in found) - self.blank - sum(sizes.values())
        self._rows = rows.where(F.col("text").isNotNull()).join(F.broadcast(table), "label")
        sample, lengths = self._sample_and_lengths(sizes)
        fit = fitting.Fit(analyzer, sample, settings, threads=None)
        super().__init__(fit, sizes, lengths, list(chosen), settings)

    def _cached(self, frame: "DataFrame") -> "DataFrame":
        self._stack.callback(frame.persist().unpersist)
        return frame

    def _with(self, frame: "DataFrame", schema: str, values: Mapping[Any, Any]) -> "DataFrame":
        """Joins a tuple of values for each label to the rows of its group."""
        rows = [(group, *values[label]) for group, label in self._labels.items()]
        small = frame.sparkSession.createDataFrame(rows, f"`group` long, {schema}")
        return frame.join(F.broadcast(small), "group")

    def _sample_and_lengths(self, sizes: Mapping[Any, int]) -> tuple[Sample, dict[Any, int]]:
        """As `Spool.sample` and `Spool.lengths` give them."""
        schema = "`group` long, text string, length long, hash long"
        rows = self._cached(
            self._rows.select("group", "text").mapInArrow(measure_partition, schema)
        )
        length, text, rate = F.col("length"), F.col("text"), F.col("rate")

        def sums(frame: "DataFrame", value: "Column") -> dict[Any, int]:
            found = frame.groupBy("group").agg(F.sum(value)).collect()
            return dict.fromkeys(sizes, 0) | {self._labels[group]: n for group, n in found}

        whole = sums(rows, length)
        rates = rates_for(list(whole.values()), fitting.sample_size(len(sizes)))
        figures = {
            label: (float(rate), OUTLIER * whole[label] // max(sizes[label], 1))
            for label, rate in zip(whole, rates, strict=True)
        }
        rows = self._with(rows, "rate double, most long", figures)
        earlier = F.row_number().over(sql.Window.partitionBy("group", "hash").orderBy("length")) - 1
        draw = F.pmod(F.pmod("hash", F.lit(DRAWS)) + earlier.cast("long") * STEP, F.lit(DRAWS))
        text = F.regexp_replace(text, SPACE_AROUND, "")
        start = text.substr(F.lit(1), (rate * length).cast("int"))
        taken = F.when(length > MAX_SAMPLED_WHOLE, start).when(F.col("draw") < rate * DRAWS, text)
        chosen = rows.withColumn("draw", draw).select("group", "draw", taken.alias("text"))
        drawn: dict[Any, list[tuple[int, str]]] = {label: [] for label in sizes}
        for group, number, some in chosen.where(F.col("text") != "").collect():
            drawn[self._labels[group]].append((number, some))
        return in_drawn_order(drawn), sums(rows, F.least(length, F.col("most")))

    def test(self, analyzer: Analyzer) -> Tested:
        rows, labels = self._rows, self._labels
        judge = self.fit.judge(analyzer, self.weights(analyzer))
        counts = word_counts(rows, rows["text"], [rows["stratum"], rows["group"]], analyzer, True)
        everywhere = F.sum("count").over(sql.Window.partitionBy("stratum", "word"))
        counts = self._cached(counts.withColumn("everywhere", everywhere))
        verdict = judge.verdict(*self._candidates(counts, judge))
        if self.settings.fdr == 1 and self.settings.top is not None:  # only the best were collected
            verdict = verdict._replace(passing={})
        texts_with: dict[str, dict[Any, int]] = {w: {} for w in evidence.words_in(verdict.shown())}
        for word, group, count in _counts_of(list(texts_with), counts):
            if labels[group] not in self.alone:
                texts_with[word][labels[group]] = count
        has_words = {labels[group] for (group,) in counts.select("group").distinct().collect()}
        no_words = [label for label, size in self.sizes.items() if size and label not in has_words]
        return Tested(verdict, texts_with, no_words)

    def _candidates(
        self, counts: "DataFrame", judge: evidence.Judge
    ) -> tuple[dict[Any, WordCounter], dict[Hashable, evidence.Stratum]]:
        """Of the words that may be shown, the counts in each group and in each stratum."""
        settings, labels = self.settings, self._labels
        count, size, everywhere, all_size = map(F.col, ("count", "size", "everywhere", "all_size"))
        sizes = {label: (n, n + others) for label, (_, n, others) in judge.sizes.items()}
        cells = self._with(counts, "size long, all_size long", sizes)
        cells = cells.where(count >= evidence.least_texts(settings.fdr))
        cells = cells.where(count / size > everywhere / all_size)
        if settings.fdr < 1:
            most = max(settings.fdr, evidence.LEAD)
            cells = cells.mapInArrow(partial(unlikely_by_chance, most), cells.schema)
        elif settings.top is not None:
            cells = cells.join(F.broadcast(_words(judge.vague, cells)), "word", "anti")
            # Spark's scores differ from ours in their last digits, so near ties all stay.
            best = F.round(log_likelihood(count, size, everywhere, all_size), 6).desc()
            rank = F.rank().over(sql.Window.partitionBy("group").orderBy(best))
            cells = cells.withColumn("rank", rank).where(F.col("rank") <= settings.top)

        own: defaultdict[Any, dict[str, int]] = defaultdict(dict)
        wholes: defaultdict[Hashable, dict[str, int]] = defaultdict(dict)
        for group, word, here, total in cells.select("group", "word", count, everywhere).collect():
            own[labels[group]][word] = here
            wholes[settings.stratum(labels[group])][word] = total
        tested = counts.where(everywhere >= evidence.MIN_TEXTS).groupBy("stratum")
        words = {
            settings.stratum(labels[group]): number
            for group, number in tested.agg(F.count_distinct("word")).collect()
        }
        return {label: WordCounter(own[label]) for label in self.chosen}, {
            key: evidence.Stratum(WordCounter(wholes[key]), words.get(key, 0))
            for key in set(map(settings.stratum, self.chosen))
        }

    def uses(self, analyzer: Analyzer, verdict: evidence.Verdict, examples: int) -> dict[Any, Any]:
        """From the sample."""
        with Spool(rows_of(self.fit.sample)) as rows:
            return uses.gather(analyzer, rows, verdict.texts(rows.sizes()), examples, 1)


def _counted_rows(
    df: "DataFrame", text: "Column", by: Sequence["Column"], shortest_copy: int | None
) -> "DataFrame":
    """`label`, `text` or NULL for a blank, the `id` of the row, and the `rows` it stands for."""
    kinds = (kind for _, kind in df.select(*by).dtypes)
    parts = (
        F.when(~F.isnan(part), part) if kind in ("float", "double") else part
        for part, kind in zip(trimmed_labels(df, by), kinds, strict=True)
    )
    text = text.cast("string")
    rows = df.select(
        F.struct(*(part.alias(f"by{i}") for i, part in enumerate(parts))).alias("label"),
        F.when(text.rlike(f"[^{SPACES}]"), text).alias("text"),
        F.monotonically_increasing_id().alias("id"),
    )
    if shortest_copy is None:
        return rows.withColumn("rows", F.lit(1))
    # A hash stands for each long text. A short one equals no other, and all blanks are alike.
    trimmed = F.regexp_replace("text", SPACE_AROUND, "")
    is_short = F.octet_length(trimmed) < shortest_copy
    key = F.when(is_short, F.col("id").cast("string")).otherwise(F.sha2(trimmed, 256))
    first = F.min_by("text", "id").alias("text"), F.min("id").alias("id")
    return (
        rows.groupBy("label", key.alias("key")).agg(*first, F.count("*").alias("rows")).drop("key")
    )


def _group_table(rows: "DataFrame", settings: Settings) -> "DataFrame":
    """A row for each group, with its figures and its stratum."""
    table = rows.groupBy("label").agg(
        F.min("id").alias("group"),
        F.sum("rows").alias("rows"),
        F.sum(F.when(F.col("text").isNull(), F.col("rows")).otherwise(0)).alias("blank"),
        F.count("text").alias("size"),
    )
    # Spark warns of a window that has no key, though this table is small.
    keys = [F.col(f"label.by{part}") for part in settings.within] or [F.col("size") < 0]
    stratum = sql.Window.partitionBy(*keys)
    return table.withColumn("stratum", F.min("group").over(stratum))


def _label(parts: Any) -> Any:
    return _hashable(parts[0] if len(parts) == 1 else parts)


def _hashable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    return bytes(value) if isinstance(value, bytearray) else value


def _words(words: Iterable[str], beside: "DataFrame") -> "DataFrame":
    return beside.sparkSession.createDataFrame([(word,) for word in words], "word string")


def _counts_of(words: list[str], counts: "DataFrame") -> list[Any]:
    """Rows of `word`, `group` and `count`."""
    found = counts.join(F.broadcast(_words(words, counts)), "word").select("word", "group", "count")
    return sorted(found.collect(), key=lambda row: row["group"])
