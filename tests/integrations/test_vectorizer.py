"""The Vectorizer against `CountVectorizer(analyzer=analyzer)`, and inside scikit-learn's tools."""

import pickle
import re
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import corpora
import fastseg
from reference import hard_text

sklearn = pytest.importorskip("sklearn")

from sklearn.compose import ColumnTransformer  # noqa: E402
from sklearn.exceptions import NotFittedError  # noqa: E402
from sklearn.feature_extraction.text import CountVectorizer, TfidfTransformer  # noqa: E402
from sklearn.model_selection import GridSearchCV  # noqa: E402
from sklearn.pipeline import make_pipeline  # noqa: E402
from sklearn.svm import LinearSVC  # noqa: E402

from fastseg._engine import matrices  # noqa: E402
from fastseg.sklearn import Vectorizer  # noqa: E402

TEXTS = corpora.sample(600)


def assert_same(ours, theirs):
    assert (type(ours), ours.shape, ours.dtype) == (type(theirs), theirs.shape, theirs.dtype)
    assert ours.indices.dtype == ours.indptr.dtype == np.int32
    assert ours.has_canonical_format
    assert ours.nnz == theirs.nnz
    assert (ours != theirs).nnz == 0


def compare(fitted, unseen, analyzer=None, threads=None, **options):
    ours = Vectorizer(analyzer, threads=threads, **options)
    theirs = CountVectorizer(analyzer=analyzer or fastseg.Analyzer(), **options)
    assert_same(ours.fit_transform(iter(fitted)), theirs.fit_transform(fitted))
    assert ours.vocabulary_ == theirs.vocabulary_
    assert ours.get_feature_names_out().tolist() == theirs.get_feature_names_out().tolist()
    matrix = ours.transform(unseen)
    assert_same(matrix, theirs.transform(unseen))
    rows = zip(ours.inverse_transform(matrix), theirs.inverse_transform(matrix), strict=True)
    assert all(list(left) == list(right) for left, right in rows)


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"min_df": 2, "max_df": 0.1},
        {"min_df": 0.01, "max_df": 20},
        {"max_features": 1000},
        {"max_features": 300, "min_df": 2, "binary": True},
        {"analyzer": fastseg.Analyzer(stop_words="zh", lowercase=True, keep=["服务 态度"])},
        {"analyzer": fastseg.Analyzer(ngrams=(1, 2), negation=True, synonyms={"酒店": "宾馆"})},
        {"analyzer": fastseg.Analyzer(search=True, simplify=True, social=True)},
        {"analyzer": fastseg.Analyzer(pos="n,v")},
        {"analyzer": fastseg.Analyzer(split="none")},
        {"analyzer": fastseg.Analyzer(split=re.compile("[，。]"))},
    ],
)
def test_it_equals_count_vectorizer(options):
    compare([*TEXTS[::2], "", None, "。"], [*TEXTS[1::2], None], **options)


@pytest.mark.parametrize("threads", [1, 3])
def test_many_parts_and_long_texts(monkeypatch, threads):
    monkeypatch.setattr(matrices, "PART", 2000)
    texts = [*TEXTS[:200], "\n".join(TEXTS), "茶，" * 70_000, *TEXTS[200:400]]
    compare(texts, texts[::-1] + TEXTS[400:], threads=threads)


@settings(max_examples=60)
@given(st.lists(hard_text, max_size=5), st.lists(hard_text, min_size=1, max_size=3))
def test_hard_text(fitted, unseen):
    fitted = [text.replace("\0", "") for text in fitted]  # CountVectorizer's arrays lose NULs
    compare([*fitted, "茶"], unseen, fastseg.Analyzer(punctuation=True))


def test_words_with_one_beginning_are_in_order():
    words = ["".join(word) for size in range(1, 7) for word in product("a茶😀", repeat=size)]
    texts = [" ".join(words[start::3]) for start in range(3)] + [" ".join(words[::-1])]
    compare(texts, texts, fastseg.Analyzer(split="whitespace", punctuation=True))


def test_columns_and_bytes():
    pd, pl = pytest.importorskip("pandas"), pytest.importorskip("polars")
    texts = ["北京的茶", None, "茶，茶"]
    encoded = [text and text.encode() for text in texts]
    for given_texts in pd.Series(texts), pl.Series(texts), np.array(texts), encoded:
        matrix = Vectorizer().fit_transform(given_texts)
        assert matrix.toarray().tolist() == [[1, 1, 1], [0, 0, 0], [0, 0, 2]]
    columns = ColumnTransformer([("words", Vectorizer(), "text")])
    names = columns.fit(pd.DataFrame({"text": texts})).get_feature_names_out()
    assert names.tolist() == ["words__北京", "words__的", "words__茶"]
    with pytest.raises(TypeError, match="one column"):
        Vectorizer().fit(pd.DataFrame({"text": texts}))


def test_no_texts_transform_to_no_rows():
    assert Vectorizer().fit(["茶"]).transform([]).shape == (0, 1)


@pytest.mark.parametrize(
    ("options", "texts", "message"),
    [
        ({}, "茶", "not one text"),
        ({}, [], "empty vocabulary"),
        ({}, ["。"], "empty vocabulary"),
        ({"min_df": 2}, ["茶", "酒"], "no terms remain"),
        ({"min_df": 2, "max_df": 1}, ["茶"], "fewer than"),
        ({"min_df": 0}, ["茶"], "min_df must"),
        ({"max_df": 1.5}, ["茶"], "max_df must"),
        ({"max_features": 0.5}, ["茶"], "max_features must"),
        ({"binary": "no"}, ["茶"], "binary must"),
        ({"threads": 0}, ["茶"], "threads must"),
    ],
)
def test_bad_arguments(options, texts, message):
    with pytest.raises(ValueError, match=message):
        Vectorizer(**options).fit(texts)


def test_it_needs_an_analyzer_and_a_fit():
    with pytest.raises(TypeError, match=r"fastseg\.Analyzer"):
        Vectorizer(fastseg.lcut).fit(["茶"])
    with pytest.raises(NotFittedError):
        Vectorizer().transform(["茶"])


def test_a_grid_search_scores_as_with_count_vectorizer():
    texts, labels = corpora.news()[:60] + corpora.reviews()[:60], [0] * 60 + [1] * 60
    grid = {"analyzer": [fastseg.Analyzer(), fastseg.Analyzer(min_length=4)], "min_df": [1, 3]}

    def search(vectorizer):
        pipeline = make_pipeline(vectorizer, TfidfTransformer(), LinearSVC(random_state=0))
        named = {f"{pipeline.steps[0][0]}__{name}": values for name, values in grid.items()}
        return GridSearchCV(pipeline, named, cv=2).fit(texts, labels)

    ours, theirs = search(Vectorizer()), search(CountVectorizer())
    scores = ours.cv_results_["mean_test_score"].tolist()
    assert scores == theirs.cv_results_["mean_test_score"].tolist()
    assert len(set(scores)) > 1
    assert (pickle.loads(pickle.dumps(ours)).predict(texts) == theirs.predict(texts)).all()


def test_the_default_words_are_fixed_by_fit_and_travel_with_a_pickle(run_python):
    code = """
        import pickle, fastseg, sklearn
        from fastseg.sklearn import Vectorizer
        fastseg.add_word("青柚冰茶")
        fitted, sent = Vectorizer().fit(["青柚冰茶"]), pickle.dumps(Vectorizer())
        fastseg.dt.initialized = False  # like a worker, which lacks the word
        print(fitted.transform(["青柚冰茶"]).sum(), pickle.loads(sent).analyzer)
        for vectorizer in sklearn.clone(pickle.loads(sent)), sklearn.clone(fitted):
            print("青柚冰茶" in vectorizer.fit(["青柚冰茶"]).vocabulary_)
        """
    assert run_python(code) == "1 None\nTrue\nFalse\n"


def test_a_copy_takes_the_default_words_at_its_own_fit(run_python):
    code = """
        from copy import copy, deepcopy
        import fastseg
        from sklearn.pipeline import make_pipeline
        from fastseg.sklearn import Vectorizer
        unfitted, fitted = Vectorizer(), Vectorizer().fit(["青柚冰茶"])
        twins = [make(each) for make in (copy, deepcopy) for each in (unfitted, fitted)]
        twins.append(deepcopy(make_pipeline(unfitted))[0])
        fastseg.add_word("青柚冰茶")
        assert twins[3].vocabulary_ is not fitted.vocabulary_
        assert twins[3].transform(["青柚冰茶"]).sum() == len(fitted.vocabulary_) > 1
        print(*(len(twin.fit(["青柚冰茶"]).vocabulary_) for twin in twins))
        """
    assert run_python(code) == "1 1 1 1 1\n"


def test_a_vectorizer_stored_in_format_2_opens():
    """`Vectorizer(Analyzer(keep=["青柚冰茶"]), min_df=2, binary=True)`, and one with no options."""
    with open(Path(__file__).parent.parent / "inputs" / "vectorizer2.pickle", "rb") as file:
        fitted, default = pickle.load(file)
    assert (fitted.min_df, fitted.vocabulary_) == (2, {"北京": 0, "青柚冰茶": 1})
    assert fitted.transform(["青柚冰茶，青柚冰茶和酒"]).toarray().tolist() == [[0, 1]]
    assert default.fit(["柚岚冰茶"]).vocabulary_ == {
        "柚岚冰茶": 0
    }  # the word that it was sent with


def test_a_later_format_is_refused():
    with pytest.raises(ValueError, match="format 99"):
        Vectorizer().__setstate__({**Vectorizer().__getstate__(), "format": 99})
