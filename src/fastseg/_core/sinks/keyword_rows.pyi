from typing import Any

from fastseg._core.counting.idf import NativeIdf
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

def by_tfidf(recipe: Recipe, rows: Rows, top: int, idf: NativeIdf) -> list[Any]: ...
def by_textrank(recipe: Recipe, rows: Rows, top: int, span: int) -> list[Any]: ...
