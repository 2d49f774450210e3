"""A report lists each group's opinions before its words."""

import pickle
from pathlib import Path

import pytest
from selenium.webdriver import Keys

import fastseg

EXAMPLES = Path(__file__).parents[2] / "examples"
DEGREES = ["太", "有点", "很", "比较", "实在太", "特别"]


def compared(**options):
    reviews = fastseg.read(EXAMPLES / "reviews.csv", column="内容", by="评价")
    return pickle.loads(pickle.dumps(fastseg.compare(reviews, top=5, examples=3, **options)))


@pytest.fixture(scope="module")
def result():
    return compared()


def test_an_opinion_has_its_shares_and_excerpts(page, result):
    page.open(result)
    listed = {row.word for rows in result.opinions.values() for row in rows}
    assert set(page.shown(".opinions button")) == listed
    assert "more opinions passed" in page.shown(".opinions .more")[0]
    page.click("房间 小")
    marks = page.shown("#excerpts mark")
    assert marks and set(marks) <= {f"房间{degree}小" for degree in DEGREES}
    [share] = (row.share for row in result.opinions["差评"] if row.word == "房间 小")
    size = result.documents["差评"]
    assert f"{round(share * size)} / {size}" in page.shown("#shares tr.chosen")[0]
    page.click(word := result["差评"][0].word)
    assert set(page.shown("#excerpts mark")) == {word}


def test_the_keys_a_search_and_the_printer_reach_them(page, result):
    page.open(result)
    *_, last = page.shown(".opinions button")
    page.click(last)
    page.press(Keys.DOWN)
    assert page.shown("#word") == page.shown(".stratum > .lists button")[:1]
    page.press(Keys.ESCAPE)
    assert "房间小" in "".join(page.printed())
    page.search("房间 小")
    assert page.shown("section button") == ["房间 小"]


def test_opinions_alone_are_called_that(page):
    page.open(compared(opinions=True), language="zh")
    assert page.shown("section thead th")[0] == "评价"
    assert "房间 小" in page.shown("section button")


def test_text_that_holds_none_has_no_such_part(page):
    page.open(fastseg.compare(["Java", "SQL"] * 20, ["a", "b"] * 20, duplicates=True))
    assert "java" in page.shown("section button")
    assert "pinion" not in page.shown("body")[0]
