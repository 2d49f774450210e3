import json
import re
from pathlib import Path

import jieba.analyse
import pyarrow.parquet as pq
import pytest

import corpora
from fastseg import analyse
from fastseg._core.normalizing import fold_script

AS_JIEBA = "--split jieba --punctuation"


def rows_of(output):
    rows = (line.split("\t") for line in output.splitlines())
    return [(name, word, float(weight)) for name, word, weight in rows]


@pytest.mark.parametrize(
    ("flags", "extract", "options"),
    [
        ("", jieba.analyse.extract_tags, {}),
        ("--top 3 --pos ns,n", jieba.analyse.extract_tags, {"topK": 3, "allowPOS": ["ns", "n"]}),
        ("--method textrank", jieba.analyse.textrank, {}),
    ],
)
def test_each_file_is_a_document(cli, flags, extract, options):
    texts = {"a.txt": "\n".join(corpora.news()[:20]), "b.txt": "\n".join(corpora.reviews()[:20])}
    cli.write("a.txt", texts["a.txt"])
    cli.write("b.txt", texts["b.txt"].encode("gb18030"))
    assert rows_of(cli(f"keywords a.txt b.txt {AS_JIEBA} {flags}")) == [
        (name, *pair) for name in texts for pair in extract(texts[name], withWeight=True, **options)
    ]


def test_each_row_is_a_document(cli):
    cli.write("idf.txt", "机器学习 8\nPython 2\npython 4\n")
    flags = "--user-dict skills.txt --stop-words jobs_stop.txt --idf idf.txt --top 1"
    output = cli(f"keywords jobs.csv --column 描述 {flags}")
    assert [line.split("\t")[:2] for line in output.splitlines()] == [
        ["1", "机器学习"],
        ["2", "机器学习"],
        ["3", "Node.js"],
        ["4", "python"],
    ]


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("method", ["tfidf", "textrank"])
def test_on_plain_text_the_weights_are_those_of_analyse(cli, method, threads):
    lines = [*corpora.sample(1500), "", "，".join(corpora.news()[:800]), "北京"]
    texts = [re.sub("[^\u4e00-\u9fa5，。]", "", line) for line in lines]
    texts = list(map(fold_script, texts))  # traditional text is not cut as jieba cuts it
    table = "".join(json.dumps({"t": text}) + "\n" for text in texts)
    flags = f"--method {method} --threads {threads} --top 70"
    flags += " --split jieba" * (method == "textrank")  # only then does tagging change the cut
    assert rows_of(cli(f"keywords --column t {flags}", stdin=table)) == [
        (str(row), *pair)
        for row, text in enumerate(texts, 1)
        for pair in getattr(analyse, method)(text, 70, withWeight=True)
    ]


def words_of(cli, text, flags=""):
    return [word for _, word, _ in rows_of(cli(f"keywords {flags}", stdin=text))]


def test_punctuation_is_no_keyword(cli):
    assert sorted(words_of(cli, "{%#新品#%} 上市 --- 2018")) == ["2018", "上市", "新品"]


def test_the_word_options_apply(cli):
    cli.write("keep.txt", "IT\nC\nSpring Boot\n")
    text = "The IT 会C和Spring Boot 2018"
    assert words_of(cli, text) == ["Spring", "Boot", "2018"]
    flags = "--keep keep.txt --lowercase --no-numbers"
    assert words_of(cli, text, flags) == ["it", "c", "spring boot"]
    assert words_of(cli, text, "--only keep.txt") == ["IT", "C", "Spring Boot"]
    assert words_of(cli, "電池續航不好", "--simplify --ngrams 2") == ["电池 续航", "续航 不好"]
    flags = "--split whitespace --method textrank --min-length 1 --top 1"
    assert words_of(cli, "甲 乙 丙 乙 丁", flags) == ["乙"]


@pytest.mark.parametrize("flags", ["--lowercase", "--simplify", "--social", "--drop url"])
def test_textrank_measures_distance_in_tokens_however_they_are_respelled(cli, flags):
    text = "Ｘ模型，，，數據，，，，清洗"
    assert len(words_of(cli, text, f"--method textrank {flags}")) == 2


def test_blank_rows_keep_their_place(cli):
    table = 't\n北京\n""\n上海\n'
    assert cli("cut --column t", stdin=table) == "北京\t北京\n\t\n上海\t上海\n"
    assert [row[:2] for row in rows_of(cli("keywords --column t", stdin=table))] == [
        ("1", "北京"),
        ("3", "上海"),
    ]


def test_no_keywords_is_an_empty_table(cli):
    cli("keywords --column t -o a.parquet", stdin="")
    assert list(map(str, pq.read_schema("a.parquet").types)) == ["int64", "string", "double"]


def test_a_terminal_gets_a_table(cli):
    assert "weight" in cli("keywords", stdin="北京欢迎你", terminal=True)


def test_flags_that_do_not_fit(cli):
    assert "--method tfidf" in cli.error("keywords --method textrank --idf skills.txt")
    assert "no word has the tag N" in cli.error("keywords --pos N")
    assert "one --column" in cli.error("keywords jobs.csv --column 1 --column 2")


def test_keywords_that_need_escaping_get_it_in_every_format(cli):
    cli.write("t.csv", 't\n"a\tb"\n=1+a\n')
    line = "keywords t.csv --column t --split none --threads 2"
    assert [row.split("\t")[1] for row in cli(line).splitlines()] == ["a\\tb", "=1+a"]
    cli(line, "-o", "out.csv")
    assert ",'=1+a," in Path("out.csv").read_text("utf-8")


def test_a_stop_word_in_a_file_names_no_built_in_list(cli):
    cli.write("stops.txt", "en\nzh\n")
    rows = cli("keywords --stop-words stops.txt", stdin="because en 我们").splitlines()
    assert {row.split("\t")[1] for row in rows} == {"because", "我们"}


def test_rows_keep_their_numbers_when_some_are_dropped_or_divided(cli):
    cli.write("a.csv", "t,keep\n绿茶,no\n红茶。白酒,yes\n")
    cli.write("b.csv", "t,keep\n,yes\n咖啡,no\n牛奶,yes\n")
    cli.write("c.txt", "红茶。白酒\n\n牛奶\n")

    def found(flags):
        return [line.split("\t")[:-1] for line in cli.run(f"keywords {flags}")[1].splitlines()]

    tables = "a.csv b.csv --column t --where keep=yes"
    assert sorted(found(tables)) == [["2", "白酒"], ["2", "红茶"], ["5", "牛奶"]]
    units = [["2", "1", "红茶"], ["2", "2", "白酒"], ["5", "4", "牛奶"]]
    assert found(f"{tables} --unit sentence") == units
    units = [["c.txt", "1", "红茶"], ["c.txt", "2", "白酒"], ["c.txt", "3", "牛奶"]]
    assert found("c.txt --unit sentence") == units
