"""The one reader of word lists: dictionaries, keep lists, stop lists and IDF files."""

import csv
import os
import warnings
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any, Literal, TypeAlias, TypeGuard

from fastseg._files.encoding import STRICT_BUT_FOR_EURO, detect_encoding
from fastseg._files.errors import NeedsSetting
from fastseg._limits import MAX_WORD
from fastseg._wordlists.fields import (
    Fields,
    ends_in_han,
    holds_fields,
    is_known_tag,
    is_numeral,
    is_row_of_words,
    is_score,
    split_fields,
)

Path: TypeAlias = str | os.PathLike[str]
WordList: TypeAlias = Path | Iterable[str] | Iterable[bytes]
"""A path, an open file, or any iterable of lines."""

HEADER = ["word", "count", "score"]  # of the tables that fastseg writes; counts have no score
HOLDS_FIELDS = (
    "the word seems to hold other fields; write word, frequency and tag with spaces between"
)
SHOWN_LINES = 10  # in a warning


def is_path(source: object) -> TypeGuard[Path]:
    return isinstance(source, str | os.PathLike)


class ListLines:
    """Iterates over the lines that aren't blank, and knows where it is for messages."""

    def __init__(self, source: WordList, encoding: str | None = None) -> None:
        name = os.fspath(source) if is_path(source) else getattr(source, "name", None)
        self.name = name if isinstance(name, str) else "word list"
        self.number = 0
        self.has_scores = False  # in its third column, by its header
        self.text = self._without_header(_with_line_feeds(self._read(source, encoding)))

    def __iter__(self) -> Iterator[str]:
        for number, line in enumerate(self.text.rstrip("\n").split("\n"), 1):
            if line := self.move_to(line, number):
                yield line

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

    def error(self, cause: str) -> ValueError:
        return ValueError(f"{self.name}, line {self.number}: {cause}")

    def checked(self, word: str) -> str:
        if len(word) > MAX_WORD:
            raise self.error(
                f"a word of {len(word):,} characters is over the limit of {MAX_WORD:,}"
            )
        return word

    def _read(self, source: WordList, encoding: str | None) -> str:
        if is_path(source):
            with open(source, "rb") as file:
                return self._decode(file.read(), encoding)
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
        self.has_scores = names[:3] == HEADER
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


def read_words(source: WordList, encoding: str | None = None) -> list[str]:
    """A keep or stop list: a word or phrase on each line, or else a dictionary's entry.

    `机器学习 100` and `小米 14` look alike, so such a line gives both the word and the phrase.
    `iPhone 15` is only the phrase, unless most of the list's lines are entries.
    """
    lines = ListLines(source, encoding)
    words, doubtful, crowded, suspect = [], [], [], []
    entries = others = 0
    for line in lines:
        line = line.rstrip()
        word, frequency, tag = lines.fields(line)
        has_tag = tag is not None and (
            is_known_tag(tag) or (bool(frequency) and lines.is_score(tag))
        )
        if "\t" in line or (frequency and has_tag):
            entries += 1
            if frequency and tag and not is_numeral(frequency):
                crowded.append(lines.number)
        elif word != line and ends_in_han(word) and (has_tag or tag is None):
            entries += 1
            words.append(lines.checked(line))
        elif word != line:
            others += 1
            doubtful.append(word)
            word = line
        else:
            others += 1
            if "," in word and holds_fields(word):
                suspect.append(lines.number)
        words.append(lines.checked(word))
    lines.warn(crowded, "only what stands before the first tab is a word; put each on its own line")
    lines.warn(suspect, HOLDS_FIELDS)
    if len(words) == 1 and is_row_of_words(words[0]):
        lines.warn([lines.number], "the whole list is one word; put each word on its own line")
    return words + doubtful if entries > others else words
