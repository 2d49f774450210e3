"""Cutting delimited text between rows, and checking its quotes.

CSV parsers let a stray quote at the start of a cell swallow the rows after it, without a word.
Blocks that have passed through here hold whole rows, quoted as RFC 4180 says.
"""

import re
from collections.abc import Iterator
from functools import partial

from fastseg._core.tables.delimited import end_of_sound_rows, occurrences
from fastseg._files.errors import NeedsSetting
from fastseg._files.tables import limits
from fastseg._files.text import check_length, take

# Past this size, an unclosed "cell" whose lines all look like rows is taken to be rows.
PATIENCE = 16 << 20
ESCAPED_QUOTE = rb"\""
ESCAPE = re.compile(rb'\\(?:(\\)|("))')  # a backslash then stands once, and a quote twice

# The grammar. A {name} stands for one of the parts in `_parts`.

# Runs over whole rows, and stops only at a quote that opens a cell and is not closed.
ROWS = r"""
    (?: (?P<rows> [^"]* {newline} )             # to the last line end before a quote
      | [^"]++
      | {start} {sound} {end}                   # a quoted cell, as it should be
      | (?P<odd>                                # a cell to repair:
            (?: {start} | {after_space} )
            (?: {quoted} [ ]*+ {end}            #   "a" , with spaces around it
              | (?= {quoted} ) "                #   "a"b, which goes on after its quotes
            )
        )
      | (?<= {text} ) (?! {after_space} ) "     # a quote inside a cell, as in 5" screen
    ){{1,10000}}                                # at a time, since each takes memory
"""

# A cell that opens with a quote.
OPEN_CELL = r"""
    (?: {start} | (?<= {delimiter} ) [ ] )
    (?: (?P<quoted> {quoted} ) [ ]*+ {end}      # closed at its end
      | (?= (?P<first_quotes> {quoted} )? ) " {text}*+
    )
"""


def _parts(delimiter: str, newline: bytes, backslashes: bool) -> dict[str, str]:
    def in_quotes(excluded: str) -> str:
        if backslashes:
            return rf'" (?: [^"\\{excluded}]++ | "" | \\[\s\S] )*+ "'
        return rf'" [^"{excluded}]*+ (?: "" [^"{excluded}]*+ )*+ "'

    escaped = rf"\x{ord(delimiter):02x}"
    text = rf"[^{escaped}\r\n]"
    return {
        "delimiter": escaped,
        "newline": rf"\x{ord(newline):02x}",
        "text": text,
        "start": f"(?<! {text} )",
        "end": f"(?! {text} )",
        "after_space": f"(?<= {escaped} [ ] )",
        "quoted": in_quotes(""),
        # Many writers of TSV never quote, so there a tab between quotes needs a closer look.
        "sound": in_quotes(r"\t" if delimiter == "\t" else ""),
    }


def escapes_error(line: int) -> NeedsSetting:
    cause = rf"line {line} has backslash escapes, as in \", where CSV doubles a quote"
    return NeedsSetting(f"{cause}; read it with `backslash_escapes=True`")


class Quoting:
    def __init__(self, delimiter: str, width: int, newline: bytes, backslashes: bool) -> None:
        self.delimiter = delimiter.encode()
        self.width = width
        self.newline = newline
        self.backslashes = backslashes
        parts = _parts(delimiter, newline, backslashes)
        self.rows = re.compile(ROWS.format_map(parts).encode(), re.VERBOSE)
        self.open_cell = re.compile(OPEN_CELL.format_map(parts).encode(), re.VERBOSE)

    def whole_rows(self, blocks: Iterator[bytes], line: int) -> Iterator[tuple[int, bytes]]:
        """Regroup blocks of lines into blocks of rows, each with the number of its first line."""
        data = b""
        # What is left over is scanned again, so doubling it keeps a huge cell linear.
        while more := take(blocks, min(len(data), limits.MAX_ROW - len(data))):
            data += more
            end, is_odd = self._end_of_rows(data)
            rows, data = data[:end], data[end:]
            if rows:
                yield line, self._repair(rows, line) if is_odd else rows
                line += occurrences(rows, self.newline)
            check_length(len(data), f"the quoted cell that opens near line {line}", limits.MAX_ROW)
        if data:
            yield line, self._repair(data, line)

    def _end_of_rows(self, data: bytes) -> tuple[int, bool]:
        """Where the last whole row ends, and whether a cell before that needs repair."""
        end = end_of_row = 0
        is_odd = self.backslashes and b"\\" in data
        if not is_odd and (sound := end_of_sound_rows(data, self.delimiter, self.newline)):
            return sound, False
        while scanned := self.rows.match(data, end):
            end, end_of_row = scanned.end(), max(end_of_row, scanned.end("rows"))
            is_odd |= scanned.start("odd") >= 0
        if end == len(data):
            return end, is_odd
        if len(data) - end > PATIENCE and self._are_rows(data[end:].partition(b"\n")[2]):
            return len(data), True
        return end_of_row, is_odd

    def _repair(self, rows: bytes, line: int) -> bytes:
        return self.open_cell.sub(partial(self._repair_cell, line), rows)

    def _repair_cell(self, first_line: int, cell: re.Match[bytes]) -> bytes:
        def line() -> int:
            return first_line + cell.string.count(self.newline, 0, cell.start())

        is_tsv = self.delimiter == b"\t"
        if quoted := cell["quoted"]:
            if is_tsv and self.newline in quoted and self._are_rows(self._lines_of(cell)):
                raise ValueError(
                    f"line {line()}: a quote opens what may be one cell or several rows;"
                    " save it as CSV or xlsx"
                )
            return ESCAPE.sub(rb"\1\2\2", quoted) if self.backslashes else quoted
        if not self.backslashes and ESCAPED_QUOTE in (cell["first_quotes"] or cell[0]):
            raise escapes_error(line())
        if is_tsv or cell[0].count(b'"') % 2 == 0:  # the quotes are part of the text
            return b'"%s"' % cell[0].replace(b'"', b'""')
        raise ValueError(
            f"line {line()}: a cell opens with a quote that is not closed at the cell's end"
        )

    def _lines_of(self, cell: re.Match[bytes]) -> bytes:
        start = cell.string.rfind(self.newline, 0, cell.start()) + 1
        end = cell.string.find(self.newline, cell.end())
        return cell.string[start : end if end >= 0 else None]

    def _are_rows(self, text: bytes) -> bool:
        delimiters = {line.count(self.delimiter) for line in text.splitlines() if line}
        return self.width > 1 and delimiters == {self.width - 1}
