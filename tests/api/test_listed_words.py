"""A listed word never tears another word."""

import random
import re

import pytest

import corpora
import fastseg
from fastseg import Analyzer
from listed_rule import matches, spans_of
from reference import shared_jieba

CUTS = [{}, {"split": "jieba"}, {"hmm": False}, {"model": "general"}]


def cut(text, **options):
    return "¦".join(Analyzer(**options)(text))


def located(analyzer, text):
    return [(start, end) for _, start, end in analyzer.locate(text)]


@pytest.mark.parametrize("options", [*CUTS, {"split": "jieba", "pos": "n"}], ids=str)
@pytest.mark.parametrize(
    ("word", "matches_in", "not_in"),
    [
        ("中国", "中国经济 中国人民银行", "发展中国家"),
        ("美国", "美国政府", "欧美国家"),
        ("大数据", "运用大数据技术 大数据分析", "庞大数据 大数据库"),
        ("计算机", "计算机科学", ""),
        ("数据", "大数据", "数据库"),
        ("美团", "用美团点餐", "完美团队"),
        ("外送", "提供外送服务", "另外送了一瓶水"),
        ("同", "我同他去", "同意"),
        ("ip", "IP地址", "IP卡"),
        ("c", "C语言 c语言", "C盘"),
    ],
)
def test_where_a_word_matches(word, matches_in, not_in, options):
    analyzer = Analyzer(only=[word], lowercase=True, **options)
    assert all(words == [word] for words in analyzer.batch(matches_in.split()))
    assert analyzer(not_in) == []
    anywhere = analyzer.replace(keep_inside=True)
    assert len(anywhere(not_in)) == not_in.lower().count(word)


def test_keep_and_synonyms_follow_the_rule():
    assert cut("完美团队用美团点餐", keep=["美团"]) == "完美¦团队¦用¦美团¦点餐"
    assert cut("另外送了水，有外送", synonyms=["外卖, 外送"]) == "另外¦送¦了¦水¦有¦外卖"
    assert cut("完美团队", keep=["美团"], split="whitespace") == "完¦美团¦队"


def test_the_users_words_are_not_torn_either():
    user_dict = ["云原生 1000", "Spring Boot", "米洛·塔林"]
    text = "云原生，Spring Boot，米洛·塔林"
    assert cut(text, user_dict=user_dict, keep=["原生", "Spring", "塔"]) == text.replace("，", "¦")
    assert cut(text, user_dict=user_dict, only=["原生", "Spring", "塔"]) == "Spring"
    assert cut("Spring Boot 3", user_dict=user_dict, keep=["spring boot 3"]) == "Spring Boot 3"


def test_only_takes_a_whole_part_of_a_name():
    text = "用Vue.js和spring-boot，max_len，GPT-4-turbo，ASP.NET"
    words = ["Vue", "spring", "len", "GPT-4", ".NET"]
    assert cut(text, only=words).split("¦") == words
    assert cut(text, keep=words) == cut(text)
    assert cut(text, only=["Vue", "Vue.js"]) == "Vue.js"
    others = "C++，C#，R&D，.NET，GPT-4.5，2024-05-06，https://vue.org/c"
    assert cut(others, only=["C", "R", "net", "GPT-4", "05", "vue"]) == ""


@pytest.mark.parametrize("split", ["words", "jieba", "whitespace"])
@pytest.mark.parametrize("keep_inside", [False, True])
@pytest.mark.parametrize(
    ("kind", "item", "word"),
    [
        ("email", "zhang3@qq.com", "qq"),
        ("email", "zhang.san@qq.com", "联系zhang"),
        ("url", "https://example.com/a", "example"),
        ("mention", "@山风小鹿", "小鹿"),
        ("hashtag", "#户外装备#", "户外"),
    ],
)
def test_no_listed_word_tears_what_is_dropped(kind, item, word, keep_inside, split):
    options = {"drop": kind, "keep_inside": keep_inside, "split": split}
    assert cut(f"联系{item}", keep=[word], **options) == "联系"
    assert cut(f"联系{item}", only=[word], **options) == ""


def test_no_users_phrase_tears_an_address():
    assert cut("致 zhang.san@qq.com", user_dict=["致 zhang"], drop="email") == "致"


def texts_with_words(seed):
    """Real lines, with pieces of them as the listed words, which therefore overlap and tear."""
    chosen = random.Random(seed)
    for line in chosen.sample(corpora.sample(3000), 150):
        text = re.sub("[^\u4e00-\u9fa5a-zA-Z，。 ]", "", line)[:60]
        starts = chosen.choices(range(len(text) + 1), k=chosen.choice([2, 8, 30]))
        pieces = (text[start : start + chosen.randint(1, 5)].strip() for start in starts)
        yield text, frozenset(filter(None, pieces))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize("options", CUTS[1:], ids=str)
def test_the_kernel_follows_the_plain_rule(seed, options):
    for text, words in texts_with_words(seed):
        analyzer = Analyzer(only=words, **{"split": "jieba", **options})
        expected = matches(shared_jieba(), text, words)
        assert located(analyzer, text) == expected, (text, words)


@pytest.mark.parametrize("options", CUTS, ids=str)
def test_the_text_between_matches_is_cut_as_if_it_stood_alone(options):
    plain = Analyzer(punctuation=True, **options)
    for text, words in texts_with_words(2):
        expected, position = [], 0
        for start, end in located(plain.replace(only=words), text):
            expected += [*plain(text[position:start]), text[start:end]]
            position = end
        expected += plain(text[position:])
        assert plain.replace(keep=words)(text) == expected


@pytest.mark.parametrize("options", CUTS, ids=str)
def test_results_do_not_depend_on_how_texts_are_shared_out(options):
    texts, lists = zip(*texts_with_words(3), strict=True)
    words = frozenset(word for word in frozenset().union(*lists) if len(word) > 1)
    analyzer, divided = Analyzer(keep=words, **options), Analyzer(keep=words, **options)
    divided._recipe.window = 1
    expected = list(map(analyzer, texts))
    assert analyzer.batch(texts, threads=2) == list(map(divided, texts)) == expected
    assert analyzer("\n".join(texts * 3)) == [word for row in expected * 3 for word in row]


def test_few_matches_tear_the_words_that_people_cut():
    lines = [[item.rpartition("/")[0] for item in line.split()] for line in corpora.tagged_news()]
    vocabulary = sorted({word for line in lines for word in line if len(word) > 1})
    words = set(random.Random(0).sample(vocabulary, 5000))
    analyzer = Analyzer(only=frozenset(words))
    found = torn = uses = found_uses = 0
    for line in lines[::10]:
        spans, hits = spans_of(line), located(analyzer, "".join(line))
        boundaries = {position for span in spans for position in span}
        real = {span for span, word in zip(spans, line, strict=True) if word in words}
        found, uses = found + len(hits), uses + len(real)
        torn += sum(not boundaries.issuperset(hit) for hit in hits)
        found_uses += len(real.intersection(hits))
    assert torn / found < 0.06
    assert found_uses / uses > 0.93


def test_evaluate_scores_the_analyzers_cut():
    analyzer = Analyzer(keep=["Vue"], keep_inside=True)
    assert fastseg.evaluate(analyzer, [["用", "Vue", ".", "js"]]).f1 == 1
    assert fastseg.evaluate(Analyzer(synonyms={"美团": "外卖"}), [["用", "美团", "点餐"]]).f1 == 1
    assert fastseg.evaluate(Analyzer(only=["云主机"]), [["买", "云主机"]]).f1 == 1
