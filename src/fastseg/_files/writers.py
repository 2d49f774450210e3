"""Writing a table of results, in the format that a file's extension names."""

import json
import re
from array import array
from codecs import BOM_UTF8
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, TypeAlias

from fastseg._base.extras import require
from fastseg._base.threads import map_in_order
from fastseg._core.tables.fields import join_fields
from fastseg._core.text_column import TextColumn
from fastseg._files.cells import as_list, as_text, check_unicode
from fastseg._files.xlsx import write_xlsx

TSV_ESCAPES = {"\\": r"\\", "\t": r"\t", "\n": r"\n", "\r": r"\r"}
FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠]")
NUMBER = re.compile(r" *[+-]([0-9]+(,[0-9]{3})*(\.[0-9]*)?|\.[0-9]+)([eE][+-]?[0-9]+)?%? *")
NEEDS_QUOTES = re.compile(r'[",\r\n]')


class WordLists(list[list[str] | None]):
    """A column with a list of words in each row, which Parquet should store as such."""


class Integers(list[int | None]):
    """A column of whole numbers with gaps, which Parquet should store as such."""


@dataclass(frozen=True)
class Computed:
    """Batches that threads make, one from each task."""

    make: Callable[[Any], Sequence[Any]]
    tasks: Iterable[Any]
    threads: int

    def __iter__(self) -> Iterator[Sequence[Any]]:
        return map_in_order(self.make, self.tasks, self.threads)


class Table(NamedTuple):
    """Named columns, in one batch or more.

    A column is an Arrow array, an `array.array` of numbers, a `TextColumn`, `WordLists`, or a list
    of any values.
    """

    names: Sequence[str]
    batches: Iterable[Sequence[Any]]
    sheets: Sequence["Table"] = ()  # more tables, which only a workbook gets
    title: str = "Sheet1"  # of its own sheet

    def rows(self) -> Iterator[tuple[Any, ...]]:
        for batch in self.batches:
            yield from zip(*map(as_list, batch), strict=True)

    def header(self) -> "Table":
        return Table(self.names, [[[name] for name in self.names]])

    def lines(self, escape: Callable[[Any], Any], between: bytes, end: bytes) -> Iterator[bytes]:
        """Each batch as delimited text. Each thread spells the batches that it makes, for speed."""

        def spell(batch: Sequence[Any]) -> bytes:
            return join_fields(list(map(escape, batch)), between, end, as_text)

        if not isinstance(made := self.batches, Computed):
            return map(spell, self.batches)
        return map_in_order(lambda task: spell(made.make(task)), made.tasks, made.threads)


def write_plain(file: BinaryIO, table: Table) -> None:
    """Tab-separated lines with no header, as a pipe gets them."""
    file.writelines(table.lines(_tsv_column, b"\t", b"\n"))


def write_tsv(file: BinaryIO, table: Table) -> None:
    write_plain(file, table.header())
    write_plain(file, table)


def write_jsonl(file: BinaryIO, table: Table) -> None:
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False, default=as_text).encode
    for row in table.rows():
        record = dict(zip(table.names, row, strict=True))
        try:
            line = encode(record)
        except ValueError:  # JSON has no NaN or infinity, so each becomes null
            lenient = json.dumps(record, ensure_ascii=False, default=as_text)
            line = encode(json.loads(lenient, parse_constant=lambda _: None))
        file.write(f"{line}\n".encode(errors="backslashreplace"))  # half an emoji keeps its escape


def write_csv(file: BinaryIO, table: Table) -> None:
    file.write(BOM_UTF8)  # without it, Excel reads the local code page
    empty = '""' if len(table.names) == 1 else ""  # readers would skip a blank line

    def escape(column: Any) -> Any:
        if isinstance(column, array):
            return column
        return [text if text.isalnum() else _csv_field(text) or empty for text in _texts(column)]

    for part in table.header(), table:
        file.writelines(part.lines(escape, b",", b"\r\n"))


def write_parquet(file: BinaryIO, table: Table) -> None:
    pq = require("pyarrow.parquet", "tables")
    parts = _arrow_tables(table)
    first = next(parts)
    # The least and greatest word of all lists help no query, and take a sixth of the time.
    plain = [field.name for field in first.schema if not field.type.num_fields]
    with pq.ParquetWriter(file, first.schema, write_statistics=plain) as writer:
        for part in filter(len, chain([first], parts)):
            writer.write_table(part if part.schema == first.schema else _recast(part, first.schema))


def write_workbook(file: BinaryIO, table: Table) -> None:
    write_xlsx(file, ((each.title, each.names, each.batches) for each in [table, *table.sheets]))


Writer: TypeAlias = Callable[[BinaryIO, Table], None]
WRITERS: dict[str, Writer] = {
    "": write_plain,
    ".txt": write_plain,
    ".tsv": write_tsv,
    ".csv": write_csv,
    ".jsonl": write_jsonl,
    ".parquet": write_parquet,
    ".xlsx": write_workbook,
}
LIBRARIES = {write_parquet: "pyarrow.parquet", write_workbook: "xlsxwriter"}


def writer_for(path: str, also: Sequence[str] = ()) -> Writer:
    """The writer for this file name. Fails if the format is unknown or its library is missing.

    `also` has the formats that the caller writes by itself, for the error to name.
    """
    writer = WRITERS.get(Path(path).suffix.lower())
    if writer is None:
        known = ", ".join(filter(None, [*WRITERS, *also]))
        raise ValueError(f"{path}: unknown output format; end the name with one of {known}")
    if writer in LIBRARIES:
        require(LIBRARIES[writer], "tables")
    return writer


def _texts(column: Any) -> list[str]:
    values = as_list(column)
    return values if set(map(type, values)) <= {str} else list(map(as_text, values))


def _tsv_column(column: Any) -> Any:
    if isinstance(column, array):
        return column
    if isinstance(column, TextColumn) and not column.hold_any("".join(TSV_ESCAPES).encode()):
        return column
    texts = _texts(column)
    everything = "".join(texts)  # most columns need no escape, and one search tells
    for character, escape in TSV_ESCAPES.items():
        if character in everything:
            texts = [text.replace(character, escape) for text in texts]
    return texts


def _csv_field(text: str) -> str:
    """An apostrophe goes in front of what a spreadsheet would run."""
    if FORMULA.match(text) and not NUMBER.fullmatch(text):
        text = f"'{text}"
    return '"' + text.replace('"', '""') + '"' if NEEDS_QUOTES.search(text) else text


def _arrow_tables(table: Table) -> Iterator[Any]:
    pa = require("pyarrow", "tables")
    first_row = 1
    for batch in table.batches:
        try:
            part = pa.Table.from_arrays(list(map(_as_arrow, batch)), names=table.names)
        except UnicodeEncodeError:
            for row, values in enumerate(Table(table.names, [batch]).rows(), first_row):
                for name, value in zip(table.names, values, strict=True):
                    check_unicode(as_text(value), row, name)
            raise
        yield part
        first_row += len(part)


def _as_arrow(column: Any) -> Any:
    """Without `pyarrow.array` where that can be, since it imports pandas."""
    pa = require("pyarrow", "tables")
    if isinstance(column, array):
        kind = pa.float64() if column.typecode == "d" else pa.int64()
        return pa.Array.from_buffers(kind, len(column), [None, pa.py_buffer(column)])
    if isinstance(column, Integers):
        return pa.array(column, pa.int64())
    if isinstance(column, WordLists):
        kind = pa.list_(pa.string())
        return pa.array(column, kind) if column else pa.nulls(0, kind)
    if isinstance(column, list):  # its values may be of any mix of types
        column = TextColumn(v if v is None or type(v) is str else as_text(v) for v in column)
    if isinstance(column, TextColumn):
        buffers = list(map(pa.py_buffer, column.arrow_buffers()))
        return pa.Array.from_buffers(pa.string(), len(column), buffers)
    return column


def _recast(part: Any, schema: Any) -> Any:
    """Rows from a later file in the types of the first, provided that no value changes."""
    with suppress(require("pyarrow", "tables").ArrowException):
        if (recast := part.cast(schema)).cast(part.schema).equals(part):
            return recast
    raise ValueError("the tables' columns differ in type, so one Parquet file can't hold them")
