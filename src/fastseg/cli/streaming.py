"""The lines that Hadoop and Hive exchange with a script: UTF-8, with tabs between fields."""

import argparse
import re
import sys
import warnings
from codecs import BOM_UTF8
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, islice
from typing import TypeVar

from fastseg._files.sources import STDIN, open_input
from fastseg._files.text import read_lines
from fastseg._reading.options import read_delimiter
from fastseg.cli import options, outputs

T = TypeVar("T")

NULL = r"\N"
TAB = "\t"
HIVE_DELIMITER = "\x01"  # between the fields of Hive's own text tables
# The escape itself, what ends a field or a line for some reader, whatever sorts below a tab, and
# invisible marks, since a byte-order mark at the start of the input is dropped.
ESCAPED_IN_KEYS = re.compile(
    r"[\\\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ufeff]"
)
SAMPLE = 20  # lines that settle how many fields a line has, so that the first may be the bad one


def add_skip_option(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--skip-malformed",
        action="store_true",
        help="skip bad lines and report them to a Hadoop counter (default: fail)",
    )


def add_delimiter_option(parser: argparse.ArgumentParser, meaning: str) -> None:
    kind = options.checked(read_delimiter)
    parser.add_argument("--delimiter", type=kind, metavar="CHARACTER", help=meaning)


def read(
    parse: Callable[[list[str]], T],
    *,
    fields: int | None,
    skip: bool,
    verbatim: bool = False,
    delimiter: str | None = TAB,
) -> Iterator[T]:
    """What `parse` makes of each line of standard input. Its ValueError marks a line malformed.

    Lines must have equally many fields, and at least `fields`. With None, a line is one field.
    Empty lines and a byte-order mark are dropped, unless `verbatim`. With no `delimiter`, the first
    lines tell whether it is a tab or Hive's, which `verbatim` does not take on a guess.
    """
    skipped = 0
    with open_input(STDIN) as source:
        mark = BOM_UTF8 if verbatim and source.starts_with(BOM_UTF8) else b""
        blocks = read_lines(source, "utf-8")
        lines = chain.from_iterable(
            map(bytes.splitlines, chain([mark + next(blocks, b"")], blocks))
        )
        sample = list(islice(lines, SAMPLE))
        if delimiter is None:
            delimiter = _likely_delimiter(sample, fields or 1)
            if verbatim and delimiter != TAB:
                raise ValueError(
                    r"the fields seem to have \x01 between them; say so with --delimiter '\x01',"
                    r" or give the query ROW FORMAT clauses with '\t' and use --delimiter '\t'"
                )
        width = fields and _usual_width(sample, delimiter, fields)[0]
        for number, line in enumerate(chain(sample, lines), 1):
            if not (line or verbatim):
                continue
            try:
                parsed = parse(_split(line, delimiter, width))
            except ValueError as error:
                if not skip:
                    raise ValueError(f"line {number}: {error}") from None
                if not skipped:
                    warnings.warn(f"the first line skipped is {number}: {error}", stacklevel=1)
                skipped += 1
            else:
                yield parsed
    if skipped:
        print(f"reporter:counter:fastseg,Malformed lines,{skipped}", file=sys.stderr)


def _likely_delimiter(lines: list[bytes], least: int) -> str:
    """Hive's, if it divides most lines alike, and more of them than a tab does."""
    tabs, hives = (_usual_width(lines, each, max(least, 2))[1] for each in (TAB, HIVE_DELIMITER))
    return HIVE_DELIMITER if hives > max(tabs, sum(map(bool, lines)) / 2) else TAB


def _usual_width(lines: list[bytes], delimiter: str, least: int) -> tuple[int, int]:
    """The commonest number of fields that is enough, and how many lines have it."""
    widths = Counter(line.count(delimiter.encode()) + 1 for line in lines if line)
    return next((pair for pair in widths.most_common() if pair[0] >= least), (least, 0))


def _split(line: bytes, delimiter: str, width: int | None) -> list[str]:
    try:
        text = line.decode()
    except UnicodeDecodeError:
        raise ValueError("not valid UTF-8") from None
    if width is None:
        return [text]
    # Engines send a value's tabs and line breaks as they are, and only this shows it.
    if (found := text.count(delimiter) + 1) != width:
        name = "tab" if delimiter == TAB else excerpt(delimiter)
        raise ValueError(f"expected {width} {name}-separated fields, found {found}")
    return text.split(delimiter)


def write(args: argparse.Namespace, lines: Iterable[str]) -> None:
    outputs.check(args, [STDIN])
    outputs.write_lines(None, (f"{line}\n".encode() for line in lines), prompt=False)


def escape_key(text: str) -> str:
    """A field of a Hadoop key, with Python's escapes.

    With no byte below a tab left, `sort` orders the lines just as Hadoop orders their keys.
    """
    return ESCAPED_IN_KEYS.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def excerpt(text: str) -> str:
    """Quotes the start of a value, for a message."""
    return f"'{text[:40]}...'" if len(text) > 40 else f"'{text}'"
