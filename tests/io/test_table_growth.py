"""Small files that stand for huge tables, under a cap on memory and time."""

import json
import subprocess
import sys

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from .spreadsheets import ods_cell, ods_row, save_ods, save_xlsb, save_xlsx

pytestmark = [
    pytest.mark.memory,
    pytest.mark.skipif(sys.platform != "linux", reason="caps memory as only Linux does"),
]

CAPPED = """
import resource, sys
resource.setrlimit(resource.RLIMIT_DATA, (3 << 29, 3 << 29))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
"""
COMMAND = "from fastseg.cli.main import main; sys.exit(main())"
LONG = "a" * 30_000


def capped(*arguments, code=COMMAND):
    command = [sys.executable, "-c", CAPPED + code, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=300)


def refusal(path, command="count"):
    done = capped(command, path, "--column", "1", "--threads", "1")
    assert done.returncode == 1
    [line] = done.stderr.splitlines()
    return line


def test_xlsx_cells_that_share_a_long_text(tmp_path):
    rows = "".join(f'<row><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 300_001))
    assert "more text than the limit" in refusal(save_xlsx(tmp_path / "a.xlsx", rows, [LONG]))


def test_ods_cells_that_repeat_a_long_text(tmp_path):
    path = save_ods(tmp_path / "a.ods", ods_row(ods_cell(LONG), repeats=300_000))
    assert "more text than the limit" in refusal(path)


def test_a_stray_xlsx_cell(tmp_path):
    rows = '<row r="1"><c r="A1"><v>1</v></c></row>'
    rows += '<row r="1000000"><c r="CV1000000"><v>1</v></c></row>'
    assert "reaches CV1000000, and so spans more" in refusal(save_xlsx(tmp_path / "a.xlsx", rows))


def test_a_stray_xlsx_cell_with_no_address(tmp_path):
    rows = f'<row><c><v>1</v></c></row><row r="1000000">{"<c/>" * 99}<c><v>1</v></c></row>'
    assert "more than the limit" in refusal(save_xlsx(tmp_path / "a.xlsx", rows))


def test_a_stray_xlsb_cell(tmp_path):
    path = save_xlsb(tmp_path / "a.xlsb", {(0, 0): "t", (999_999, 99): "x"})
    assert "more than the limit" in refusal(path)


@pytest.mark.parametrize("store_schema", [False, True])
def test_parquet_rows_that_share_a_long_value_are_streamed(tmp_path, store_schema):
    column = pa.DictionaryArray.from_arrays([0] + [1] * 4095, ["b", "a" * 900_000])
    path = tmp_path / "a.parquet"
    pq.write_table(pa.table({"t": column}), path, compression="zstd", store_schema=store_schema)
    code = """
from fastseg._files.sources import open_input
from fastseg._files.tables import Query, read_table
with open_input(sys.argv[1]) as source:
    print(sum(len(*batch.texts()) for batch in read_table(source, Query(["t"]))))
"""
    assert capped(path, code=code).stdout == "4096\n"


def test_many_blank_headers(tmp_path):
    (tmp_path / "a.csv").write_text("t" + "," * 16_000 + "\ntea" + "," * 16_000 + "\n")
    done = capped("cut", tmp_path / "a.csv", "--column", "t")
    assert done.stdout == "tea" + "\t" * 16_001 + "tea\n"


def test_short_rows_under_many_blank_headers(tmp_path):
    (tmp_path / "a.csv").write_text("t" + "," * 16_000 + "\n" + "tea,x\n" * 16_000)
    done = capped("cut", tmp_path / "a.csv", "--column", "t")
    assert "limit of 100 cells for each value" in done.stderr


def test_a_new_json_key_on_each_line(tmp_path):
    path = tmp_path / "a.jsonl"
    path.write_text("".join(json.dumps({"t": "tea", f"k{n}": 1}) + "\n" for n in range(10_000)))
    assert "limit of 100 cells for each value" in refusal(path, "cut")
    assert capped("count", path, "--column", "t").stdout == "tea\t10000\n"


def test_a_long_cell_full_of_quotes(tmp_path):
    (tmp_path / "a.csv").write_text("g,t\ntea," + 'a"' * 8_000_000 + "\n")
    assert capped("count", tmp_path / "a.csv", "--column", "g").stdout == "tea\t1\n"


def test_adding_words_in_turn_with_making_analyzers():
    """If each Analyzer copied the words so far, this would pass the cap on time."""
    code = """
import fastseg
tokenizer = fastseg.Tokenizer()
for i in range(200_000):
    word = "新词" + chr(0x4E00 + i % 5000) + chr(0x4E00 + i // 5000)
    tokenizer.add_word(word)
    analyzer = fastseg.Analyzer(tokenizer)
print(analyzer(word) == [word])
"""
    assert capped(code=code).stdout == "True\n"
