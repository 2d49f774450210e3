"""Excerpts are short, and hide addresses and long numbers wherever their edges fall."""

import pytest

from fastseg._display.excerpts import CONTEXT, MASK, REACH, excerpt

PRIVATE = [
    "zhang.san+jobs@mail.example.com",
    "ｚｈａｎｇ＠ｅｘａｍｐｌｅ．ｃｏｍ",
    "zhang @ example . com",
    "zhang(at)example.org",
    "hr#example.com",
    "josé@例子.中国",
    "a" * 64 + "@" + "b" * 60 + ".example.com",
    "13800138000",
    "１３８００１３８０００",
    "138 0013　8000",
    "1 3 8 0 0 1 3 8 0 0 0",
    "138\u200b0013\n8000",
    "010) 6234-5678",
    "138*0013*8000",
    "138，0013，8000",
    "138－0013－8000",
    "一三八零零一三八零零零",
    "11010519491231002X",
    "138 0013 8000.zhang@example.com",
    "zhang@example.com-li@example.org",
    "9" * 99,
]


@pytest.mark.parametrize("private", PRIVATE, ids=range(len(PRIVATE)))
def test_nothing_private_shows_wherever_the_edge_falls(private):
    for gap in range(CONTEXT + 2):
        text = f"{private}，{'啊' * gap}好吃{'啊' * gap}，{private}"
        start = text.index("好吃")
        before, word, after = excerpt(text, start, start + 2)
        assert word == "好吃"
        assert set(before + after) <= set(f"啊，…{MASK}")
        assert (MASK in before and MASK in after) or gap >= CONTEXT // 2


@pytest.mark.parametrize("filler", [" ", "9"])
def test_nor_does_it_from_beyond_a_long_run_that_shrinks(filler):
    for length in range(REACH - 20, REACH + 5):
        text = f"zhang@example.com，{filler * length}好{filler * length}，zhang@example.com"
        before, _, after = excerpt(text, text.index("好"), text.index("好") + 1)
        assert set(before + after) <= set(f" ，…{MASK}")


@pytest.mark.parametrize("text", ["3-5年，15000元", "@小鹿 你好", "C#和ASP.NET", "3斤@5.5元"])
def test_other_numbers_and_signs_stay(text):
    assert excerpt(f"好{text}", 0, 1) == ("", "好", text)


def test_a_word_inside_an_address_is_no_example():
    assert excerpt("写给zhang@qq.com", 8, 10) is None


def test_an_excerpt_is_one_short_printable_line():
    text = "前" * 99 + "\u202e\x1b\r\n\t好\ud83d" + "后" * 99
    assert excerpt(text, 104, 105) == (f"…{'前' * 29} ", "好", f"{'后' * 30}…")
