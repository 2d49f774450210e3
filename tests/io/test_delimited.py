import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fastseg._files import text
from fastseg._files.tables import delimited, limits, quoting

ROWS = [("算法", "熟悉Python"), ("前端", "了解Vue")]


@pytest.fixture
def read(read_rows, tmp_path):
    def read(content, name="jobs.csv", column="描述", by="岗位", **query):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return read_rows(tmp_path / name, column, by, **query)

    return read


@pytest.fixture
def small_blocks(monkeypatch):
    monkeypatch.setattr(text, "BLOCK_SIZE", 64)
    monkeypatch.setattr(delimited, "SAMPLE_SIZE", 64)


@pytest.mark.parametrize(
    "content",
    [
        "岗位,描述\n算法,熟悉Python\n前端,了解Vue",
        "岗位,描述\r算法,熟悉Python\r前端,了解Vue\r",
        "岗位|描述\n算法|熟悉Python\n前端|了解Vue\n",
        "岗位\t描述\n算法\t熟悉Python\n前端\t了解Vue\n",
        "sep=;\n岗位;描述\n算法;熟悉Python\n前端;了解Vue\n",
        "\n\n岗位,描述\n\n算法,熟悉Python\n  \n,\n前端,了解Vue\n\n",
        "招聘, 汇总; 二月\n\n岗位,描述\n算法,熟悉Python\n前端,了解Vue\n",
        "导出人,系统\n,\n岗位,描述\n算法,熟悉Python\n前端,了解Vue\n",
        " 岗 位 ,\u3000描述\u200b\n 算法 ,熟悉Python\n前端\u3000,了解Vue\n",
        '"岗位", "描述"\n"算法", "熟悉Python"\n"前端" , "了解Vue"\n',
        ",岗位,描述\n0,算法,熟悉Python\n1,前端,了解Vue\n",
        "岗位,描述,,\n算法,熟悉Python,,\n前端,了解Vue,,\n",
        "岗位,描述\n算法,熟悉Python,\n前端,了解Vue,\n",
        "岗位;薪资;描述\n算法;1,5;熟悉Python\n前端;2,5;了解Vue\n",
    ],
)
@pytest.mark.filterwarnings("error")
def test_untidy_files_give_the_clean_rows(read, content):
    assert read(content) == ROWS


def test_cells_stay_text(read):
    assert read("岗位,描述\n007,NA\nnull,1.50\n") == [("007", "NA"), ("null", "1.50")]


def test_names_ignore_case_and_numbers_count_from_one(read):
    assert read("Job,Text\na,b\n", column="TEXT", by="1") == [("a", "b")]
    assert read("2,1\na,b\n", column="1", by="2") == [("a", "b")]
    assert read("a,b\nc,d\n", column="2", by="1", header=False) == [("a", "b"), ("c", "d")]


def test_a_title_that_no_name_confirms_is_skipped_aloud(read):
    with pytest.warns(UserWarning, match="took row 2 as the header"):
        assert read("汇总,\n岗位,描述\n算法,茶\n", column="2", by="1") == [("算法", "茶")]


def test_a_title_may_repeat_a_columns_name(read):
    assert read("描述,\n岗位,描述\n算法,茶\n", by=None) == ["茶"]


@pytest.mark.parametrize("column", ["评论", "1"])
def test_in_a_single_column_commas_are_text(read, column):
    content = '评论\n好\n好,很好;不错\n"两\n行"\n差\n'
    assert read(content, column=column, by=None) == ["好", "好,很好;不错", "两\n行", "差"]


def test_a_short_row_is_padded_aloud(read):
    with pytest.warns(UserWarning, match="line 3 has too few cells"):
        assert read("岗位,描述,备注\n算法,茶,无\n前端,水\n") == [("算法", "茶"), ("前端", "水")]


@pytest.mark.filterwarnings("ignore:.*too few cells")
def test_mostly_short_rows_are_not_a_single_column(read):
    assert read("描述,备注,日期\n茶,无\n水,无\n酒,无\n", column="1", by=None) == ["茶", "水", "酒"]


def test_quotes_in_the_text_are_kept(read):
    content = '岗位,描述\n甲,5" 屏\n乙,"好"的茶\n丙,7" 屏\n'
    assert read(content) == [("甲", '5" 屏'), ("乙", '"好"的茶'), ("丙", '7" 屏')]


@pytest.mark.parametrize("last", ["茶", '"好"茶', '"又一个'])
@pytest.mark.parametrize("patience", [100, quoting.PATIENCE])
def test_a_stray_quote_in_tsv_swallows_nothing(read, small_blocks, monkeypatch, last, patience):
    monkeypatch.setattr(quoting, "PATIENCE", patience)
    rows = [("甲", '"开头'), *ROWS * 30, ("乙", last)]
    assert read("岗位\t描述\n" + "".join(f"{a}\t{b}\n" for a, b in rows), "a.tsv") == rows


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("岗位,说明\n算法,茶\n", "no column '描述'; the columns are: 1 '岗位', 2 '说明'"),
        ("甲,乙\n茶,描述\n水,描述\n", "no column '描述'; the columns are: 1 '甲', 2 '乙'"),
        ("岗位,描述,描述\n算法,茶,水\n", "columns 2 '描述' and 3 '描述' each match"),
        ('岗位,描述\n算法,"一\n二"\n前端,茶,水\n', "line 4 has 3 cells"),
        ('岗位,描述\n算法,茶\n前端,"未完\n后端,水\n', "line 3: a cell opens with a quote"),
        ('岗位,描述\n算法,"未完\n前端,"水"\n', "line 2: a cell opens with a quote"),
        ('岗位\t描述\n算法\t"一\n前端\t二"\n', "line 2: a quote opens what may be one cell or"),
        ("岗位,描述\n".encode() + b"a,b\n" * 5000 + b"a,\xff\n", "line 5002 is not valid UTF-8"),
    ],
    ids=range(8),
)
def test_faults_are_named(read, content, message):
    with pytest.raises(ValueError, match=f"jobs.csv: {message}"):
        read(content)


def test_a_cell_may_span_many_blocks(read):
    cell = "一行字\n" * 400_000
    assert read(f'岗位,描述\n算法,"{cell}"\n前端,茶\n') == [("算法", cell), ("前端", "茶")]


def test_a_cell_past_the_limit_is_refused(read, small_blocks, monkeypatch):
    monkeypatch.setattr(limits, "MAX_ROW", 500)
    with pytest.raises(ValueError, match="near line 2 is longer than the limit"):
        read('岗位,描述\n算法,"' + "字\n" * 1000 + '"\n', encoding="utf-8")


@pytest.mark.parametrize("content", ["", "\n\n", "岗位,描述\n"])
def test_a_table_may_be_empty(read, content):
    assert read(content) == []


@settings(derandomize=True, deadline=None, max_examples=200)
@given(
    st.lists(st.text('茶a ",;\r\n', max_size=8), max_size=12),
    st.sampled_from(",;\t"),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.integers(1, 40),
)
def test_what_the_csv_module_writes_is_read_back(
    read_rows, tmp_path_factory, cells, delimiter, style, size
):
    rows = [("甲", cell) for cell in cells]
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter, quoting=style).writerows([("岗位", "描述"), *rows])
    path = tmp_path_factory.getbasetemp() / "written.csv"
    path.write_bytes(content.getvalue().encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "BLOCK_SIZE", size)
        patch.setattr(delimited, "SAMPLE_SIZE", size)
        assert read_rows(path, "描述", "岗位", encoding="utf-8") == rows


@pytest.mark.parametrize("at", range(3))
def test_with_no_header_the_row_with_a_stray_delimiter_is_named(read, at):
    lines = ["1,1,好吃\n", "2,0,难吃\n"]
    lines.insert(at, "3,0,慢,凉\n")
    with pytest.raises(ValueError, match=f"line {at + 1} has 4 cells, but the table has 3"):
        read("".join(lines), column="3", by=None, header=False)


def test_with_no_header_a_column_that_few_rows_have_can_be_read(read):
    with pytest.warns(UserWarning, match="line 1 has too few cells"):
        assert read("a,b\nc,d\ne,f,g\n", column="3", by=None, header=False) == ["", "", "g"]


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("every_row", [False, True])
@pytest.mark.parametrize("block_size", [7, 1000])
@pytest.mark.parametrize(
    "heading", ["岗位,描述\n", '"岗位","描述"\r\n', "汇总\n岗位,描述\n", "汇总,\n岗位, 描述\n"]
)
@pytest.mark.filterwarnings("error")
def test_joined_exports_repeat_no_heading(read, monkeypatch, mark, heading, every_row, block_size):
    monkeypatch.setattr(text, "BLOCK_SIZE", block_size)
    monkeypatch.setattr(delimited, "SAMPLE_SIZE", 64)
    export = f"{mark}{heading}算法,熟悉Python\n前端,了解Vue\n"
    assert read(export * 5, every_row=every_row, encoding="utf-8") == ROWS * 5


@pytest.mark.filterwarnings("error")
def test_joined_exports_by_number_or_with_no_header(read):
    body = "算法,熟悉Python\n前端,了解Vue\n"
    assert read(f"岗位,描述\n{body}" * 2, column="2", by="1") == ROWS * 2
    assert read(f"\ufeff{body}" * 2, column="2", by="1", header=False) == ROWS * 2


def test_a_row_that_is_only_like_the_header_is_kept(read):
    assert read("岗位,描述\n岗位,茶\n算法,描述\n") == [("岗位", "茶"), ("算法", "描述")]
    with pytest.warns(UserWarning, match="looks like data"):
        assert read("好评\n差评\n好评\n", column="1", by=None) == ["差评", "好评"]


def test_joined_exports_with_columns_in_another_order_are_refused(read):
    with pytest.raises(ValueError, match="row 3 repeats the header with its columns in another"):
        read("岗位,描述\n算法,茶\n描述,岗位\n水,前端\n")


@pytest.mark.parametrize("name", ["job type", "城市（省）", "a%3Db"])
def test_any_name_may_be_a_partition(read, tmp_path, name):
    (tmp_path / f"{name}=z").mkdir()
    assert read("描述\n茶\n", f"{name}=z/a.csv", by=name.replace("%3D", "=")) == [("z", "茶")]


def test_a_picture_that_wps_exported_is_empty(read):
    assert read('岗位,描述\n算法,"=DISPIMG(""ID_6C2B"",1)"\n') == [("算法", "")]
