"""Where the commands show opinions."""

import shutil
from pathlib import Path

import openpyxl
import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"
REVIEWS = "compare reviews.csv --column 内容 --by 评价 --duplicates"
SKILLS = "compare jobs.csv --column 描述 --by 岗位 --top 3"


@pytest.fixture(autouse=True)
def tables(cli):
    shutil.copytree(EXAMPLES, ".", dirs_exist_ok=True)


def test_a_terminal_gets_a_second_table(cli):
    words, opinions = cli(REVIEWS, terminal=True).split("opinion")
    assert "房间 小" in opinions and "房间 小" not in words
    assert "opinion" not in cli(REVIEWS, "--no-opinions", terminal=True)
    assert "opinion" not in cli(SKILLS, terminal=True)


@pytest.mark.parametrize(
    ("command", "default"), [("compare", "both"), ("summarize", "both"), ("count", "no)")]
)
def test_the_help_says_whether_opinions_are_shown_by_default(cli, command, default):
    assert f"as in 房间 小 (default: {default}" in " ".join(cli(command, "--help").split())


def test_a_terminal_gets_no_header_without_rows(cli):
    cli.write("alike.csv", "text,shop\n" + "房间很干净,a\n房间很干净,b\n" * 40)
    status, out, remark = cli.run("compare alike.csv --column text --by shop", terminal=True)
    assert (status, out) == (0, "")
    assert "2 groups have no word that is commoner than elsewhere" in remark


def test_a_workbook_gets_a_sheet_with_the_rows_that_the_flag_gives(cli):
    cli(REVIEWS, "-o", "both.xlsx")
    cli(REVIEWS, "--opinions", "-o", "one.xlsx")
    cli(SKILLS, "-o", "skills.xlsx")
    both, one, skills = (openpyxl.load_workbook(f"{x}.xlsx") for x in ("both", "one", "skills"))
    header, *rows = both["opinions"].values
    assert header == ("group", "opinion", "score", "share", "share_elsewhere")
    assert rows == list(one.active.values)[1:]
    assert ("差评", "房间 小") in [row[:2] for row in rows]
    assert one.sheetnames == skills.sheetnames == ["Sheet1", "groups"]


def test_a_format_of_one_table_gets_the_words_or_the_opinions(cli):
    assert "房间 小" not in cli(REVIEWS)
    assert "差评\t房间 小\t" in cli(REVIEWS, "--opinions")


@pytest.mark.parametrize(
    ("word", "flags", "is_suggested"),
    [
        ("房间 小", [], True),
        ("房间 小", ["--compare"], True),
        ("房间 圆", ["--opinions"], False),
        ("房间 圆", ["--ngrams", "2"], False),
        ("machine learning", [], False),
    ],
)
def test_find_suggests_the_flag(cli, word, flags, is_suggested):
    _, _, remark = cli.run("find", word, "reviews.csv", "--column", "内容", *flags)
    assert ("give --opinions" in remark) == is_suggested


@pytest.mark.parametrize(("word", "lacks_space"), [("房间小", True), ("房间 圆", False)])
def test_find_says_how_an_opinion_is_written(cli, word, lacks_space):
    _, _, remark = cli.run("find", word, "reviews.csv", "--column", "内容", "--opinions")
    assert ("with a space" in remark) == lacks_space
    assert "--keep" not in remark


def test_a_hive_or_hadoop_script_gives_them(cli):
    rows = cli("transform --column 2 --explode --opinions", stdin="7\t房间又小又脏\n")
    assert rows == "7\t房间 小\n7\t房间 脏\n"
    mapped = cli("map --opinions", stdin="房间太小了\n很小的房间\n")
    assert cli("reduce", stdin=mapped) == "房间 小\t2\n"
