"""Normalizing, the recognizers and the stages after them, whole and divided."""

from fastseg import Analyzer

MODULES = ["pipeline/recipe", "pipeline/segmenters", "sinks/words"]
SEEDS = [
    text.encode()
    for text in (
        "见https://example.com/a_(b)?c=1,2，或a.b@example.com www.a.cn/ //@张三:#话题#[允悲]",
        "Node.js ASP.NET .NET max_len GPT-4 don't R&D C++ C# P6-P7 v2.10.1 3.5% 163.com",
        "2024-05-06T12:30:59 6/5/2024 8:30pm 1,234.5% １２：３０ Ｐｙ\u3000ｶﾞ ﬁ \u2f08臺灣後",
        "e\u0323\u0302\u200b\u1112\u1161\u11ab すごーい 👨\u200d👩🏽 🇨🇳 1\ufe0f\u20e3 🏴\U000e0067",
        "<p a='b'>餅<b>乾</b>&nbsp;&#x623F;_x000D_<!-- c --><style>d</style>二〇〇八年 B/S #户外 ",
        "没有以前好吃，笑不出来，我也不喜欢，不是很好，not very good，学js和机器学习",
    )
]
LISTS = {"keep": ["a é", "C", "机器学习"], "synonyms": {"js": "脚本"}, "stop_words": ["zh", "en"]}
OPTIONS = [
    {"punctuation": True},
    {"social": True, "negation": True, "ngrams": (1, 3), "lowercase": True, **LISTS},
    {
        "search": True,
        "simplify": True,
        "pos": "*",
        "drop": "url",
        "user_dict": ["GPT-4模型", "a/b"],
    },
]
PAIRS = [(Analyzer(**options), Analyzer(**options)) for options in OPTIONS]
for _, divided in PAIRS:
    divided._recipe.window = 1


def run(data: bytes) -> None:
    text = data.decode("utf-8", "ignore")
    for whole, divided in PAIRS:
        located = whole.locate(text)
        assert located == divided.locate(text), ascii(text)
        assert all(0 <= start <= end <= len(text) for _, start, end in located), ascii(text)
