"""`compare` tests the opinions apart from the words."""

import pickle

import pytest

import corpora
import fastseg

ENDS = {"bad": ["房间太小了", "很小的房间", "早餐没有以前好"], "good": ["位置很方便"]}
BASE = [text[:20] for text in corpora.news()[::50]][:90]
TEXTS = [f"{t}。{ends[i % len(ends)]}" for ends in ENDS.values() for i, t in enumerate(BASE)]
LABELS = [label for label in ENDS for _ in BASE]


def shares(result):
    return {label: {r.word: round(r.share, 2) for r in rows} for label, rows in result.items()}


def test_opinions_are_a_comparison_with_excerpts_that_survives_a_pickle():
    result = pickle.loads(pickle.dumps(fastseg.compare(TEXTS, LABELS, examples=2)))
    opinions = result.opinions
    assert shares(opinions) == {
        "bad": {"房间 小": 0.67, "早餐 不好": 0.33},
        "good": {"位置 方便": 1},
    }
    assert (opinions.documents, opinions.opinions) == (result.documents, None)
    assert opinions.analyzer("房间有点小") == ["房间 小"]
    excerpts = opinions._details.uses["good"]["位置 方便"][2]
    assert [marked for _, marked, _ in excerpts] == ["位置很方便"] * 2


def test_either_can_be_had_alone():
    both = fastseg.compare(TEXTS, LABELS)
    words, opinions = (fastseg.compare(TEXTS, LABELS, opinions=only) for only in (False, True))
    assert (words, words.opinions) == (both, None)
    assert (opinions, opinions.opinions) == (both.opinions, None)


@pytest.mark.parametrize("options", [{"ngrams": 2}, {"search": True}, {"pos": "n*"}])
def test_options_that_choose_words_leave_the_opinions_alone(options):
    assert "位置 方便" in shares(fastseg.compare(TEXTS, LABELS, **options).opinions)["good"]


def test_within():
    result = fastseg.compare(TEXTS, LABELS, within=[i % 2 for i in range(len(TEXTS))])
    assert shares(result.opinions)[1, "good"] == {"位置 方便": 1}


def test_lists_of_skills_have_none():
    texts, labels = ["Java Redis", "SQL Excel"] * 20, ["a", "b"] * 20
    assert shares(fastseg.compare(texts, labels).opinions) == {"a": {}, "b": {}}
    assert fastseg.compare(texts, labels, split="whitespace").opinions is None
