"""Finds the uses of one word: exactly those that its analyzer counts."""

import re
from array import array
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from fastseg._base.threads import map_in_order
from fastseg._core.pipeline.rows import Rows
from fastseg._core.sinks.uses import Finder
from fastseg._display.text import group_name, visible
from fastseg._engine.parallel import threads_for
from fastseg._engine.rows import numbered, read_texts
from fastseg._engine.source import Passage
from fastseg._files import pickles
from fastseg._files.cells import as_list
from fastseg.analyzer import Analyzer
from fastseg.counts import WordCounter
from fastseg.options import reset_outside

OPINION = re.compile(r"\S+ [一-鿿]+")
HOLDERS_SHOWN = 10


def _cells(passage: Passage) -> Iterator[Rows]:
    """Row by row, which is the order of the uses."""
    cells, *others = passage.texts.values()
    if others:
        cells = [cell for row in zip(*map(as_list, [cells, *others]), strict=True) for cell in row]
    return numbered(read_texts(cells))


def _places(passage: Passage, places: Sequence[str], cells: Sequence[int]) -> list[Any]:
    names = list(passage.texts)
    rows = [cell // len(names) for cell in cells]
    labels = [passage.labels[row] for row in rows] if passage.labels else []
    columns = {
        "file": [passage.file] * len(cells),
        "sheet": [passage.sheet] * len(cells),
        "row": array("q", [passage.rows[row] for row in rows]),
        "column": [names[cell % len(names)] for cell in cells],
        "group": [group_name(label) if isinstance(label, tuple) else label for label in labels],
    }
    return [columns["row" if name == "line" else name] for name in places]


class Concordance:
    """The word is sought as it was typed. If no text has that word, it is sought as the options
    spell it, so that Java finds java when words are in lower case.

    Attributes:
        uses: How many have been found so far.
        holders: The other words that hold it, in any case or script, with their counts so far.
    """

    def __init__(self, analyzer: Analyzer, typed: str) -> None:
        self._typed, self._options = typed, analyzer.options
        unfiltered = reset_outside("split", "guess", "spell")
        unfiltered |= {"negation": self._options.negation, "punctuation": True}
        self._parts = analyzer.replace(**unfiltered)(typed)  # its cut when it stands alone
        self.uses, self.holders = 0, WordCounter()
        self._recipe, inserted = analyzer._recipe, _inserted(analyzer)
        self._finders = [
            Finder(self._recipe, word, inserted)
            for word in dict.fromkeys([typed, "".join(self._parts) or typed])
        ]

    def batches(
        self, passages: Iterable[Passage], places: Sequence[str], context: int, threads: int | None
    ) -> Iterator[list[Any]]:
        """Columns of uses: their places, then the text before, the word and the text after."""

        def find(task: tuple[Passage, Rows]) -> list[tuple[list[Any], WordCounter]]:
            passage, rows = task
            return [
                ([*_places(passage, places, indices), *columns], WordCounter._adopt(holders))
                for indices, columns, holders in (f.find(rows, context) for f in self._finders)
            ]

        waiting: list[list[Any]] = []  # held back until it is known that none is as typed
        their_holders = WordCounter()
        tasks = ((passage, rows) for passage in passages for rows in _cells(passage))
        for found in map_in_order(find, tasks, threads_for(self._recipe, threads)):
            (batch, holders), *others = found
            self.uses += len(batch[-1])
            self.holders += holders
            if self.uses:
                waiting.clear()
                yield batch
            for batch, holders in [] if self.uses else others:
                waiting.append([column[:] for column in batch])  # a copy lets go of the texts
                their_holders += holders
        if uses := sum(len(batch[-1]) for batch in waiting):
            self.uses, self.holders = uses, their_holders
            yield from waiting

    def remark(self) -> str:
        """What there is to say once all the texts have been searched, if anything."""
        word, options = self._typed, self._options
        commonest = self.holders.most_common(HOLDERS_SHOWN)
        holders = ", ".join(f"{visible(other)} ({count:,})" for other, count in commonest)
        if rest := len(self.holders) - len(commonest):
            uses = self.holders.total() - sum(count for _, count in commonest)
            holders += f" and {rest:,} more ({uses:,})"
        if self.uses:
            return holders and f"other words hold '{word}', and are counted apart: {holders}"
        said = f"'{word}' is not among the words that are counted"
        if holders:
            said += f", but these hold it: {holders}"
        allows_opinions = options._uses_dictionary and not options.search and options.ngrams[1] == 1
        if options.opinions:
            if len(word.split()) == 1:
                said += "; write an opinion with a space between its two parts, as in '房间 小'"
        elif allows_opinions and OPINION.fullmatch(word):
            said += "; to find an opinion, give `opinions=True`"
        elif len(parts := [part for part in self._parts if part.strip()]) > 1:
            said += f"; alone it is cut as {' / '.join(parts)}, unless a `keep=` list has it"
        return said


def _inserted(analyzer: Analyzer) -> str:
    """The characters that a word may have although its text doesn't."""
    inserted = {char for _, word in analyzer.options.synonyms for char in word}
    for variant, usual in pickles.load(analyzer._variants or b"[]"):
        inserted |= set(usual) - set(variant)
    if analyzer.options.negation or analyzer.options.opinions:
        inserted.add("不")  # 没有以前好吃 gives 不好吃
    return "".join(inserted)


def without_copies(passages: Iterable[Passage], shortest: int | None) -> Iterator[Passage]:
    """Only the rows that `compare` counts."""
    from fastseg._engine.spool import measured  # which brings NumPy

    seen: set[tuple[Hashable, int]] = set()
    for passage in passages:
        kept = []
        measures = (measured(rows).tolist() for rows in read_texts(passage.joined()))
        for row, (digest, length, size) in enumerate(chain.from_iterable(measures)):
            key = passage.labels[row] if passage.labels else None, digest
            if length and key not in seen:
                kept.append(row)
            if shortest is not None and size >= shortest:
                seen.add(key)
        # As lists, since taking rows of an Arrow array would import pandas.
        texts = {name: as_list(cells) for name, cells in passage.texts.items()}
        yield passage._replace(texts=texts).taken(kept)
