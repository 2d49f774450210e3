"""`map`, `reduce` and `transform`, with no engine. tests/engines runs them on the real ones."""

import os
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpora
import fastseg
from fastseg._files import text as text_files
from fastseg._methods import partials
from fastseg.cli.commands import map as mapper
from fastseg.cli.commands import reduce as reducer

COMMANDS = ["map", "map --column 2 --by 1", "reduce", "transform --column 2 --join /"]
SKIPPED = "reporter:counter:fastseg,Malformed lines,"


def lines_of(output):
    return output.split("\n")[:-1]


def sort(output):
    return "".join(f"{line}\n" for line in sorted(lines_of(output), key=str.encode))


def unescape(field):
    if field == r"\N":
        return None
    return field.encode("latin-1", "backslashreplace").decode("unicode_escape")


def totals(output):
    rows = [line.split("\t") for line in lines_of(output)]
    counts = {tuple(map(unescape, key)): int(count) for *key, count in rows}
    assert len(counts) == len(rows)
    return counts


def flat(groups):
    return {(label, word): n for label, counts in groups.items() for word, n in counts.items()}


def table(rows):
    return "".join("\t".join(r"\N" if f is None else f for f in row) + "\n" for row in rows)


def test_map_combines(cli):
    assert cli("map", stdin="北京，北京\n上海 北京") == "北京\t3\n上海\t1\n"


def test_map_takes_columns_and_groups(cli):
    rows = "甲\t北京\t上海\n\\N\t北京\t\\N\n\t北京\t\na\\b\t\\N\t上海\n"
    assert lines_of(cli("map --column 2 --column 3 --by 1", stdin=rows)) == [
        "甲\t上海\t1",
        "甲\t北京\t1",
        "\\N\t北京\t2",
        "a\\\\b\t上海\t1",
    ]
    assert cli("map --column 3", stdin=rows) == "上海\t2\n"
    assert "give a --column too" in cli.error("map --by 1")


def test_map_takes_several_groups(cli):
    assert cli("map --column 3 --by 2 --by 1", stdin="甲 \t\\N\t茶\n") == "\\N\t甲\t茶\t1\n"


def test_map_reads_hives_tables(cli):
    rows = "甲\x01北京\t上海\n乙\x01\\N\n乙\x01茶\n"
    assert cli("map --column 2 --by 1", stdin=rows) == "甲\t上海\t1\n甲\t北京\t1\n乙\t茶\t1\n"
    assert cli("map --column 1", stdin=rows) == "乙\t2\n甲\t1\n"
    both = "甲\x01北京\t上海\n"
    assert cli("map --column 2", stdin=both) == "上海\t1\n"
    assert cli(r"map --column 2 --delimiter \x01", stdin=both) == "上海\t1\n北京\t1\n"
    assert cli("map --column 2 --delimiter |", stdin="甲|茶\n") == "茶\t1\n"


def test_document_counts_add_up_across_mappers(cli):
    parts = ["甲\t茶，茶\t茶\n甲\t \t\\N\n", "甲\t酒\t茶\n乙\t。\t\n"]
    mapped = "".join(cli("map --column 2 --column 3 --by 1 --documents", stdin=p) for p in parts)
    once = cli("reduce --documents", stdin=sort(mapped))
    assert totals(once) == {("甲", ""): 2, ("甲", "茶"): 2, ("甲", "酒"): 1, ("乙", ""): 1}
    assert cli("reduce --documents", stdin=once) == once


def test_a_word_with_a_space_is_one_key_and_one_word(cli):
    cli.write("keep.txt", "Spring Boot\n")
    mapped = cli("map --keep keep.txt", stdin="Spring Boot和Spring\n")
    assert cli("reduce", stdin=sort(mapped * 2)) == "Spring\t2\nSpring Boot\t2\n和\t2\n"
    error = cli.error("transform --column 1 --keep keep.txt --join", " ", stdin="Spring Boot")
    assert "'Spring Boot' would be split" in error


def test_null_has_no_words_and_no_word_is_null(cli):
    assert cli("map --split none", stdin="\\N\n \\N\na\tb\x00\n") == "\\\\N\t1\na\\tb\\x00\t1\n"


@pytest.mark.parametrize("bound", ["MAX_ENTRIES", "MAX_SIZE"])
def test_map_flushes_at_its_bounds_and_the_totals_are_the_local_ones(cli, monkeypatch, bound):
    monkeypatch.setattr(mapper, "CHUNK_SIZE", 1000)
    monkeypatch.setattr(mapper if bound == "MAX_ENTRIES" else partials, bound, 3000)
    texts = corpora.sample(300)
    labels = [("甲", "乙", None)[i % 3] for i in range(len(texts))]
    rows = table(zip(labels, (text.replace("\t", " ") for text in texts), strict=True))
    mapped = cli("map --column 2 --by 1 --stop-words zh --pos n,v", stdin=rows)
    expected = flat(fastseg.count(texts, by=labels, stop_words="zh", pos="n,v"))
    assert len(lines_of(mapped)) > len(expected)
    assert totals(cli("reduce", stdin=sort(mapped))) == expected


def test_partial_counts_hold_no_more_than_the_bound_and_one_chunk():
    chunks = (partials.Chunk([f"same w{i}"], [None], 1) for i in range(20))
    analyzer = fastseg.Analyzer(split="whitespace")
    rounds = partials.count_in_rounds(fastseg.GroupedCounts.values, [analyzer], chunks, False, 10)
    assert list(map(len, rounds)) == [9, 9, 5]


def test_reduce_adds_adjacent_keys_and_is_its_own_combiner(cli):
    assert cli("reduce", stdin="b\t1\nb\t2\na\t3\n") == "b\t3\na\t3\n"
    once = cli("reduce", stdin=f"\ta\t1\n甲\ta\t{2**63 - 1}\n甲\ta\t1\n甲\tb\t1")
    assert once == f"\ta\t1\n甲\ta\t{2**63}\n甲\tb\t1\n" == cli("reduce", stdin=once)


def test_reduce_never_gives_a_key_two_totals(cli, monkeypatch):
    assert "not sorted, at 'a'" in cli.error("reduce", stdin="a\t1\nA\t1\na\t2\n")
    monkeypatch.setattr(reducer, "REMEMBERED", 2)
    assert cli("reduce", stdin="a\t1\nb\t1\nc\t1\nd\t1\n").count("\n") == 4
    unsorted = "a\t1\nb\t1\nc\t1\nd\t1\nc\t1\n"
    assert "not sorted, at 'c'" in cli.error("reduce --skip-malformed", stdin=unsorted)


def test_transform_joins_or_explodes(cli):
    rows = "1\t我爱北京。\t\\N\n2\t\\N\ta\\b\n3\t。\t\n"
    joined = "1\t我{0}爱{0}北京\t\\N\n2\t\\N\ta\\b\n3\t\t\n"
    assert "--join --explode is required" in cli.error("transform --column 2", stdin=rows)
    assert cli(r"transform --column 2 --join \x02", stdin=rows) == joined.format("\x02")
    assert cli("transform --column 2 --join 、", stdin=rows) == joined.format("、")
    assert cli("transform --column 2 --join=", stdin=rows) == joined.format("")
    exploded = "1\t爱\t\\N\n1\t北京\t\\N\n2\t\\N\ta\\b\n"
    assert cli("transform --column 2 --explode --pos v,ns", stdin=rows) == exploded


def test_transform_passes_everything_else_through(cli):
    assert cli("transform --column 2 --join /", stdin="\ufeffid\t北京\n") == "\ufeffid\t北京\n"
    assert cli("transform --column 1 --join /", stdin="\n北京\n\n") == "\n北京\n\n"
    assert cli("transform --column 1 --split none --explode", stdin="C:\\new\n") == "C:\\new\n"


@pytest.mark.parametrize(
    ("options", "text", "cause"),
    [
        ("--keep skills.txt --join /", "会CI/CD", "'CI/CD' would be split at the separator '/'"),
        (
            r"--delimiter tab --split none --join \x01",
            "a\x01b",
            r"'a\x01b' would be split at the separator '\x01'",
        ),
        ("--split whitespace --join ::", "a: b", "'a:' would be split"),
        ("--split whitespace --explode", "a \\N", "would be read as NULL"),
        ("--split none --join /", " \\N", "would be read as NULL"),
        ("--join \\x09", "", "would split the row"),
    ],
)
def test_transform_refuses_what_could_not_be_read_back(cli, options, text, cause):
    assert cause in cli.error(f"transform --column 1 {options}", stdin=text)


@pytest.mark.parametrize(
    ("command", "bad", "cause"),
    [
        *((command, b"a\t\xff", "not valid UTF-8") for command in COMMANDS),
        *((command, b"a", "expected 2 tab-separated fields, found 1") for command in COMMANDS[1:]),
        *((c, b"a\tb\t1", "expected 2 tab-separated fields, found 3") for c in COMMANDS[1:]),
        *(("reduce", f"a\t{n}".encode(), f"'{n}' is not a count") for n in ["", "-1", "１", "1.5"]),
        ("reduce", b"a\t" + b"9" * 5000, f"'{'9' * 40}...' is not a count"),
        ("reduce", b"\t1", "the word is empty; after map --documents, use reduce --documents"),
        (COMMANDS[3], b"", "expected 2 tab-separated fields, found 1"),
    ],
)
@pytest.mark.parametrize("number", [1, 30])
def test_a_malformed_line_fails_or_is_counted(cli, command, bad, cause, number):
    good = [b"a\t1\n"] * 40
    data = b"".join([*good[: number - 1], bad + b"\n", *good[number - 1 :], bad + b"\n"])
    assert cli.error(command, stdin=data) == f"fastseg: standard input: line {number}: {cause}"
    status, out, err = cli.run(command, "--skip-malformed", stdin=data)
    assert (status, out) == (0, cli(command, stdin=b"".join(good)))
    first = f"fastseg: warning: the first line skipped is {number}: {cause}"
    assert err.splitlines() == [first, f"{SKIPPED}2"]


@pytest.mark.parametrize("command", COMMANDS)
def test_line_endings_and_empty_input(cli, command):
    assert cli(command, stdin="") == ""
    assert cli(command, stdin="a\t1\r\nb\t2\rc\t3") == cli(command, stdin="a\t1\nb\t2\nc\t3\n")


@pytest.mark.parametrize("command", COMMANDS[:3])
def test_a_byte_order_mark_and_empty_lines_are_no_data(cli, command):
    assert cli(command, stdin="\ufeffa\t1\n\na\t1\n\n") == cli(command, stdin="a\t1\na\t1\n")


@pytest.mark.parametrize("command", COMMANDS)
def test_a_line_past_the_limit_is_refused_before_its_end(cli, monkeypatch, command):
    monkeypatch.setattr(text_files, "MAX_LINE", 1000)
    monkeypatch.setattr(text_files, "BLOCK_SIZE", 100)
    error = cli.error(command, "--skip-malformed", stdin="a\t" + "1" * 2000 + "\n")
    assert "longer than the limit of 1,000 bytes" in error


@pytest.mark.parametrize("command", COMMANDS[1:])
def test_a_terminal_gets_no_control_codes(cli, command):
    assert cli(command, stdin="\x1b[2J\t1\n", terminal=True).startswith("\\x1b[2J\t1")


@pytest.mark.parametrize("command", [*COMMANDS[:3], "transform --column 1 --join 、"])
def test_any_locale(cli, command):
    rows = "北京上海\t1\n"
    ascii_only = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    script = "import sys; from fastseg.cli.main import main; sys.exit(main())"
    done = subprocess.run(
        [sys.executable, "-c", script, *command.split()],
        input=rows.encode(),
        capture_output=True,
        env=os.environ | ascii_only,
        check=True,
    )
    assert done.stdout.decode() == cli(command, stdin=rows)


PIECES = [
    *"北京aN\\ /1\x00\x01\x08\x0b\x1f\x7f\x85\u2028\ufeff😀",
    "\\N",
    "\\t",
    "\\x01",
    "机器学习",
]
fields = st.lists(st.sampled_from(PIECES), max_size=6).map("".join).filter(r"\N".__ne__)
rows = st.lists(st.tuples(st.none() | fields, st.none() | fields), max_size=8)
splits = st.sampled_from(["jieba", "whitespace", "none"])
quick = settings(max_examples=settings().max_examples // 2)


@quick
@given(rows, splits)
def test_no_word_or_group_breaks_the_protocol(cli, rows, split):
    command = f"map --column 2 --by 1 --punctuation --split {split}"
    mapped = cli(command, stdin="\n" + table(rows))
    assert lines_of(mapped) == mapped.splitlines()
    keys = [line.rpartition("\t")[0].encode() for line in lines_of(sort(mapped))]
    assert keys == sorted(keys)  # `sort` agrees with Hadoop
    labels, texts = ([row[i] for row in rows] * 2 for i in range(2))
    expected = flat(fastseg.count(texts, by=labels, punctuation=True, split=split))
    assert totals(cli("reduce", stdin=sort(mapped * 2))) == expected


@quick
@given(rows, splits, st.sampled_from(["\x01", "/", "//", None]))
def test_what_transform_writes_reads_back_as_the_words(cli, rows, split, join):
    form = "--explode" if join is None else f"--join={join}"
    command = f"transform --column 2 --punctuation --split {split}"
    status, out, err = cli.run(command, form, stdin=table(rows))
    cells = fastseg.Analyzer(punctuation=True, split=split).column([text for _, text in rows])
    if status:
        words = cells[int(err.split("line ")[1].partition(":")[0]) - 1]
        assert any(word == r"\N" or (join and join[0] in word) for word in words)
        return
    expected = [
        (label, word)
        for (label, _), words in zip(rows, cells, strict=True)
        for word in ([None] if words is None else words)
    ]
    read_back = []
    for line in lines_of(out):
        label, value = (None if field == r"\N" else field for field in line.split("\t"))
        if value != "":
            read_back += [
                (label, word) for word in (value.split(join) if join and value else [value])
            ]
    assert read_back == expected


noise = st.sampled_from([b"\t", b"\n", b"\r", b"a", b"7", b"\\N", "京".encode(), b"\xef\xbb\xbf"])


@settings(max_examples=settings().max_examples * 2)
@given(st.sampled_from(COMMANDS), st.lists(noise | st.binary(max_size=2)).map(b"".join))
def test_any_bytes_give_a_result_or_one_line_of_error(cli, command, data):
    status, out, err = cli.run(command, stdin=data)
    if status:
        assert (status, len(err.splitlines())) == (1, 1)
    else:
        assert err == ""
        assert len(Counter(line.count("\t") for line in lines_of(out))) <= 1
        assert cli(command, "--skip-malformed", stdin=data) == out
