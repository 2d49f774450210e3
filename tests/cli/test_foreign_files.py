"""Files that could pass for something else."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

SENTENCE = "我们在学习机器学习，今天天气很好"


@pytest.mark.parametrize(
    ("text", "codec"),
    [
        ("배송이 빠르고 품질이 좋아요. 오늘은 날씨가 아주 좋네요.", "cp949"),
        ("商品が届きました。ありがとうございます。", "euc_jis_2004"),
        ("商品が届きました。ありがとうございます。", "cp932"),
    ],
)
def test_korean_and_japanese_do_not_pass_for_chinese(cli, text, codec):
    cli.write("a.txt", text.encode(codec))
    assert f"looks like {codec}" in cli.error("cut a.txt")
    assert cli(f"cut a.txt --split none --encoding {codec}") == f"{text}\n"


@pytest.mark.parametrize(("price", "flag"), [("100€", ""), (" €5", ""), ("€", "--encoding gbk")])
def test_the_euro_of_windows_gbk_is_read(cli, price, flag):
    data = (SENTENCE + price).encode("gb18030").replace("€".encode("gb18030"), b"\x80")
    cli.write("a.txt", data)
    assert cli(f"cut a.txt --split none {flag}") == f"{SENTENCE}{price}\n"


def test_other_bad_bytes_in_gbk_are_still_an_error(cli):
    cli.write("a.txt", f"{SENTENCE}\n".encode("gbk") + b"\xff\n")
    assert "line 2 is not valid GBK" in cli.error("cut a.txt --encoding gbk")


def test_more_files_that_are_not_text(cli):
    cli.write("a.gz", gzip.compress(gzip.compress("北京".encode(), mtime=0)))
    assert "gzip twice, not a text or table file" in cli.error("count a.gz")
    with closing(sqlite3.connect("a.db")) as database:
        database.execute("CREATE TABLE t (a)")
    assert "SQLite database, not a text or table file" in cli.error("count a.db --column a")
    cli.write("a.xls", '<?xml version="1.0"?><Workbook><Table><Row><Cell>t</Cell></Row></Table>')
    assert "save it as xlsx or CSV" in cli.error("count a.xls --column 1")


def test_what_a_spark_job_leaves_unfinished_is_not_counted(cli):
    for folder in "out/sub-city=a", "out/_temporary/0/sub-city=a":
        Path(folder).mkdir(parents=True)
        cli.write(f"{folder}/part-0.csv", "t\n北京\n")
    assert cli("count out --column t --by sub-city") == "a\t北京\t1\n"


@pytest.mark.parametrize("blank_row", ["", "\t\n"])
def test_a_databases_null_in_tsv_is_no_word_and_no_label(cli, blank_row):
    cli.write("a.tsv", f"g\tt\n甲\t\\N\n{blank_row}\\N\t北京\n")
    assert cli("count a.tsv --column t --by g") == "\t北京\t1\n"


@pytest.mark.filterwarnings("default")
@pytest.mark.parametrize("first", ["1", "2031-01-01", "甲"])
def test_a_first_row_of_data_is_not_lost_in_silence(cli, first):
    cli.write("a.csv", f"{first},北京\n2,上海\n甲,上海\n")
    assert "it looks like data; if it is, give --no-header" in cli.run("count a.csv --column 2")[2]
    assert cli("count a.csv --column 2 --no-header") == "上海\t2\n北京\t1\n"


@pytest.mark.parametrize("header", ["id,text", "0,1", ",0"])
def test_a_real_header_gets_no_warning(cli, header):
    cli.write("a.csv", f"{header}\n0,上海\n1,上海\n")
    assert cli("count a.csv --column 2") == "上海\t2\n"


def test_hives_delimiter_below_the_first_line_is_text(cli):
    cli.write("a.csv", "t\n北京\x01上海\n北京\x01上海\n")
    assert cli("count a.csv --column 1") == "上海\t2\n北京\t2\n"


@pytest.mark.filterwarnings("default")
def test_of_two_joined_exports_the_first_has_the_header(cli):
    cli.write("a.csv", "导出人,甲\ng,t\n1,北京\ng,t\n2,上海\n")
    _, out, err = cli.run("count a.csv --column t")
    assert "北京\t1\n" in out
    assert "took row 2 as the header" in err


@pytest.mark.parametrize("column", [1, 2])
def test_transform_does_not_cut_a_row_of_sparks_fields_as_one(cli, column):
    line = cli.error(f"transform --column {column} --explode", stdin="7\x01我来到\n")
    assert r"--delimiter '\x01'" in line


def test_transform_writes_the_delimiter_that_it_reads(cli):
    command = r"transform --column 2 --delimiter \x01"
    assert cli(f"{command} --explode", stdin="7\x01我来到\n") == "7\x01我\n7\x01来到\n"
    assert "would split the row" in cli.error(rf"{command} --join \x01")


@pytest.mark.parametrize("kind", [pa.date32(), pa.timestamp("s")])
@pytest.mark.parametrize("command", ["count --by d", "cut"])
def test_a_date_that_has_no_spelling_is_an_error(cli, command, kind):
    far = pa.array([2**31 - 1 if kind == pa.date32() else 2**42], kind)
    pq.write_table(pa.table({"t": ["茶"], "d": far}), "a.parquet")
    assert "past the year 32767" in cli.error(f"{command} a.parquet --column t")
