"""What `find` and `terms` share with `compare`, so that all three can cut a text alike."""

import argparse
from pathlib import Path
from typing import Any

from fastseg import comparison
from fastseg._methods.comparing.defaults import with_defaults
from fastseg._methods.comparing.settings import LONG_TEXT, Settings
from fastseg.analyzer import Analyzer
from fastseg.cli import word_flags
from fastseg.cli.groups import Grouping
from fastseg.cli.inputs import Inputs
from fastseg.cli.options import typed

OPTIONAL = ("model", "stop_words", "drop")  # the defaults that no other flag turns off


def add_row_options(group: Any) -> None:
    group.add_argument(
        "--within",
        type=typed,
        action=Grouping,
        default=[],
        metavar="NAME|NUMBER",
        help="compare the groups inside each value of this column; repeatable",
    )
    group.add_argument(
        "--duplicates",
        action=argparse.BooleanOptionalAction,
        help="count every copy of a text in a group, or none"
        f" (default: those under {LONG_TEXT // 3} Chinese characters)",
    )


def add_term_options(group: Any) -> None:
    terms = group.add_mutually_exclusive_group()
    terms.add_argument(
        "--terms",
        action="append",
        metavar="FILE",
        help="use these terms in place of those that would be found; repeatable",
    )
    terms.add_argument(
        "--no-terms", action="store_const", const=[], dest="terms", help="look for no terms"
    )
    for name in OPTIONAL:
        flag = name.replace("_", "-")
        group.add_argument(
            f"--no-{flag}", action="store_true", help=f"go without compare's default --{flag}"
        )


def given_terms(args: argparse.Namespace) -> list[str] | None:
    """None if they are to be found."""
    files = None if args.terms is None else [*map(Path, args.terms)]
    return comparison._read_terms(files, args.list_encoding)


def grouped_inputs(args: argparse.Namespace) -> Inputs:
    """Its labels have a part for each `--within`, before those for `--by`."""
    if not (args.by or args.by_sheet or args.by_file):
        raise ValueError("compare needs groups, so give --by COLUMN, --by-sheet or --by-file")
    if args.within and not args.column:
        raise ValueError("--within is for tables, so give a --column too")
    return Inputs(argparse.Namespace(**{**vars(args), "by": [*args.within, *args.by]}))


def settings(args: argparse.Namespace, **others: Any) -> Settings:
    """For the labels of `grouped_inputs`."""
    first = args.by_file + args.by_sheet
    within = tuple(range(first, first + len(args.within)))
    return Settings(within=within, duplicates=args.duplicates, terms=given_terms(args), **others)


def build_analyzer(args: argparse.Namespace) -> Analyzer:
    """The word options, over the defaults of `compare`."""
    args.option_defaults = {name: None for name in OPTIONAL if getattr(args, f"no_{name}", False)}
    options = with_defaults(word_flags.given_options(args))
    return Analyzer(word_flags.build_tokenizer(args), **options)
