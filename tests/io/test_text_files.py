import gzip
import io
import os
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastseg._files import text
from fastseg._files.sources import find_files, open_input

SENTENCE = "我们在学习机器学习，今天天气很好。\n"


def read(path, data, encoding=None):
    path.write_bytes(data)
    with open_input(str(path)) as source:
        return list(text.read_lines(source, encoding))


@pytest.mark.parametrize("pack", [bytes, gzip.compress])
@pytest.mark.parametrize("saved_as", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
def test_any_saved_text_becomes_utf8(tmp_path, monkeypatch, saved_as, pack):
    monkeypatch.setattr(text, "BLOCK_SIZE", 101)
    blocks = read(tmp_path / "a.txt", pack((SENTENCE * 20).encode(saved_as)))
    assert b"".join(blocks).decode() == SENTENCE * 20


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "gb18030"])
def test_a_named_encoding_loses_its_byte_order_mark(tmp_path, codec):
    assert read(tmp_path / "a", "\ufeff茶\n".encode(codec), codec) == ["茶\n".encode()]


def test_chinese_after_a_long_ascii_start(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_SIZE", 100)
    content = "word\n" * 100 + SENTENCE * 3
    assert b"".join(read(tmp_path / "a", content.encode("gbk"))).decode() == content


@settings(derandomize=True, deadline=None)
@given(st.text("a茶\r\n", max_size=30), st.integers(1, 9))
def test_blocks_hold_whole_lines(tmp_path_factory, content, size):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK_SIZE", size)
        blocks = read(tmp_path_factory.getbasetemp() / "lines", content.encode(), "utf-8")
    lines = content.encode().splitlines(keepends=True)
    assert [line for block in blocks for line in block.splitlines(keepends=True)] == lines
    assert sum(map(text.count_lines, blocks)) == len(lines)


@pytest.mark.parametrize(("codec", "junk"), [("gb18030", b"\xff\n"), ("utf-16", b"\x00")])
def test_undecodable_bytes_name_the_file_and_line(tmp_path, monkeypatch, codec, junk):
    monkeypatch.setattr(text, "BLOCK_SIZE", 101)
    with pytest.raises(ValueError, match=rf"a\.txt: line 401 is not valid {codec.upper()}"):
        read(tmp_path / "a.txt", (SENTENCE * 400).encode(codec) + junk)


def test_a_truncated_gzip_file_is_an_error(tmp_path):
    with pytest.raises(ValueError, match=r"a\.gz: Compressed file ended"):
        read(tmp_path / "a.gz", gzip.compress(SENTENCE.encode())[:-9])


def test_a_line_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "BLOCK_SIZE", 10)
    monkeypatch.setattr(text, "MAX_LINE", 50)
    assert read(tmp_path / "a", b"x" * 50) == [b"x" * 50]
    with pytest.raises(ValueError, match="longer than the limit of 50"):
        read(tmp_path / "a", b"x" * 51)


def test_a_folder_gives_its_files_in_order_without_clutter(tmp_path):
    (tmp_path / "sub").mkdir()
    for name in ["b.txt", "_a.txt", "sub/c.txt", ".DS_Store", "~$b.xlsx", "_SUCCESS"]:
        (tmp_path / name).touch()
    found = [os.path.relpath(path, tmp_path) for path in find_files([str(tmp_path)])]
    assert found == ["_a.txt", "b.txt", os.path.join("sub", "c.txt")]


def test_an_empty_folder_is_an_error(tmp_path):
    with pytest.raises(ValueError, match="has no files"):
        find_files([str(tmp_path)])


class SlowPipe(io.RawIOBase):
    """Gives a piece at each read, and claims to be seekable, as a pipe does on Windows."""

    def __init__(self, pieces):
        self.pieces = iter(pieces)

    def readable(self):
        return True

    def seekable(self):
        return True

    def seek(self, *_):
        return 0

    def readinto(self, buffer):
        piece = next(self.pieces, b"")
        buffer[: len(piece)] = piece
        return len(piece)


@pytest.fixture
def pipe(monkeypatch):
    def pipe(*pieces):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(SlowPipe(pieces))))

    return pipe


@pytest.mark.parametrize("prompt", [True, False])
@pytest.mark.parametrize("first", ["不知为何", "学习", "学习Python"])
def test_a_slow_pipe_is_read_as_a_file_is(pipe, first, prompt):
    lines = [f"{first}\n", SENTENCE, SENTENCE]
    pipe(*(line.encode("gbk") for line in lines))
    with open_input("-") as source:
        assert b"".join(text.read_lines(source, prompt=prompt)).decode() == "".join(lines)


@pytest.mark.parametrize("lines", [["茶\n"], ["café\n"], ["😀\n"], ["αβ\n", "茶\n"]])
def test_plain_utf8_does_not_wait_for_the_next_line(pipe, lines):
    pipe(*(line.encode() for line in [*lines, "more\n"]))
    with open_input("-") as source:
        assert next(text.read_lines(source, prompt=True)).decode() == "".join(lines)


def test_a_pipe_that_claims_to_be_seekable_is_read_whole(pipe, read_rows):
    pipe(b'{"t": "a"}\n', b'{"t": "b"}\n')
    assert read_rows("-", "t") == ["a", "b"]


@pytest.mark.parametrize(
    ("content", "codec"),
    [
        ("some plain words\n" * 17_000 + SENTENCE, "gbk"),
        ("word " * 60_000 + SENTENCE, "gbk"),
        ("中文\n" + "some plain words\n" * 70_000 + SENTENCE, "gbk"),
        ("1\x01北京\x01上海天气很好\n", "gbk"),
        ("id,city\n" + "1,北京\n" * 500, "gbk"),
        ("這個價格是€100，我們覺得很好～\n", "cp950"),
        ("plain words\n", "utf-16-le"),
        ("plain words\n", "utf-16-be"),
    ],
    ids=range(8),
)
def test_the_sample_holds_what_tells_encodings_apart(tmp_path, content, codec):
    assert b"".join(read(tmp_path / "a", content.encode(codec))).decode() == content


def test_utf16_too_short_to_tell_is_refused(tmp_path):
    with pytest.raises(ValueError, match="encoding"):
        read(tmp_path / "a", "abc".encode("utf-16-le"))


@pytest.mark.parametrize("after", ["", "\n", "\n環境很好\n"])
@pytest.mark.parametrize("codec", ["gbk", "big5"])
def test_a_character_cut_short_is_found_on_its_own_line(tmp_path, codec, after):
    data = "味道很好吃\n送餐太慢了\n下次再來".encode(codec)[:-1] + after.encode(codec)
    with pytest.raises(ValueError, match="line 3 is not valid"):
        read(tmp_path / "a", data)


@pytest.mark.parametrize(
    ("start", "kind"),
    [
        (b"ORC\x11\x00\x00\n\x06", "an ORC file"),
        (b"ORC\n\x0b\n\x03\x00\x00", "an ORC file"),
        (b"Obj\x01\x04\x14avro", "an Avro file"),
        (b"ARROW1\x00\x00\xff", "an Arrow or Feather file"),
    ],
)
def test_a_table_in_another_format_is_named(tmp_path, start, kind):
    with pytest.raises(ValueError, match=f"this is {kind}"):
        read(tmp_path / "000000_0", start)
    assert read(tmp_path / "a", b"ORC\nObj\n") == [b"ORC\nObj\n"]
