"""A progress bar on standard error, once the work has proved long."""

import os
import sys
import time
from collections.abc import Sequence
from typing import TYPE_CHECKING

from fastseg.cli.stdio import STDIN

if TYPE_CHECKING:
    import rich.progress

DELAY = 0.5  # seconds


class Progress:
    def __init__(self, files: Sequence[str], *, enabled: bool) -> None:
        self._files = files
        self._enabled = enabled and sys.stderr.isatty()
        self._due = time.monotonic() + DELAY
        self._bar: rich.progress.Progress | None = None

    def show(self, bytes_read: int) -> None:
        if self._enabled and time.monotonic() >= self._due:
            bar = self._bar = self._bar or self._start()
            bar.update(bar.task_ids[0], completed=bytes_read)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()

    def _start(self) -> "rich.progress.Progress":
        from rich import console, progress

        known = all(path != STDIN and os.path.isfile(path) for path in self._files)
        figures = (progress.DownloadColumn(), progress.TimeRemainingColumn())
        bar = progress.Progress(
            "Reading",
            progress.BarColumn(),
            *(figures if known else [progress.TimeElapsedColumn()]),
            console=console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        bar.add_task("", total=sum(map(os.path.getsize, self._files)) if known else None)
        bar.start()
        return bar
