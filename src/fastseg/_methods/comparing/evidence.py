"""Which words set a group apart by more than chance would.

A word's p-value in a group is that of Fisher's exact test against the rest of the stratum. A group
of longer texts is taken to have as many texts as it could fill at the others' length. The test is
repeated with each copied passage counted once, and the larger p-value stands.

The rule of Benjamini and Hochberg (1995) then holds the false discovery rate over all groups and
words. Its number of tests takes in every word with enough texts in the stratum, in whichever
groups: to count only those with enough in the group would be to pick the tests by their outcome.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Container, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from fastseg._core.counting.significance import p_value, score, unlikely_words, words_with
from fastseg._methods.comparing.passages import Copied, counted_once
from fastseg._methods.comparing.settings import Settings
from fastseg.counts import WordCounter

MIN_TEXTS = 3  # of a group, that have a word
MOSTLY_ORIGINAL = 0.75  # a word that keeps less of its texts is also scored without the copies
LEAD = 0.01  # the largest p-value of a lead: a word that isn't significant, but worth a look
SHORT_LIST = 10  # a group with fewer significant words gets up to this many leads
MANY_LEADS = 3 * SHORT_LIST  # enough to choose those from, once the repeats are gone
NO_COUNTS = WordCounter()


class Stratum(NamedTuple):
    counts: WordCounter  # of all its groups together
    words: int  # how many are in MIN_TEXTS of its texts


class Found(NamedTuple):
    word: str
    score: float
    share: float
    share_elsewhere: float


class Verdict(NamedTuple):
    """Each is by label."""

    words: dict[Any, list[Found]]  # the best of the significant ones
    passing: dict[Any, int]  # how many are significant
    leads: dict[Any, list[Found]]

    def shown(self) -> dict[Any, list[Found]]:
        return {label: rows + self.leads.get(label, []) for label, rows in self.words.items()}

    def texts(self, sizes: Mapping[Any, int]) -> dict[Any, dict[str, int]]:
        """About how many texts have each word shown, in groups of these sizes."""
        return {
            label: {row.word: max(round(row.share * sizes.get(label, 0)), 1) for row in rows}
            for label, rows in self.shown().items()
        }


class Sizes(NamedTuple):
    texts: int
    weighted: int  # the texts that the group would fill at the others' length, if that is more
    others: int


_Unlikely = tuple[float, str, int, int]  # p, a word, and its texts in the group and in the stratum


class _Tested(NamedTuple):
    p: float
    score: float
    word: str
    here: int
    elsewhere: int


def strata_of(groups: Mapping[Any, WordCounter], settings: Settings) -> dict[Hashable, Stratum]:
    wholes: defaultdict[Hashable, WordCounter] = defaultdict(WordCounter)
    for label, counts in groups.items():
        wholes[settings.stratum(label)] += counts
    return {
        key: Stratum(whole, words_with(whole._native, MIN_TEXTS)) for key, whole in wholes.items()
    }


def sizes_of(
    texts: Mapping[Any, int], lengths: Mapping[Any, int], settings: Settings
) -> dict[Any, Sizes]:
    """From the texts and the words of every group."""
    all_texts: Counter[Hashable] = Counter()
    all_lengths: Counter[Hashable] = Counter()
    for label, size in texts.items():
        all_texts[settings.stratum(label)] += size
        all_lengths[settings.stratum(label)] += lengths[label]
    sizes = {}
    for label, size in texts.items():
        others = all_texts[settings.stratum(label)] - size
        other_length = max(all_lengths[settings.stratum(label)] - lengths[label], 1)
        sizes[label] = Sizes(size, max(size, lengths[label] * others // other_length), others)
    return sizes


def least_texts(fdr: float) -> int:
    return 1 if fdr == 1 else MIN_TEXTS


def cutoff(chances: Iterable[float], tests: int, fdr: float) -> float:
    """The largest p-value that passes, or -1. The tests that aren't given have one above `fdr`."""
    ranked = enumerate(sorted(chances), 1)
    return max((p for rank, p in ranked if p * tests <= fdr * rank), default=-1)


def words_in(found: Mapping[Any, list[Found]]) -> list[str]:
    return list(dict.fromkeys(row.word for rows in found.values() for row in rows))


class Judge:
    """Tests the counts of one analyzer. No word that is `vague` is listed, nor those that
    `needless` finds in a group's ranked list.
    """

    def __init__(
        self,
        sizes: Mapping[Any, Sizes],
        settings: Settings,
        vague: Collection[str] = (),
        copied: Copied | None = None,
        needless: Callable[[Any, list[Found]], Container[str]] = lambda *_: (),
    ) -> None:
        self._needless = needless
        self.sizes, self.settings, self.vague, self._copied = sizes, settings, vague, copied

    def verdict(
        self, groups: Mapping[Any, WordCounter], strata: Mapping[Hashable, Stratum]
    ) -> Verdict:
        """The counts may lack the words whose p-value is above both `fdr` and LEAD."""
        fdr, top = self.settings.fdr, self.settings.top
        own = {label: strata[self.settings.stratum(label)] for label in groups}
        unlikely = {label: self._unlikely(label, groups[label], own[label]) for label in groups}
        tests = sum(own[label].words for label in groups if self.sizes[label].texts >= MIN_TEXTS)

        def limit_for(found: Mapping[Any, Iterable[tuple[Any, ...]]]) -> float:
            chances = (row[0] for rows in found.values() for row in rows)
            return 1 if fdr == 1 else cutoff(chances, tests, fdr)

        most = max(limit_for(unlikely), LEAD)  # copies only raise p-values, and lower the limit
        tested = {label: list(self._tested(label, rows, most)) for label, rows in unlikely.items()}
        limit, verdict = limit_for(tested), Verdict({}, {}, {})
        for label, rows in tested.items():
            passing = self._ranked(label, [row for row in rows if row.p <= limit])
            verdict.words[label] = passing[:top]
            verdict.passing[label] = len(passing)
            if len(passing) < SHORT_LIST and (top is None or len(passing) < top):
                leads = self._ranked(label, [x for x in rows if limit < x.p < LEAD], MANY_LEADS)
                verdict.leads[label] = leads[:SHORT_LIST]
        return verdict

    def _unlikely(self, label: Any, counts: WordCounter, stratum: Stratum) -> list[_Unlikely]:
        _, size, others = self.sizes[label]
        fdr, whole = self.settings.fdr, stratum.counts._native
        least, most = least_texts(fdr), max(fdr, LEAD)
        return unlikely_words(counts._native, size, whole, size + others, least, most)

    def _tested(self, label: Any, unlikely: list[_Unlikely], most: float) -> Iterator[_Tested]:
        _, size, others = self.sizes[label]
        unlikely = [row for row in unlikely if row[0] <= most]
        discounted = self._without_copies(label, unlikely)
        for (p, word, here, everywhere), (own, rest) in zip(unlikely, discounted, strict=True):
            strength = score(here, size, everywhere, size + others)
            if own < here:
                table = own, size, own + rest, size + others
                p = max(p, p_value(*table)) if own >= MIN_TEXTS else 1
                if own < MOSTLY_ORIGINAL * here:
                    strength = min(strength, score(*table))
            yield _Tested(p, strength, word, here, everywhere - here)

    def _without_copies(self, label: Any, rows: list[_Unlikely]) -> Iterator[tuple[int, int]]:
        """Each word's texts in the group and elsewhere."""
        if not rows or self._copied is None or label not in self._copied.counts[1]:
            yield from ((here, everywhere - here) for _, _, here, everywhere in rows)
            return
        key = self.settings.stratum(label)
        parts = [groups.get(label, NO_COUNTS)._native for groups in self._copied.counts]
        wholes = [each[key].counts if key in each else NO_COUNTS for each in self._sample_strata]
        for _, word, here, everywhere in rows:
            rest = everywhere - here
            shared, copied, once = (part.get(word) for part in parts)
            if once < copied:
                here = counted_once(here, shared + copied, shared + once)
                all_shared, all_copied, all_once = (whole[word] for whole in wholes)
                others = all_shared - shared
                rest = counted_once(rest, others + all_copied - copied, others + all_once - once)
            yield here, rest

    @cached_property
    def _sample_strata(self) -> list[dict[Hashable, Stratum]]:
        assert self._copied is not None
        return [strata_of(groups, self.settings) for groups in self._copied.counts]

    def _ranked(self, label: Any, rows: list[_Tested], most: int | None = None) -> list[Found]:
        size, _, others = self.sizes[label]
        rows.sort(key=lambda row: (-row.score, -row.here, row.word))
        rows = list(islice((row for row in rows if row.word not in self.vague), most))
        found = [Found(x.word, x.score, x.here / size, x.elsewhere / others) for x in rows]
        needless = self._needless(label, found)
        return [row for row in found if row.word not in needless]
