"""What Word shows, where that is not what a file's runs of text hold."""

from xml.sax.saxutils import quoteattr
from zipfile import ZipFile

import pytest

from fastseg import read_document
from printed import save_docx

PINYIN = r'EQ \* jc2 \* "Font:Microsoft YaHei" \* hps10 \o\ad(\s\up 9(zhōng),中)'


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def field(code):
    """Word divides a field's code among runs anywhere."""
    start, end = (f'<w:r><w:fldChar w:fldCharType="{at}"/></w:r>' for at in ("begin", "end"))
    return start + "".join(f"<w:r><w:instrText>{c}</w:instrText></w:r>" for c in code) + end


def saved(path, body, *edits):
    """Each edit is a part, a text in it, and what replaces that."""
    with ZipFile(save_docx(path, body)) as archive:
        parts = {name: archive.read(name) for name in archive.namelist()}
    for name, old, new in edits:
        assert old.encode() in parts[name]
        parts[name] = parts[name].replace(old.encode(), new.encode())
    with ZipFile(path, "w") as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return path


@pytest.mark.parametrize(
    ("middle", "shown"),
    [
        (field(PINYIN), "中"),
        (field(PINYIN) * 2, "中中"),
        (f"<w:fldSimple w:instr={quoteattr(PINYIN)}/>", "中"),
        (field(r" eq \o\ac(○,中)"), "中"),
        (field(r"EQ \o(中;\s\do 9(zhōng))"), "中"),
        (field(r"eq \o(\s\up 6(中华),\s\do 2(民族))"), "中华民族"),
        (field(r'HYPERLINK \l "_Toc1"') + run("中"), "中"),
        (f"<w:del>{field(PINYIN)}</w:del>", ""),
        (
            '<w:r><mc:AlternateContent><mc:Choice><se:symEx se:char="1F600"/></mc:Choice>'
            "<mc:Fallback><w:t>😀</w:t></mc:Fallback></mc:AlternateContent></w:r>",
            "😀",
        ),
        (
            "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr>"
            f"<w:sdtContent>{run('单击此处输入文字')}</w:sdtContent></w:sdt>",
            " ",
        ),
        ('<w:r><w:br w:type="column"/></w:r>', "\n"),
        ("<w:r><w:lastRenderedPageBreak/></w:r>", ""),
    ],
    ids=range(12),
)
def test_what_stands_between_two_runs(tmp_path, middle, shown):
    path = saved(tmp_path / "a.docx", f"<w:p>{run('我爱')}{middle}{run('国')}</w:p>")
    assert read_document(path) == f"我爱{shown}国"


def test_a_style_hides_text(tmp_path):
    styles = (
        '<w:style w:styleId="heir"><w:basedOn w:val="hides"/></w:style>'
        '<w:style w:styleId="hides"><w:basedOn w:val="heir"/><w:rPr><w:vanish/></w:rPr></w:style>'
        '<w:style w:styleId="shows"><w:basedOn w:val="hides"/><w:rPr><w:vanish w:val="0"/></w:rPr>'
        "</w:style></w:styles>"
    )
    body = (
        "<w:p>"
        + run("一")
        + run("藏", '<w:rStyle w:val="heir"/>')
        + run("二", '<w:rStyle w:val="shows"/>')
        + '</w:p><w:p><w:pPr><w:pStyle w:val="hides"/></w:pPr>'
        + f"<w:hyperlink>{run('藏')}</w:hyperlink>"
        + run("三", '<w:vanish w:val="0"/>')
        + "</w:p>"
    )
    path = saved(tmp_path / "a.docx", body, ("word/styles.xml", "</w:styles>", styles))
    assert read_document(path) == "一二\n三"


@pytest.mark.parametrize("kind", ["image", "hyperlink", "footnotes"])
@pytest.mark.parametrize("target", ["../NULL", "#_Toc1", "media/gone.png"])
def test_a_link_to_no_part_does_no_harm(tmp_path, kind, target):
    link = f'<Relationship Id="x" Type="types/{kind}" Target="{target}"/></Relationships>'
    edit = ("word/_rels/document.xml.rels", "</Relationships>", link)
    assert read_document(saved(tmp_path / "a.docx", f"<w:p>{run('正文')}</w:p>", edit)) == "正文"


def test_a_strict_document(tmp_path):
    usual = "schemas.openxmlformats.org/wordprocessingml/2006/main"
    edit = ("word/document.xml", usual, "purl.oclc.org/ooxml/wordprocessingml/main")
    assert read_document(saved(tmp_path / "a.docx", f"<w:p>{run('正文')}</w:p>", edit)) == "正文"
