from array import array

from fastseg._core.counting.counter import TextCounter
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.text_column import TextColumn

class Finder:
    def __init__(self, recipe: Recipe, word: str, inserted: str) -> None: ...
    def find(
        self, rows: Rows, context: int
    ) -> tuple[array[int], list[TextColumn], TextCounter]: ...
