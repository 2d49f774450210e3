from collections.abc import Callable
from typing import TypeAlias

from fastseg._core.dictionary.entries import Entries

_Entry: TypeAlias = tuple[str, int | None, str | None]

def read_entries(
    string: str, read_line: Callable[[str, int], _Entry | None], needs_frequency: bool
) -> Entries: ...
