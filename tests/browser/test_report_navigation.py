"""Searching, the keys and printing."""

import re
from itertools import product

import pytest
from selenium.webdriver import Keys

import fastseg


def words_of(group, count):
    return " ".join(f"w{group}x{n}" for n in range(count))


def comparison(groups, words):
    labels = [f"team{n:02}" for n in range(groups)] * 9
    return fastseg.compare(
        [words_of(x[4:], words) for x in labels], labels, 100, duplicates=True, terms=[]
    )


@pytest.fixture(scope="module")
def many():
    return comparison(30, 20)


@pytest.fixture(scope="module")
def jobs():
    rows = [(job, job, city) for job, city in product(["Java", "Go"], ["北京", "上海"])] * 20
    rows += [("Java", "运维", "北京"), ("Go", "运维", "北京"), ("Go", "Go", "北京")]
    texts, *by = map(list, zip(*rows, strict=True))
    return fastseg.compare(texts, by)


@pytest.mark.parametrize("query", ["Java 北京", "北京　java", "Java/北京", "Java / 北京"])
def test_a_group_is_found_by_its_parts(page, jobs, query):
    page.open(jobs)
    page.search(query)
    assert page.shown("section h2") == ["Java / 北京"]


@pytest.mark.parametrize(("language", "size"), [("en", "2 texts"), ("zh", "2 条文本")])
def test_a_group_with_no_listed_word_is_found_with_its_size(page, jobs, language, size):
    page.open(jobs, language=language)
    page.search("运维")
    assert page.shown("main li") == [f"运维 / 北京 · {size}"]
    assert page.shown("section, #no-match") == []


def test_any_of_hundreds_of_small_groups_is_found(page):
    labels = ["a"] * 9 + [f"shop{n}" for n in range(300)]
    page.open(fastseg.compare(["tea"] * 9 + ["rum"] * 300, labels, min_group=2))
    assert page.shown(".none .more") == ["And 200 more, with 200 texts."]
    page.search("shop299")
    assert page.shown("main li:not([hidden])") == ["shop299 · 1 text"]


@pytest.mark.parametrize("width", [360, 1280])
def test_a_search_after_scrolling_shows_the_first_result(page, many, width):
    page.open(many, width)
    page.browser.execute_script("scrollTo(0, 3000); document.getElementById('search').focus()")
    page.press("x1")
    assert page.is_in_sight(page.all("section h2")[0])
    assert page.is_in_sight(page.all("section tr:not([hidden]) button")[0])


def test_a_link_leads_to_its_group_during_a_search(page, many):
    page.open(many)
    page.all("header summary")[0].click()
    page.search("w03x")
    next(link for link in page.all("header a") if link.text == "team20").click()
    [title] = page.all("#group-20 h2")
    assert title.text == "team20" and page.is_in_sight(title)
    assert page.all("#search")[0].get_property("value") == ""


@pytest.mark.parametrize(("language", "note"), [("en", "matches“w03x”"), ("zh", "只显示与“w03x”")])
def test_a_printed_search_names_its_filter(page, many, language, note):
    page.open(many, language=language)
    page.search("w03x")
    [sheet] = page.printed()
    assert note in sheet and "w03x19" in sheet and "w04x" not in sheet


@pytest.mark.parametrize("width", [360, 1280])
def test_the_arrows_go_on_from_a_chosen_word(page, many, width):
    page.open(many, width)
    buttons = page.all("section button")
    buttons[18].send_keys(Keys.ENTER)
    for key, at in (Keys.DOWN, 19), (Keys.DOWN, 20), (Keys.UP, 19):
        page.press(key)
        assert page.shown("#word") == [page.focused().text] == [buttons[at].text]
        assert page.is_in_sight(buttons[at])


@pytest.mark.parametrize(("groups", "words"), [(2, 100), (3, 60), (5, 25), (30, 20)])
def test_every_printed_sheet_has_lists_with_their_names_and_sizes(page, groups, words):
    page.open(comparison(groups, words))
    sheets = page.printed()
    assert "w00x0" in sheets[0]
    for sheet in sheets:
        for group in set(re.findall(r"w(\d\d)x", sheet)):
            assert f"team{group}9texts" in sheet
    assert len(re.findall(r"w\d\dx", "".join(sheets))) == groups * words


def test_groups_with_no_list_are_printed_with_their_sizes(page):
    labels = [f"team{n:02}" for n in range(40)] * 9
    page.open(fastseg.compare(["rum" if x == "team00" else "tea" for x in labels], labels))
    text = "".join(page.printed())
    assert all(re.search(f"{label}·?9texts", text) for label in labels)
