"""PDF, Word and HTML files, and hard-wrapped text."""

import gzip
import textwrap
from concurrent.futures import ThreadPoolExecutor

import docx
import pytest
from docx.opc.packuri import PackURI
from docx.opc.part import Part

import corpora
from fastseg import read_document
from fastseg._files import paragraphs, text
from fastseg._files.documents import limits
from printed import column, save_docx, save_pdf, wrapped

PARAGRAPHS = [
    "报告期内，公司持续推进数字化转型，运用人工智能和大数据技术改造生产流程，经营效率明显提高。",
    "主要风险",
    "原材料价格波动较大，市场竞争日益激烈，公司将通过长期协议锁定采购成本，并且加快开发新的产品。",
    "董事会认为，内部控制制度健全有效，财务报告真实完整，未来三年将继续加大研究开发投入，培养专业人才。",
]


def paragraphs_of(path, **options):
    return read_document(path, **options).split("\n")


def saved(path, content):
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


@pytest.mark.parametrize("turned", [False, True])
@pytest.mark.parametrize("width", range(14, 25))
def test_a_pdf_gives_paragraphs_across_pages_heads_and_numbers(tmp_path, width, turned):
    lines = wrapped(PARAGRAPHS, width, "\u3000\u3000")
    pages = [
        [(30, 25, "某公司2024年年度报告"), *column(lines[i : i + 2]), (90, 380, f"第 {i + 1} 页")]
        for i in range(0, len(lines), 2)
    ]
    path = save_pdf(tmp_path / "a.pdf", *pages, width=10 * width + 60, turned=turned)
    with pytest.warns(UserWarning, match=f"left out {2 * len(pages)} lines"):
        assert paragraphs_of(path) == PARAGRAPHS
    assert paragraphs_of(path, unwrap=False) == [line for page in pages for *_, line in page]


def test_a_paragraph_runs_on_into_the_next_column(tmp_path):
    lines = wrapped([PARAGRAPHS[0] + PARAGRAPHS[2]], 13)
    path = save_pdf(tmp_path / "a.pdf", column(lines[:5]) + column(lines[5:], 190), width=350)
    assert paragraphs_of(path) == [PARAGRAPHS[0] + PARAGRAPHS[2]]


def test_a_pdfs_cells_are_whole_and_apart(tmp_path):
    row = column(["研究开", "发投入"]) + column(["数字化转", "型项目"], 120)
    last = [(30, 100, "合计"), (120, 100, "三项")]
    expected = ["研究开发投入", "数字化转型项目", "合计", "三项"]
    assert paragraphs_of(save_pdf(tmp_path / "a.pdf", row + last)) == expected


@pytest.mark.parametrize("lines", [["苹果", "香蕉", "橘子", "葡萄"], ["味道很好下次再来", "太慢"]])
def test_short_lines_of_a_pdf_are_not_joined(tmp_path, lines):
    assert paragraphs_of(save_pdf(tmp_path / "a.pdf", column(lines))) == lines


def test_copies_of_one_page_are_not_taken_for_heads(tmp_path):
    page = column(["数字化转型", "人工智能"], top=25)
    assert paragraphs_of(save_pdf(tmp_path / "a.pdf", page, page)) == ["数字化转型", "人工智能"] * 2


def test_a_widely_spaced_line_is_closed_up(tmp_path):
    page = [(30 + 24 * i, 60, character) for i, character in enumerate("推进数字化转型")]
    assert read_document(save_pdf(tmp_path / "a.pdf", page)) == "推进数字化转型"


def test_quotes_that_are_drawn_last_stay_in_their_place(tmp_path):
    page = [(30, 60, "推进"), (60, 60, "数字化"), (100, 60, "转型"), (50, 60, "“"), (90, 60, "”")]
    assert read_document(save_pdf(tmp_path / "a.pdf", page)) == "推进“数字化”转型"


def test_a_pdf_may_be_gzipped_or_have_any_name(tmp_path):
    content = save_pdf(tmp_path / "a", column(["你好"])).read_bytes()
    assert read_document(tmp_path / "a") == "你好"
    assert read_document(saved(tmp_path / "a.pdf.gz", gzip.compress(content))) == "你好"


def test_threads_may_read_pdfs_at_once(tmp_path):
    path = save_pdf(tmp_path / "a.pdf", column(wrapped(PARAGRAPHS, 24, "\u3000\u3000")))
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(paragraphs_of, [path] * 40)) == [PARAGRAPHS] * 40


def test_a_scan_is_an_error_and_some_scanned_pages_a_warning(tmp_path):
    with pytest.raises(ValueError, match=r"a\.pdf: the PDF has no text"):
        read_document(save_pdf(tmp_path / "a.pdf", None, [(90, 380, "2")]))
    with pytest.warns(UserWarning, match=r"a\.pdf: 2 of its 3 pages are scanned"):
        assert read_document(save_pdf(tmp_path / "a.pdf", column(["封面"]), None, None)) == "封面"


def test_a_pdfs_password_is_named(tmp_path):
    lock = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>/ID[<00><00>]"
    with pytest.raises(ValueError, match=r"a\.pdf: the PDF has a password"):
        read_document(save_pdf(tmp_path / "a.pdf", column(["你好"]), trailer=lock))


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("a.pdf", b"", "not a readable PDF"),
        ("a.pdf", b"%PDF-1.4\n1 0 obj\n", "not a readable PDF"),
        ("a.pdf", b"<html>404</html>", "not a readable PDF"),
        ("a.docx", b"", "not a readable Word document"),
        ("a.docx", b"PK\x03\x04 cut short", "not a readable Word document"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + bytes(600), "has a password, or is an old .doc"),
        ("a.doc", b"\xd0\xcf\x11\xe0" + bytes(600), "save it as .docx"),
        ("a.csv", b"a,b\n", "this is a table"),
    ],
    ids=range(8),
)
def test_what_cannot_be_read_is_named(tmp_path, name, content, cause):
    with pytest.raises(ValueError, match=f"{name}: .*{cause}"):
        read_document(saved(tmp_path / name, content))


def test_a_document_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_SIZE", 100_000)
    monkeypatch.setattr(limits, "MAX_PAGES", 1)
    for path in (
        saved(tmp_path / "a.html", bytes(100_001)),
        saved(tmp_path / "a.html.gz", gzip.compress(bytes(100_001))),
        save_docx(tmp_path / "a.docx", "<w:p/>" * 20_000),
        save_pdf(tmp_path / "a.pdf", [], []),
    ):
        with pytest.raises(ValueError, match="than the limit of"):
            read_document(path)


def run(words, before=""):
    return f"<w:r>{before}<w:t>{words}</w:t></w:r>"


def paragraph(*parts):
    return f"<w:p>{''.join(parts)}</w:p>"


BOX = f"<w:txbxContent>{paragraph(run('旁注'))}</w:txbxContent>"
TWICE = f"<mc:Choice>{BOX}</mc:Choice><mc:Fallback>{BOX}</mc:Fallback>"
CELLS = "".join(f"<w:tc>{paragraph(run(cell))}</w:tc>" for cell in ["数字", "化"])


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (paragraph(run("数字"), run("化", '<w:br w:type="page"/>')), ["数字", "化"]),
        (paragraph(run("数字"), run("化", "<w:br/>")), ["数字", "化"]),
        (paragraph(run("数字"), run("化", "<w:tab/>")), ["数字\t化"]),
        (f"<w:tbl><w:tr>{CELLS}</w:tr></w:tbl>{paragraph(run('后'))}", ["数字", "化", "后"]),
        (f"<w:sdt><w:sdtContent>{paragraph(run('数字'))}</w:sdtContent></w:sdt>", ["数字"]),
        (paragraph(f"<w:hyperlink>{run('数字')}</w:hyperlink>", run("化")), ["数字化"]),
        (paragraph(f"<w:del>{run('信息')}</w:del><w:ins>{run('数字')}</w:ins>"), ["数字"]),
        (
            paragraph(f"<w:moveFrom>{run('数')}</w:moveFrom><w:moveTo>{run('字')}</w:moveTo>"),
            ["字"],
        ),
        (
            paragraph("<w:pPr><w:rPr><w:del/></w:rPr></w:pPr>", run("数字")) + paragraph(run("化")),
            ["数字化"],
        ),
        (paragraph(run("数字"), run("隐藏", "<w:rPr><w:vanish/></w:rPr>")), ["数字"]),
        (
            paragraph(
                run("数字"), run("化", f"<mc:AlternateContent>{TWICE}</mc:AlternateContent>")
            ),
            ["数字化", "旁注"],
        ),
    ],
    ids=range(11),
)
def test_a_word_file_reads_as_it_is_shown(tmp_path, body, expected):
    assert paragraphs_of(save_docx(tmp_path / "a.docx", body)) == expected


def test_a_word_files_footnotes_count_and_its_running_heads_do_not(tmp_path):
    document = docx.Document()
    document.add_paragraph("正文")
    document.sections[0].header.paragraphs[0].text = "页眉"
    notes = f"<w:footnotes {docx.oxml.ns.nsdecls('w')}>{paragraph(run('脚注'))}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), "application/xml", notes.encode())
    document.part.relate_to(part, docx.opc.constants.RELATIONSHIP_TYPE.FOOTNOTES)
    document.save(str(tmp_path / "a.docx"))
    assert paragraphs_of(tmp_path / "a.docx") == ["正文", "脚注"]


def test_text_that_word_has_yet_to_import_is_not_lost_silently(tmp_path):
    with pytest.raises(ValueError, match="open it in Word and save it again"):
        read_document(save_docx(tmp_path / "a.docx", "<w:altChunk/>"))


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<style>p{}</style><p>数<b>字</b>化<script>var a</script><!-- 注 -->", ["数字化"]),
        (
            "<h1>数字</h1>化<br>转型<table><tr><td>甲<td>乙</table>",
            ["数字", "化", "转型", "甲", "乙"],
        ),
        ("<p>数字\n   化 big\ndata&nbsp;&amp;&#25151;", ["数字化 big data &房"]),
        ("<pre>数字\n化</pre><noscript><style></style>无</noscript>", ["数字", "化"]),
        ("<ruby>数<rt>shù</rt></ruby>字", ["数字"]),
        ('<meta charset="gbk">数字化', ["数字化"]),
        ("", [""]),
    ],
    ids=range(7),
)
def test_a_page_reads_as_it_is_shown(tmp_path, page, expected):
    assert paragraphs_of(saved(tmp_path / "a.html", page)) == expected


@pytest.mark.parametrize(
    "page", [f"<p>{PARAGRAPHS[0]}", '<meta charset="gb2312"><p>茶'], ids=["detected", "declared"]
)
def test_a_page_in_gbk(tmp_path, page):
    assert read_document(saved(tmp_path / "a.htm", page.encode("gbk"))) == page.split(">")[-1]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("width", [13, 17, 19])
def test_wrapped_text_is_read_by_paragraphs(tmp_path, monkeypatch, width, ending):
    monkeypatch.setattr(text, "BLOCK_SIZE", 50)
    lines = wrapped(PARAGRAPHS, width, "\u3000\u3000")
    path = saved(tmp_path / "a.txt", ending.join(lines))
    assert list(map(str.strip, paragraphs_of(path))) == PARAGRAPHS
    assert paragraphs_of(path, unwrap=False) == lines


@pytest.mark.filterwarnings("ignore:.*running heads")
@pytest.mark.parametrize("feed", ["", "\f"])
def test_a_page_may_turn_inside_a_word(tmp_path, feed):
    lines = wrapped(PARAGRAPHS, 13)
    bodies = ["\n".join(lines[i : i + 3]) for i in range(0, len(lines), 3)]
    pages = [f"{body}\n\n- {i} -\n\n{feed}某公司年度报告\n" for i, body in enumerate(bodies)]
    found = paragraphs_of(saved(tmp_path / "a.txt", "".join(pages)))
    assert [line for line in found if line in PARAGRAPHS] == PARAGRAPHS
    assert found.count("某公司年度报告") == (0 if feed else len(pages))


@pytest.mark.parametrize("width", [15, 40, 70])
def test_real_text_loses_and_gains_no_word_by_being_wrapped(tmp_path, width):
    news = corpora.news()[:300]
    path = saved(tmp_path / "a.txt", "\n".join(textwrap.fill(each, width) for each in news))
    original, found = "\n".join(news), read_document(path)
    words = ["发展", "中国", "经济", "人民", "工作", "社会主义", "国家", "问题", "建设", "世界"]
    assert list(map(found.count, words)) == list(map(original.count, words))


@pytest.mark.parametrize("size", [5, 30, 1000])
@pytest.mark.parametrize("cap", [15, 40, 140, None])
def test_reviews_are_never_joined_even_if_cut_to_one_length(cap, size):
    reviews = [review[:cap] for review in corpora.reviews()[::7]]
    for start in range(0, min(len(reviews), 50 * size), size):
        assert paragraphs.find_wrap("\n".join(reviews[start : start + size])) is None


def test_unwrap_joins_what_is_not_plainly_wrapped(tmp_path):
    path = saved(tmp_path / "a.txt", "推进数字\n化转型。\nbig\ndata\n\n下一段\n")
    assert len(paragraphs_of(path)) == 5
    assert paragraphs_of(path, unwrap=True) == ["推进数字化转型。", "big data", "下一段"]


def test_a_space_after_every_character_is_closed_up(tmp_path):
    sentence = "公司在2024年用big data推进数字化转型，效果明显。"
    assert read_document(saved(tmp_path / "a.txt", " ".join(sentence))) == sentence
    cut = "我 也 很 想 去 北京 ， 他 说 要 和 我 一起 去 看 长城 和 故宫"
    assert read_document(saved(tmp_path / "a.txt", cut)) == cut


@pytest.mark.parametrize("space", [" ", "\xa0", "\u3000"])
@pytest.mark.parametrize("spaced", [slice(None), slice(3, None)])
def test_all_or_part_of_a_text_came_from_ocr(tmp_path, space, spaced):
    lines = [*PARAGRAPHS, "公司的5G业务增长了12%，用户数量明显增加。"]
    typed = lines.copy()
    typed[spaced] = map(space.join, lines[spaced])
    (tmp_path / "a.txt").write_text("\n".join(typed), "utf-8")
    assert read_document(tmp_path / "a.txt") == "\n".join(lines)
