"""Table files, read as batches of columns."""

from collections.abc import Iterator

from fastseg._files.documents.formats import MARKDOWN, kind_of
from fastseg._files.sources import InputFile
from fastseg._files.tables import delimited, jsonl, parquet, workbooks
from fastseg._files.tables.batch import Batch, Column
from fastseg._files.tables.query import Layout, Query

__all__ = ["Batch", "Column", "Layout", "Query", "is_table", "read_table"]

SUFFIXES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"}
# Whatever these don't recognize is delimited text, as many an exported ".xls" really is.
FORMATS = (workbooks, parquet, jsonl)


def is_table(source: InputFile) -> bool:
    """Whether reading this as plain text would be a mistake."""
    looks_so = source.suffix in SUFFIXES or any(kind.recognizes(source) for kind in FORMATS)
    return looks_so and not kind_of(source)


def read_table(source: InputFile, query: Query) -> Iterator[Batch]:
    """Yield at least one batch for the file, or for each of its sheets, unless it is empty."""
    if (document := kind_of(source)) not in (None, MARKDOWN):  # which may hold JSON in a fence
        raise ValueError(f"this is {document}, which has no columns to choose from")
    read = next((kind.read for kind in FORMATS if kind.recognizes(source)), delimited.read)
    yield from read(source, query)
