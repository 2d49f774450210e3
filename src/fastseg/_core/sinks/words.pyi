from collections.abc import Iterator

from fastseg._core.pair import pair
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows

def words(recipe: Recipe, text: object) -> list[str]: ...
def lcut(
    self: object,
    sentence: str | bytes,
    cut_all: bool = False,
    HMM: bool = True,
    use_paddle: bool = False,
) -> list[str]: ...
def cut(
    self: object,
    sentence: str | bytes,
    cut_all: bool = False,
    HMM: bool = True,
    use_paddle: bool = False,
) -> Iterator[str]: ...
def pairs(recipe: Recipe, text: str) -> list[pair]: ...
def located_words(recipe: Recipe, text: str) -> list[tuple[str, int, int]]: ...
def spans(recipe: Recipe, text: str) -> bytearray: ...
def word_lists(recipe: Recipe, rows: Rows) -> list[list[str]]: ...
