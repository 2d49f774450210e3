"""Several sheets, files and columns in one Corpus."""

import argparse

import pytest
import xlsxwriter

from fastseg.cli import inputs


def corpus(line):
    parser = argparse.ArgumentParser()
    inputs.add_input_options(parser, groups=True)
    return inputs.corpus_of(parser.parse_args(line.split()))


def labelled(line):
    *labels, texts = corpus(line).to_arrow().to_pydict().values()
    labels = zip(*labels, strict=True) if labels[1:] else labels[0]
    return [(label, text) for label, text in zip(labels, texts, strict=True) if text]


def places(line):
    return [
        (passage.sheet, row, text or "")
        for passage in corpus(line)._open().passages()
        for texts in passage.texts.values()
        for row, text in zip(passage.rows, texts, strict=True)
    ]


@pytest.fixture(autouse=True)
def files(cli):
    sheets = {
        "甲": [["城市", "描述"], ["北京", "茶"], [], ["上海", "水"]],
        "空": [],
        "乙": [["二月"], ["职责", "城市"], ["酒", "北京"]],
    }
    with xlsxwriter.Workbook("a.xlsx") as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    cli.write("a.csv", "g,h,t,u\n1,x,茶,好\n,,,\n1,,水,\n")
    cli.write("b.jsonl", '{"g": 2, "v": "酒"}\n')
    cli.write("a.txt", "茶\n\n水")
    cli.write("b.txt", "酒\n")


def test_several_label_columns_give_tuples():
    assert labelled("a.csv --column t --by g --by h") == [(("1", "x"), "茶"), (("1", None), "水")]


def test_each_sheet_needs_one_of_the_text_columns():
    assert labelled("a.xlsx --column 描述 --column 职责 --by-sheet") == [
        ("甲", "茶"),
        ("甲", "水"),
        ("乙", "酒"),
    ]


def test_each_file_needs_one_of_the_text_columns():
    line = "a.csv b.jsonl --column t --column v --by g"
    assert labelled(line) == [("1", "茶"), ("1", "水"), ("2", "酒")]


def test_labels_come_in_the_order_of_their_names():
    line = "a.xlsx --column 职责 --sheet 乙 --by 城市 --by-sheet --by-file"
    assert corpus(line).names == ["file", "sheet", "城市"]
    assert labelled(line) == [(("a.xlsx", "乙", "北京"), "酒")]


def test_text_files_are_groups():
    assert labelled("a.txt b.txt --by-file") == [
        *(("a.txt", line) for line in ("茶", "水")),
        ("b.txt", "酒"),
    ]


def test_a_row_may_be_one_text():
    assert labelled("a.csv --column t --column u --by g") == [
        ("1", "茶\n好"),
        ("1", "水"),
    ]


@pytest.mark.parametrize("sheets", ["--all-sheets", "--sheet 甲 --sheet 3 --sheet 1"])
def test_every_chosen_sheet_counts_once(cli, sheets):
    assert cli(f"count a.xlsx --column 城市 {sheets}") == "北京\t2\n上海\t1\n"


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("a.xlsx --column 城市", "several sheets: 1 '甲', 2 '空', 3 '乙'; choose with --sheet"),
        ("a.xlsx --all-sheets --column 描述", "a.xlsx: sheet '乙': no column '描述'"),
        ("a.xlsx --all-sheets --column 城市 --column 无", "no column '无' in any sheet or file"),
        ("a.csv --column t --column v", "no column 'v' in any sheet or file"),
        ("a.csv b.jsonl --column t --column u", "b.jsonl: no column 't' or 'u'"),
        ("a.csv b.jsonl --column g --by h", "b.jsonl: no column 'h'"),
        ("a.csv --column t --by-sheet", "a.csv: --by-sheet is for workbooks"),
        ("a.txt --all-sheets", "--all-sheets is for tables"),
        ("a.xlsx --column 1 --sheet 1 --all-sheets", "not allowed with"),
    ],
)
def test_a_grouping_that_does_not_fit_is_named(cli, line, message):
    assert message in cli.error(f"count {line}")


def test_passages_have_the_labels_too():
    def labels(line):
        return [x for passage in corpus(line)._open().passages() for x in passage.labels or ()]

    assert labels("a.csv --column t --by g") == ["1", None, "1"]
    assert labels("b.txt --by-file") == ["b.txt"]
    assert labels("b.txt") == []


def test_places_are_those_that_a_spreadsheet_shows():
    assert places("a.xlsx --all-sheets --column 描述 --column 职责") == [
        ("甲", 2, "茶"),
        ("甲", 3, ""),
        ("甲", 4, "水"),
        ("乙", 3, "酒"),
    ]
    assert places("a.txt") == [(None, 1, "茶"), (None, 2, ""), (None, 3, "水")]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ('t\n北京\n""\n上海', {2: "北京", 3: "", 4: "上海"}),
        ("t\n\n北京\n\n上海\n\n\n", {2: "", 3: "北京", 4: "", 5: "上海"}),
        ('t\n北京\n""\n', {2: "北京", 3: ""}),
        ("g,t\n1,北京\n,\n3,上海\n", {2: "北京", 3: "", 4: "上海"}),
        ("汇总\r\n\r\ng,t\r\n1,北京\r\n\r\n3,上海\r\n", {4: "北京", 6: "上海"}),
        ('g,t\n1,"北\n\n京"\n2,上海\n', {2: "北\n\n京", 3: "上海"}),
        ('{"t": "北京"}\n\n{}\n', {1: "北京", 3: ""}),
    ],
)
def test_blank_rows_are_kept_and_numbered(cli, content, expected):
    cli.write("c", content)
    assert {row: text for _, row, text in places("c --column t")} == expected
    assert len(cli("cut c --column t").splitlines()) == len(expected)
