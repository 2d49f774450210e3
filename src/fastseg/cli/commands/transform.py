"""Replace one tab-separated field of standard input with its words."""

import argparse
import re
from collections.abc import Iterator
from itertools import chain

from fastseg.cli import options, streaming, word_flags
from fastseg.cli.streaming import NULL, TAB, excerpt


def configure(parser: argparse.ArgumentParser) -> None:
    options.add_number(parser, "--column", "the field to cut (the first is 1)", required=True)
    streaming.add_delimiter_option(
        parser, r"between fields, in and out, such as Spark's '\x01' (default: a tab)"
    )
    # No separator is safe everywhere: Hive's own tables take \x01 for the end of a field.
    form = parser.add_mutually_exclusive_group(required=True)
    form.add_argument(
        "--join",
        type=separator,
        metavar="SEP",
        help=r"what goes between words, where \xNN is that character",
    )
    form.add_argument("--explode", action="store_true", help="print a row for each word")
    streaming.add_skip_option(parser)
    word_flags.add_options(parser)


def separator(text: str) -> str:
    text = re.sub(r"\\x([0-9a-fA-F]{2})", lambda m: chr(int(m[1], 16)), options.typed(text))
    if re.search(r"[\t\r\n]", text):
        raise argparse.ArgumentTypeError("a tab or a line break would split the row")
    return text


def run(args: argparse.Namespace) -> None:
    delimiter = args.delimiter or TAB
    if delimiter in (args.join or ""):
        raise ValueError("--join holds the --delimiter, which would split the row")
    analyzer = word_flags.build_analyzer(args)
    at = args.column - 1

    def parse(fields: list[str]) -> Iterator[str]:
        if fields[at] == NULL:
            values = [NULL]
        else:
            words = analyzer(fields[at])
            values = words if args.explode else [_join(words, args.join)]
            # Engines undo no escape, so there is no way to write this as text.
            if NULL in values:
                raise ValueError(f"the word {NULL} would be read as NULL: make it a stop word")
        before, after = delimiter.join([*fields[:at], ""]), delimiter.join(["", *fields[at + 1 :]])
        return (f"{before}{value}{after}" for value in values)

    rows = streaming.read(
        parse, fields=args.column, skip=args.skip_malformed, verbatim=True, delimiter=args.delimiter
    )
    streaming.write(args, chain.from_iterable(rows))


def _join(words: list[str], separator: str) -> str:
    """The words joined, provided that splitting gives them back."""
    joined = separator.join(words)
    if separator and words and (parts := joined.split(separator)) != words:
        word = next(word for word, part in zip(words, parts, strict=False) if word != part)
        raise ValueError(
            f"the word {excerpt(word)} would be split at the separator {excerpt(separator)}: "
            "choose another --join, or --explode"
        )
    return joined
