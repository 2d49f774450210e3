"""Rows saved as CSV or as a workbook."""

import csv

import pytest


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
