"""Training a model on text that is already cut."""

import os
import re
from array import array
from bisect import bisect
from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from math import sqrt
from operator import index
from random import Random
from typing import NamedTuple

from fastseg._core.dictionary import builtin
from fastseg._core.dictionary.snapshot import Snapshot
from fastseg._core.model.trainer import Trainer
from fastseg._core.normalizing import fold
from fastseg._files.segmented import HAN, Sentences, joined, read_sentences
from fastseg.model import Model, resolve

__all__ = ["train"]


class Schedule(NamedTuple):
    passes: int
    own_rate: float
    group_rate: float
    handicap: float


class Example(NamedTuple):
    text: str  # folded, as the model will see it
    ends: Sequence[int]  # of its words


FRESH = Schedule(passes=4, own_rate=0.2, group_rate=0.08, handicap=2)
ADAPTING = Schedule(passes=10, own_rate=0.8, group_rate=0.05, handicap=2)  # groups reach far

FIRST_HAN = "\u4e00"
NOT_HAN = re.compile("[^\u4e00-\u9fff]")
LEAST_FREQUENCY = 4  # half of the dictionary is rarer, and gets weights only from the text
FREQUENCY_LEVELS = (5, 20, 100, 1000, 10_000)
# An entry is dropped if its summed distance from its stand-in, in stored steps, times the root of
# its uses per character is below this. A text asks about a pair at every character, so pairs must
# be few enough to stay in the cache.
LEAST_PAIR_WORTH, LEAST_WORD_WORTH = 1 / 16, 1 / 160
SENTENCES_PER_REPORT = 2000

Lexicon = dict[str, tuple[int, str | None]]  # each word's frequency and tag


def train(
    sentences: Sentences,
    base: Model | str | os.PathLike[str] | None = None,
    *,
    seed: int = 0,
    pruning: float = 1,
    encoding: str | None = None,
    progress: Callable[[float], object] | None = None,
) -> Model:
    """Learns to cut as the sentences are cut. The same arguments give the same bytes.

    Args:
        sentences: Lists of words, or lines of `word word` or `word/tag word/tag`, or their file.
        base: A model to adapt, such as "general". It keeps what the sentences don't contradict.
        seed: Sets the order in which sentences are learnt.
        pruning: A higher value drops more weights, for a smaller and quicker model.
        encoding: Of the file, if it isn't to be detected.
        progress: Is called now and then with the share of the learning that is done, up to 1.
    """
    if not pruning >= 0:
        raise ValueError(f"pruning must be 0 or more, not {pruning!r}")
    random = Random(index(seed))
    start = None if base is None else resolve(base)
    examples = [_example(words) for words in read_sentences(sentences, encoding)]
    size = sum(len(example.text) for example in examples)
    trainer = _trainer(examples, size, start)
    passes, *settings = FRESH if start is None else ADAPTING
    count = len(trainer)
    for finished in range(passes):
        # Of Random's methods, only `random` is promised to give the same in every Python.
        order = sorted(range(count), key=lambda _: random.random())
        for first in range(0, count, SENTENCES_PER_REPORT):
            end = min(first + SENTENCES_PER_REPORT, count)
            trainer.learn(order[first:end], *settings)
            if progress is not None:
                progress((finished + end / count) / passes)
    scale = pruning * sqrt(size)
    return Model(trainer.write(LEAST_PAIR_WORTH * scale, LEAST_WORD_WORTH * scale))


def _example(words: list[str]) -> Example:
    text, spans = joined(words)
    if len(folded := fold(text)) != len(text):
        folded, spans = joined([word for word in map(fold, words) if word])
    return Example(folded, array("I", [end for _, end in spans]))


def _trainer(examples: list[Example], size: int, base: Model | None) -> Trainer:
    dictionary = builtin.words()
    lexicon = {
        word: (frequency, tag)
        for word, frequency, tag in dictionary.entries()
        if frequency and min(word) >= FIRST_HAN
    }
    common = sorted(word for word in lexicon if lexicon[word][0] >= LEAST_FREQUENCY)
    alphabet = _alphabet(examples, common)
    trainer = Trainer(Snapshot(dictionary), alphabet, None if base is None else base._segmenter)
    for word in [*HAN.findall(alphabet), *(word for word in common if len(word) > 1)]:
        expected_uses = lexicon.get(word, (0,))[0] * size / dictionary.total / 3
        for variant, names in enumerate(_groups(word, lexicon)):
            trainer.group(word, expected_uses, variant, names)
    for example in examples:
        trainer.add(*example)
    return trainer


def _alphabet(examples: list[Example], common_words: list[str]) -> str:
    """Han characters, and the marks that some word has. Common ones first, to lie together."""
    counts = Counter("".join(common_words))
    for text, ends in examples:
        counts.update(HAN.findall(text))
        for mark in NOT_HAN.finditer(text):
            word = bisect(ends, mark.start())
            if ends[word] - (ends[word - 1] if word else 0) > 1:
                counts[mark[0]] += 1
    return "".join(sorted(counts, key=lambda char: (-counts[char], char)))


def _groups(word: str, lexicon: Lexicon) -> Iterator[tuple[Hashable, ...]]:
    """For each of the word's rows of weights, the names of the groups that it learns with."""
    frequency, tag = lexicon.get(word, (0, None))
    level, length = bisect(FREQUENCY_LEVELS, frequency), len(word)
    if length == 1:
        for role in range(4):
            yield ("character", word), ("role, tag", role, tag), ("role, level", role, level)
        return
    ends = ("first", length, word[0]), ("last", length, word[-1])
    if length == 2:
        either = ("pair", tag, level)
        yield either, ("passed over, tag", tag), ("passed over, level", level)
        tags = tuple(lexicon.get(char, (0, None))[1] for char in word)
        yield either, ("tag", length, tag), ("level", length, level), ("tags", tags), *ends
    else:
        # Whether each place would leave a word on its left, and on its right.
        parts = tuple((word[:k] in lexicon, word[k:] in lexicon) for k in range(1, length))
        shape = ("parts", parts), ("parts, tag", parts, tag), ("ending", length, word[-2:])
        yield ("tag", length, tag), ("level", length, level), *shape, *ends
