"""What a PDF's layout adds to its text or takes from it."""

from math import cos, radians, sin

import pytest

import fastseg
from fastseg import read_document
from printed import PICTURE, column, save_pdf, wrapped

pytestmark = pytest.mark.filterwarnings("error")

A4 = {"width": 595, "height": 842}
COMPLAINTS = [
    f"{place}的{fault}。" for place in "东南西北" for fault in ["暖气不热", "灯坏了", "噪音大"]
]
PROSE = "小镇商店用人工智能安排进货，也用区块链记录来源。"


@pytest.fixture
def read(tmp_path):
    return lambda *pages, **layout: read_document(
        save_pdf(tmp_path / "a.pdf", *pages, **A4 | layout)
    ).split("\n")


def bodies(count):
    return [[(72, 300, text)] for text in COMPLAINTS[:count]]


def drawn(text, x=200, y=400, size=10, angle=0, style=""):
    a, b = cos(radians(angle)), sin(radians(angle))
    matrix = f"{a:.3f} {b:.3f} {-b:.3f} {a:.3f} {x} {y}"
    return f"q {style} BT /F {size} Tf {matrix} Tm <{text.encode('utf-16-be').hex()}> Tj ET Q"


@pytest.mark.parametrize(
    ("line", "y", "count"),
    [
        ("处理结果：满意", 72, 3),
        ("处理结果：满意", 40, 12),
        ("Result: good", 40, 12),
        ("非常满意", 72, 3),
        ("注：本表含减值准备", 742, 12),
        ("本表含减值准备。", 800, 4),
        ("单位为万元", 742, 4),
    ],
)
def test_a_field_or_note_that_every_page_repeats_is_text(read, line, y, count):
    found = read(*[[(72, y, line), *body] for body in bodies(count)])
    assert sorted(found) == sorted([line] * count + COMPLAINTS[:count])


@pytest.mark.parametrize(("y", "body_y"), [(75, 90), (760, 745)])
def test_a_line_that_runs_on_with_the_body_is_text_on_any_number_of_pages(read, y, body_y):
    pages = [[(72, y, "已办结"), (72, body_y, text)] for text in COMPLAINTS[:12]]
    assert read(*pages).count("已办结") == 12


def test_a_heading_that_stands_where_other_pages_have_text_is_text(read):
    tops = ["资产负债表"] * 3 + ["利润表", "现金流量表", "附注"]
    pages = [[(72, 50, top), *body] for top, body in zip(tops, bodies(6), strict=True)]
    assert read(*pages)[::2] == tops


@pytest.mark.parametrize(
    ("line", "y", "count"),
    [("某公司年度报告", 40, 2), ("请阅读末页的声明", 810, 3), ("某公司年度报告", 90, 12)],
)
def test_running_heads_are_left_out_aloud(read, line, y, count):
    with pytest.warns(UserWarning, match=rf"a\.pdf: left out {count} lines .* such as '{line}'"):
        assert read(*[[(72, y, line), *body] for body in bodies(count)]) == COMPLAINTS[:count]


def test_many_files_get_one_warning_of_their_heads(tmp_path):
    for name in "abc":
        pages = [[(72, 40, "某公司年度报告"), *body] for body in bodies(2)]
        save_pdf(tmp_path / f"{name}.pdf", *pages, **A4)
    with pytest.warns(
        UserWarning, match=r"a\.pdf and 2 more: left out 6 lines .*年度报告"
    ) as given:
        assert list(fastseg.read(tmp_path)) == COMPLAINTS[:2] * 3
    assert len(given) == 1


def test_a_field_beside_the_page_number_is_a_head(read):
    pages = [
        [*body, (72, 760, "批准文号：甲字一号"), (500, 760, str(number))]
        for number, body in enumerate(bodies(3), 1)
    ]
    with pytest.warns(UserWarning, match="left out 6 lines .* such as '批准文号：甲字一号'"):
        assert read(*pages) == COMPLAINTS[:3]


@pytest.mark.parametrize(
    ("marks", "count"),
    [
        ([drawn("大数据研究院", size=44, angle=40, style="0.85 g")], 3),
        ([drawn("大数据研究院", size=44, angle=-30)], 1),
        ([drawn("大数据研究院", angle=45)], 3),
        ([drawn("大数据研究院", x, y, angle=30) for x in (90, 300) for y in (200, 542)], 1),
        ([drawn(c, 99 + 22 * i, 99 + 22 * i, 31, 45) for i, c in enumerate("大数据研究院")], 3),
        ([drawn("大数据研究院", size=40, style="0.8 g")], 3),
        ([drawn("大数据研究院", size=40, style="1 0 0 rg /Sheer gs")], 3),
    ],
    ids=["grey", "one page", "small", "tiled", "one by one", "level", "transparent"],
)
@pytest.mark.parametrize("is_under", [False, True])
def test_a_watermark_is_left_out_aloud(read, marks, count, is_under):
    pages = [marks + body if is_under else body + marks for body in bodies(count)]
    with pytest.warns(UserWarning, match="left out .* such as '大数据研究院'"):
        assert read(*pages) == COMPLAINTS[:count]


@pytest.mark.parametrize(
    ("label", "count"),
    [
        (drawn("大数据", angle=45), 1),
        (drawn("大数据", size=40, style="0.8 g"), 1),
        (drawn("大数据", size=40), 3),
        (drawn("大数据", size=40, style="1 g"), 3),
        (drawn("大数据", style="0.8 g"), 3),
        (drawn("大数据", angle=90), 3),
        (drawn("大数据", angle=3), 3),
    ],
    ids=["chart", "cover", "title", "white", "grey", "axis", "askew"],
)
def test_labels_and_titles_are_no_watermarks(read, label, count):
    assert read(*[[*body, label] for body in bodies(count)]).count("大数据") == count


@pytest.mark.parametrize("count", [1, 2, 5])
@pytest.mark.parametrize("stamp", ["扫描全能王 创建", "Scanned by: 第{}页"])
@pytest.mark.parametrize(
    "marks", [[], [drawn("内部资料", size=44, angle=40)]], ids=["plain", "marked"]
)
def test_a_scanners_stamp_is_not_a_scans_text(read, stamp, count, marks):
    with pytest.raises(ValueError, match="run OCR"):
        read(*[[PICTURE, *marks, (400, 820, stamp.format(i))] for i in range(count)])


def test_a_stamped_scan_among_other_pages_is_named(read):
    with pytest.warns(UserWarning, match=r"1 of its 2 pages is scanned.*\(page 2\)"):
        assert COMPLAINTS[0] in read(*bodies(1), [PICTURE, (400, 820, "扫描全能王 创建")])


def test_a_page_with_a_picture_and_a_little_text_is_no_scan(read):
    assert read(*[[PICTURE, *body] for body in bodies(3)]) == COMPLAINTS[:3]


@pytest.mark.parametrize(
    ("good", "bad"),
    [
        (b"BT /F 10 Tf 1 0 0 1 99", bytes(22)),
        (b"/Contents 6 0 R", b"/Contents 0 0 R"),
        (b"7 0 obj\n<<", bytes(10)),
    ],
    ids=["zeroed", "no content", "no page"],
)
def test_a_damaged_page_is_named(tmp_path, good, bad):
    first, last = bodies(2)
    path = save_pdf(tmp_path / "a.pdf", first, [(99, 300, "早餐不错。")], last, **A4)
    path.write_bytes(path.read_bytes().replace(good, bad))
    with pytest.warns(UserWarning, match=r"1 of its 3 pages is .*damaged.*\(page 2\)"):
        assert read_document(path).split("\n") == COMPLAINTS[:2]


def one_by_one(lines):
    return [(x + 10 * i, y, each) for x, y, text in lines for i, each in enumerate(text)]


@pytest.mark.parametrize("shifts", [[(0.3, 0)], [(0.7, 0.7)], [(0.3, 0), (0, 0.3), (0.3, 0.3)]])
@pytest.mark.parametrize("draw", [list, one_by_one])
@pytest.mark.parametrize("rows", [1, 2, 8])
def test_text_that_is_drawn_again_for_boldness_counts_once(read, shifts, draw, rows):
    text = (PROSE * 4)[: 12 * rows]
    block = draw(column(wrapped([text], 12)))
    copies = [(x + right, y + down, each) for right, down in shifts for x, y, each in block]
    assert "".join(read(block + copies)) == text


def test_equal_cells_and_characters_all_count(read):
    cells = [(x, y, "满意") for y in (300, 330) for x in (72, 172)]
    assert read(cells + one_by_one([(72, 400, "谢谢谢谢")])) == ["满意"] * 4 + ["谢谢谢谢"]


@pytest.mark.parametrize("text", [PROSE * 20, f"{PROSE}共 30 家。" * 15], ids=["plain", "spaces"])
@pytest.mark.parametrize(("count", "drop"), [(2, 0), (3, 0), (2, 7)])
def test_columns_that_are_drawn_row_by_row_are_read_in_turn(read, text, count, drop):
    lines = wrapped([text], 15)
    rows = -(-len(lines) // count)
    placed = [
        column(lines[i * rows : (i + 1) * rows], 30 + 180 * i, 150 + drop * i) for i in range(count)
    ]
    page = sorted((line for each in placed for line in each), key=lambda line: line[1])
    assert "".join(read(page)).replace(" ", "") == text.replace(" ", "")
    assert "\n".join(read(page)).count("人工智能") == text.count("人工智能")


def test_a_table_of_long_cells_is_read_by_rows(read):
    cells = [PROSE[:size] for size in (12, 20, 17, 13, 22, 16, 14, 22)]
    page = [(30 + 270 * (i % 2), 150 + 25 * (i // 2), cell) for i, cell in enumerate(cells)]
    assert read(page) == cells


@pytest.mark.parametrize("gap", [3.5, 6])
def test_part_of_a_line_is_spaced_out(read, gap):
    page = [(72 + 10 * i + gap * min(max(i - 4, 0), 5), 300, each) for i, each in enumerate(PROSE)]
    assert read(page) == [PROSE]


@pytest.mark.parametrize(
    ("end", "start", "expected"),
    [
        ("COVID-", "19", "COVID-19"),
        ("state-of-the-", "art", "state-of-the-art"),
        ("state-", "of-the-art", "state-of-the-art"),
        ("AI-", "based", "AI-based"),
        ("e-", "commerce", "e-commerce"),
        ("Sino-", "German", "Sino-German"),
        ("long-term and long-", "term", "long-term and long-term"),
        ("well known or well-", "known", "well known or well-known"),
        ("long-", "term", "long-term"),
        ("lifetime or life-", "time", "lifetime or lifetime"),
        ("infor-", "mation", "information"),
        ("selective or non-selec-", "tive", "selective or non-selective"),
        ("Inter-", "national", "International"),
        ("UNESCO and UNES-", "CO", "UNESCO and UNESCO"),
        ("使用 spring-", "boot", "使用 spring-boot"),
    ],
)
def test_a_hyphen_at_a_lines_end_goes_only_from_between_syllables(read, end, start, expected):
    page = column([f"We write about {end}", f"{start} again."], top=300)
    assert " ".join(read(page)).replace("- ", "-") == f"We write about {expected} again."
