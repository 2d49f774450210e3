"""Shares and pairs need many texts, so a few long ones are taken by their paragraphs."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

from fastseg._core.pipeline.rows import Rows
from fastseg._core.pipeline.texts import blanks_in, drop_blanks, strings
from fastseg._engine.rows import read_columns
from fastseg._reading.units import UNITS

FEW_TEXTS = 100
MAX_MEAN_LENGTH = 1000  # characters; if a few texts are longer on average, they are divided


def divided(source: Iterable[Rows]) -> tuple[Iterator[Rows], str | None]:
    """The rows to count, and the unit that they were divided into, if any."""
    source, first, size = iter(source), [], 0
    for rows in source:
        first.append(rows)
        if (size := size + len(rows) - blanks_in(drop_blanks(rows))) >= FEW_TEXTS:
            return chain(first, source), None
    texts: list[tuple[str, Any]] = [
        (text, rows.labels[row] if rows.labels else None)
        for rows in first
        for row, text in enumerate(strings(rows))
        if text
    ]
    unit = None
    for name, divide in UNITS.items():
        are_long = sum(len(text) for text, _ in texts) > MAX_MEAN_LENGTH * len(texts)
        if len(texts) == 1 or (len(texts) < FEW_TEXTS and are_long):
            texts, unit = [(part, label) for text, label in texts for part in divide(text)], name
    if unit is None:
        return iter(first), None
    return read_columns([text for text, _ in texts], [[label for _, label in texts]]), unit
