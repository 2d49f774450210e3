"""`fastseg.spark.compare` gives what `fastseg.compare` does."""

import warnings
from pathlib import Path

import pytest

import corpora
import fastseg
import fastseg.spark
from fastseg._methods.comparing import fitting

COPY = "这家酒店的房间实在太小了，而且隔音很差，半夜还有人敲门"
ROWS = [
    *[(("甲", "乙")[i % 2], kind, text) for kind in ("neg", "pos")
      for i, text in enumerate(corpora.reviews_of(kind)[::6])],
    *[("甲", "neg", text) for text in (COPY, "太差", "", " \u3000\n", None) for _ in range(4)],
    *[("甲", None if n else " ", f"第{n}次用spring{' ' * (n % 2)}boot，{'哈' * (2 + n % 2)}")
      for n in range(20)],
    ("乙", "pos", COPY),
    ("乙 ", "\u3000pos", "标签两边的空格不算"),
    ("甲", "neg", f" {COPY}\u3000\n"),
    ("乙", "blank", None),
    ("乙", "wordless", "的"),
    ("丙", "neg", "只有一组"),
]  # fmt: skip


@pytest.fixture(scope="module")
def table(cluster):
    shipping = {
        "spark.archives": "fastseg.tar.gz",
        "spark.executorEnv.PYTHONPATH": "fastseg.tar.gz",
    }
    with cluster(shipping) as spark:
        yield spark.createDataFrame(ROWS, "shop string, kind string, `the.text` string")


@pytest.mark.parametrize(
    ("within", "options"),
    [
        (False, {"top": None}),
        (True, {"duplicates": False, "min_group": 5, "stop_words": ["酒店"]}),
        (False, {"duplicates": True, "fdr": 1, "top": 30, "terms": []}),
    ],
)
def test_a_table_that_fits_the_sample_gives_the_local_result(table, within, options):
    shops, kinds, texts = map(list, zip(*ROWS, strict=True))
    with pytest.warns(UserWarning, match="1 group has no text"):
        local = fastseg.compare(texts, kinds, within=shops if within else None, **options)
    with pytest.warns(UserWarning, match="1 group has no text"):
        result = fastseg.spark.compare(
            table, "the.text", "kind", within="shop" if within else None, **options
        )
    assert sum(map(len, local.values())) > 10
    assert list(result.items()) == list(local.items())
    assert list(result.opinions.items()) == list(local.opinions.items())
    assert any(local.opinions.values())
    for name in ("documents", "terms", "left_out", "fdr"):
        assert getattr(result, name) == getattr(local, name)
    for name in ("texts_with", "untested", "within", "leads"):
        assert getattr(result._details, name) == getattr(local._details, name)
    assert result._details.passing == ({} if "fdr" in options else local._details.passing)
    assert result.analyzer.__getstate__() == local.analyzer.__getstate__()
    assert not table.sparkSession.sparkContext._jsc.getPersistentRDDs()


def test_past_the_sample_it_still_gives_the_local_result(table, monkeypatch):
    monkeypatch.setattr(fitting, "LARGEST_SAMPLE", 30_000)
    table = table.where("trim(`the.text`) rlike '[^\\\\s\u3000]'")
    _, kinds, texts = zip(*table.collect()[::-1], strict=True)
    with warnings.catch_warnings(action="ignore"):
        result = fastseg.spark.compare(table, "the.text", "kind", duplicates=True, examples=2)
        local = fastseg.compare(texts, kinds, duplicates=True)
    assert (result, result.terms, result.opinions) == (local, local.terms, local.opinions)
    result.to_html("report.html")
    assert "次用" in Path("report.html").read_text("utf-8")
    counts = fastseg.spark.count(table, "the.text", "kind", result.analyzer, documents=True)
    shares = {(row.kind, row.word): row.share for row in counts.collect()}
    assert [(row.word, row.share) for row in result[None]] == [("spring boot", 1)]
    assert all(shares[kind, row.word] == row.share for kind in result for row in result[kind])


def test_labels_are_python_values_and_nan_is_missing(table):
    rows = [(float("nan"), [1], "茶"), (None, [1], "茶"), (1.5, None, "酒")]
    small = table.sparkSession.createDataFrame(rows, "a double, b array<int>, t string")
    result = fastseg.spark.compare(small, "t", ["a", small.b])
    assert result.documents == {(None, (1,)): 2, (1.5, None): 1}
    assert result.left_out.too_few == tuple(result)
    with pytest.raises(ValueError, match="no row has any text"):
        fastseg.spark.compare(small.limit(0), "t", "a")


def test_only_changes_no_distinctive_score(table):
    rows = [("茶 水 水 水 水", "a"), ("茶 酒", "b"), ("酒", "c")]
    small = table.sparkSession.createDataFrame(rows, "t string, g string")
    full = fastseg.spark.count(small, "t", "g", score="distinctive").where("word = '茶'")
    tea = fastseg.spark.count(small, "t", "g", score="distinctive", only=["茶"])
    assert sorted(tea.collect()) == sorted(full.collect()) != []
