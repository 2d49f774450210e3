"""`summarize` finds what was planted, counts exactly, and lists nothing by chance."""

import pickle
import random
from collections import Counter, defaultdict
from itertools import combinations

import numpy as np
import pytest

import fastseg
from fastseg._methods.comparing import fitting
from fastseg._methods.summarizing import counting, trends
from piles import PEOPLE, SAID, YEARS, reviews, story

TEXTS, BY = reviews()
THINGS = {*SAID, "浴室", "健身房", "传真机", "游泳池"}


@pytest.fixture(scope="module")
def summary():
    return fastseg.summarize(TEXTS, BY, examples=3)


def words(rows):
    return [row.word for row in rows]


def linked(summary):
    return [{pair.first, pair.second} for pair in summary.pairs]


def test_subjects_and_what_is_said_of_them(summary):
    assert words(summary.subjects)[0] == "房间"
    assert set(words(summary.subjects[: len(THINGS)])) == THINGS  # 问题 is in more texts than most
    assert {said for said, _ in summary.subjects[0].opinions} == {"小", "干净", "旧"}


def test_only_planted_pairs_and_steady_trends_are_listed(summary):
    assert linked(summary)[0] == {"毛巾", "浴室"}
    assert all(pair == {"毛巾", "浴室"} or not pair & {*SAID} for pair in linked(summary))
    assert (words(summary.rising), words(summary.falling)) == (["健身房"], ["传真机"])
    assert summary.periods == [*YEARS] == [*summary.rising[0].rates]


@pytest.mark.parametrize("seed", range(3))
def test_every_figure_equals_a_plain_count(seed, monkeypatch):
    monkeypatch.setattr(counting, "PART", 5000)
    monkeypatch.setattr(fitting, "sample_size", lambda groups: 30_000)  # under half of the text
    texts, years = reviews(1000, seed)
    texts += [f"{line}{texts[n]}" for n, line in enumerate(story(200, seed))]
    years += [None] * 200
    summary = fastseg.summarize([*texts, "", None], [*years, 2015, 2016], duplicates=True)

    cut = [summary.analyzer(text) for text in texts]
    having = defaultdict(set)
    for row, some in enumerate(cut):
        for word in some:
            having[word].add(row)
    of_opinions = summary.analyzer.replace(opinions=True)
    opinions = Counter(opinion for text in texts for opinion in set(of_opinions(text)))
    assert summary.subjects and summary.people and summary.pairs and summary.rising
    assert summary.documents == len(texts)
    for word, count, share, said in summary.subjects:
        assert (count, share) == (len(having[word]), len(having[word]) / len(texts))
        assert said == [(what, opinions[f"{word} {what}"]) for what, _ in said]
    for word, uses, count in summary.people + summary.places:
        assert (uses, count) == (sum(some.count(word) for some in cut), len(having[word]))
    for first, second, count, strength in summary.pairs:
        both, either = having[first] & having[second], having[first] | having[second]
        assert (count, strength) == (len(both), len(both) / len(either))
    for word, _, rates in summary.rising + summary.falling:
        for year in YEARS:
            used = [x for some, when in zip(cut, years, strict=True) if when == year for x in some]
            assert rates[year] == pytest.approx(10_000 * used.count(word) / len(used))


def test_threads_and_the_order_of_rows_change_nothing(monkeypatch):
    monkeypatch.setattr(counting, "PART", 5000)
    monkeypatch.setattr(fitting, "sample_size", lambda groups: 30_000)
    first = fastseg.summarize(iter(TEXTS), iter(BY), threads=1, examples=3)
    assert fastseg.summarize(TEXTS[::-1], BY[::-1], threads=4, examples=3) == first


def test_the_order_of_rows_chooses_no_excerpt():
    texts = [f"{start}，{'很' * 12}房间{'很' * 12}" for start in "甲乙丙"]
    first, second = (fastseg.summarize(x, only=["房间"], examples=3) for x in (texts, texts[::-1]))
    assert first == second


@pytest.mark.parametrize("shuffled", ["rows", "periods"])
def test_shuffled_periods_list_a_trend_in_under_1_run_of_20(shuffled):
    draw, runs, listed = random.Random(0), 200, 0
    texts, years = reviews(400)
    assert fastseg.summarize(texts, years, terms=[]).falling
    for _ in range(runs):
        order = dict(zip(YEARS, draw.sample(YEARS, len(YEARS)), strict=True))
        by = draw.sample(years, len(years)) if shuffled == "rows" else [*map(order.get, years)]
        summary = fastseg.summarize(texts, by, terms=[])
        listed += bool(summary.rising or summary.falling)
    assert listed < runs / 20


def test_kendalls_score_is_scipys():
    stats = pytest.importorskip("scipy.stats")
    for rates in np.random.default_rng(0).poisson(2, (20, 15)).astype(float):
        wanted = stats.kendalltau(range(15), rates, method="asymptotic")
        score = trends._kendall(rates)
        assert 2 * stats.norm.sf(abs(score)) == pytest.approx(wanted.pvalue)
        assert np.sign(score) == np.sign(wanted.correlation)


@pytest.mark.parametrize("spell", ["{}月".format, "Q{0} 20{0:02}".format, lambda n: (2020, str(n))])
def test_periods_go_by_their_numbers(spell):
    summary = fastseg.summarize(TEXTS, [spell(year - 2012) for year in BY])
    assert summary.periods == [spell(year - 2012) for year in YEARS]
    assert words(summary.rising) == ["健身房"]


@pytest.mark.parametrize(("periods", "rising"), [(5, ["健身房"]), (4, [])])
def test_a_trend_takes_five_periods(periods, rising):
    by = [min((year - YEARS[0]) // 2, periods - 1) for year in BY]
    assert words(fastseg.summarize(TEXTS, by).rising) == rising


def test_words_that_meet_only_because_texts_are_long_are_no_pair():
    draw = random.Random(0)
    texts = [text for text in TEXTS if "浴室" not in text]
    texts += ["".join(draw.sample(texts, 6)) for _ in range(300)]
    summary = fastseg.summarize(texts, duplicates=True, only=list(SAID))
    assert len(summary.subjects) > 5
    assert summary.pairs == []


def test_a_word_that_only_boilerplate_repeats_is_no_subject():
    footer = "本评论来自客户端，版权归网站所有，未经许可不得转载到论坛"
    summary = fastseg.summarize(text + footer for text in TEXTS)
    assert set(words(summary.subjects)) >= THINGS
    assert not any(word in footer for word in words(summary.subjects))


def test_people_and_who_meets_whom():
    summary = fastseg.summarize(story())
    assert set(words(summary.people)) == set(PEOPLE)
    assert words(summary.places) == ["北京"]
    met = [pair for pair in linked(summary) if pair in map(set, combinations(PEOPLE, 2))]
    assert sorted(map(sorted, met)) == sorted([sorted(PEOPLE[:2]), sorted(PEOPLE[2:])])


def test_a_given_name_alone_is_a_person():
    texts = story() + [f"育良的{text}" for text in TEXTS[:40]]
    assert "育良" in words(fastseg.summarize(texts).people)


def test_stray_people_are_listed_only_on_request():
    texts = TEXTS + story(12)
    assert fastseg.summarize(texts).people == []
    assert "高育良" in words(fastseg.summarize(texts, names=True).people)


@pytest.mark.parametrize(("joint", "unit"), [("\n", "paragraph"), ("", "sentence")])
def test_a_single_long_text_is_divided(joint, unit):
    texts = [text + "。" for text in TEXTS]
    summary = fastseg.summarize(joint.join(texts))
    assert summary.unit == unit
    assert summary.subjects == fastseg.summarize(texts).subjects


def test_a_few_long_texts_keep_their_periods(summary):
    reports = ["\n".join(x for x, y in zip(TEXTS, BY, strict=True) if y == year) for year in YEARS]
    assert fastseg.summarize(reports, YEARS).rising == summary.rising


def test_with_only_the_subjects_are_those_words(summary):
    chosen = fastseg.summarize(TEXTS, BY, only=["问题", "房间", "健身房", "飞机"])
    assert words(chosen.subjects) == ["房间", "问题", "健身房"]
    assert chosen.subjects[0] == summary.subjects[0]
    assert (words(chosen.rising), chosen.falling) == (["健身房"], [])


@pytest.mark.parametrize(
    "options",
    [
        {"split": "jieba"},
        {"pos": "n*"},
        {"search": True},
        {"ngrams": (1, 2)},
        {"opinions": True},
        {"hmm": False},
        {"analyzer": fastseg.Analyzer()},
        {"synonyms": {"客房": "房间"}},
    ],
    ids=lambda options: next(iter(options)),
)
def test_word_options(options):
    first = fastseg.summarize(TEXTS[:300], top=3, examples=1, **options).subjects[0]
    assert (first.word, first.texts) == ("房间", sum("房间" in text for text in TEXTS[:300]))


def test_words_that_are_already_cut():
    summary = fastseg.summarize(["tea rum", "tea gin", "tea"] * 3, split="whitespace")
    assert summary.subjects[0] == ("tea", 9, 1, [])


def test_find_gives_the_uses_behind_a_figure():
    texts = story()
    summary = fastseg.summarize(texts)
    for word, uses, _ in summary.people:
        assert len(fastseg.find(word, texts, compare=True)) == uses


def test_tables_and_pickles(summary):
    pytest.importorskip("pandas")
    pytest.importorskip("pyarrow")
    assert pickle.loads(pickle.dumps(summary)) == summary
    assert summary.to_pandas().word.tolist() == words(summary.subjects)
    assert [*summary.to_pandas("pairs").itertuples(index=False)] == summary.pairs
    assert summary.to_arrow("rising")["2024"].to_pylist() == [summary.rising[0].rates[2024]]
    assert summary.to_pandas("people").columns.tolist() == ["word", "uses", "texts"]
    assert "房间" in repr(summary) and "健身房" in summary._repr_html_()
    with pytest.raises(ValueError, match="these exist: subjects"):
        summary.to_pandas("topics")


@pytest.mark.parametrize(
    ("texts", "options", "message"),
    [
        ([], {}, "no row has any text"),
        (["", None], {}, "no row has any text"),
        ("房间很小", {}, "too little to summarize: of 1 text,"),
        (["好"] * 50, {}, "no noun or name is in 3"),
        (TEXTS[:50], {"only": ["飞机"]}, "none of the words"),
        (TEXTS[:50], {"top": 0}, "at least 1"),
        (TEXTS[:2], {"by": ["App", "Web"]}, "'App' is none"),
        (TEXTS[:2], {"by": [2020, "2021"]}, "labels of one type"),
        (TEXTS[:1] * 9, {}, "of 1 text and 8 repeated"),
        (TEXTS, {"by": range(len(TEXTS))}, "1,500 periods are more than 1,000"),
    ],
)
def test_refusals(texts, options, message):
    with pytest.raises(ValueError, match=message):
        fastseg.summarize(texts, **options)


@pytest.mark.parametrize("seed", range(5))
def test_no_labels_of_a_network_overlap(seed):
    pytest.importorskip("networkx")
    from fastseg._display.plots.network import layout

    draw = np.random.default_rng(seed)
    size = int(draw.integers(2, 100))
    sizes = np.c_[draw.uniform(0.2, 3, size), draw.uniform(0.2, 0.35, size)]
    links = [(word, int(draw.integers(min(word, 3))), 0.5) for word in range(1, size)]
    centres, _ = layout(sizes, links)
    for i, j in combinations(range(size), 2):
        assert (abs(centres[i] - centres[j]) > (sizes[i] + sizes[j]) / 2).any()
