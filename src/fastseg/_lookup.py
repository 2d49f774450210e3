"""Finds the uses of one word as an analyzer cuts them."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from fastseg import terms
from fastseg.analyzer import Analyzer


class Sought(NamedTuple):
    analyzer: Analyzer
    word: str  # as the analyzer spells it

    def uses(self, texts: Sequence[str], threads: int | None) -> Iterator[tuple[int, int, int]]:
        """The index of the text, and the start and end in it."""
        # Cutting on all cores and then locating in the few texts that have the word is quickest.
        for row, words in enumerate(self.analyzer.batch(texts, threads)):
            if self.word in words:
                located = self.analyzer.locate(texts[row])
                yield from ((row, start, end) for word, start, end in located if word == self.word)


def seek(analyzer: Analyzer, typed: str, may_negate: bool) -> Sought:
    """With the least change to the analyzer that makes one word of what was typed."""

    def words(analyzer: Analyzer, text: str) -> list[str]:
        return terms.unfiltered(analyzer, "hmm", "model", "negation", punctuation=True)(text)

    if len(cut := words(analyzer, typed)) == 1:
        return Sought(analyzer, cut[0])
    if analyzer.options.ngrams[1] > 1 and " " in typed:
        parts = [word for word in cut if not word.isspace()]
        return Sought(analyzer, " ".join(parts))
    may_negate &= not analyzer.options.search
    changes = [analyzer.replace(negation=True)] if may_negate else []
    changes += [terms.with_terms(analyzer, [typed])]
    changes += [analyzer.replace(keep=[*analyzer.options.keep, typed])]
    for changed in changes:
        if len(cut := words(changed, typed)) == 1:
            return Sought(changed, cut[0])
    raise ValueError(f"with these options, '{typed}' is never one word")
