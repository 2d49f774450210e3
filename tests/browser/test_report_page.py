"""The report, as a reader uses it."""

import pytest
from selenium.webdriver import Keys

import fastseg

BAD = [f"第{n}家的服务差，电话138 0013 80{n:02}，WiFi慢" for n in range(30)]
GOOD = [f"第{n}家的早餐不错{'，天气差' * (n < 3)}" for n in range(30)]
HOSTILE = [
    "</script><script>document.title='run'</script>",
    "<img/src=missing.png/onerror=document.title='run'>",
    "\"'><!--<b>&amp;",
    "{{7*7}}{0}$&",
    "__proto__",
]


@pytest.fixture(scope="module")
def reviews():
    labels = ["差评"] * 30 + ["好评"] * 30
    return fastseg.compare(BAD + GOOD, labels, examples=5, terms=[], duplicates=True)


def test_choosing_a_word_with_the_mouse(page, reviews):
    page.open(reviews)
    assert page.shown("#detail") == []
    page.click("差")
    assert page.shown("#summary") == ["差评: in 30 of 30 texts"]
    assert sorted(page.shown("#shares tr")) == ["好评\n10% 3 / 30", "差评\n100% 30 / 30"]
    assert "服务 30" in page.shown("#companions li")
    assert page.shown("#excerpts mark") == ["差"] * 5
    assert len(set(page.shown("#excerpts li"))) == 5
    assert all(use.endswith("服务差，电话***，WiFi慢") for use in page.shown("#excerpts li"))
    page.click("早餐")
    assert page.shown("#excerpts mark") == ["早餐"] * 5
    page.all("#close")[0].click()
    assert page.shown("#detail") == []


def test_choosing_a_word_with_the_keyboard(page, reviews):
    page.open(reviews)
    first, second, *_ = page.shown("section button")
    page.press(Keys.TAB * 4)  # the two groups' links, the search box, and the first word
    assert page.focused().text == first
    page.press(Keys.DOWN, Keys.ENTER)
    assert page.shown("#word") == [second]
    assert page.focused().get_attribute("id") == "detail"
    page.press(Keys.ESCAPE)
    assert (page.shown("#detail"), page.focused().text) == ([], second)


def test_search(page, reviews):
    page.open(reviews)
    every, [box] = page.shown("section button"), page.all("#search")
    box.send_keys("ＷＩＦ", Keys.ENTER)
    assert (page.shown("section button"), page.shown("#word")) == (["wifi 慢", "wifi"], ["wifi 慢"])
    box.send_keys("x")
    assert (page.shown("section"), len(page.shown("#no-match"))) == ([], 1)
    box.send_keys(Keys.BACKSPACE * 4, "好评")
    rows = [*reviews.opinions["好评"], *reviews["好评"]]
    assert page.shown("section button") == [row.word for row in rows]
    box.send_keys(Keys.BACKSPACE * 2)
    assert (page.shown("section button"), page.shown("#no-match")) == (every, [])


@pytest.mark.parametrize("hostile", HOSTILE)
def test_words_labels_and_excerpts_stay_text(page, hostile):
    texts = [f"<i>{n} {hostile} <u>x" for n in range(9)] + ["hot green tea"] * 9
    analyzer = fastseg.Analyzer(split="whitespace")
    labels = [hostile] * 9 + ["~"] * 9
    page.open(fastseg.compare(texts, labels, examples=1, fdr=1, analyzer=analyzer), title=hostile)
    page.click(hostile)
    assert page.browser.title == hostile
    for place in "h1", "header a", "section h2", "#word", "#shares th", "#excerpts mark":
        assert hostile in page.shown(place)
    assert page.shown("#summary") == [f"{hostile}: in 9 of 9 texts"]
    assert page.shown("#companions li") == ["<u>x 9"]
    assert page.shown("#excerpts li")[0].endswith(f" {hostile} <u>x")
    assert (page.all("img, b, u"), len(page.all("script"))) == ([], 2)


def test_all_bars_have_one_scale(page):
    texts = ["tea"] * 40 + ["rum"] * 10 + ["gin"] * 30
    page.open(fastseg.compare(texts, [1] * 40 + [2] * 40))
    widths = [bar.rect["width"] for bar in page.all("section i:not(.elsewhere)")]
    assert [width / widths[0] for width in widths] == pytest.approx([1, 0.75, 0.25], abs=0.01)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_phone_needs_no_scrolling_sideways(page, language):
    long = "w" * 90
    result = fastseg.compare([long, "茶"], [long, "乙" * 90], fdr=1, examples=1)
    page.open(result, width=360, title=long, language=language)
    page.click(long)
    for element in page.all("html, #detail"):
        assert element.get_property("scrollWidth") <= 360
    assert page.shown("#excerpts mark") == [long]


@pytest.mark.parametrize("setting", [{"scripts": False}, {"media": "print"}])
def test_the_lists_show_without_scripts_and_in_print(page, reviews, setting):
    page.open(reviews, **setting)
    listed = [row.word for rows in [*reviews.values(), *reviews.opinions.values()] for row in rows]
    assert sorted(page.shown("section button")) == sorted(listed)
    assert not page.all("#search")[0].is_displayed()
