"""`fastseg compare`, and `fastseg count` with documents, scores and several groupings."""

import csv
import json
import math
from pathlib import Path

import pytest

import corpora
import fastseg

TABLE = "g,h,t\nx,1,tea tea rum\nx,2,tea\nx,2,\ny,1,rum\n"
COMPARE = "compare --column t --by g --fdr 1"


def fields(out):
    return [line.split("\t") for line in out.splitlines()]


def records(path):
    return list(map(json.loads, Path(path).read_bytes().splitlines()))


def test_a_file_and_a_pipe_give_what_python_does(cli):
    rows = [(kind, text) for kind in ("neg", "pos") for text in corpora.reviews_of(kind)[:700]]
    with open("a.csv", "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("g", "t"), *rows])
    result = fastseg.compare([text for _, text in rows], [kind for kind, _ in rows], fdr=1)
    cli(f"{COMPARE} a.csv -o a.jsonl")
    assert records("a.jsonl") == result.to_arrow().to_pylist()
    assert cli(COMPARE, stdin=Path("a.csv").read_bytes()) == cli(f"{COMPARE} a.csv")


def test_a_blank_cell_is_no_text(cli):
    (*start, score, share, elsewhere), second = fields(cli(COMPARE, stdin=TABLE))
    assert (start, share, elsewhere) == (["x", "tea"], "1", "0")
    assert float(score) == pytest.approx(2 * math.log(27 / 4))
    assert [*second[:2], *second[3:]] == ["y", "rum", "1", "0.5"]


def test_min_group_and_duplicates(cli):
    table = TABLE + "y,1,rum\n"
    assert [row[0] for row in fields(cli(f"{COMPARE} --min-group 2", stdin=table))] == ["x", "y"]
    _, out, err = cli.run(f"{COMPARE} --min-group 2 --no-duplicates", stdin=table)
    assert "left out 1 blank row and 1 repeated row\n" in err
    assert "1 group has too few texts (y)" in err
    assert [row[0] for row in fields(out)] == ["x"]


def test_given_terms(cli):
    cli.write("terms.txt", "大数据\t12\t3.5\n")
    table = "g,t\nx,大数据\ny,茶\n"
    assert fields(cli(f"{COMPARE} --terms terms.txt", stdin=table))[0][1] == "大数据"
    assert "大数据" not in cli(f"{COMPARE} --no-terms", stdin=table)
    assert "also an input" in cli.error(f"{COMPARE} --terms terms.txt -o terms.txt", stdin=table)


def test_text_files_as_groups(cli):
    cli.write("a.txt", "tea\n\ntea rum\n")
    cli.write("b.txt", "rum\n")
    rows = fields(cli("compare a.txt b.txt --by-file --fdr 1"))
    assert [[*row[:2], *row[3:]] for row in rows] == [
        ["a.txt", "tea", "1", "0"],
        ["b.txt", "rum", "1", "0.5"],
    ]
    cli.write("b.txt", b"rum\n\xff\n")
    assert "b.txt: line 2" in cli.error("compare a.txt b.txt --by-file --encoding utf-8")


@pytest.mark.parametrize(
    ("command", "table", "message"),
    [
        ("compare --column t", TABLE, "needs groups"),
        (COMPARE, "g,t\nx,tea\ny,\n", "the only group with text is 'x'"),
        (COMPARE, "g,t\n", "no row has any text"),
        (f"{COMPARE} --min-group 9", TABLE, "the largest has 2"),
        (f"{COMPARE} --column h --split none", TABLE, "split at those too"),
        ("count --column t --score distinctive", TABLE, "give --by too"),
    ],
)
def test_what_cannot_be_compared(cli, command, table, message):
    assert message in cli.error(command, stdin=table)


def test_groups_that_are_alike(cli):
    status, out, err = cli.run(COMPARE, stdin="g,t\nx,tea\ny,tea\n")
    assert (status, out) == (0, "")
    assert "2 groups have no word that is commoner than elsewhere (x, y)" in err


def test_a_terminal_gets_percentages(cli):
    header, _, first, *_ = cli(COMPARE, stdin=TABLE, terminal=True).splitlines()
    assert header.split() == ["group", "word", "score", "share", "elsewhere"]
    assert first.split()[:5] == ["x", "tea", "3.8", "100%", "0%"]


def test_documents_come_with_their_share(cli):
    assert cli("count --documents", stdin="a a b\n\na\n") == "a\t2\t1\nb\t1\t0.5\n"
    out = cli("count --documents --column t --by g", stdin=TABLE)
    assert out == "x\ttea\t2\t1\nx\trum\t1\t0.5\ny\trum\t1\t1\n"


def test_a_row_is_one_document_however_many_columns_it_has(cli):
    command = r"count --documents --column a --column b"
    for split in ("", r"--split-on [;\n]"):
        assert cli(f"{command} {split}", stdin="a,b\nx,x\n,y\n") == "x\t1\t0.5\ny\t1\t0.5\n"


def test_distinctive_words_end_with_the_rarer_ones(cli):
    command = "count --column t --by g --documents --score distinctive"
    rows = fields(cli(command, stdin=TABLE))
    assert [(row[1], float(row[2]) > 0) for row in rows[:2]] == [("tea", True), ("rum", False)]
    assert " -1.0 " in cli(command, stdin=TABLE, terminal=True)


@pytest.mark.parametrize(
    ("by", "names"), [("--by g --by h", ["g", "h"]), ("--by 1 --by h", ["group_1", "group_2"])]
)
def test_each_grouping_gets_a_column(cli, by, names):
    cli(f"count --column t {by} -o a.jsonl", stdin=TABLE)
    first = dict(zip([*names, "word", "count"], ["x", "1", "tea", 2], strict=True))
    assert records("a.jsonl")[0] == first
    assert "x / 1" in cli(f"compare --column t {by} --fdr 1", stdin=TABLE, terminal=True)


def test_within(cli):
    rows = [f"{shop},{stars},{shop} {word}\n" for shop in "ab" for stars, word in ("1x", "5y")]
    table = "shop,stars,t\n" + "".join(rows * 9) + "c,1,x\n"
    command = "compare --column t --by stars --within shop --split whitespace -o a.jsonl"
    _, _, err = cli.run(command, stdin=table)
    found = [(row["shop"], row["stars"], row["word"]) for row in records("a.jsonl")]
    assert found == [("a", "1", "x"), ("a", "5", "y"), ("b", "1", "x"), ("b", "5", "y")]
    assert err == "fastseg: 1 group has no other group to compare with (c / 1)\n"


def test_an_empty_list_says_why(cli):
    table = "g,t\n" + "x,tea\ny,tea\n" * 40 + "z,rum\n"
    assert cli.run("compare --column t --by g", stdin=table) == (
        0,
        "",
        "fastseg: 2 groups have no word that is commoner than elsewhere beyond chance (x, y);"
        " 1 group has too few texts (z);"
        " where texts are few and long, try --unit paragraph, or `count --score distinctive`\n",
    )


@pytest.mark.parametrize("command", ["count", "count --documents", "compare --fdr 1"])
def test_blank_rows_and_lost_groups_are_told(cli, command):
    table = "g,t\nx,tea\nx, \n,\ny,\nz,!\nw,rum\n"
    status, out, err = cli.run(f"{command} --column t --by g", stdin=table)
    assert (status, [row[0] for row in fields(out)]) == (0, ["x", "w"])
    assert err.splitlines() == [
        "fastseg: left out 3 blank rows",
        "fastseg: 1 group has no text (y); 1 group has no words (z)",
    ]


@pytest.mark.parametrize("command", ["count", "compare --fdr 1"])
def test_a_file_or_sheet_with_no_rows_is_told(cli, command):
    for name, text in {"a.txt": "tea\n", "b.txt": "rum\n", "c.txt": ""}.items():
        cli.write(name, text)
    _, _, err = cli.run(f"{command} a.txt b.txt c.txt --by-file")
    assert err.endswith("fastseg: 1 group has no text (c.txt)\n")
    with pytest.importorskip("xlsxwriter").Workbook("a.xlsx") as book:
        for name, cells in {"a": ["t", "tea"], "b": ["t", "rum"], "c": ["t"], "d": []}.items():
            book.add_worksheet(name).write_column(0, 0, cells)
    assert cli.run(f"{command} a.xlsx --column t --by-sheet")[2].splitlines() == [
        "fastseg: warning: a.xlsx: left out the empty sheet 'd'",
        "fastseg: 1 group has no text (c)",
    ]


def test_blank_lines_matter_only_as_documents(cli):
    assert cli.run("count", stdin="a\n\nb\n")[2] == ""
    assert cli.run("count --documents", stdin="a\n\nb\n")[2] == "fastseg: left out 1 blank line\n"
    assert cli.run("count --column t", stdin="t\na\n\nb\n")[2] == "fastseg: left out 1 blank row\n"


def test_only_changes_no_distinctive_score(cli):
    cli.write("only.txt", "茶\n")
    command, table = (
        "count --column t --by g --score distinctive",
        "t,g\n茶 水 水 水 水,a\n茶 酒,b\n",
    )
    tea = [row for row in fields(cli(command, stdin=table)) if row[1] == "茶"]
    assert fields(cli(f"{command} --only only.txt", stdin=table)) == tea != []


def test_the_defaults_can_be_turned_off(cli):
    def words(flags):
        table = "g,t\nx,太贵了 http://a.cn\ny,茶\n"
        return {row[1] for row in fields(cli(f"{COMPARE} {flags}", stdin=table))}

    assert words("") == {"贵", "茶"}
    assert words("--no-model --no-stop-words --no-drop") == {"太贵", "了", "http://a.cn", "茶"}
