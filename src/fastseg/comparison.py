"""What sets each group of texts apart from the others."""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from itertools import islice
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from fastseg._base.threads import thread_count
from fastseg._display import notebook, text
from fastseg._display.plots.panels import Bar, Panel
from fastseg._engine import frames
from fastseg._engine.left_out import LeftOut, groups_with
from fastseg._engine.source import source_of
from fastseg._files import pickles
from fastseg._files.headings import label_columns
from fastseg._methods.comparing import groups
from fastseg._methods.comparing.defaults import DEFAULTS, starting_analyzer
from fastseg._methods.comparing.settings import FDR, Settings, read_terms
from fastseg._wordlists.lists import WordList
from fastseg.analyzer import Analyzer, AnalyzerKeywords
from fastseg.options import Options

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fastseg._display.captions import Language
    from fastseg._display.plots.canvas import File
    from fastseg._display.report import Row, Uses
    from fastseg._methods.comparing.tables import Table

__all__ = ["DEFAULTS", "FDR", "Comparison", "DistinctiveWord", "compare"]


class DistinctiveWord(NamedTuple):
    word: str
    score: float  # the log-likelihood ratio
    share: float  # of the group's texts, those that have the word
    share_elsewhere: float  # the same in the groups that it is compared with, together


class _Details(NamedTuple):
    """The rest of a Comparison. One from a release that didn't store a field has its default."""

    opinions: Comparison | None = None
    analyzer: Analyzer | None = None
    fdr: float = 1.0
    left_out: LeftOut = LeftOut()
    names: Sequence[Any] = ()
    within: tuple[int, ...] = ()  # which parts of a label are values of `within`
    texts_with: Mapping[str, dict[Any, int]] = {}  # for each word shown, its count in each group
    passing: Mapping[Any, int] = {}  # how many words passed in each group, beyond `top` too
    leads: Mapping[Any, Sequence[Row]] = {}  # under a short list, the words with weaker evidence
    untested: Mapping[Any, int] = {}  # the sizes of the groups that aren't in `documents`
    uses: Mapping[Any, dict[str, Uses]] = {}  # of each group's words, if they were asked for
    files: Sequence[str] = ()  # without their folders, since a report is handed on
    columns: Sequence[str] = ()
    where: Sequence[str] = ()
    skipped: Sequence[str] = ()


class Comparison(Mapping[Any, list[DistinctiveWord]], frames.Tabular):
    """Each label's distinctive words, best first.

    Attributes:
        documents: The number of texts in each group.
        terms: The words that were added to the dictionary's.
        opinions: A Comparison of the opinions, such as 房间 小; or None if none were sought.
        analyzer: What cut the texts, with the terms and the merged spellings.
        fdr: The false discovery rate that the words passed.
        left_out: The blank rows and the copies, and the groups that have nothing to show.
        names: Of the columns that gave a label its parts, or None for one without a name.
    """

    def __init__(
        self,
        words: Mapping[Any, Iterable[Iterable[Any]]],
        documents: Mapping[Any, int],
        terms: Iterable[str] = (),
        **details: Any,
    ) -> None:
        self._words = {label: [*map(DistinctiveWord._make, rows)] for label, rows in words.items()}
        self.documents, self.terms = dict(documents), list(terms)
        self._details = own = _Details(**details)
        self.analyzer, self.fdr, self.left_out = own.analyzer, own.fdr, own.left_out
        self.names, self.opinions = list(own.names), own.opinions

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
        said = islice((self._listed_opinions() or {}).items(), notebook.MAX_GROUPS)
        below = [notebook.shares(x, self.documents[x], rows, "opinion") for x, rows in said if rows]
        html = notebook.side_by_side(tables, len(self))
        return html + notebook.side_by_side(below, len(below)) if below else html

    def _remarks(self) -> list[str]:
        """Names the groups that have enough texts, and yet no word to show."""
        explained = {*self.left_out.too_few, *self.left_out.no_words}
        alike = [label for label, words in self.items() if not words and label not in explained]
        cause = "no word that is commoner than elsewhere" + " beyond chance" * (self.fdr < 1)
        return [groups_with(cause, alike)] if alike else []

    def _table(self) -> tuple[frames.Columns, frames.Columns]:
        rows = [row for words in self.values() for row in words]
        columns = {name: [row[i] for row in rows] for i, name in enumerate(DistinctiveWord._fields)}
        labels = [label for label, words in self.items() for _ in words]
        return columns, label_columns(labels, self.names, columns)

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
            names=self.names,
            within=self._details.within,
            language=language,
        )

    def to_html(
        self, path: File, title: str | None = None, language: Language | None = None
    ) -> None:
        """Writes a report: one web page, which opens offline. `examples=` gives it excerpts."""
        from fastseg._display import report
        from fastseg._methods.comparing.evidence import MIN_TEXTS

        options = Options() if self.analyzer is None else self.analyzer.options
        report.save(path, self, options, MIN_TEXTS, title, language)

    def _listed_opinions(self) -> Comparison | None:
        """None if no group has any, as with lists of skills."""
        return self.opinions if self.opinions and any(self.opinions.values()) else None

    def __getstate__(self) -> dict[str, Any]:
        return pickles.state(
            words={label: list(map(tuple, rows)) for label, rows in self.items()},
            documents=self.documents,
            terms=self.terms,
            **self._details._asdict() | {"left_out": self.left_out._asdict()},
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        details = {name: state[name] for name in _Details._fields if name in state}
        details["left_out"] = LeftOut(**state.get("left_out", {}))
        Comparison.__init__(self, state["words"], state["documents"], state["terms"], **details)


def compare(
    texts: Any,
    by: Any = None,
    top: int | None = 20,
    threads: int | None = None,
    *,
    within: Any = None,
    fdr: float = FDR,
    examples: int | None = None,
    min_group: int = 1,
    duplicates: bool | None = None,
    terms: WordList | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Comparison:
    """Finds the texts' terms, counts the texts that have each word, and ranks each group's words.

    Args:
        texts: A column or any iterable, which is read once; or a Corpus with groups.
        by: A label for each text, or a list of such columns.
        top: How many words to give for each group. None gives all the significant ones.
        within: Labels as for `by`. Groups are compared only inside each of its values, and each
            group's label is a tuple that has that value first. For a Corpus, give a column's name.
        fdr: The false discovery rate that a word must pass. 1 lists every commoner word.
        examples: How many excerpts to keep of each word, for `to_html`. With any number, even 0,
            the words that go with it are kept too.
        min_group: Groups with fewer texts are left out, but still count as elsewhere.
        duplicates: By default a long text counts once in each group that repeats it. True counts
            every copy, and False counts a short text once too.
        terms: A word list to use in place of the terms that would be found. [] means none.
        analyzer: Cuts the texts, with `options` over its own.
        options: As for `Analyzer`, but by default with `model="general"`, `social`, `lowercase`,
            `negation` and `numbers=False`. `stop_words` add to "zh" and "en", and `drop` to "url"
            and "email"; None turns either off. `opinions=True` compares only the opinions, and
            False only the words.
    """
    # These bring NumPy, which would slow every command's start.
    from fastseg._methods.comparing import uses
    from fastseg._methods.comparing.study import Study
    from fastseg._methods.comparing.tables import LocalTable

    uses.check_examples(index(examples or 0))
    analyzer = starting_analyzer(analyzer, options)
    source = source_of(texts, by, analyzer, threads, within=within)
    if len(source.names) == len(source.within):
        if not source.files:
            raise TypeError("by takes a label for each text, since compare needs groups")
        raise ValueError("compare needs groups, so give `by=`, `by_sheet=True` or `by_file=True`")
    settings = Settings(
        top=top,
        fdr=fdr,
        min_group=min_group,
        duplicates=duplicates,
        terms=read_terms(terms, options.get("encoding")),
        within=source.within,
        opinions=options.get("opinions") is not False,
    )
    threads = thread_count(threads)
    with source, Study(analyzer, source.rows(every_row=True), settings, threads) as study:
        result = _result(
            LocalTable(study, source, settings, threads),
            settings,
            examples,
            names=tuple(source.names),
            **source.origin(),
        )
    source.report(result.left_out, stacklevel=2, others=result._remarks())
    return result


def _result(table: Table, settings: Settings, examples: int | None, **details: Any) -> Comparison:
    """This is where Spark's comparison is made too."""
    sizes = table.sizes

    def compared(analyzer: Analyzer, opinions: Comparison | None = None) -> Comparison:
        verdict, texts_with, no_words = table.test(analyzer)
        lost = groups.lost(sizes, no_words, verdict.words, settings)
        return Comparison(
            verdict.words,
            {label: sizes[label] for label in verdict.words},
            table.fit.terms,
            opinions=opinions,
            analyzer=analyzer,
            fdr=settings.fdr,
            left_out=lost._replace(
                blank=table.blank, copies=table.copies, no_text=lost.no_text + table.empty_groups
            ),
            within=settings.within,
            texts_with=texts_with,
            passing=verdict.passing,
            leads={label: list(map(tuple, rows)) for label, rows in verdict.leads.items() if rows},
            untested={label: n for label, n in sizes.items() if n and label not in verdict.words},
            uses={} if examples is None else table.uses(analyzer, verdict, examples),
            **details,
        )

    analyzer = table.fit.analyzer
    options = analyzer.options
    if not settings.opinions or options.opinions or not options._uses_dictionary:
        return compared(analyzer)
    return compared(analyzer, compared(table.fit.for_opinions()))
