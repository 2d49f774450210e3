"""`fastseg compare` with a report or a workbook as its output."""

from pathlib import Path

import pytest

TABLE = "评分,评论\n" + "".join(f"1,第{n}家服务差\n5,第{n}家早餐不错\n" for n in range(30))
COMPARE = "compare --column 评论 --by 评分 --no-terms"


def test_a_report_names_its_source_but_not_the_folder(cli, tmp_path):
    cli.write("酒店.csv", TABLE)
    assert cli(f"{COMPARE} -o a.HTML --language zh --title 五月", str(tmp_path / "酒店.csv")) == ""
    html = Path("a.HTML").read_text("utf-8")
    assert all(
        part in html for part in ["<h1>五月", "酒店.csv · 文本列：评论", "评分 = 5", "家服务"]
    )
    assert tmp_path.name not in html


def test_without_examples_a_word_still_has_its_companions(cli):
    cli(f"{COMPARE} --examples 0 -o a.html", stdin=TABLE)
    html = Path("a.html").read_text("utf-8")
    assert "家服务" not in html
    assert '["服务",30]' in html


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--title t", "-o FILE.html"),
        ("--examples 0 -o a.csv", "-o FILE.html"),
        ("--examples -1 -o a.html", "from 0 to"),
        ("-o none/a.html", "no folder"),
        ("--language fr", "invalid choice"),
    ],
)
def test_mistakes(cli, flags, message):
    assert message in cli.error(f"{COMPARE} {flags}", stdin=TABLE)


def test_a_workbook_has_a_sheet_of_the_groups(cli):
    openpyxl = pytest.importorskip("openpyxl")
    assert cli.run(f"{COMPARE} -o a.xlsx", stdin=f"{TABLE}3,\n")[0] == 0
    words, groups, _ = openpyxl.load_workbook("a.xlsx")
    assert [cell.number_format for cell in words[2][2:]] == ["0.0", "0.0%", "0.0%"]
    assert list(groups.values) == [("group", "texts"), ("1", 30), ("5", 30), ("3", 0)]


@pytest.mark.parametrize("flags", ["", "--by 评分"])
def test_a_file_with_no_rows_is_in_the_report_and_the_workbook(cli, flags):
    openpyxl = pytest.importorskip("openpyxl")
    for name, text in {"a.csv": TABLE, "b.csv": TABLE, "c.csv": "评分,评论\n"}.items():
        cli.write(name, text)
    for output in ("a.html --language en", "a.xlsx"):
        command = f"compare a.csv b.csv c.csv --column 评论 --by-file {flags} -o {output}"
        assert cli.run(command)[0] == 0
    assert "Groups with no text: c.csv" in Path("a.html").read_text("utf-8")
    *_, last = openpyxl.load_workbook("a.xlsx")["groups"].values
    assert (last[0], last[-1]) == ("c.csv", 0)


@pytest.mark.parametrize(
    "flags",
    ["--within 评分 --groups stars.txt --by 店", "--by 店 --within 评分 --groups stars.txt"],
)
def test_groups_gathers_the_values_of_a_within_before_it(cli, flags):
    cli.write("stars.txt", "差评: 1, 2\n")
    table = "评分,店,评论\n" + "1,甲,米饭\n2,乙,面条\n" * 9
    lines = cli(f"compare --column 评论 {flags}", stdin=table).splitlines()
    assert [line.split("\t")[:3] for line in lines] == [
        ["差评", "甲", "米饭"],
        ["差评", "乙", "面条"],
    ]


@pytest.mark.parametrize("command", [COMPARE, "summarize --column 评论"])
def test_a_report_says_which_rows_and_files_it_lacks(cli, command):
    Path("d").mkdir()
    cli.write("d/好.csv", TABLE + "3,一般\n13812345678,一般\n")
    cli.write("d/坏.csv", "别的\n茶\n")
    flags = "--where 评分!=3 --where 评分!=13812345678 --skip-unreadable --language en"
    assert cli.run(f"{command} d {flags} -o a.html")[0] == 0
    html = Path("a.html").read_text("utf-8")
    assert "<dd>好.csv · column 评论</dd>" in html
    assert "<dt>Only where</dt>\n<dd>评分!=3; 评分!=***</dd>" in html
    assert "<dt>Unreadable</dt>\n<dd>坏.csv</dd>" in html
