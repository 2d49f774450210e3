"""Counts some words in every text in one pass: alone, in pairs, and by period."""

from _thread import get_ident
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import partial
from itertools import count, repeat
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from fastseg._base.threads import map_in_order
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.counts import Counting, gather
from fastseg._core.sinks.matrix import Numbering
from fastseg._engine import parallel
from fastseg.counts import WordCounter

Counts: TypeAlias = NDArray[np.int64]

PART = 1 << 21  # the characters or bytes in one task
LENGTHS = 48  # classes of texts by their distinct words, with two for each doubling


class Totals(NamedTuple):
    """The first three have a column for each word, and a last one for all other words."""

    texts: Counts  # a row for each class of length
    squares: Counts  # the sum of the square of each text's uses
    uses: Counts  # a row for each period, and a last one for the texts that have none
    together: Counts  # the texts that have both of two words. This is only for the paired ones
    sizes: Counts  # the texts in each class of length


class Lead:
    """Counts the texts that have each opinion, and lends its cut to the count of the words."""

    def __init__(self, recipe: Recipe) -> None:
        self.by_thread: defaultdict[int, Counting] = defaultdict(lambda: Counting(recipe, True))

    def counts(self) -> WordCounter:
        for counting in self.by_thread.values():
            counting.finish()
        return WordCounter._adopt(gather([*self.by_thread.values()], None))


def totals(
    recipe: Recipe,
    rows: Iterable[Rows],
    words: Sequence[str],
    paired: int,
    periods: Sequence[Any],
    threads: int,
    lead: Lead | None = None,
) -> Totals:
    """The first `paired` words are counted in pairs too."""
    columns, places = (dict(zip(keys, count())) for keys in (words, periods))
    parts = parallel.parts(recipe, rows, PART, whole=True)
    task = partial(_count, recipe, columns, paired, places, lead)
    counted = map_in_order(task, parts, parallel.threads_for(recipe, threads))
    found = next(counted)
    for some in counted:
        found = Totals(*map(np.add, found, some))
    return found


def _count(
    recipe: Recipe,
    columns: dict[str, int],
    paired: int,
    periods: dict[Any, int],
    lead: Lead | None,
    part: Rows,
) -> Totals:
    def positions(keys: Iterable[Any], known: dict[Any, int]) -> Counts:
        return np.fromiter(map(known.get, keys, repeat(len(known))), np.int64)

    def sums(keys: Counts, values: Any, size: int) -> Counts:
        return np.bincount(keys, values, size).astype(np.int64)

    numbering, width = Numbering(), len(columns) + 1
    labels, part.labels = part.labels, None  # opinions aren't counted by period
    block = numbering.count(recipe, part, lead.by_thread[get_ident()] if lead else None)
    column_of = positions(numbering.make_columns([]), columns)
    uses, indices, starts = map(np.frombuffer, block.to_csr(), (np.int64, np.int32, np.int32))
    # A cell is a distinct word of a row.
    sizes, column = np.diff(starts), column_of[indices]
    row = np.repeat(np.arange(len(sizes)), sizes)
    period = positions(labels, periods)[row] if periods and labels else len(periods)
    length = np.minimum(2 * np.log2(sizes + 1), LENGTHS - 1).astype(np.int64)
    is_paired = column < paired
    return Totals(
        texts=sums(length[row] * width + column, None, LENGTHS * width).reshape(-1, width),
        squares=sums(column, uses * uses, width),
        uses=sums(period * width + column, uses, (len(periods) + 1) * width).reshape(-1, width),
        together=_together(row[is_paired], column[is_paired], paired),
        sizes=sums(length, None, LENGTHS),
    )


def _together(row: Counts, column: Counts, size: int) -> Counts:
    """Pairs each cell with the next of its row, then with the one after that, and so on."""
    found = np.zeros(size * size, np.int64)
    row, firsts, step = np.append(row, -1), np.arange(len(row)), 1
    while len(firsts := firsts[row[firsts] == row[firsts + step]]):
        found += np.bincount(column[firsts] * size + column[firsts + step], None, size * size)
        step += 1
    square = found.reshape(size, size)
    return square + square.T
