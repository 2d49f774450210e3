"""`compare` tests the opinions apart from the words."""

import pickle

import pytest

import corpora
import fastseg
from fastseg._engine.spool import rows_of
from fastseg._methods.comparing.defaults import with_defaults
from fastseg._methods.comparing.one_cut import DocumentCounts
from fastseg.counts import count_groups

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


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"ngrams": (1, 2), "punctuation": True},
        {"search": True, "synonyms": {"客房": "房间"}},
        {"pos": "n*"},
        {"names": True, "simplify": True},
        {"only": ["房间", "早餐"]},
        {"split": "jieba"},
        {"split": "jieba", "pos": "n*"},
    ],
)
def test_one_cut_counts_what_a_cut_for_each_would(options):
    texts = [*corpora.reviews()[::40], None, "", "客房很乾淨，ＷｉＦｉ不是很穩定！<b>早餐</b>太差"]
    texts += ["，".join(texts[:-3]) * 3, "房間很大 " * 5000]  # each is cut a piece at a time
    sample = {"some": texts[::2], "others": texts[1::2]}
    words = fastseg.Analyzer(**with_defaults(options))
    opinions = words.replace(opinions=True, search=False, ngrams=1, pos=None)
    counts = DocumentCounts(words, lambda: rows_of(sample), 2)
    for analyzer in opinions, words:
        alone = count_groups(analyzer._recipe, rows_of(sample), 1, documents=True)
        shared = counts.take(analyzer)
        assert shared == alone and all(alone.values())
        assert [each.size for each in shared.values()] == [each.size for each in alone.values()]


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
