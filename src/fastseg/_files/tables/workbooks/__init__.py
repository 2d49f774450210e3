"""Workbooks: xlsx, xls, xlsb and ods. calamine reads their cells."""

from fastseg._files.tables.workbooks.book import recognizes
from fastseg._files.tables.workbooks.sheets import read

__all__ = ["read", "recognizes"]
