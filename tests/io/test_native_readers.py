"""The native readers of regular blocks give what Python's give, or decline."""

import csv
import io
import json
import random
from itertools import product

import pytest

from fastseg._core.tables.delimited import Splitter, end_of_sound_rows, occurrences
from fastseg._core.tables.json_lines import split_objects
from fastseg._core.text_column import TextColumn
from fastseg._files.cells import as_texts
from fastseg._files.tables import quoting
from fastseg._reading.reading import label_values


def splitter(width, loaded=None, **options):
    usual = {"is_quoted": True, "keeps_blank_rows": True, "nulls": [], "suspect_starts": []}
    return Splitter(b",", width, range(width) if loaded is None else loaded, **usual | options)


def rows_of(grid):
    return list(map(list, zip(*grid.columns(), strict=True)))


def scraps(seed, pieces, count, longest):
    chance = random.Random(seed)
    for _ in range(count):
        yield "".join(chance.choices(pieces, k=chance.randint(1, longest)))


def test_cells_are_those_of_the_csv_module():
    taken = 0
    for text in scraps(0, ['"', '"', '""', ",", ",", "\n", "\r\n", "\r", " ", "a", "好"], 20000, 9):
        if (grid := splitter(2).split(text.encode(), 1)) is not None:
            read = csv.reader(io.StringIO(text, newline=""), strict=True)
            expected = [(number, row) for number, row in enumerate(read, 1) if row]
            assert list(zip(grid.row_numbers(), rows_of(grid), strict=True)) == expected, text
            taken += 1
    assert taken > 1000


@pytest.mark.parametrize("style", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_what_a_writer_writes_is_never_declined(style):
    cells = scraps(1, ['"', ",", "\n", "\r\n", " ", "a", "好", "😀"], 3000, 6)
    rows = list(map(list, zip(cells, cells, cells, strict=True)))
    csv.writer(file := io.StringIO(), quoting=style).writerows(rows)
    data = file.getvalue().encode()
    assert end_of_sound_rows(data, b",", b"\n") == len(data)
    assert rows_of(splitter(3).split(data, 1)) == rows


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
def test_sound_rows_end_where_the_grammar_says(delimiter, monkeypatch):
    monkeypatch.setattr(quoting, "end_of_sound_rows", lambda *_: None)
    grammar = quoting.Quoting(delimiter, 2, b"\n", False)
    ends = set()
    for text in scraps(2, ['"', '"', delimiter, "\n", "\r\n", " ", "a"], 10000, 12):
        if end := end_of_sound_rows(text.encode(), delimiter.encode(), b"\n"):
            assert grammar._end_of_rows(text.encode()) == (end, False), text
            ends.add(end == len(text))
    assert ends == {True, False}


def test_utf8_is_checked_as_python_checks_it():
    edges = b"\x41\x80\x8f\x90\x9f\xa0\xbf\xc1\xc2\xe0\xe1\xed\xf0\xf4\xf5"
    split = splitter(1).split
    for size, padding in product(range(1, 5), [(b"", b""), (b"a" * 30, b""), (b"a", b"a" * 40)]):
        for codes in product(edges, repeat=size):
            data = bytes(codes).join(padding)
            assert (split(data, 1) is not None) == (data.decode(errors="ignore").encode() == data)


def test_stray_bytes_matter_only_in_a_loaded_column():
    assert rows_of(splitter(2, [0]).split(b"a,\xff\n", 1)) == [["a"]]
    assert splitter(2, [1]).split(b"a,\xff\n", 1) is None


def test_searches_are_those_of_bytes():
    for text in scraps(3, "ab\n", 500, 8):
        data = text.encode()
        for part in b"\nab", b"a":
            assert occurrences(data, part) == data.count(part)


VALUES = [
    *("好", "", 'a"\\/\b\f\n\r\t\0', "😀é", "\ud83d", "\udc00\ud83d", None, True, 0, -12, 10**30),
    *(4.0, 1e22, -1.5e-7, [], {}, [1, [None, "]"]], {"文": "inner", "b": {"c": [False]}}),
]


def json_lines(chance):
    record = {key: chance.choice(VALUES) for key in chance.sample(["文", "a", "b"], 3)}
    separators = chance.choice([(",", ":"), (" , ", " : ")])
    line = json.dumps(record, ensure_ascii=chance.random() < 0.5, separators=separators)
    yield line.encode(errors="backslashreplace").decode()
    for _ in range(10):
        at = chance.randrange(len(line))
        other = chance.choice(["", *'"\\,:{}[]-0.eEu \t\n'])
        changed = line[:at] + other + line[at + chance.randint(0, 1) :]
        yield changed.encode(errors="backslashreplace").decode()


def test_values_are_those_of_the_json_module():
    chance, taken = random.Random(4), 0
    for line in (line for _ in range(3000) for line in json_lines(chance)):
        if (grid := split_objects(line.encode(), ["文"], ["a"], 1)) is not None:
            [text] = filter(str.strip, line.split("\n"))
            assert rows_of(grid) == [as_texts([json.loads(text).get("文")])], line
            taken += 1
    assert taken > 3000


def test_objects_keep_their_line_numbers():
    grid = split_objects(b'{"a":1}\r\n\n  \r{"a":2,"a":"\\u597D"}\n', ["a"], [], 5)
    assert (rows_of(grid), [*grid.row_numbers()], grid.next_number) == ([["1"], ["好"]], [5, 8], 9)
    assert split_objects(b'{"a":1,"b":' + b"[" * 100_000, ["a"], [], 1) is None


def test_a_key_may_be_absent_unless_a_strange_one_could_be_it():
    assert rows_of(split_objects(b'{"id":1}\n{}', ["text"], ["id"], 1)) == [[None], [None]]
    assert split_objects(b'{"id":1,"Text":"a"}', ["text"], ["id"], 1) is None


def test_numbers_are_spelled_as_python_reads_them():
    taken = 0
    for number in scraps(5, ["-", ".", "0", "0", "000", "1", "7", "123456", "99999"], 20000, 7):
        if (grid := split_objects(b'{"a":%s}' % number.encode(), ["a"], [], 1)) is not None:
            assert rows_of(grid) == [as_texts([json.loads(number)])], number
            taken += "." in number
    assert taken > 500


def test_a_text_column_gives_labels_and_arrow_buffers():
    pa = pytest.importorskip("pyarrow")
    texts = ["好 ", None, "é", "", "😀", "好 "]
    column = TextColumn(texts)
    assert label_values(column) == ["好", None, "é", None, "😀", "好"]
    buffers = list(map(pa.py_buffer, column.arrow_buffers()))
    assert pa.Array.from_buffers(pa.string(), len(column), buffers).to_pylist() == texts
