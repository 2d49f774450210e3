"""Workbooks: xlsx, xls, xlsb and ods, whose cells calamine reads; and web pages named .xls."""

from fastseg._files.tables.workbooks.sheets import read, recognizes

__all__ = ["read", "recognizes"]
