import json
from pathlib import Path

import jieba
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import corpora


def test_real_text_is_cut_as_jieba_cuts_it(cli):
    lines = corpora.news()[:100]
    expected = "".join(" / ".join(jieba.lcut(line)) + "\n" for line in lines)
    assert cli("cut --split jieba", stdin="\r\n".join(lines).encode("gb18030")) == expected


def test_tags_follow_their_words(cli):
    text = "高育良来到同济大学。\n\n"
    assert cli("cut --tags --names", stdin=text) == "高育良/nr 来到/v 同济大学/nt 。/x\n\n"
    assert cli("cut --tags --pos nr,nt --join |", stdin=text) == "高育良/nr|同济大学/nt\n\n"
    assert cli("cut --tags --split jieba", stdin="我的书") == "我/r 的/uj 书/n\n"
    Path("in.csv").write_text("text\n陳海來了\n", "utf-8")
    cli("cut in.csv --column text --tags --pos nr -o out.jsonl")
    assert json.loads(Path("out.jsonl").read_text("utf-8"))["words"] == ["陳海/nr"]


def test_each_line_gives_one_line(cli):
    assert (
        cli("cut --no-punctuation --join |", stdin="我爱北京！\n\n。\n茶") == "我|爱|北京\n\n\n茶\n"
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("out.txt", "我 / 爱\n\n"),
        ("out.tsv", "words\n我 / 爱\n\n"),
        ("out.csv", '\ufeffwords\r\n我 / 爱\r\n""\r\n'),
        ("out.jsonl", '{"words": ["我", "爱"]}\n{"words": []}\n'),
    ],
)
def test_text_to_a_file(cli, name, expected):
    assert cli(f"cut --no-hmm -o {name}", stdin="我爱\n\n") == ""
    assert Path(name).read_bytes().decode() == expected


def test_text_to_parquet(cli):
    cli("cut -o out.parquet", stdin="我爱北京\n")
    assert pq.read_table("out.parquet").to_pydict() == {"words": [["我", "爱", "北京"]]}


def test_a_table_gains_a_column(cli):
    out = cli("cut --column t --join | --no-punctuation", stdin='id,t\n007,"北京\n上海"\n,\n8,\n')
    assert out == "007\t北京\\n上海\t北京|上海\n\t\t\n8\t\t\n"


def test_parquet_keeps_its_types_and_missing_values(cli):
    pq.write_table(pa.table({"id": [1, 2], "words": ["我爱北京", None]}), "a.parquet")
    cli("cut a.parquet --column words -o out.parquet")
    assert pq.read_table("out.parquet").to_pydict() == {
        "id": [1, 2],
        "words": ["我爱北京", None],
        "words_2": [["我", "爱", "北京"], None],
    }


def test_json_keeps_its_other_values(cli):
    cli("cut --column t -o out.jsonl", stdin='{"t": "茶"}\n{"t": 5, "more": {"a": [1]}}\n')
    assert list(map(json.loads, Path("out.jsonl").read_bytes().splitlines())) == [
        {"t": "茶", "more": None, "words": ["茶"]},
        {"t": 5, "more": {"a": [1]}, "words": ["5"]},
    ]


def test_half_an_emoji_in_json_keeps_its_escape(cli):
    assert cli("cut --column t --join |", stdin='{"t": "好\\ud83d"}') == "好\\ud83d\t好|\\ud83d\n"


def test_whole_numbers_in_a_workbook_stay_whole(cli):
    cli("cut --column t -o a.xlsx", stdin='{"id": 12, "t": "tea"}')
    cli("cut a.xlsx --column t -o out.jsonl")
    assert Path("out.jsonl").read_text().startswith('{"id": 12, "t": "tea"')


def test_several_tables_must_have_the_same_columns(cli):
    cli.write("a.csv", "id,t\n1,tea\n")
    cli.write("b.csv", "t,id\nmilk,2\n")
    cli.write("c.csv", "t,no\nmilk,2\n")
    assert cli("cut a.csv b.csv --column t") == "1\ttea\ttea\n2\tmilk\tmilk\n"
    assert "c.csv: its columns" in cli.error("cut a.csv c.csv --column t")


def test_a_terminal_gets_no_control_codes(cli):
    assert (
        cli("cut --split jieba --join |", stdin="茶\x1b\x9b\u202e", terminal=True)
        == "茶|\\x1b|\\x9b|\\u202e\n"
    )
    table = cli("cut --column 1", stdin="[b]\x07,x\n\x1b,y\n", terminal=True)
    assert table.split()[:3] == ["[b]\\x07", "x", "words"]
    assert table.split()[-3:] == ["\\x1b", "y", "\\x1b"]


def test_a_nested_text_is_not_repeated_for_each_of_its_units(cli):
    cli.write("a.jsonl", '{"post": {"id": 7, "body": {"Text": "茶。酒"}}}\n')
    out = cli.run("cut a.jsonl --column post.body.text --unit sentence")[1]
    assert out.splitlines() == [
        '{"id": 7, "body": {}}\t茶。\t茶 / 。',
        '{"id": 7, "body": {}}\t酒\t酒',
    ]
