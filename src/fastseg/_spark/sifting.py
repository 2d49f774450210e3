"""Counts the texts that have each word, and brings back only the words that may be listed.

Each share of the words is added up and tested in one task, which has its counts in all the groups.
A group's key is a pair: the number of its stratum, and its `group`.
"""

import pickle
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, TypeAlias

from pyspark.sql import DataFrame

from fastseg._core.counting.pieces import add_piece, pieces_of
from fastseg._methods.comparing import evidence
from fastseg._methods.comparing.one_cut import shares_cut
from fastseg._methods.partials import Chunk, count_in_rounds
from fastseg._spark.partitions import explaining_invalid_text
from fastseg._spark.shuffling import MAX_ENTRIES, SHARES, batches_of, by_part, whole_parts
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, WordCounter

Key: TypeAlias = tuple[int, int]


@dataclass
class Sifted:
    """What one analyzer gives for some of the words. Those for other words add to it."""

    # Of the words that may be listed, for each group that has any word.
    counts: defaultdict[Key, WordCounter] = field(default_factory=partial(defaultdict, WordCounter))
    texts: Counter[Key] = field(default_factory=Counter)  # how many were counted
    tested: Counter[Hashable] = field(default_factory=Counter)  # words, by stratum
    passing: Counter[Key] = field(default_factory=Counter)  # words, if `fdr` is 1

    def add(self, other: "Sifted") -> None:
        for key, counts in other.counts.items():
            self.counts[key] += counts
        self.texts.update(other.texts)
        self.tested.update(other.tested)
        self.passing.update(other.passing)


def sift(
    rows: DataFrame,
    analyzers: Sequence[Analyzer],
    judges: Sequence[evidence.Judge],
    chosen: Collection[Key],
) -> list[Sifted]:
    """For each analyzer and its judge, from one pass. Of two, the first gives opinions."""
    schema = "part long, `group` long, piece binary, texts long"
    pieces = by_part(rows.mapInArrow(partial(_count_partition, analyzers), schema))
    found = pieces.mapInArrow(partial(_sift_partition, judges, chosen), "kind long, sifted binary")
    totals = [Sifted() for _ in analyzers]
    for kind, sifted in found.collect():
        totals[kind].add(pickle.loads(sifted))
    return totals


def _count_partition(analyzers: Sequence[Analyzer], batches: Iterator[Any]) -> Iterator[Any]:
    one_cut = len(analyzers) == 2 and shares_cut(analyzers[1])
    chunks = (Chunk(batch["text"], batch["group"], 0) for batch in batches)

    def rows_of(*counts: GroupedCounts) -> Iterator[tuple[Any, ...]]:
        for kind, counters in enumerate(counts):
            for group, counter in counters.items():
                yield kind * SHARES, group, None, counter.documents
                for share, piece in pieces_of(counter._native, SHARES):
                    yield kind * SHARES + share, group, piece, None

    rows = count_in_rounds(rows_of, analyzers, chunks, True, MAX_ENTRIES, one_cut)
    columns = {"part": "int64", "group": "int64", "piece": "binary", "texts": "int64"}
    with explaining_invalid_text():
        yield from batches_of(rows, columns)


def _sift_partition(
    judges: Sequence[evidence.Judge], chosen: Collection[Key], batches: Iterator[Any]
) -> Iterator[Any]:
    keys = {key[1]: key for key in judges[0].sizes}
    for run in whole_parts(batches):
        found = [Sifted() for _ in judges]
        for batch in run:
            for part, group, piece, texts in zip(*batch.to_pydict().values(), strict=True):
                own, key = found[part // SHARES], keys.get(group)
                if piece is None:
                    own.texts[key or (-1, group)] += texts
                elif key:
                    add_piece(own.counts[key]._native, piece)
        for judge, own in zip(judges, found, strict=True):
            _keep_candidates(own, judge, chosen)
        rows = enumerate(map(pickle.dumps, found))
        yield from batches_of(rows, {"kind": "int64", "sifted": "binary"})


def _keep_candidates(found: Sifted, judge: evidence.Judge, chosen: Collection[Key]) -> None:
    settings = judge.settings
    strata = evidence.strata_of(found.counts, settings)
    found.tested.update({key: stratum.words for key, stratum in strata.items()})
    groups: Mapping[Key, WordCounter] = {k: c for k, c in found.counts.items() if k in chosen}
    if settings.fdr == 1:  # then no word depends on another, and only the best are needed
        verdict = judge.verdict(groups, strata)
        found.passing.update(verdict.passing)
        words = set(evidence.words_in(verdict.words))
    else:
        words = {
            word
            for key, counts in groups.items()
            for _, word, _, _ in judge._unlikely(key, counts, strata[settings.stratum(key)])
        }
    for key, counts in found.counts.items():
        found.counts[key] = WordCounter({w: n for w, n in counts.most_common() if w in words})
