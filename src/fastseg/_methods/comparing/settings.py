"""What is asked of a comparison, apart from how its texts are cut."""

from collections.abc import Hashable
from dataclasses import dataclass
from operator import index
from typing import Any

from fastseg._analysis.forms import WORDS

FDR = 0.05
# In bytes of UTF-8: ten Han characters. People write the same shorter text independently.
SHORTEST_COPY = 30


@dataclass(frozen=True, kw_only=True)
class Settings:
    """As the arguments of `compare`, but for `within`."""

    top: int | None = 20
    fdr: float = FDR
    min_group: int = 1
    duplicates: bool | None = None
    terms: list[str] | None = None
    opinions: bool = True  # whether to compare them beside the words
    within: tuple[int, ...] = ()  # which parts of a label, then a tuple, are values of `within`

    def __post_init__(self) -> None:
        if self.top is not None and index(self.top) < 0:
            raise ValueError(f"top must be at least 0, not {self.top}")
        if not 0 < self.fdr <= 1:
            raise ValueError(f"fdr must be above 0 and at most 1, not {self.fdr}")
        index(self.min_group)

    @property
    def shortest_copy(self) -> int | None:
        """The length from which a text counts only once in a group."""
        return SHORTEST_COPY if self.duplicates is None else None if self.duplicates else 0

    def stratum(self, label: Any) -> Hashable:
        """A group is compared with the others of its stratum."""
        return tuple(label[part] for part in self.within)


def read_terms(source: Any, encoding: str | None) -> list[str] | None:
    """None if the terms are to be found."""
    return None if source is None else list(WORDS.read(source, encoding))
