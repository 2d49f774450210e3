"""A category counts its words as `only` finds them, given the words of all the categories."""

import datetime
import pickle
import random
import tracemalloc
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pytest

import corpora
import fastseg
from fastseg import Analyzer, tally
from fastseg._engine import parallel
from fastseg._engine.rows import read_texts
from fastseg._engine.stages import Spelling
from fastseg._methods.tallying import Tallier

TEXTS = ["用大数据分析数据库里的数据", None, "", "云计算和Vue.js，云平台"]
CATEGORIES = {"甲": ["大数据", "云计算", "云平台"], "乙": ["数据", "vue"], "丙": ["区块链"]}
EXTRA = ["不太好吃，木有发票，not good", "用Vue.js和spring-boot，C++", "IT運維，沒有發票 a@qq.com"]
EXTRA_WORDS = ["好吃", "太", "没有", "发票", "good", "Vue", "vue.js", "C", "it", "运维", "qq"]


def test_a_row_for_each_text():
    table = tally(TEXTS, CATEGORIES)
    assert table.labels is None and table.categories == ["甲", "乙", "丙"]
    assert table.columns == {
        "texts": [1, 0, 1, 1],
        "words": [len(words) for words in Analyzer().batch(TEXTS)],
        "甲": [1, 0, 0, 2],
        "乙": [1, 0, 0, 1],
        "丙": [0, 0, 0, 0],
    }
    assert len(tally(TEXTS[0], CATEGORIES)) == 1
    assert tally([], CATEGORIES)["甲"] == tally([], CATEGORIES, by=[])["甲"] == []


def test_a_row_for_each_group():
    table = tally(TEXTS, CATEGORIES, by=["b", None, "a", "b"], documents=True)
    assert table.labels == ["b", None, "a"]
    assert (table["texts"], table["甲"], table["丙"]) == ([2, 0, 1], [2, 0, 0], [0, 0, 0])


def test_each_word():
    words = {"甲": ["大数据", "数据", "AI"], "乙": ["ai", "人工智能", "数据", "words"]}
    table = tally(
        "大数据，数据，Ai，人工智能，words", words, each_word=True, synonyms=["AI, 人工智能"]
    )
    assert list(table.columns.items())[2:] == [
        ("大数据", [1]),
        ("数据", [1]),
        ("AI", [2]),
        ("words.1", [1]),
    ]


def test_the_longest_word_wins_over_all_the_categories():
    texts = ["收入不稳定", "收入稳定，工作不稳定"]
    words = {"正": ["稳定"], "负": ["不稳定"], "工作": ["不稳定", "工作"]}
    for negation in False, True:
        table = tally(texts, words, negation=negation)
        assert (table["正"], table["负"], table["工作"]) == ([0, 1], [1, 1], [1, 2])
    each = tally(texts, words, each_word=True)
    assert (each["稳定"], each["不稳定"], each["工作"]) == ([0, 1], [1, 1], [0, 1])


@pytest.mark.parametrize(("text", "word"), [("餅乾", "干"), ("瞭解", "了"), ("乾燥", "干")])
def test_a_character_that_is_simplified_by_its_neighbour(text, word):
    assert tally(text, {"a": [word]}, keep_inside=True)["a"] == [1]
    assert fastseg.count(text, only=[word], keep_inside=True).total() == 1
    assert "x" in Analyzer(synonyms={word: "x"}, keep_inside=True)(text)


def test_no_word_counts_inside_a_stop_phrase():
    texts = ["此用户未填写评价内容", "评价很高"]
    assert tally(texts, {"a": ["评价"]}, stop_words=texts[:1])["a"] == [0, 1]


def test_a_negated_use_does_not_count():
    texts = ["好吃，不好吃，不太好吃", "没有以前好吃", "没有发票很麻烦", "not very good, good"]
    table = tally(texts, {"好": ["好吃", "good"], "坏": ["麻烦", "不好吃"]}, negation=True)
    assert (table["好"], table["坏"]) == ([1, 0, 0, 1], [1, 0, 1, 0])


def test_negation_reads_markup_once():
    texts = ["不是&lt;b&gt;好吃", "不<b>好吃</b>", "不&lt;br&gt;好吃"]
    assert tally(texts, {"a": ["好吃", "br"]}, negation=True)["a"] == [1, 0, 2]


@pytest.mark.parametrize("options", [{"only": ["a"]}, {"ngrams": 2}])
def test_options_that_mean_nothing_here_are_refused(options):
    with pytest.raises(ValueError, match=f"leave out {next(iter(options))}"):
        tally(TEXTS, CATEGORIES, **options)


def random_case(seed):
    """Real lines, with overlapping pieces of them as the words."""
    chosen = random.Random(seed)
    texts = [line[:150] for line in chosen.sample(corpora.reviews(), 25)] + EXTRA
    texts.append("".join(texts))
    pool = [*Analyzer(search=True)(texts[-1][:600]), *EXTRA_WORDS * 3]
    for start in chosen.sample(range(600), 200):
        pool.append(texts[-1][start : start + chosen.randint(1, 4)].strip() or "的")

    def some(count):
        return frozenset(chosen.sample(pool, count))

    choices = {
        "split": ["words", "words", "jieba"],
        "model": [None, None, "general"],
        "keep": [None, some(40)],
        "keep_inside": [False, False, True],
        "synonyms": [None, {"木有": "没有", "不错": "好吃", "酒店": "发票"}],
        "stop_words": [None, fastseg.stop_words("zh", "en", some(20))],
        "negation": [False, True],
        "drop": [(), "email"],
        "pos": [None, None, "n*"],
        "min_length": [1, 2],
        "lowercase": [False, True],
        "punctuation": [False, True],
    }
    options = {name: chosen.choice(values) for name, values in choices.items()}
    return (
        texts,
        {name: some(size) for name, size in zip("abc", (5, 60, 200), strict=True)},
        options,
    )


def uses(analyzer, text):
    """With negation, those that it leaves as they are."""
    found = set(analyzer.locate(text)) & set(analyzer.replace(negation=False).locate(text))
    return [word for word, _, _ in found]


@pytest.mark.parametrize("seed", range(24))
def test_a_category_counts_as_only_does(seed, monkeypatch):
    texts, categories, options = random_case(seed)
    analyzer = Analyzer(**options)
    expected = {"texts": [1] * len(texts), "words": list(map(len, analyzer.batch(texts)))}
    only = analyzer.replace(only=frozenset().union(*categories.values()))
    spelling = Spelling(only.options)
    found = [list(map(spelling.key, uses(only, text))) for text in texts]
    assert options["negation"] or sum(map(len, found)) == only.count(texts).total()
    for name, words in categories.items():
        keys = {key for _, key in spelling.resolved(words)}
        expected[name] = [sum(key in keys for key in each) for each in found]
    assert sum(expected["c"]) > 0
    assert tally(texts, categories, analyzer=analyzer).columns == expected

    monkeypatch.setattr(parallel, "COUNT_PART", 1 + seed * 7)
    assert tally(pa.array(texts), categories, threads=3, **options).columns == expected
    by = [row % 3 for row in range(len(texts))]
    for documents in (False, True):
        table = tally(texts, categories, by, documents=documents, threads=2, analyzer=analyzer)
        for name, figures in expected.items():
            figures = list(map(bool, figures)) if documents and name != "words" else figures
            assert table[name] == [sum(figures[group::3]) for group in range(3)]


@pytest.mark.parametrize("negation", [False, True])
def test_a_text_of_many_windows(negation):
    text, words = "好吃，不好吃。" * 5000, {"好": ["好吃"]}
    assert tally([text, text], words, negation=negation)["好"] == [5000 * (2 - negation)] * 2
    assert tally([text, text], words, [0, 0], documents=True, negation=negation)["好"] == [2]


def test_memory_does_not_grow_with_the_texts():
    def peak(count):
        texts = read_texts(TEXTS[0] * 50 + str(n) for n in range(count))
        tracemalloc.start()
        for _ in tallier.by_row(texts, threads=1):
            pass
        _, most = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        return most

    tallier = Tallier(Analyzer(), CATEGORIES)
    peak(1)
    assert peak(20_000) < 1.2 * peak(5_000)


def test_tables():
    texts = pd.Series(TEXTS, index=[7, 5, 3, 1])
    table = tally(texts, {"word": ["数据"], "group": ["云平台"]})
    for each in (table, pickle.loads(pickle.dumps(table))):
        assert each == table
        assert each.to_pandas()["word"].to_dict() == {7: 2, 5: 0, 3: 0, 1: 0}
    assert table.to_arrow().schema == pa.schema(
        dict.fromkeys(["texts", "words", "word", "group.1"], pa.int64())
    )
    groups = tally(texts, CATEGORIES, by=pd.Series(list("xxyy"), index=[1, 3, 5, 7]))
    assert groups != table
    assert groups.to_pandas().set_index("group")["甲"].to_dict() == {"y": 1, "x": 2}
    assert groups.to_arrow()["group"].to_pylist() == ["y", "x"]


def test_display():
    table = tally(["数据"] * 2000, {"<b>": ["数据"]}, by=["<i>"] * 1999 + [None])
    assert repr(table) == "<CategoryCounts of 2 rows, 'texts': 2,000, 'words': 2,000, '<b>': 2,000>"
    html = table._repr_html_()
    assert "&lt;b&gt;" in html and "&lt;i&gt;" in html and "1,999" in html
    assert tally(["数据"] * 2000, CATEGORIES)._repr_html_().count("<tr>") == 61


def test_dates_are_drawn_as_a_line_in_time_order():
    days = [datetime.date(2024, month, 1) for month in (3, 1, 2)]
    table = tally(["数据", "茶", "数据，茶"], {"data": ["数据"]}, by=days)
    [line] = table.plot().axes[0].lines
    assert list(line.get_ydata()) == [0, 5000, 10_000]


def test_a_stored_table_opens():
    data = (Path(__file__).parent.parent / "inputs" / "format3_tally.pickle").read_bytes()
    columns = {"texts": [2, 1], "words": [9, 0], "云": [1, 0]}
    assert pickle.loads(data) == fastseg.CategoryCounts(["甲", None], columns, per_document=True)
