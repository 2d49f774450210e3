"""What a pile of texts is about: its subjects, its names, what goes together, and what changes."""

from __future__ import annotations

from dataclasses import dataclass, field
from operator import index
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from fastseg._base.threads import thread_count
from fastseg._display import notebook, summary_tables, text
from fastseg._engine import frames
from fastseg._engine.left_out import LeftOut
from fastseg._engine.source import source_of
from fastseg._files import pickles
from fastseg._methods.comparing.defaults import starting_analyzer
from fastseg._methods.comparing.settings import Settings, read_terms
from fastseg._wordlists.lists import WordList
from fastseg.analyzer import Analyzer, AnalyzerKeywords

if TYPE_CHECKING:
    from matplotlib.figure import Figure

    from fastseg._display.captions import Language
    from fastseg._display.plots.canvas import File

__all__ = ["Name", "Pair", "Subject", "Summary", "Trend", "summarize"]

TOP = 30


class Subject(NamedTuple):
    word: str
    texts: int  # that have it
    share: float
    opinions: list[tuple[str, int]]  # what is said of it, and in how many texts


class Name(NamedTuple):
    word: str
    uses: int
    texts: int


class Pair(NamedTuple):
    first: str
    second: str
    texts: int  # that have both
    strength: float  # Jaccard's index: their share of the texts that have either


class Trend(NamedTuple):
    word: str
    score: float  # the Cochran-Armitage statistic, which is negative for a falling word
    rates: dict[Any, float]  # each period's uses in 10,000 words


_ROWS: dict[str, Any] = {
    "subjects": Subject,
    **dict.fromkeys(("people", "places", "organizations"), Name),
    "pairs": Pair,
    **dict.fromkeys(("rising", "falling"), Trend),
}


@dataclass(kw_only=True, repr=False)
class Summary:
    """Each part is a list of named tuples, best first.

    Attributes:
        documents: The number of texts.
        periods: The labels that have text, earliest first.
        unit: "paragraph" or "sentence" if a few long texts were taken by those, or else None.
        left_out: The numbers of blank rows and of copies.
        analyzer: What cut the texts, with their terms and names.
    """

    subjects: list[Subject]
    people: list[Name]
    places: list[Name]
    organizations: list[Name]
    pairs: list[Pair]
    rising: list[Trend]
    falling: list[Trend]
    documents: int
    periods: list[Any]
    unit: str | None
    left_out: LeftOut
    analyzer: Analyzer = field(compare=False)
    _shown: summary_tables.Shown

    def __post_init__(self) -> None:
        for part, kind in _ROWS.items():
            setattr(self, part, [*map(kind._make, getattr(self, part))])

    def __repr__(self) -> str:
        words = map(text.visible, [*self._shown.cloud][:10])
        return f"<Summary of {text.number_of_texts(self.documents)}: {' '.join(words)} ...>"

    def _repr_html_(self) -> str:
        return notebook.tables(summary_tables.for_reading(self))

    def to_pandas(self, part: str = "subjects") -> Any:
        """One part as a DataFrame. "opinions" has a row for each thing that is said."""
        return frames.data_frame({}, summary_tables.columns(self, part))

    def to_arrow(self, part: str = "subjects") -> Any:
        """The same as an Arrow table."""
        return frames.arrow_table({}, summary_tables.columns(self, part))

    def plot(
        self,
        path: File | None = None,
        part: str | None = None,
        top: int | None = None,
        *,
        cloud: bool = False,
        font: File | None = None,
        language: Language | None = None,
    ) -> Figure:
        """Draws `top` words, and saves the picture if given a path.

        Args:
            part: "subjects" for a cloud, "pairs" for a network, or "trends" for lines. By default
                it is the trends if there are periods, and otherwise the pairs.
            cloud: Makes "subjects" the default.
        """
        from fastseg._display.plots import summary_plots

        part = part or ("subjects" if cloud else "trends" if self.periods else "pairs")
        return summary_plots.draw(self, part, top, path, font, language)

    def to_html(
        self, path: File, title: str | None = None, language: Language | None = None
    ) -> None:
        """Writes a report: one web page, which opens offline. `examples=` gives it excerpts."""
        from fastseg._display import summary_page

        summary_page.save(path, self, title, language)

    def __getstate__(self) -> dict[str, Any]:
        parts = {part: [*map(tuple, getattr(self, part))] for part in _ROWS}
        details = {name: getattr(self, name)._asdict() for name in ("left_out", "_shown")}
        return pickles.state(fields=vars(self) | parts | details)

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        Summary.__init__(self, **state["fields"])
        self.left_out = LeftOut(**state["fields"]["left_out"])
        self._shown = summary_tables.Shown(**state["fields"]["_shown"])


def summarize(
    texts: Any,
    by: Any = None,
    top: int = TOP,
    threads: int | None = None,
    *,
    examples: int = 0,
    duplicates: bool | None = None,
    terms: WordList | None = None,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Summary:
    """Finds what some texts are about, with no labels and no word lists.

    Args:
        texts: One long string, a column or any iterable, which is read once; or a Corpus.
        by: A period for each text, such as its year, for the words that rise and fall.
        top: How many subjects, names of each kind, and rising and falling words to give.
        examples: How many excerpts to keep of each word, for `to_html`.
        duplicates, terms, analyzer, options: As for `compare`. With `only`, the subjects are
            those words, and `opinions=False` leaves out what is said of them.
    """
    # These bring NumPy, which would slow every command's start.
    from fastseg._methods.comparing import uses
    from fastseg._methods.comparing.study import Study
    from fastseg._methods.summarizing import long_texts
    from fastseg._methods.summarizing.findings import Findings

    uses.check_examples(index(examples))
    if index(top) < 1:
        raise ValueError(f"top must be at least 1, not {top}")
    analyzer = starting_analyzer(analyzer, options)
    if analyzer.options.opinions:  # a summary has them anyway, beside the words
        analyzer = analyzer.replace(opinions=False)
    if (only := analyzer.options.only) is not None:  # rates and opinions need the other words too
        analyzer = analyzer.replace(only=None, keep=(*analyzer.options.keep, *only))
    settings = Settings(duplicates=duplicates, terms=read_terms(terms, options.get("encoding")))
    with source_of(texts, by, analyzer, threads) as source:
        threads = thread_count(threads)
        rows, unit = long_texts.divided(source.rows(every_row=True))
        with Study(analyzer, rows, settings, threads) as study:
            found = Findings(study, only, top, options.get("opinions") is not False, threads)
            shown = summary_tables.Shown(
                texts=found.texts,
                cloud=found.cloud,
                uses=found.uses(examples),
                **source.origin(),
            )
    is_prose = source.files and not source.columns  # whose blank lines only part paragraphs
    summary = Summary(
        **found.parts,
        documents=found.size,
        periods=found.periods,
        unit=unit,
        left_out=LeftOut(blank=0 if is_prose else study.rows.blank, copies=study.rows.copies),
        analyzer=study.fit.analyzer,
        _shown=shown,
    )
    remarks = [f"the texts are few and long, so each {unit} is taken as one"] * bool(unit)
    source.report(summary.left_out, stacklevel=2, others=remarks + found.remarks())
    return summary
