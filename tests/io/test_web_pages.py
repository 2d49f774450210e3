"""Web pages as a browser shows them, and tables that are exported as pages."""

import pytest

from fastseg import count, read_document

SENTENCE = "我们在学习机器学习，今天天气很好"


@pytest.fixture
def read(tmp_path):
    def read(content, name="a.html", **options):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_document(tmp_path / name, **options)

    return read


@pytest.mark.parametrize("name", ["a.xhtml", "a.html", "page"])
@pytest.mark.parametrize("empty", ["<title/>", '<script src="a.js" />', "<style/>", "<textarea/>"])
def test_xhtml_may_close_any_tag_at_once(read, name, empty):
    page = f'<?xml version="1.0"?>\n<html><head>{empty}</head><body><i hidden=""/>正<br/>文</body>'
    assert read(page, name) == "正\n文"


@pytest.mark.parametrize(
    ("page", "shown"),
    [
        ("<script>write('<script src=a />藏')</script>正文", "正文"),
        ("正<p hidden>藏<b hidden>藏</b></p><b style='color:red; DISPLAY : none'>藏</b>文", "正文"),
        ("<style>/* } */ a, .x {display:none}</style>正<b class=x>藏</b>文", "正文"),
        ("<style>b{display:none} .on{display:inline}</style><b>藏</b><b class=on>正文", "正文"),
        ("<style>b{display:none}</style><b style='display:inline'>正文", "正文"),
        ("<style>@media print{a{} b{display:none}} i{display:none}</style><b>正文<i>藏", "正文"),
        ("<style media=print>b{display:none}</style><b>正文", "正文"),
        ("<style>b::after, ! {display:none}</style><b>正文", "正文"),
        ("正<video>浏览器不支持</video><dialog>登录</dialog><dialog open>文</dialog>", "正文"),
        ("<body style='display:none'><p style='visibility:hidden'>正文", "正文"),
        ("<pre>北京<br>大学<div>图书</div>馆</pre>", "北京\n大学\n图书\n馆"),
    ],
    ids=range(11),
)
def test_only_what_is_shown_is_read(read, page, shown):
    assert read(page) == shown


@pytest.mark.parametrize(
    ("start", "text", "codec"),
    [
        ('<meta charset="gb2312">', "小说", "gbk"),
        ("<meta http-equiv=Content-Type content='text/html; charset=GB2312'>", "镕𠮷", "gb18030"),
        ('<?xml version="1.0" encoding="big5"?>', "裏€", "cp950"),
        (f"<!--{' ' * 2000}--><meta charset=x-gbk>", "茶", "gbk"),
        ("<meta charset=windows-1251>", "Привет", "cp1251"),
        ("<meta charset=iso-8859-1>", "café", "latin-1"),
        # These declarations are wrong.
        ("<meta charset=gb2312>", "小说", "utf-8"),
        ("<meta charset=iso-8859-1>", "café", "utf-8"),
        ("<meta charset=utf-8>", SENTENCE, "gbk"),
        ("<meta charset=iso-8859-1>", SENTENCE, "gbk"),
        ("<meta charset=utf-16>", SENTENCE, "gbk"),
        ("<meta charset=unknown>", SENTENCE, "gbk"),
        ("<meta charset=gbk>", SENTENCE, "utf-16"),
    ],
    ids=range(13),
)
def test_a_pages_encoding(read, start, text, codec):
    assert read(f"{start}<p>{text}".encode(codec)) == text


@pytest.mark.parametrize("codec", ["gbk", "utf-8"])
@pytest.mark.parametrize("told_by", ["page", "user", "nobody"])
def test_a_cut_character_costs_only_itself(read, codec, told_by):
    start = f"<meta charset={codec}>" * (told_by == "page")
    page = f"{start}<p>标题很长".encode(codec)[:-1] + f"</p><p>{SENTENCE}".encode(codec)
    encoding = codec if told_by == "user" else None
    assert read(page, encoding=encoding) == f"标题很\ufffd\n{SENTENCE}"


@pytest.mark.parametrize(("codec", "named"), [("gbk", "utf-8"), ("utf-8", "gbk")])
def test_a_wrong_encoding_is_still_an_error(read, codec, named):
    with pytest.raises(ValueError, match=f"not valid {named.upper()}"):
        read(f"<p>{SENTENCE}了</p>".encode(codec), encoding=named)


TABLE = (
    "<table><tr><td colspan=3>留言导出<tr><th>城市<th>编号<th>内容"
    "<tr><td rowspan=2>北京<td>007<td>道路<b>施工</b><br>噪音&nbsp;很大"
    "<tr><td>8<td><table><tr><td>停车<td>困难</table>"
    "<tr><td colspan=2>上海<td>路灯不亮</table>"
)


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("page", ["{}", "<html><body><table><tr><td>{}</table>", "<div>{}</div>"])
def test_a_page_named_xls_is_its_table(tmp_path, read_rows, page, codec):
    (tmp_path / "a.xls").write_text(page.format(TABLE), codec)
    assert read_rows(tmp_path / "a.xls", "内容", by="城市") == [
        ("北京", "道路施工\n噪音 很大"),
        ("北京", "停车\n困难"),
        ("上海", "路灯不亮"),
    ]
    assert read_rows(tmp_path / "a.xls", "编号") == ["007", "8", ""]


def test_each_table_of_a_page_is_a_sheet(tmp_path, read_rows):
    (tmp_path / "a.xls").write_text(f"{TABLE}<table><tr><td>内容<tr><td>其他</table>", "utf-8")
    with pytest.raises(ValueError, match="several sheets: 1 'Table1', 2 'Table2'"):
        read_rows(tmp_path / "a.xls", "内容")
    assert read_rows(tmp_path / "a.xls", "内容", sheets=["2"]) == ["其他"]


def test_a_page_named_xls_may_be_a_word_list(tmp_path):
    (tmp_path / "a.xls").write_text("<TABLE><tr><td>隔音效果<tr><td>早餐</table>", "utf-8")
    assert dict(count("早餐好，隔音效果差", only=tmp_path / "a.xls")) == {"早餐": 1, "隔音效果": 1}
