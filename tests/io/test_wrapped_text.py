"""Telling text that was wrapped from lines that only look so."""

import random
import re

import pytest

import corpora
from fastseg import read_document
from printed import wrapped


def read(folder, text):
    (path := folder / "a.txt").write_text(text, "utf-8")
    return read_document(path)


def running_text(texts):
    return "".join("".join(texts).split())


@pytest.mark.parametrize("size", [10, 300])
@pytest.mark.parametrize(("word", "before"), [("，早餐", 0), ("。", 0), ("房间", 0), ("服务", 10)])
def test_a_concordance_is_left_alone(tmp_path, word, before, size):
    text = running_text(corpora.reviews())
    starts = [found.start() - before for found in re.finditer(word, text)]
    lines = "\n".join([text[start : start + 22] for start in starts if start >= 0][:size])
    assert lines.count("\n") >= 9
    assert read(tmp_path, lines) == lines


@pytest.mark.parametrize("seed", range(3))
def test_a_report_with_uneven_lines_and_many_tables_is_joined(tmp_path, seed):
    choose = random.Random(seed).randint
    text = re.sub("[^\u4e00-\u9fff，]", "", running_text(corpora.news()[:600]))
    paragraphs = [text[start : start + 300] + "。" for start in range(0, 9000, 300)]
    lines = []
    for rest in paragraphs:
        while rest:
            width = choose(38, 43)
            lines, rest = [*lines, rest[:width]], rest[width:]
        lines += ["营业收入" + " 1,234.5" * choose(3, 7) for _ in range(20)]
    found = read(tmp_path, "\n".join(lines))
    assert [each for each in paragraphs if each not in found] == []


@pytest.mark.parametrize(("first", "kept"), [("某公司年度报告", 0), ("处理结果：满意", 5)])
def test_what_is_left_out_at_a_form_feed_is_reported(tmp_path, first, kept):
    lines = wrapped([running_text(corpora.news()[:100])], 30)
    pages = ["\n".join([first, *lines[i * 10 : i * 10 + 10], f"- {i} -\n"]) for i in range(6)]
    expected = "5 lines .* '- 0 -'" if kept else f"10 lines .* '{first}'"
    with pytest.warns(UserWarning, match=rf"a\.txt: left out {expected}"):
        assert read(tmp_path, "\f".join(pages)).count(first) == 1 + kept
