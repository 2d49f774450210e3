"""What `find_terms` finds, what it leaves out, and that its result depends only on the text."""

import random
from functools import cache

import pytest

import corpora
import fastseg
from fastseg import Analyzer, find_terms
from fastseg._methods.terms import candidates
from fastseg._methods.terms.discovery import with_terms

FRAMES = [
    "熟悉{}的设计", "有{}开发经验", "负责公司的{}和网关", "了解{}、容器", "参与{}改造",
    "我们离不开{}", "关于{}的文档", "这些{}都上线了", "{}是重点",
]  # fmt: skip


def uses(term):
    return [frame.format(term) for frame in FRAMES]


def words(*args, **options):
    return [term.word for term in find_terms(*args, **options)]


@cache
def some_reviews():
    return corpora.reviews()[::6]


@cache
def their_terms():
    return find_terms(some_reviews(), threads=1)


@pytest.mark.parametrize(
    "term",
    [
        "微服务",
        "蓝鲸云",
        "量子退火",
        "Spring Boot",
        "C端",
        "3D建模",
        "伊桑·霍克",
        "凌悠珊",
        "IT运维",
        "A面",
    ],
)
def test_a_term_is_found_whole_and_alone(term):
    assert [found[:2] for found in find_terms(uses(term))] == [(term, len(FRAMES))]


def test_a_term_is_found_among_other_text():
    texts = [*some_reviews(), *uses("蓝鲸云")]
    assert set(words(texts)) >= {"蓝鲸云", *(term.word for term in their_terms()[:20])}


@pytest.mark.parametrize(
    "phrase", ["忘了", "来形容", "者优先", "很喜欢", "不干净", "房间里", "3年", "15k-25k"]
)
def test_a_plain_phrase_is_no_term(phrase):
    assert find_terms(uses(phrase)) == []


def test_the_reviews_give_their_terms():
    found = words(corpora.reviews(), top=100)
    assert set(found) >= {"大床房", "无线网卡", "独显", "蓝屏"}
    assert not [word for word in found if word[0] in "不很太的了" or word[-1] in "的了里到"]


def test_repeats_are_counted_but_are_no_evidence():
    assert find_terms(["公司提供蓝鲸云服务，欢迎加入蓝鲸云团队"] * 100) == []
    assert find_terms([f"第{n}期蓝鲸云{n}号" for n in range(100)]) == []
    [once], [often] = find_terms(uses("蓝鲸云")), find_terms(uses("蓝鲸云") * 50)
    assert often == once._replace(count=50 * once.count)


def test_a_heading_is_no_term():
    for heading in ["岗位亮点：", "【岗位亮点】"]:
        assert "岗位亮点" not in words(
            line[:9] + heading + line[9:] for line in some_reviews()[:300]
        )


def test_counts_are_those_of_the_analyzer_with_the_terms():
    found = their_terms()
    counts = with_terms(Analyzer(), [term.word for term in found]).count(some_reviews())
    assert len(found) > 30
    assert [term.count for term in found] == [counts[term.word] for term in found]
    assert min(term.count for term in found) >= 5
    assert found == sorted(found, key=lambda term: (-term.score, term.word))


def test_a_term_tears_no_neighbour():
    analyzer = with_terms(Analyzer(lowercase=True), ["大数据", "C端"])
    assert analyzer("庞大数据和大数据") == ["庞大", "数据", "和", "大数据"]
    assert with_terms(Analyzer(), ["魏延"])("魏延烧断") == ["魏延", "烧断"]
    assert analyzer("PC端，c端，C端") == ["pc", "端", "c端", "c端"]


def test_threads_order_and_form_change_nothing(monkeypatch):
    monkeypatch.setattr(candidates, "PART", 2000)
    monkeypatch.setattr(candidates, "SHARD", 2000)
    shuffled = random.Random(0).sample(some_reviews(), len(some_reviews()))
    assert find_terms(iter([*shuffled, None]), threads=3) == their_terms()
    assert find_terms("\n".join(shuffled), threads=2) == their_terms()


def test_a_column_gives_the_same():
    pa = pytest.importorskip("pyarrow")
    assert find_terms(pa.array(some_reviews())) == their_terms()


def test_a_sample_is_the_same_in_any_order_and_its_counts_are_exact(monkeypatch):
    monkeypatch.setattr(candidates, "SAMPLE", 150_000)
    monkeypatch.setattr(candidates, "PART", 5000)
    found = find_terms(some_reviews(), threads=1)
    assert 0 < len(found) < len(their_terms())
    assert find_terms(some_reviews()[::-1], threads=3) == found
    counts = with_terms(Analyzer(), [term.word for term in found]).count(some_reviews())
    assert [term.count for term in found] == [counts[term.word] for term in found]


def test_top_and_min_count():
    assert find_terms(some_reviews(), top=7) == their_terms()[:7]
    assert find_terms(uses("蓝鲸云"), top=0) == []
    assert words(uses("蓝鲸云")[:4]) == []
    assert words(uses("蓝鲸云")[:4], min_count=4) == ["蓝鲸云"]
    assert words(uses("蓝鲸云"), min_count=10**30) == []


@pytest.mark.parametrize("option", ["user_dict", "keep", "stop_words"])
def test_a_listed_word_is_no_term(option):
    texts = uses("蓝鲸云") + uses("微服务")
    assert words(texts, Analyzer(**{option: ["蓝鲸云"]})) == ["微服务"]


def test_a_synonym_is_in_no_term():
    analyzer = Analyzer(synonyms={"蓝鲸": "鲸"})
    assert words(uses("蓝鲸云") + uses("微服务"), analyzer) == ["微服务"]


def test_terms_obey_the_filters():
    def cut(**options):
        return with_terms(Analyzer(**options), ["微服务", "Spring Boot"])("学微服务和Spring Boot")

    assert (cut(pos="n*")[-1], cut(pos="eng")) == ("微服务", ["Spring Boot"])
    assert with_terms(Analyzer(pos="nr*"), ["鸿渐"])("鸿渐说") == ["鸿渐"]
    assert cut(pos="c") == cut(only=["和"]) == ["和"]
    assert cut(stop_words=["微服务", "spring boot"]) == ["学", "和"]


def test_traditional_text_keeps_its_spelling_unless_simplified():
    texts = [text.replace("负责", "負責") for text in uses("藍鯨雲")]
    assert words(texts) == ["藍鯨雲"]
    assert words(texts[:4] + uses("蓝鲸云")[4:], Analyzer(simplify=True)) == ["蓝鲸云"]
    assert words(uses("這個問題")) == []


def test_a_deleted_word_is_no_term():
    tokenizer = fastseg.Tokenizer()
    tokenizer.del_word("蓝鲸云")
    assert words(uses("蓝鲸云"), Analyzer(tokenizer)) == []


def test_filters_hide_no_term():
    analyzer = Analyzer(stop_words=["zh", "服务"], min_length=4, pos="v")
    assert find_terms(uses("微服务"), analyzer) == find_terms(uses("微服务")) != []


def test_case_follows_the_analyzer():
    texts = uses("Spring Boot")[:5] + uses("spring boot")[5:]
    assert [term[:2] for term in find_terms(texts, Analyzer(lowercase=True))] == [
        ("spring boot", 9)
    ]
    assert "spring boot" not in words(texts)


@pytest.mark.parametrize("texts", [[], "", None, [None, ""], "好", ["。"] * 9, ["a\ud800\0b"] * 9])
def test_too_little_text_has_no_terms(texts):
    assert find_terms(texts) == []


@pytest.mark.parametrize("unit", ["哈", "a", "蓝鲸", " ", "a ", "·", "1,"])
def test_a_long_repetition_has_no_terms(unit):
    assert find_terms(unit * 300_000) == []


@pytest.mark.parametrize(
    ("error", "options"),
    [
        (ValueError, {"min_count": 0}),
        (TypeError, {"min_count": 2.5}),
        (ValueError, {"top": -1}),
        (ValueError, {"threads": 0}),
        (TypeError, {"analyzer": "zh"}),
        (ValueError, {"analyzer": Analyzer(split="whitespace")}),
    ],
)
def test_bad_arguments(error, options):
    with pytest.raises(error):
        find_terms(["你好"], **options)


def mentions(name):
    return [
        f"{verb}{name}、网络和{thing}"
        for verb in ["熟悉", "精通"]
        for thing in "甲乙丙丁戊己庚辛壬癸"
    ]


@pytest.mark.parametrize(
    "phrase", ["Java开发", "python语言", "Linux操作系统", "高级Java架构", "C++编程"]
)
def test_no_term_hides_a_latin_name(phrase):
    assert [word for word in words(uses(phrase)) if not word.isalpha() or min(word) < "~"] == []


@pytest.mark.parametrize(("phrase", "names"), [("Go语言", ["Go"]), ("Java Web", ["Java", "Web"])])
def test_a_short_name_or_a_pair_is_a_term_only_where_its_parts_seldom_stand_alone(phrase, names):
    assert words(uses(phrase)) == [phrase]
    assert words(uses(phrase) + [text for name in names for text in mentions(name)]) == []


@pytest.mark.parametrize(("term", "longer"), [("C端", "C端口"), ("大数据", "大数据处理")])
def test_a_word_that_runs_past_a_term_is_not_torn(term, longer):
    found = find_terms(uses(term) + uses(longer)[:5] + mentions(longer[1:]) * 2)
    assert {each[:2] for each in found} == {(term, len(FRAMES)), (longer, 5)}


@pytest.mark.parametrize("phrase", ["基于公链平台", "测试过程中问题", "制定通用组件方案"])
def test_a_copied_phrase_is_no_term(phrase):
    assert phrase not in words(uses(phrase))


def test_compare_rejoins_a_word_that_the_dictionary_has_but_cuts_apart():
    assert fastseg.get_FREQ("后端") and "后端" not in fastseg.lcut("有后端开发经验")
    assert words(uses("后端")) == []
    result = fastseg.compare(uses("后端") + uses("前端"), ["a"] * 9 + ["b"] * 9)
    assert [rows[0].word for rows in result.values()] == ["后端", "前端"]


def test_the_end_of_a_quantity_is_no_term():
    assert "险一金" not in words(
        text for numeral in "五六七八" for text in uses(f"{numeral}险一金")
    )


@pytest.mark.parametrize(("phrase", "other"), [("基础扎实", "功底扎实"), ("空间大", "空间小")])
def test_a_subject_and_its_predicate_are_no_term(phrase, other):
    assert words(uses(phrase) + uses(other) + uses("负载均衡")) == ["负载均衡"]


def test_compare_takes_the_terms_that_were_found():
    texts, labels = uses("蓝鲸云") + uses("Spring Boot"), ["a"] * 9 + ["b"] * 9
    result = fastseg.compare(texts, labels, terms=find_terms(texts))
    assert [rows[0].word for rows in result.values()] == ["蓝鲸云", "spring boot"]
