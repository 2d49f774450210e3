"""The BM25 recipe of docs/guides/search.md, on real reviews."""

import pytest

import corpora
import fastseg

bm25s = pytest.importorskip("bm25s")


def matches(analyzer, texts, query):
    bm25 = bm25s.BM25()
    bm25.index(analyzer.batch(texts), show_progress=False)
    found = bm25.retrieve([analyzer(query)], k=len(texts), show_progress=False)
    scored = zip(found.documents[0], found.scores[0], strict=True)
    return {texts[row] for row, score in scored if score > 0}


def test_a_word_is_found_inside_longer_ones():
    texts = corpora.reviews()
    wanted = {text for text in texts if "屏幕显示" in text}
    found = matches(fastseg.Analyzer(search=True), texts, "屏幕")
    assert wanted <= found
    assert all("屏幕" in text for text in found)
    assert wanted - matches(fastseg.Analyzer(), texts, "屏幕")
