"""What the report says of its lists and groups is true, and adds up."""

import pytest

import fastseg

DRINKS = ["tea rum gin ale cider"] * 20 + ["milk"] * 20
LABELS = ["bar"] * 20 + ["farm"] * 20
COMPLETE = {"en": "the texts show no more", "zh": "数据不足以支持更多结论"}


@pytest.mark.parametrize(
    ("language", "note", "limit"),
    [("en", "2 more words passed", "top 3"), ("zh", "另有 2 个词符合条件，未列出", "最高的 3 个")],
)
def test_a_list_that_was_cut_short_says_how_many_more_passed(page, language, note, limit):
    page.open(fastseg.compare(DRINKS, LABELS, 3, terms=[]), language=language)
    assert page.shown(".more") == page.shown("#group-0 .more") == [note]
    assert limit in page.shown("#limits")[0]
    assert COMPLETE[language] not in page.shown("footer")[0]
    page.open(fastseg.compare(DRINKS, LABELS, 5, terms=[]), language=language)
    assert page.shown(".more, #limits") == []
    assert COMPLETE[language] in page.shown("footer")[0]


@pytest.mark.filterwarnings("ignore:.* no words")
@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize(
    ("option", "named"),
    [
        ({"only": ["tea"]}, "tea"),
        ({"only": ["coffee"]}, "coffee"),
        ({"pos": "eng"}, "eng"),
        ({"min_length": 4}, "4"),
        ({"stop_words": ["tea", "rum"]}, "2"),
    ],
)
def test_it_names_what_filtered_the_words(page, language, option, named):
    page.open(fastseg.compare(DRINKS, LABELS, terms=[], **option), language=language)
    assert named in page.shown("#limits")[0]
    assert COMPLETE[language] not in page.shown("footer")[0]
    assert page.shown(".answer") == []


def test_groups_under_the_minimum_are_in_every_figure(page):
    texts = ["tea"] * 50 + ["rum"] * 50 + ["tea"] * 10 + ["gin"] * 20
    page.open(fastseg.compare(texts, [*"a" * 50, *"b" * 50, *"c" * 20, *"d" * 10], min_group=50))
    assert page.shown("#compared")[0].startswith("130 texts in 4 groups")
    assert page.shown("#group-0 tbody td")[:2] == ["100%", "12%"]
    page.click("tea")
    assert page.shown("#others") == ["Others: in 10 of 80 texts"]
    assert page.shown("#shares th") == ["a", "b", "2 smaller groups"]
    assert page.shown("#shares td:last-child") == ["50 / 50", "0 / 50", "10 / 30"]


def test_each_city_has_a_heading_and_the_panel_starts_with_this_one(page):
    jobs = [f"job{n}" for n in (3, 1, 4, 0, 5, 9, 2, 6, 8, 7)]
    cities = [f"city{n}" for n in range(10)]
    rows = [(job, city) for n, city in enumerate(cities) for job in jobs[n:] + jobs[:n]] * 9
    by, within = zip(*rows, strict=True)
    page.open(fastseg.compare(by, list(by), within=list(within), terms=[]))
    assert page.shown(".stratum > h2") == [f"{city} 90 texts" for city in cities]
    assert page.shown("section h3") == [f"{city} / {job}" for city in cities for job in jobs]
    page.all(".stratum:nth-of-type(5) button")[1].click()
    assert page.shown("#summary") == ["city3 / job1: in 9 of 9 texts"]
    assert page.shown("#others") == ["Others: in 0 of 81 texts"]
    assert page.shown("#shares th")[:22] == ["city3", *jobs, "city0", *jobs]


def test_an_excerpt_marks_the_negator_too(page):
    page.open(fastseg.compare(["没有其他好吃"] * 9 + ["茶"] * 9, [1] * 9 + [2] * 9, examples=1))
    page.click("不好吃")
    assert page.shown("#excerpts mark") == ["没有其他好吃"]
