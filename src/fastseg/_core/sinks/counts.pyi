from collections.abc import Hashable
from typing import final

from fastseg._core.counting.counter import TextCounter
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

@final
class Counting:
    def __new__(
        cls, recipe: Recipe, per_document: bool, branch: Counting | None = None
    ) -> Counting: ...
    def count(self, rows: Rows) -> list[Hashable]: ...
    def finish(self) -> None: ...

def gather(countings: list[Counting], label: Hashable) -> TextCounter: ...
