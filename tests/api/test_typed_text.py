"""split="words", simplify, social and drop: text as people really type it."""

import re
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corpora
import fastseg
import word_rules
from fastseg import Analyzer
from fastseg._core.normalizing import fold, fold_forms
from reference import shared_jieba

WORDS = Analyzer()
EVERYTHING = Analyzer(punctuation=True)

CASES = {
    "学Ｐｙｔｈｏｎ３": "学¦Python3",
    "用𝐏𝐲𝐭𝐡𝐨𝐧读ﬁle": "用¦Python¦读¦file",
    "涨了３．５％": "涨¦了¦3.5%",
    "１２：３０到，花１，２３４": "12:30¦到¦花¦1,234",
    "100，200": "100¦200",
    "喝café": "喝¦café",
    "喝cafe\u0301": "喝¦café",
    "Tiếng Vie\u0323\u0302t，10μm": "Tiếng¦Việt¦10μm",
    "去Москва和タワー": "去¦Москва¦和¦タワー",
    "ｶﾞｲﾄﾞ，すごーい，ภาษาไทย，नमस्ते": "ガイド¦すごーい¦ภาษาไทย¦नमस्ते",
    "\u1112\u1161\u11ab\u1100\u1173\u11af": "한글",
    "\u2f08\u2f2f智能": "人工智能",
    "\u2ed3江，\uf9e4想": "长江¦理想",
    "\u2f64\u2f3e，\u2fad年，\u2fc8金": "用户¦青年¦黄金",
    "数\u200b据分\u00ad析": "数据分析",
    "\ufeffPy\u2060thon\u202c": "Python",
    "在臺灣學習": "在¦臺灣¦學習",
    "然後關於電腦": "然後¦關於¦電腦",
    "衞生的特徵": "衞生¦的¦特徵",
    "SARS-CoV-2 Math.random 1,000mAh": "SARS-CoV-2¦Math.random¦1,000¦mAh",
    "乾隆的著作": "乾隆¦的¦著作",
    "见https://example.com/a?b=1，或a.b@example.com": "见¦https://example.com/a?b=1¦或¦a.b@example.com",
    "看http://example.com/a_(b)很好": "看¦http://example.com/a_(b)¦很¦好",
    "(www.example.com/a).": "www.example.com/a",
    "http://example.com/a//@张三": "http://example.com/a¦张三",
    "example.org/a/b,ASP.NET/C#": "example.org/a/b¦ASP.NET¦C#",
    "写信:first.Last-2+x@mail.example.com.": "写信¦first.Last-2+x@mail.example.com",
    "Node.js、ASP.NET、.NET、max_retries、GPT-4、don't": (
        "Node.js¦ASP.NET¦.NET¦max_retries¦GPT-4¦don't"
    ),
    "Vue.Js main.rs os.path U.S.A. 163.com": "Vue.Js¦main.rs¦os.path¦U.S.A¦163.com",
    "Wi-Fi e-mail GPT-3.5 i5-8250U R&D": "Wi-Fi¦e-mail¦GPT-3.5¦i5-8250U¦R&D",
    "C++ g++ F# Java+C it’s": "C++¦g++¦F#¦Java¦C¦it’s",
    "2024-05-06 12:30，1,234.5，v2.10.1": "2024-05-06¦12:30¦1,234.5¦v2.10.1",
    "2024/5/6 9:00-18:00 192.168.0.1": "2024/5/6¦9:00¦18:00¦192.168.0.1",
    "1.Python 2.Java.Spring 3-5年": "1¦Python¦2¦Java¦Spring¦3¦5¦年",
    "HTML.CSS Java-Spring 10k-20k P6-P7": "HTML¦CSS¦Java¦Spring¦10k¦20k¦P6¦P7",
    "2019-2020 1,2,3 16:9 CI/CD": "2019¦2020¦1¦2¦3¦16¦9¦CI¦CD",
    "熟悉B/S和C/S，会C/C++": "熟悉¦B/S¦和¦C/S¦会¦C¦C++",
    "i/o，Ａ／Ｂ测试，S/M/L，C/C#，C/Go": "i/o¦A/B¦测试¦S¦M¦L¦C¦C#¦C¦Go",
    "二〇〇八年，二○二四年五月，三〇一医院": "二〇〇八年¦二○二四年¦五月¦三〇一¦医院",
    "统一二〇〇八年度，○一是": "统一¦二〇〇八¦年度¦一是",
    "Node.js/Vue，asp.net/c#，main.rs:12": "Node.js¦Vue¦asp.net¦c#¦main.rs¦12",
}


@pytest.mark.parametrize("text", CASES)
def test_the_default_cut(text):
    assert "¦".join(WORDS(text)) == CASES[text]


def test_punctuation_stays_as_typed_and_emoji_stay_whole():
    emoji = ["👍🏽", "👨\u200d👩\u200d👧", "🇨🇳", "🇫🇷", "❤\ufe0f", "1\ufe0f\u20e3", "#\ufe0f\u20e3"]
    assert EVERYTHING("好" + "".join(emoji)) == ["好", *emoji]
    assert "¦".join(EVERYTHING("（ａ），３％\u3000／！")) == "（¦a¦）¦，¦3%¦\u3000¦／¦！"


def test_simplify():
    assert fastseg.count("電腦，电脑", simplify=True) == {"电脑": 2}
    assert Analyzer(simplify=True, split="whitespace")("電腦 Ａ") == ["电脑", "Ａ"]


@pytest.mark.parametrize(
    ("typed", "simple"),
    [
        *[
            ("餅乾", "饼干"),
            ("回覆", "回复"),
            ("瞭解", "了解"),
            ("計畫", "计划"),
            ("意味著", "意味着"),
        ],
        *[
            ("乾淨", "干净"),
            ("乾乾淨淨", "干干净净"),
            ("隨著", "随着"),
            ("藉口", "借口"),
            ("項鍊", "项链"),
        ],
        *[("乾隆", "乾隆"), ("著名", "著名"), ("顯著", "显著"), ("覆蓋", "覆盖"), ("畫家", "画家")],
    ],
)
def test_neighbours_decide_the_simplified_form(typed, simple):
    assert WORDS(f"很，{typed}") == ["很", typed]
    assert Analyzer(simplify=True)(typed) == [simple]
    assert Analyzer(simplify=True, split="whitespace")(typed) == [simple]
    for listed, text in [(typed, simple), (simple, typed), (typed, typed)]:
        assert Analyzer(only=[listed])(text) == [text]
        assert Analyzer(stop_words=[listed])(text) == []
        assert Analyzer(synonyms={listed: "词"})(text) == ["词"]


def test_simplified_text_keeps_its_ambiguous_characters():
    text = "萧乾著有名著，鲁迅编著，拥有著名的瞭望塔，来回覆盖，一片狼藉，彷徨"
    assert "".join(Analyzer(simplify=True, punctuation=True)(text)) == text


def test_social():
    text = "#今天 真好#@张三 来了[允悲]😀😀© //@li_si:好"
    assert "¦".join(Analyzer(social=True)(text)) == "#今天 真好#¦@张三¦来¦了¦[允悲]¦😀¦😀¦@li_si¦好"
    for before in ("2024", "iPhone15", "http://example.com/a"):
        assert Analyzer(social=True)(f"{before}#新年#好#春晚#") == [
            before,
            "#新年#",
            "好",
            "#春晚#",
        ]
    plain = "C#和F#，3#楼和5#楼，&#183;和&#183;，[1]，[链接](a)，a@b，#一。二#"
    assert Analyzer(social=True)(plain) == WORDS(plain)


@pytest.mark.parametrize("model", [None, "general"])
@pytest.mark.parametrize(
    "url",
    [
        "https://example.com/a?ids=a,b&x=1",
        "https://example.com/a?ids[0]=a|b&c[]=1",
        "https://example.com/s?q=绿茶&page=2",
        "example.com:8080/a",
        "example.com?from=a",
        "item.51example.com/a",
        "bit.ly/x1",
        "example.net:8080",
        "192.0.2.1/admin",
        "localhost:8080/a",
    ],
)
def test_nothing_is_left_of_a_url(url, model):
    assert Analyzer(drop="url", model=model)(f"请看{url}谢谢") == Analyzer(model=model)("请看 谢谢")


@pytest.mark.parametrize("model", [None, "general"])
@pytest.mark.parametrize(
    ("text", "left"),
    [
        ("@客服我的快递还没到，急", "客服我的快递还没到，急"),
        ("@客服我的快递还没到", "客服我的快递还没到"),
        ("@客服快递丢失，急", "客服快递丢失，急"),
        ("苹果3斤@5元很便宜", "苹果3斤 5元很便宜"),
        ("苹果 @5块 便宜", "苹果 5块 便宜"),
        ("@ann_li你好吗？", "你好吗"),
        ("@张三，你好", "你好"),
        ("来看 @太阳还没下山的城市:好 @山风的旅行日记", "来看 好"),
        ("@小鹿Ann@Bob王 @山风·小鹿", ""),
        ("@官网http://example.com #户外www.example.com", "http://example.com www.example.com"),
        ("@山风 小鹿\u2005去爬山吗", "去爬山吗"),
        ("@山风 去吗 @小鹿(设计)🦌\u2005走", "去吗 走"),
        ("来了[doge_金箍] #户外 #装备", "来了"),
        ("好玩#618购物节 真好，#装备[热词系列_知识增加]", "好玩 真好"),
        ("C#很好 3#楼。按#号键。#1 #2号", "C#很好 3 楼 按 号键 1 2号"),
    ],
)
def test_only_the_marks_of_social_media_are_dropped(text, left, model):
    dropping = Analyzer(drop="mention,hashtag,emoticon", model=model)
    assert dropping(text) == Analyzer(model=model)(left)


@pytest.mark.parametrize("split", ["words", "jieba"])
def test_naming_a_kind_recognizes_and_drops_it(split):
    items = {
        "url": "http://example.com/a",
        "email": "a@example.com",
        "mention": "@张三",
        "hashtag": "#话题#",
        "emoticon": "[允悲]",
        "emoji": "👍🏽",
    }
    for kind, item in items.items():
        assert Analyzer(split=split, drop=kind, punctuation=True)(f"好{item}，") == ["好", "，"]
    assert Analyzer(split=split, drop=",".join(items), social=True)(" ".join(items.values())) == []
    with pytest.raises(ValueError, match="drop takes url"):
        Analyzer(drop="link")


@pytest.mark.parametrize("listed", ["雲原生Ｘ", "云原生X"])
@pytest.mark.parametrize(("typed", "word"), [("雲原生Ｘ", "雲原生X"), ("云原生X", "云原生X")])
def test_lists_match_in_any_script_or_width(listed, typed, word):
    assert Analyzer(keep=[listed])(f"做{typed}") == ["做", word]
    assert Analyzer(user_dict=[listed])(f"做{typed}") == ["做", word]
    assert Analyzer(user_dict=[f"{listed} 9 技术"], pos="技术")(f"做{typed}") == [word]
    assert Analyzer(keep=[typed], stop_words=[listed])(f"做{typed}") == ["做"]
    assert Analyzer(only=[listed])(f"做{typed}") == [word]
    assert Analyzer(synonyms={listed: "云"})(f"做{typed}") == ["做", "云"]


@pytest.mark.parametrize("listed", ["模型(ML)", "模型（ML）", "模型（ＭＬ）"])
def test_lists_match_in_any_width_of_punctuation(listed):
    text, words = "学模型(ML)，模型（ML），模型（ＭＬ）", ["模型(ML)", "模型（ML）", "模型（ML）"]
    assert Analyzer(only=[listed])(text) == words
    assert Analyzer(user_dict=[listed], stop_words=["学"])(text) == words
    assert Analyzer(keep=[listed], stop_words=[listed])(text) == ["学"]


def test_lists_match_in_any_case():
    assert Analyzer(only=["Москва", "café"])("москва，CAFÉ") == ["москва", "CAFÉ"]


def test_a_user_word_beats_a_name_inside_it():
    assert Analyzer(user_dict=["GPT-4模型"])("用GPT-4模型和GPT-4") == [
        "用",
        "GPT-4模型",
        "和",
        "GPT-4",
    ]


def test_tags_of_what_is_recognized():
    text = "会C++和Node.js，涨3.5%，见http://example.com，在臺灣"
    assert Analyzer(pos="eng")(text) == ["C++", "Node.js"]
    assert Analyzer(pos="eng")("5G网络，3D打印") == ["5G", "3D"]
    assert Analyzer(pos="m")(text) == ["3.5%"]
    assert Analyzer(pos="ns")(text) == ["臺灣"]


def test_plain_simplified_text_is_cut_as_jieba_does():
    plain = re.compile(r"[\u4e00-\u9fa5，。、；：？！“”（）《》A-Za-z0-9 ]+")
    lines = [line for line in corpora.sample(4000) if plain.fullmatch(line) and fold(line) == line]
    assert len(lines) > 1000
    assert EVERYTHING.batch(lines) == Analyzer(split="jieba", punctuation=True).batch(lines)


PIECES = (
    "a|b|Z|C|0|1|5|12|30|234|2024|05|http|www|com|NET|net|js|Java|pm|T|"
    ".|.|.|-|-|_|'|’|&|+|++|#|%|@|:|://|/|,|(|)|?|=| |\n|\u3000|"
    "é|e\u0301|\u0323|Мо|タ|ー|ｶﾞ|の|한|Ａ|３|．|％|，|：|（|。|\u200b|\u00ad|"
    "好|学习|臺灣|電腦|後|\u2f08|\u2ed3|二|〇|○|年|B/S|a.com|b.ly|:80|?a="
)
ODD = (
    "😀|👍|🏽|\u200d|\ufe0f|\u20e3|🇨|[|]|ﬁ|\u0958|\u1100|\u1161|"
    "不|没有|很|出来|乾|淨|\u2005|not|\ud800|\0"
)
typed = st.lists(st.sampled_from(PIECES.split("|")), max_size=14).map("".join)
# On the newest characters, a Python's `str` may disagree with fastseg's version of Unicode.
known = st.characters().map(lambda c: c if unicodedata.ucd_3_2_0.category(c) != "Cn" else "\u0378")
pieces = st.sampled_from(f"{PIECES}|{ODD}".split("|")) | known
anything = st.lists(pieces, max_size=30).map("".join)


@given(st.lists(typed, min_size=5, max_size=5))
def test_the_kernel_agrees_with_the_rules_in_plain_python(texts):
    assert WORDS.batch(texts) == [word_rules.words(text, shared_jieba().lcut) for text in texts]


@given(typed, st.randoms())
def test_other_forms_of_a_text_give_the_same_words(text, random):
    text = re.sub("[，：（]", "。", word_rules.normalize(text))
    wide = re.sub("[!-~]", lambda match: chr(ord(match[0]) + 0xFEE0), text).replace(" ", "\u3000")
    hidden = "".join(char + random.choice(["", *word_rules.INVISIBLE]) for char in text)
    for other in (wide, hidden, unicodedata.normalize("NFD", text)):
        assert WORDS(other) == WORDS(text)


@given(
    st.text(
        st.sampled_from(
            "aeo한\u1100\u1161\u11a8\u0301\u0302\u0323\u0327\u031b\u0958\u0f73ếÅか\u3099\u0bc6\u0bbe"
        ),
        max_size=20,
    )
)
def test_composition_is_nfc(text):
    assert fold_forms(text) == unicodedata.normalize("NFC", text)


@given(anything)
def test_offsets_rise_and_no_letter_or_digit_is_lost(text):
    def letters(string):
        return Counter(filter(str.isalnum, unicodedata.normalize("NFKD", fold_forms(string))))

    located = EVERYTHING.locate(text)
    offsets = [offset for _, *place in located for offset in place]
    assert offsets == sorted(offsets)
    assert all(letters(text[start:end]) == letters(word) for word, start, end in located)
    assert letters(" ".join(WORDS(text))) == letters(text)


def test_offsets_leave_out_what_vanished():
    assert WORDS.locate("数\u200b据 cafe\u0301\u200b \u200bﬁx，臺灣") == [
        ("数据", 0, 3),
        ("café", 4, 9),
        ("fix", 12, 14),
        ("臺灣", 15, 17),
    ]


any_options = st.fixed_dictionaries(
    {"split": st.sampled_from(["words", "words", "words", "jieba", "whitespace"])},
    optional={
        **dict.fromkeys(["social", "simplify", "lowercase", "punctuation", "hmm"], st.booleans()),
        "keep": st.just(["a é", "好，", "1,2", "Z", "(好"]),
        "synonyms": st.just({"。a": "学 习", "js": "不"}),
        "stop_words": st.just(["后", "a"]),
        "drop": st.sampled_from(["url", "hashtag", "mention,emoji"]),
    },
)
joining = st.sampled_from([{}, {"negation": True}, {"ngrams": (1, 3)}, {"search": True}])


@given(st.lists(anything, min_size=4, max_size=4), any_options, joining, st.integers(1, 4))
def test_results_dont_depend_on_where_a_text_is_divided(texts, options, more, window):
    analyzer = Analyzer(**options, **more)
    whole = [analyzer.locate(text) for text in texts]
    assert analyzer.batch(texts) == [[word for word, _, _ in words] for words in whole]
    analyzer._recipe.window = window
    assert [analyzer.locate(text) for text in texts] == whole


WORD_BREAK_TEST = Path("/usr/share/unicode/auxiliary/WordBreakTest.txt")

# Where we differ from Unicode on purpose, by the characters of its test file.
DIFFERENCES = {
    "a colon or middle dot between letters": r"[^\W\d]\W*[:·]\W*[^\W\d]",
    "other marks between digits": r"\d\W*[,'’;]\W*\d",
    "an underscore at the end of a word": r"(?:^|\W)_|_(?:$|\W)|_\W*〱|〱\W*_",
    "Hebrew's quotation marks": "א\\W*['\"]",
    "a mark after no letter": r"(?:^|[\W_])[\u0300\u0308\u064e]",
    "a joiner between a letter and an emoji": "[a-z]\u200d[^\\w]",
    "a dot before a capital, and repeat marks": r"\.\W*[A-Z]|〱",
}


@pytest.mark.skipif(not WORD_BREAK_TEST.exists(), reason="needs Debian's unicode-data")
def test_unicodes_word_breaks_apart_from_the_listed_differences():
    agreed, unexplained = 0, []
    for line in WORD_BREAK_TEST.read_text("utf-8").splitlines():
        pieces = [
            "".join(chr(int(code, 16)) for code in re.findall(r"\w+", piece))
            for piece in line.partition("#")[0].split("÷")
        ]
        if not (text := "".join(pieces)):
            continue
        if WORDS(text) == [fold(word) for word in pieces if any(map(str.isalnum, word))]:
            agreed += 1
        elif not any(re.search(kind, text) for kind in DIFFERENCES.values()):
            unexplained.append(line)
    assert unexplained == []
    assert agreed > 1500


def test_an_emoticon_of_qq_is_one_word():
    text = "好[em]e400824[/em]听[em]e1"
    assert Analyzer(social=True)(text) == ["好", "[em]e400824[/em]", "听", "[em]", "e1"]
    assert Analyzer(drop="emoticon")(text) == ["好", "听", "e1"]
