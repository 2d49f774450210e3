import struct
from typing import Any, Self

from fastseg._core.pipeline.recipe import Recipe

HEADER: struct.Struct
MAGIC: bytes
PARTS_OF_SPEECH: tuple[str, ...]
NAME_TAGS: tuple[str, ...]

def checked(data: Any) -> memoryview: ...
def built_in() -> memoryview: ...

class Tagger:
    def __new__(cls, recipe: Recipe, weights: memoryview, joins_names: bool) -> Self: ...
    @property
    def tags(self) -> frozenset[str]: ...
