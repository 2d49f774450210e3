"""Trained models: cutting, training and start-up, and accuracy beside speed for each peer.

The slow peers run if they are installed: `thulac`, and `spacy-pkuseg` with FASTSEG_PKUSEG_MODEL
naming the folder `tokenizer/pkuseg_model` of spaCy's zh_core_web_sm. FASTSEG_GOLD may name a
folder of more text that is already cut.
"""

import os
import subprocess
import sys
from functools import cache, partial
from itertools import accumulate, pairwise
from pathlib import Path

import jieba
import pytest
import rjieba

import corpora
import fastseg
from fastseg._files.segmented import joined, read_sentences
from workloads import CORPORA, each, fresh, size_of, texts

NINE_TENTHS = len(corpora.tagged_news()) * 9 // 10
GOLD = {"the last tenth of the news": corpora.tagged_news()[NINE_TENTHS:]}
if folder := os.environ.get("FASTSEG_GOLD"):
    GOLD |= {path.name: path for path in sorted(Path(folder).glob("*test*.txt"))}


@pytest.mark.parametrize("entrant", ["general", "no model", "rjieba"])
@pytest.mark.parametrize("corpus", CORPORA)
def test_cut(race, corpus, entrant):
    model = "general" if entrant == "general" else None
    cut = rjieba.cut if entrant == "rjieba" else fastseg.Analyzer(model=model)
    strings = texts(corpus)
    assert cut("先热身")
    title = f"Analyzer(model=…): {corpus}, lines"
    race(title, entrant, each(cut), fresh(strings), size=size_of(strings), rounds=11)


@pytest.mark.parametrize("entrant", ["fastseg.train", "jieba.lcut"])
def test_train(race, entrant):
    jieba.initialize()
    title = "training on the news, beside cutting it once"
    if entrant == "jieba.lcut":
        race(title, entrant, each(jieba.lcut), fresh(corpora.news()), rounds=1)
    else:
        race(title, entrant, fastseg.train, fresh(corpora.tagged_news()), rounds=1)


@pytest.mark.parametrize("model", [None, "general"])
def test_start_up(race, model):
    code = f"import fastseg; fastseg.Analyzer(model={model!r})('他来到了网易杭研大厦')"
    start = partial(subprocess.run, [sys.executable, "-c", code], check=True)
    start()
    race("a new process that makes an Analyzer and cuts", f"model={model}", start, rounds=21)


@cache
def trained_on_the_news():
    return fastseg.train(corpora.tagged_news()[:NINE_TENTHS])


def pkuseg():
    module = pytest.importorskip("spacy_pkuseg")
    if "FASTSEG_PKUSEG_MODEL" not in os.environ:
        pytest.skip("needs FASTSEG_PKUSEG_MODEL")
    return module.pkuseg(os.environ["FASTSEG_PKUSEG_MODEL"]).cut


def thulac():
    cut = pytest.importorskip("thulac").thulac(seg_only=True).cut
    return lambda text: [word for word, _ in cut(text)]


PEERS = {
    "general": lambda: fastseg.Analyzer(model="general", punctuation=True),
    "trained on news": lambda: fastseg.Analyzer(model=trained_on_the_news(), punctuation=True),
    "no model": lambda: fastseg.Analyzer(punctuation=True),
    "rjieba": lambda: rjieba.cut,
    "jieba": lambda: jieba.lcut,
    "zh_core_web_sm": pkuseg,
    "THULAC": thulac,
}


@cache
def peer(name):
    return PEERS[name]()


def spans_of(words):
    """Places are counted without white space, which some peers drop."""
    lengths = [len(word) for word in map("".join, map(str.split, words)) if word]
    return set(pairwise(accumulate(lengths, initial=0)))


def f1_of(cut, sentences):
    if isinstance(cut, fastseg.Analyzer):
        return fastseg.evaluate(cut, sentences).f1
    pairs = [(spans_of(words), spans_of(cut(joined(words)[0]))) for words in sentences]
    return 2 * sum(len(a & b) for a, b in pairs) / sum(len(a) + len(b) for a, b in pairs)


@pytest.mark.parametrize("entrant", PEERS)
@pytest.mark.parametrize("gold", GOLD)
def test_accuracy(race, gold, entrant):
    cut, sentences = peer(entrant), list(read_sentences(GOLD[gold]))
    strings = [joined(words)[0] for words in sentences]
    name = f"{entrant}, F1 {100 * f1_of(cut, sentences):.1f}"
    rounds = 1 if entrant in ("jieba", "zh_core_web_sm", "THULAC") else 9
    title = f"accuracy beside speed: {gold}"
    race(title, name, each(cut), fresh(strings), size=size_of(strings), rounds=rounds)
