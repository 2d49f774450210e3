from collections.abc import Sequence
from typing import Any, Self, final

from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

@final
class CategorySink:
    def __new__(
        cls,
        recipe: Recipe,
        entries: Sequence[tuple[bool, Sequence[int]]],
        width: int,
        per_document: bool,
    ) -> Self: ...
    def count(self, rows: Rows, targets: Any, table: Any) -> None: ...
