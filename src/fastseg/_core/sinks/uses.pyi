from array import array
from typing import Self, final

from fastseg._core.counting.counter import Counter
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.text_column import TextColumn

@final
class Finder:
    def __new__(cls, recipe: Recipe, word: str, inserted: str) -> Self: ...
    def find(self, rows: Rows, context: int) -> tuple[array[int], list[TextColumn], Counter]: ...
