"""Excerpts are short, and hide addresses and long numbers wherever their edges fall."""

import random

import pytest

from contacts import DISGUISED_ADDRESSES, FIGURES, PRIVATE_NUMBERS
from fastseg._display.excerpts import CONTEXT, REACH, TYPED_REACH, excerpt
from fastseg._display.private import MASK, masked

PRIVATE = [
    *DISGUISED_ADDRESSES,
    *PRIVATE_NUMBERS,
    "张三@example.com",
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


@pytest.mark.parametrize("text", [*FIGURES, "@小鹿 你好", "C#和ASP.NET", "3斤@5.5元"])
def test_other_numbers_and_signs_stay(text):
    assert excerpt(f"好{text}", 0, 1) == ("", "好", text)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("2019-09-13 13812345678", "2019-09-13 ***"),
        ("8000-12000元，010-62345678", "8000-12000元，***"),
        ("电话：6200-8800", "电话：***"),
        ("电话62345678次日可打", "电话***次日可打"),
        ("找62345678度假村", "找***度假村"),
        ("保证8000-12000", "保证8000-12000"),
        ("电话 2019-09-13 打的", "电话 2019-09-13 打的"),
        ("QQ 20190913", "QQ ***"),
        ("电话62345678人事部", "电话***人事部"),
        ("example.com/?to=lisi%40example.com", "example.com/?to=***"),
    ],
)
def test_only_what_is_private_is_masked(text, shown):
    assert masked(text) == shown


@pytest.mark.parametrize("separator", ["", " ", "-", ".", "/", "，", ", ", "、", "*", "—", "~"])
@pytest.mark.parametrize(
    ("start", "lengths"),
    [("138", [4, 4]), ("010", [4, 4]), ("0571", [8]), ("6222", [4] * 3), ("6217", [4, 4, 4, 3])],
)
def test_no_digit_of_any_phone_or_card_shows(start, lengths, separator):
    chance = random.Random(0)
    for _ in range(300):
        groups = ("".join(chance.choices("0123456789", k=length)) for length in lengths)
        assert masked(f"找{separator.join([start, *groups])}吧") == "找***吧"


def test_markup_is_read_and_takes_no_room():
    text = f"<p>电话138{'<span class=a></span>' * 50}1234&nbsp;5678，<b>好</b>吃&amp;便宜</p>"
    start = text.index("好")
    assert excerpt(text, start, text.index("吃") + 1) == ("电话***，", "好吃", "&便宜")


def test_markup_that_the_cut_did_not_read_is_shown_unless_it_hides_a_number():
    assert excerpt("tea <b>hot", 0, 3, reads_markup=False) == ("", "tea", " <b>hot")
    assert excerpt("tea 138<b>1234</b>5678", 0, 3, reads_markup=False) == ("", "tea", " ***")
    assert excerpt("138&nbsp;1234&nbsp;5678", 4, 8, reads_markup=False) is None


def test_nothing_private_shows_from_beyond_a_long_run_of_markup():
    for tags in range(TYPED_REACH // 3 - 8, TYPED_REACH // 3 + 2):
        assert excerpt(f"好{'<b>' * tags}13812345678", 0, 1)[2] in ("***", "…")


def test_a_word_inside_an_address_is_no_example():
    assert excerpt("写给zhang@qq.com", 8, 10) is None


def test_an_excerpt_is_one_short_printable_line():
    text = "前" * 99 + "\u202e\x1b\r\n\t好\ud83d" + "后" * 99
    assert excerpt(text, 104, 105) == (f"…{'前' * 29} ", "好", f"{'后' * 30}…")
