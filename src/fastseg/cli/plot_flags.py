"""The flags that ask for a chart."""

import argparse
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from fastseg._display.captions import LANGUAGES
from fastseg.cli import outputs, word_flags


def add_plot_options(
    group: argparse._ArgumentGroup, *, cloud: bool = True, instead_of: str = "bars"
) -> None:
    group.add_argument("--plot", metavar="FILE", help="draw a chart: .png, .svg, .pdf or .jpg")
    if cloud:
        group.add_argument(
            "--cloud", action="store_true", help=f"draw word clouds instead of {instead_of}"
        )
    group.add_argument("--font", metavar="FILE", help="the plot's font (default: a Chinese one)")
    group.add_argument("--language", choices=LANGUAGES, help="of captions (default: the locale's)")


def check_plot(args: argparse.Namespace, files: Sequence[str]) -> None:
    cloud = getattr(args, "cloud", False)
    if args.plot is not None:
        from fastseg._display.plots import canvas  # which would slow every start

        canvas.check(args.plot, cloud=cloud, font=args.font)
        outputs.check_target(args.plot, [*files, *word_flags.word_list_files(args)])
    elif cloud or args.font:
        raise ValueError(
            f"{'--cloud' if cloud else '--font'} is for plots, so give --plot FILE too"
        )


@contextmanager
def then_plot(args: argparse.Namespace, result: Any, **options: Any) -> Iterator[None]:
    """Calls the result's `plot` once its rows have been written in the block, if it is wanted."""
    try:
        yield
    except BrokenPipeError:  # `| head` has had enough of the rows, but the plot is still wanted
        if args.plot is None:
            raise
    if args.plot is not None:
        if "cloud" in args:
            options |= {"top": args.top, "cloud": args.cloud}
        result.plot(args.plot, font=args.font, language=args.language, **options)
