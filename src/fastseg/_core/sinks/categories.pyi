from collections.abc import Sequence
from typing import Any

from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

class CategorySink:
    def __init__(
        self,
        recipe: Recipe,
        entries: Sequence[Sequence[tuple[int, int]]],
        width: int,
        per_document: bool,
    ) -> None: ...
    def count(self, rows: Rows, targets: Any, table: Any) -> None: ...
