"""One file serves as any kind of word list, and the quick reader agrees with the rules."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastseg
from fastseg._core.dictionary.entry_reader import read_entries
from fastseg._files.errors import NeedsSetting
from fastseg._wordlists.fields import split_fields
from fastseg._wordlists.lists import read_words

ENTRIES = ["机器学习\t100", "机器学习 100 n", "机器学习\t100\t术语", "机器学习 100", "机器学习 NZ"]


@pytest.mark.parametrize("line", [*ENTRIES, "机器学习\t100\t3.25", "机器学习 11.7"])
def test_a_dictionary_is_a_keep_or_stop_list(line):
    assert fastseg.Analyzer(keep=[line])("学机器学习") == ["学", "机器学习"]
    assert fastseg.Analyzer(keep=["机器学习"], stop_words=[line])("学机器学习") == ["学"]


@pytest.mark.parametrize(
    "phrase", ["iPhone 15", "Windows 10", "iPhone 15 Pro", "vitamin c", "小米 14 Ultra", "Web 2.0"]
)
def test_a_phrase_stays_one(phrase):
    assert read_words([phrase]) == [phrase]
    assert read_words(["机器学习 100 n", phrase]) == ["机器学习", phrase]


def test_a_line_that_may_be_either_is_both():
    assert fastseg.Analyzer(keep=["小米 14"])("买小米 14") == ["买", "小米 14"]
    assert "pytorch" in read_words(["机器学习 9", "深度学习 8", "pytorch 7"])


def test_words_side_by_side_are_not_lost_in_silence():
    with pytest.warns(UserWarning, match="line 1: only what stands before the first tab"):
        read_words(["青柚\t冰茶\t桂花"])
    with pytest.warns(UserWarning, match="line 1: the word seems to hold other fields"):
        read_words(["青柚,50,n"])
    for row in "的,了,是\n", "的、了、是", "的 地 得 the":
        with pytest.warns(UserWarning, match="line 1: the whole list is one word"):
            read_words([row])
    with pytest.raises(ValueError, match="line 1: expected a word"):
        read_words(["青柚\t冰茶\t桂花\t乌龙"])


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
    for line, entry in zip(lines, entries, strict=True):
        if entry[2] != "ask":
            word, frequency, tag = split_fields(line)
            assert entry == (word, frequency and int(frequency), tag)
            assert frequency or not needs_frequency
