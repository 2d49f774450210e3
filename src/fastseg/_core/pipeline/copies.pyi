from typing import Self, final

from fastseg._core.pipeline.rows import Rows

@final
class Copies:
    def __new__(cls, shortest: int) -> Self: ...
    def drop(self, rows: Rows) -> int: ...
