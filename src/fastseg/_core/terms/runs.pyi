from collections.abc import Iterator
from enum import IntEnum
from typing import Any, Self

FIELDS: list[Any]

class Role(IntEnum):
    PART = 0
    NEIGHBOUR = 1
    BOUNDARY = 2

class RunIndex:
    def __new__(
        cls, tokens: memoryview, roles: bytes, weights: memoryview, min_count: int
    ) -> Self: ...
    def shards(self, size: int) -> Iterator[tuple[int, int]]: ...
    def search(self, shard: tuple[int, int]) -> bytes: ...
    def weigh_joins(self, records: memoryview) -> None: ...
    def starts(self) -> bytes: ...
