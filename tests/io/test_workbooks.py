"""Workbooks as people and programs really save them."""

import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
import xlsxwriter

from .spreadsheets import ods_cell, ods_row, save_ods, save_xlsb, save_xlsx, save_zip

INPUTS = Path(__file__).parent.parent / "inputs"


@pytest.mark.parametrize(
    "text", ['number="SO20240101"', '<font color="ff6600">', '<c r="ZZ999999">']
)
@pytest.mark.parametrize("inline", [False, True])
def test_text_is_never_a_cells_address(read_rows, tmp_path, text, inline):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx", {"constant_memory": inline}) as book:
        book.add_worksheet().write_column(0, 0, ["t", text])
    assert read_rows(tmp_path / "a.xlsx", "t") == [text]


def test_styled_empty_cells_take_no_room(read_rows, tmp_path):
    rows = '<row r="1"><c r="A1" t="s"><v>0</v></c></row><row r="2"><c r="A2"><v>7</v></c></row>'
    rows += '<row r="1048576"><c r="XFC1048576" s="0"></c><c r="XFD1048576" s="0"/></row>'
    assert read_rows(save_xlsx(tmp_path / "a.xlsx", rows, ["t"]), "t") == ["7"]


def test_cells_need_no_address(read_rows, tmp_path):
    rows = '<row><c t="s"><v>0</v></c></row><row><c><v>7</v></c></row>'
    assert read_rows(save_xlsx(tmp_path / "a.xlsx", rows, ["t"]), "t") == ["7"]


def test_a_hidden_sheet_is_read_only_by_name(read_rows, tmp_path):
    path = tmp_path / "a.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("数据").write_column(0, 0, ["t", "茶"])
        hidden = book.add_worksheet("选项")
        hidden.write_column(0, 0, ["t", "水"])
        hidden.hide()
    assert read_rows(path, "t") == ["茶"]
    assert read_rows(path, "t", sheets=["选项"]) == ["水"]
    with pytest.warns(UserWarning, match="left out the hidden sheet '选项'"):
        assert read_rows(path, "t", all_sheets=True) == ["茶"]


def test_a_sheet_of_notes_is_left_out_aloud(read_rows, tmp_path):
    path = tmp_path / "a.xlsx"
    with xlsxwriter.Workbook(path) as book:
        book.add_worksheet("说明").write_column(0, 0, ["导出人：系统", "仅供内部使用"])
        book.add_worksheet("数据").write_column(0, 0, ["t", "茶"])
    with pytest.warns(UserWarning, match="took sheet '说明' for notes"):
        assert read_rows(path, "t") == ["茶"]
    for column in ["1", "u"]:
        with pytest.raises(ValueError, match="several sheets"):
            read_rows(path, column)


def test_xlsb(read_rows, tmp_path):
    path = save_xlsb(tmp_path / "a.xlsb", {(0, 0): "g", (0, 1): "t", (1, 0): "甲", (1, 1): "茶"})
    assert read_rows(path, "t", "g") == [("甲", "茶")]


def test_ods_with_merged_and_repeated_cells(read_rows, tmp_path):
    path = save_ods(
        tmp_path / "a.ods",
        ods_row(ods_cell("g"), ods_cell("t")),
        ods_row(ods_cell("甲", 'table:number-rows-spanned="3"'), ods_cell("茶")),
        ods_row("<table:covered-table-cell/>", ods_cell("水"), repeats=2),
        ods_row('<table:table-cell table:number-columns-repeated="1024"/>', repeats=1_000_000),
    )
    assert read_rows(path, "t", "g") == [("甲", "茶"), ("甲", "水"), ("甲", "水")]


def test_a_password_is_named(read_rows):
    with pytest.raises(ValueError, match="the workbook has a password"):
        read_rows(INPUTS / "password.xlsx", "t")


def test_the_password_of_an_ods_or_xls_file_is_named(read_rows, tmp_path):
    manifest = "<file-entry><manifest:encryption-data/></file-entry>"
    ods_type = "application/vnd.oasis.opendocument.spreadsheet"
    ods = save_zip(tmp_path / "a.ods", {"mimetype": ods_type, "META-INF/manifest.xml": manifest})
    start, password = b"\x09\x08\x10\x00" + bytes(16), b"\x2f\x00\x36\x00"
    (xls := tmp_path / "a.xls").write_bytes(b"\xd0\xcf\x11\xe0" + bytes(508) + start + password)
    for path in ods, xls:
        with pytest.raises(ValueError, match="the workbook has a password"):
            read_rows(path, "t")


def with_formula(path, cell):
    header = '<row r="1"><c r="A1" t="s"><v>0</v></c><c r="B1" t="s"><v>1</v></c></row>'
    return save_xlsx(path, f'{header}<row r="2"><c r="A2"><v>7</v></c>{cell}</row>', ["g", "t"])


@pytest.mark.parametrize(
    "cell",
    [
        '<c r="B2"><f>A2</f></c>',
        '<c r="B2"><f>A2</f><v/></c>',
        '<c r="B2"><f>A2</f><v></v></c>',
        '<c r="B2" t="str"><f>A2</f></c>',
        '<c r="B2"><f t="shared" si="0"/></c>',
    ],
)
def test_a_formula_with_no_saved_value_is_named(read_rows, tmp_path, cell):
    path = with_formula(tmp_path / "a.xlsx", cell)
    cause = "sheet 's': cell B2 has a formula with no saved value"
    with pytest.raises(ValueError, match=cause):
        read_rows(path, "t")
    with pytest.warns(UserWarning, match=cause):
        assert read_rows(path, "g", every_column=True) == ["7"]


@pytest.mark.parametrize(
    ("cell", "text"),
    [
        ('<c r="B2"><f>A2-7</f><v>0</v></c>', "0"),
        ('<c r="B2"><f t="shared" si="0"/><v>7</v></c>', "7"),
        ('<c r="B2" t="str"><f>""</f><v></v></c>', ""),
        ('<c r="B2" t="str"><f>"茶"</f><v>茶</v></c>', "茶"),
    ],
)
def test_a_formula_gives_its_saved_value(read_rows, tmp_path, cell, text):
    assert read_rows(with_formula(tmp_path / "a.xlsx", cell), "t") == [text]


def test_the_zero_that_xlsxwriter_saves_is_no_value(read_rows, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["t", '="北京"'])
    with pytest.raises(ValueError, match="cell A2 has a formula with no saved value"):
        read_rows(tmp_path / "a.xlsx", "t")


def rewritten(path, change):
    """The workbook with `change` applied to the name and the content of each part."""
    with zipfile.ZipFile(path) as archive:
        parts = dict(change(name, archive.read(name)) for name in archive.namelist())
    return save_zip(path, parts)


@pytest.mark.parametrize("other", [7, "茶"])
def test_a_zero_among_saved_values_is_a_value(read_rows, tmp_path, other):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write("A1", "t")
        sheet.write_formula("A2", "=B2", None, 0)
        sheet.write_formula("A3", "=B3", None, other)
    assert read_rows(tmp_path / "a.xlsx", "t") == ["0", str(other)]


def test_a_zero_that_a_spreadsheet_saved_is_a_value(read_rows, tmp_path):
    with xlsxwriter.Workbook(tmp_path / "a.xlsx") as book:
        book.add_worksheet().write_column(0, 0, ["t", "=1-1"])
    path = rewritten(book.filename, lambda name, xml: (name, xml.replace(b"124519", b"191029")))
    assert read_rows(path, "t") == ["0"]


def test_parts_may_have_backslashes(read_rows, tmp_path):
    path = with_formula(tmp_path / "a.xlsx", '<c r="B2"><f>A2</f></c>')
    rewritten(path, lambda name, xml: (name.replace("/", "\\"), xml))
    assert read_rows(path, "g") == ["7"]
    with pytest.raises(ValueError, match="cell B2 has a formula with no saved value"):
        read_rows(path, "t")


@pytest.mark.parametrize("saved", ["", '<v>=DISPIMG("ID_6C2B",1)</v>'])
def test_a_picture_cell_of_wps_is_empty(read_rows, tmp_path, saved):
    cell = f'<c r="B2" t="str"><f>_xlfn.DISPIMG("ID_6C2B",1)</f>{saved}</c>'
    assert read_rows(with_formula(tmp_path / "a.xlsx", cell), "t", "g") == [("7", "")]


@pytest.mark.parametrize("top", [0, 1])
@pytest.mark.filterwarnings("error")
def test_a_header_may_be_merged_over_two_rows(read_rows, tmp_path, top):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        if top:
            sheet.merge_range("A1:C1", "汇总")
        sheet.merge_range(top, 0, top + 1, 0, "岗位")
        sheet.merge_range(top, 1, top, 2, "内容")
        sheet.write_row(top + 1, 1, ["描述", "职责"])
        sheet.write_row(top + 2, 0, ["算法", "茶", "水"])
    assert read_rows(path, "职责", "岗位") == [("算法", "水")]
    assert read_rows(path, "岗位") == ["算法"]
    assert read_rows(path, "描述") == ["茶"]


def test_a_tall_note_beside_the_header_takes_no_rows(read_rows, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_column(0, 0, ["t", "茶", "水"])
        sheet.merge_range("B1:B3", "仅供内部使用")
    assert read_rows(path, "t") == ["茶", "水"]


def test_a_repeated_header_is_no_row(read_rows, tmp_path):
    with xlsxwriter.Workbook(path := tmp_path / "a.xlsx") as book:
        sheet = book.add_worksheet()
        for row, cells in enumerate([["g", "t", 2024], ["甲", "茶", 1]] * 2):
            sheet.write_row(row, 0, cells)
    assert read_rows(path, "t", "g") == [("甲", "茶")] * 2


@pytest.mark.parametrize(("name", "value"), [("frozen", True), ("executable", __file__)])
def test_a_frozen_program_does_not_start_itself(read_rows, monkeypatch, name, value):
    expected = read_rows(INPUTS / "jobs.xls", "1")
    monkeypatch.setattr(sys, name, value, raising=False)
    monkeypatch.setattr(subprocess, "run", lambda *_, **__: pytest.fail("it started a program"))
    assert read_rows(INPUTS / "jobs.xls", "1") == expected != []
