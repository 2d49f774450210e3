"""Counting opinions on one thread, beside rjieba's cut alone."""

from functools import partial

import pytest
import rjieba

import fastseg
from workloads import CORPORA, each, fresh, size_of, texts


@pytest.mark.parametrize("entrant", ["general", "no model", "rjieba.cut"])
@pytest.mark.parametrize("corpus", CORPORA)
def test_counting_opinions(race, corpus, entrant):
    model = "general" if entrant == "general" else None
    count = partial(fastseg.count, threads=1, model=model, opinions=True)
    assert count(["房间太小了"]).most_common() == [("房间 小", 1)]
    function, lines = each(rjieba.cut) if entrant == "rjieba.cut" else count, texts(corpus)
    title = f"count(model=…, opinions=True): {corpus}"
    race(title, entrant, function, fresh(lines), size=size_of(lines), rounds=11)
