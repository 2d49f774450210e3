from collections.abc import Hashable, Mapping
from typing import Any

class ListedWords:
    def __init__(self, values: Mapping[str, Hashable]) -> None: ...
    @property
    def values(self) -> list[Any]: ...
