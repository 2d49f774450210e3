"""Keywords by TF-IDF and TextRank, as `jieba.analyse` gives them, and IDF tables of your own."""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from fastseg._wordlists.lists import WordList
from fastseg._wordlists.stopwords import read_stop_words
from fastseg.analyse.idf import IDFTable, build_idf
from fastseg.analyse.textrank import TextRank
from fastseg.analyse.tfidf import DEFAULT_IDF, TFIDF, IDFLoader

if TYPE_CHECKING:
    from fastseg.analyse.analyzer import ChineseAnalyzer

__all__ = [
    "DEFAULT_IDF",
    "TFIDF",
    "IDFLoader",
    "IDFTable",
    "TextRank",
    "build_idf",
    "default_textrank",
    "default_tfidf",
    "extract_tags",
    "set_idf_path",
    "set_stop_words",
    "textrank",
    "tfidf",
]
if find_spec("whoosh"):
    __all__ += ["ChineseAnalyzer"]

default_tfidf = TFIDF()
default_textrank = TextRank()

# As in jieba, these two functions hide the submodules of their names.
extract_tags = tfidf = default_tfidf.extract_tags
set_idf_path = default_tfidf.set_idf_path
textrank = default_textrank.textrank


def set_stop_words(stop_words_path: WordList, *, encoding: str | None = None) -> None:
    """Adds stop words to both default extractors."""
    words = read_stop_words([stop_words_path], encoding, strict=False)
    default_tfidf.set_stop_words(words)
    default_textrank.set_stop_words(words)


def __getattr__(name: str) -> Any:
    """Whoosh is optional, and slow to import."""
    if name not in ("ChineseAnalyzer", "analyzer"):
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    try:
        module = import_module(f"{__name__}.analyzer")
    except ModuleNotFoundError as error:
        raise AttributeError(f"{name} needs Whoosh: run pip install whoosh") from error
    return module if name == "analyzer" else module.ChineseAnalyzer
