"""The flags that ask for a web page."""

import argparse
from collections.abc import Sequence
from pathlib import Path

from fastseg.cli import options, outputs, word_flags

EXAMPLES = 5


def add_report_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--title", type=options.typed, metavar="TEXT", help="of an .html report")
    group.add_argument(
        "--examples",
        type=int,
        metavar="N",
        help=f"excerpts for each word of an .html report; 0 gives none (default: {EXAMPLES})",
    )


def is_wanted(args: argparse.Namespace) -> bool:
    return Path(args.output or "").suffix.lower() in (".html", ".htm")


def check_output(args: argparse.Namespace, files: Sequence[str]) -> None:
    if is_wanted(args):
        outputs.check_target(args.output, [*files, *word_flags.word_list_files(args)])
    elif args.title is not None or args.examples is not None:
        raise ValueError("--title and --examples are for a report, so give -o FILE.html too")
    else:
        outputs.check_output(args, files)


def examples(args: argparse.Namespace) -> int | None:
    """None if there is to be no report."""
    return (EXAMPLES if args.examples is None else args.examples) if is_wanted(args) else None
