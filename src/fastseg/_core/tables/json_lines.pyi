from collections.abc import Sequence

from fastseg._core.tables.grid import Grid

def split_objects(
    block: bytes, keys: Sequence[str], other_keys: Sequence[str], first_line: int
) -> Grid | None: ...
