"""The kernel against the plain scorer, and what holds whatever a model's weights are."""

from random import Random

import pytest

import corpora
import fastseg
from fastseg import Analyzer, Model, Tokenizer
from plain_model import PlainModel, random_model

CHARS = "的了是学机器习中国人民研究生命起源㐀鿿𠀀·○-/.%+#，。 \r\n—…😀\ud800é"
WORDS = """机器 学习 中华人民共和国 第九届全国人民代表大会常务委员会 南京市 长江大桥 云原生
C++ T恤 AT&T 大S 5G 3.5% 1.2.3 Python a 2024 …… —— 卡尔·马克思"""
PIECES = [*CHARS, *WORDS.split()]
USER_WORDS = ["云原生", "学机", "5G", "命起源中", "a-"]


def seeded_texts(seed, count, longest=25):
    random = Random(seed)
    return ["".join(random.choices(PIECES, k=random.randint(0, longest))) for _ in range(count)]


def whole_cut(model, tokenizer=None):
    return Analyzer(tokenizer or Tokenizer(), model=model, split="jieba", punctuation=True)


@pytest.mark.parametrize("user_words", [[], USER_WORDS], ids=["plain", "user words"])
@pytest.mark.parametrize("largest", [0, 1, 20, 128])  # ties are common, and sums at their largest
def test_random_weights_give_what_the_plain_scorer_gives(largest, user_words):
    texts = seeded_texts(largest, 150)
    data = random_model(largest, texts[:60], largest)
    tokenizer = Tokenizer()
    tokenizer.load_userdict(user_words)
    analyzer, plain = whole_cut(Model(data), tokenizer), PlainModel(data)
    expected = [plain.cut(tokenizer, text, user_words) for text in texts]
    assert list(map(analyzer, texts)) == expected
    assert analyzer.batch(texts) == expected


def test_the_general_model_gives_what_the_plain_scorer_gives():
    model, tokenizer = Model.load("general"), Tokenizer()
    analyzer, plain = whole_cut(model), PlainModel(bytes(model))
    for text in corpora.sample(100) + seeded_texts(5, 100):
        assert analyzer(text) == plain.cut(tokenizer, text)


@pytest.mark.parametrize("split", ["words", "jieba"])
def test_a_text_gives_the_same_however_it_is_divided(split):
    texts = seeded_texts(6, 30, longest=200)
    model = Model(random_model(6, texts[:4], 128))
    whole, divided = (Analyzer(model=model, split=split, punctuation=True) for _ in range(2))
    divided._recipe.window = 1
    assert list(map(divided, texts)) == list(map(whole, texts))


def test_no_weights_tear_latin_words_or_join_spaces():
    text = "用Python和AT&T的T恤涨3.5%\r\n又 x86　了——吧"
    for seed in range(20):
        words = whole_cut(Model(random_model(seed, [text], 128)))(text)
        assert "".join(words) == text
        assert {"AT&T", "T恤", "\r\n", " ", "　", "——"} <= set(words)
        assert all(any(latin in word for word in words) for latin in ("Python", "3.5%", "x86"))


def test_a_long_stretch_with_nowhere_to_divide_it():
    words = Analyzer(model="general")("中华人民共和国" * 30_000)
    assert words == ["中华", "人民", "共和国"] * 30_000


def test_a_users_word_stays_whole():
    text = "他在中华人民共和国学机器学习和自然语言处理"
    analyzer = Analyzer(model="general", user_dict=["机器学习", "自然语言处理", "中华人民共和国"])
    assert analyzer(text) == ["他", "在", "中华人民共和国", "学", "机器学习", "和", "自然语言处理"]


def test_adding_words_leaves_other_clauses_alone():
    added = ["机器学习", "经济发展", "服务态度", "性价比高"]
    plain, edited = Analyzer(model="general"), Analyzer(model="general", user_dict=added)
    clauses = [clause for line in corpora.sample(1500) for clause in line.split("，")]
    others = [clause for clause in clauses if not any(word in clause for word in added)]
    assert len(others) < len(clauses)
    assert edited.batch(others) == plain.batch(others)


def test_a_deleted_word_does_not_come_back():
    tokenizer = fastseg.Tokenizer()
    text = "中华人民共和国的网易杭研大厦"
    assert {"人民", "杭研"} <= set(whole_cut("general", tokenizer)(text))
    tokenizer.del_word("人民")
    tokenizer.del_word("杭研")
    assert "/".join(whole_cut("general", tokenizer)(text)) == "中华/人/民/共和国/的/网易/杭/研/大厦"
    tokenizer.add_word("杭研")
    assert "杭研" in whole_cut("general", tokenizer)(text)
