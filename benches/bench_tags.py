"""Parts of speech and keywords, line by line, on every eighth line since jieba is slow."""

from collections import Counter
from itertools import accumulate

import jieba.analyse
import jieba.posseg
import pytest
import rjieba

import corpora
from fastseg import analyse, posseg
from workloads import CORPORA, each, fresh, size_of, texts

TAGS = ("n", "v", "a", "ns", "nr")
ENTRANTS = {
    ("posseg.lcut", "fastseg"): posseg.lcut,
    ("posseg.lcut", "rjieba (other tags)"): rjieba.tag,
    ("posseg.lcut", "jieba"): jieba.posseg.lcut,
    ("extract_tags", "fastseg"): analyse.extract_tags,
    ("extract_tags", "jieba"): jieba.analyse.extract_tags,
    ("textrank", "fastseg"): analyse.textrank,
    ("textrank", "jieba"): jieba.analyse.textrank,
}


@pytest.mark.parametrize(("task", "entrant"), ENTRANTS)
@pytest.mark.parametrize("corpus", CORPORA)
def test_line_by_line(race, corpus, task, entrant):
    lines, function = texts(corpus)[::8], ENTRANTS[task, entrant]
    assert function("北京欢迎世界各地的朋友")
    rounds = 1 if entrant == "jieba" else 9
    race(
        f"{task}: {corpus}",
        entrant,
        each(function),
        fresh(lines),
        size=size_of(lines),
        rounds=rounds,
    )


def test_how_many_tags_are_right(capsys):
    """Of the words with each tag, the share that the news' annotators cut and tagged alike."""
    given, right = Counter(), Counter()
    for line in corpora.tagged_news()[::8]:
        words, tags = zip(*(item.rsplit("/", 1) for item in line.split()), strict=True)
        ends = {0, *accumulate(map(len, words))}
        tag_at = [tag for word, tag in zip(words, tags, strict=True) for _ in word]
        end = 0
        for word, tag in posseg.lcut("".join(words)):
            start, end = end, end + len(word)
            given[tag] += 1
            # The news has a surname and a given name as two words, so several may make one.
            right[tag] += {start, end} <= ends and set(tag_at[start:end]) == {tag}
    assert given["nr"]
    with capsys.disabled():
        print("\ntags:", *(f"{tag} {right[tag] / given[tag]:.0%}" for tag in TAGS))
