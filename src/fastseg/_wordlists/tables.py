"""Word lists that are saved as a workbook or as CSV."""

import csv
from collections.abc import Callable

from fastseg._files.cells import as_text
from fastseg._files.errors import NeedsSetting
from fastseg._files.sources import open_input
from fastseg._files.tables import Query, read_table
from fastseg._files.tables.dialect import find_dialect
from fastseg._files.tables.query import fold
from fastseg._wordlists.fields import is_numeral

Row = tuple[int, list[str]]
"""A line's number, and its cells up to the last that is filled."""

WORD_HEADERS = {"word", "words", "term", "terms", "keyword", "keywords"}
WORD_HEADERS |= {"词", "词语", "词汇", "单词", "关键词", "关键字", "詞語", "詞彙", "關鍵詞"}
CATEGORY_HEADERS = {"category", "categories", "topic"}
CATEGORY_HEADERS |= {"类别", "分类", "维度", "主题", "類別", "分類"}
OTHER_HEADERS = {"id", "no.", "#", "index", fold("Unnamed: 0"), "序号", "编号"}
OTHER_HEADERS |= {"note", "notes", "remark", "remarks", "备注"}


def sheet_as_text(path: str) -> str:
    """A workbook's only sheet: a line for each row, with tabs between the cells."""
    lines: list[str] = []
    query = Query(["1"], every_column=True, every_row=True, header=False)
    try:
        with open_input(path) as source:
            for batch in read_table(source, query):
                for number, *cells in zip(batch.rows, *batch.columns.values(), strict=True):
                    lines += [""] * (number - 1 - len(lines))
                    lines.append("\t".join(_on_one_line(as_text(cell)) for cell in cells))
    except NeedsSetting as error:
        raise ValueError(f"{error}; save the list as a workbook's only sheet") from None
    return "\n".join(line.rstrip("\t") for line in lines)


def _on_one_line(cell: str) -> str:
    return "、".join(cell.strip().replace("\t", "\n").splitlines())


def table_rows(text: str, *, is_csv: bool) -> list[Row]:
    """The rows that aren't blank, of CSV or else of cells between tabs."""
    lines = text.replace("\ufeff", "").split("\n")
    if is_csv:
        lines = [f"{line}\n" for line in lines]
        reader = find_dialect(lines, ".csv", Query(["1"])).reader(lines, skipinitialspace=True)
    else:
        reader = csv.reader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    rows = []
    for row in reader:
        cells = list(map(_on_one_line, row))
        while cells and not cells[-1]:
            cells.pop()
        if cells and not cells[0].startswith("```"):  # the fence around a pasted table
            rows.append((reader.line_num, cells))
    return rows


def column_named(header: list[str], names: set[str]) -> int | None:
    return next((at for at, cell in enumerate(header) if fold(cell) in names), None)


def refuse_cells_past(
    header: list[str], body: list[Row], error: Callable[[str, int], Exception]
) -> None:
    """They may be more words, which would be lost."""
    for number, cells in body:
        if extra := [cell for cell in cells[len(header) :] if cell and not is_numeral(cell)]:
            raise error(
                f"{extra[0]!r} is in a column with no name; give each word its own row", number
            )
