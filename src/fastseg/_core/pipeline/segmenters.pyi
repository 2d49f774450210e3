import re
from typing import Self

class Segmenter:
    needs_gil: bool

class Accurate(Segmenter):
    def __new__(cls, hmm: bool) -> Self: ...

class Tagging(Segmenter):
    def __new__(cls, hmm: bool) -> Self: ...

class Whitespace(Segmenter): ...
class Whole(Segmenter): ...

class Separators(Segmenter):
    def __new__(cls, pattern: re.Pattern[str]) -> Self: ...
