"""What sets each group of texts apart from the others."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from fastseg._analysis.forms import WORDS
from fastseg._base.threads import thread_count
from fastseg._core.pipeline.rows import Rows
from fastseg._display import notebook, text
from fastseg._display.plots.panels import Bar, Panel
from fastseg._engine import frames
from fastseg._engine.left_out import LeftOut, groups_with, notes, warn_of_lost_groups
from fastseg._engine.rows import label_columns, names_of, read_columns
from fastseg._files import pickles
from fastseg._methods.comparing import evidence, groups
from fastseg._methods.comparing.defaults import starting_analyzer
from fastseg._methods.comparing.settings import FDR, Settings
from fastseg._wordlists.lists import WordList
from fastseg.analyzer import Analyzer, AnalyzerKeywords
from fastseg.counts import count_groups

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fastseg._display.captions import Language
    from fastseg._display.plots.canvas import File
    from fastseg._display.report import Filters, Uses

__all__ = ["Comparison", "DistinctiveWord", "compare"]


class DistinctiveWord(NamedTuple):
    word: str
    score: float  # the log-likelihood ratio
    share: float  # of the group's texts, those that have the word
    share_elsewhere: float  # the same in the groups that it is compared with, together


class Comparison(Mapping[Any, list[DistinctiveWord]], frames.Tabular):
    """Each label's distinctive words, best first.

    Attributes:
        documents: The number of texts in each group.
        terms: The words that were added to the dictionary's.
        analyzer: What cut the texts, with the terms and the merged spellings.
        fdr: The false discovery rate that the words passed.
        left_out: The blank rows and the copies, and the groups that have nothing to show.
    """

    def __init__(
        self,
        words: Mapping[Any, Iterable[Iterable[Any]]],
        documents: Mapping[Any, int],
        terms: Iterable[str] = (),
    ) -> None:
        self._words = {label: [*map(DistinctiveWord._make, rows)] for label, rows in words.items()}
        self.documents, self.terms = dict(documents), list(terms)
        # The rest stay so in a result from a release that didn't store them.
        self.analyzer: Analyzer | None = None
        self.fdr = 1.0
        self.left_out = LeftOut()
        self._texts_with: dict[str, dict[Any, int]] = {}  # a listed word's count in each group
        self._passing: dict[Any, int] = {}  # how many words passed in each group, beyond `top` too
        self._untested: dict[Any, int] = {}  # the sizes of the groups that aren't in `documents`
        self._within: tuple[int, ...] = ()  # which parts of a label are values of `within`
        self._names: tuple[str | None, ...] = ()  # of the columns that gave a label its parts
        self._uses: dict[Any, dict[str, Uses]] = {}  # of each group's words, if they were asked for

    def __getitem__(self, label: Hashable) -> list[DistinctiveWord]:
        return self._words[label]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._words)

    def __len__(self) -> int:
        return len(self._words)

    def __repr__(self) -> str:
        def some(words: list[DistinctiveWord]) -> str:
            return " ".join(
                [text.visible(row.word) for row in words[:5]] + ["..."] * (len(words) > 5)
            )

        shown = [f"{label!r}: {some(words)}" for label, words in islice(self.items(), 10)]
        return f"<Comparison {'; '.join(shown + ['...'] * (len(self) > 10))}>"

    def _repr_html_(self) -> str:
        shown = islice(self.items(), notebook.MAX_GROUPS)
        tables = [notebook.shares(label, self.documents[label], words) for label, words in shown]
        return notebook.side_by_side(tables, len(self))

    def _reorder(self, labels: Iterable[Any]) -> None:
        self._words = {label: self._words[label] for label in labels}
        self.documents = {label: self.documents[label] for label in self._words}

    def _notes(self, unit: str = "row") -> list[str]:
        """What was left out, and why a group has no words."""
        explained = {*self.left_out.too_few, *self.left_out.no_words}
        alike = [label for label, words in self.items() if not words and label not in explained]
        cause = "no word that is commoner than elsewhere" + " beyond chance" * (self.fdr < 1)
        return notes(self.left_out, unit, (), [groups_with(cause, alike)] if alike else [])

    def _table(self) -> tuple[frames.Columns, list[Any]]:
        rows = [row for words in self.values() for row in words]
        columns = {name: [row[i] for row in rows] for i, name in enumerate(DistinctiveWord._fields)}
        return columns, [label for label, words in self.items() for _ in words]

    def plot(
        self,
        path: File | None = None,
        top: int | None = None,
        *,
        cloud: bool = False,
        font: File | None = None,
        language: Language | None = None,
    ) -> Figure:
        """Draws each word's share in its group beside its share elsewhere, and saves to `path`."""
        from fastseg._display.plots import ranked

        top = ranked.words_wanted(max([1, *map(len, self.values())]) if top is None else top, cloud)
        panels = [
            Panel(label, size, size, [Bar(*row) for row in self[label][:top]])
            for label, size in self.documents.items()
        ]
        return ranked.draw(
            panels,
            "share",
            path,
            cloud=cloud,
            font=font,
            names=self._names,
            within=self._within,
            language=language,
        )

    def to_html(
        self, path: File, title: str | None = None, language: Language | None = None
    ) -> None:
        """Writes a report: one web page, which opens offline. `examples=` gives it excerpts."""
        self._save_report(path, title, language)

    def _save_report(
        self,
        path: File,
        title: str | None,
        language: Language | None,
        files: Sequence[str] = (),
        columns: Sequence[str] = (),
    ) -> None:
        from fastseg._display import report

        findings = report.Findings(
            words=self,
            passing=self._passing,
            sizes=self.documents | self._untested,
            names=self._names,
            within=self._within,
            texts_with=self._texts_with,
            uses=self._uses,
            fdr=self.fdr,
            min_texts=evidence.MIN_TEXTS,
            filters=self._filters(),
            left_out=self.left_out._asdict(),
            files=files,
            columns=columns,
        )
        report.save(path, findings, title, language)

    def _filters(self) -> Filters:
        from fastseg._display.report import Filters

        if self.analyzer is None:
            return Filters()
        options = self.analyzer.options
        return Filters(options.only, options.pos, options.min_length, len(options.stop_words.own))

    def __getstate__(self) -> dict[str, Any]:
        return pickles.state(
            words={label: list(map(tuple, rows)) for label, rows in self.items()},
            documents=self.documents,
            terms=self.terms,
            left_out=self.left_out._asdict(),
            **{name: getattr(self, attribute) for name, attribute in _STORED.items()},
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        Comparison.__init__(self, state["words"], state["documents"], state["terms"])
        self.left_out = LeftOut(**state.get("left_out", {}))
        for name in _STORED.keys() & state.keys():
            setattr(self, _STORED[name], state[name])


# The attributes that a pickle holds as they are, by their names in it.
_STORED = {
    name.lstrip("_"): name
    for name in (
        "analyzer",
        "fdr",
        "_texts_with",
        "_passing",
        "_untested",
        "_within",
        "_names",
        "_uses",
    )
}


def compare(
    texts: Any,
    by: Any,
    top: int | None = 20,
    threads: int | None = None,
    *,
    within: Any = None,
    fdr: float = FDR,
    examples: int = 0,
    min_group: int = 1,
    duplicates: bool | None = None,
    terms: WordList | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Comparison:
    """Finds the texts' terms, counts the texts that have each word, and ranks each group's words.

    Args:
        texts: A column or any iterable, which is read once.
        by: A label for each text, or a list of such columns.
        top: How many words to give for each group. None gives all that pass the floor.
        within: Labels as for `by`. Groups are compared only inside each of its values, and each
            group's label is a tuple that starts with that value.
        fdr: The false discovery rate that a word must pass. 1 lists every commoner word.
        examples: How many excerpts to keep of each word, for `to_html`. With any, the words that
            go with it are kept too.
        min_group: Groups with fewer texts are left out, but still count as elsewhere.
        duplicates: By default a long text counts once in each group that repeats it. True counts
            every copy, and False counts a short text once too.
        terms: A word list to use in place of the terms that would be found. [] means none.
        analyzer: Cuts the texts, with `options` over its own.
        options: As for `Analyzer`, but by default with `model="general"`, `social`, `lowercase`,
            `negation` and `numbers=False`. `stop_words` add to "zh" and "en", and `drop` to "url"
            and "email"; None turns either off.
    """
    if by is None:
        raise TypeError("by takes a label for each text, since compare needs groups")
    strata = [] if within is None else label_columns(within, "within")
    columns = [*strata, *label_columns(by)]
    settings = Settings(
        top=top,
        fdr=fdr,
        min_group=min_group,
        duplicates=duplicates,
        terms=_read_terms(terms, options.get("encoding")),
        within=tuple(range(len(strata))),
    )
    analyzer = starting_analyzer(analyzer, options)
    names = names_of(columns)
    rows = read_columns(texts, columns)
    result = _compare_rows(analyzer, rows, settings, threads, names, index(examples) or None)
    warn_of_lost_groups(result.left_out, stacklevel=2)
    return result


def _read_terms(source: Any, encoding: str | None) -> list[str] | None:
    return None if source is None else list(WORDS.read(source, encoding))


def _compare_rows(
    analyzer: Analyzer,
    rows: Iterable[Rows],
    settings: Settings,
    threads: int | None,
    names: Sequence[Any] = (),
    examples: int | None = None,
) -> Comparison:
    """`compare`, for labelled rows. `names` are those of the labels' columns.

    With 0 `examples` the words' companions are still gathered, and with None they aren't.
    """
    # These bring NumPy, which would slow every command's start.
    from fastseg._methods.comparing import uses
    from fastseg._methods.comparing.study import Study

    uses.check_examples(examples or 0)
    threads = thread_count(threads)
    with Study(analyzer, rows, settings, threads) as study:
        counts = count_groups(study.analyzer._recipe, study.rows, threads, documents=True)
        sizes = {label: group.size for label, group in counts.items()}
        chosen = {label: counts[label] for label in groups.comparable(sizes, settings)}
        strata = evidence.strata_of(counts, settings)
        words, passing = evidence.distinctive_words(chosen, strata, settings)
        no_words = [label for label, group in counts.items() if group.size and not group]
        left_out = groups.lost(sizes, no_words, words, settings)
        left_out = left_out._replace(blank=study.blank, copies=study.copies)
        result = _result(words, sizes, study.analyzer, study.terms, left_out, settings, names)
        alone = set(left_out.alone)
        compared = {label: group for label, group in counts.items() if label not in alone}
        result._texts_with, result._passing = groups.texts_with(_listed(result), compared), passing
        if examples is not None:
            listed = {
                label: {row.word: counts[label][row.word] for row in found}
                for label, found in words.items()
            }
            result._uses = uses.gather(
                study.analyzer, study.rows.__iter__, listed, examples, threads
            )
    return result


def _result(
    words: Mapping[Any, list[evidence.Found]],
    sizes: Mapping[Any, int],
    analyzer: Analyzer,
    terms: list[str],
    left_out: LeftOut,
    settings: Settings,
    names: Sequence[Any],
) -> Comparison:
    result = Comparison(words, {label: sizes[label] for label in words}, terms)
    result.analyzer, result.left_out = analyzer, left_out
    result.fdr, result._within = settings.fdr, settings.within
    result._names = tuple(names)
    result._untested = {label: size for label, size in sizes.items() if size and label not in words}
    return result


def _listed(result: Comparison) -> list[str]:
    return list(dict.fromkeys(row.word for rows in result.values() for row in rows))
