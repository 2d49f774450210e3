"""How each word of a result is used in its group: the words near it, and excerpts.

Each row draws a number by its text, and is in a word's sample if that is below the
word's rate. So the samples come from all over a table, are the same in any order, and don't grow
with it. Only the rows that are in some sample are cut again, and of a long one only the sentences
that spell the word. If that finds too few uses, as of a word typed only as a synonym, all are cut.
"""

import re
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from itertools import chain, islice, repeat
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias
from zlib import crc32

import numpy as np

from fastseg._base.limits import MAX_TEXT
from fastseg._base.threads import map_in_order
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.pipeline.rows import from_strings
from fastseg._core.pipeline.texts import shorten, strings
from fastseg._core.sinks.encoded import encode_rows
from fastseg._display.excerpts import Excerpt, excerpt, is_private_at
from fastseg._engine.parallel import threads_for
from fastseg._engine.spool import DRAWS, Spool
from fastseg.analyzer import Analyzer
from fastseg.errors import InvalidText

if TYPE_CHECKING:
    from fastseg._display.report import Uses

MAX_EXAMPLES = 100
SAMPLED_USES = 12_000  # about this many uses are sampled, for all the words together
MIN_SAMPLE, MAX_SAMPLE = 30, 300  # texts for one word
NEAR = 4  # words on each side, within the clause
COMPANIONS = 8
DUPLICATE_CONTEXT = 12  # two excerpts are duplicates if this many characters match on both sides
STANDARD = 100  # characters, with any markup, between a negator and the adjective that it goes to
RATE = attrgetter("rate")
PASSAGE = 500  # characters; a long text is cut about so many at a time, in whole sentences
MAX_UNDIVIDED = 4 * PASSAGE
TRIES = 3  # matches to try in a long text, since the first 差 may be part of 出差
BATCH = 1 << 18  # characters
CLAUSE_END = re.compile(r"[，。！？；…,!?;\n]|\.\s")
NEGATOR = re.compile("比不上|[不没沒未无無别別非]")  # how one starts
SENTENCE_ENDS = "。！？\n"
SENTENCE_END = re.compile(f"[{SENTENCE_ENDS}]")


class _Passage(NamedTuple):
    text: str
    whole: str
    offset: int
    sought: list["_Sample"]  # shared by a text's passages, and emptied as the words are found


Located: TypeAlias = list[tuple[str, int, int]]
_Split: TypeAlias = Callable[[str, list["_Sample"]], Iterator[_Passage]]


class _Sample:
    """The first use of one word in each of some texts."""

    def __init__(self, word: str, rate: float, examples: int) -> None:
        self.word, self.rate = word, rate
        self.encoded = f"\0{word}\0".encode(errors="surrogatepass")
        self.spelled = re.compile(re.escape(word), re.IGNORECASE)
        self._examples, self.texts = examples, 0
        self._companions: Counter[str] = Counter()
        self._excerpts: dict[Excerpt, int] = {}  # with their checksums

    def add(self, analyzer: Analyzer, passage: _Passage, located: Located, index: int) -> None:
        self.texts += 1
        self._companions.update(_near(passage.text, located, index))
        start, end = (passage.offset + place for place in located[index][1:])
        # Keeping the lowest checksums is a fair sample, and it drops duplicates.
        key = crc32(
            passage.whole[max(start - DUPLICATE_CONTEXT, 0) : end + DUPLICATE_CONTEXT].encode(
                errors="replace"
            )
        )
        kept = self._excerpts
        is_full = len(kept) == self._examples
        if is_full and key > max(kept.values(), default=-1):
            return
        start = _start_with_negator(analyzer, self.word, passage.whole, start, end)
        if found := excerpt(passage.whole, start, end, analyzer.options.split == "words"):
            # Of two duplicates the lesser stays, whichever came first.
            for twin in [other for other in kept if kept[other] == key]:
                del kept[twin]
                found = min(found, twin)
            kept[found] = min(key, kept.get(found, key))
        if len(kept) > self._examples:
            del kept[max(kept, key=kept.__getitem__)]

    def uses(self) -> "Uses":
        ranked = sorted((-count, word) for word, count in self._companions.items() if count > 1)
        companions = [(word, -count) for count, word in ranked[:COMPANIONS]]
        return self.texts, companions, sorted(self._excerpts, key=self._excerpts.__getitem__)


def _start_with_negator(analyzer: Analyzer, word: str, text: str, start: int, end: int) -> int:
    """没有以前好吃 gives 不好吃 at 好吃. Marked alone, that would say the opposite."""
    if len(NEGATOR.findall(word)) <= len(NEGATOR.findall(text, start, end)):
        return start
    negators = [match.start() for match in NEGATOR.finditer(text, max(start - STANDARD, 0), start)]
    for first in start, *reversed(negators):
        if (word, start - first, end - first) in analyzer.locate(text[first:end]):
            return first
    return start


def check_examples(examples: int) -> None:
    if not 0 <= examples <= MAX_EXAMPLES:
        raise ValueError(f"examples must be from 0 to {MAX_EXAMPLES}, not {examples}")


def gather(
    analyzer: Analyzer,
    rows: Spool,
    listed: Mapping[Any, Mapping[str, int]],
    examples: int,
    threads: int,
) -> dict[Any, dict[str, "Uses"]]:
    """`listed` has each group's words, with how many of its texts have them."""
    if not (total := sum(map(len, listed.values()))):
        return {}
    size = max(min(SAMPLED_USES // total, MAX_SAMPLE), MIN_SAMPLE, 6 * examples)
    found: dict[Any, dict[str, Uses]] = {label: {} for label in listed}
    lacking = {label: list(counts) for label, counts in listed.items()}
    for split in (_likely_passages, _all_passages):
        samples = {
            label: [_Sample(word, size / listed[label][word], examples) for word in words]
            for label, words in lacking.items()
            if words
        }
        if samples:
            _fill(analyzer, _passages(rows, samples, split), threads)
        for label, some in samples.items():
            found[label].update((each.word, each.uses()) for each in some)
            counts = listed[label]
            lacking[label] = [s.word for s in some if s.texts < min(counts[s.word], size // 6)]
    return found


def _fill(analyzer: Analyzer, passages: Iterable[_Passage], threads: int) -> None:
    cut = partial(_with_words, analyzer._recipe)
    batches = map_in_order(cut, _batches(passages), threads_for(analyzer._recipe, threads))
    for passage, words in chain.from_iterable(batches):
        for sample in passage.sought:
            if words is None or sample.encoded in words:
                _add(analyzer, passage)
                break


def _passages(
    source: Spool, samples: Mapping[Any, list[_Sample]], split: _Split
) -> Iterator[_Passage]:
    ranked = {label: sorted(some, key=RATE) for label, some in samples.items()}
    highest = {label: some[-1].rate for label, some in ranked.items()}
    for rows, numbers in zip(source, source.draws, strict=True):
        labels, draws = rows.labels or [None] * len(rows), numbers / DRAWS
        taken = draws < np.fromiter(map(highest.get, labels, repeat(0)), float)
        texts = strings(shorten(rows, (taken * MAX_TEXT).astype(np.uint32).tobytes()))
        for row, text in [(row, text) for row, text in enumerate(texts) if text]:
            some = ranked[labels[row]]
            yield from split(text, some[bisect(some, draws.item(row), key=RATE) :])


def _all_passages(text: str, sought: list[_Sample]) -> Iterator[_Passage]:
    start = 0
    while sought and start < len(text):
        end = _sentence_end(text, start + PASSAGE)
        yield _Passage(text[start:end], text, start, sought)
        start = end


def _likely_passages(text: str, sought: list[_Sample]) -> Iterator[_Passage]:
    if len(text) < MAX_UNDIVIDED:
        yield _Passage(text, text, 0, sought)
        return
    for sample in sought:
        alone = [sample]
        for match in islice(sample.spelled.finditer(text), TRIES):
            first = max(match.start() - PASSAGE, 0)
            marks = (text.rfind(mark, first, match.start()) + 1 for mark in SENTENCE_ENDS)
            start = max(first, *marks)
            yield _Passage(text[start : _sentence_end(text, match.end())], text, start, alone)


def _sentence_end(text: str, start: int) -> int:
    """A text that has no sentences is still cut a part at a time."""
    stop = SENTENCE_END.search(text, start, start + MAX_UNDIVIDED)
    return stop.end() if stop else start + MAX_UNDIVIDED


def _with_words(recipe: Recipe, batch: list[_Passage]) -> Iterable[tuple[_Passage, bytes | None]]:
    """Each passage with its words between NULs, or with None if they can't be spelled so.

    Most passages lack the words that are sought, and this tells without an object for each word.
    """
    with suppress(InvalidText):  # half an emoji has no UTF-8
        runs = from_strings([passage.text for passage in batch], str)
        lines = b"".join(encode_rows(recipe, rows, b"\0")[0] for rows in runs)
        if lines.count(b"\n") == len(batch):  # no word holds a line break
            return zip(batch, (b"\0" + lines).replace(b"\n", b"\0\n\0").split(b"\n"), strict=False)
    return zip(batch, repeat(None))


def _add(analyzer: Analyzer, passage: _Passage) -> None:
    located = analyzer.locate(passage.text)
    words = [word for word, _, _ in located]
    for sample in [each for each in passage.sought if each.word in words]:
        passage.sought.remove(sample)
        sample.add(analyzer, passage, located, words.index(sample.word))


def _batches(passages: Iterable[_Passage]) -> Iterator[list[_Passage]]:
    batch, size = [], 0
    for passage in passages:
        batch.append(passage)
        size += len(passage.text) + 20  # a very short text takes more memory than its length
        if size >= BATCH:
            yield batch
            batch, size = [], 0
    yield batch


def _near(text: str, located: Located, index: int) -> set[str]:
    word, start, end = located[index]
    before, after = located[max(index - NEAR, 0) : index], located[index + 1 : index + 1 + NEAR]
    near = set()
    for other, first, last in reversed(before):
        if CLAUSE_END.search(text, last, start):
            break
        if last <= start and not is_private_at(text, first, last):  # n-grams overlap
            near.add(other)
    for other, first, last in after:
        if CLAUSE_END.search(text, end, first):
            break
        if first >= end and not is_private_at(text, first, last):
            near.add(other)
    return near - {word}
