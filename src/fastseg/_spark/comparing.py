"""The steps of `compare` on a DataFrame. Spark holds the rows and the counts.

A group is known by the id of its first row, and a stratum by its first group.
"""

from collections import defaultdict
from collections.abc import Hashable, Sequence
from contextlib import ExitStack
from functools import partial
from operator import index
from typing import TYPE_CHECKING, Any

from fastseg._base.extras import require
from fastseg._engine.spool import MAX_SAMPLED_WHOLE, fair_share
from fastseg._methods.comparing import evidence, fitting, groups, uses
from fastseg._methods.comparing.settings import Settings
from fastseg._spark.counting import (
    SPACE_AROUND,
    SPACES,
    log_likelihood,
    trimmed_labels,
    word_counts,
)
from fastseg._spark.partitions import unlikely_by_chance
from fastseg.analyzer import Analyzer
from fastseg.comparison import Comparison, _result
from fastseg.counts import WordCounter

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

sql = require("pyspark.sql", "spark")
F = require("pyspark.sql.functions", "spark")

DRAWS = 1 << 40  # a row's hash is taken as one of so many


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

        def cached(frame: "DataFrame") -> "DataFrame":
            stack.callback(frame.persist().unpersist)
            return frame

        rows = cached(_counted_rows(df, text, by, settings.shortest_copy))
        table = cached(_group_table(rows, settings))
        found = table.orderBy("group").collect()
        labels = {row["group"]: _label(row["label"]) for row in found}
        sizes = {labels[row["group"]]: row["size"] for row in found}
        chosen = groups.comparable(sizes, settings)
        rows = rows.where(F.col("text").isNotNull()).join(F.broadcast(table), "label")

        sample: dict[Any, list[str]] = {label: [] for label in sizes}
        for _, group, some in sorted(_sample(rows, [row["characters"] for row in found]).collect()):
            sample[labels[group]].append(some)
        analyzer, terms = fitting.fit(analyzer, sample, settings, threads=None)

        counts = word_counts(rows, rows["text"], [rows["stratum"], rows["group"]], analyzer, True)
        everywhere = F.sum("count").over(sql.Window.partitionBy("stratum", "word"))
        counts = cached(counts.withColumn("everywhere", everywhere))
        candidates, strata = _candidates(counts, table, labels, sizes, settings)
        words, passing = evidence.distinctive_words(
            {label: WordCounter(candidates[label], documents=sizes[label]) for label in chosen},
            strata,
            settings,
        )

        has_words = {labels[group] for (group,) in counts.select("group").distinct().collect()}
        no_words = [label for label, size in sizes.items() if size and label not in has_words]
        blank = sum(row["blank"] for row in found)
        copies = sum(row["rows"] for row in found) - blank - sum(sizes.values())
        left_out = groups.lost(sizes, no_words, words, settings)
        left_out = left_out._replace(blank=blank, copies=copies)
        texts_with: dict[str, dict[Any, int]] = {word: {} for word in evidence.words_in(words)}
        alone = set(left_out.alone)
        for word, group, count in _counts_of(list(texts_with), counts):
            if labels[group] not in alone:
                texts_with[word][labels[group]] = count
    found_uses = {}
    if examples is not None:
        shown = {
            label: {row.word: max(round(row.share * len(sample[label])), 1) for row in some}
            for label, some in words.items()
        }
        found_uses = uses.gather(analyzer, partial(fitting.rows_of, sample), shown, examples, 1)
    has_all = settings.fdr < 1 or settings.top is None  # or else only the best were collected
    return _result(
        words,
        sizes,
        terms,
        settings,
        analyzer=analyzer,
        left_out=left_out,
        names=tuple(df.select(*by).columns),
        texts_with=texts_with,
        passing=passing if has_all else {},
        uses=found_uses,
    )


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
    """A row for each group, with its figures and its stratum's."""
    table = rows.groupBy("label").agg(
        F.min("id").alias("group"),
        F.sum("rows").alias("rows"),
        F.sum(F.when(F.col("text").isNull(), F.col("rows")).otherwise(0)).alias("blank"),
        F.count("text").alias("size"),
        F.sum(F.coalesce(F.length("text"), F.lit(0))).alias("characters"),
    )
    # Spark warns of a window that has no key, though this table is small.
    keys = [F.col(f"label.by{part}") for part in settings.within] or [F.col("size") < 0]
    stratum = sql.Window.partitionBy(*keys)
    return table.withColumns(
        {"stratum": F.min("group").over(stratum), "all_size": F.sum("size").over(stratum)}
    )


def _label(parts: Any) -> Any:
    return _hashable(parts[0] if len(parts) == 1 else parts)


def _hashable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return tuple(map(_hashable, value))
    return bytes(value) if isinstance(value, bytearray) else value


def _sample(rows: "DataFrame", characters: list[float]) -> "DataFrame":
    """`id`, `group` and `text`, chosen as `Spool.sample` chooses."""
    share = min(fair_share(characters, fitting.sample_size(len(characters))), max(characters))
    rate, length = F.least(F.lit(1.0), float(share) / F.col("characters")), F.length("text")
    is_drawn = F.pmod(F.xxhash64("id"), F.lit(DRAWS)) < rate * DRAWS
    start = F.col("text").substr(F.lit(1), (rate * length).cast("int"))
    text = F.when(length > MAX_SAMPLED_WHOLE, start).when(is_drawn, F.col("text"))
    return rows.select("id", "group", text.alias("text")).where(F.col("text") != "")


def _candidates(
    counts: "DataFrame",
    table: "DataFrame",
    labels: dict[int, Any],
    sizes: dict[Any, int],
    settings: Settings,
) -> tuple[dict[Any, dict[str, int]], dict[Hashable, evidence.Stratum]]:
    """The counts in each group and each stratum, of the words that may be significant."""
    count, size, everywhere, all_size = map(F.col, ("count", "size", "everywhere", "all_size"))
    cells = counts.join(F.broadcast(table.select("group", "size", "all_size")), "group")
    cells = cells.where(count >= evidence.least_texts(settings.fdr))
    cells = cells.where(count / size > everywhere / all_size)
    if settings.fdr < 1:
        cells = cells.mapInArrow(partial(unlikely_by_chance, settings.fdr), cells.schema)
    elif settings.top is not None:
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
    all_sizes: defaultdict[Hashable, int] = defaultdict(int)
    for label, texts in sizes.items():
        all_sizes[settings.stratum(label)] += texts
    return own, {
        key: evidence.Stratum(WordCounter(wholes[key], documents=texts), words.get(key, 0))
        for key, texts in all_sizes.items()
    }


def _counts_of(words: list[str], counts: "DataFrame") -> list[Any]:
    """Rows of `word`, `group` and `count`."""
    wanted = counts.sparkSession.createDataFrame([(word,) for word in words], "word string")
    found = counts.join(F.broadcast(wanted), "word").select("word", "group", "count")
    return sorted(found.collect(), key=lambda row: row["group"])
