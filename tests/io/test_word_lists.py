"""One file serves as any kind of word list, and the quick reader agrees with the rules."""

import io
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastseg
from fastseg import analyse
from fastseg._core.dictionary.entry_reader import read_entries
from fastseg._files.errors import NeedsSetting
from fastseg._wordlists.dictionaries import read_user_dictionary
from fastseg._wordlists.fields import split_fields
from fastseg._wordlists.synonyms import read_synonyms
from fastseg._wordlists.words import read_words
from table_files import save_rows

pytestmark = pytest.mark.filterwarnings("error")


def saved(*lines, name="words.txt"):
    file = io.StringIO("\n".join(lines))
    file.name = name
    return file


@pytest.mark.parametrize("fields", ["\t100", " 100 n", "\t100\t术语", " nz", "\t100\t3.25", "\t"])
def test_a_dictionary_is_a_keep_or_stop_list(fields):
    line = f"机器学习{fields}"
    assert fastseg.Analyzer(keep=saved(line))("学机器学习") == ["学", "机器学习"]
    assert fastseg.Analyzer(keep=["机器学习"], stop_words=saved(line))("学机器学习") == ["学"]


PHRASES = ["iPhone 15", "小米 14", "vitamin c", "维生素 c", "小米 14 Ultra", "Web 2.0", "华为"]
PHRASES += ["1,2-二氯乙烷", "C#", "[允悲]", "http://example.com", "TCP/IP", ",", "、", "{", "- -"]


@pytest.mark.parametrize("kind", [list, tuple, set, frozenset, iter, Counter])
def test_a_string_in_a_collection_is_that_word(kind):
    words = [*PHRASES, "机器学习 100 n", "甲、乙"]
    assert sorted(read_words(kind([*words, " 青柚 \t5\tn\tx\n"]))) == sorted([*words, "青柚"])


def test_a_phrase_is_not_also_its_first_word():
    text = "小米 14比小米好"
    assert fastseg.Analyzer(only=["小米 14"])(text) == ["小米 14"]
    assert fastseg.Analyzer(stop_words=["小米 14"])(text) == ["比", "小米", "好"]
    assert fastseg.Analyzer(stop_words=["thank you"])("Thank You, thank them") == ["thank", "them"]


def test_a_file_is_phrases_or_a_dictionary():
    with pytest.warns(
        UserWarning, match="lines 2, 5: this may be a phrase, or a word and its fields"
    ):
        assert read_words(saved(*PHRASES)) == PHRASES
    assert read_words(saved("iPhone 15", "Windows 11")) == ["iPhone 15", "Windows 11"]
    assert read_words(saved("小米 14\t", "小米 13\t1")) == ["小米 14", "小米 13"]
    assert read_words(saved("青柚 5", "冰茶 2 n", "桂花", "tea 3")) == [
        "青柚",
        "冰茶",
        "桂花",
        "tea",
    ]
    assert read_words(saved(*["青柚 5", "tea 3"] * 5)) == ["青柚", "tea"] * 5


def test_a_few_lines_that_all_end_in_numbers_can_mean_two_things():
    with pytest.raises(ValueError, match="line 1: this may be a phrase, or a word and its fields"):
        read_words(saved("小米 14", "荣耀 90"))


def test_the_first_line_decides_however_many_others_differ():
    with pytest.raises(ValueError, match="line 1: this may be one phrase or several words"):
        read_words(saved("青柚,冰茶", *["桂花"] * 50))
    with pytest.raises(ValueError, match="line 2: this may be one phrase or several words"):
        read_words(saved("词表", *["青柚,冰茶"] * 50))
    with pytest.warns(UserWarning, match="lines 3, 4, 5: this is read as one word"):
        assert read_words(saved("青柚", "桂花", *["一不做，二不休"] * 3))[-1] == "一不做，二不休"
    assert read_words(saved("一不做，二不休\t", "桂花")) == ["一不做，二不休", "桂花"]


@pytest.mark.parametrize(
    "text",
    [
        *("人工智能,AI\n云计算,cloud", "人工智能、云计算", "的,了,是", "的 地 得 the", "青柚,50,n"),
        *("AI, ML", "技术: 人工智能", "AI:\n  - 人工智能\n  - ML", '"人工智能",\n"AI"', "['AI']"),
        *('["人工智能", "AI"]', '{\n  "AI": [\n    "人工智能"\n  ]\n}', "青柚\t冰茶\t桂花\t乌龙"),
        *("「青柚」\n「冰茶」", "青柚\t冰茶\t桂花", "%\n1\t水果\n%\n青柚\t1"),
    ],
)
def test_a_file_in_another_form_is_refused(text):
    with pytest.raises(ValueError, match=r"words\.txt(, line 1: |: this is JSON|: this is a LIWC)"):
        read_words(saved(text))


def test_words_side_by_side_are_not_lost_in_silence():
    with pytest.warns(UserWarning, match="line 3: this is read as one word, up to any tab"):
        read_words(saved("乌龙", "绿茶", "青柚\t冰茶\t桂花"))
    with pytest.warns(
        UserWarning, match="line 1: this is read as one word"
    ):  # jieba takes any file
        analyse.TFIDF().set_stop_words(saved("的,了,是"))


@pytest.mark.parametrize("mapping", [{"AI": ["人工智能"]}, {"AI": "人工智能"}])
def test_a_mapping_is_no_word_list(mapping):
    with pytest.raises(TypeError, match="not a mapping"):
        fastseg.Analyzer(only=mapping)


@pytest.mark.parametrize("suffix", [".csv", ".xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        [["青柚"], [], ["1,2-丙"], [360]],
        [["关键词"], ["青柚"], ["1,2-丙"], [360]],
        [["青柚", 5, "n"], ["1,2-丙", 4], [360, 3]],
        [["序号", "词语", "备注"], [1, "青柚", "水果"], [2, "1,2-丙"], [3, 360]],
    ],
)
def test_a_table_of_words(tmp_path, rows, suffix):
    path = save_rows(tmp_path / f"words{suffix}", rows)
    assert read_words(path) == ["青柚", "1,2-丙", "360"]


def test_a_table_may_start_with_a_saying_or_name_its_delimiter():
    with pytest.warns(UserWarning, match="line 2: this is read as one word"):
        assert (
            read_words(saved("词语", "一不做，二不休", "青柚", name="a.csv"))[0] == "一不做，二不休"
        )
    assert read_words(saved("sep=;", "青柚;5", "冰茶;3", name="a.csv")) == ["青柚", "冰茶"]


@pytest.mark.parametrize(
    "rows",
    [
        ["序号,词语,别名", "1,电脑,微机,计算机"],
        ["同义词表", "标准词,类别,别名1,别名2,备注", "电脑,设备,微机,计算机,已核对"],
        ["Aliases,Word", "微机,电脑", "计算机,电脑"],
    ],
)
def test_a_table_of_synonyms_has_titles_and_remarks(rows):
    assert read_synonyms(saved(*rows, name="a.csv")) == [("微机", "电脑"), ("计算机", "电脑")]


@pytest.mark.parametrize("header", ["序号,甲,乙", "甲,乙,备注"])
def test_remarks_under_an_unknown_header_are_no_synonyms(header):
    with pytest.raises(ValueError, match=r"line 1: .* head the columns `word` and `alias`"):
        read_synonyms(saved(header, "1,电脑,微机", name="a.csv"))


def test_a_pdf_is_no_word_list(tmp_path):
    (tmp_path / "words.pdf").write_bytes(b"%PDF-1.7\n")
    with pytest.raises(ValueError, match="a PDF or Word document"):
        read_words(tmp_path / "words.pdf")


def test_a_workbook_is_any_kind_of_list(tmp_path):
    path = save_rows(tmp_path / "words.xlsx", [["电脑", "微机"], ["青柚冰茶", "冰柚茶"]])
    assert fastseg.Analyzer(synonyms=path)("微机，冰柚茶") == ["电脑", "青柚冰茶"]
    with pytest.raises(ValueError, match=r"words\.xlsx, line 1: .* keep one column"):
        read_words(path)
    path = save_rows(tmp_path / "dict.xlsx", [["青柚冰茶", 50, "nz"]])
    assert fastseg.Analyzer(user_dict=path).tokenizer.FREQ["青柚冰茶"] == 50


@pytest.mark.parametrize(
    "text",
    [
        "青柚冰茶\t7\t12.50\nMoon Cake\t5\t-0.25\n",
        "word\tcount\tscore\n青柚冰茶\t7\t12.50\nMoon Cake\t5\t1e-05\n",
        "Word; Count; Score; Checked\n青柚冰茶;7;12,5;yes\nMoon Cake;5;3;\n",
        '"word"\t"count"\t"score"\n"青柚冰茶"\t"7"\t"12"\n"Moon Cake"\t"5"\t"3"\n',
        "\ufeffword,count,score\r\n青柚冰茶,7,12.50\r\nMoon Cake,5,3.0\r\n",
    ],
)
def test_a_table_of_terms(tmp_path, text):
    path = tmp_path / "terms.txt"
    path.write_bytes(text.encode())
    assert read_words(path) == ["青柚冰茶", "Moon Cake"]
    tokenizer = fastseg.Tokenizer()
    tokenizer.load_userdict(path)
    assert tokenizer.lcut("青柚冰茶Moon Cake") == ["青柚冰茶", "Moon Cake"]
    assert (tokenizer.FREQ["青柚冰茶"], dict(tokenizer.user_word_tag_tab)) == (100, {})
    assert fastseg.Tokenizer(path).total == 12


@pytest.mark.parametrize("suffix", [".csv", ".tsv", ".xlsx"])
@pytest.mark.parametrize(
    "rows",
    [
        [["青柚冰茶", 50, "nz"], ["iPhone 15", 7]],
        [
            ["词表"],
            ["序号", "词性", "詞語", "词频"],
            [1, "nz", "青柚冰茶", 50],
            [2, "", "iPhone 15", 7],
        ],
    ],
)
def test_a_dictionary_in_a_table(tmp_path, rows, suffix):
    tokenizer = fastseg.Tokenizer()
    tokenizer.load_userdict(save_rows(tmp_path / f"dict{suffix}", rows))
    assert (tokenizer.FREQ["青柚冰茶"], tokenizer.FREQ["iPhone 15"]) == (50, 7)
    assert dict(tokenizer.user_word_tag_tab) == {"青柚冰茶": "nz"}


@pytest.mark.parametrize("first", ["关键词 5", "关键词\t5\tn", "关键词\tn", "关键词\t术语"])
def test_a_dictionary_may_start_with_the_name_of_a_header(first):
    assert next(iter(read_user_dictionary(saved(first, "青柚 5"))))[0] == "关键词"


def test_found_terms_are_a_word_list():
    terms = [fastseg.Term("青柚冰茶", 7, 3), fastseg.Term("Moon Cake", 5, 1e-9)]
    for option in "keep", "user_dict":
        assert fastseg.Analyzer(**{option: terms})("青柚冰茶Moon Cake") == ["青柚冰茶", "Moon Cake"]


@pytest.mark.parametrize("word", ["不知为何", "的", "云原生", "青柚 5 n"])
def test_a_short_list_in_gbk_is_read_right_or_refused(tmp_path, word):
    path = tmp_path / "short.txt"
    path.write_bytes(word.encode("gbk"))
    try:
        outcome = read_words(path)
    except NeedsSetting as error:
        outcome = "short.txt: " in str(error) and "encoding= in Python" in str(error)
    assert outcome in (True, word.split()[:1])
    assert read_words(path, "gbk") == word.split()[:1]


pieces = st.sampled_from(
    ["青柚", "a", "NZ", "7", "05", "c++", "2.5", " ", " ", "\t", "\t", "/", "é"]
)


def test_the_quick_reader_takes_plain_lines_by_itself():
    entries = read_entries("青柚 7 n\n冰茶\t5\n", lambda *_: ("", 0, "ask"), False)
    assert list(entries) == [("青柚", 7, "n"), ("冰茶", 5, None)]


@given(st.lists(st.lists(pieces, max_size=7).map("".join), max_size=20), st.booleans())
def test_the_quick_reader_follows_the_rules(lines, needs_frequency):
    entries = read_entries("\n".join([*lines, ""]), lambda *_: ("", 0, "ask"), needs_frequency)
    for line, entry in zip(filter(str.strip, lines), entries, strict=True):
        if entry[2] != "ask":
            word, frequency, tag = split_fields(line)
            assert entry == (word, frequency and int(frequency), tag)
            assert frequency or not needs_frequency


def test_a_word_past_the_header_is_not_lost(tmp_path):
    path = save_rows(tmp_path / "list.xlsx", [["word"], ["白酒"], ["绿茶", "红茶"]])
    with pytest.raises(ValueError, match="line 3: '红茶' is in a column with no name"):
        fastseg.Analyzer(only=path)


@pytest.mark.parametrize("options", [{}, {"split": "jieba"}, {"model": "general"}])
def test_a_stop_word_with_a_slash_is_dropped(options):
    analyzer = fastseg.Analyzer(stop_words=["zh", "TCP/IP"], **options)
    assert analyzer("熟悉tcp/ip和IP") == ["熟悉", "IP"]


@pytest.mark.parametrize("name", ["Total", "合计", "总计："])
@pytest.mark.parametrize("file", ["a.csv", "a.xlsx"])
def test_a_last_row_that_adds_up_the_others_is_no_word(tmp_path, file, name):
    rows = [["词语", "词频"], ["青柚", 1200], ["云原生", 34]]
    save_rows(path := tmp_path / file, [*rows, [name, 1234]])
    assert read_words(path) == ["青柚", "云原生"]
    tokenizer = fastseg.Tokenizer()
    tokenizer.load_userdict(path)
    assert tokenizer.total == fastseg.Tokenizer().total + 1234
    save_rows(path, [*rows, [word := name.rstrip("："), 7]])
    assert read_words(path) == ["青柚", "云原生", word]


@pytest.mark.parametrize("counts", [("1,200", "34", "1,234"), ("5.0", "", "9.0")])
def test_a_total_is_known_however_it_is_spelled_but_not_by_the_rows_numbers(tmp_path, counts):
    words, header = ["青柚", "云原生", "合计"], ["序号", "词语", "词频"]
    path = save_rows(tmp_path / "a.csv", [header, *zip("123", words, counts, strict=True)])
    assert read_words(path) == words[:2]
    save_rows(path, [header, *zip("123", words, "987", strict=True)])
    assert read_words(path) == words


def test_an_item_that_is_no_text_is_shown_with_its_category():
    with pytest.raises(TypeError, match=r"category '好'.*line 2: expected text, not int \(1\)"):
        fastseg.tally(["高兴"], {"乐": ["高兴"], "好": ["优秀", 1]})
