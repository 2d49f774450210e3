from collections.abc import Collection, Sequence
from typing import Self

from fastseg._core.tables.grid import Grid

def occurrences(data: bytes, part: bytes) -> int: ...
def end_of_sound_rows(data: bytes, delimiter: bytes, newline: bytes) -> int | None: ...

class Splitter:
    def __new__(
        cls,
        delimiter: bytes,
        width: int,
        loaded: Sequence[int],
        *,
        is_quoted: bool,
        keeps_blank_rows: bool,
        nulls: Collection[str],
        suspect_starts: Collection[str],
    ) -> Self: ...
    def split(self, block: bytes, first_number: int) -> Grid | None: ...
