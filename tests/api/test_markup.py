"""Tags, references and escapes, under split="words"."""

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
        ('<div data-v-7ba5bd90 class="x">好</div><p _ngcontent-c1><td x:num>', "\n好\n\n\n"),
        ("<Div>好</Div>a<Br>b<Span Class=x>吃</Span>c<B>d</B>", "\n好\na\nb吃cd"),
        ('<mp-card>好</mp-card><uni-view @tap="a">吃<v-btn>', " 好  吃 "),
        ("<img alt=\"a<b\">好<a title='<p>注</p>' >吃", " 好 吃"),
        ('<iframe allowfullscreen src="a"><table cellspacing=0><p align=left>好', "\n\n\n好"),
        (r'<font face=宋体 size=3>好</font><img alt=\"图\"><img alt = "图">', "好  "),
        ('<msg><emoji fromusername = "a" md5="3f" /><gameext type="0"></gameext></msg>', "     "),
        ("<msg><des>好<b>吃</b></des><url><![CDATA[a]]></url></msg>", "  好吃   a]]>  "),
        (r"熟悉\xa0Python\n3、沟通\u200b", "熟悉\xa0Python\n3、沟通"),
        (r"职责\r\njava\tSQL\n\npython；\nlinux。\r1", "职责\r\njava\tSQL\n\npython；\nlinux。\r1"),
        (r"A:\n好\\n吃\\u3000Go\r\nC", "A:\n好\n吃\u3000Go\r\nC"),
        (r"\u6570\u636E\ud83d\ude00\U0001f600\ud83d", "数据😀😀\ufffd"),
        (r"\xe6\x95\xb0据\xc2\xa0\xf0\x9f\x98\x80\x0b", "数据\xa0😀\v"),
        (r"要求：\nsql", "要求：\nsql"),
        (r"<p>好<br\/>吃<\/p><des>的<\/des>", "\n好\n吃\n 的 "),
        ("\x1b[1;31m错\x1b[0m误\x1b[K\x1b[?25h", "错误"),
        (r"\x1b[32mINFO\u001b[0m \033[1m好_x001B_[m", "INFO 好"),
        (r"C:\t1 好\n吃", "C:\\\u200bt1 好\n吃"),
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
        "p<q r=0.5 显著相关，样本量 n>30",
        "当x<a/b=2时递减，当x>3时",
        "p<q alpha=0.05 and n>30, x<a/b=2 or x>3, 若t<time x=1则递减，t>2",
        "a<x-y>b，i<max-min>0，<COVID-19>，<unk><unk>，<Ctrl>+C，List<Table>",
        "<a@example.com>，<http://my-site.com/a>，<www.example.com/>",
        r"C:\new，\theta，\nabla\times\rho，mysql\redis\nginx，Python\r语言",
        r"D:\数据\n1\t2.txt，bin\x64\x86，\xe4\xb8，\u12，\usepackage，\U99999999，好\吃\\",
        "AT&T; Q&A; a=1&copy=2 &#0; &#1114112; &#x; a_x0041_b",
    ],
)
def test_other_text_stays(text):
    assert "".join(EVERYTHING(text)) == text


def test_an_unclosed_script_hides_no_text():
    assert WORDS("<script>好吃") == ["好吃"]


def test_prose_about_a_script_is_no_script():
    assert WORDS("用<script>引入脚本，以</script>结束") == ["用", "引入", "脚本", "以", "结束"]


def test_a_tag_that_was_cut_short_hides_no_text():
    assert {"好吃", "便宜"} <= set(WORDS('<a href="x... 好吃<br>便宜<a href="y">'))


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
    "&|amp;|&nbsp|&#|25151;|&#65313;|&#769;|&lt;|_x000D_|_|<!--|-->|<script>|</script>|"
    r"<x>|</x>|<y>|</y>|<y a='|'>|<Div>|</Div>|<my-x>|<![CDATA[|"
    r"\|\n|\r|\xa0|\uff21|\ud83d|\ude00|\xe6\x95|\xb0|n|C:|；|\x1b[|1;|0m|<\/x>|"
    "\x1b[|\x1b"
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
    "opening",
    ["<a href='", "<p ", "<!--", "<script>", "<style>", "&#", "<?xml", "<x>", "<x y ", "\\"],
)
def test_many_unclosed_tags(opening):
    """A search to the end from each would take minutes."""
    assert fastseg.count(f"{opening}好吃，" * 100_000)["好吃"] == 100_000
