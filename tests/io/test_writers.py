import csv
import io
import json
import os
from array import array

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from fastseg._files import writers, xlsx
from fastseg._files.cells import as_text
from fastseg._files.writers import Table
from table_files import save

WORDS = ["茶", "007", "=1+1", "{=A1}", "a\tb\nc\\", '"', "<r>x</r>", "_x0041_", "http://a.b"]
NAMES = ["word", "count"]


def table(words=WORDS):
    return Table(NAMES, [[words, array("q", range(len(words)))]])


def test_tsv_has_a_header_and_one_line_for_each_row(tmp_path):
    save(str(tmp_path / "a.tsv"), table(["茶", "a\tb\r\nc\\n", None]))
    expected = "word\tcount\n茶\t0\na\\tb\\r\\nc\\\\n\t1\n\t2\n"
    assert (tmp_path / "a.tsv").read_bytes() == expected.encode()


def test_jsonl_and_parquet_are_exact(tmp_path):
    words = [*WORDS, None]
    expected = [{"word": word, "count": count} for count, word in enumerate(words)]
    save(str(tmp_path / "a.jsonl"), table(words))
    save(str(tmp_path / "a.parquet"), table(words))
    assert list(map(json.loads, (tmp_path / "a.jsonl").read_bytes().splitlines())) == expected
    assert pq.read_table(tmp_path / "a.parquet").to_pylist() == expected


def test_empty_parquet_keeps_its_types(tmp_path):
    save(str(tmp_path / "a.parquet"), table([]))
    assert pq.read_schema(tmp_path / "a.parquet").types == [pa.string(), pa.int64()]


def test_parquet_changes_no_value_to_fit_a_type(tmp_path):
    path = str(tmp_path / "a.parquet")
    save(path, Table(["id"], [[pa.array([1])], [["7"]]]))
    assert pq.read_table(path).to_pydict() == {"id": [1, 7]}
    with pytest.raises(ValueError, match="differ in type"):
        save(path, Table(["id"], [[pa.array([1])], [["007"]]]))


def test_csv_opens_in_excel_with_no_formula(tmp_path):
    risky, harmless = ["=1+1", "+a", "-2+3", "@a", "\ta", " =a", "＝a"], ["茶", "-5", "a\n=b"]
    harmless += ["+8613800000000", "-.5", "+1,234.5", "-3%", "-1e-05", 'a "b", c']
    save(str(tmp_path / "a.csv"), table(risky + harmless))
    with open(tmp_path / "a.csv", encoding="utf-8", newline="") as file:
        cells = [row[0] for row in csv.reader(file)]
    assert cells == ["\ufeffword", *(f"'{word}" for word in risky), *harmless]


def test_xlsx_keeps_text_as_text(tmp_path):
    save(str(tmp_path / "a.xlsx"), table())
    with CalamineWorkbook.from_path(tmp_path / "a.xlsx") as book:
        rows = book.get_sheet_by_index(0, load_merged_cells=False).to_python()
    assert rows == [NAMES, *([word, count] for count, word in enumerate(WORDS))]


@pytest.mark.parametrize(
    ("words", "message"),
    [(["a"] * 5, "holds 5 rows"), (["😀" * 16_384], "row 2 has a cell longer")],
)
def test_past_excels_limits_the_old_file_stays(tmp_path, monkeypatch, words, message):
    monkeypatch.setattr(xlsx, "MAX_ROWS", 5)
    (tmp_path / "a.xlsx").write_text("old")
    with pytest.raises(ValueError, match=message):
        save(str(tmp_path / "a.xlsx"), table(words))
    assert [path.read_text() for path in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("suffix", writers.WRITERS)
def test_an_interrupted_write_leaves_nothing(tmp_path, suffix):
    def batches():
        yield from table().batches
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        save(str(tmp_path / f"a{suffix}"), Table(NAMES, batches()))
    assert not list(tmp_path.iterdir())


@pytest.mark.skipif(os.name == "nt", reason="needs links and permission bits")
def test_a_replaced_file_keeps_its_links_and_permissions(tmp_path):
    private, link = tmp_path / "private.txt", tmp_path / "link.txt"
    private.touch(0o600)
    link.symlink_to(private)
    save(str(link), table(["tea"]))
    assert (private.read_text(), private.stat().st_mode & 0o777) == ("tea\t0\n", 0o600)


def plain(column):
    writers.write_plain(file := io.BytesIO(), Table(["number"], [[column]]))
    return file.getvalue().decode().split("\n")[:-1]


@given(st.lists(st.floats() | st.floats(0, 2e6) | st.floats(0, 1)))
@example([1 + 2**-17, 2**-7, 0.1, 0.3, 1 - 2**-53, 1 + 2**-52, 2**20 - 2**-33, 9.95, 100.0])
def test_floats_are_spelled_as_python_spells_them(values):
    assert plain(array("d", values)) == list(map(as_text, values))


@given(st.lists(st.integers(-(2**63), 2**63 - 1)))
def test_integers_are_spelled_as_python_spells_them(values):
    assert plain(array("q", values)) == list(map(str, values))


@given(st.integers(1, 3), st.lists(st.text('茶a ,"\n😀', max_size=70), min_size=1, max_size=4))
def test_csv_reads_back(width, texts):
    writers.write_csv(file := io.BytesIO(), Table(["a"] * width, [[texts] * width]))
    lines = io.StringIO(file.getvalue().decode("utf-8-sig"), newline="")
    assert list(csv.reader(lines)) == [[text] * width for text in ["a", *texts]]


@pytest.mark.parametrize(("suffix", "row"), [(".xlsx", 3), (".parquet", 2)])
def test_a_lone_surrogate_is_named_with_its_place(tmp_path, suffix, row):
    with pytest.raises(ValueError, match=f"row {row} of column 'word' has the lone surrogate"):
        save(str(tmp_path / f"a{suffix}"), table(["茶", "好\ud83d"]))


@pytest.mark.parametrize("length", [0, 1024, 1025, 100_000])
def test_text_of_any_length_is_written_whole(length):
    assert plain(["😀" * length, "茶" * length + "\ud83d"]) == [
        "😀" * length,
        "茶" * length + "\\ud83d",
    ]


def test_jsonl_has_null_for_nan_at_any_depth():
    columns = [[float("inf")], [{"b": [float("nan"), 1.5]}]]
    writers.write_jsonl(file := io.BytesIO(), Table(["x", "a"], [columns]))
    assert file.getvalue() == b'{"x": null, "a": {"b": [null, 1.5]}}\n'
