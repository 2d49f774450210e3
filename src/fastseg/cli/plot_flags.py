"""The flags that ask for a chart."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fastseg._display.plots import ranked
from fastseg.cli import outputs, word_flags


def add_plot_options(group: argparse._ArgumentGroup) -> None:
    group.add_argument("--plot", metavar="FILE", help="draw bar charts: .png, .svg, .pdf or .jpg")
    group.add_argument("--cloud", action="store_true", help="draw word clouds instead of bars")
    group.add_argument("--font", metavar="FILE", help="the plot's font (default: a Chinese one)")


def check_plot(args: argparse.Namespace, files: Sequence[str]) -> None:
    if args.plot is not None:
        ranked.check(args.plot, cloud=args.cloud, font=args.font)
        outputs.check_target(args.plot, [*files, *word_flags.word_list_files(args)])
    elif args.cloud or args.font:
        raise ValueError("--cloud and --font are for plots, so give --plot FILE too")


@contextmanager
def then_plot(args: argparse.Namespace, result: Any, **options: Any) -> Iterator[None]:
    """Calls the result's `plot` once its rows have been written in the block, if it is wanted."""
    try:
        yield
    except BrokenPipeError:  # `| head` has had enough of the rows, but the plot is still wanted
        if args.plot is None:
            raise
    if args.plot is not None:
        result.plot(args.plot, args.top, cloud=args.cloud, font=args.font, **options)
