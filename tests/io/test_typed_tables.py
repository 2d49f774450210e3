"""JSON Lines, Parquet and workbooks."""

import datetime
import gzip

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
import xlsxwriter

from fastseg._files import text
from fastseg._files.tables import limits

HEADER = ["岗位", "描述"]


def save_workbook(path, **sheets):
    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return path


def test_json_values_are_taken_as_text(read_rows, tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text('{"g":1,"t":12.0}\n\n{"t":"a\u2028b","g":" "}\n{"g":true,"t":NaN}', "utf-8")
    assert read_rows(path, "t", "g") == [("1", "12"), (None, "a\u2028b"), ("True", "")]


def test_a_json_key_may_first_appear_late(read_rows, tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_SIZE", 16)
    path = tmp_path / "a.jsonl.gz"
    path.write_bytes(gzip.compress(b'{"id": 1}\n' * 20 + b'{"text": "tea"}\n'))
    assert read_rows(path, "Text") == [""] * 20 + ["tea"]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"t": "a"}\n{"t": \n', "line 2 is not one whole JSON object"),
        ('{"t": "a"}\n["b"]\n', "line 2 is not a JSON object"),
        ('{"t": ' + "[" * 100_000, "line 1 is not one whole JSON object"),
        ('{"t": ["a"]}\n', "column 't' holds lists or objects"),
        ('{"u": "a"}\n', "no column 't'; the columns are: 1 'u'"),
    ],
    ids=range(5),
)
def test_json_faults_are_named(read_rows, tmp_path, content, message):
    (tmp_path / "a.jsonl").write_text(content)
    with pytest.raises(ValueError, match=message):
        read_rows(tmp_path / "a.jsonl", "t")


@pytest.mark.parametrize(
    ("column", "expected"),
    [
        (pa.array(["茶", None]), "茶"),
        (pa.array(["茶", None], pa.large_string()), "茶"),
        *([(pa.array(["茶", None], pa.string_view()), "茶")] if hasattr(pa, "string_view") else []),
        (pa.array(["茶", None]).dictionary_encode(), "茶"),
        (pa.array(["茶".encode(), None]), "茶"),
        (pa.array([12, None]), "12"),
        (pa.array([13800000000.0, float("nan")]), "13800000000"),
        (pa.array([datetime.date(2031, 2, 3), None]), "2031-02-03"),
    ],
)
def test_parquet_values_are_taken_as_text(read_rows, tmp_path, column, expected):
    pq.write_table(pa.table({"t": column}), tmp_path / "part-0")
    assert read_rows(tmp_path / "part-0", "t", "t") == [(expected, expected), (None, "")]


@pytest.mark.parametrize("kind", [pa.string(), pa.binary()])
def test_invalid_text_in_parquet_names_the_row(read_rows, tmp_path, kind):
    column = pa.array([b"a"] * 9000 + [b"\xff"]).view(kind)
    pq.write_table(pa.table({"t": column}), tmp_path / "a.parquet")
    with pytest.raises(ValueError, match=r"a\.parquet: row 9001 of column 't' is not valid UTF-8"):
        read_rows(tmp_path / "a.parquet", "t")


def test_a_sheet_with_a_title_numbers_and_gaps(read_rows, tmp_path):
    rows = [[], [None, "招聘汇总"], [], [None, *HEADER], [None, 7, 12], [], [None, "前端", "007"]]
    path = save_workbook(tmp_path / "a.xlsx", 招聘=rows, Sheet2=[])
    assert read_rows(path, "描述", "岗位") == [("7", "12"), ("前端", "007")]
    assert read_rows(path, "3", "岗位") == [("7", "12"), ("前端", "007")]


def test_a_merged_label_covers_its_rows(read_rows, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, HEADER)
        sheet.merge_range("A2:A3", "算法")
        sheet.write_column(1, 1, ["茶", "水", "酒"])
    expected = [("算法", "茶"), ("算法", "水"), (None, "酒")]
    assert read_rows(tmp_path / "a.xlsx", "描述", "岗位") == expected


def test_several_sheets_need_a_choice(read_rows, tmp_path):
    path = save_workbook(
        tmp_path / "a.xlsx", 一月=[HEADER, ["甲", "茶"]], May=[HEADER, ["乙", "水"]]
    )
    with pytest.raises(ValueError, match="several sheets: 1 '一月', 2 'May'"):
        read_rows(path, "描述")
    with pytest.raises(ValueError, match="no sheet 'June'"):
        read_rows(path, "描述", sheets=["June"])
    assert (
        read_rows(path, "描述", sheets=["may"]) == read_rows(path, "描述", sheets=["2"]) == ["水"]
    )


def test_delimited_text_named_xls(read_rows, tmp_path):
    (tmp_path / "a.xls").write_text("岗位\t描述\n算法\t熟悉机器学习\n", "gbk")
    assert read_rows(tmp_path / "a.xls", "描述") == ["熟悉机器学习"]


def test_a_workbook_that_unpacks_past_the_limit(read_rows, tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED", 50_000)
    with pytest.raises(ValueError, match="unpacks to more than the limit"):
        read_rows(save_workbook(tmp_path / "a.xlsx", s=[HEADER] * 1000), "描述")


def test_a_stray_cell_in_the_far_corner(read_rows, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "描述")
        sheet.write("XFD1048576", "x")
    with pytest.raises(ValueError, match="spans more than the limit"):
        read_rows(tmp_path / "a.xlsx", "描述")


def test_damaged_files_are_named(read_rows, tmp_path):
    save_workbook(tmp_path / "a.xlsx", s=[HEADER])
    pq.write_table(pa.table({"t": ["a"]}), tmp_path / "a.parquet")
    for path in (tmp_path / "a.xlsx", tmp_path / "a.parquet"):
        path.write_bytes(path.read_bytes()[:-30])
        with pytest.raises(ValueError, match=f"{path.name}: "):
            read_rows(path, "1")
