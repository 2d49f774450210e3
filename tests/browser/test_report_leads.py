"""Words with weaker evidence are folded under a short list."""

import pickle

import pytest
from selenium.webdriver import Keys

import fastseg


@pytest.fixture(scope="module")
def result():
    """`sure` is in 30 of 60 texts, and `weak` and `faint` each in 7."""
    rare = [f"w{n}x{n % 3}" for n in range(60)]
    a = [f"{'sure' if n < 30 else rare[n]} {'weak' if n < 7 else rare[n - 1]}" for n in range(60)]
    b = [f"{rare[n]} {'faint' if n < 7 else rare[n - 1]}" for n in range(60)]
    found = fastseg.compare(a + b, [*"a" * 60, *"b" * 60], terms=[], examples=2)
    return pickle.loads(pickle.dumps(found))


@pytest.mark.parametrize(("language", "mark"), [("en", "may be flukes"), ("zh", "出于偶然")])
def test_leads_are_folded_marked_and_have_their_excerpts(page, result, language, mark):
    assert ([row.word for row in result["a"]], result["b"]) == (["sure"], [])
    page.open(result, language=language)
    assert page.shown("section button") == ["sure"]
    for summary in page.all(".leads summary"):
        summary.click()
    assert page.shown("section button") == ["sure", "weak", "faint"]
    assert mark in page.shown(".leads p")[0]
    page.click("weak")
    assert set(page.shown("#excerpts mark")) == {"weak"}
    assert "7 / 60" in page.shown("#shares tr.chosen")[0]


def test_the_keys_and_the_printer_skip_folded_leads_and_a_search_finds_them(page, result):
    page.open(result)
    assert "weaker" not in page.printed()[0]
    page.click("sure")
    page.press(Keys.DOWN)
    assert page.shown("#word") == ["sure"]
    page.search("faint")
    assert page.shown("section button") == ["faint"]
