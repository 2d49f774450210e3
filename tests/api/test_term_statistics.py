"""The native clauses and runs, against the same things in plain Python."""

import random
import re
from collections import Counter, defaultdict
from itertools import groupby
from math import log

import numpy as np
import pytest

import corpora
from fastseg import Analyzer
from fastseg._core.terms.runs import Role
from fastseg._engine.rows import read_texts
from fastseg._methods.terms import candidates

CUTTER = Analyzer(hmm=False, punctuation=True)
END, SPACE = 0, 1


def clauses_of(texts):
    found = candidates.distinct_clauses(CUTTER._recipe, read_texts(texts), 2)
    words = [found.words[token] for token in found.tokens]
    return sorted(tuple(run) for is_word, run in groupby(words, bool) if is_word)


def test_clauses_are_the_distinct_ones():
    texts = [re.sub(r"[^\u4e00-\u9fa5，。、]", "", line[:300]) for line in corpora.sample(400)]
    cuts = (CUTTER(clause) for text in texts for clause in re.split("[，。]", text))
    assert clauses_of(texts * 2) == sorted({tuple(cut) for cut in cuts if len(cut) > 1})


def test_spaces_numbers_and_colons():
    assert clauses_of(["  用 Spring   Boot 开发 住了3天，住了15天", "要求：会写"]) == sorted(
        [
            ("用", " ", "Spring", " ", "Boot", " ", "开发"),
            ("住", "了", "0", "天"),
            ("要求", "："),
            ("会", "写"),
        ]
    )


def entropy(neighbours, roles):
    sizes = []
    for word, count in Counter(neighbours).items():
        if roles[word] == Role.BOUNDARY or count == 1:
            sizes += [1] * count
        else:
            sizes += [count / 2] * 2 if word == END else [count]
    return -sum(size / len(neighbours) * log(size / len(neighbours)) for size in sizes)


def plain_runs(tokens, roles, weights, min_count):
    starts = defaultdict(list)
    for start in range(len(tokens)):
        for end in range(start + 1, start + 8):
            if roles[tokens[end - 1]] != Role.PART:
                break
            if SPACE not in (tokens[start], tokens[end - 1]):
                starts[tuple(tokens[start:end])].append(start)
    for run, places in starts.items():
        if len(run) > 1 and len(places) >= min_count:
            joins = [
                (len(starts[run[: i - (run[i - 1] == SPACE)]]), len(starts[run[i:]]))
                for i in range(1, len(run))
                if run[i] != SPACE
            ]
            figures = [len(places), joins[-1][0], joins[0][1], max(map(min, joins))]
            figures.append(min(log(len(places) * len(tokens) / (a * b)) for a, b in joins))
            for side, (offset, step) in enumerate([(-1, -1), (len(run), 1)]):
                beside = [place + offset for place in places]
                neighbours = [tokens[at + step * (tokens[at] == SPACE)] for at in beside]
                figures += [entropy(neighbours, roles), weights[neighbours, side].mean()]
            yield run, pytest.approx(figures, abs=1e-4)


@pytest.mark.parametrize("seed", range(4))
def test_runs_have_the_plain_statistics(seed, monkeypatch):
    monkeypatch.setattr(candidates, "SHARD", 300)
    rng = random.Random(seed)
    roles = bytes([Role.NEIGHBOUR, *[Role.PART] * 5, Role.NEIGHBOUR, Role.BOUNDARY])
    tokens = [END]
    for word in rng.choices(range(2, 8), [20, 8, 3, 1, 1, 2], k=3000):
        tokens += [word, *rng.choice([[]] * 8 + [[SPACE], [END]])]
    tokens += [2, END]
    weights = np.random.default_rng(seed).normal(size=(8, 2)).astype(np.float32)
    clauses = candidates.Clauses(list("abcdefgh"), np.array(tokens, np.uint32))

    runs = candidates.recurring_runs(clauses, roles, weights, seed + 1, 2)

    found = {}
    for first, count, length, *figures, sides in runs.records.tolist():
        [run] = {tuple(tokens[at : at + length]) for at in runs.starts[first : first + count]}
        if length > 1:
            found[run] = [count, *figures, *sides.tolist()[0], *sides.tolist()[1]]
    assert max(map(len, found)) == 7
    assert found == dict(plain_runs(tokens, roles, weights, seed + 1))


def test_words_with_large_numbers_stay_apart():
    large = 2 + (1 << 21)  # equal to word 2 in as many bits as a character has
    roles = bytes([Role.NEIGHBOUR]) + bytes([Role.PART]) * large
    tokens = np.array([END, *[2, 3, END] * 3, *[large, 3, END] * 4], np.uint32)
    weights = np.zeros((len(roles), 2), np.float32)
    runs = candidates.recurring_runs(candidates.Clauses([], tokens), roles, weights, 3, 1).records
    assert runs[runs["length"] == 2][["count", "head"]].tolist() == [(3, 3), (4, 4)]


def test_context_weights_favour_the_neighbours_of_nouns():
    words, nouns = ["", " ", "的", "很", "书", "好"], [None, None, False, False, True, False]
    tokens = np.array([0, *[2, 1, 4, 0, 3, 5, 0] * 20], np.uint32)
    weights = candidates.context_weights(candidates.Clauses(words, tokens), nouns)
    assert weights[words.index("的"), 0] > 1
    assert weights[words.index("很"), 0] < -1
    assert weights[words.index("书"), 0] == 0
