from collections.abc import Hashable, Iterator

from fastseg._core.counting.counter import TextCounter
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

class Tally:
    def __init__(self, recipe: Recipe, per_document: bool) -> None: ...
    def count(self, rows: Rows) -> None: ...
    def drain(self) -> Iterator[tuple[Hashable, TextCounter]]: ...
