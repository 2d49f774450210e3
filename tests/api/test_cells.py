"""A value has one spelling wherever it comes from, and labels find their texts."""

from datetime import UTC, date, datetime, time, timedelta
from decimal import Decimal
from pathlib import Path
from uuid import UUID

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

import fastseg
from fastseg._files.cells import as_list, as_text, as_texts

SPELLINGS = [
    (True, "True"),
    (12, "12"),
    (12.0, "12"),
    (0.1, "0.1"),
    (13812345678.0, "13812345678"),
    (1e-07, "1e-07"),
    (Decimal("12.50"), "12.5"),
    (Decimal("1200"), "1200"),
    (Decimal("0.0000001"), "0.0000001"),
    (date(2031, 1, 2), "2031-01-02"),
    (datetime(2031, 1, 2), "2031-01-02"),
    (datetime(2031, 1, 2, 3, 4, 5), "2031-01-02 03:04:05"),
    (datetime(2031, 1, 2, 3, 4, 5, 6000), "2031-01-02 03:04:05.006000"),
    (datetime(2031, 1, 2, tzinfo=UTC), "2031-01-02 00:00:00+00:00"),
    (time(3, 4), "03:04:00"),
    (timedelta(days=1, seconds=5), "1 day, 0:00:05"),
    (UUID(int=255), "00000000-0000-0000-0000-0000000000ff"),
    (pd.Period("2031-01"), "2031-01"),
    (pd.Interval(0.5, 1.5), "(0.5, 1.5]"),
]
CONTAINERS = {
    "list": list,
    "pandas": pd.Series,
    "objects": lambda values: pd.Series(values, dtype=object),
    "category": lambda values: pd.Series(values, dtype="category"),
    "numpy": lambda values: pd.Series(values).to_numpy(),
    "arrow": lambda values: pa.array(pd.Series(values)),
}


@pytest.mark.parametrize("container", CONTAINERS)
@pytest.mark.parametrize(("value", "text"), SPELLINGS, ids=str)
def test_one_spelling(value, text, container):
    if container == "arrow" and isinstance(value, UUID) and not hasattr(pa, "uuid"):
        pytest.skip("needs pyarrow 18")
    column = CONTAINERS[container]([value, None, value])
    assert fastseg.count(column, split="none") == {text: 2}
    [label] = fastseg.count(["茶"], by=CONTAINERS[container]([value]))
    assert as_text(label) == text


def test_a_date_past_9999_is_arrows_text():
    dates = pa.array([0, 3_000_000, None], pa.date32())
    assert as_list(dates) == [date(1970, 1, 1), "10183-09-21", None]
    assert as_list(as_texts(dates)) == ["1970-01-01", "10183-09-21", None]
    with pytest.raises(ValueError, match="date value out of range"):
        as_list(pa.ListArray.from_arrays([0, 3], dates))


@pytest.mark.parametrize("texts", [{"a": "北京"}, [["北京"]], [Path("a.txt")], [b"tea"], [{}]])
@pytest.mark.parametrize("method", ["count", "batch", "column"])
def test_what_is_no_text_is_refused(texts, method):
    with pytest.raises(TypeError, match="expected text"):
        getattr(fastseg.Analyzer(), method)(texts)


TABLE = pd.DataFrame({"t": ["酒", "茶", "奶"], "a": ["甲", "乙", None], "b": [1, 2, 2]})


@pytest.mark.parametrize(
    "by",
    [
        [TABLE.a, TABLE.b],
        (TABLE.a[::-1], TABLE.b.to_numpy()),
        [["甲", "乙", None], [1, 2, 2]],
        TABLE[["a", "b"]][::-1],
        pl.from_pandas(TABLE[["a", "b"]]),
        pa.table(TABLE[["a", "b"]]),
        [("甲", 1), ("乙", 2), (None, 2)],
    ],
)
def test_several_label_columns_give_tuples(by):
    expected = {("甲", 1): {"酒": 1}, ("乙", 2): {"茶": 1}, (None, 2): {"奶": 1}}
    assert fastseg.count(TABLE.t, by=by) == expected


def test_two_series_are_matched_by_index():
    assert fastseg.count(TABLE.t[::-1], by=TABLE.b) == {1: {"酒": 1}, 2: {"茶": 1, "奶": 1}}
    assert fastseg.count(TABLE.t[1:2], by=[TABLE.a]) == {"乙": {"茶": 1}}
    assert repr(list(fastseg.count(TABLE.t, by=TABLE.b[:2]))) == "[1, 2, None]"
    twice = pd.concat([TABLE, TABLE])
    assert fastseg.count(twice.t, by=twice.b)[1] == {"酒": 2}
    with pytest.raises(ValueError, match="duplicates"):
        fastseg.count(twice.t.sort_values(), by=twice.b)


@pytest.mark.parametrize(
    ("by", "error"),
    [([TABLE.a, [1, 2]], ValueError), ([TABLE.a, np.arange(4)], ValueError),
     ([TABLE.a, "b"], TypeError), ({0: "a", 1: "b", 2: "c"}, TypeError), ({1, 2, 3}, TypeError)],
)  # fmt: skip
def test_labels_that_do_not_fit(by, error):
    with pytest.raises(error, match=r"^by "):
        fastseg.count(TABLE.t, by=by)
