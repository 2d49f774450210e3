"""The commands read what a document shows, and keep a table's cells as they are."""

from datetime import date, datetime, time, timedelta
from decimal import Decimal
from html import escape
from pathlib import Path

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import fastseg
from printed import save_docx

SHOWN = r"用<script>alert 脚本</script>结束，&amp;和\n和<!-- 注释 -->"
WORDS = ["用", "script", "alert", "脚本", "script", "结束", "amp", "和", "n", "和", "注释"]


@pytest.mark.parametrize("name", ["a.html", "a.docx", "a.md"])
def test_markup_that_a_document_shows_is_text(cli, name):
    cli.write("a.html", escape(SHOWN))
    cli.write("a.md", f"`{SHOWN}`")
    save_docx("a.docx", f"<w:p><w:r><w:t>{escape(SHOWN)}</w:t></w:r></w:p>")
    assert cli(f"cut {name} --join=") == f"{SHOWN}\n"
    assert cli(f"cut {name} --join= --split jieba") == f"{SHOWN}\n"
    assert "script\t2\n" in cli(f"count {name}")
    assert fastseg.Analyzer()(fastseg.read_document(name)) == WORDS


def test_a_document_that_shows_no_markup_is_left_exact(cli):
    cli.write("a.html", escape(r"a<b，R&D，C:\new"))
    assert fastseg.read_document("a.html") == r"a<b，R&D，C:\new"


def test_markdown_keeps_its_lines(cli):
    cli.write("a.md", "---\na: b\n---\n# 标题\n\n第一\n人工**智能**\n```\n人工智能\n```\n")
    assert cli("cut a.md") == "\n\n\n标题\n\n第一\n人工智能\n\n人工智能\n\n"
    rows = [line.split("\t") for line in cli("find 人工智能 a.md").splitlines()]
    assert [row[1] for row in rows] == ["7", "9"]


@pytest.mark.parametrize("name", ["a.csv", "a.xlsx"])
@pytest.mark.parametrize("column", ["评论", "1 --no-header"])
def test_a_lone_column_may_have_a_cell_like_its_header(cli, name, column):
    cells = ["评论", "好吃", "评论", "便宜"]
    cli.write("a.csv", "\n".join(cells))
    book = openpyxl.Workbook()
    for cell in cells:
        book.active.append([cell])
    book.save("a.xlsx")
    assert f"评论\t{1 if column == '评论' else 2}\n" in cli(f"count {name} --column {column}")


def copied(cli, name):
    cli(f"cut {name} --column t -o e.xlsx")
    [_, row] = openpyxl.load_workbook(Path("e.xlsx")).active.iter_rows()
    return [(cell.value, cell.number_format) for cell in row[1:-1]]


def test_cut_keeps_a_workbooks_types(cli):
    cells = [
        (datetime(2024, 5, 6), "yyyy-mm-dd"),
        (datetime(2024, 5, 6, 10, 30), "yyyy-mm-dd hh:mm:ss"),
        (time(10, 30), "hh:mm:ss"),
        (timedelta(hours=30), "[h]:mm:ss"),
        (123456789012.34, "0.00"),
        (1234567890.12, "0.00"),
        (123456789012, "0"),
        (0.1234567890123, "General"),
        (True, "General"),
        ("007", "General"),
    ]
    book = openpyxl.Workbook()
    book.active.append(["t", *(f"c{i}" for i in range(len(cells)))])
    book.active.append(["好吃", *(value for value, _ in cells)])
    book.save("d.xlsx")
    assert copied(cli, "d.xlsx") == cells


def test_what_excel_cannot_hold_is_text(cli):
    zoned = pa.array([0], pa.timestamp("s", "+08:00"))
    values = [
        ["好吃"],
        [Decimal("1.50")],
        [Decimal("0.12345678901234567")],
        [date(1899, 1, 1)],
        zoned,
    ]
    pq.write_table(pa.table(values, names=list("tabcd")), "d.parquet")
    assert [value for value, _ in copied(cli, "d.parquet")] == [
        1.5,
        "0.12345678901234567",
        "1899-01-01",
        "1970-01-01 08:00:00+08:00",
    ]
