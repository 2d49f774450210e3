"""`fastseg tally`."""

import csv
import json
import os
from pathlib import Path

import pytest

import fastseg

TOPICS = {"茶": ["绿茶", "红茶"], "好": ["好喝", "红茶"]}
POSTS = """day,shop,text,more
2024/3/9,甲店,绿茶好喝，绿茶,红茶
2024-01-05,乙店,红茶不好喝,
2024年3月1日,甲店,,
,丙店,白水,
"""


@pytest.fixture
def tally(cli):
    cli.write("topics.txt", "茶: 绿茶、红茶\n好: 好喝、红茶\n")
    cli.write("posts.csv", POSTS)

    def run(flags):
        cli(f"tally --categories topics.txt {flags} -o out.csv")
        with open("out.csv", encoding="utf-8-sig", newline="") as file:
            return [" ".join(row) for row in csv.reader(file)]

    return run


def test_every_file_has_its_row(cli, tally):
    os.mkdir("d")
    for name, text in {"a": "绿茶好喝\n\n绿茶\n", "b": "", "c": "白水"}.items():
        cli.write(f"d/{name}.txt", text)
    a, b, c = (os.path.join("d", f"{name}.txt") for name in "abc")
    assert tally("d") == ["file texts words 茶 好", f"{a} 2 3 2 1", f"{b} 0 0 0 0", f"{c} 1 1 0 0"]
    assert tally(f"d {a}") == tally("d")
    assert tally("d --each-word")[:2] == ["file texts words 绿茶 红茶 好喝", f"{a} 2 3 2 0 1"]


def test_a_pipe_gets_the_names_of_the_columns(cli, tally):
    out = cli("tally --categories topics.txt", stdin="红茶")
    assert out == "file\ttexts\twords\t茶\t好\nstandard input\t1\t1\t1\t1\n"
    by_row = cli("tally posts.csv --column text --categories topics.txt")
    assert by_row.startswith("day\tshop\ttext\tmore\ttexts\twords\t茶\t好\n2024/3/9\t")


@pytest.mark.parametrize(
    ("far", "period"),
    [
        ("9999-12-31", "month"),
        ("9999-12-31", "day"),
        ("1900-01-01", "year"),
        ("1970-01-01", "week"),
    ],
)
def test_one_far_date_adds_no_empty_periods(cli, tally, far, period):
    cli.write("far.csv", f"t,d\n绿茶,2023-01-05\n红茶,{far}\n绿茶,2024-03-01\n")
    line = f"tally far.csv --column t --by d --period {period} --categories topics.txt"
    _, out, err = cli.run(line)
    assert [row.split("\t")[1] for row in out.splitlines()] == ["texts", "1", "1", "1"]
    assert "only those with text have rows" in err


def test_a_table_with_no_rows_has_its_row(cli, tally):
    cli.write("bare.csv", "text\n")
    cli.write("empty.csv", "")
    found = tally("posts.csv bare.csv empty.csv --column text --by-file")
    assert found[1:] == ["posts.csv 3 7 3 3", "bare.csv 0 0 0 0", "empty.csv 0 0 0 0"]
    assert tally("empty.csv --column text") == ["texts words 茶 好"]
    assert tally("bare.csv --column text") == ["text texts words 茶 好"]


def test_every_row_keeps_its_columns(tally):
    assert tally("posts.csv --column text") == [
        "day shop text more texts words 茶 好",
        "2024/3/9 甲店 绿茶好喝，绿茶 红茶 1 3 2 1",
        "2024-01-05 乙店 红茶不好喝  1 3 1 2",
        "2024年3月1日 甲店   0 0 0 0",
        " 丙店 白水  1 1 0 0",
    ]
    assert tally("posts.csv --column text --column more")[1].endswith(" 1 4 3 2")
    assert tally("posts.csv --column text --column more --documents")[1].endswith(" 1 4 1 1")
    assert tally("posts.csv --column text --negation")[2].endswith(" 1 1")


@pytest.mark.parametrize("threads", [1, 3])
def test_the_rows_are_those_of_the_python_call(cli, tally, threads):
    texts = ["绿茶好喝", "红茶，" * 3000, "白水"] * 200
    cli.write("t.csv", "\n".join(["t", *texts]))
    cli(f"tally t.csv --column t --categories topics.txt --threads {threads} -o out.jsonl")
    rows = list(map(json.loads, Path("out.jsonl").read_text("utf-8").splitlines()))
    for name, column in fastseg.tally(texts, TOPICS).columns.items():
        assert [row[name] for row in rows] == list(column)


def test_empty_periods_and_groups_have_rows(cli, tally):
    assert tally("posts.csv --column text --by day --period month") == [
        "group texts words 茶 好",
        "2024-01 1 3 1 2",
        "2024-02 0 0 0 0",
        "2024-03 1 3 2 1",
        " 1 1 0 0",
    ]
    cli.write("shops.txt", "北: 丁\n南: 甲、乙\n")
    shops = tally("posts.csv --column text --by shop --groups shops.txt")
    assert shops[1:] == ["北 0 0 0 0", "南 2 6 3 3", "其他 1 1 0 0"]
    both = tally("posts.csv --column text --by shop --by day --period month")
    assert both[:4] == [
        "shop day texts words 茶 好",
        "甲店 2024-01 0 0 0 0",
        "甲店 2024-02 0 0 0 0",
        "甲店 2024-03 1 3 2 1",
    ]


def test_files_by_the_dates_in_their_names(cli, tally):
    for name in ("b_2021.txt", "a_2023.txt", "c_2021.txt", "2019_2020.txt"):
        cli.write(name, "绿茶")
    found = tally("a_2023.txt b_2021.txt c_2021.txt --period year")
    assert found[1:] == ["2021 2 2 2 0", "2022 0 0 0 0", "2023 1 1 1 0"]
    assert "2019 or 2020" in cli.error("tally 2019_2020.txt --categories topics.txt --period year")


@pytest.mark.parametrize("grouping", ["--by shop", "--by day --period month"])
def test_a_plot(tally, grouping):
    pytest.importorskip("noto_cjk_sans_otc")
    tally(f"posts.csv --column text {grouping} --plot p.png")
    assert Path("p.png").read_bytes().startswith(b"\x89PNG")


def test_a_terminal_gets_the_figures_before_the_tables_own_columns(cli, tally):
    cli.write("wide.csv", "a,b,c,d,e,f,g,t\n1,2,3,4,5,6,7,绿茶\n")
    out = cli.run("tally wide.csv --column t --categories topics.txt", terminal=True)[1]
    assert out.splitlines()[0].split() == [*"abcd", "texts", "words", "茶", "好"]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("posts.csv --column text --plot p.png", "give --by"),
        ("posts.csv --column text -o topics.txt", "also an input"),
        ("posts.csv --column text --categories absent.txt", "absent.txt"),
    ],
)
def test_what_is_refused(cli, tally, flags, cause):
    assert cause in cli.error(f"tally --categories topics.txt {flags}")


def test_a_plot_leaves_out_the_folder_that_files_share(cli, tally):
    pytest.importorskip("noto_cjk_sans_otc")
    os.mkdir("reports")
    for name in ("ab.txt", "ac.txt"):
        cli.write(f"reports/{name}", "绿茶")
    tally("reports --plot rates.svg")
    drawn = Path("rates.svg").read_text("utf-8")
    assert "ab.txt" in drawn
    assert "reports" not in drawn


def test_the_column_that_the_error_suggests_gives_the_categories(cli):
    cli.write("list.csv", "词语,词性,情感分类,强度\n开心,adj,乐,5\n难过,adj,哀,3\n")
    cli.write("a.txt", "开心，开心，难过")
    assert "--category-column 情感分类" in cli.error("tally a.txt --categories list.csv")
    cli("tally a.txt --categories list.csv --category-column 情感分类 -o out.csv")
    with open("out.csv", encoding="utf-8-sig", newline="") as file:
        assert [row[-2:] for row in csv.reader(file)] == [["乐", "哀"], ["2", "1"]]
