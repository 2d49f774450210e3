"""HTML's tags and references, and Excel's escapes, under split="words"."""

import html
from html.entities import name2codepoint

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastseg
from fastseg import Analyzer

WORDS = Analyzer()
EVERYTHING = Analyzer(punctuation=True)


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("<p>职责</p><P ALIGN=center>要求<br>Java<BR/>SQL<br />", "\n职责\n\n要求\nJava\nSQL\n"),
        ('数<em class="hit">据分</em>析，H<sub>2</sub>O', "数据分析，H2O"),
        ("<a href='/a?b>1' title=\"你好。\">Java</a><a\nhref=/b>Go</a>", " Java  Go "),
        ("<span>Java</span><span>SQL</span>，<span>数</span><span>据</span>", "Java SQL，数据"),
        ('<span style="font-family:"宋体";">好<o:p></o:p></span><video controls>', "好\n"),
        ("<!DOCTYPE html><!--[if mso]><xml>Normal</xml><![endif]-->好<![if !x]>", "好"),
        ("<style>p {color: red}</style>好<script>if (a<b) c('<p>')</script>", "\n好\n"),
        ("好&nbsp;R&amp;D&nbsp&#25151;&#x95F4;&mdash;", "好 R&D 房间—"),
        ("&amp;nbsp;&amp;amp;&#55357;&#56832;&#55357;", " &😀\ufffd"),
        ("&#38651;&#33126;cafe&#769;&#65313;数&shy;据", "電腦caféA数据"),
        ("职责_x000D_\nJava_x000d__x000A_SQL", "职责\r\nJava\r\nSQL"),
    ],
)
def test_markup_is_what_it_stands_for(text, plain):
    assert EVERYTHING(text) == EVERYTHING(plain)


@pytest.mark.parametrize(
    "text",
    [
        "List<String>，Map<Object>，Box<A>，vector<int>",
        "a<b，a<b and c>d，x<time and y=1 or z>2，i<a&&b>0",
        "<三体>，<3，<p 好，<a href=x <，<!-- 好",
        "AT&T; Q&A; a=1&copy=2 &#0; &#1114112; &#x; a_x0041_b",
    ],
)
def test_other_text_stays(text):
    assert "".join(EVERYTHING(text)) == text


def test_an_unclosed_script_hides_no_text():
    assert WORDS("<script>好吃") == ["好吃"]


def test_named_references_are_as_python_reads_them():
    text = "。".join(f"a&{name};b" for name in name2codepoint)
    assert WORDS(text) == WORDS(html.unescape(text))


def test_jiebas_split_reads_no_markup():
    assert Analyzer(split="jieba")("<p>好&nbsp;") == ["p", "好", "nbsp"]


def test_places_are_in_the_text_as_typed():
    text = "<p>数<b>据</b>&nbsp;&#25151;&#38388;<i>ﬁx</i>\u200b_x000D_好"
    places = {word: text[start:end] for word, start, end in WORDS.locate(text)}
    assert places == {"数据": "数<b>据", "房间": "&#25151;&#38388;", "fix": "ﬁx", "好": "好"}


PIECES = (
    "<p>|</p>|<b>|</b>|<br|<a x=|<span>|</span>|<|>|\"|'| |\n|。|，|,|1|234|a|B|"
    "数|据|乾|淨|Ａ|：|\u0301|不|#|@|😀|&zwj;|"
    "&|amp;|&nbsp|&#|25151;|&#65313;|&#769;|&lt;|_x000D_|_|<!--|-->|<script>|</script>"
)
marked_up = st.lists(st.sampled_from(PIECES.split("|")), max_size=30).map("".join)
options = st.sampled_from([{}, {"negation": True, "social": True}, {"model": "general"}])


@given(st.lists(marked_up, min_size=4, max_size=4), options, st.integers(1, 9))
def test_results_dont_depend_on_where_a_text_is_divided(texts, options, window):
    analyzer = Analyzer(punctuation=True, **options)
    whole = [analyzer.locate(text) for text in texts]
    for located in whole:
        offsets = [offset for _, *place in located for offset in place]
        assert offsets == sorted(offsets)
    analyzer._recipe.window = window
    assert [analyzer.locate(text) for text in texts] == whole
    words = [[word for word, _, _ in located] for located in whole]
    assert analyzer.column(pa.array(texts)).to_pylist() == words


@pytest.mark.parametrize(
    "opening", ["<a href='", "<p ", "<!--", "<script>", "<style>", "&#", "<?xml"]
)
def test_many_unclosed_tags(opening):
    """A search to the end from each would take minutes."""
    assert fastseg.count(f"{opening}好吃，" * 100_000)["好吃"] == 100_000
