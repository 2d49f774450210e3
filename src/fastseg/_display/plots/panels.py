"""What a chart shows of one group."""

from collections.abc import Sequence
from typing import NamedTuple

from fastseg._display.text import visible

MAX_WORD_LENGTH = 20
MAX_TITLE_LENGTH = 40


class Bar(NamedTuple):
    word: str
    value: float  # what the words are ranked by, and their size in a cloud
    share: float | None = None  # of the group's texts
    elsewhere: float | None = None  # the same in the other groups; the bars then show both shares

    def name(self) -> str:
        return _shortened(visible(self.word), MAX_WORD_LENGTH)


class Panel(NamedTuple):
    group: str
    size: int  # decides which groups are drawn when there are too many
    documents: int | None  # what the shares are of
    bars: Sequence[Bar]

    def name(self) -> str:
        return _shortened(self.group, MAX_TITLE_LENGTH)

    def text(self) -> str:
        """What the font must be able to draw."""
        return self.name() + "".join(bar.name() for bar in self.bars)


def ems(text: str) -> float:
    """About how wide the text is, where a Chinese character is 1."""
    return sum(0.55 if character.isascii() else 1 for character in text)


def _shortened(text: str, length: int) -> str:
    """Both ends stay, since names often differ only at one of them."""
    half = length // 2 - 1
    return text if len(text) <= length else f"{text[:half]}...{text[-half:]}"
