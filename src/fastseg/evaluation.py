"""Scoring an Analyzer's cut against text that is already cut."""

from functools import cache
from typing import Any, NamedTuple, Unpack

from fastseg._core.normalizing import fold
from fastseg._files.segmented import HAN, Sentences, joined, read_sentences
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.model import Model
from fastseg.options import reset_outside

__all__ = ["Evaluation", "evaluate"]


class Evaluation(NamedTuple):
    """Shares from 0 to 1. A word is right if it starts and ends where a given one does."""

    precision: float
    recall: float
    f1: float
    unknown_recall: float | None  # of Chinese words that the dictionary lacks, if there are any


def evaluate(
    analyzer: Analyzer | Model, sentences: Sentences, **options: Unpack[AnalyzerKeywords]
) -> Evaluation:
    """How closely it cuts as the sentences are cut, which are given as for `train`.

    Punctuation counts and white space doesn't. No word is dropped, joined or rewritten.
    """
    if isinstance(analyzer, Model):
        analyzer = Analyzer(model=analyzer)
    analyzer = analyzer_for(analyzer, options)
    own = analyzer.options
    listed = frozenset([*own._kept_words, *(alias for alias, _ in own.synonyms)])
    cutting: dict[str, Any] = {"keep": listed, "simplify": own.simplify, "punctuation": True}
    locate = analyzer.replace(**reset_outside("split", "guess") | cutting).locate
    frequencies = analyzer.tokenizer.FREQ

    @cache
    def is_unknown(word: str) -> bool:
        return bool(HAN.search(word)) and not (frequencies.get(word) or frequencies.get(fold(word)))

    given = found = right = unknown = unknown_right = 0
    for words in read_sentences(sentences, options.get("encoding")):
        text, spans = joined(words)
        cut = {(start, end) for word, start, end in locate(text) if not word.isspace()}
        unknown_spans = [span for word, span in zip(words, spans, strict=True) if is_unknown(word)]
        given += len(spans)
        found += len(cut)
        right += len(cut.intersection(spans))
        unknown += len(unknown_spans)
        unknown_right += len(cut.intersection(unknown_spans))
    return Evaluation(
        precision=right / max(found, 1),
        recall=right / given,
        f1=2 * right / (given + found),
        unknown_recall=unknown_right / unknown if unknown else None,
    )
