"""With drop="email", as in compare, an address goes whole however it is disguised."""

import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import fastseg
from contacts import DISGUISED_ADDRESSES


@pytest.mark.parametrize("social", [False, True])
@pytest.mark.parametrize("address", DISGUISED_ADDRESSES)
def test_no_part_of_an_address_is_a_word(address, social):
    analyzer = fastseg.Analyzer(drop="email", social=social)
    assert analyzer(f"简历发{address}谢谢") == ["简历", "发", "谢谢"]
    assert analyzer(f"Write to {address}. Thanks") == ["Write", "to", "Thanks"]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("邮箱：lisi at example.com", ["邮箱"]),
        ("#招聘 邮箱lisi#example.com", ["#招聘", "邮箱"]),
        ("#招聘#lisi#example.com", ["#招聘#"]),
        ("a#example.com或b#example.org", ["或"]),
        ("@ann lisi @ example.com", ["@ann"]),
        ("发给我@example.com", ["发给", "我"]),
        ("lisi@example.com。Java", ["Java"]),
    ],
)
def test_what_is_beside_an_address_stays(text, words):
    assert fastseg.Analyzer(drop="email", social=True)(text) == words


@pytest.mark.parametrize(
    "text",
    [
        "thanks @ann",
        "thanks @ann.lee",
        "hi @ann。jd.com很好",
        "iPhone #Apple",
        "#新品iPhone#jd.com",
        "#iPhone 15# jd.com",
        "iPhone#jd.com#",
        "C# ASP.NET, C#ASP.NET, C# example.com",
        "available at example.com",
        "meet @ home. Net result",
        "3 @ 5.5",
        "main#app.js",
        "https://example.com/a#b.cn",
        "example.com/a#b.cn",
    ],
)
def test_mentions_hashtags_and_their_neighbours_are_no_addresses(text):
    assert fastseg.Analyzer(drop="email", social=True)(text) == fastseg.Analyzer(social=True)(text)


PIECES = [
    *' ,，。.@#:"\n点好(】',
    "lisi",
    " at ",
    "(at)",
    "qq",
    "com",
    " dot ",
    "example.com",
    "//",
]


@given(
    st.lists(st.sampled_from(PIECES + DISGUISED_ADDRESSES), max_size=20).map("".join),
    st.booleans(),
    st.sampled_from(["words", "jieba"]),
)
def test_results_dont_depend_on_where_a_text_is_divided(text, social, split):
    analyzer = fastseg.Analyzer(drop="email", social=social, split=split)
    whole = analyzer.locate(text)
    analyzer._recipe.window = 1
    assert analyzer.locate(text) == whole


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"split": "jieba"},
        {"ngrams": (1, 2)},
        {"search": True},
        {"analyzer": fastseg.Analyzer()},
    ],
)
def test_a_comparison_holds_no_part_of_one(options):
    plain = [address for address in DISGUISED_ADDRESSES if not set(address) & set("&<ｌ")]
    texts = [f"{n}，简历，{address}" for address in plain for n in range(9)]
    result = fastseg.compare([*texts, "茶"], [1] * len(texts) + [2], None, fdr=1, **options)
    assert "简历" in [row.word for row in result[1]]
    assert not [row.word for row in result[1] if any(map(str.islower, row.word))]
    assert b"lisi" not in pickle.dumps(result)
