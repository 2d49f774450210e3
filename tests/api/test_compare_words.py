"""How `compare` cuts, and how it gives one row to one thing."""

import pickle
import random
from itertools import cycle

import pytest

import corpora
import fastseg
from fastseg._grammar.classes import words_of
from fastseg._methods.comparing.spellings import coded_names, variants


def table(*phrases, size=60):
    """The same real reviews in two groups, but those of "a" end with these phrases in turn."""
    reviews = [text for text in corpora.reviews()[::30] if len(text) < 50][:size]
    texts = [f"{text}。{end}" for text, end in zip(reviews, cycle(phrases))]
    return texts + reviews, [*"a" * size, *"b" * size]


def shares(*phrases, **options):
    """Of the listed words. Each is also what the analyzer counts."""
    texts, labels = table(*phrases)
    result = fastseg.compare(texts, labels, **options)
    counts = pickle.loads(pickle.dumps(result.analyzer)).count(texts, labels, documents=True)["a"]
    assert all(row.share == counts[row.word] / counts.size for row in result["a"])
    return {row.word: round(row.share, 2) for row in result["a"]}


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["SpringBoot", "Spring Boot", "springboot", "spring-boot"], {"springboot": 1}),
        (["SQL Server", "sql server", "SQLServer"], {"sql server": 1}),
        (["Node.js", "node.js", "nodejs", "node js"], {"node.js": 1}),
        (["html5", "html5", "HTML 5"], {"html5": 1}),
        (["C", "C++", "C#"], {"c": 0.33, "c++": 0.33, "c#": 0.33}),
        ([".net", "net"], {".net": 0.5, "net": 0.5}),
        (["呜呜呜", "呜呜", "呜呜呜", "呜呜呜呜呜呜呜"], {"呜呜呜": 1}),
        (["不新鲜", "不太新鲜", "不是很新鲜", "不新鲜", "不够新鲜"], {"不新鲜": 1}),
        (["太咸", "很咸", "最咸", "挺咸"], {"咸": 1}),
        (["超酸", "酸", "太酸", "很酸"], {"酸": 1}),
        (["超膻", "膻", "挺膻"], {"膻": 1}),
        (["很脏", "极脏", "很脏", "脏", "超脏"], {"脏": 1}),
        (["TCP/IP"], {"tcp/ip": 1}),
        (["（分享自秒拍视频）"], {"分享自秒拍视频": 1}),
        (["熊猫、竹子"], {"熊猫": 1, "竹子": 1}),
        (["同济大学", "同济医院"], {"同济大学": 0.5, "同济医院": 0.5}),
        (["[微笑]", "微笑"], {"[微笑]": 0.5, "微笑": 0.5}),
        (["https://example.com/a", "li@example.com"], {}),
    ],
)
def test_one_row_for_one_thing(phrases, expected):
    assert shares(*phrases) == expected


def test_the_users_words_are_neither_joined_nor_merged_away():
    assert shares("nodejs", "nodejs", "node.js", keep=["node.js"]) == {"node.js": 1}
    assert shares("nodejs", "node.js", keep=["node.js", "nodejs"]) == {
        "node.js": 0.5,
        "nodejs": 0.5,
    }
    assert shares("熊猫竹子", keep=["熊猫"]) == {"熊猫": 1, "竹子": 1}
    assert shares("熊猫竹子", terms=[]) == {"熊猫": 1, "竹子": 1}


@pytest.mark.parametrize(
    "words",
    [
        ["不吃", "不够吃"],
        ["v10", "v1.0"],
        ["ie", "i.e"],
        ["ii", "iii"],
        ["不用", "不能用"],
        ["好", "最好"],
    ],
)
def test_words_that_only_look_alike(words):
    assert variants(dict.fromkeys(words, 1), (), negation=True) == {}


def test_stop_words_and_kinds_to_drop_add_to_the_defaults():
    def cut(**options):
        result = fastseg.compare(["茶", "酒"], [1, 2], **options)
        return result.analyzer("茶的公司 http://a.cn/b @小明")

    assert cut() == ["茶", "公司", "@小明"]
    assert cut(stop_words=["公司"], drop="mention") == ["茶"]
    assert cut(stop_words=None, drop=()) == ["茶", "的", "公司", "http://a.cn/b", "@小明"]


@pytest.mark.parametrize("options", [{"split": "jieba"}, {"hmm": False}, {"model": None}])
def test_another_cut_is_not_overruled_by_the_model(options):
    assert fastseg.compare(["茶", "酒"], [1, 2], **options).analyzer.options.model is None


def test_the_analyzer_keeps_its_variants_and_their_places():
    analyzer = fastseg.compare(*table("不新鲜", "不新鲜", "不太新鲜")).analyzer
    assert analyzer.locate("鱼不太新鲜")[-1] == ("不新鲜", 1, 5)
    assert analyzer.replace(ngrams=2)("鱼不太新鲜") == ["鱼 不新鲜"]
    assert fastseg.compare(["茶", "酒"], [1, 2], analyzer=analyzer).analyzer("不太新鲜") == [
        "不新鲜"
    ]


def test_the_order_of_the_rows_and_the_top_change_nothing():
    rows = [(text, kind) for kind in ("neg", "pos") for text in corpora.reviews_of(kind)[::6]]
    first = fastseg.compare(*zip(*rows, strict=True), top=None)
    random.Random(0).shuffle(rows)
    second = fastseg.compare(*zip(*rows, strict=True), top=3, threads=1)
    assert second.terms == first.terms
    assert second == {label: words[:3] for label, words in first.items()}


def test_no_phone_number_becomes_a_term_or_a_variant():
    result = fastseg.compare(
        *table("qq 12345678 qq12345678", "加微信wx-13812345678，wx13812345678")
    )
    assert b"2345678" not in pickle.dumps((result.terms, result.analyzer))


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["欢 迎 回 家", "欢　迎　回　家", "欢迎回家"], {"欢迎回家": 1}),
        (["欢      迎      回       家"], {"欢迎回家": 1}),
        (["前 方 高 能"], {"前方高能": 1}),
        (["2019年", "一九九八年", "12月"], {}),
        (["他竟然是这样", "我根本就是", "望你们", "有两辆"], {}),
        (["才两个月", "不到一个月", "这个月"], {}),
        (["竟然下雪了"], {"下雪": 1}),
        (["汤很咸", "这汤太咸了", "汤也咸"], {"汤": 1, "咸": 1}),
    ],
)
def test_spread_words_are_whole_and_vague_words_take_no_row(phrases, expected):
    assert shares(*phrases) == expected


def test_vague_words_are_listed_when_they_are_asked_for():
    phrases = "他竟然走了", "竟然是2019年"
    assert "竟然" in shares(*phrases, keep=["竟然"])
    assert "竟然" in shares(*phrases, user_dict=["竟然"])
    assert "竟然" in shares(*phrases, pos="d")
    assert "竟然" in shares(*phrases, stop_words=None)
    assert "2019年" in shares(*phrases, numbers=True)


@pytest.mark.parametrize("kept", ["問題", "问题"])
def test_a_kept_word_has_its_row_in_traditional_text(kept):
    phrases = [f"{noun}的問題" for noun in ("空調", "電梯", "冰箱", "汽車", "電視", "水管")]
    assert "問題" not in shares(*phrases)
    assert {"問題", "问题"} & shares(*phrases, keep=[kept]).keys()
    assert "問題" in shares(*phrases, user_dict=[kept])
    assert "司機" in shares("計程車司機", "計程車司機", "司機", keep=["計程車司機", "司機"])


def in_frames(phrase):
    frames = "关于{}的事 {}是重点 我们研究{} 这些{}都在 有{}吗 支持{}和创新 谈谈{} 为了{} 看看{}"
    return [frame.format(phrase) for frame in frames.split()]


@pytest.mark.parametrize("noun", ["市场主体", "知识产权", "数据分析"])
def test_a_compound_noun_of_the_dictionary_is_whole(noun):
    assert shares(*in_frames(noun), top=1) == {noun: 1}


@pytest.mark.parametrize(
    ("phrase", "noun"), [("噪音扰民", "噪音"), ("价格便宜", "价格"), ("帮市场", "市场")]
)
def test_a_noun_with_its_predicate_or_its_verb_is_no_term(phrase, noun):
    phrases = in_frames(phrase) + in_frames(noun)[:6]
    assert shares(*phrases)[noun] == 1


def test_a_place_has_one_row():
    frames = "我住在{} 从{}出发 来到{} {}的居民 位于{} 去{}旅游"
    places = [frame.format(place) for frame in frames.split() for place in ("长沙", "长沙市")]
    assert len(shares(*places).keys() & {"长沙", "长沙市"}) == 1


def test_a_part_of_a_better_word_has_no_row_unless_it_is_kept_or_latin():
    phrases = "出租车司机", "出租车司机", "司机"
    assert list(shares(*phrases, terms=["出租车司机"])) == ["出租车司机"]
    assert "司机" in shares(*phrases, keep=["出租车司机", "司机"])
    assert shares("javascript", "javascript", "java").keys() == {"javascript", "java"}


def test_what_a_neighbour_tears_from_a_term_has_no_row():
    assert list(shares("K3县政府", "K3县政府", "在K3县", terms=["k3县"])).count("k3") == 0


@pytest.mark.parametrize("number", ["2019年", "12月", "15日", "80年代", "1.5亿", "30余万", "3萬"])
def test_dates_and_amounts_are_dropped_as_numbers_are(number):
    analyzer = fastseg.compare(["茶", "酒"], [1, 2]).analyzer
    assert analyzer(f"茶，{number}，5G") == ["茶", "5g"]
    assert number in analyzer.replace(numbers=True)(f"茶，{number}，5G")
    assert analyzer.replace(keep=[number])(number) == [number]


@pytest.mark.parametrize("split", ["jieba", "whitespace"])
def test_other_splits_keep_their_dates(split):
    analyzer = fastseg.Analyzer(split=split, numbers=False, user_dict=["2019年"])
    assert analyzer("2019年 8") == ["2019年"]


@pytest.mark.parametrize(
    ("frames", "word"),
    [
        ("结果{}坏了", "结果"),
        ("{}附近", "附近"),
        ("我们提供{}", "提供"),
        ("我不知道{}在哪", "不知道"),
        ("{}也不给", "不给"),
        ("目前有{}", "目前"),
        ("{}的情况", "情况"),
        ("加强{}", "加强"),
        ("{}的問題", "問題"),
        ("{}容易坏", "容易"),
    ],
)
def test_light_words_take_no_row(frames, word):
    phrases = [frames.format(noun) for noun in ("空调", "电梯", "冰箱", "汽车", "电视", "水管")]
    assert word not in shares(*phrases)
    assert word in shares(*phrases, pos=["n", "v", "f", "t", "p", "c", "d", "a*"])


@pytest.mark.parametrize(
    ("phrases", "word"),
    [
        (["在等化验的结果", "没有结果", "这是比赛的结果"], "结果"),
        (["我想去旅游", "他们喜欢旅游", "明年再去旅游"], "旅游"),
        (["外卖还没到", "快递也没到", "钱没到"], "没到"),
        (
            [f"它不支持{what}" for what in ["蓝牙", "中文", "退货", "视频", "录音", "下载"]],
            "不支持",
        ),
    ],
)
def test_a_common_word_that_says_something_keeps_its_row(phrases, word):
    assert word in shares(*phrases)


def test_a_single_character_must_be_much_commoner_than_elsewhere():
    def listed(elsewhere, **options):
        texts = ["很酸，米饭"] * 300 + ["茶"] * 300
        texts += ["很酸，米饭"] * elsewhere + ["茶"] * (600 - elsewhere)
        result = fastseg.compare(texts, [*"a" * 600, *"b" * 600], terms=[], **options)
        return {row.word for row in result["a"]}

    assert listed(elsewhere=90) == listed(elsewhere=150, keep=["酸"]) == {"酸", "米饭"}
    assert listed(elsewhere=150) == {"米饭"}


def test_an_emoji_need_only_be_significantly_commoner():
    texts = ["😭"] * 300 + ["茶"] * 300 + ["😭"] * 150 + ["茶"] * 450
    assert [row.word for row in fastseg.compare(texts, [*"a" * 600, *"b" * 600])["a"]] == ["😭"]


@pytest.mark.parametrize("phrase", ["比较甜", "比較甜", "两个", "兩個", "熊猫与竹子", "熊貓與竹子"])
def test_a_function_word_is_joined_in_neither_script(phrase):
    assert phrase not in fastseg.compare(*table(*in_frames(phrase))).terms


def test_a_word_joins_the_common_neighbour_that_it_always_has():
    ends = "附近", "的", "，", "吗", "里", "和", "在", "有"
    texts, labels = table(*(f"辉煌国际{end}" for end in ends))
    texts = [f"国际，{text}" for text in texts]  # so that it is no commoner in either group
    assert [row.word for row in fastseg.compare(texts, labels)["a"]] == ["辉煌国际"]


def test_the_label_of_a_form_takes_no_row():
    assert list(shares("外观：熊猫", "外观:熊猫")) == ["熊猫"]
    assert "外观" in shares("外观：熊猫", "看外观，熊猫")
    assert "外观" in shares("外观：熊猫", keep=["外观"])


def test_a_code_keeps_the_character_that_always_follows_it():
    ends = "的", "人民", "城区", "有", "医院", "公路"
    assert coded_names("\n".join(f"K9县{end}，G20峰会，X5{end}" for end in ends)) == ["k9县"]


@pytest.mark.parametrize(
    ("phrases", "expected"),
    [
        (["医保", "医保", "医疗保险"], ["医保"]),
        (["电话", "电话", "给他打电话"], ["电话"]),
        (["医学院", "医学院", "医院"], ["医学院", "医院"]),
        (["操控", "操控", "操控性"], ["操控"]),
        (["出租车司机", "出租车司机", "租车"], ["出租车司机"]),
        (["这汤的", "这汤的", "这汤的", "鸡汤"], ["汤"]),
        (["不升级", "不升级", "无法升级"], ["不升级"]),
        (["不升級", "不升級", "無法升級"], ["不升級"]),
        (["出租车"] * 4 + ["出租车司机"] * 3 + ["司机"] * 2, ["出租车", "司机"]),
    ],
)
def test_a_repeat_has_no_row_and_takes_none_away(phrases, expected):
    assert list(shares(*phrases, terms=["医疗保险", "出租车司机"])) == expected


@pytest.mark.parametrize(
    ("better", "repeat"),
    [
        ("老师", "教师"),
        ("老師", "教師"),
        ("舒服", "舒适"),
        ("伤心", "难过"),
        ("难吃", "不好吃"),
        ("不会再来", "不会再去"),
        ("很帅", "好帅"),
        ("gala", "galagala"),
        ("真是太差了", "差评"),
        ("环保", "环保部门"),
        ("烟花表演", "烟火表演"),
    ],
)
def test_the_same_idea_in_other_words_has_no_row_unless_it_is_kept(better, repeat):
    phrases, terms = (better, better, repeat), ["环保部门", "烟花表演", "烟火表演"]
    assert list(shares(*phrases, terms=terms).values()) == [0.67]  # and its share stays literal
    assert len(shares(*phrases, terms=terms, keep=[repeat])) == 2


@pytest.mark.parametrize(
    "words",
    [
        ("债权", "债务"),
        ("中学", "小学"),
        ("男生", "女生"),
        ("便宜", "廉价"),
        ("没来", "没去"),
        ("保险", "保险公司"),
    ],
)
def test_words_that_are_only_related_each_have_a_row(words):
    assert shares(words[0], *words).keys() == set(words)


@pytest.mark.parametrize(
    ("better", "word"), [("真快", "快递"), ("真是太热了", "热水"), ("真是太黑了", "黑屏")]
)
def test_an_adjective_does_not_stand_for_a_noun_that_starts_with_it(better, word):
    assert word in shares(better, better, word)


def test_no_word_is_in_two_groups_of_synonyms():
    words = [word for group in words_of("alike") for word in group.split("/")]
    assert len(words) == len(set(words))


def test_opinions_that_mean_the_same_have_one_row():
    result = fastseg.compare(*table("沙发很舒服", "沙发很舒服", "沙发很舒适"))
    assert [row.word for row in result.opinions["a"]] == ["沙发 舒服"]


def test_a_word_that_is_made_of_better_words_has_no_row():
    phrases = ["熊猫"] * 2 + ["竹子"] * 2 + ["熊猫竹子"]
    assert shares(*phrases, terms=["熊猫竹子"]).keys() == {"熊猫", "竹子"}
    assert "熊猫竹子" in shares("熊猫", "熊猫", "熊猫竹子", terms=["熊猫竹子"])


def test_a_word_that_is_no_quality_is_a_part_like_any_other():
    assert list(shares("非法集资", "非法集资", "这是非法的", terms=["非法集资"])) == ["非法集资"]


def test_a_unit_and_a_masked_name_take_no_row_but_a_word_after_a_number_does():
    assert shares("1.5T", "2.0T", "3.0T") == {}
    assert shares("王某说的", "是王某", "和王某") == {}
    assert list(shares("太脏了", "1脏", "2脏")) == ["脏"]
    assert list(shares("123退款", "456退款", "789退款")) == ["退款"]


def test_an_everyday_verb_takes_a_row_only_if_it_is_peculiar_or_ends_its_phrase():
    objects = ["空调", "电梯", "冰箱", "汽车", "电视", "水管", "椅子", "窗帘", "地毯", "台灯"]
    news = [text[:60] for text in corpora.news()[:600]]

    def is_listed(frame, elsewhere, here=50, **options):
        ends = [frame.format(noun) for noun in objects * 20]
        texts = [*map("{}。{}".format, news, ends[:here] + [""] * (600 - here))]
        texts += map("{}。{}".format, news, ends[:elsewhere] + [""] * (600 - elsewhere))
        result = fastseg.compare(texts, [*"a" * 600, *"b" * 600], terms=[], **options)
        return "调整" in [row.word for row in result["a"]]

    assert not is_listed("调整{}", elsewhere=10)
    assert is_listed("调整{}", elsewhere=10, keep=["调整"])
    assert is_listed("{}要调整", elsewhere=10)
    assert is_listed("调整{}", elsewhere=0)
    assert is_listed("调整{}", elsewhere=20, here=70)


def test_a_denial_is_not_torn_by_a_word_of_another_sense():
    assert list(shares("没收到", "还没收到", "我没收到", "一直没收到")) == ["没收到"]
    analyzer = fastseg.compare(*table("没收到货", "没收到短信", "没法到达")).analyzer
    assert analyzer("没收到钱，没收赃款") == ["没收到", "钱", "没收", "赃款"]
    assert "没法到" not in analyzer("没法到达")


def test_the_echo_of_a_word_takes_no_row():
    assert "般" not in shares("一般般", "也就一般般", "一般般吧", "电影一般般")


def test_the_head_of_a_reply_takes_no_row():
    assert list(shares("回复@Ann_小明:熊猫", "回复@Ann_小明：熊猫")) == ["熊猫"]
    assert shares("回复@小明:熊猫", "@小明 不回复").keys() >= {"@小明"}
