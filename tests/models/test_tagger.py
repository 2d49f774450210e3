"""The trained tagger against the plain one, and what holds whatever its weights are."""

import pickle
import subprocess
import sys
from random import Random

import pytest

import corpora
import fastseg
from fastseg import Analyzer, Tokenizer, posseg
from fastseg._core import sections
from fastseg._core.model import tagger
from fastseg._core.normalizing import fold_listed
from fastseg.errors import ModelError
from plain_tagger import PlainTagger, with_random_weights

WORDS = """高育良 李 达康 书记 先生 来到 同济 大学 的 公司 北京市 海淀区 中华人民共和国
卡尔·马克思 · 、 ， 。 “ ” 说 了 太小 2024年 3.5% Python T恤 㐀 𠀀
第九届全国人民代表大会常务委员会"""
PIECES = [*WORDS.split(), " ", "\n"]
ODD_PIECES = [
    *PIECES,
    "&amp;",
    "&#44;",
    "<b>",
    "<br>",
    "https://a.cn/x?y,z",
    "[允悲]",
    "\r\n",
    "臺灣",
    ";",
]
CUTS = [{}, {"hmm": False}, {"model": "general"}]


def seeded_texts(seed, count, pieces=PIECES, longest=15):
    random = Random(seed)
    return ["".join(random.choices(pieces, k=random.randint(0, longest))) for _ in range(count)]


def use_random_weights(monkeypatch, seed, largest):
    weights = tagger.checked(with_random_weights(tagger.built_in(), seed, largest))
    monkeypatch.setattr(tagger, "built_in", lambda: weights)


def assert_equals_the_plain_tagger(texts, options):
    cutter = Analyzer(punctuation=True, simplify=True, **options)
    analyzer, plain = cutter.replace(names=True), PlainTagger(tagger.built_in())
    for text in map(fold_listed, texts):
        assert analyzer.tag(text) == plain.tag(cutter(text))


@pytest.mark.parametrize("options", CUTS, ids=str)
def test_the_model_gives_what_the_plain_tagger_gives(options):
    # A date or a Latin name is a token of another kind, which the plain tagger isn't told.
    lines = [line[:200] for line in corpora.sample(150) if "http" not in line and "&" not in line]
    assert_equals_the_plain_tagger(lines + seeded_texts(0, 100), options)


@pytest.mark.parametrize("largest", [1, 20, 127])  # ties are common, and sums at their largest
def test_random_weights_give_what_the_plain_tagger_gives(monkeypatch, largest):
    use_random_weights(monkeypatch, largest, largest)
    assert_equals_the_plain_tagger(seeded_texts(largest, 120), {"model": "general"})


@pytest.mark.parametrize("names", [True, False])
@pytest.mark.parametrize("options", CUTS, ids=str)
def test_a_text_gives_the_same_however_it_is_divided(monkeypatch, options, names):
    use_random_weights(monkeypatch, 4, 100)
    texts = seeded_texts(4, 60, ODD_PIECES, longest=120)
    whole, divided = (
        Analyzer(pos="*", names=names, social=True, punctuation=True, **options) for _ in range(2)
    )
    divided._tagging = divided._recipe
    divided._recipe.window = 1
    assert list(map(divided.tag, texts)) == list(map(whole.tag, texts))
    assert divided.batch(texts, threads=2) == list(map(whole, texts))


def test_no_weights_make_a_name_of_marks_addresses_or_a_users_word(monkeypatch):
    text = "“高育良”在https://a.cn和·同济大学·看机器学习，找a@b.cn要3本云原生书"
    for seed in range(5):
        use_random_weights(monkeypatch, seed, 127)
        options = {"keep": ["机器学习"], "user_dict": ["云原生", "同济 99999 brand"]}
        tagged = Analyzer(names=True, punctuation=True, model="general", **options).tag(text)
        assert "".join(word for word, _ in tagged) == text
        assert {"机器学习", "云原生", "3"} <= dict(tagged).keys()
        assert {("“", "x"), ("”", "x"), ("https://a.cn", "x"), ("a@b.cn", "x")} <= set(tagged)
        names = [word for word, tag in tagged if tag in tagger.NAME_TAGS]
        assert names
        assert all(word.strip("·") == word for word in names)


@pytest.mark.parametrize("options", CUTS, ids=str)
@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("高育良来到同济大学", "高育良/nr 同济大学/nt"),
        ("郑南坡来了，我明白", "郑南坡/nr"),
        ("李达康书记和王先生住在北京市海淀区", "李达康/nr 王/nr1 北京市/ns 海淀区/ns"),
        ("他读过卡尔·马克思的书", "卡尔·马克思/nr"),
        ("“陳岩石”去了臺灣", "陳岩石/nr 臺灣/ns"),
        ("房间很干净，早餐也不错", ""),
    ],
)
def test_names_come_out_whole_and_without_titles(options, text, names):
    tagged = Analyzer(names=True, **options).tag(text)
    assert " ".join(f"{word}/{tag}" for word, tag in tagged if tag in tagger.NAME_TAGS) == names


def test_pos_turns_names_on_and_tag_changes_no_word():
    text, general = "高育良来到同济大学", Analyzer(model="general")
    assert general.replace(pos="nt")(text) == ["同济大学"]
    assert general.replace(pos="nt", names=False)(text) == ["同济", "大学"]
    for line in corpora.sample(100):
        for analyzer in (general, Analyzer(names=True, negation=True, stop_words="zh")):
            assert [word for word, _ in analyzer.tag(line)] == analyzer(line)
    assert general.tag(None) == []


def test_the_users_words_and_tags_win():
    text, tokenizer = "高育良来到同济大学", Tokenizer()
    named = Analyzer(model="general", names=True)
    assert named.replace(user_dict=["高育良 role"]).tag(text)[0] == ("高育良", "role")
    assert named.replace(user_dict=["高育良"]).tag(text)[0] == ("高育良", "nr")
    assert "育良来" in named.replace(user_dict=["育良来 99999"])(text)
    assert named.replace(keep=["同济"], keep_inside=True)(text)[-2:] == ["同济", "大学"]
    tokenizer.del_word("高育良")
    assert "高育良" not in named.replace(tokenizer)(text)


def test_a_main_dictionarys_own_tags_win_and_jiebas_do_not(tmp_path):
    path = tmp_path / "dict.txt"
    path.write_text("北京 9 city\n我 9 r\n明白 9 nr\n", "utf-8")
    tagged = Analyzer(Tokenizer(path), names=True).tag("我明白北京")
    assert tagged == [("我", "r"), ("明白", "v"), ("北京", "city")]


def test_jiebas_split_keeps_jiebas_tags():
    analyzer = Analyzer(split="jieba", punctuation=True)
    for line in corpora.sample(50):
        assert analyzer.tag(line) == list(map(tuple, posseg.lcut(line)))
    with pytest.raises(ValueError, match='names needs split="words"'):
        analyzer.replace(names=True)
    with pytest.raises(ValueError, match="tags need split"):
        Analyzer(split="whitespace").tag("a b")


def test_a_tag_that_only_jieba_gives_is_named():
    with pytest.raises(ValueError, match=r"no word has the tag uj; these exist: a ad .* nr nr1 "):
        Analyzer(pos="uj")
    assert Analyzer(pos="uj", split="jieba")("我的书") == ["的"]


def test_names_survive_a_pickle():
    analyzer = pickle.loads(pickle.dumps(Analyzer(model="general", names=True)))
    assert analyzer.tag("来到同济大学") == [("来到", "v"), ("同济大学", "nt")]


def test_a_long_stretch_with_nowhere_to_divide_it():
    assert fastseg.count("高育良来到同济大学和" * 30_000, pos="nr")["高育良"] == 30_000


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda data: data[:10], "truncated"),
        (lambda data: data[:-1], "truncated or padded"),
        (lambda data: data + b"\0", "truncated or padded"),
        (lambda data: b"x" + data[1:], "not a fastseg tagger"),
        (lambda data: data[:8] + b"\2" + data[9:], "format 2"),
        (lambda data: data[:-1] + bytes([data[-1] ^ 1]), "checksum"),
    ],
)
def test_a_damaged_file_is_refused(tmp_path, monkeypatch, damage, cause):
    (tmp_path / "names.model").write_bytes(damage(bytes(tagger.built_in())))
    monkeypatch.setattr(sections, "FOLDER", tmp_path)
    with pytest.raises(ModelError, match=f"{cause}.*reinstall"):
        tagger.built_in.__wrapped__()


def test_a_process_that_does_not_tag_never_loads_the_tagger():
    code = (
        "import sys, fastseg; fastseg.count('高育良来了', model='general'); "
        "sys.exit('fastseg._core.model.tagger' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
