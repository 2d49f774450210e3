"""The floor on evidence, copies, `within`, and what `compare` leaves out."""

import pickle
import random
import warnings
from pathlib import Path

import pytest

import corpora
import fastseg
from fastseg._core.counting.significance import p_value

LONG = "这家酒店的房间实在太小了，而且隔音很差，半夜还有人敲门"


def words(result):
    return {label: [row.word for row in rows] for label, rows in result.items()}


def of_tokens(texts, labels, **options):
    return fastseg.compare(texts, labels, split="whitespace", **options)


def test_p_values_are_scipys():
    stats = pytest.importorskip("scipy.stats")
    chance = random.Random(0)
    for _ in range(300):
        whole = chance.randint(2, 10 ** chance.randint(1, 7))
        size, having = chance.randint(1, whole - 1), chance.randint(1, whole - 1)
        mean = size * having // whole
        count = min(mean + chance.randint(1, 3 * int(mean**0.5) + 5), size, having)
        table = [[count, size - count], [having - count, whole - size - having + count]]
        expected = stats.fisher_exact(table, alternative="greater").pvalue
        assert p_value(count, size, having, whole) == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("fdr", [0.01, 0.05, 0.3])
def test_the_listed_words_are_those_that_scipys_rule_passes(fdr):
    stats = pytest.importorskip("scipy.stats")
    rows = [(text, kind) for kind in ("neg", "pos") for text in corpora.reviews_of(kind)[::15]]
    cut = fastseg.Analyzer(hmm=False)
    rows = [(" ".join(cut(text[:300])), (kind, len(text) % 2)) for text, kind in rows]
    texts, labels = zip(*(row for row in rows if row[0]), strict=True)
    options = {"fdr": fdr, "duplicates": True, "split": "whitespace"}
    result = fastseg.compare(texts, labels, top=None, **options)
    groups = result.analyzer.count(texts, labels, documents=True)
    uses = result.analyzer.count(texts, labels)
    whole, tables = groups.combined(), {}
    for label, group in groups.items():
        own = uses[label].total()
        rest = uses.combined().total() - own
        others = whole.size - group.size
        size = max(group.size, own * others // rest)
        tables |= {
            (label, word): (group[word], size + others, n, size)
            for word, n in whole.items()
            if n >= 3
        }
    tests, (counts, *margins) = list(tables), zip(*tables.values(), strict=True)
    chances = stats.hypergeom.sf([n - 1 for n in counts], *margins)
    rates = stats.false_discovery_control(
        [p if n >= 3 else 1 for p, n in zip(chances, counts, strict=True)]
    )
    for label, word, score in [(x, *row[:2]) for x in result for row in result[x]]:
        count, texts_in_all, having, size = tables[label, word]
        table = [[count, size - count], [having - count, texts_in_all - size - having + count]]
        test = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood")
        assert score == pytest.approx(test.statistic)
    passing = {test for test, rate in zip(tests, rates, strict=True) if rate <= fdr}
    assert {(label, row.word) for label in result for row in result[label]} == passing != set()
    best = fastseg.compare(texts, labels, top=2, **options)
    assert best == {label: found[:2] for label, found in result.items()}


def test_shuffled_labels_seldom_list_a_word():
    texts, runs = corpora.reviews()[::40], []
    for seed, groups in enumerate([2, 3, 10, 50] * 5):
        chance = random.Random(seed)
        labels = chance.choices(range(groups), k=len(texts))
        # A text's length goes with its words, but not with its label.
        within = [len(text) > 80 for text in texts] if seed % 3 else None
        with warnings.catch_warnings(action="ignore"):
            runs.append(any(fastseg.compare(texts, labels, within=within).values()))
    assert sum(runs) <= 2


@pytest.mark.parametrize("groups", [2, 20])
def test_a_planted_word_is_listed(groups):
    texts = random.Random(0).sample(corpora.reviews(), 100 * groups)
    labels = [i // 100 for i in range(len(texts))]
    texts = [text + "，熊猫" * (i % 100 < (30 if i < 100 else 3)) for i, text in enumerate(texts)]
    assert fastseg.compare(texts, labels)[0][0][::2] == ("熊猫", 0.3)


def test_two_texts_are_too_few_however_unlikely_their_word():
    texts, labels = ["x y"] * 2 + ["z"] * 5000, ["few"] * 2 + ["many"] * 5000
    result = of_tokens(texts, labels)
    assert (result["few"], result.left_out.too_few) == ([], ("few",))
    assert words(of_tokens(texts, labels, fdr=1))["few"] == ["x", "y"]
    assert words(of_tokens(["x", *texts], ["few", *labels]))["few"] == ["x"]


@pytest.mark.parametrize("fdr", [0, -1, 5, float("nan")])
def test_a_rate_is_between_0_and_1(fdr):
    with pytest.raises(ValueError, match="fdr must be above 0 and at most 1"):
        fastseg.compare(["茶", "酒"], [1, 2], fdr=fdr)


@pytest.mark.parametrize(("duplicates", "size"), [(None, 12), (True, 30), (False, 3)])
def test_a_long_text_counts_once_in_each_group(duplicates, size):
    texts = [LONG, "好吃", LONG + "\ud800"] * 10 + [LONG]
    result = fastseg.compare(texts, ["a"] * 30 + ["b"], duplicates=duplicates)
    assert (result.documents, result.left_out.copies) == ({"a": size, "b": 1}, 30 - size)


def test_a_copy_is_told_by_its_characters_however_it_is_stored():
    pa = pytest.importorskip("pyarrow")
    lengths = {"a": 30, "é": 15, "茶": 10, "𠮷": 8}
    texts = [c * (n - less) for c, n in lengths.items() for less in (0, 1)]
    texts += [f"\u3000{text} \r\n" for text in texts]
    for column in (texts, pa.array(texts)):
        assert of_tokens(column, [0, 0, 1, 1] * 4).left_out.copies == 4


def test_within_sets_a_group_against_its_own_stratum():
    rows = [
        (f"{subject} {opinion}", subject, rating)
        for subject, size in (("book", 10), ("hotel", 30))
        for opinion, rating in (("bad", 1), ("good", 5))
        for _ in range(size)
    ]
    texts, subjects, ratings = zip(*rows, ("bad", "phone", 1), strict=True)
    assert "book" in words(of_tokens(texts, [[*subjects], [*ratings]]))["book", 1]
    with pytest.warns(UserWarning, match=r"no other group to compare with \(phone / 1\)"):
        result = of_tokens(texts, iter(ratings), within=subjects)
    assert words(result) == {
        (subject, rating): [opinion]
        for subject in ("book", "hotel")
        for opinion, rating in (("bad", 1), ("good", 5))
    }
    assert result["book", 1] == of_tokens(texts[:20], ratings[:20])[1]
    with pytest.raises(ValueError, match="each value of within has only one group"):
        of_tokens(texts, subjects, within=subjects)
    with pytest.raises(TypeError, match="within takes a label for each text"):
        of_tokens(texts, ratings, within="subject")


def test_what_was_left_out_is_on_the_result_and_in_its_pickle():
    texts = [LONG, LONG, "", None, " \u3000", "的", "茶"]
    with pytest.warns(UserWarning, match=r"no text \(b\); 1 group has no words \(c\)$") as caught:
        result = fastseg.compare(texts, [*"aaabbcd"], fdr=1)
    assert caught[0].filename == __file__
    assert result.left_out == (3, 1, ("b",), ("c",), (), ())
    again = pickle.loads(pickle.dumps(result))
    assert (again.left_out, again.fdr) == (result.left_out, 1)
    assert again.analyzer(LONG) == result.analyzer(LONG)


def test_a_comparison_of_format_2_opens():
    result = pickle.loads((Path(__file__).parents[1] / "inputs/comparison2.pickle").read_bytes())
    assert (words(result), result.terms) == ({"差": ["难吃"], None: ["好吃"]}, ["大份"])
    assert (result.documents, result["差"][0].share) == ({"差": 2, None: 1}, 1)
    assert (result.analyzer, result.fdr, result.left_out.blank) == (None, 1, 0)
    assert pickle.loads(pickle.dumps(result)) == result


def test_counts_say_what_they_left_out_too():
    with pytest.warns(UserWarning, match=r"no text \(b\); 1 group has no words \(c\)$") as caught:
        groups = fastseg.count(["茶", " ", None, "！", None], [*"aabc", None])
    assert caught[0].filename == __file__
    assert groups.left_out[:4] == (3, 0, ("b",), ("c",))
    assert pickle.loads(pickle.dumps(groups + groups)).left_out.blank == 6
    assert fastseg.count(["茶", "", None]).left_out.blank == 2
    assert fastseg.count(["茶", "", None], documents=True).left_out.blank == 1


def test_only_changes_no_distinctive_score():
    texts, labels = ["茶 水 水 水 水", "茶 酒", "酒"], [*"abb"]
    full = fastseg.count(texts, labels).top(None, "distinctive")
    groups = pickle.loads(pickle.dumps(fastseg.count(texts, labels, only=["茶"])))
    assert (groups["a"].total(), groups["a"].size) == (1, 5)
    assert groups.top(None, "distinctive") == {k: [("茶", dict(full[k])["茶"])] for k in full}
