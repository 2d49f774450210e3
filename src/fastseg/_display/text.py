"""Users' words and labels as text that is safe to show, and numbers that are easy to read."""

import re
from typing import Any

from fastseg._files.cells import as_text

# Control codes, line separators, the marks that reorder text, and lone surrogates.
UNPRINTABLE = re.compile(
    r"[\x00-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"
)
NO_LABEL = "(no label)"


def printable(text: str, allow: str = "") -> str:
    """The text, with whatever a terminal would obey spelled out as an escape."""
    return UNPRINTABLE.sub(lambda m: m[0] if m[0] in allow else ascii(m[0])[1:-1], text)


def visible(word: str) -> str:
    """A word as a table or a chart shows it, even if it is only space."""
    return printable(word) if word.strip() else ascii(word)


def group_name(label: Any) -> str:
    if isinstance(label, tuple):
        return " / ".join(map(group_name, label))
    return NO_LABEL if label is None else visible(as_text(label))


def figure(value: float) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:,.1f}" if abs(value) >= 1 else f"{value:.4g}"


def percent(share: float) -> str:
    """Only none is 0%, and only all is 100%."""
    if 0 < share < 0.001:
        return "<0.1%"
    if 0.999 < share < 1:
        return ">99.9%"
    return f"{share:.1%}" if 0 < share < 0.0995 or 0.99 < share < 1 else f"{share:.0%}"


def number_of_texts(count: int) -> str:
    return "1 text" if count == 1 else f"{count:,} texts"
