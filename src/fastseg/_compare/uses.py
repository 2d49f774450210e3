"""How each listed word is used in its group: the words near it, and excerpts.

Each row draws a number from one seeded stream, and is in a word's sample if that is below the
word's rate. So the samples come from all over a table, are the same on every run, and don't grow
with it. Only the rows that are in some sample are cut again.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from heapq import nsmallest
from itertools import chain
from typing import TYPE_CHECKING, Any, NamedTuple
from zlib import crc32

import numpy as np

from fastseg._core.pipeline.rows import Rows
from fastseg._core.pipeline.texts import shorten, strings
from fastseg._display.excerpts import CONTEXT, Excerpt, excerpt, is_private
from fastseg._limits import MAX_TEXT
from fastseg.analyzer import Analyzer

if TYPE_CHECKING:
    from fastseg._display.report import Uses

MAX_EXAMPLES = 100
SAMPLED_USES = 20_000  # about so many, shared by all the words
MIN_SAMPLE, MAX_SAMPLE = 30, 300  # texts for one word
NEAR = 4  # words on each side, within the clause
COMPANIONS = 8
BATCH = 1 << 18  # characters
CLAUSE_END = re.compile(r"[，。！？；…,!?;\n]|\.\s")
PASSAGE = re.compile(r".{2000}[^。\n]*.?|.+", re.DOTALL)  # long texts are cut a part at a time


class _Sample:
    """The first use of one word in each of some texts."""

    def __init__(self, texts_with_word: int, size: int, examples: int) -> None:
        self.rate = size / texts_with_word
        self._examples, self._texts = examples, 0
        self._companions: Counter[str] = Counter()
        self._excerpts: dict[int, Excerpt] = {}

    def add(self, passage: "_Passage", located: list[tuple[str, int, int]], index: int) -> None:
        self._texts += 1
        self._companions.update(_near(passage.text, located, index))
        _, start, end = located[index]
        if self._examples:
            self._offer(passage.whole, passage.offset + start, passage.offset + end)

    def _offer(self, text: str, start: int, end: int) -> None:
        """Keeps those with the lowest checksums, which is a fair choice that has no two alike."""
        key = crc32(text[max(start - CONTEXT, 0) : end + CONTEXT].encode(errors="replace"))
        if len(self._excerpts) == self._examples and key > max(self._excerpts):
            return
        if (found := excerpt(text, start, end)) and found not in self._excerpts.values():
            self._excerpts = dict(nsmallest(self._examples, {**self._excerpts, key: found}.items()))

    def uses(self) -> "Uses":
        ranked = sorted((-count, word) for word, count in self._companions.items() if count > 1)
        companions = [(word, -count) for count, word in ranked[:COMPANIONS] if not is_private(word)]
        return self._texts, companions, list(self._excerpts.values())


class _Passage(NamedTuple):
    text: str
    whole: str
    offset: int
    sought: dict[str, _Sample]  # shared by a text's passages, and emptied as the words are found


def gather(
    analyzer: Analyzer,
    rows: Iterable[Rows],
    listed: Mapping[Any, Mapping[str, int]],
    examples: int,
    threads: int,
) -> dict[Any, dict[str, "Uses"]]:
    """`listed` has each group's words, with how many of its texts have them."""
    if not (words := sum(map(len, listed.values()))):
        return {}
    size = max(min(SAMPLED_USES // words, MAX_SAMPLE), MIN_SAMPLE, 6 * examples)
    samples = {
        label: {word: _Sample(count, size, examples) for word, count in counts.items()}
        for label, counts in listed.items()
    }
    for batch in _batches(_passages(rows, samples)):
        cut = analyzer.batch([passage.text for passage in batch], threads)
        for passage, its_words in zip(batch, cut, strict=True):
            if found := passage.sought.keys() & its_words:
                located = analyzer.locate(passage.text)
                for word in found:
                    passage.sought.pop(word).add(passage, located, its_words.index(word))
    return {
        label: {word: sample.uses() for word, sample in some.items()}
        for label, some in samples.items()
    }


def _passages(
    source: Iterable[Rows], samples: Mapping[Any, Mapping[str, _Sample]]
) -> Iterator[_Passage]:
    highest = {
        label: max((sample.rate for sample in some.values()), default=0)
        for label, some in samples.items()
    }
    random = np.random.default_rng(0)
    for rows in source:
        assert rows.labels is not None
        draws = random.random(len(rows))
        taken = draws < [highest.get(label, 0) for label in rows.labels]
        texts = strings(shorten(rows, (taken * MAX_TEXT).astype(np.uint32).tobytes()))
        for label, draw, text in zip(rows.labels, draws.tolist(), texts, strict=True):
            if text:
                sought = {word: each for word, each in samples[label].items() if draw < each.rate}
                for part in PASSAGE.finditer(text):
                    if not sought:
                        break
                    yield _Passage(part[0], text, part.start(), sought)


def _batches(passages: Iterable[_Passage]) -> Iterator[list[_Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 20  # a very short text takes more memory than its length
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _near(text: str, located: list[tuple[str, int, int]], index: int) -> set[str]:
    word, start, end = located[index]
    before, after = located[max(index - NEAR, 0) : index], located[index + 1 : index + 1 + NEAR]
    return {
        other
        for other, first, last in chain(before, after)
        if other != word
        and (last <= start or first >= end)  # n-grams and search words overlap
        and not CLAUSE_END.search(text, min(last, end), max(first, start))
    }
