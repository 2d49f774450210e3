"""Columns in every layout that pandas, Polars, DuckDB and Arrow hand over."""

from collections import Counter, defaultdict
from datetime import date
from functools import cache

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.compute as pc
import pytest

import corpora
import fastseg
from fastseg._engine import columns
from fastseg.errors import InvalidText
from reference import shared_jieba


def in_chunks(values):
    padded = pa.array(["unused"] * 3 + values)
    return pa.chunked_array([padded[3:10], padded[:0], padded[10:]], padded.type)


LAYOUTS = {
    "list": list,
    "numpy": lambda values: np.array(values, object),
    "pandas str": lambda values: pd.Series(values, dtype="str"),
    "pandas string": lambda values: pd.Series(values, dtype="string[python]"),
    "pandas object": lambda values: pd.Series(values, dtype=object),
    "pandas category": lambda values: pd.Series(values, dtype="category"),
    "pandas arrow": lambda values: pd.Series(values, dtype=pd.ArrowDtype(pa.string())),
    "pandas sparse": lambda values: pd.Series(pd.arrays.SparseArray(values)),
    "polars object": lambda values: pl.Series(values, dtype=pl.Object),
    "polars": lambda values: pl.Series(values, dtype=pl.String),
    "polars categorical": lambda values: pl.Series(values, dtype=pl.Categorical),
    "duckdb": lambda values: duckdb.from_arrow(pa.table({"a": values})).to_arrow_table()["a"],
    "utf8": pa.array,
    "large_utf8": lambda values: pa.array(values, pa.large_string()),
    "utf8_view": lambda values: pa.array(["unused", *values], pa.string_view())[1:],
    "dictionary": lambda values: pa.array(values).dictionary_encode(),
    "sliced chunks": in_chunks,
}
if not hasattr(pa, "string_view"):  # before pyarrow 16
    del LAYOUTS["utf8_view"]


def as_list(column):
    if isinstance(column, pl.Series):
        return column.to_list()
    if isinstance(column, pd.Series):
        return pa.array(column).to_pylist()
    return column if isinstance(column, list) else column.to_pylist()


@cache
def table():
    """Texts, labels, and each text's words by jieba. One text is long enough to be shared out."""
    texts = [*corpora.sample(2000), None, "", "\n".join(corpora.news()[:2500]), None, "😀a\0"]
    names = [None, "新闻", "a label too long to be inlined", ""]
    labels = [names[row * row % 11 % 4] for row in range(len(texts))]
    words = [
        None if text is None else [w for w in shared_jieba().cut(text) if any(map(str.isalnum, w))]
        for text in texts
    ]
    return texts, labels, words


@pytest.mark.parametrize("threads", [1, 2, 7])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_counts_and_words_equal_jiebas(layout, threads, monkeypatch):
    monkeypatch.setattr(columns, "SLICE", 700)
    texts, labels, words = table()
    expected = defaultdict(Counter)
    for label, row in zip(labels, words, strict=True):
        expected[label or None].update(row or [])

    column, analyzer = LAYOUTS[layout](texts), fastseg.Analyzer(split="jieba")
    grouped = analyzer.count(column, by=LAYOUTS[layout](labels), threads=threads)
    assert grouped == expected
    assert list(grouped) == list(expected)
    assert as_list(analyzer.column(column, threads=threads)) == words
    joined = [None if row is None else "、".join(row) for row in words]
    assert as_list(analyzer.column(column, join="、", threads=threads)) == joined


@pytest.mark.parametrize("join", [None, " "])
def test_a_column_comes_back_as_its_kind(join):
    cut = fastseg.Analyzer().column
    series = pd.Series(["喝茶", None, np.nan], index=["x", "y", "y"], name="备注")
    result = cut(series, join)
    assert (result.name, list(result.index)) == ("备注", ["x", "y", "y"])
    assert result.iloc[0] == ("喝茶" if join else ["喝茶"])
    assert result.isna().tolist() == [False, True, True]
    assert cut(pl.Series("备注", ["喝茶"]), join).name == "备注"
    assert isinstance(cut(pa.array(["喝茶"]), join), pa.Array)
    assert isinstance(cut(pa.chunked_array([["喝茶"]]), join), pa.ChunkedArray)
    for empty in (pd.Series([], dtype=str), pl.Series([], dtype=pl.String), pa.array([], "string")):
        assert len(cut(empty, join)) == 0


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (["喝茶", None, float("nan"), pd.NA], [["喝茶"], None, None, None]),
        (pd.Series([None, None]), [None, None]),
        (pd.Series([np.nan]), [None]),
        (pl.Series([None]), [None]),
        (pa.array([None], "string"), [None]),
        (pd.Series(["喝茶", 12, 3.5, pd.NaT]), [["喝茶"], ["12"], ["3.5"], None]),
        (pd.Series(["喝茶", 12], dtype="category"), [["喝茶"], ["12"]]),
        (pd.Series(["喝茶", date(2031, 1, 2)]), [["喝茶"], ["2031-01-02"]]),
        (pd.Series([13812345678, None]), [["13812345678"], None]),
        (pd.Series([7, None], dtype="Int64"), [["7"], None]),
        (pl.Series([0.1, float("nan"), 0], dtype=pl.Float32), [["0.1"], None, ["0"]]),
        (pl.Series(["喝茶", 12, None], dtype=pl.Object), [["喝茶"], ["12"], None]),
        (pl.Series([7, None], dtype=pl.Int128), [["7"], None]),
        (pd.Series([0, 7, None], dtype="Sparse[float]"), [["0"], ["7"], None]),
        (pd.Series([7, None], dtype=np.longdouble), [["7"], None]),
        (pl.Series(["喝茶"], dtype=pl.Enum(["酒", "喝茶"])), [["喝茶"]]),
    ],
)
def test_missing_stays_missing_and_numbers_are_text(column, expected):
    assert as_list(fastseg.Analyzer().column(column)) == expected


def test_pandas_gets_lists_that_survive_saving(tmp_path):
    table = pd.DataFrame({"t": ["电池，续航", None, "茶，" * 2000]})
    table["w"] = fastseg.Analyzer().column(table.t)
    assert table.w.tolist() == [["电池", "续航"], None, ["茶"] * 2000]
    assert table.w.str.len().dropna().tolist() == [2, 2000]
    assert table.w.explode().tolist()[:2] == ["电池", "续航"]
    table.to_csv(tmp_path / "a.csv")
    assert pd.read_csv(tmp_path / "a.csv").w.dropna().tolist() == list(map(str, table.w.dropna()))
    table.to_parquet(tmp_path / "a.parquet")
    assert as_list(pd.read_parquet(tmp_path / "a.parquet").w) == table.w.tolist()


def test_arrow_lists_are_an_option():
    words = fastseg.Analyzer().column(pd.Series(["电池，续航", None]), arrow=True)
    assert words.dtype == pd.ArrowDtype(pa.list_(pa.string()))
    assert as_list(words) == [["电池", "续航"], None]


@pytest.mark.parametrize("kind", [pd.Series, pl.Series, pa.array, np.array])
def test_numbers_as_labels(kind):
    labels = kind([1.0, np.nan, 1.0])
    assert fastseg.count(["茶", "酒", "茶"], by=labels) == {1: {"茶": 2}, None: {"酒": 1}}


def test_a_column_of_missing_labels():
    assert fastseg.count(["茶", "茶"], by=pa.nulls(2)) == {None: {"茶": 2}}


@pytest.mark.parametrize("method", ["count", "batch", "column"])
def test_invalid_utf8_names_the_row(method):
    column = pa.array([b"good"] * 40_000 + [b"\xe8\x8c"]).view(pa.string())
    with pytest.raises(InvalidText, match="row 40000"):
        getattr(fastseg.Analyzer(), method)(column)


def test_a_lone_surrogate_names_the_row():
    with pytest.raises(InvalidText, match="row 1"):
        fastseg.Analyzer(punctuation=True).column(pd.Series(["茶", "\ud800"], dtype=object), " ")


@pytest.mark.parametrize("frame", [pd.DataFrame, pl.DataFrame, pa.table])
def test_a_whole_table_is_refused(frame):
    with pytest.raises(TypeError, match="one column"):
        fastseg.count(frame({"a": ["茶"]}))


@pytest.mark.parametrize(
    "lazy", [pl.col("t"), pl.LazyFrame({"t": ["茶"]}), pc.field("t"), duckdb.ColumnExpression("t")]
)
def test_an_expression_is_refused_with_what_to_pass(lazy):
    analyzer = fastseg.Analyzer()
    for call in analyzer.column, analyzer.batch, analyzer.count:
        with pytest.raises(TypeError, match="holds no values; pass "):
            call(lazy)
    for by in lazy, [lazy, lazy]:
        with pytest.raises(TypeError, match="holds no values; pass "):
            analyzer.count(["茶"], by=by)


def test_a_polars_expression_can_map_batches():
    words = pl.col("t").map_batches(fastseg.Analyzer().column, pl.List(pl.String))
    assert pl.DataFrame({"t": ["电池，续航"]}).select(words)["t"].to_list() == [["电池", "续航"]]


def test_a_polars_table_of_objects_as_labels():
    by = pl.DataFrame([pl.Series("a", ["甲"], dtype=pl.Object), pl.Series("b", [1])])
    assert fastseg.count(["茶"], by=by) == {("甲", 1): {"茶": 1}}


def test_a_table_is_no_word_list():
    with pytest.raises(TypeError, match="DataFrame"):
        fastseg.Analyzer(keep=pd.DataFrame({"skill": ["茶"]}))


@pytest.mark.parametrize(
    "labels",
    [pd.Series(pd.period_range("2031-01", periods=2, freq="M")), pd.cut(pd.Series([1, 9]), 2)],
)
def test_months_and_bins_as_labels(labels):
    assert fastseg.count(["茶", "酒"], by=labels) == {labels[0]: {"茶": 1}, labels[1]: {"酒": 1}}
