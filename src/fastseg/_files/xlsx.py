"""Writing a worksheet in which text stays text and nothing is cut short."""

import tempfile
from collections.abc import Iterable, Sequence
from io import BytesIO
from itertools import chain
from typing import Any, BinaryIO

from fastseg._extras import require
from fastseg._files.cells import as_text, check_unicode

MAX_ROWS = 1_048_576
MAX_COLUMNS = 16_384
MAX_CELL_LENGTH = 32_767
MAX_EXACT_NUMBER = 10**15  # Excel keeps 15 digits
ADVICE = "write .csv, .tsv, .jsonl or .parquet instead"


def write_xlsx(file: BinaryIO, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    xlsxwriter = require("xlsxwriter", "tables")
    if len(names) > MAX_COLUMNS:
        raise ValueError(f"an xlsx sheet holds {MAX_COLUMNS:,} columns; {ADVICE}")
    packed = BytesIO()  # XlsxWriter's zip file does not survive a failed write
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        options = {"constant_memory": True, "tmpdir": scratch, "use_zip64": True}
        workbook = xlsxwriter.Workbook(packed, options)
        sheet = workbook.add_worksheet()
        try:
            _fill(sheet, names, rows)
            workbook.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None  # the OSError that it wraps
        finally:
            sheet.row_data_fh.close()
    file.write(packed.getbuffer())


def _fill(sheet: Any, names: Sequence[str], rows: Iterable[Sequence[Any]]) -> None:
    sheet.freeze_panes(1, 0)
    for row, values in enumerate(chain([names], rows)):
        if row == MAX_ROWS:
            raise ValueError(f"an xlsx sheet holds {MAX_ROWS:,} rows; {ADVICE}")
        for column, value in enumerate(values):
            if type(value) in (int, float) and abs(value) < MAX_EXACT_NUMBER:
                sheet.write_number(row, column, value)
            elif text := as_text(value):
                check_unicode(text, row + 1, names[column])
                _write_text(sheet, row, column, text)


def _write_text(sheet: Any, row: int, column: int, text: str) -> None:
    if len(text.encode("utf-16-le")) // 2 > MAX_CELL_LENGTH:
        raise ValueError(
            f"row {row + 1} has a cell longer than the {MAX_CELL_LENGTH:,} characters that xlsx"
            f" holds; {ADVICE}"
        )
    if text.startswith("<r>"):  # XlsxWriter would pass this on as markup
        sheet.write_rich_string(row, column, text[0], text[1], text[2:])
    else:
        sheet.write_string(row, column, text)
