"""What `find` and `terms` share with `compare`, so that all three can cut a text alike."""

import argparse
from pathlib import Path
from typing import Any

from fastseg.cli import word_flags
from fastseg.cli.inputs import Grouping
from fastseg.cli.options import typed

OPTIONAL = ("model", "stop_words", "drop")  # the defaults that no other flag turns off


def add_row_options(group: Any) -> None:
    group.add_argument(
        "--within",
        type=typed,
        action=Grouping,
        metavar="NAME|NUMBER",
        help="compare the groups inside each value of this column; repeatable",
    )
    group.add_argument(
        "--duplicates",
        action=argparse.BooleanOptionalAction,
        help="count every copy of a text in a group, or none"
        " (default: those under 10 Chinese characters)",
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


def given_terms(args: argparse.Namespace) -> Any:
    """None if they are to be found."""
    return None if args.terms is None else [*map(Path, args.terms)]


def keywords(args: argparse.Namespace) -> dict[str, Any]:
    """The word options. `compare` adds its own defaults, but for those that are None here."""
    args.option_defaults = {name: None for name in OPTIONAL if getattr(args, f"no_{name}", False)}
    return word_flags.keywords(args)
