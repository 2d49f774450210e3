"""One warning of the running heads and watermarks that are left out, however many the files."""

import warnings
from collections import Counter

from fastseg._files.wrapping import PAGE_NUMBER

MAX_EXAMPLE = 60  # characters


class DroppedLines:
    def __init__(self) -> None:
        self._files: dict[str, tuple[str, int]] = {}  # an example from each, and how many it lost

    def note(self, file: str, lines: Counter[str] | None) -> None:
        if lines:
            self._files[file] = _example(lines), lines.total()

    def warn(self) -> None:
        if not self._files:
            return
        lines: Counter[str] = Counter()
        for example, count in self._files.values():
            lines[example] += count
        first, *rest = self._files
        files = f"{first} and {len(rest):,} more" if rest else first
        warnings.warn(
            f"{files}: left out {lines.total():,} line{'s' * (lines.total() > 1)} of running heads,"
            f" page numbers or watermarks, such as {_example(lines)!r}",
            stacklevel=1,
        )


def _example(lines: Counter[str]) -> str:
    """The commonest line that is no page number."""
    line = max(lines, key=lambda line: (not PAGE_NUMBER.fullmatch(line), lines[line]))
    return " ".join(line.split())[:MAX_EXAMPLE]
