"""Users' own words: any characters, any saved file, and no leaks between Tokenizers."""

import io
import re
from pathlib import Path

import pytest

import fastseg
from fastseg import Tokenizer
from reference import MODES

INPUTS = Path(__file__).parent.parent / "inputs"


def with_words(*words):
    tokenizer = Tokenizer()
    for word in words:
        tokenizer.add_word(word)
    return tokenizer


def loaded(source, **options):
    tokenizer = Tokenizer()
    tokenizer.load_userdict(source, **options)
    return tokenizer


@pytest.mark.parametrize(
    ("word", "expected"),
    [
        ("Moon Cake", "买¦Moon Cake¦吃"),
        ("A/B测试", "做¦A/B测试"),
        ("[偷笑]", "好¦[偷笑]"),
        ("米洛·塔林", "米洛·塔林¦说"),
        ("👍🏽", "好¦👍🏽¦👍"),
        ("すし屋", "去¦すし屋"),
        ("Ｃ＋＋", "学¦Ｃ＋＋¦吧"),
        ("𠮷野家", "去¦𠮷野家"),
        ("㐀茶", "喝¦㐀茶"),
        ("《三体》", "读¦《三体》¦《三体》"),
        ("a\0b", "a\0b"),
    ],
    ids=ascii,
)
def test_words_of_any_shape_match_in_every_mode(word, expected):
    tokenizer, text = with_words(word), expected.replace("¦", "")
    assert "¦".join(tokenizer.cut(text)) == expected
    for cut in MODES.values():
        assert word in [item if isinstance(item, str) else item[0] for item in cut(tokenizer, text)]
    assert word in tokenizer.copy().lcut(text)
    tokenizer.del_word(word)
    assert word not in tokenizer.lcut(text)


def test_such_words_mind_case_and_latin_runs():
    tokenizer = with_words("Moon Cake", "Moon Cake Shop")
    assert tokenizer.lcut("moon cake") == ["moon", " ", "cake"]
    assert tokenizer.lcut("Moon Cakes") == ["Moon", " ", "Cakes"]
    assert tokenizer.lcut("HoneyMoon Cake") == ["HoneyMoon", " ", "Cake"]
    assert tokenizer.lcut("Moon Cake Shop") == ["Moon Cake Shop"]
    assert tokenizer.lcut("Moon Cake Shops") == ["Moon Cake", " ", "Shops"]


@pytest.mark.parametrize(
    ("words", "text", "expected"),
    [
        (["notebook", "ote"], "买notebook", ["买", "ote", "notebook"]),
        (["ab", "abc"], "xabcy", ["ab", "abc", "x", "y"]),
    ],
)
def test_full_mode_gives_only_text_of_the_input(words, text, expected):
    assert with_words(*words).lcut(text, cut_all=True) == expected


def test_a_gbk_dictionary():
    tokenizer = loaded(str(INPUTS / "dict_gbk.txt"))
    assert tokenizer.lcut("增量备份和安全合规") == ["增量备份", "和", "安全合规"]


def test_a_dictionary_with_tabs():
    tokenizer = loaded(INPUTS / "dict_tabs.txt")
    entries = {w: (tokenizer.FREQ[w], tag) for w, tag in tokenizer.user_word_tag_tab.items()}
    assert entries == {"青柚冰茶": (50, "NZ"), "green tea": (20, "饮品"), "桂香酪": (30, "n1")}


@pytest.mark.parametrize(
    ("line", "word", "frequency", "tag"),
    [
        ("Moon Cake", "Moon Cake", None, None),
        ("deep learning", "deep learning", None, None),
        ("sign in", "sign in", None, None),
        ("Vitamin C", "Vitamin C", None, None),
        ("deep learning nz", "deep learning", None, "nz"),
        ("deep\tlearning", "deep", None, "learning"),
        ("pytorch eng", "pytorch", None, "eng"),
        ("云原生 NZ", "云原生", None, "NZ"),
        ("云原生 Nz", "云原生", None, "Nz"),
        ("云原生 TECH", "云原生", None, "TECH"),
        ("云原生app my_tag", "云原生app", None, "my_tag"),
        ("维生素 C", "维生素 C", None, None),
        ("青柚 Mate", "青柚 Mate", None, None),
        ("green tea\t", "green tea", None, None),
        ("Windows 11\t", "Windows 11", None, None),
        ("青柚 50 n\t", "青柚", 50, "n"),
        ("青柚 n\t", "青柚", None, "n"),
        ("python 50 n\t", "python", 50, "n"),
        ("green tea 7 Drink", "green tea", 7, "Drink"),
        ("iPhone 15 100", "iPhone 15", 100, None),
        ("iPhone 15\t100", "iPhone 15", 100, None),
        ("Web 2.0", "Web 2.0", None, None),
        ("字符串 \t 395499", "字符串", 395499, None),
        ("\t青柚\u3000５０\u3000nz\u00a0", "青柚", 50, "nz"),
        ("青柚\t\tNZ", "青柚", None, "NZ"),
        ("青柚 1000000000000000000000", "青柚", 10**21, None),
    ],
)
def test_fields(line, word, frequency, tag):
    tokenizer = loaded([line])
    assert tokenizer.FREQ[word] == (frequency or fastseg.suggest_freq(word))
    assert tokenizer.user_word_tag_tab.get(word) == tag


WORDS = ["增量備份", "安全合規", "機器學習平臺", "資料倉儲", "雲端運算服務", "青柚冰茶"]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gb18030", "big5", "utf-16"])
def test_every_way_to_save_and_pass_a_list(tmp_path, encoding, line_end):
    path = tmp_path / "words.txt"
    path.write_bytes(line_end.join(["", *(f"{word} 7 n " for word in WORDS)]).encode(encoding))
    with open(path, "rb") as binary, open(path, encoding=encoding) as text:
        for source in (path, str(path), binary, text):
            assert set(loaded(source).user_word_tag_tab) == set(WORDS)
    assert Tokenizer(path).total == 7 * len(WORDS)


def test_lines_from_any_iterable():
    for source in (iter(["青柚 7\n", "\ufeff冰柚 8"]), ["青柚 7".encode(), "冰柚 8".encode()]):
        assert loaded(source).total == fastseg.dt.total + 15


def test_encoding_overrides_detection():
    assert "café" in loaded(io.BytesIO("café".encode("latin-1")), encoding="latin-1").FREQ


def test_damaged_frequencies_load_with_one_warning(tmp_path):
    path = tmp_path / "places.txt"
    path.write_bytes("\ufeff中国\t19\r柴塔村\t3?\r高棚子 3?\r柚岚镇\t-1\r办法\t\r".encode())
    with pytest.warns(UserWarning, match=r"places\.txt, lines 2, 3, 4: ") as caught:
        tokenizer = loaded(path)
    assert len(caught) == 1
    assert all(tokenizer.lcut(word, HMM=False) == [word] for word in ["柴塔村", "高棚子", "柚岚镇"])


def test_fields_inside_a_word_get_a_warning():
    with pytest.warns(UserWarning, match="lines 2, 4: the word seems to hold"):
        loaded(["1,2-二氯乙烷", "青柚冰茶,50,n", "一手软，一手硬", "青柚冰茶 n 50"])


@pytest.mark.parametrize(
    ("bad", "cause"),
    [
        (("长" * 1001).encode(), "1,001 characters"),
        (b"\xff\xff", "not valid UTF-8"),
        (b"a\0b", "not a text file"),
        ("词\tn\t5".encode(), "a word, then a frequency"),
        (b"a " + b"9" * 5000, "digits"),
    ],
    ids=range(5),
)
def test_a_failed_load_names_the_line_and_changes_nothing(tmp_path, bad, cause):
    path = tmp_path / "words.txt"
    path.write_bytes("青柚冰茶\r\n\r\n".encode() + bad)
    tokenizer = Tokenizer()
    with pytest.raises(ValueError, match=rf"words\.txt. line 3\b.*{cause}"):
        tokenizer.load_userdict(path, encoding="utf-8")
    assert (tokenizer.total, "青柚冰茶" in tokenizer.FREQ) == (fastseg.dt.total, False)


def test_a_text_file_opened_in_the_wrong_encoding():
    with (
        open(INPUTS / "dict_gbk.txt", encoding="utf-8") as file,
        pytest.raises(ValueError, match=r"dict_gbk\.txt, line 1: not valid utf-8"),
    ):
        loaded(file)


@pytest.mark.parametrize("lines", [[], ["青柚"], ["青柚 0"]])
def test_a_bad_main_dictionary_changes_nothing(lines):
    tokenizer = with_words("青柚冰茶")
    with pytest.raises(ValueError, match="frequency"):
        tokenizer.set_dictionary(lines)
    assert tokenizer.lcut("喝青柚冰茶") == ["喝", "青柚冰茶"]


def test_the_longest_word():
    word = "青柚" * 500
    tokenizer = with_words(word, "/" + word[1:])
    assert tokenizer.lcut(f"喝{word}/{word[1:]}") == ["喝", word, "/" + word[1:]]
    for arguments in [(word + "茶",), ("茶", -1)]:
        total = tokenizer.total
        with pytest.raises(ValueError, match=r"limit|negative"):
            tokenizer.add_word(*arguments)
        assert tokenizer.total == total


def test_deleting_a_word_changes_one_tokenizer():
    first, second = Tokenizer(), Tokenizer()
    first.del_word("柚岚镇")
    assert first.lcut("去柚岚镇") == ["去", "柚", "岚", "镇"]
    assert second.lcut("去柚岚镇") == ["去", "柚岚镇"]


def test_copies_and_snapshots_are_independent():
    original = with_words("青柚冰茶")
    twin, analyzer = original.copy(), fastseg.Analyzer(original)
    original.del_word("青柚冰茶")
    twin.add_word("AA/B")
    assert twin.lcut("青柚冰茶AA/B") == ["青柚冰茶", "AA/B"]
    assert analyzer("青柚冰茶AA/B") == ["青柚冰茶", "AA", "B"]
    assert not {"青柚冰茶", "AA/B"} & set(original.lcut("青柚冰茶AA/B"))


def test_stop_words_saved_by_notepad():
    analyzer = fastseg.Analyzer(stop_words=INPUTS / "stop_notepad.txt")
    assert analyzer("我们 茶壶 X9 x9 杯子") == ["杯子"]


def test_a_million_unknown_characters():
    assert "".join(fastseg.cut("柚" * 1_000_000)) == "柚" * 1_000_000


def test_assigning_a_pattern_says_what_to_use():
    with pytest.raises(AttributeError, match="add_word"):
        fastseg.re_han_default = re.compile("(.+)")


@pytest.mark.parametrize("line", ["青柚 5 3", "青柚 5 n\t", "青柚 5\t", "青柚 5 n more", "青柚\t5"])
def test_a_main_dictionary_is_read_from_the_left(line):
    assert dict(Tokenizer([line]).FREQ) == {"青": 0, "青柚": 5}


def test_small_loads_leave_a_snapshot_alone():
    tokenizer = loaded(f"词{number}" for number in range(2000))
    snapshot = tokenizer.copy()
    for word in ("青柚冰茶", "柚岚镇"):
        tokenizer.load_userdict([word])
        assert (word in tokenizer.FREQ, word in snapshot.FREQ) == (True, False)


def test_an_empty_cell_is_no_tag():
    tokenizer = Tokenizer()
    tokenizer.add_word("青柚冰茶", 5, float("nan"))
    assert not tokenizer.user_word_tag_tab


def test_jiebas_ways_to_be_rid_of_user_words(run_python):
    output = run_python(
        """
        import importlib, fastseg
        for reset in ("importlib.reload(fastseg)", "fastseg.dt.initialized = False"):
            fastseg.add_word("青柚冰茶")
            exec(reset)
            print(fastseg.get_FREQ("青柚冰茶"), fastseg.dt.total)
        """
    )
    assert output == "None 60101967\n" * 2
