"""Document counts, and the distinctive score."""

import copy
import math
import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import corpora
import fastseg
from fastseg import Analyzer, GroupedCounts, WordCounter
from fastseg._engine import parallel
from fastseg._methods import partials

SPACES = Analyzer(split="whitespace")
texts = st.lists(st.none() | st.text("ab茶 ", max_size=30), max_size=20)


def documents(texts, by=None, threads=None, analyzer=SPACES):
    return analyzer.count(texts, by, threads, documents=True)


def expected(texts, analyzer=SPACES):
    return Counter(word for text in texts for word in set(analyzer(text)))


@given(texts)
def test_a_word_counts_once_for_each_text(texts):
    counts = documents(texts)
    assert counts == expected(texts)
    assert counts.total() == expected(texts).total()
    assert counts.documents == len(texts) - texts.count(None)


@pytest.mark.parametrize("threads", [1, 2, 5])
def test_long_and_short_texts_in_groups_on_any_threads(threads, monkeypatch):
    monkeypatch.setattr(parallel, "COUNT_PART", 3000)
    lines = corpora.reviews()[:600]
    rows = [*lines[:200], "\n".join(lines), None, "", "\n".join(lines[:300]), *lines[200:]]
    labels = [number % 3 for number in range(len(rows))]
    analyzer = Analyzer()
    groups = documents(rows, labels, threads, analyzer)
    words = analyzer.count(rows, labels, threads)
    for label in range(3):
        own = rows[label::3]
        assert groups[label] == expected(own, analyzer)
        assert groups[label].documents == words[label].documents == len(own) - own.count(None)


@pytest.mark.parametrize("many", [255, 256, 257, 20_000])
def test_a_word_in_more_documents_than_a_byte_can_count(many):
    counts = documents(["first a a", *["a a"] * many, "first first"], threads=1)
    assert (counts, counts.total()) == ({"a": many + 1, "first": 2}, many + 3)


def test_blank_lines_of_a_file_are_no_documents(tmp_path):
    (tmp_path / "a").write_bytes(b"a a\n\n \xe3\x80\x80\nb\n")
    counts = SPACES.count(fastseg.read(tmp_path, encoding="utf-8"), documents=True)
    assert (counts, counts.documents) == ({"a": 1, "b": 1}, 2)


@given(texts, texts)
def test_parts_add_up(first, second):
    def grouped(rows):
        return documents(rows, [len(text or "") % 2 for text in rows])

    def sizes(groups):
        return {label: counts.documents for label, counts in groups.items()}

    both = WordCounter() + documents(first) + pickle.loads(pickle.dumps(documents(second)))
    assert (both, both.per_document) == (expected(first + second), True)
    assert both.documents == documents(first + second).documents
    added, whole = copy.copy(grouped(first)) + grouped(second), grouped(first + second)
    assert (added, sizes(added)) == (whole, sizes(whole))


def test_partial_counts_keep_groups_without_words():
    parts = iter([partials.Chunk(["a a", ""], ["x", "y"], 3), partials.Chunk(["a"], ["x"], 1)])
    [groups] = partials.count_in_rounds(lambda groups: [groups], [SPACES], parts, True, 99)
    assert (groups, groups["x"].documents, groups["y"].documents) == (
        {"x": {"a": 2}, "y": {}},
        2,
        1,
    )


def test_the_two_kinds_of_counts_do_not_mix():
    counts = documents(["a a"])
    for other in (SPACES.count("a a"), {"a": 1}):
        with pytest.raises(ValueError, match="can't be added"):
            counts += other
    with pytest.raises(ValueError, match="can't be added"):
        documents(["a"], ["x"]) + SPACES.count(["a"], ["y"])
    with pytest.raises(ValueError, match="can't be added"):
        GroupedCounts({"x": counts, "y": {"a": 1}}).top(1, "distinctive")
    assert repr(counts + WordCounter({"a": 2}, documents=5)) == "WordCounter({'a': 3}, documents=6)"
    with pytest.raises(ValueError, match="less than the largest"):
        WordCounter({"a": 2}, documents=1)


def test_counts_without_their_texts_have_no_number_of_documents():
    assert (WordCounter(["a"]) + documents([])).documents is None
    assert (SPACES.count("a") + {"a": 1}).documents is None


@pytest.mark.parametrize("per_document", [True, False])
def test_scores_equal_scipys(per_document):
    stats = pytest.importorskip("scipy.stats")
    rows = corpora.sample(60)
    labels = [min(number // 10, 2) for number in range(len(rows))]
    groups = fastseg.count(rows, labels, documents=per_document)
    sizes = {
        label: labels.count(label) if per_document else groups[label].total() for label in groups
    }
    for label, ranking in groups.top(None, "distinctive").items():
        assert {word for word, _ in ranking} == set(groups[label])
        assert ranking == sorted(ranking, key=lambda r: (-r[1], -groups[label][r[0]], r[0]))
        assert groups.top(7, "distinctive")[label] == ranking[:7]
        size, other_size = sizes[label], sum(sizes.values()) - sizes[label]
        for word, score in ranking[:20] + ranking[20::40] + ranking[-20:]:
            count = groups[label][word]
            other = sum(counts[word] for counts in groups.values()) - count
            table = [[count, size - count], [other, other_size - other]]
            g = stats.chi2_contingency(table, correction=False, lambda_="log-likelihood").statistic
            assert score == pytest.approx(math.copysign(g, count / size - other / other_size))


def test_words_that_every_text_has_score_nothing():
    groups = documents(["a b", "a", None], ["x", "y", "empty"])
    assert groups.top(None, "distinctive") == {
        "x": [("b", pytest.approx(4 * math.log(2))), ("a", 0)],
        "y": [("a", 0)],
        "empty": [],
    }


def test_one_group_has_nothing_to_be_compared_with():
    assert GroupedCounts().top(5, "distinctive") == {}
    with pytest.raises(ValueError, match="the only group with text is 'x'"):
        documents(["a", None], ["x", "y"]).top(5, "distinctive")


def test_threads_that_add_to_one_counter_lose_no_document():
    total, part = WordCounter(), documents(["a", "a b"])
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(total.update, [part] * 2000))
    assert (total, total.documents) == ({"a": 4000, "b": 2000}, 4000)


def test_counts_in_format_1_are_word_counts_of_unknown_texts():
    stored = pickle.loads((Path(__file__).parents[1] / "inputs/format1.pickle").read_bytes())
    for counts in (stored["counts"], *stored["groups"].values()):
        assert (counts.documents, counts.per_document) == (None, False)
    assert [word for word, _ in stored["groups"].top(1, "distinctive")["b"]] == ["茶"]
