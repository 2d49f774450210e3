"""Partial counts on their way between tasks. These tests start no Spark."""

import random
import subprocess
import sys
from itertools import pairwise

import pyarrow as pa
import pytest

from fastseg import Analyzer, GroupedCounts
from fastseg._core.counting.counter import Counter
from fastseg._core.counting.pieces import add_piece, pieces_of
from fastseg._methods import partials
from fastseg._spark.shuffling import whole_parts

COUNTS = {"a": 1, "𠮷": 2**40, "\0": 3, "长" * 5000: 4} | {f"词{n}": n + 1 for n in range(3000)}


def test_pieces_are_short_and_add_up_to_the_counts():
    pieces, total = pieces_of(Counter.of(COUNTS.items()), 4), Counter()
    for _, piece in pieces * 2:
        add_piece(total, bytes(piece))
    assert dict(zip(*total.ranked(), strict=True)) == {word: 2 * n for word, n in COUNTS.items()}
    assert {share for share, _ in pieces} == {0, 1, 2, 3}
    assert sum(len(piece) > 4200 for _, piece in pieces) == 1  # the long word's
    with pytest.raises(ValueError, match="damaged"):
        add_piece(total, bytes(pieces[0][1][:-1]))


def test_a_word_has_the_same_share_in_every_process():
    words = ["北京", "a", "机器学习", "spring boot"]
    code = (
        "from fastseg._core.counting import counter, pieces;"
        f"print([pieces.pieces_of(counter.Counter.of([(w, 1)]), 128)[0][0] for w in {words!a}])"
    )
    theirs = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert theirs.strip() == str([pieces_of(Counter.of([(w, 1)]), 128)[0][0] for w in words])


@pytest.mark.parametrize("seed", range(20))
def test_no_part_is_divided_between_runs(seed):
    chance = random.Random(seed)
    parts = sorted(chance.choices(range(8), k=40))
    ends = [0, *sorted(chance.choices(range(41), k=10)), 40]
    whole = pa.RecordBatch.from_pydict({"part": parts})
    runs = whole_parts(whole[start:end] for start, end in pairwise(ends))
    found = [[part for batch in run for part in batch["part"].to_pylist()] for run in runs]
    assert [part for run in found for part in run] == parts
    assert len(found) > 1
    assert all(before[-1] < after[0] for before, after in pairwise(found))


def test_long_words_fill_a_task_though_they_are_few(monkeypatch):
    monkeypatch.setattr(partials, "MAX_SIZE", 2500)
    chunks = (partials.Chunk([str(n) * 1000], [None], 0) for n in range(9))
    rounds = partials.count_in_rounds(
        GroupedCounts.values, [Analyzer(split="none")], chunks, False, 99
    )
    assert list(map(len, rounds)) == [3, 3, 3]
