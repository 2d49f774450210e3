"""A progress bar on standard error, once the work has proved long."""

import math
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

from fastseg.cli.stdio import STDIN

DELAY = 0.5  # seconds


@contextmanager
def progress_bar(files: Sequence[str], is_wanted: bool) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of bytes read so far."""
    due = time.monotonic() + DELAY if is_wanted and sys.stderr.isatty() else math.inf
    with ExitStack() as stack:
        started = cache(lambda: stack.enter_context(_bar(files)))

        def show(bytes_read: int) -> None:
            if time.monotonic() >= due:
                started().update(started().task_ids[0], completed=bytes_read)

        yield show


def _bar(files: Sequence[str]) -> Any:
    from rich import console, progress

    known = all(path != STDIN and os.path.isfile(path) for path in files)
    figures = (progress.DownloadColumn(), progress.TimeRemainingColumn())
    bar = progress.Progress(
        "Reading",
        progress.BarColumn(),
        *(figures if known else [progress.TimeElapsedColumn()]),
        console=console.Console(stderr=True),
        transient=True,
        redirect_stdout=False,
    )
    bar.add_task("", total=sum(map(os.path.getsize, files)) if known else None)
    return bar
