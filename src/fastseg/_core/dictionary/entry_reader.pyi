from collections.abc import Callable

from fastseg._core.dictionary.entries import Entries, _Entry

def read_entries(
    string: str, read_line: Callable[[str, int], _Entry], needs_frequency: bool
) -> Entries: ...
