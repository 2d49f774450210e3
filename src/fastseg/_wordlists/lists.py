"""The one reader of word lists: dictionaries, keep lists, stop lists and IDF files."""

import csv
import os
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from typing import Any, Literal, TypeAlias, TypeGuard

from fastseg._base.limits import MAX_WORD
from fastseg._files.encoding import STRICT_BUT_FOR_EURO, detect_encoding
from fastseg._files.errors import NeedsSetting
from fastseg._wordlists.fields import Fields, is_score, split_fields

Path: TypeAlias = str | os.PathLike[str]
WordList: TypeAlias = Path | Iterable[str] | Iterable[bytes]
"""A path, an open file, or any iterable of lines."""
WordLists: TypeAlias = Path | Iterable[Path | bytes | tuple[str, int, float]]
"""For an Analyzer, a collection may also hold files, and the result of `find_terms`."""

FILE_ENDINGS = (".txt", ".dic")  # of a string that names a file, in a collection
WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
NESTED_ENDINGS = (".json", ".jsonl", ".yaml", ".yml", ".toml")
NESTED_START = re.compile(r'\s*(?:(?:\[\s*)+(?:"\w|\{\s*")|\{\s*"\w|---\n)')
HEADER = ["word", "count", "score"]  # of the tables that fastseg writes; counts have no score
SHOWN_LINES = 10  # in a warning


def is_path(source: object) -> TypeGuard[Path]:
    return isinstance(source, str | os.PathLike)


def is_file(source: object) -> bool:
    """A path, an open file, or the lines of a binary one."""
    has_bytes = isinstance(source, list) and any(isinstance(line, bytes) for line in source[:1])
    return is_path(source) or hasattr(source, "read") or has_bytes


def items_of(source: Any) -> list[Any] | None:
    """Of a collection that may name other lists. A frozenset or a mapping holds only words."""
    is_collection = isinstance(source, Iterable) and not hasattr(source, "columns")
    if not is_collection or is_file(source) or isinstance(source, frozenset | Mapping | bytes):
        return None
    return list(source)


def sources_in(source: Any) -> list[WordList]:
    """The files that a collection names, and then its other items as one more list."""
    if (items := items_of(source)) is None:
        return [source]
    files: list[Any] = []
    others: list[Any] = []
    for item in items:
        is_name = isinstance(item, str) and item.lower().endswith(FILE_ENDINGS)
        (files if is_name or isinstance(item, os.PathLike) else others).append(item)
    return [*(sorted(files, key=str) if isinstance(source, set) else files), others]


class ListLines:
    """Iterates over the lines that aren't blank, and knows where it is for messages."""

    def __init__(self, source: WordList, encoding: str | None = None) -> None:
        name = os.fspath(source) if is_path(source) else getattr(source, "name", None)
        self.name = name if isinstance(name, str) else "word list"
        self.number = 0
        self.has_scores = False  # in its third column, by its header
        self.is_csv = self.name.lower().endswith((".csv", ".tsv"))
        self.is_sheet = False
        self.text = self._without_header(_with_line_feeds(self._read(source, encoding)))

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(self.text.rstrip("\n").split("\n"), 1):
            if line := self.move_to(line, number):
                yield line

    @property
    def is_table(self) -> bool:
        return self.is_csv or self.is_sheet

    def rows(self) -> list[tuple[int, list[str]]]:
        """The cells of each row that isn't blank, after its line's number."""
        from fastseg._wordlists.tables import table_rows

        try:
            return table_rows(self.text, is_csv=self.is_csv and not self.is_sheet)
        except csv.Error as error:
            raise ValueError(f"{self.name}: {error}") from None

    def refuse_nested_data(self) -> None:
        if self.name.lower().endswith(NESTED_ENDINGS) or (
            not self.is_table and NESTED_START.match(self.text.lstrip("\ufeff"))
        ):
            raise ValueError(
                f"{self.name}: this is JSON, YAML or the like, not a word list; "
                "save the words as lines, or load the file in Python and pass them"
            )

    def move_to(self, line: str, number: int) -> str:
        """Notes the line's number for messages, and gives it from its first field on."""
        self.number = number
        # Files that were joined have a BOM wherever one of them began.
        return line.lstrip("\ufeff").lstrip()

    def fields(self, line: str) -> Fields:
        try:
            return split_fields(line)
        except ValueError as error:
            raise self.error(str(error)) from None

    def is_score(self, field: str | None) -> bool:
        """Whether what stands in the place of a tag is a term's score."""
        return field is not None and (self.has_scores or is_score(field))

    def warn(self, numbers: list[int], cause: str) -> None:
        if numbers:
            shown = ", ".join(map(str, numbers[:SHOWN_LINES]))
            more = f" and {len(numbers) - SHOWN_LINES} more" if len(numbers) > SHOWN_LINES else ""
            plural = "s" * (len(numbers) > 1)
            warnings.warn(f"{self.name}, line{plural} {shown}{more}: {cause}", stacklevel=4)

    def warn_of_file(self, cause: str) -> None:
        warnings.warn(f"{self.name}: {cause}", stacklevel=4)

    def error(self, cause: str, number: int = 0) -> ValueError:
        return ValueError(f"{self.name}, line {number or self.number}: {cause}")

    def checked(self, word: str) -> str:
        if len(word) > MAX_WORD:
            raise self.error(
                f"a word of {len(word):,} characters is over the limit of {MAX_WORD:,}"
            )
        return word

    def _read(self, source: WordList, encoding: str | None) -> str:
        if is_path(source):
            with open(source, "rb") as file:
                data = file.read()
            if data.startswith(b"%PDF-") or self.name.lower().endswith((".doc", ".docx", ".rtf")):
                raise ValueError(
                    f"{self.name}: this is a PDF or Word document; save the list as text"
                )
            if not data.startswith(WORKBOOK_STARTS):
                return self._decode(data, encoding)
            from fastseg._wordlists.tables import sheet_as_text

            self.is_sheet = True
            return sheet_as_text(self.name)
        # A table would give the names of its columns.
        if (
            isinstance(source, bytes)
            or not isinstance(source, Iterable)
            or hasattr(source, "columns")
        ):
            raise TypeError(f"expected a path, a file or lines, not {type(source).__name__}")
        lines: list[Any] = []
        try:
            lines.extend(source)
        except UnicodeDecodeError as error:
            self.number = len(lines) + error.object.count(b"\n", 0, error.start) + 1
            raise self.error(
                f"not valid {error.encoding}: pass the file's path, or open it in binary mode"
            ) from None
        if lines and all(isinstance(line, bytes) for line in lines):
            ended = [line if line.endswith(b"\n") else line + b"\n" for line in lines[:-1]]
            return self._decode(b"".join([*ended, lines[-1]]), encoding)
        lines = [_term_as_line(line) if isinstance(line, tuple) else line for line in lines]
        for self.number, line in enumerate(lines, 1):
            if not isinstance(line, str):
                raise TypeError(self.error(f"expected text, not {type(line).__name__}").args[0])
        return "\n".join(line.rstrip("\r\n") for line in lines)

    def _without_header(self, text: str) -> str:
        """A table of counts or terms becomes a blank line, then lines of its fields with tabs."""
        first = text[:MAX_WORD].partition("\n")[0].lstrip("\ufeff").lower()
        delimiter = max("\t,;", key=first.count)
        names = [name.strip(' "') for name in first.split(delimiter)]
        if names[:2] != HEADER[:2]:
            return text
        self.has_scores, self.is_csv = names[:3] == HEADER, False
        is_quoted = delimiter != "\t" or '"' in first
        quoting: Literal[0, 3] = csv.QUOTE_MINIMAL if is_quoted else csv.QUOTE_NONE
        rows = csv.reader(text.split("\n"), delimiter=delimiter, quoting=quoting)
        width = 3 if self.has_scores or "tag" in names[2:3] else 2
        try:
            return "\n".join(["", *("\t".join(row[:width]) for row in islice(rows, 1, None))])
        except csv.Error as error:
            self.number = rows.line_num
            raise self.error(str(error)) from None

    def _decode(self, data: bytes, encoding: str | None) -> str:
        try:
            encoding = encoding or detect_encoding(data)
            text = data.decode(encoding, STRICT_BUT_FOR_EURO)
        except NeedsSetting as error:
            raise _needs_encoding(f"{self.name}: {error}") from None
        except UnicodeDecodeError as error:
            self.number = _line_after(error.object[: error.start].decode(str(encoding), "replace"))
            raise _needs_encoding(str(self.error(f"not valid {encoding}"))) from None
        if "\0" in text:
            self.number = _line_after(text[: text.index("\0")])
            raise self.error(f"not a text file in {encoding}: save it as UTF-8 text")
        return text


def _term_as_line(item: Any) -> Any:
    """A Term of `find_terms` becomes the line that `fastseg terms` prints."""
    is_term = list(getattr(item, "_fields", ())) == HEADER
    return f"{item.word}\t{item.count}\t{item.score:f}" if is_term else item


def _needs_encoding(cause: str) -> NeedsSetting:
    return NeedsSetting(
        f"{cause}; save it as UTF-8, or name its encoding (encoding= in Python)", "encoding"
    )


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _line_after(text: str) -> int:
    return _with_line_feeds(text).count("\n") + 1
