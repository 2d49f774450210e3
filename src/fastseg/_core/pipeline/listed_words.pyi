from collections.abc import Hashable, Mapping
from typing import Any, Self

class ListedWords:
    def __new__(cls, values: Mapping[str, Hashable]) -> Self: ...
    @property
    def values(self) -> list[Any]: ...
