from collections.abc import Iterable
from typing import Self

class NativeIdf:
    median: float
    def __new__(cls, words: Iterable[str], values: Iterable[float], median: float) -> Self: ...
    def to_dict(self) -> dict[str, float]: ...
