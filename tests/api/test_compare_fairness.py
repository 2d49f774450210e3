"""Length, copied passages and the order of rows decide nothing."""

import random

import pytest

import corpora
import fastseg
from fastseg._core.pipeline.passages import without_repeats
from fastseg._methods.comparing import fitting

COMPLAINT = [
    "我是丽景湾的住户", "旁边的搅拌站每天排放大量粉尘", "水泥罐车通宵进出围墙外的马路",
    "老人哮喘复发住进了医院", "恳请环保部门依法取缔",
]  # fmt: skip
REPLY = "。酒店回复：尊敬的宾客，感谢您的惠顾，我们期待您再次光临"


def pool(size, seed=0):
    return random.Random(seed).sample(corpora.reviews(), size)


def words(result):
    return {label: [row.word for row in rows] for label, rows in result.items()}


def with_longer_group(size, times, seed):
    texts = pool(size * (times + 1), seed)
    long = ["。".join(texts[start::size][1:]) for start in range(size)]
    return long + texts[:size], ["long"] * size + ["short"] * size


@pytest.mark.parametrize(("size", "times"), [(300, 2), (5000, 2), (1000, 5)])
def test_longer_texts_from_one_pool_list_nothing(size, times):
    result = fastseg.compare(*with_longer_group(size, times, 1))
    assert words(result) == words(result.opinions) == {"long": [], "short": []}


def test_a_story_beside_an_opinion_does_not_hide_it():
    stories = iter(text for text in corpora.news() if 30 < len(text) < 60)
    short = ["房间小" if i < 40 else "早餐不错" for i in range(200)]
    long = [("房间小。" if i < 90 else "早餐不错。") + next(stories) for i in range(200)]
    result = fastseg.compare(short + long, ["short"] * 200 + ["long"] * 200)
    assert words(result.opinions)["long"] == ["房间 小"]


@pytest.mark.parametrize("label", ["long", "short"])
@pytest.mark.parametrize("options", [{}, {"only": ["熊猫"]}])
def test_a_planted_word_is_found_whatever_the_length(label, options):
    texts, labels = with_longer_group(300, 2, 2)
    rates = {"long": 50, "short": 50, label: 5}
    texts = [t + "，熊猫" * (i % rates[labels[i]] == 0) for i, t in enumerate(texts)]
    assert words(fastseg.compare(texts, labels, **options))[label] == ["熊猫"]


def test_markup_is_no_length():
    texts = [text + "，熊猫" * (i < 30 or i % 300 == 0) for i, text in enumerate(pool(600))]
    marked = [f'<p class="{f"c{i}x " * 200}">{text}</p>' for i, text in enumerate(texts[:300])]
    labels = ["a"] * 300 + ["b"] * 300
    assert words(fastseg.compare(marked + texts[300:], labels)) == {"a": ["熊猫"], "b": []}


def test_one_huge_text_costs_its_group_nothing_much():
    texts = [text + "，熊猫" * (i < 30) for i, text in enumerate(pool(600))]
    texts[299] = "".join(corpora.news()[:2000])
    assert words(fastseg.compare(texts, [i < 300 for i in range(600)]))[True] == ["熊猫"]


def filed_again(times):
    chance = random.Random(0)
    for number in range(times):
        clauses = [*COMPLAINT]
        clauses[chance.randrange(len(clauses))] += chance.choice("啊呀了")
        yield f"{number}栋：" + chance.choice("，, ").join(clauses)


@pytest.mark.parametrize("sample", [10**6, 40_000])
def test_a_complaint_that_is_filed_again_is_evidence_once(sample, monkeypatch):
    monkeypatch.setattr(fitting, "LARGEST_SAMPLE", sample)
    texts = [*filed_again(44), *(t + "，熊猫" * (i < 50) for i, t in enumerate(pool(956)))]
    labels = ["a"] * 500 + ["b"] * 500
    result = fastseg.compare(texts, labels)
    assert words(result) == {"a": ["熊猫"], "b": []}
    assert (result["a"][0].share, result.documents["a"]) == (0.1, 500)
    assert "粉尘" in words(fastseg.compare(texts, labels, None, duplicates=True, terms=[]))["a"]


def test_a_standard_reply_lists_no_word_hides_none_and_is_no_term():
    texts = [text[:30] for text in pool(800)]
    texts[:400] = [("熊猫，" * (i < 40)) + text + REPLY for i, text in enumerate(texts[:400])]
    result = fastseg.compare(texts, ["a"] * 400 + ["b"] * 400)
    assert words(result) == {"a": ["熊猫"], "b": []}
    assert not [term for term in result.terms if term in REPLY]


def test_many_copies_in_one_group_lend_no_words_to_another():
    texts = [*filed_again(2000), *pool(4000)]
    assert not any(fastseg.compare(texts, ["a"] * 4000 + ["b"] * 2000).values())


def test_a_passage_is_twelve_characters_or_words_whatever_its_numbers_and_punctuation():
    first, second = "甲乙丙丁戊己3庚辛壬癸子", "丑，甲乙丙丁 戊己45庚辛壬癸子。寅"
    assert without_repeats([first, second]) == [first, "丑，" + "\n" * 14 + "。寅"]
    for short in first[1:], "spring boot, spring cloud, mybatis, redis":
        assert without_repeats([short, short]) == [short, short]


def test_the_order_of_rows_changes_nothing_past_the_sample(monkeypatch, tmp_path):
    monkeypatch.setattr(fitting, "LARGEST_SAMPLE", 150_000)
    rows = [(text, kind) for kind in ("neg", "pos") for text in corpora.reviews_of(kind)[::3]]
    rows += [("很好", "pos")] * 500
    first = fastseg.compare(*zip(*rows, strict=True), top=50, examples=3, threads=1)
    random.Random(0).shuffle(rows)
    second = fastseg.compare(*zip(*rows, strict=True), top=50, examples=3, threads=3)
    assert len(first.terms) > 10
    assert (second, second.terms) == (first, first.terms)
    assert second._details.uses == first._details.uses
