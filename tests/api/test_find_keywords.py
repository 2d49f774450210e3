import re

import pyarrow as pa
import pytest

import corpora
import fastseg
from fastseg import analyse


@pytest.mark.parametrize("threads", [1, 3])
@pytest.mark.parametrize("method", ["tfidf", "textrank"])
def test_with_jiebas_cut_the_weights_are_those_of_analyse(method, threads):
    texts = [*corpora.news()[:700], "", None]
    found = fastseg.find_keywords(
        pa.array(texts), 5, threads, method=method, split="jieba", punctuation=True
    )
    assert found == [getattr(analyse, method)(text or "", 5, withWeight=True) for text in texts]


def words(*args, **options):
    return [[word for word, _ in pairs] for pairs in fastseg.find_keywords(*args, **options)]


def test_the_analyzer_and_the_options_cut():
    text = "大数据和the Python"
    assert sorted(*words(text)) == ["Python", "数据"]
    analyzer = fastseg.Analyzer(keep=["大数据"], min_length=2)
    assert sorted(*words(text, analyzer=analyzer, lowercase=True)) == ["python", "大数据"]
    assert sorted(*words("a,b,,b", split=re.compile(","), min_length=1)) == ["a", "b"]


def test_top_and_idf():
    texts = iter(["数据清洗", "数据标注"])
    assert words(texts, None, idf={"数据": 9, "清洗": 1, "标注": 20}) == [
        ["数据", "清洗"],
        ["标注", "数据"],
    ]
    assert words(["数据清洗"], 0) == [[]]
    assert words([]) == []


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"top": -1}, "top must"),
        ({"method": "bm25"}, "method must"),
        ({"method": "textrank", "idf": {"好": 1}}, 'is for `method="tfidf"`'),
    ],
)
def test_mistakes(options, cause):
    with pytest.raises(ValueError, match=cause):
        fastseg.find_keywords(["好"], **options)
