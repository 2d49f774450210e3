"""Rows and tables saved as files."""

import csv

import pytest

from fastseg._files.atomic import replacing
from fastseg._files.writers import writer_for


def save_rows(path, rows):
    if path.suffix == ".xlsx":
        with pytest.importorskip("xlsxwriter").Workbook(path) as book:
            sheet = book.add_worksheet()
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    else:
        with open(path, "w", encoding="utf-8", newline="") as file:
            csv.writer(file, delimiter="," if path.suffix == ".csv" else "\t").writerows(rows)
    return path


def save(path, table):
    """As a command writes its `-o`."""
    write = writer_for(path)
    with replacing(path) as file:
        write(file, table)
