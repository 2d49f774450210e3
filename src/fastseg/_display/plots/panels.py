"""What a chart shows of one group."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from fastseg._display.text import visible

MAX_WORD_LENGTH = 20


class Bar(NamedTuple):
    word: str
    value: float  # what the words are ranked by, and their size in a cloud
    share: float | None = None  # of the group's texts
    elsewhere: float | None = None  # the same in the other groups; the bars then show both shares

    def name(self) -> str:
        return shortened(visible(self.word), MAX_WORD_LENGTH)


class Panel(NamedTuple):
    label: Any  # () if there are no groups
    size: int  # decides which groups are drawn when there are too many
    documents: int | None  # what the shares are of
    bars: Sequence[Bar]


def ems(text: str) -> float:
    """About how wide the text is, where a Chinese character is 1."""
    return sum(0.55 if character.isascii() else 1 for character in text)


def shortened(text: str, length: int) -> str:
    """Both ends stay, since names often differ only at one of them."""
    half = length // 2 - 1
    return text if len(text) <= length else f"{text[:half]}...{text[-half:]}"
