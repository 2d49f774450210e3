"""Every form of a list of categories gives the same words, or a message that names the cause."""

import pytest

import fastseg
from fastseg._wordlists.categories import read_categories
from table_files import save_rows

pytestmark = pytest.mark.filterwarnings("error")

EXPECTED = {"云计算": ["云平台", "混合云", "SaaS"], "智能": ["machine learning", "云平台"]}


def read(tmp_path, text, name="list.txt"):
    (tmp_path / name).write_bytes(text.encode())
    return read_categories(tmp_path / name)


@pytest.mark.parametrize("name", ["list.txt", "list.csv"])
@pytest.mark.parametrize(
    "text",
    [
        "云计算: 云平台、混合云, SaaS\n智能: machine learning, 云平台\n",
        "\ufeff云计算 ：云平台，混合云；SaaS。\r\n\r\n智能：“machine learning”，云平台，",
        "云计算: 「云平台」「混合云」、'SaaS'\n智能: ‘machine learning’, 『云平台』",
        "# 注释\n云计算:云平台\n智能:machine learning,云平台\n云计算:\t混合云\tSaaS\t云平台\n",
    ],
)
def test_named_lines(tmp_path, text, name):
    assert read(tmp_path, text, name) == EXPECTED


PAIRS = [[word, name] for name, words in EXPECTED.items() for word in words]
TABLES = [
    [["云计算", "智能"], ["云平台", "machine learning"], ["混合云", "云平台"], ["SaaS"]],
    [
        ["词表"],
        [],
        ["", "云计算:", "智能："],
        ["", "云平台、混合云, SaaS", "machine learning，云平台"],
    ],
    [
        ["序号", "云计算", "智能", "备注"],
        [1, "云平台", "machine learning", "已核对"],
        [2, "混合云、SaaS", "云平台"],
    ],
    *(
        [
            [index, "云计算", "智能"],
            [0, "云平台", "machine learning"],
            [1, "混合云、SaaS", "云平台"],
        ]
        for index in ("", "Unnamed: 0")
    ),
    [["```"], ["word", "category"], *PAIRS, ["```"]],
    [["序号", "类别", " 词语"], *([n, name, word] for n, (word, name) in enumerate(PAIRS))],
    [["类别", "关键词"], *([name, "、".join(words)] for name, words in EXPECTED.items())],
    [["类别", "词语"], *([name * (word == EXPECTED[name][0]), word] for word, name in PAIRS)],
]


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt", ".xlsx"])
@pytest.mark.parametrize("rows", TABLES)
def test_tables(tmp_path, rows, suffix):
    assert read_categories(save_rows(tmp_path / f"list{suffix}", rows)) == EXPECTED


def test_plain_lists_are_named_after_their_files(tmp_path):
    (tmp_path / "云计算.txt").write_text("云平台\t5\n混合云\t4\nSaaS\t1\n", "utf-8")
    save_rows(tmp_path / "智能.xlsx", [["词语"], ["machine learning"], ["云平台"]])
    assert read_categories([tmp_path / "云计算.txt", str(tmp_path / "智能.xlsx")]) == EXPECTED
    words = ["iPhone 15", "http://example.com", "3:1", "std::map", "华为"]
    assert read(tmp_path, "\n".join(words)) == {"list": words}


def test_a_plain_list_has_comments_and_no_headings(tmp_path):
    assert read(tmp_path, "# 注释\n#话题#\n茶") == {"list": ["#话题#", "茶"]}
    assert read(tmp_path, "[哈哈]\n[允悲]\n好") == {"list": ["[哈哈]", "[允悲]", "好"]}


def test_one_column_is_under_a_name_with_a_colon(tmp_path):
    assert read(tmp_path, "茶：\n绿茶\n红茶\n", "list.csv") == {"茶": ["绿茶", "红茶"]}


def test_a_saying_in_a_cell_stays_whole(tmp_path):
    with pytest.warns(UserWarning, match="line 3: this is read as one word"):
        found = read(tmp_path, "好,坏,无\n甜,苦\n香,一不做，二不休\n鲜", "list.csv")
    assert found == {"好": ["甜", "香", "鲜"], "坏": ["苦", "一不做，二不休"], "无": []}


def test_quotes_keep_the_signs_of_a_phrase(tmp_path):
    assert read(tmp_path, "书: “《活着》”, [允悲]") == {"书": ["《活着》", "[允悲]"]}


@pytest.mark.parametrize("suffix", [".csv", ".txt", ".xlsx"])
def test_the_column_of_categories_is_named(tmp_path, suffix):
    rows = [
        ["词语", "词性", "情感分类", "强度"],
        ["开心", "adj", "PA", 5],
        ["难过", "adj", "NB", 3],
    ]
    path = save_rows(tmp_path / f"list{suffix}", [*rows, ["高兴", "verb", "PA", 5, "PH"]])
    with pytest.raises(
        ValueError, match=r"line 1: .*--category-column 情感分类 or category_column="
    ):
        read_categories(path)
    with pytest.raises(ValueError, match=r"list\.\w+: no column '极性'; the columns are: 1 '词语'"):
        read_categories(path, column="极性")
    for column in "情感分类", 3:
        table = fastseg.tally("开心，高兴，难过", path, category_column=column)
        assert (table.categories, table["PA"], table["NB"]) == (["PA", "NB"], [2], [1])


def save_sheets(path, sheets):
    with pytest.importorskip("xlsxwriter").Workbook(path) as book:
        for name, cells in sheets.items():
            book.add_worksheet(name).write_column(0, 0, cells)
    return path


@pytest.mark.parametrize("heading", [[], ["词语"], ["{} Word"], ["{}词汇"]])
@pytest.mark.parametrize("notes", [{"说明": ["第二版"]}, {"Sheet1": ["可免费使用，请注明出处。"]}])
def test_a_sheet_for_each_category(tmp_path, heading, notes):
    sheets = {
        name: [cell.format(name) for cell in heading] + [f"\ufeff{word}\n" for word in words]
        for name, words in EXPECTED.items()
    }
    path = save_sheets(tmp_path / "list.xlsx", notes | sheets | {"Sheet4": []})
    with pytest.warns(UserWarning, match=f"sheet '{next(iter(notes))}'.* taken for notes"):
        assert read_categories(path) == EXPECTED


def test_a_sheets_name_in_its_first_cell_is_not_lost(tmp_path):
    path = save_sheets(tmp_path / "list.xlsx", {"茶": ["茶", "绿茶"], "酒": ["白酒"]})
    with pytest.warns(UserWarning, match="sheet '茶', line 1: '茶' is read as a word"):
        assert read_categories(path) == {"茶": ["茶", "绿茶"], "酒": ["白酒"]}
    with pytest.raises(ValueError, match="sheet '茶' is one of several"):
        fastseg.Analyzer(keep=path)


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".txt", ".xlsx"])
@pytest.mark.parametrize(
    "text",
    [
        "开心,正面",
        "开心,正面/难过,负面",
        "正面,开心/负面,难过/正面,高兴/负面,伤心/共四条",
        "智能,人工智能,机器学习/绿色,环保,低碳",
        "智能,人工智能,机器学习/绿色,环保",
        "绿色,环保/智能,人工智能,机器学习",
        "开心,正面/难过,负面/一般,中性",
        "开心,正面/难过,负面/一般,中性/害怕,恐惧/高兴,正面/生气,愤怒",
        "开心,正面,5/难过,负面,3",
        "类别,内容/正面,开心/负面",
    ],
)
def test_rows_with_no_header_can_mean_two_things(tmp_path, text, suffix):
    path = save_rows(tmp_path / f"list{suffix}", [row.split(",") for row in text.split("/")])
    with pytest.raises(ValueError, match="line 1: each column may be a category, or else each row"):
        read_categories(path)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    "columns",
    [
        {"正面": "好", "负面": "坏"},
        {"积极词": "好甜", "消极词": "坏苦", "中性词": "平淡"},
        {"茶": "红绿白黑", "酒": "啤黄米果"},
        {"茶": "红绿白黑花青黄砖沱红", "酒": "啤黄米果白红清烧药喜"},
    ],
)
def test_columns_of_one_length(tmp_path, columns, suffix):
    rows = [list(columns), *zip(*columns.values(), strict=True)]
    found = read_categories(save_rows(tmp_path / f"list{suffix}", rows))
    assert found == {name: list(dict.fromkeys(words)) for name, words in columns.items()}


def test_a_mapping(tmp_path):
    (tmp_path / "words.txt").write_text("machine learning\n云平台\n", "utf-8")
    assert read_categories({**EXPECTED, "智能": tmp_path / "words.txt"}) == EXPECTED
    for bad in ({"云": "云平台"}, {1: ["云"]}, {"云": [1]}, {"云平台"}):
        with pytest.raises(TypeError):
            read_categories(bad)


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("a.txt", "甲: 茶\n酒、水\n乙: 米", "line 2: expected a category"),
        ("a.txt", "甲:\n  - 茶\n  - 酒\n  - 水", "line 2: expected a category"),
        ("a.txt", "甲: 绿茶 红茶", "line 1: .* or words and signs"),
        ("a.txt", "甲: [绿茶, 红茶]", "line 1: .* or words and signs"),
        ("a.txt", "甲,绿茶,红茶\n乙,白酒", "line 1: this may be one phrase or several"),
        ("a.txt", '{"甲": ["茶"]}', "JSON"),
        ("a.yaml", "甲: 茶", "YAML"),
        ("a.txt", "\n", "no words"),
        ("a.txt", "甲: 绿茶/红茶", "line 1: .* or words and signs"),
        ("a.txt", "甲: 茶*, 酒.*", "line 1: .* or words and signs"),
        ("a.docx", "PK", "Word document"),
        ("a.csv", "类别,词语\n茶,绿茶,红茶", "line 2: '红茶' is in a column with no name"),
        ("a.csv", "word,good,bad\n甜,1,0\n苦,0,1", "line 1: .* --category-column"),
        ("a.txt", "甲: `绿茶`", "line 1: .* or words and signs"),
        ("a.txt", "甲: **绿茶**", "line 1: .* or words and signs"),
        ("a.txt", '甲: "绿茶" "红茶"', "line 1: .* or words and signs"),
        ("a.txt", "甲 -> 绿茶\n乙 -> 白酒", "line 1: this may be one phrase or several"),
        ("a.txt", "甲: 【绿茶】", "line 1: .* or words and signs"),
        ("a.txt", "甲: 绿茶、红茶、白茶\n乙: 米, 白酒 黄酒", "line 2: '白酒 黄酒' may be"),
        ("a.txt", "【茶】\n绿茶\n【酒】\n白酒", "line 1: 【茶】 may be a word or a category"),
        ("a.csv", "茶\n绿茶\n红茶", "line 1: '茶' may be the category's name or its first word"),
        ("a.dic", "%\n1\t正面\n2\t负面\n%\n开心\t1\n难过\t2", "LIWC"),
        ("a.txt", "\ufeff%\t\r\n01 posemo\r\n%\r\nhapp* 01", "LIWC"),
        ("a.txt", "开心\t1.5\n难过\t-2", "line 2: '难过' has a weight"),
        ("a.pkl", "", "pickle"),
        ("a.csv", "甲:,乙:\n绿茶,白酒,黄酒", "line 2: '黄酒' is in a column with no name"),
        ("a.csv", "word,kind\n绿茶,茶", "line 1: .* --category-column"),
        ("a.csv", "word,category\n绿茶,茶\n红茶,茶\n白酒,", "line 4: '白酒' has no category"),
    ],
)
def test_what_is_refused(tmp_path, name, text, cause):
    with pytest.raises(ValueError, match=rf"{name}.*{cause}"):
        read(tmp_path, text, name)
