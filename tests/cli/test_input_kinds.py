"""Files as other programs write them, through the commands."""

import bz2
import io
import json
import lzma
import os
import subprocess
import sys
import tarfile
import uuid
import zipfile
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from fastseg._files import text
from fastseg.cli.main import main

FASTSEG = [sys.executable, "-c", "import sys; from fastseg.cli.main import main; sys.exit(main())"]
CELLS = "--split none"


@pytest.mark.filterwarnings("default")
def test_a_note_as_wide_as_the_table_is_skipped_aloud(cli):
    cli.write("a.csv", "导出时间,2024-01-01\n岗位,描述\n算法,北京\n")
    status, out, err = cli.run("count a.csv --column 描述")
    assert (status, out) == (0, "北京\t1\n")
    assert "took row 2 as the header" in err


@pytest.mark.parametrize("delimiter", [",", "\t"])
@pytest.mark.parametrize(
    "value", ['他说"你好"，再见', '他说"你好",再见', '5"', '"', 'a",b', 'C:\\"x"\\', '"一"\n二']
)
def test_sparks_backslash_escapes_are_named_and_then_read(cli, delimiter, value):
    quoted = '"' + value.replace("\\", "\\\\").replace('"', '\\"') + '"'
    cli.write("a.csv", f"g{delimiter}t\n1{delimiter}{quoted}\n2{delimiter}D:\\a\n")
    assert "line 2 has backslash escapes" in (error := cli.error("count a.csv --column t"))
    assert "--backslash-escapes" in error
    cli("cut a.csv --column t --backslash-escapes -o a.jsonl")
    rows = map(json.loads, Path("a.jsonl").read_text("utf-8").splitlines())
    assert [row["t"] for row in rows] == [value, "D:\\a"]


def test_a_cell_may_end_in_a_backslash(cli):
    cli.write("a.csv", 'g,t\n1,"C:\\"\n2,"b"\n')
    assert cli(f"count a.csv --column t {CELLS}") == "C:\\\\\t1\nb\t1\n"


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("flags", ["", "--no-header", r"--delimiter \x01"])
def test_a_hive_table_has_no_header_and_no_quoting(cli, encoding, flags):
    cli.write("000000_0", '甲\x01"熟悉机器学习,很好\n\\N\x01自然语言\n乙\x01\\N\n'.encode(encoding))
    assert cli(f"count 000000_0 --column 2 --by 1 {CELLS} {flags}") == (
        '甲\t"熟悉机器学习,很好\t1\n\t自然语言\t1\n'
    )


def test_a_hive_table_may_be_given_a_header(cli):
    assert cli("cut --column t", stdin="g\x01t\n甲\x01北京\n") == "甲\t北京\t北京\n"


@pytest.mark.parametrize(("flag", "word"), [(";", "e"), (",", "d;e"), (" ", "f")])
def test_the_delimiter_overrules_the_guess(cli, flag, word):
    cli.write("a.csv", "a,b;c x\nc,d;e f\n" if flag == " " else "a,b;c\nc,d;e\n")
    assert cli(f"count a.csv --column 2 {CELLS} --delimiter", flag) == f"{word}\t1\n"


@pytest.mark.parametrize("suffix", ["parquet", "csv", "json"])
def test_folders_give_the_partition_columns(cli, suffix):
    for folder, word in [("甲%2F乙", "北京"), ("__HIVE_DEFAULT_PARTITION__", "上海")]:
        path = Path(f"out/y=2024/g={folder}/part-0.{suffix}")
        path.parent.mkdir(parents=True)
        options = {"orient": "records"} if suffix == "json" else {"index": False}
        getattr(pd.DataFrame({"t": [word]}), f"to_{suffix}")(path, **options)
    assert cli("count out --column t --by g") == "\t上海\t1\n甲/乙\t北京\t1\n"
    assert cli("cut out --column t") == "上海\t2024\t\t上海\n北京\t2024\t甲/乙\t北京\n"


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("size", [7, 1 << 20])
def test_a_json_array_of_objects(cli, monkeypatch, indent, size):
    monkeypatch.setattr(text, "BLOCK_SIZE", size)
    rows = [{"n": [1, {"t": "],"}]}, *[{"t": "北京"}] * 30]
    content = json.dumps(rows, indent=indent, ensure_ascii=False)
    cli.write("a.json", "\ufeff" + content + "\n")
    assert cli("count a.json --column t --encoding utf-8") == "北京\t30\n"
    assert cli("count --column t", stdin=content) == "北京\t30\n"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('[{"t": "a"}, 5]', "item 2 of the array is not a JSON object"),
        ('[{"t": "a"},\n{"t": }]', "item 2 of the array, near line 1, is not valid JSON"),
        ('[{"t": "a"}', "expected ',' or a final ']'"),
        ('[{"t": "a"}] [{"t": "b"}]', "expected ',' or a final ']'"),
        ("[" * 100_000, "item 1 of the array"),
    ],
    ids=range(5),
)
def test_a_faulty_json_array_is_named(cli, content, message):
    cli.write("a.json", content)
    assert message in cli.error("count a.json --column t")


@pytest.mark.parametrize(
    "content",
    [
        '```jsonl\n{"t": "a,}"}\n```\n',
        '// 导出\n{"t": "a,}",}\n',
        '{"t": "a,}"},\n',
        '```json\n[{"t": "a,}"},\n]\n```',
    ],
)
def test_pasted_json_may_have_remarks_and_a_last_comma(cli, content):
    cli.write("a.json", content)
    assert cli(f"count a.json --column t {CELLS}") == "a,}\t1\n"


def test_an_empty_json_array_is_an_empty_table(cli):
    cli.write("a.json", " [ ]\n")
    assert cli("count a.json --column t") == ""


@pytest.mark.parametrize("size", [8, 1 << 20])
def test_json_keys_that_differ_in_case_all_count(cli, monkeypatch, size):
    monkeypatch.setattr(text, "BLOCK_SIZE", size)
    cli.write("a.jsonl", '{"Text":"北京"}\n{"text":"上海"}\n{"TEXT ":"上海"}\n')
    assert cli("count a.jsonl --column text --encoding utf-8") == "上海\t2\n北京\t1\n"


@pytest.mark.skipif(not hasattr(pa, "uuid"), reason="needs pyarrow 18")
def test_parquet_labels_are_spelled_as_people_know_them(cli):
    label = uuid.UUID(int=2**128 - 1)
    table = pa.table(pd.DataFrame({"t": ["茶"], "month": [pd.Period("2024-01")]}))
    table = table.append_column("id", pa.array([label.bytes], pa.uuid()))
    table = table.append_column("day", pa.array([3_000_000], pa.date32()))
    pq.write_table(table, "a.parquet")
    # In a new process, since pandas has told this one's Arrow of its types.
    for name, expected in {"month": "2024-01", "id": label, "day": "10183-09-21"}.items():
        line = ["count", "a.parquet", "--column", "t", "--by", name]
        out = subprocess.run([*FASTSEG, *line], capture_output=True, check=True).stdout
        assert out.decode() == f"{expected}\t茶\t1\n"


def packed(kind):
    file = io.BytesIO()
    if kind.startswith("w:"):
        with tarfile.open(fileobj=file, mode=kind) as archive:
            archive.add("skills.txt")
    else:
        with zipfile.ZipFile(file, "w") as archive:
            archive.writestr(kind, "北京")
    return file.getvalue()


@pytest.mark.parametrize("flags", ["", "--column 1", "--encoding gbk"])
def test_other_kinds_of_file_are_named(cli, flags):
    kinds = [
        ("a picture", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
        ("a zip archive", packed("a.txt")),
        ("a tar archive", packed("w:gz")),
        ("compressed with bzip2", bz2.compress(b"tea")),
        ("compressed with xz", lzma.compress(b"tea")),
    ]
    for kind, content in kinds:
        cli.write("a", content)
        expected = f"fastseg: a: this is {kind}, not a text or table file"
        assert cli.error(f"count a {flags}") == expected


def test_unknown_binary_data_is_no_text(cli):
    assert "not a text or table file" in cli.error("count", stdin=bytes(range(256)))


def test_a_short_file_says_how_to_name_its_encoding(cli):
    data = "不知为何".encode("gbk")
    assert "too short to tell" in (error := cli.error("count", stdin=data))
    assert "--encoding" in error
    assert cli(f"count --encoding gbk {CELLS}", stdin=data) == "不知为何\t1\n"


def test_wildcards_that_the_shell_left_are_expanded(cli):
    for name in ["[1]a.log", "[1]b.log", "~$c.log"]:
        cli.write(name, "茶\n")
    assert cli("count *.log") == cli("count [1]?.log") == "茶\t2\n"
    assert "*.none: No such file" in cli.error("count *.none")


def test_closed_standard_input_is_named(cli, monkeypatch, capsys):
    monkeypatch.setattr(sys, "stdin", None)
    for command in ["cut", "count", "keywords", "map"]:
        assert main([command]) == 1
        assert "standard input is closed" in capsys.readouterr().err


@pytest.mark.skipif(os.name == "nt", reason="needs a pseudo-terminal")
@pytest.mark.parametrize("typed", ["", "北京\n"])
def test_at_a_terminal_there_is_a_hint_and_one_ctrl_d(typed):
    keyboard, terminal = os.openpty()
    try:
        os.write(keyboard, typed.encode() + b"\x04")
        done = subprocess.run([*FASTSEG, "cut"], stdin=terminal, capture_output=True, timeout=60)
    finally:
        os.close(keyboard)
        os.close(terminal)
    assert (done.returncode, done.stdout.decode()) == (0, typed)
    assert b"end it with Ctrl-D" in done.stderr
