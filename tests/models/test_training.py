"""Training, adapting and evaluating, and the general model's accuracy."""

import zlib
from functools import cache

import pytest

import corpora
from fastseg import Analyzer, Model, evaluate, train
from fastseg._files.segmented import read_sentences

CORRECTIONS = ["我们 在 学 机器学习 。", "机器学习 需要 数据", "他 懂 机器学习 吗", "区块链 很 热"]


@cache
def news():
    lines = corpora.tagged_news()
    return lines[: len(lines) * 9 // 10], lines[len(lines) * 9 // 10 :]


@cache
def corrected():
    return train(CORRECTIONS, "general")


def test_the_general_model_is_more_accurate_than_jieba():
    assert evaluate(Analyzer(model="general"), news()[1]).f1 >= 0.896
    assert evaluate(Analyzer(split="jieba"), news()[1]).f1 == pytest.approx(0.805, abs=0.002)


def test_training_on_the_news():
    shares = []
    model = train(news()[0], progress=shares.append)
    assert evaluate(model, news()[1]).f1 >= 0.975
    assert shares == sorted(set(shares))
    assert len(shares) > 10
    assert shares[-1] == 1


@pytest.mark.parametrize(
    "words",
    [
        "我 在 学 机器 学习",
        "去掉 白萝卜 的 辣味",
        "在 臺灣 學習 機器 學習",
        "1980年 10月 买 了 24 口 交换机 涨 了 3.5%",
        "二〇二四年 读 卡尔·马克思",
    ],
)
def test_the_general_models_words(words):
    assert Analyzer(model="general")(words.replace(" ", "")) == words.split()


def test_the_general_model_goes_with_other_options():
    text = "我在臺灣學機器學習，見https://example.com/a，没有发票"
    analyzer = Analyzer(
        model="general", simplify=True, keep=["机器学习"], drop="url", negation=True
    )
    assert analyzer(text) == ["我", "在", "台湾", "学", "机器学习", "见", "没有发票"]
    assert Analyzer(model="general", pos="n*")("他在北京大学等我") == ["北京大学"]


def test_a_few_corrections_are_learnt_and_the_rest_is_kept():
    assert Analyzer(model=corrected())("她教机器学习和区块链") == [
        "她",
        "教",
        "机器学习",
        "和",
        "区块链",
    ]
    before, after = (evaluate(m, news()[1][::4]).f1 for m in (Model.load("general"), corrected()))
    assert after > before - 0.005


def test_adapting_to_another_standard():
    held_out = news()[1][::4]
    adapted, fresh = train(news()[0][::60], "general"), train(news()[0][::60])
    assert evaluate(adapted, held_out).f1 > evaluate(fresh, held_out).f1
    assert evaluate(adapted, held_out).f1 > evaluate(Model.load("general"), held_out).f1 + 0.03


def test_training_gives_the_same_bytes_everywhere():
    """If the trainer is changed on purpose, it no longer remakes the general model."""
    assert zlib.crc32(bytes(corrected())) == 0x96D606AF


def test_pruning_makes_a_smaller_model():
    small, large = (len(bytes(train(CORRECTIONS, pruning=pruning))) for pruning in (10, 0))
    assert small < large / 2
    with pytest.raises(ValueError, match="pruning"):
        train(CORRECTIONS, pruning=-1)


def test_the_seed_alone_decides_the_bytes():
    """Traditional text with tags is the same lesson."""
    traditional = str.maketrans("们学机习数据吗区块链热", "們學機習數據嗎區塊鏈熱")
    tagged = [f"{line.translate(traditional)} ".replace(" ", "/n ") for line in CORRECTIONS]
    assert train(tagged, Model.load("general")) == corrected()
    assert train(CORRECTIONS, "general", seed=1) != corrected()


@pytest.mark.parametrize(
    ("lines", "sentences"),
    [
        (["\ufeff北京\t 大学　好\r\n", "", None, " "], [["北京", "大学", "好"]]),
        ([("北京", "", "大 学"), []], [["北京", "大", "学"]]),
        (["北京/ns //w 1/2/m 忘了 [/w", "1/m"], [["北京", "/", "1/2", "忘了", "["], ["1"]]),
        (["[中央/n 电视台/n]nt 播/Vg"], [["中央", "电视台", "播"]]),
        (
            ["TCP/IP", "每 千克 3 元/kg", "1/2 km/h"],
            [["TCP/IP"], ["每", "千克", "3", "元/kg"], ["1/2", "km/h"]],
        ),
    ],
)
def test_reading_sentences(lines, sentences):
    assert list(read_sentences(lines)) == sentences


@pytest.mark.parametrize(
    ("sentences", "error", "cause"),
    [
        ([], ValueError, "no sentences"),
        (["", " "], ValueError, "no sentences"),
        (["这一行文字还没有切分过"], ValueError, "not cut into words"),
        ([[("北京", "ns")]], TypeError, "a line or a list of words"),
        ([3], TypeError, "a line or a list of words"),
        ({"北京": 1}, TypeError, "not dict"),
        ("北京 大学", FileNotFoundError, "北京 大学"),
    ],
)
def test_what_is_no_cut_text(sentences, error, cause):
    with pytest.raises(error, match=cause):
        train(sentences)
    with pytest.raises(error, match=cause):
        evaluate(Analyzer(), sentences)


def test_scores():
    # The cut is 他/来到/了/网易/杭研/大厦/。, and the dictionary lacks 杭研 and 了网.
    scores = evaluate(Analyzer(), ["他 来 到 了网 易 杭研 大厦 。"])
    assert scores == pytest.approx((4 / 7, 4 / 8, 8 / 15, 1 / 2))


def test_filters_and_spaces_play_no_part_in_scores():
    analyzer = Analyzer(stop_words="zh", numbers=False, min_length=2, ngrams=2, simplify=True)
    assert evaluate(analyzer, ["我 的 cafe\u0301 New York 電腦 ， ３ 台"]) == (1, 1, 1, None)
