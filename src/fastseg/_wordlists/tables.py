"""Word lists that are saved as a workbook or as CSV become lines with tabs."""

import csv
import re

from fastseg._files.cells import as_text
from fastseg._files.sources import open_input
from fastseg._files.tables import Query, read_table
from fastseg._files.tables.dialect import find_dialect
from fastseg._wordlists.lines import ListLines, Row, rows_as_text

NOTES_NAME = r"(?i).*(说明|說明|简介)|备注|引用|notes?|read ?me|about"
SENTENCE = r"[，。]|[^、]{20}"


def read_sheets(path: str) -> list[ListLines]:
    """The sheets that hold words. One of notes is left out, with a warning."""
    sheets: dict[str | None, list[Row]] = {}
    query = Query(["1"], every_column=True, every_row=True, header=False, all_sheets=True)
    with open_input(path) as source:
        for batch in read_table(source, query):
            rows = sheets.setdefault(batch.layout.sheet, [])
            for number, *cells in zip(batch.rows, *batch.columns.values(), strict=True):
                rows.append((number, [_on_one_line(as_text(cell)) for cell in cells]))
    lists = []
    for name, rows in sheets.items():
        if len(sheets) == 1:
            return [ListLines(path, rows_as_text(rows), is_table=True)]
        sheet = ListLines(f"{path}: sheet '{name}'", rows_as_text(rows), is_table=True, sheet=name)
        is_prose = all("\t" not in line and re.search(SENTENCE, line) for line in sheet)
        if is_prose or re.fullmatch(NOTES_NAME, str(name)):
            sheet.warn([sheet.number], "this sheet is taken for notes, and left out")
        else:
            lists.append(sheet)
    return lists or [ListLines(path, "")]


def read_csv(name: str, text: str) -> ListLines:
    # A table from a chat has a fence around it, and one meant for Excel may start with `sep=;`.
    lines = [f"{line}\n" for line in re.sub(r"(?m)^```.*|\Asep=.$", "", text).split("\n")]
    try:
        reader = find_dialect(lines, ".csv", Query(["1"])).reader(lines, skipinitialspace=True)
        rows = [(reader.line_num, list(map(_on_one_line, row))) for row in reader]
    except csv.Error as error:
        raise ValueError(f"{name}: {error}") from None
    return ListLines(name, rows_as_text(rows), is_table=True)


def _on_one_line(cell: str) -> str:
    return "、".join(cell.replace("\ufeff", "").strip().replace("\t", "\n").splitlines())
