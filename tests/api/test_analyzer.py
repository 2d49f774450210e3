"""The Analyzer against a plain Python statement of its contract."""

import re
import sys
import unicodedata
from collections import Counter
from pathlib import Path

import jieba.posseg
import pytest
from hypothesis import given
from hypothesis import strategies as st

import corpora
import fastseg
from fastseg import Analyzer
from fastseg._engine import parallel
from reference import mixed_text, shared_jieba

SEPARATORS = re.compile(r"(,)|[\s。]+|(?=Z)")
SPLITS = {
    "whitespace": str.split,
    "none": lambda text: [text.strip()],
    SEPARATORS: lambda text: SEPARATORS.split(text)[::2],
}


def around_keep_words(text, keep):
    """(piece, is a keep word) pairs."""
    if not keep:
        return [(text, False)]
    edge = "(?:(?<![a-z0-9])|(?![a-z0-9]))"
    words = "|".join(map(re.escape, sorted(keep, key=len, reverse=True)))
    pieces = re.split(f"{edge}({words}){edge}", text, flags=re.IGNORECASE | re.ASCII)
    return [(piece, bool(index % 2)) for index, piece in enumerate(pieces)]


def plain(text, split, hmm, keep, stop_words, lowercase, min_length, numbers, punctuation):
    def passes(word):
        is_number = any(map(str.isdigit, word)) and not any(map(str.isalpha, word))
        has_content = any(map(str.isalnum, word))
        return (
            len(word) >= min_length and (numbers or not is_number) and (punctuation or has_content)
        )

    cut = SPLITS.get(split, lambda piece: shared_jieba().lcut(piece, HMM=hmm))
    words = []
    for piece, kept in around_keep_words(text, keep):
        words += [piece] if kept else filter(passes, cut(piece))
    stops = {word.lower() for word in stop_words}
    return [word.lower() if lowercase else word for word in words if word.lower() not in stops]


some_words = st.lists(
    st.sampled_from(["a", "A z", "c++", "的", "大学生", "，。", "😀", "İ", "σ", "3", "e-mail"])
)
options = st.fixed_dictionaries(
    {
        "split": st.sampled_from(["jieba", "jieba", *SPLITS]),
        "hmm": st.booleans(),
        "keep": some_words,
        "stop_words": some_words,
        "lowercase": st.booleans(),
        "min_length": st.integers(1, 3),
        "numbers": st.booleans(),
        "punctuation": st.booleans(),
    }
)


@given(st.lists(mixed_text, max_size=4), options, st.integers(1, 9))
def test_the_contract_however_a_text_is_shared_out(texts, options, part):
    analyzer = Analyzer(**options, keep_inside=True)
    analyzer._recipe.window = part if part % 2 else analyzer._recipe.window
    expected = [plain(text, **options) for text in texts]
    assert [analyzer(text) for text in texts] == expected
    assert analyzer.batch(texts) == expected
    assert analyzer.count(texts) == Counter(word for words in expected for word in words)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(parallel, "LIST_PART", part)
        patch.setattr(parallel, "COUNT_PART", part)
        assert analyzer.batch(texts, threads=2) == expected
        assert analyzer.count(texts, threads=2) == Counter(
            word for words in expected for word in words
        )


@pytest.mark.skipif(sys.version_info >= (3, 14), reason="its Unicode is later than the pinned one")
def test_every_character_is_filtered_and_lowered_as_str_does():
    assigned = (char for char in map(chr, range(0x110000)) if unicodedata.category(char) != "Cn")
    words = [char for char in assigned if not char.isspace()]
    analyzer = Analyzer(split="whitespace", lowercase=True, numbers=False)
    expected = [w.lower() for w in words if w.isalnum() and (w.isalpha() or not w.isdigit())]
    assert analyzer(" ".join(words)) == expected
    assert analyzer("ΟΔΥΣΣΕΥΣ İSTANBUL") == ["οδυσσευς", "i̇stanbul"]


def test_with_punctuation_it_is_jiebas_cut():
    lines = corpora.sample(500)
    assert Analyzer(split="jieba", punctuation=True).batch(lines) == [
        shared_jieba().lcut(line) for line in lines
    ]


def test_keep():
    analyzer = Analyzer(keep=["机器学习", "CI/CD", "node.js", "machine learning", "art", "++"])
    text = "机器学习和Node.JS, ci/cd; Machine Learning restart art ++"
    assert "|".join(analyzer(text)) == "机器学习|和|Node.JS|ci/cd|Machine Learning|restart|art|++"


def test_a_long_text_is_never_parted_inside_a_phrase():
    tokenizer = fastseg.Tokenizer()
    tokenizer.add_word("米洛·塔林")
    counts = fastseg.count("米洛·塔林,A B," * 200_000, tokenizer=tokenizer, keep=["a b"], threads=2)
    assert counts == {"米洛·塔林": 200_000, "A B": 200_000}


def test_user_dict_stays_in_the_analyzer():
    assert Analyzer(user_dict=["增量备份"])("增量备份") == ["增量备份"]
    assert Analyzer()("增量备份") == ["增量", "备份"]


def test_built_in_stop_lists_hold_function_words_only():
    stops = fastseg.stop_words("zh", "en", ["Mine"])
    assert {"的", "我们", "the", "mine"} <= stops
    assert not {"system", "test", "computer", "系统", "测试", "开发"} & stops
    assert Analyzer(stop_words="zh")("我们的系统") == ["系统"]


@pytest.mark.parametrize("pos", [["n", "ns"], "n,ns"])
def test_parts_of_speech(pos):
    lines = corpora.sample(200)
    expected = [[w for w, tag in jieba.posseg.cut(line) if tag in ("n", "ns")] for line in lines]
    assert Analyzer(split="jieba", pos=pos).batch(lines) == expected


def test_keep_words_and_user_tags_with_parts_of_speech():
    analyzer = Analyzer(user_dict=["青柚冰茶 9 饮品"], keep=["CI/CD"], pos=["饮品"])
    assert analyzer("喝青柚冰茶，做CI/CD") == ["青柚冰茶", "CI/CD"]


def test_classic_word_counts():
    counts = fastseg.count("foo foo quux labs foo bar quux", split="whitespace")
    assert counts.most_common() == [("foo", 3), ("quux", 2), ("bar", 1), ("labs", 1)]
    assert fastseg.count(["hello", " odps "], split="none") == {"hello": 1, "odps": 1}
    counts = fastseg.count(
        ["The valley's fog (or mist) lifts.", "[Fog] lifts, in the Valley\\hills."],
        split=re.compile(r"[\[\]\\(),.\s]+"),
        lowercase=True,
        stop_words=["the", "or", "in"],
    )
    assert counts == {"fog": 2, "lifts": 2, "hills": 1, "mist": 1, "valley": 1, "valley's": 1}


def test_missing_values_have_no_words():
    assert Analyzer()(None) == []
    assert Analyzer().batch(["喝茶", None, float("nan")]) == [["喝茶"], [], []]
    assert fastseg.count(iter(["喝茶", None])) == {"喝茶": 1}
    assert fastseg.count([]) == {}


@pytest.mark.parametrize(
    ("call", "error", "cause"),
    [
        (lambda: Analyzer()(b"x"), TypeError, "bytes"),
        (lambda: fastseg.count(["茶", b"x"]), TypeError, "bytes"),
        (lambda: fastseg.count("茶".encode()), TypeError, "bytes"),
        (lambda: fastseg.count(["茶"], threads=0), ValueError, "threads"),
        (lambda: fastseg.count(["茶"], by="kind"), TypeError, "label for each"),
        (lambda: fastseg.count(["茶"], by=[]), ValueError, "fewer"),
        (lambda: fastseg.count(["茶"], by=[1, 2]), ValueError, "more"),
        (lambda: Analyzer(split=","), ValueError, "compiled"),
        (lambda: Analyzer(split="none", pos="n"), ValueError, "pos needs"),
        (lambda: Analyzer(pos="noun"), ValueError, "these exist"),
        (lambda: Analyzer(keep="no such file"), FileNotFoundError, "no such file"),
        (lambda: Analyzer(stop_words=["a", 1]), TypeError, "line 2"),
        (lambda: Analyzer(user_dict={"茶": 0}), TypeError, "mapping"),
        (lambda: fastseg.count(Path("a.txt")), TypeError, "expected text"),
        (lambda: Analyzer(shared_jieba()), TypeError, "fastseg.Tokenizer"),
        (lambda: setattr(Analyzer(), "lowercase", True), AttributeError, "lowercase"),
    ],
)
def test_bad_arguments(call, error, cause):
    with pytest.raises(error, match=cause):
        call()


def test_a_list_of_stop_lists(tmp_path):
    (tmp_path / "mine.txt").write_text("茶", "utf-8")
    analyzer = Analyzer(stop_words=["zh", "en", tmp_path / "mine.txt", "酒"])
    assert analyzer("我们的书 and the 茶，酒") == ["书"]


def test_an_unknown_tag_among_known_ones_gets_a_warning():
    with pytest.warns(UserWarning, match="the tag vv"):
        assert Analyzer(pos="ns,vv")("去北京") == ["北京"]
