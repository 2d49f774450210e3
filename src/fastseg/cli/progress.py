"""Progress bars on standard error, which appear once the work has proved long."""

import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any

DELAY = 0.5  # seconds


@contextmanager
def showing(make: Callable[[], Any], is_wanted: bool = True) -> Iterator[Callable[[float], None]]:
    """Gives a function to call with how much is done. `make` makes the bar, if it is needed."""
    due, is_wanted = time.monotonic() + DELAY, is_wanted and sys.stderr.isatty()
    with ExitStack() as stack:
        started = cache(lambda: stack.enter_context(make()))

        def show(done: float) -> None:
            if is_wanted and time.monotonic() >= due:
                started().update(started().task_ids[0], completed=done)

        yield show


def reading_bar(files: Sequence[str]) -> Any:
    from rich import progress

    if not all(map(os.path.isfile, files)):  # a pipe has no size
        return _bar("Reading", None, progress.TimeElapsedColumn())
    size = sum(map(os.path.getsize, files))
    return _bar("Reading", size, progress.DownloadColumn(), progress.TimeRemainingColumn())


def training_bar() -> Any:
    from rich import progress

    return _bar("Training", 1, progress.TaskProgressColumn(), progress.TimeRemainingColumn())


def _bar(title: str, total: int | None, *figures: Any) -> Any:
    from rich.console import Console
    from rich.progress import BarColumn, Progress

    columns: list[Any] = [title, BarColumn(), *figures]
    bar = Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
    bar.add_task("", total=total)
    return bar
