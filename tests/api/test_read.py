"""`fastseg.read`, and the analyses of a Corpus."""

import json
import pickle
from pathlib import Path

import pytest

import fastseg
from fastseg._reading import files
from printed import save_pdf

pytestmark = pytest.mark.filterwarnings("error")
REVIEWS = """text,渠道,星级,day
好茶。真香！,App,5,2024-05-06
难喝,Web,1,2024-06-01
,App,3,2024-06-02
一般,App ,3.0,2024-06-03
"""
TEA = {"茶": ["茶"]}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write("r.csv", REVIEWS)


def write(name, content):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(content.encode() if isinstance(content, str) else content)


def table(result):
    pytest.importorskip("pyarrow")
    return [tuple(row.values()) for row in result.to_arrow().to_pylist()]


def test_a_corpus_is_lazy_and_repeatable():
    corpus = fastseg.read("r.csv", column="text", by="day", period="month")
    write("r.csv", REVIEWS.replace("难喝", "苦"))
    expected = [("2024-05", "好茶。真香！"), *(("2024-06", x) for x in ("苦", None, "一般"))]
    assert table(corpus) == expected == table(pickle.loads(pickle.dumps(corpus)))
    assert list(corpus) == [text or "" for _, text in expected]
    assert fastseg.count(corpus) == fastseg.count(corpus)
    assert fastseg.count(corpus).left_out.blank == 1


def test_a_frame_of_the_corpus_counts_the_same():
    pytest.importorskip("pandas")
    corpus = fastseg.read("r.csv", column=1, by=["渠道", "星级"], where="星级!=3")
    frame = corpus.to_pandas()
    assert list(frame) == ["渠道", "星级", "text"]
    assert fastseg.count(frame["text"], by=frame[["渠道", "星级"]]) == fastseg.count(corpus)


@pytest.mark.parametrize(
    ("where", "texts"),
    [
        ({"渠道": "ａｐｐ"}, ["好茶。真香！", "", "一般"]),
        ({"星级": [1, 5.0]}, ["好茶。真香！", "难喝"]),
        (["星级!=3E+00", "渠道＝App"], ["好茶。真香！"]),
        (["星级=5", "星级==1"], ["好茶。真香！", "难喝"]),
        (["星级！=5", "星级!=1", "text!="], ["一般"]),
        ({"text": None}, [""]),
    ],
)
def test_where(where, texts):
    assert list(fastseg.read("r.csv", column="text", where=where)) == texts


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"where": {"渠道": "Ap"}}, "none has 渠道=Ap; the values of '渠道' are: 'App', 'Web'"),
        ({"where": {"渠道": "Web", "星级": 5}}, "none has 渠道=Web, 星级=5"),
        ({"where": {"渠到": "App"}}, "no column '渠到'"),
        ({"where": "星级>=3"}, "NAME=VALUE or NAME!=VALUE, not '星级>=3'"),
        ({"pattern": "{firm}_{year}"}, "r.csv: the path doesn't end like"),
        ({"pattern": "{firm"}, "write a field as"),
        ({"unit": "word"}, "paragraph, sentence"),
        ({"column": None, "by": "firm", "pattern": "{name}"}, "no field 'firm'"),
        ({"column": None}, "choose one with `column=`"),
    ],
)
def test_a_mistake_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        list(fastseg.read("r.csv", **{"column": "text", **options}))


def test_a_value_that_no_row_has_is_a_warning():
    with pytest.warns(UserWarning, match="no row has 渠道=Wbe"):
        assert len(list(fastseg.read("r.csv", column=1, where={"渠道": ["App", "Wbe"]}))) == 3


def test_what_is_no_way_to_read():
    with pytest.raises(TypeError, match="no option 'columns'"):
        fastseg.read("r.csv", columns="text")
    with pytest.raises(TypeError, match="give by to fastseg"):
        fastseg.count(fastseg.read("r.csv", column="text"), by="渠道")
    with pytest.raises(ValueError, match="no files"):
        fastseg.read([])


def test_units_keep_their_rows_labels_and_numbers():
    text = "他说：“好茶！”我笑了。圆周率是3.14，见 a.com/?q=1\n\nGood tea. Very good!  茶"
    write("l.jsonl", json.dumps({"g": "甲", "t": "水"}) + "\n" + json.dumps({"g": "乙", "t": text}))
    paragraphs = fastseg.read("l.jsonl", column="t", by="g", unit="paragraph")
    assert table(paragraphs) == [("甲", "水"), *(("乙", x) for x in text.split("\n\n"))]
    sentences = fastseg.read("l.jsonl", column="t", by="g", unit="sentence")
    assert list(sentences)[1:] == [
        *("他说：“好茶！”", "我笑了。", "圆周率是3.14，见 a.com/?q=1"),
        *("Good tea.", "Very good!", "茶"),
    ]
    assert fastseg.count(sentences, documents=True)["乙"].documents == 6
    assert fastseg.find("tea", sentences) == [("l.jsonl", 2, "乙", "Good ", "tea", ".")]


def test_few_long_texts_are_compared_by_paragraph():
    texts = {"甲": "\n".join(["绿茶很香"] * 30), "乙": "\n".join(["白酒很香"] * 30)}
    write("l.json", json.dumps([{"g": g, "t": t} for g, t in texts.items()]))
    whole = fastseg.read("l.json", column="t", by="g")
    with pytest.warns(UserWarning, match='try `unit="paragraph"`'):
        assert not any(fastseg.compare(whole).values())
    divided = fastseg.read("l.json", column="t", by="g", unit="paragraph")
    assert [row.word for row in fastseg.compare(divided, duplicates=True)["甲"]] == ["绿茶"]


@pytest.mark.parametrize(
    ("pattern", "path", "fields"),
    [
        ("{firm}/{year}年报*", "r/甲公司/2020年报（修订）.txt", ("甲公司", "2020")),
        ("{firm}_{year}", "r/甲_2020.TXT", ("甲", "2020")),
        ("{firm}_{year}*", "甲_2020年报.txt", ("甲", "2020")),
        ("{firm}{year}年报", "甲公司2020年报.txt", ("甲公司", "2020")),
        ("{firm}{year:d}年报.txt", "360公司2020年报.txt", ("360公司", "2020")),
        ("{firm}_{year:d}", "A_B_2020.txt", ("A_B", "2020")),
        (r"{firm}\*\{year}", "甲/年报/2020.txt", ("甲", "2020")),
    ],
)
def test_a_patterns_fields_are_columns(pattern, path, fields):
    write(path, "茶")
    assert table(fastseg.read(path, pattern=pattern, by=["firm", "year"])) == [(*fields, "茶")]


@pytest.fixture
def reports():
    pytest.importorskip("pypdfium2")
    for firm in "ab":
        for year in (2020, 2021, 2022):
            Path(f"d/{firm}").mkdir(parents=True, exist_ok=True)
            save_pdf(Path(f"d/{firm}/{year}年报.pdf"), [(20, 40, "茶，" * (year - 2019))])
    write("d/a/2021年报.pdf", b"%PDF-1.4 damaged")
    return {"pattern": "{firm}/{year}年报*", "skip_unreadable": True}


@pytest.mark.parametrize("threads", [1, 2])
def test_a_panel_with_a_damaged_file(reports, threads):
    corpus = fastseg.read("d", **reports)
    with pytest.warns(UserWarning, match="skipped d.a.2021年报.pdf"):
        panel = fastseg.tally(corpus, TEA, threads=threads)
    assert panel["茶"] == [1, None, 3, 1, 2, 3]
    assert panel.to_arrow().column_names == ["file", "firm", "year", "texts", "words", "茶"]
    assert table(panel)[1][1:] == ("a", "2021", None, None, None)
    assert pickle.loads(pickle.dumps(panel)) == panel
    assert [Path(path).name for path in corpus.skipped] == ["2021年报.pdf"]
    with pytest.raises(ValueError, match=r"2021年报.pdf: .*`skip_unreadable=True`"):
        fastseg.tally(fastseg.read("d"), TEA, threads=threads)


def test_a_period_of_unreadable_files_is_empty_and_not_zero(reports):
    corpus = fastseg.read("d", by=["firm", "year"], period="year", **reports)
    with pytest.warns(UserWarning, match="skipped"):
        assert fastseg.tally(corpus, TEA)["茶"] == [1, None, 3, 1, 2, 3]
        assert fastseg.tally(fastseg.read("d", by="year", **reports), TEA)["茶"] == [2, 2, 6]


@pytest.mark.parametrize("by_file", [False, True])
def test_a_month_that_a_skipped_table_may_have_had_is_empty(by_file):
    for month in "123":
        write(f"m/{month}.csv", f"t,d\n茶,2024-0{month}-05\n")
    write("m/2.csv", b"\x89PNG\r\n\x1a\n")
    options = {"by": "d", "period": "month", "by_file": by_file, "skip_unreadable": True}
    with pytest.warns(UserWarning, match="skipped"):
        found = fastseg.tally(fastseg.read("m", column="t", **options), TEA)["茶"]
    assert found == ([1, 0, 0, 0, 0, 1, None, None, None, None] if by_file else [1, None, 1])


def test_a_stray_file_needs_no_date():
    write("y/2020.txt", "茶")
    write("y/logo.png", b"\x89PNG\r\n\x1a\n")
    with pytest.warns(UserWarning, match="skipped"):
        found = fastseg.tally(fastseg.read("y", period="year", skip_unreadable=True), TEA)
    assert (found.labels, found["茶"]) == (["2020"], [1])


def test_where_leaves_files_unopened(reports):
    corpus = fastseg.read("d", pattern=reports["pattern"], where="year!=2021", by="firm")
    assert fastseg.tally(corpus, TEA)["茶"] == [4, 4]


@pytest.mark.parametrize("held", [1, 100])
@pytest.mark.parametrize("column", [None, "t"])
def test_a_file_that_fails_halfway_adds_nothing(monkeypatch, held, column):
    monkeypatch.setattr(files, "HELD_PARTS", held)
    start = b"t\n" * bool(column)
    write("d/bad", start + b"bad\n" * 400_000 + b"\xff\n")
    write("d/good", start + b"good\n" * 400_000)
    corpus = fastseg.read("d", column=column, encoding="utf-8", skip_unreadable=True, unwrap=False)
    with pytest.warns(UserWarning, match="not valid UTF-8"):
        assert fastseg.count(corpus) == {"good": 400_000}


def test_no_readable_file_is_an_error():
    with pytest.raises(ValueError, match=r"no file could be read: r\.csv: no column 'txt'"):
        list(fastseg.read("r.csv", column="txt", skip_unreadable=True))


POSTS = [
    {"id": 1, "content": None, "user": {"city": "北京"}},
    {"id": 2, "content": {"Text": "茶", "tags": [{"n": 1}]}, "user": {"city": "上海"}},
]


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(map(json.dumps, POSTS)),
        json.dumps(POSTS, indent=1),
        json.dumps({"RECORDS": POSTS}),
        f"```json\n{json.dumps({'RECORDS': POSTS}, indent=1)}\n```",
        json.dumps({"note": ",]", "RECORDS": POSTS}, indent=1).replace("\n ]", ",\n ],"),
        json.dumps({"code": 0, "errors": [], "data": {"total": 2, "list": POSTS}}, indent=2),
        json.dumps({"links": [{"url": "a"}], "posts": POSTS}, indent=0),
    ],
)
def test_nested_json(saved):
    write("p.json", saved)
    corpus = fastseg.read("p.json", column="content.text", by="user.city")
    assert table(corpus) == [("北京", None), ("上海", "茶")]


def test_a_long_object_is_read_whole_and_its_fault_is_placed():
    saved = json.dumps({"posts": [{"t": "茶"}] * 100_000}, indent=1)
    write("p.json", saved)
    assert fastseg.count(fastseg.read("p.json", column="t")) == {"茶": 100_000}
    write("p.json", saved.replace('"t"', "t"))
    with pytest.raises(ValueError, match="line 4 is not valid JSON"):
        list(fastseg.read("p.json", column="t"))


def test_nested_keys_are_suggested():
    write("p.json", json.dumps({"posts": POSTS[::-1]}))
    with pytest.raises(ValueError, match=r"such as 'content\.Text'"):
        list(fastseg.read("p.json", column="content"))
    with pytest.raises(ValueError, match=r"no column 'content\.txt'.*'user\.city'"):
        list(fastseg.read("p.json", column="content.txt"))


def test_one_object_with_the_column_is_a_row():
    write("p.json", json.dumps({"text": "茶", "replies": [{"text": "酒"}]}))
    assert list(fastseg.read("p.json", column="text")) == ["茶"]
    write("p.json", json.dumps({"a": [{"text": "茶"}], "b": [{"text": "酒"}]}))
    with pytest.raises(ValueError, match="several tables: 1 'a', 2 'b'"):
        list(fastseg.read("p.json", column="text"))


def test_labels_are_trimmed_in_memory_too():
    labels = ["甲", "甲 ", "\u3000甲", " ", None]
    expected = {"甲": {"茶": 3}, None: {"茶": 2}}
    assert fastseg.count(["茶"] * 5, by=labels) == expected
    assert fastseg.count(["茶"] * 5, by=pytest.importorskip("pyarrow").array(labels)) == expected
    assert fastseg.tally(["茶"] * 5, TEA, by=labels).labels == ["甲", None]


def test_each_grouping_has_its_own_column():
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame({"text": ["茶", "酒"], "firm": ["甲", "乙"], "year": [2020, 2021]})
    for by, names in (
        ([frame["firm"], frame["year"]], ["firm", "year"]),
        ([["甲", "乙"], [2020, 2021]], ["group_1", "group_2"]),
    ):
        for result in (
            fastseg.tally(frame["text"], TEA, by=by),
            pickle.loads(pickle.dumps(fastseg.count(frame["text"], by=by))),
            fastseg.compare(frame["text"], by=by, fdr=1),
        ):
            assert result.to_arrow().column_names[:2] == names == list(result.to_pandas())[:2]
            assert [row[:2] for row in table(result)] == [("甲", 2020), ("乙", 2021)]


def test_find_in_memory():
    uses = fastseg.find("北京", [None, "我爱北京，北京大学"], by=["甲", "乙"], context=2)
    assert uses == [(1, "乙", "我爱", "北京", "，北")] == pickle.loads(pickle.dumps(uses))
    assert (uses[0].row, uses[0].after) == (1, "，北")
    assert fastseg.find("上海", "我爱北京") == []


@pytest.mark.parametrize(
    ("text", "unit", "expected"),
    [
        ('<p title="甲。乙">好茶。</p><p>真香！</p>', "sentence", ["好茶。", "真香！"]),
        (
            "<style>\np {color: red}\n</style>好茶<br>真香\\n不错",
            "paragraph",
            ["好茶", "真香", "不错"],
        ),
        ("用&lt;div&gt;排版。好。", "sentence", ["用<\u2060div>排版。", "好。"]),
        ("好茶。😂 \n真香！～～", "sentence", ["好茶。😂", "真香！～～"]),
    ],
)
def test_a_unit_changes_no_count_and_markup_is_no_text(text, unit, expected):
    write("l.jsonl", json.dumps({"t": text}))
    divided = fastseg.read("l.jsonl", column="t", unit=unit)
    assert list(divided) == expected
    assert fastseg.count(divided) == fastseg.count(text)
    assert fastseg.count(divided, split="jieba") == fastseg.count(text, split="jieba")


def test_a_nested_column_that_is_no_text_names_its_file_once():
    write("p.json", json.dumps(POSTS))
    with pytest.raises(ValueError, match=r"^p\.json: column 'user' holds"):
        list(fastseg.read("p.json", column="user"))


def test_a_week_in_chinese():
    write("w.csv", "t,d\n茶,2024年第19周\n")
    assert list(fastseg.count(fastseg.read("w.csv", column="t", by="d", period="week"))) == [
        "2024-W19"
    ]
