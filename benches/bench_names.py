"""The trained tagger: its speed beside rjieba's, and its accuracy beside jieba's.

FASTSEG_NAMES may name a folder of `*.bio` files. Each has a character and its label on a line, such
as `B-PER`, `I-LOC` or `O`, and an empty line after each sentence.
"""

import os
from collections import Counter
from functools import partial
from itertools import groupby
from pathlib import Path

import jieba.posseg
import pytest
import rjieba

import corpora
import fastseg
from workloads import CORPORA, each, fresh, size_of, texts

KINDS = {"PER": "nr", "LOC": "ns", "GPE": "ns", "ORG": "nt"}
FOLDER = os.environ.get("FASTSEG_NAMES")
TAGGERS = ["general", "no model", "jieba"]


def tags_by_span(tagger):
    """A function from a text to {(start, end): tag}."""
    if tagger == "jieba":
        return lambda text: spans_of(jieba.posseg.cut(text))
    model = "general" if tagger == "general" else None
    analyzer = fastseg.Analyzer(model=model, names=True, punctuation=True)
    return lambda text: {
        (start, end): tag
        for (_, start, end), (_, tag) in zip(analyzer.locate(text), analyzer.tag(text), strict=True)
    }


def spans_of(tagged):
    spans, start = {}, 0
    for word, tag in tagged:
        spans[start, start + len(word)], start = tag, start + len(word)
    return spans


@pytest.mark.parametrize("entrant", ["general", "no model", "rjieba.tag"])
@pytest.mark.parametrize("corpus", CORPORA)
def test_counting_nouns(race, corpus, entrant):
    model = "general" if entrant == "general" else None
    count = partial(fastseg.count, threads=1, model=model, pos="n*")
    function, lines = each(rjieba.tag) if entrant == "rjieba.tag" else count, texts(corpus)
    function(["先热身"])
    title = f'count(model=…, pos="n*"): {corpus}'
    race(title, entrant, function, fresh(lines), size=size_of(lines), rounds=11)


def labelled_sentences(path):
    """Each text, with (start, end, tag) for its names. Common nouns, marked NOM, are none."""
    for is_filled, lines in groupby(map(str.split, path.read_text("utf-8").split("\n")), bool):
        rows, names = [row for row in lines if len(row) == 2], []
        for at, (_, label) in enumerate(rows):
            if label[2:5] in KINDS and not label.endswith("NOM"):
                goes_on = label[0] == "I" and names and names[-1][1] == at
                names.append((names.pop()[0] if goes_on else at, at + 1, KINDS[label[2:5]]))
        if is_filled:
            yield "".join(char[0] for char, _ in rows), set(names)


@pytest.mark.parametrize("tagger", TAGGERS)
@pytest.mark.parametrize("path", sorted(Path(FOLDER).glob("*.bio")) if FOLDER else [], ids=str)
def test_how_many_names_are_right(capsys, path, tagger):
    """F1 of exact spans. A tag counts by its first two letters, so nr1 and jieba's nrt are nr."""
    tag, totals, right = tags_by_span(tagger), Counter(), Counter()
    for text, names in labelled_sentences(path):
        found = {(*span, name[:2]) for span, name in tag(text).items()}
        totals.update(kind for *_, kind in [*names, *found])
        right.update(kind for *_, kind in names & found)
    assert right["nr"]
    with capsys.disabled():
        scores = (f"{kind} {200 * right[kind] / totals[kind]:.1f}" for kind in ("nr", "ns", "nt"))
        print(f"\n{path.name}, {tagger}:", *scores)


def news_words(line):
    """The news has a surname and a given name as two words, and the tag w for punctuation."""
    words = []
    for word, tag in (item.rsplit("/", 1) for item in line.split()):
        if tag == "nr" and words and words[-1][1] == "nr" and len(words[-1][0]) == 1:
            word = words.pop()[0] + word
        words.append((word, "x" if tag == "w" else tag.lower()))
    return words


@pytest.mark.parametrize("tagger", TAGGERS)
def test_how_many_words_have_the_right_cut_and_first_letter(capsys, tagger):
    tag, total, right = tags_by_span(tagger), 0, 0
    for words in map(news_words, corpora.tagged_news()[1::8]):
        found = tag("".join(word for word, _ in words))
        total += len(words)
        right += sum(found.get(span, " ")[0] == name[0] for span, name in spans_of(words).items())
    assert right
    with capsys.disabled():
        print(f"\nnews words, {tagger}: {right / total:.1%}")
