"""The flags that say what to read."""

import argparse

from fastseg.cli.groups import Grouping, add_group_options
from fastseg.cli.options import positive, typed

DELIMITERS = {
    "\t": ("tab", r"\t"),
    "\x01": (r"\x01", r"\001", r"\u0001", "^A"),
}


def add_input_options(
    parser: argparse.ArgumentParser,
    *,
    groups: bool = False,
    one_column: bool = False,
    keep_lines: bool = False,
) -> argparse._ArgumentGroup:
    """Add the flags that `inputs.Inputs` reads, with those for `groups`, and return their group."""
    group = parser.add_argument_group("input")
    group.add_argument(
        "files",
        nargs="*",
        metavar="FILE",
        help="text, PDF, Word or HTML files, tables, or folders (default: standard input)",
    )
    meaning = "read a table, and take the text from this column (first is 1)"
    _add_names(group, "--column", meaning, repeatable=not one_column)
    if groups:
        _add_names(group, "--by", "a group for each value of this column", action=Grouping)
        group.add_argument("--by-sheet", action="store_true", help="a group for each sheet")
        group.add_argument("--by-file", action="store_true", help="a group for each file")
        add_group_options(group)
    else:
        parser.set_defaults(by=[], by_sheet=False, by_file=False)
    sheets = group.add_mutually_exclusive_group()
    _add_names(sheets, "--sheet", "read this sheet of a workbook")
    sheets.add_argument("--all-sheets", action="store_true", help="read every visible sheet")
    group.add_argument(
        "--no-header", action="store_false", dest="header", help="the table's first row is data"
    )
    group.add_argument(
        "--delimiter",
        type=delimiter,
        metavar="CHAR",
        help=r"between a table's cells, such as ';', '\t' or '\x01' (default: detected)",
    )
    group.add_argument(
        "--backslash-escapes",
        action="store_true",
        help=r"a quoted cell has \" for a quote, as in Spark's CSV",
    )
    parser.set_defaults(keep_lines=keep_lines)
    wrapped = "PDFs" if keep_lines else "PDFs, and text that is plainly wrapped"
    group.add_argument(
        "--unwrap",
        action=argparse.BooleanOptionalAction,
        help=f"join the lines of each paragraph (default: in {wrapped})",
    )
    group.add_argument("--encoding", type=encoding, help="such as gb18030 (default: detected)")
    group.add_argument("--threads", type=positive, metavar="N", help="(default: all CPUs)")
    return group


def _add_names(
    group: argparse._ArgumentGroup,
    flag: str,
    meaning: str,
    *,
    repeatable: bool = True,
    action: str | type[argparse.Action] = "append",
) -> None:
    group.add_argument(
        flag,
        type=typed,
        action=action,
        default=[],
        metavar="NAME|NUMBER",
        help=f"{meaning}; repeatable" if repeatable else meaning,
    )


def encoding(name: str) -> str:
    try:
        "a".encode(name)
    except LookupError:
        raise argparse.ArgumentTypeError(f"unknown encoding '{name}'") from None
    return name


def delimiter(text: str) -> str:
    text = next((character for character, names in DELIMITERS.items() if text in names), text)
    if len(text) != 1 or not text.isascii() or text in '"\r\n\0':
        raise argparse.ArgumentTypeError(
            r"give one ASCII character other than a quote or a line end, or '\t' or '\x01'"
        )
    return text
