"""Keywords by how central each word is among its neighbours."""

from collections.abc import Iterable
from typing import Any

from fastseg import posseg
from fastseg._core.counting import keywords
from fastseg.analyse.extractor import KeywordExtractor

DEFAULT_TAGS = ("ns", "n", "vn", "v")


class TextRank(KeywordExtractor):
    def __init__(self) -> None:
        super().__init__()
        self.tokenizer = self.postokenizer = posseg.dt
        self.pos_filt = frozenset(DEFAULT_TAGS)
        self.span = 5  # words fewer than this many tokens apart are linked

    def pairfilter(self, wp: posseg.pair) -> bool:
        """Whether a word takes part, given the latest call's `allowPOS`. For subclasses."""
        return keywords.candidates([wp], self.stop_words, self.pos_filt, False) != [None]

    def textrank(
        self,
        sentence: str | bytes,
        topK: int | None = 20,
        withWeight: bool = False,
        allowPOS: Iterable[str] = DEFAULT_TAGS,
        withFlag: bool = False,
    ) -> list[Any]:
        """The arguments and results are those of `TFIDF.extract_tags`."""
        tokens = list(self.tokenizer.cut(sentence))
        self.pos_filt = tags = frozenset(allowPOS)
        if getattr(self.pairfilter, "__func__", None) is TextRank.pairfilter:
            terms = keywords.candidates(tokens, self.stop_words, tags, withFlag)
        else:
            flagged = withFlag and tags
            terms = [(t if flagged else t.word) if self.pairfilter(t) else None for t in tokens]
        return keywords.by_textrank(terms, self.span, topK, withWeight)

    extract_tags = textrank
