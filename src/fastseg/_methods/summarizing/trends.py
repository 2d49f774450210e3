"""Which words rise or fall steadily, by more than chance would.

A word must pass two tests, each at a false discovery rate. That of Cochran and Armitage asks
whether its uses lie earlier or later than other words' do. Kendall's then asks whether its rates
are in order, so that one odd period is no trend.
"""

import re
from collections.abc import Iterable, Mapping
from math import erfc, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fastseg._display.text import group_name
from fastseg._methods.comparing.evidence import cutoff
from fastseg._methods.summarizing.counting import Totals

FDR = 0.025
MIN_TEXTS = 10  # rarer words could hardly pass, and would only add to the number of tests
MIN_PERIODS = 5  # fewer would be in order by chance too often
MAX_PERIODS = 1000
WORDS = 10_000  # that a rate is of
UNEVEN = 4  # standard deviations of chi-squared, beyond which a word's periods differ


def in_order(labels: Iterable[Any]) -> list[Any]:
    """The periods, earliest first. A text goes by its numbers, and first by a year among them."""

    def key(part: Any) -> Any:
        if not isinstance(part, str):
            return part
        if not (numbers := re.findall(r"\d{1,18}", part)):
            raise ValueError(
                f"summarize finds trends over periods, and {group_name(part)[:40]!r} is none:"
                " give dates or numbers, or use compare for other groups"
            )
        return [int(x) for x in sorted(numbers, key=lambda number: len(number) != 4)], part

    parts = {label: label if isinstance(label, tuple) else (label,) for label in labels}
    periods = [label for label in parts if None not in parts[label]]
    if len(periods) > MAX_PERIODS:
        raise ValueError(
            f"{len(periods):,} periods are more than {MAX_PERIODS:,}; give a longer `period=`"
        )
    try:
        return sorted(periods, key=lambda label: [*map(key, parts[label])])
    except TypeError:
        raise ValueError("the periods have no order; give labels of one type") from None


def trends(
    columns: Mapping[str, int], periods: list[Any], totals: Totals
) -> list[tuple[str, float, dict[Any, float]]]:
    """A word, its score and its rates, strongest first. A falling word's score is negative."""
    sizes = totals.uses[:-1].sum(1)
    periods = [period for period, size in zip(periods, sizes, strict=True) if size]
    if len(periods) < MIN_PERIODS:
        return []
    uses, sizes = totals.uses[:-1][sizes > 0], sizes[sizes > 0]
    times = np.arange(len(sizes)) - np.average(np.arange(len(sizes)), weights=sizes)
    spread, freedom = times**2 @ sizes, len(sizes) - 1

    scores, uneven = {}, set()
    for word, column in columns.items():
        if totals.texts[:, column].sum() >= MIN_TEXTS and (total := (own := uses[:, column]).sum()):
            rate = total / sizes.sum()
            # Uses come several to a text, and so vary more than their number alone would.
            variance = rate * totals.squares[column] / totals.uses[:, column].sum()
            scores[word] = float(times @ own / sqrt(variance * spread))
            chi_squared = ((own - rate * sizes) ** 2 / sizes).sum() / variance
            if chi_squared > freedom + UNEVEN * sqrt(2 * freedom):
                uneven.add(word)
    moving = _passing(scores, len(scores))
    rates = {word: WORDS * uses[:, columns[word]] / sizes for word in moving}
    orders = {word: _kendall(rates[word]) for word in moving}
    # In another order of the periods any uneven word might have moved, so each counts as a test.
    steady = _passing(orders, len(uneven.union(moving)))
    return [
        (word, scores[word], dict(zip(periods, rates[word].tolist(), strict=True)))
        for word in sorted(steady, key=lambda word: (-abs(scores[word]), word))
        if scores[word] * orders[word] > 0
    ]


def _passing(scores: Mapping[str, float], tests: int) -> list[str]:
    """The words whose standard normal scores are too far from 0, either way."""
    chances = {word: erfc(abs(score) / sqrt(2)) for word, score in scores.items()}
    limit = cutoff(chances.values(), tests, FDR)
    return [word for word, p in chances.items() if p <= limit]


def _kendall(rates: NDArray[np.float64]) -> float:
    """The pairs of periods that rise less those that fall, in standard deviations, with ties."""
    signs = np.sign(rates - rates[:, None])
    variance = (np.count_nonzero(signs) / 2 + (signs.sum(1) ** 2).sum()) / 3
    return float(np.triu(signs).sum() / sqrt(variance or 1))
