"""`fastseg terms` and `fastseg find`."""

import csv
import json
from collections import Counter

import pytest

import corpora

FRAMES = ["熟悉{}架构", "有{}开发经验", "负责公司的{}和网关", "了解{}、容器", "参与{}改造"]
TERMS = ["大数据", "Spring Boot", "C端"]
LINES = [frame.format(term) for term in TERMS for frame in FRAMES]


def rows(output):
    return [line.split("\t") for line in output.splitlines()]


def counts(output):
    return {word: int(count) for word, count, *_ in rows(output)}


@pytest.fixture
def postings(cli):
    cli.write("t.txt", "\n".join(LINES))
    others = ["管理数据，喜欢学习", "不喜欢加班", "庞大数据"]
    table = [f"甲,{line}" for line in LINES] + [f"乙,{line}" for line in others]
    cli.write("t.csv", "\n".join(["组,描述", *table]))


def test_terms_of_files_pipes_and_tables(cli, postings):
    output = cli("terms t.txt")
    assert counts(output) == dict.fromkeys(TERMS, 5)
    assert cli("terms", stdin="\n".join(LINES)) == output
    assert cli("terms t.txt --top 1") == output.splitlines(keepends=True)[0]
    assert counts(cli("terms t.csv --column 描述")) == counts(output)
    assert "Spring Boot" in cli("terms t.txt", terminal=True)


@pytest.mark.parametrize("name", ["out.txt", "out.tsv", "out.csv"])
@pytest.mark.parametrize("flag", ["--user-dict", "--keep"])
def test_the_output_loads_as_a_word_list(cli, postings, flag, name):
    cli(f"terms t.txt -o {name}")
    cli.write("more.txt", "\n".join([*LINES, "word count"]))
    counted = counts(cli(f"count more.txt {flag} {name}"))
    assert [counted[term] for term in [*TERMS, "word", "count"]] == [5, 5, 5, 1, 1]


def test_as_a_dictionary_the_output_gives_its_own_counts(cli):
    cli.write("reviews.txt", "\n".join(corpora.reviews()[::5]))
    cli("terms reviews.txt -o out.txt")
    found = counts(cli("terms reviews.txt"))
    counted = counts(cli("count reviews.txt --user-dict out.txt"))
    assert len(found) > 30
    assert {word: counted[word] for word in found} == found
    assert cli.run("terms reviews.txt --user-dict out.txt")[1].count("\n") < len(found) / 2


def test_no_terms_is_said(cli, postings):
    status, out, err = cli.run("terms t.txt --min-count 6")
    assert (status, out) == (0, "")
    assert "6 different clauses" in err


def test_terms_failures(cli, postings):
    assert "split must be" in cli.error("terms t.txt --split none")
    assert "also an input" in cli.error("terms t.txt -o t.txt")
    cli.write("bad.txt", "好\n".encode() * 3 + b"\xff")
    assert "bad.txt: line 4" in cli.error("terms t.txt bad.txt --encoding utf-8")


def test_find_gives_places_and_both_sides(cli):
    cli.write("a.txt", "北京大学\n\n我爱北京，也住北京")
    assert rows(cli("find 北京 a.txt --context 2")) == [
        ["a.txt", "3", "我爱", "北京", "，也"],
        ["a.txt", "3", "也住", "北京", ""],
    ]
    assert len(rows(cli("find 北京 a.txt --top 1"))) == 1
    assert cli("find 上海 a.txt") == ""


def test_find_in_a_table(cli):
    cli.write("a.csv", "城,组,甲,乙\n沪,一,上海,去北京\n京,,北京好,上海")
    cli("find 北京 a.csv --column 甲 --column 乙 --by 组 -o out.jsonl")
    with open("out.jsonl", encoding="utf-8") as file:
        first, second = map(json.loads, file)
    assert first == {
        **{"file": "a.csv", "row": 2, "column": "乙", "group": "一"},
        **{"before": "去", "word": "北京", "after": ""},
    }
    assert (second["row"], second["column"], second["group"]) == (3, "甲", None)
    assert rows(cli("find 北京 a.csv --column 乙 --by 城 --by 组"))[0][2] == "沪 / 一"


@pytest.mark.parametrize(
    "flags", ["", "--negation --lowercase", "--ngrams 1,2", "--search", "--simplify --pos n*"]
)
def test_find_agrees_with_count(cli, flags):
    cli.write("a.txt", "\n".join(corpora.reviews()[::400]))
    counted = list(counts(cli(f"count a.txt {flags}")).items())
    for word, count in counted[: len(counted) // 5 : len(counted) // 50]:
        assert len(rows(cli(f"find {flags} --", word, "a.txt"))) == count, word


@pytest.mark.parametrize(
    ("word", "flags", "found"),
    [
        ("java", "", ["Java", "ＪＡＶＡ", "java"]),
        ("Java", "", ["Java"]),
        ("Java", "--lowercase", ["Java", "ＪＡＶＡ", "java"]),
        ("java", "--no-lowercase", ["java"]),
        ("js", "--synonyms same.txt", ["JS", "JavaScript"]),
        ("不干净", "", ["不干净"]),
        ("干净", "", ["干净", "干净"]),
        ("干净", "--negation", ["干净"]),
        ("大数据", "", ["大数据"]),
        ("spring boot", "", ["Spring Boot"]),
        ("电脑", "--simplify", ["電腦"]),
    ],
)
def test_find_sees_a_word_as_the_analyzer_does(cli, word, flags, found):
    cli.write("same.txt", "js => javascript")
    text = "Java，ＪＡＶＡ，java，JS，JavaScript，不干净，干净，大数据，庞大数据，Spring Boot，電腦"
    assert [row[-2] for row in rows(cli(f"find {flags}", word, stdin=text))] == found


def test_find_agrees_with_compare(cli, postings):
    flags = "t.csv --column 描述 --by 组"
    sizes = {"甲": len(LINES), "乙": 3}
    ranked = rows(cli(f"compare {flags} --fdr 1"))
    assert {"大数据", "数据", "喜欢", "不喜欢"} <= {row[1] for row in ranked}
    for group, word, _, share, _ in ranked:
        uses = {(row[1], row[2]) for row in rows(cli("find", word, *flags.split(), "--compare"))}
        assert Counter(label for _, label in uses)[group] == round(float(share) * sizes[group])


def test_find_is_safe_to_look_at(cli):
    text = "=cmd()北京\x1b[2J[red]\n" * 25
    status, out, err = cli.run("find 北京", stdin=text, terminal=True)
    assert (status, "\x1b" in out, out.count("[red]")) == (0, False, 20)
    assert "20 of 25 uses" in err
    cli("find 北京 -o out.csv", stdin=text)
    with open("out.csv", encoding="utf-8-sig") as file:
        assert {row["before"] for row in csv.DictReader(file)} == {"'=cmd()"}


def test_find_failures(cli, postings):
    assert "give a word" in cli.error("find", " ", "t.txt")
    assert "needs groups" in cli.error("find 数据 t.txt --compare")
    assert "not a pipe" in cli.error("find 数据 --compare --column 1 --by 2", stdin="a,b\n1,2")
    assert "not among the words" in cli.run("find 的 t.txt --stop-words zh", terminal=True)[2]


@pytest.fixture
def back_and_front(cli):
    frames = [
        "熟悉{}技术",
        "有{}经验",
        "负责公司的{}和网关",
        "了解{}、容器",
        "参与{}改造",
        "{}是重点",
    ]
    rows = [f"{word},{frame.format(word)}" for word in ["后端", "前端"] for frame in frames]
    cli.write("jobs.csv", "\n".join(["job,text", *rows]))
    return "jobs.csv --column text"


def test_terms_lists_those_of_compare_on_request(cli, back_and_front):
    assert cli.run(f"terms {back_and_front}")[1] == ""
    cli(f"terms {back_and_front} --compare -o terms.txt")
    found = cli(f"compare {back_and_front} --by job")
    assert found.startswith("后端\t后端\t")
    assert cli(f"compare {back_and_front} --by job --terms terms.txt") == found


@pytest.mark.parametrize("flags", ["", "--compare", "--compare --no-terms", "--compare --search"])
def test_find_shows_a_word_that_the_dictionary_has_but_cuts_apart(cli, back_and_front, flags):
    assert cli(f"find 后端 {back_and_front} --by job {flags}").count("\n") == 6


def test_search_turns_the_default_negation_off(cli, back_and_front):
    assert cli(f"compare {back_and_front} --by job --search").startswith("后端\t后端\t")
