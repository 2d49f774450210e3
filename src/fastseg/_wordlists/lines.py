"""A word list as numbered lines, whatever it was saved as."""

import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from fastseg._base.limits import MAX_WORD
from fastseg._wordlists.fields import Fields, split_fields

Row: TypeAlias = tuple[int, list[str]]
"""A line's number, and its cells up to the last that is filled."""

OTHER_ENDINGS = (".json", ".jsonl", ".yaml", ".yml", ".toml")
NESTED_START = re.compile(r'\s*(?:(?:\[\s*)+(?:"\w|\{\s*")|\{\s*"\w|---\n)')
LIWC_START = re.compile(r"\s*%\s+\d+[ \t]+\S")
SHOWN_LINES = 10  # in a warning


@dataclass
class ListLines:
    """Iterates over the lines that aren't blank, and knows where it is for messages."""

    name: str
    text: str
    is_table: bool = False  # then each row is a line, with tabs between its cells
    sheet: str | None = None  # its name, if the workbook has several
    number: int = 0

    def __iter__(self) -> Iterator[str]:
        for number, line in self.numbered().items():
            self.number = number
            yield line

    def numbered(self) -> dict[int, str]:
        lines = enumerate(map(str.lstrip, self.text.split("\n")), 1)
        return {number: line for number, line in lines if line}

    def rows(self) -> list[Row]:
        lines = enumerate(map(str.rstrip, self.text.split("\n")), 1)
        return [(number, [*map(str.strip, line.split("\t"))]) for number, line in lines if line]

    def refuse_other_formats(self) -> None:
        text = "" if self.is_table else self.text
        advice = "write a word a line, or for categories `name: word, word`, or load it in Python"
        if self.name.lower().endswith(OTHER_ENDINGS) or NESTED_START.match(text):
            raise ValueError(f"{self.name}: this is JSON, YAML or the like; {advice}")
        if LIWC_START.match(text):
            raise ValueError(f"{self.name}: this is a LIWC dictionary, which isn't read; {advice}")

    def fields(self, line: str) -> Fields:
        try:
            return split_fields(line)
        except ValueError as error:
            raise self.error(str(error)) from None

    def warn(self, numbers: list[int], cause: str) -> None:
        if numbers:
            shown = ", ".join(map(str, numbers[:SHOWN_LINES]))
            more = f" and {len(numbers) - SHOWN_LINES} more" if len(numbers) > SHOWN_LINES else ""
            plural = "s" * (len(numbers) > 1)
            warnings.warn(f"{self.name}, line{plural} {shown}{more}: {cause}", stacklevel=4)

    def error(self, cause: str, number: int = 0) -> ValueError:
        return ValueError(f"{self.name}, line {number or self.number}: {cause}")

    def checked(self, word: str) -> str:
        if len(word) > MAX_WORD:
            raise self.error(f"a word has {len(word):,} characters; the limit is {MAX_WORD:,}")
        return word


def rows_as_text(rows: list[Row], ending: str = "") -> str:
    """Each row stays on the line of its number."""
    lines = {number: "\t".join(cells).rstrip("\t") + ending for number, cells in rows}
    return "\n".join(lines.get(number + 1, "") for number in range(max(lines, default=0)))
