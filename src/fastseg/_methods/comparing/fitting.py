"""Fits an analyzer to a sample of a table, so that each thing is one word."""

from collections.abc import Collection, Container, Iterable, Mapping
from functools import cached_property, partial
from itertools import chain
from typing import Any

from fastseg._display.private import is_private
from fastseg._engine.rows import read_texts
from fastseg._engine.spool import Sample, rows_of
from fastseg._engine.stages import folding
from fastseg._methods.comparing import evidence, passages, spellings
from fastseg._methods.comparing.joining import Joiner
from fastseg._methods.comparing.one_cut import DocumentCounts
from fastseg._methods.comparing.repeats import repeats
from fastseg._methods.comparing.settings import Settings
from fastseg._methods.comparing.vague import VagueWords, form_labels, masked_names
from fastseg._methods.terms.discovery import discover, tags_in, unfiltered, with_terms
from fastseg._methods.terms.tags import Tags, with_names
from fastseg.analyzer import Analyzer
from fastseg.counts import GroupedCounts, count_groups, count_rows
from fastseg.options import Options

# The characters in a sample. Every text is still counted.
SMALLEST_SAMPLE = 4_000_000
SAMPLE_PER_GROUP = 100_000
LARGEST_SAMPLE = 32_000_000

JOINING_ROUNDS = 2  # once 交易平台 is a term, 平台 may be left only in 发布平台


def sample_size(groups: int) -> int:
    return min(max(SAMPLE_PER_GROUP * groups, SMALLEST_SAMPLE), LARGEST_SAMPLE)


class _Chosen(Container[str]):
    """The user's words, in any case or script. None is joined, merged away or left out."""

    def __init__(self, options: Options) -> None:
        self._folded = folding(options)
        self._words = {self._folded(word).lower() for word in options._kept_words}

    def __contains__(self, word: Any) -> bool:
        return self._folded(word).lower() in self._words


class Fit:
    """What is learnt from a sample, which may be one group. The order of groups doesn't matter.

    Attributes:
        analyzer: The one given, with the names, the terms and the merged spellings.
        terms: Those that it has.
        tags: Of the sample's words, with its names; or None if no dictionary cuts them.
        originals: The sample without its copied passages.
        vague: The words that say too little to take a row.
    """

    def __init__(
        self, analyzer: Analyzer, sample: Sample, settings: Settings, threads: int | None
    ) -> None:
        self.analyzer, self.terms = analyzer, list(settings.terms or [])
        self.sample, self._settings, self._threads = sample, settings, threads
        self.originals = sample if settings.duplicates else passages.originals(sample, threads)
        self.tags: Tags | None = None
        self.vague: Collection[str] = ()
        self._spread: dict[str, str] = {}
        options = analyzer.options
        self._chosen = _Chosen(options)
        if options.only is None:
            self.analyzer = analyzer.replace(opinions=False)
            if options._uses_dictionary:
                self._add_terms(list(chain.from_iterable(sample.values())))
            else:
                self.analyzer = with_terms(analyzer, self.terms)
            self.vague = self._vague_words(analyzer, self._join_and_merge())
            tokenizer = self.analyzer.tokenizer
            if sum(map(len, chain.from_iterable(sample.values()))) > SMALLEST_SAMPLE // 4:
                tokenizer._live_dictionary.compact()
            self.analyzer = self.analyzer.replace(tokenizer, opinions=options.opinions)
        self._counts = [
            DocumentCounts(self.analyzer, partial(rows_of, texts), threads)
            for texts in passages.parted(sample, self.originals)
        ]

    def for_opinions(self) -> Analyzer:
        """The analyzer, with opinions in place of words. It must use a dictionary."""
        return self.analyzer.replace(opinions=True, search=False, ngrams=1, pos=None)

    def copied(self, analyzer: Analyzer) -> passages.Copied:
        return passages.Copied(analyzer, self._counts)

    def count(self, analyzer: Analyzer) -> GroupedCounts:
        """Every use in each group's originals."""
        return count_groups(analyzer._recipe, rows_of(self.originals), self._threads)

    @cached_property
    def words(self) -> GroupedCounts:
        """The `count` of single words of any kind."""
        return self.count(
            self.analyzer.replace(only=None, pos=None, ngrams=1, search=False, opinions=False)
        )

    def judge(self, analyzer: Analyzer, sizes: Mapping[Any, evidence.Sizes]) -> evidence.Judge:
        settings = self._settings
        if settings.fdr == 1:
            return evidence.Judge(sizes, settings, self.vague)
        copied = None if settings.duplicates else self.copied(analyzer)
        if self.tags is None:
            return evidence.Judge(sizes, settings, copied=copied)
        return evidence.Judge(sizes, settings, self.vague, copied, self._needless)

    def _needless(self, label: Any, ranked: list[evidence.Found]) -> set[str]:
        assert self.tags is not None
        faint = set()
        if isinstance(self.vague, VagueWords) and ranked:
            faint = self.vague.faint_in(ranked, self.words.get(label, evidence.NO_COUNTS))
        others = [row.word for row in ranked if row.word not in faint]
        return faint | repeats(self.tags, self._chosen, others)

    def _add_terms(self, texts: list[str]) -> None:
        analyzer, threads, runs = self.analyzer, self._threads, []
        self.tags = tags_in(analyzer, read_texts(texts), threads)
        if self._settings.terms is None:
            self.terms = _public(discover(analyzer, self.tags, threads, rejoin=True))
            self.terms += _public(spellings.coded_names(self.tags.text))
        if self._settings.terms != []:
            cutter, text = unfiltered(analyzer, hmm=False), "\n".join(texts)
            latin = "\n".join(spellings.ASCII.findall(text))
            words = dict(count_rows(cutter._recipe, read_texts(latin), threads).most_common())
            stop_words = analyzer.options.stop_words
            self.terms += _public(spellings.spaced_spellings(latin, words, stop_words))
            self._spread = spellings.spread_words(texts)
            runs = _public([*spellings.runs_in(text), *self._spread, *self._spread.values()])
            runs += spellings.torn_denials(text) if analyzer.options.negation else []
        # A name that the dictionary lacks is a term, and so is the user's to leave out.
        known, terms = analyzer.tokenizer.FREQ, set(self.terms)
        found = self._settings.terms is None
        names = {w: n for w, n in self.tags.names.items() if found or w in terms or known.get(w)}
        self.analyzer = with_terms(with_names(analyzer, names), self.terms + runs)

    def _join_and_merge(self) -> dict[str, int]:
        """Gives the number of texts that have each word."""
        analyzer, options, chosen = self.analyzer, self.analyzer.options, self._chosen
        tags = self.tags if self._settings.terms != [] and not options.search else None
        joined: list[str] = []
        for _ in range(JOINING_ROUNDS):
            counts = _document_counts(analyzer, self.originals, self._threads)
            if tags is None:
                break
            joiner = Joiner(analyzer, tags, chosen, self._threads)
            if not (found := _public(joiner.terms(self.originals, counts, self._settings))):
                break
            analyzer = with_terms(analyzer, found)
            joined += found
        spelled = dict.fromkeys(joined, 0) | dict(counts.combined().most_common())
        for spelling, word in self._spread.items():
            spelled[word] = spelled.get(word, 0) + spelled.pop(spelling, 0)
        variants = spellings.variants(spelled, chosen, options.negation)
        variants |= {spelling: variants.get(word, word) for spelling, word in self._spread.items()}
        variants = {
            word: variants[word] for word in _public(variants) if not is_private(variants[word])
        }
        self.analyzer = analyzer._with_variants(variants)
        self.terms = list(dict.fromkeys(self.terms + joined))
        return spelled

    def _vague_words(self, given: Analyzer, having: Mapping[str, int]) -> Collection[str]:
        """They go with the built-in stop words, so there are none without those, or with `pos`."""
        options, tags = given.options, self.tags
        if tags is None or "zh" not in options.stop_words.built_in or options.pos is not None:
            return ()
        labels = form_labels(chain.from_iterable(self.originals.values()), having, tags)
        labels |= masked_names(having)
        labels.difference_update(self._settings.terms or ())
        words = having.keys() - {*self.terms, *self._spread.values(), *tags.names}
        return VagueWords(words, labels, tags, given, self._chosen)


def _public(words: Iterable[str]) -> list[str]:
    """Without phone numbers and the like, since a result holds its terms and may be shared."""
    return [word for word in words if not is_private(word)]


def _document_counts(analyzer: Analyzer, sample: Sample, threads: int | None) -> GroupedCounts:
    if analyzer.options.ngrams != (1, 1):
        analyzer = analyzer.replace(ngrams=1)
    return count_groups(analyzer._recipe, rows_of(sample), threads, documents=True)
