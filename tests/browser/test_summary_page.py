"""A summary's page shows its figures, and what lies behind any word of it."""

from io import BytesIO

import pytest
from PIL import Image
from selenium.webdriver import Keys

import fastseg
from piles import PEOPLE, reviews, story

TEXTS, BY = reviews()


@pytest.fixture(scope="module")
def summary():
    return fastseg.summarize(TEXTS, BY, examples=3)


@pytest.mark.parametrize(
    ("language", "titles"),
    [
        ("en", ["Subjects", "Rising", "Falling", "Pairs"]),
        ("zh", ["话题", "上升的词", "下降的词", "共现词对"]),
    ],
)
def test_the_parts_that_have_something_to_say(page, summary, language, titles):
    page.open(summary, language=language, scripts=False)
    assert page.shown("section h2") == titles
    room = summary.subjects[0]
    said = [str(each) for opinion in room.opinions for each in opinion]
    assert page.shown("#subjects tbody tr")[0].split() == ["房间", f"{room.share:.0%}", *said]
    assert len(page.all("figure img")) == 2


def test_a_story_has_people_and_no_trends(page):
    page.open(fastseg.summarize(story()))
    assert set(page.shown("#people button")) == set(PEOPLE)
    assert page.all("#rising, #falling, #organizations, .answer") == []


def test_a_subject_and_its_opinion_each_have_excerpts(page, summary):
    page.open(summary)
    room = summary.subjects[0]
    page.click("房间")
    assert page.shown("#summary") == [f"房间: in {room.texts} of 1,500 texts"]
    assert page.shown("#excerpts mark") == ["房间"] * 3
    page.click("小")
    assert page.shown("#summary") == [f"房间 小: in {dict(room.opinions)['小']} of 1,500 texts"]
    assert page.shown("#excerpts mark") == ["房间很小"] * 3
    page.press(Keys.ESCAPE)
    assert page.focused().text == "小" and not page.shown("#detail")


def test_a_trend_has_a_line_and_each_periods_rate(page, summary):
    page.open(summary)
    points = page.all("#rising polyline")[0].get_attribute("points").split()
    heights, rates = [-float(point.split(",")[1]) for point in points], summary.rising[0].rates
    assert len(heights) == len(rates) and heights[0] < heights[-1]
    page.all("#rising button")[0].click()
    assert page.shown("#shares th") == [*map(str, rates)]
    assert page.shown("#shares td") == [f"{rate:.1f}" for rate in rates.values()]


@pytest.mark.parametrize("picture", ["cloud", "network"])
def test_a_word_in_a_picture_can_be_chosen(page, summary, picture):
    page.open(summary)
    for button in page.all(f"#{picture} button"):
        darkest, _ = Image.open(BytesIO(button.screenshot_as_png)).convert("L").getextrema()
        assert darkest < 180  # the word is under its button
    button = page.all(f"#{picture} [aria-label=浴室]")[0]
    button.click()
    assert page.shown("#word") == ["浴室"] and len(page.shown("#excerpts li")) == 3


def test_search_keeps_a_words_rows_in_every_part(page, summary):
    page.open(summary)
    page.search("毛巾")
    assert page.shown("section h2") == ["Subjects", "Pairs"]
    assert all("毛巾" in row for row in page.shown("section tbody tr"))


@pytest.mark.parametrize("width", [320, 800, 1600])
def test_nothing_is_wider_than_the_screen(page, summary, width):
    page.open(summary, width)
    page.click("健身房")
    [whole] = page.all("html")
    assert whole.get_property("scrollWidth") <= whole.get_property("clientWidth")
    assert page.is_in_sight(page.all("#word")[0])


def test_every_row_is_printed(page, summary):
    page.open(summary)
    printed = "".join(page.printed())
    assert all(f"{row.word}{row.share:.0%}" in printed for row in summary.subjects[:5])
    assert "Search" not in printed


def test_users_text_stays_text_and_private_details_are_hidden(page):
    markup = "</script><img/src=x/onerror=alert(1)>\"'"
    texts = [f"{markup} a{n} 房间 13800138000" for n in range(9)]
    summary = fastseg.summarize(
        texts, split="whitespace", numbers=True, duplicates=True, examples=3
    )
    page.open(summary, title=markup)
    assert page.shown("h1") == [markup]
    assert set(page.shown("#subjects button")) == {markup, "房间"}
    page.click("房间")
    assert all("***" in excerpt for excerpt in page.shown("#excerpts li"))
    assert len(page.shown("#excerpts li")) == 3
    assert "13800138000" not in page.path.read_text("utf-8")
