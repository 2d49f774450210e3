"""What `to_html` writes. tests/browser drives the page itself."""

import json
import pickle
import re
from pathlib import Path

import pytest

import fastseg
from corpora import reviews_of
from fastseg._display.paths import without_folders
from fastseg._engine.spool import Spool, rows_of
from fastseg._methods.comparing import uses as gathering

TEXTS = [f"第{n}次来，服务差，房间小" for n in range(40)] + [
    f"第{n}次来，早餐不错" for n in range(40)
]
LABELS = ["bad"] * 40 + ["good"] * 40


@pytest.fixture
def page(tmp_path):
    def write(result, **options):
        result.to_html(tmp_path / "a.html", **{"language": "en", **options})
        return (tmp_path / "a.html").read_text("utf-8")

    return write


def titles(html):
    return re.findall(r'class="title"><h[23]>(.*?)</h', html)


def uses(html):
    """For each listed word: how many texts were read, its companions and its excerpts."""
    data = json.loads(re.search(r'application/json">(.*?)</script>', html)[1])
    words = re.findall("<button>(.*?)</button>", html)
    groups = [*(data["opinions"] or {"uses": []})["uses"], *data["uses"]]  # in the page's order
    return dict(zip(words, (each for group in groups for each in group), strict=True))


def test_a_word_has_its_companions_and_uses_from_its_own_group(page):
    result = fastseg.compare([*TEXTS, "天气差"], [*LABELS, "good"], examples=5, terms=[])
    sample, companions, excerpts = uses(page(result))["差"]
    assert (sample, companions) == (40, [["服务", 40]])
    assert len({"".join(parts) for parts in excerpts} & set(TEXTS[:40])) == 5
    assert {word for _, word, _ in excerpts} == {"差"}


def test_only_examples_bring_text_into_a_pickle(page):
    plain, with_text = (fastseg.compare(TEXTS, LABELS, examples=n) for n in (0, 2))
    assert "次来，".encode() not in pickle.dumps(plain)
    assert "次来，" not in page(plain)
    assert "次来，" in page(with_text) == page(pickle.loads(pickle.dumps(with_text)))


def test_the_page_is_the_same_for_any_threads_and_kind_of_input(page):
    texts = reviews_of("neg")[:1500] + reviews_of("pos")[:1500]
    labels = ["neg"] * 1500 + ["pos"] * 1500
    one = page(fastseg.compare(texts, labels, threads=1, examples=5, terms=[]))
    assert one == page(fastseg.compare(iter(texts), labels, threads=3, examples=5, terms=[]))
    assert {len(excerpts) for _, _, excerpts in uses(one).values()} == {5}


def test_uses_come_from_all_over_a_large_group_and_rare_words_have_theirs(page):
    texts = [f"{n} tea{' gin' * (n % 2000 == 1999)}" for n in range(20_000)]
    texts += ["lemonade"] * 20_000
    found = uses(page(fastseg.compare(texts, ["x"] * 20_000 + ["y"] * 20_000, examples=5)))
    sample, _, excerpts = found["tea"]
    assert sample < 400
    assert max(int(before) for before, _, _ in excerpts) > 5000
    assert len(found["gin"][2]) == 5
    assert found["lemonade"][2] == [["", "lemonade", ""]]  # twice would tell no more


@pytest.mark.parametrize("typed", ["Tea", "ＴＥＡ", "chai"])
@pytest.mark.parametrize("before", ["", "steal。" * 9])
def test_a_long_text_gives_one_use_wherever_and_however_it_is_typed(page, typed, before):
    texts = [f"{before}{'天气好。' * 3000}第{n}家{typed}店，{typed}" for n in range(3)]
    options = {"examples": 5, "terms": [], "synonyms": {"chai": "tea"}, "fdr": 1}
    result = fastseg.compare(texts + ["rum"] * 30, [1] * 3 + [2] * 30, **options)
    assert [use[1:] for use in uses(page(result))["tea"][2]] == [[typed, f"店，{typed}"]] * 3


def test_only_a_little_of_a_long_text_is_cut_again(monkeypatch):
    sizes, cut = [], gathering._with_words

    def measured(recipe, batch):
        sizes.extend(len(passage.text) for passage in batch)
        return cut(recipe, batch)

    monkeypatch.setattr(gathering, "_with_words", measured)
    texts = [f"{n}。{'天气好。' * 1000}{word}" for word in ("Tea", "rum") for n in range(9)]
    result = fastseg.compare(texts, [1] * 9 + [2] * 9, examples=5, terms=[], duplicates=True)
    assert [row.word for row in result[1]] == ["tea"]
    assert 0 < sum(sizes) < 1000


def test_a_sample_as_on_spark_gives_the_uses_of_a_word_that_it_has_less_often_than_thought():
    with Spool(rows_of({1: ["hot tea", "rum"]})) as rows:
        found = gathering.gather(fastseg.Analyzer(), rows, {1: {"tea": 3}}, 5, 1)
    assert found == {1: {"tea": (1, [], [("hot ", "tea", "")])}}


@pytest.mark.parametrize("private", ["zhang(at)example.com", "138 0013 8000", "138*0013*8000"])
def test_a_part_of_something_private_is_no_companion(page, private):
    texts = [f"hot tea {private}"] * 9 + [f"rum {private}"] * 9
    options = {"examples": 1, "duplicates": True, "terms": [], "numbers": True}
    result = fastseg.compare(texts, [1] * 9 + [2] * 9, **options)
    assert uses(page(result))["tea"][1:] == [[["hot", 9]], [["hot ", "tea", " ***"]]]


def test_listed_words_are_masked_and_keep_their_own_figures(page):
    texts = ["wx13800138000 wx13900139000", "wx13800138000", "a@example.com"]
    html = page(fastseg.compare(texts, [1, 1, 2], fdr=1, drop=None, terms=[], examples=1))
    assert re.findall("<button>(.*?)</button>", html) == ["wx***", "wx***", "***"]
    assert '"counts":[[[0,2]],[[0,1]],[[1,1]]]' in html
    assert not re.search("00138|00139|example", html)


def test_a_private_word_is_no_companion(page):
    texts = ["tea wx13800138000 hot"] * 9 + ["rum wx13800138000 ice"] * 9
    result = fastseg.compare(texts, [1] * 9 + [2] * 9, examples=1, duplicates=True, terms=[])
    assert uses(page(result))["tea"][1:] == [[["hot", 9]], [["", "tea", " wx*** hot"]]]


def test_it_says_what_was_left_out(page):
    with pytest.warns(UserWarning, match="no text"):
        result = fastseg.compare([*TEXTS, " ", "茶"], [*LABELS, "empty", "tiny"])
    html = page(result)
    assert "81 texts in 3 groups" in html
    assert "Rows with no text: 1" in html
    assert "Groups with no text: empty" in html
    assert "too few texts to list words: tiny" in html
    assert "没有文本的组：empty" in page(result, language="zh")


def test_no_words_is_an_answer(page):
    assert "No word sets any of these" in page(fastseg.compare(["茶", "酒"], [1, 2], examples=5))


@pytest.mark.parametrize(
    ("labels", "order"),
    [
        (["10", "9", None], ["9", "10", "(no label)"]),
        (["2024-01", "2024-02", "2024-03"], ["2024-01", "2024-02", "2024-03"]),
        (["low", "middle", "high"], ["low", "middle", "high"]),
    ],
)
def test_the_order_of_groups(page, labels, order):
    assert titles(page(fastseg.compare(["tea", "rum", "gin ale"], labels, fdr=1))) == order


def test_of_many_groups_the_fullest_come_first(page):
    texts = [f"tea{n}" for n in range(19)] + ["gin ale"]
    assert titles(page(fastseg.compare(texts, [f"g{n}" for n in range(20)], fdr=1)))[0] == "g19"


def test_groups_that_are_compared_stay_together(page):
    result = fastseg.compare(["tea", "rum", "gin", "ale"], [2, 2, 1, 1], within=[*"xyxy"], fdr=1)
    assert titles(page(result)) == ["x / 1", "x / 2", "y / 1", "y / 2"]


def test_groups_have_one_order_in_every_stratum(page):
    result = fastseg.compare(["tea", "rum", "gin", "ale"], [*"baab"], within=[*"yyxx"], fdr=1)
    assert titles(page(result)) == ["y / b", "y / a", "x / b", "x / a"]


def test_periods_ascend_though_the_first_stratum_lacks_one(page):
    months = ["2024-02", "2024-03", "2024-01", "2024-02"]
    result = fastseg.compare(["tea", "rum", "gin", "ale"], months, within=[*"xxyy"], fdr=1)
    assert [title[4:] for title in titles(page(result))] == months


@pytest.mark.parametrize(
    ("paths", "shown"),
    [
        (["/home/me/q3/a.csv", "/home/me/q3/b.csv"], ["a.csv", "b.csv"]),
        (["/home/me/q3/a.csv", "/home/me/q4/a.csv"], ["q3/a.csv", "q4/a.csv"]),
        ([r"C:\客户\甲.csv", r"C:\客户\乙.csv"], ["甲.csv", "乙.csv"]),
        ([r"\\host\share\x\a.csv", r"D:\me\b.csv"], ["a.csv", "b.csv"]),
        (["/home/me/q3/a.csv", "/mnt/client/q4/a.csv"], ["q3/a.csv", "q4/a.csv"]),
        (["./client/a.csv", "client/b.csv"], ["a.csv", "b.csv"]),
        (["../client/a.csv", "b.csv"], ["a.csv", "b.csv"]),
        (["2023/a.csv", "2024/b.csv"], ["2023/a.csv", "2024/b.csv"]),
    ],
)
def test_files_are_shown_without_the_folders_that_they_are_kept_in(paths, shown):
    assert list(without_folders(paths, ["file"]).values()) == shown
    labels = [(path, "a/b") for path in paths]
    assert list(without_folders(labels, ["file", "x"]).values()) == [(x, "a/b") for x in shown]


def test_charts_show_no_folders():
    pytest.importorskip("matplotlib")
    texts, files = ["tea", "rum"], [Path("/home/me/a.csv"), Path("/home/me/b.csv")]
    for result in fastseg.compare(texts, files, fdr=1), fastseg.count(texts, files):
        assert [axes.get_title("left") for axes in result.plot().axes] == ["a.csv", "b.csv"]


@pytest.mark.parametrize("fdr", [0.05, 1])
def test_it_says_how_many_more_words_passed(page, fdr):
    texts = reviews_of("neg")[:300] + reviews_of("pos")[:300]
    cut, whole = (
        fastseg.compare(texts, [1] * 300 + [2] * 300, top, fdr=fdr, terms=[]) for top in (3, None)
    )
    more = [f"{len(words) - 3:,}" for words in whole.values() if len(words) > 3]
    assert re.findall(r">([\d,]+) more words passed", page(cut)) == more
    assert "more words passed<" not in page(whole)


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("没有其他好吃", "没有其他好吃"),
        ("不是很贵，但不如上次好吃了", "不如上次好吃"),
        ("比不上<b>以前</b>好吃", "比不上以前好吃"),
        ("不贵，不好吃", "不好吃"),
        ("不贵 难吃", "难吃"),
    ],
)
def test_an_excerpt_marks_the_negator(page, text, marked):
    options = {"fdr": 1, "examples": 1, "synonyms": {"难吃": "不好吃"}}
    result = fastseg.compare([text, "茶"], [1, 2], **options)
    assert uses(page(result))["不好吃"][2][0][1] == marked


def test_a_stored_result_has_its_page(page):
    stored = pickle.loads((Path(__file__).parents[1] / "inputs/comparison2.pickle").read_bytes())
    html = page(stored)
    assert list(uses(html)) == list(dict.fromkeys(r.word for rows in stored.values() for r in rows))
    assert "More words may have passed than are listed" in html


def test_a_chart_has_the_same_order():
    pytest.importorskip("matplotlib")
    result = fastseg.compare(["tea", "rum", "gin", "ale"], [2, 2, 1, 1], within=[*"xyxy"], fdr=1)
    shown = [axes.get_title("left") for axes in result.plot(language="en").axes]
    assert shown == ["x / 1", "x / 2", "y / 1", "y / 2"]


def test_a_result_of_an_earlier_release_has_its_lists(page):
    html = page(fastseg.Comparison({"x": [("tea", 3.0, 0.5, 0.25)]}, {"x": 4}))
    assert uses(html) == {"tea": [0, [], []]}


@pytest.mark.parametrize("examples", [-1, 101])
def test_examples_are_checked(examples):
    with pytest.raises(ValueError, match="from 0 to 100"):
        fastseg.compare(TEXTS, LABELS, examples=examples)


def test_half_an_emoji_in_a_word_does_no_harm(page):
    analyzer = fastseg.Analyzer(split="whitespace")
    result = fastseg.compare(["tea \ud83d", "rum"], [1, 2], fdr=1, examples=1, analyzer=analyzer)
    assert uses(page(result))["tea"][2] == [["", "tea", ""]]
