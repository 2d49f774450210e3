"""An Analyzer on Spark. It travels inside the pickled function, so workers need no word list."""

from collections.abc import Sequence
from functools import partial
from operator import index
from typing import TYPE_CHECKING, Any, Literal, TypeAlias, Unpack

from fastseg._engine.left_out import warn_of_lost_groups
from fastseg._methods.comparing.defaults import starting_analyzer
from fastseg._methods.comparing.settings import FDR, Settings, read_terms
from fastseg._methods.tallying import Tallier
from fastseg._wordlists.categories import Categories, read_categories
from fastseg._wordlists.lists import WordList
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.comparison import Comparison, _result

if TYPE_CHECKING:
    from pyspark.sql import Column, DataFrame

    Columns: TypeAlias = str | Column | Sequence[str | Column]

__all__ = ["compare", "count", "cut_udf", "tally"]

_RENAME_LABEL = "rename the one in by with .alias()"


def cut_udf(
    analyzer: Analyzer | None = None, join: str | None = None, **options: Unpack[AnalyzerKeywords]
) -> Any:
    """A vectorized UDF that gives each cell's words as `array<string>`, or joined by `join`.

    NULL stays NULL. The default Analyzer has the words that `fastseg.dt` has now.
    """
    from fastseg._spark.udfs import vectorized

    analyzer = analyzer_for(analyzer, options)
    analyzer.column([], join)  # refuses a bad `join` now, and not in every task

    def cut(texts: Any) -> Any:
        return analyzer.column(texts, join, threads=1)

    return vectorized(cut, "array<string>" if join is None else "string")


def count(
    df: "DataFrame",
    column: "str | Column",
    by: "Columns | None" = None,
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
    from fastseg._spark.counting import with_measures, word_counts

    groups = _resolve_all(df, by)
    if score not in ("count", "distinctive"):
        raise ValueError(f'score must be "count" or "distinctive", not {score!r}')
    if score == "distinctive" and not groups:
        raise ValueError('score="distinctive" sets groups against each other, so it needs by')
    measures = ["documents", "share"] * bool(documents) + ["score"] * (score == "distinctive")
    own_names = ["word", "count", *measures]
    names = df.select(*groups).columns
    _check_names(names, own_names, _RENAME_LABEL)

    analyzer, text = analyzer_for(analyzer, options), _resolve_text(df, column)
    counts = word_counts(df, text, groups, analyzer, documents, with_sizes=bool(measures))
    keys = counts.columns[: len(groups)]
    if measures:
        counts = with_measures(counts, keys)
    return counts.select(*keys, *own_names).toDF(*names, *own_names)


def tally(
    df: "DataFrame",
    column: "str | Column",
    categories: Categories,
    by: "Columns | None" = None,
    *,
    documents: bool = False,
    each_word: bool = False,
    category_column: str | int | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> "DataFrame":
    """`fastseg.tally` as a DataFrame, which ends with `texts`, `words` and the categories.

    With `by`, it has a row for each group, in no particular order, and starts with the `by`
    columns. Without, it has the rows and the columns of `df`.
    """
    from fastseg._spark.tallying import by_group, by_row

    analyzer = analyzer_for(analyzer, options)
    listed = read_categories(categories, options.get("encoding"), category_column)
    make_tallier = partial(Tallier, analyzer, listed, documents, each_word)
    names, text = make_tallier().names, _resolve_text(df, column)
    if groups := _resolve_all(df, by):
        _check_names(df.select(*groups).columns, names, _RENAME_LABEL)
        return by_group(df, text, groups, make_tallier, names)
    _check_names(df.columns, names, "rename the one in df with .withColumnRenamed()")
    return by_row(df, text, make_tallier, names)


def compare(
    df: "DataFrame",
    column: "str | Column",
    by: "Columns",
    top: int | None = 20,
    *,
    within: "Columns | None" = None,
    fdr: float = FDR,
    examples: int | None = None,
    min_group: int = 1,
    duplicates: bool | None = None,
    terms: WordList | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Comparison:
    """`fastseg.compare`, with the counting done by Spark.

    The driver holds only a sample of the texts, from which any `examples` come, and the words that
    may be significant.
    """
    from fastseg._methods.comparing.uses import check_examples
    from fastseg._spark.comparing import SparkTable
    from fastseg._spark.texts import Texts

    if not (groups := _resolve_all(df, by)):
        raise TypeError("by takes a column, since compare needs groups")
    strata = _resolve_all(df, within)
    settings = Settings(
        top=top,
        fdr=fdr,
        min_group=min_group,
        duplicates=duplicates,
        terms=read_terms(terms, options.get("encoding")),
        within=tuple(range(len(strata))),
        opinions=options.get("opinions") is not False,
    )
    analyzer = starting_analyzer(analyzer, options)
    check_examples(index(examples or 0))
    texts = Texts(df, _resolve_text(df, column), [*strata, *groups], settings.shortest_copy)
    names = tuple(df.select(*strata, *groups).columns)
    result = _result(SparkTable(texts, analyzer, settings), settings, examples, names=names)
    warn_of_lost_groups(result.left_out, stacklevel=2)
    return result


def _check_names(theirs: Sequence[str], ours: Sequence[str], advice: str) -> None:
    """Spark ignores case, and could select neither of two columns with one name."""
    taken = set(map(str.lower, theirs))
    for name in ours:
        if name.lower() in taken:
            raise ValueError(f"the result has its own column {name!r}: {advice}")


def _resolve_text(df: "DataFrame", column: "str | Column") -> Any:
    text = _resolve(df, column)
    for name, kind in df.select(text).dtypes:
        if kind.startswith(("array", "map", "struct")):
            raise TypeError(f"the column {name!r} must hold texts, not {kind}")
    return text


def _resolve_all(df: "DataFrame", columns: "Columns | None") -> list["Column"]:
    given = [] if columns is None else columns if isinstance(columns, list | tuple) else [columns]
    return [_resolve(df, column) for column in given]


def _resolve(df: "DataFrame", column: Any) -> Any:
    """A dot in a column's own name is part of it. In any other name, it selects a field."""
    if not isinstance(column, str):
        return column
    return df["`" + column.replace("`", "``") + "`" if column in df.columns else column]
