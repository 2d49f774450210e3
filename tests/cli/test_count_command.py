import gzip
import json
import os
from collections import Counter
from pathlib import Path

import jieba
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import corpora
from fastseg._files import text

SKILLS = "--column 描述 --by 岗位 --keep skills.txt --stop-words jobs_stop.txt --lowercase"
COUNTS = (
    "算法\tpython\t2\n算法\t机器学习\t2\n算法\tc++\t1\n"
    "前端\tci/cd\t1\n前端\tnode.js\t1\n"
    "\tpython\t1\n"
)
TABLES = ["jobs.csv", "jobs_gbk.csv", "jobs_semicolons.csv", "jobs_title_row.csv", "jobs_utf16.txt"]


@pytest.mark.parametrize("name", [*TABLES, "jobs.xls"])
def test_the_jobs_tables(cli, name):
    data = Path(name).read_bytes()
    assert cli(f"count {name} {SKILLS}") == COUNTS
    assert cli(f"count {SKILLS}", stdin=data) == COUNTS
    assert cli(f"count {SKILLS}", stdin=gzip.compress(data)) == COUNTS


@pytest.mark.parametrize("suffix", ["csv", "jsonl", "parquet", "xlsx"])
def test_the_tables_that_cut_writes(cli, suffix):
    cli(f"cut jobs.csv --column 描述 -o again.{suffix}")
    assert cli(f"count again.{suffix} {SKILLS}") == COUNTS


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_grouped_real_text_equals_jieba_and_counter(cli, monkeypatch, threads):
    monkeypatch.setattr(text, "BLOCK_SIZE", 5000)
    lines = corpora.reviews()[:300]
    rows = [(f"g{i % 4}", line) for i, line in enumerate(lines)]
    quoted = (f'{label},"{line.replace(chr(34), 2 * chr(34))}"\n' for label, line in rows)
    cli.write("a.csv", "g,t\n" + "".join(quoted))
    command = "count a.csv --column t --by g --split jieba --punctuation"
    cli(f"{command} --threads {threads} -o out.jsonl")
    found = map(json.loads, Path("out.jsonl").read_bytes().splitlines())
    expected = Counter((label, word) for label, line in rows for word in jieba.lcut(line))
    assert {(row["group"], row["word"]): row["count"] for row in found} == expected


@pytest.mark.parametrize(
    ("options", "stdin", "expected"),
    [
        ("--split whitespace", "foo foo quux labs foo bar quux", "foo 3|quux 2|bar 1|labs 1"),
        ("--split whitespace --top 1", "b a b", "b 2"),
        ("--split none", "hello\r\nodps\n", "hello 1|odps 1"),
        ("--split-on [,;]", "a,b;a", "a 2|b 1"),
        ("--no-numbers --min-length 2", "我有20只小猫", "小猫 1"),
        ("--stop-words zh --stop-words en", "the 茶 的", "茶 1"),
        (
            "--user-dict dict_gbk.txt --user-dict dict_tabs.txt",
            "安全合规青柚冰茶",
            "安全合规 1|青柚冰茶 1",
        ),
        ("--no-hmm", "杭研", "杭 1|研 1"),
        ("--pos ns,r", "我爱北京", "北京 1|我 1"),
        ("--split-on , --punctuation", "a\tb\\", "a\\tb\\\\ 1"),
        ("--column a --column b --column 1", "a,b,c\n茶,茶,水\n", "茶 2"),
        ("--column 2 --no-header", "1,茶\n2,茶\n", "茶 2"),
    ],
)
def test_options(cli, options, stdin, expected):
    lines = expected.replace(" ", "\t").split("|")
    assert cli(f"count {options}", stdin=stdin).splitlines() == lines


def test_no_input_gives_no_counts(cli):
    assert cli("count") == cli("count --column a --by b") == ""


def test_files_and_folders_add_up_without_joining_lines(cli):
    os.mkdir("texts")
    cli.write("texts/a.txt", "tea")
    cli.write("texts/b.txt.gz", gzip.compress(b"tea"))
    assert cli("count texts -", stdin="tea") == "tea\t3\n"


def test_a_label_is_the_same_in_every_format(cli):
    cli.write("a.csv", "t,g\n茶,7\n")
    cli.write("a.jsonl", '{"g": 7, "t": "茶"}')
    pq.write_table(pa.table({"g": [7.0], "t": ["茶"]}), "a.parquet")
    assert cli("count a.csv a.jsonl a.parquet --column t --by g") == "7\t茶\t3\n"


def test_tfidf_favours_what_sets_a_group_apart_and_ignores_empty_rows(cli):
    command = "count --column t --by g --score tfidf --top 1"
    table = "g,t\nx,all rare\ny,all scarce\n"
    out = cli(command, stdin=table)
    assert [line.split("\t")[:2] for line in out.splitlines()] == [["x", "rare"], ["y", "scarce"]]
    assert cli(command, stdin=table + ",\n") == out


def test_a_terminal_gets_aligned_bars_and_no_control_codes(cli):
    out = cli("count --split none", stdin="机器学习\n机器学习\n[b]a\x1b[2J\n", terminal=True)
    _, _, first, second = out.splitlines()
    assert first.split()[:2] == ["机器学习", "2"]
    assert second.split()[:2] == ["[b]a\\x1b[2J", "1"]
    assert first.index("█") + len("机器学习") == second.index("█")
    assert first.count("█") == 2 * second.count("█")


def test_a_terminal_says_when_rows_are_left_out(cli):
    words = " ".join(f"w{i}" for i in range(50))
    _, out, err = cli.run("count", stdin=words, terminal=True)
    assert (len(out.splitlines()), err.split(".")[0]) == (22, "20 of 50 rows")
    assert len(cli("count --top 50", stdin=words, terminal=True).splitlines()) == 52
