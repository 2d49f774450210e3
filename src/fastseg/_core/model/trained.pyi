from typing import Self

from fastseg._core.pipeline.segmenters import Segmenter

HEADER_SIZE: int

def declared_size(start: bytes) -> int: ...
def assemble(entries: bytes, chars: bytes, alphabet: str) -> bytes: ...

class Trained(Segmenter):
    data: memoryview
    def __new__(cls, data: bytes | memoryview) -> Self: ...
    @property
    def checksum(self) -> int: ...
