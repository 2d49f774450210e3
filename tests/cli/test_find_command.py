"""`fastseg find`."""

import csv
import json
import random
import re
from collections import Counter

import pytest

import corpora
import fastseg
from fastseg._core.text_column import TextColumn
from fastseg._engine.source import Passage
from fastseg._methods.concordance import Concordance


def rows(output):
    return [line.split("\t") for line in output.splitlines()]


def find(cli, line, *more, **options):
    """The uses, and the remark if there is one."""
    status, out, err = cli.run(f"find {line}", *more, **options)
    assert status == 0, err
    return rows(out), err


def test_places_and_both_sides(cli):
    cli.write("a.txt", "北京大学\n\n我爱北京，也住北京")
    assert find(cli, "北京 a.txt --context 2")[0] == [
        ["a.txt", "3", "我爱", "北京", "，也"],
        ["a.txt", "3", "也住", "北京", ""],
    ]
    assert len(rows(cli("find 北京 a.txt --top 1"))) == 1


def test_in_a_table(cli):
    cli.write("a.csv", "城,组,甲,乙\n沪,一,上海,去北京\n\n京,,北京好,上海")
    cli("find 北京 a.csv --column 甲 --column 乙 --by 组 -o out.jsonl")
    with open("out.jsonl", encoding="utf-8") as file:
        first, second = map(json.loads, file)
    assert first == {
        **{"file": "a.csv", "row": 2, "column": "乙", "group": "一"},
        **{"before": "去", "word": "北京", "after": ""},
    }
    assert (second["row"], second["column"], second["group"]) == (4, "甲", None)
    assert rows(cli("find 北京 a.csv --column 乙 --by 城 --by 组"))[0][2] == "沪 / 一"


@pytest.mark.parametrize("suffix", ["parquet", "xlsx", "csv", "jsonl"])
def test_every_format_in_and_out(cli, suffix):
    cli.write("a.csv", "文\n😀é北京，北京\n上海\n")
    cli(f"cut a.csv --column 文 -o b.{suffix}")
    cli(f"find 北京 b.{suffix} --column 文 --context 2 -o c.{suffix}")
    assert [row[2:5] for row in rows(cli(f"cut c.{suffix} --column word"))] == [
        ["😀é", "北京", "，北"],
        ["京，", "北京", ""],
    ]
    find(cli, f"广州 b.{suffix} --column 文 -o none.{suffix}")
    assert cli(f"count none.{suffix} --column word") == ""


SCRAPS = re.findall(
    r"\S+",
    """北京 北京大学 大数据 庞大数据 外送 另外送了 外卖 不 没有 以前 好吃 太 笑不出来 干净 很 的
    ， 。 ！ ＋ 電腦 电脑 餅乾 饼干 乾隆 意味著 瞭解 ⽤⼾ \uf9f4 北\u200b京 😀 👩‍🎨 𠮷
    Java ＪＡＶＡ java JS Vue.js C++ B/S max_retries not good don’t 3.5% １２：３０ 二〇〇八年
    İstanbul ΟΔΟΣ Москва e\u0301 ﬁne 𝐀𝐈 \u212a @小明 #话题# [微笑] a@b.cn http://a.cn/x
    <b> </b> <br> &amp; &#25151;间 &#x9905;乾""",
)
CHOICES = {
    "split": ["jieba", "whitespace", "none", re.compile("[，。]")],
    "hmm": [False],
    "model": ["general"],
    "keep": [["大数据", "Vue", "不好"]],
    "keep_inside": [True],
    "social": [True],
    "search": [True],
    "simplify": [True],
    "lowercase": [True],
    "synonyms": [{"外送": "外卖", "js": "JavaScript", "电脑": "计算机"}],
    "negation": [True],
    "ngrams": [2, (1, 3)],
    "stop_words": ["zh"],
    "only": [["北京", "java", "電腦", "外卖"]],
    "pos": ["n*,eng"],
    "drop": ["url,emoji"],
    "min_length": [2],
    "numbers": [False],
    "punctuation": [True],
}


def some_analyzer(chance):
    while True:
        names = chance.sample(sorted(CHOICES), chance.randint(0, 5))
        try:
            return fastseg.Analyzer(**{name: chance.choice(CHOICES[name]) for name in names})
        except ValueError:  # these options don't go together
            continue


def uses_of(analyzer, word, texts, context=3):
    found = Concordance(analyzer, word)
    passage = Passage("", None, range(len(texts)), {"": texts}, None)
    batches = found.batches([passage], ["row"], context, 1)
    return [use for batch in batches for use in zip(*batch, strict=True)]


@pytest.mark.parametrize("seed", range(40))
def test_every_word_has_the_uses_that_are_counted(seed):
    chance = random.Random(seed)
    analyzer = some_analyzer(chance)
    texts = ["".join(chance.choices([*SCRAPS, " "], k=chance.randint(0, 5))) for _ in range(30)]
    texts += ["没有以前好吃", "餅乾", chance.choice(corpora.reviews())[:30]]
    expected = {word: [] for word in analyzer.count(texts)}
    for row, text in enumerate(texts):
        for word, start, end in analyzer.locate(text):
            before = text[max(start - 3, 0) : start]
            expected[word].append((row, before, text[start:end], text[end : end + 3]))
    for word, count in analyzer.count(texts).items():
        uses = uses_of(analyzer, word, TextColumn(texts))
        assert (len(uses), uses) == (count, expected[word]), (analyzer, word)


def test_a_variant_is_a_use_of_its_usual_spelling_which_may_be_longer():
    texts = ["不太新鲜"] * 4 + ["不新鲜", "很好", "不错", "好吃"]
    result = fastseg.compare(texts, [*"甲甲甲甲甲乙乙乙"], fdr=1)
    [(word, _, share, _)] = result["甲"]
    assert (word, share) == ("不太新鲜", 1)
    assert [use[2] for use in uses_of(result.analyzer, word, texts)] == texts[:5]


def test_places_in_a_long_text_of_utf8(cli):
    text = "".join(f"{number}é😀北\u200b京。" for number in range(5000))
    cli.write("a.csv", f"文\n{text}")
    uses = rows(cli("find 北京 a.csv --column 文 --context 3"))
    assert [use[2:4] for use in uses] == [[f"{n % 10}é😀", "北\u200b京"] for n in range(5000)]


@pytest.mark.parametrize("flags", ["", "--negation --lowercase", "--ngrams 1,2", "--search"])
def test_the_command_agrees_with_count(cli, flags):
    cli.write("a.txt", "\n".join(corpora.reviews()[::400]))
    counted = rows(cli(f"count a.txt {flags}"))
    for word, count in counted[: len(counted) // 5 : len(counted) // 25]:
        assert len(find(cli, f"{flags} --", word, "a.txt")[0]) == int(count), word


@pytest.mark.parametrize(
    ("word", "flags", "found"),
    [
        ("java", "", ["java"]),
        ("Java", "", ["Java"]),
        ("ＪＡＶＡ", "", ["ＪＡＶＡ"]),
        ("Java", "--lowercase", ["Java", "ＪＡＶＡ", "java"]),
        ("js", "--synonyms same.txt", ["JS", "JavaScript"]),
        ("不干净", "", []),
        ("不干净", "--negation", ["不干净"]),
        ("干净", "", ["干净", "干净"]),
        ("干净", "--negation", ["干净"]),
        ("大数据", "", []),
        ("大数据", "--terms terms.txt", ["大数据"]),
        ("电脑", "", []),
        ("电脑", "--simplify", ["電腦"]),
        ("電腦", "--simplify", ["電腦"]),
    ],
)
def test_the_options_spell_the_word_but_it_never_changes_them(cli, word, flags, found):
    cli.write("same.txt", "js => javascript")
    cli.write("terms.txt", "大数据")
    text = "Java，ＪＡＶＡ，java，JS，JavaScript，不干净，干净，大数据，庞大数据，電腦"
    assert [row[-2] for row in find(cli, flags, word, stdin=text)[0]] == found


def test_the_other_words_that_hold_it(cli):
    uses, said = find(cli, "慢", stdin="太慢了\n速度慢\n超慢\n太慢了")
    assert uses == []
    assert "not among the words" in said
    assert "太慢 (2), 超慢 (1), 速度慢 (1)" in said
    uses, said = find(cli, "java", stdin="java，Java，JavaScript，Java")
    assert len(uses) == 1
    assert said.endswith("apart: Java (2), JavaScript (1)\n")
    assert "電腦 (1)" in find(cli, "电脑", stdin="電腦")[1]
    assert "and 5 more (5)" in find(cli, "x", stdin=" ".join(f"x{n}" for n in range(15)))[1]
    assert "cut as 大 / 数据" in find(cli, "大数据", stdin="大数据")[1]
    assert "not among the words" in find(cli, "的 --stop-words zh", stdin="我的")[1]


def test_a_word_that_is_cut_apart_is_not_made_one(cli):
    cli.write("a.csv", "组,文\n甲,太差了\n甲,服务太差\n甲,太差\n乙,很好")
    counted = dict(rows(cli("count a.csv --column 文")))
    assert len(find(cli, "太差 a.csv --column 文")[0]) == int(counted["太差"]) < 3


@pytest.mark.parametrize(
    "flags", ["", "--duplicates", "--no-duplicates", "--within 城", "--column 城", "--no-terms"]
)
def test_it_agrees_with_compare(cli, flags):
    frames = ["熟悉{}架构", "有{}开发经验", "负责公司的{}和网关", "了解{}、容器", "参与{}改造"]
    ours = [frame.format(term) for term in ["大数据", "Spring Boot"] for frame in frames]
    ours += [
        "太差了",
        "服务太差",
        "太差",
        "太差",
        *["大数据平台的日常维护以及各类报表的开发和优化工作"] * 3,
    ]
    theirs = ["管理数据，喜欢学习", "不喜欢加班", "庞大数据", "会springboot", ""]
    table = [f"京,甲,{text}" for text in ours] + [f"京,乙,{text}" for text in theirs]
    cli.write("t.csv", "\n".join(["城,组,文", *table]))
    flags = f"t.csv --column 文 --by 组 {flags}"
    sizes = {"甲": 17 if "--duplicates" in flags else 14 if "--no-dup" in flags else 15}
    sizes["乙"] = 5 if "--column 城" in flags else 4
    ranked = rows(cli.run(f"compare {flags} --fdr 1 --top 4")[1])
    assert len(ranked) == 8
    for *_, group, word, _, share, _ in ranked:
        uses = {
            (use[1], use[-4][-1]) for use in find(cli, "", word, *flags.split(), "--compare")[0]
        }
        assert Counter(label for _, label in uses)[group] == round(float(share) * sizes[group])


def test_it_is_safe_to_look_at(cli):
    text = "=cmd()北京\x1b[2J[red]\n" * 25
    status, out, err = cli.run("find 北京", stdin=text, terminal=True)
    assert (status, "\x1b" in out, out.count("[red]")) == (0, False, 20)
    assert "20 of 25 uses" in err
    cli("find 北京 -o out.csv", stdin=text)
    with open("out.csv", encoding="utf-8-sig") as file:
        assert {row["before"] for row in csv.DictReader(file)} == {"'=cmd()"}


def test_failures(cli):
    assert "give a word" in cli.error("find", "", "jobs.csv")
    assert "for --compare" in cli.error("find 数据 jobs.csv --column 2 --no-duplicates")
    assert "not a pipe" in cli.error("find 数据 --compare --column 1 --by 2", stdin="a,b\n1,2")
    cli.write("bad.txt", "好\n".encode() * 3 + b"\xff")
    assert "bad.txt: line 4" in cli.error("find 数据 bad.txt --encoding utf-8")
