"""Each benchmark is one entrant in a race. The summary gives fastseg's ratio to the others."""

import logging
from collections import defaultdict

import jieba
import pytest

jieba.setLogLevel(logging.ERROR)
results = defaultdict(dict)
remarked = {}


@pytest.fixture
def remarks():
    """What the summary adds to the line of each (title, entrant)."""
    return remarked


@pytest.fixture
def race(benchmark):
    def run(title, entrant, function, setup=tuple, *, size=None, rounds=7):
        """Times `function(*setup())`. Ratios are to the first entrant; `size` is in bytes."""
        benchmark.group = title
        result = benchmark.pedantic(function, setup=lambda: (setup(), {}), rounds=rounds)
        results[title][entrant] = (benchmark.stats.stats.median, size)
        return result

    return run


def pytest_terminal_summary(terminalreporter):
    terminalreporter.section("medians, and how many times as fast each race's first entrant is")
    for title, entrants in results.items():
        terminalreporter.line(title)
        first, _ = next(iter(entrants.values()))
        for entrant, (seconds, size) in entrants.items():
            speed = f"{size / seconds / 1e6:.2f} MB/s" if size else ""
            terminalreporter.line(
                f"    {entrant:<42}{seconds * 1e3:>11.1f} ms{speed:>14}{seconds / first:>9.2f}x"
                f"    {remarked.get((title, entrant), '')}".rstrip()
            )
