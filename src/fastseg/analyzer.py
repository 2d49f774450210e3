"""One immutable, picklable recipe for turning text into words."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Any, Self, Unpack, cast, overload

from fastseg._base.keywords import check_names, spell_out
from fastseg._core.dictionary.live_dictionary import LiveDictionary
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.sinks import words
from fastseg._engine import parallel, word_columns
from fastseg._engine.source import Files, source_of
from fastseg._engine.stages import build_recipe, check_tags
from fastseg._files import pickles
from fastseg._files.cells import text_to_cut
from fastseg._wordlists.lists import WordLists, sources_in
from fastseg.counts import GroupedCounts, WordCounter, count_groups, count_rows
from fastseg.options import FORMS, OptionKeywords, Options
from fastseg.tokenizer import Tokenizer, dt

__all__ = ["Analyzer", "count"]


class AnalyzerKeywords(OptionKeywords, total=False):
    """What every function that cuts takes beside `analyzer=`."""

    tokenizer: Tokenizer | None
    user_dict: WordLists | None


class Analyzer:
    """Cuts a text, then filters its words. Calling it gives the words of one text.

    Args:
        tokenizer: Its dictionary as it is now, by default `fastseg.dt`'s.
        user_dict: Entries in jieba's format, which compete by frequency.
        encoding: Of the word lists' files, if it isn't to be detected.
        options: The fields of `Options`.
    """

    __slots__ = ("_dictionary", "_dumped_options", "_options", "_recipe", "_tagging", "_variants")

    def __init__(
        self,
        tokenizer: Tokenizer | None = None,
        *,
        user_dict: WordLists | None = None,
        **options: Unpack[OptionKeywords],
    ) -> None:
        check_names(options, [*FORMS, "encoding"])
        own = _with_user_words(dt if tokenizer is None else tokenizer, user_dict, options)
        self._build(own, Options(**options))
        if self._options.pos is not None:
            check_tags(self._options.pos, self._recipe)

    def _build(self, dictionary: LiveDictionary, options: Options, variants: bytes = b"") -> None:
        self._dictionary, self._options, self._variants = dictionary, options, variants
        self._recipe = build_recipe(dictionary, options)
        if variants:  # which are kept as they are pickled
            self._recipe.merge_variants(dict(pickles.load(variants)))
        self._dumped_options: bytes | None = None
        self._tagging: Recipe | None = None

    @property
    def options(self) -> Options:
        return self._options

    @property
    def tokenizer(self) -> Tokenizer:
        """A new Tokenizer with this Analyzer's dictionary."""
        return Tokenizer._over(self._dictionary.copy())

    def replace(
        self,
        tokenizer: Tokenizer | None = None,
        *,
        user_dict: WordLists | None = None,
        **options: Unpack[OptionKeywords],
    ) -> Self:
        """A new Analyzer, which differs from this one in what is given.

        `user_dict` adds to this one's dictionary, or to the `tokenizer` that takes its place.
        """
        check_names(options, [*FORMS, "encoding"])
        dictionary = self._dictionary
        if tokenizer is not None or user_dict is not None:
            base = self.tokenizer if tokenizer is None else tokenizer
            dictionary = _with_user_words(base, user_dict, options)
        twin = object.__new__(type(self))
        twin._build(dictionary, replace(self._options, **cast(Any, options)), self._variants)
        if twin.options.pos is not None and ("pos" in options or tokenizer is not None):
            check_tags(twin.options.pos, twin._recipe)
        return twin

    def _with_variants(self, variants: Mapping[str, str]) -> Self:
        """A new Analyzer that gives these words, once they are cut and filtered, as others."""
        earlier = dict(pickles.load(self._variants or b"[]"))
        merged = {old: variants.get(new, new) for old, new in earlier.items()} | dict(variants)
        dumped = pickles.dump(sorted(merged.items())) if merged else b""
        twin = object.__new__(type(self))
        twin._build(self._dictionary, self._options, dumped)
        return twin

    def __repr__(self) -> str:
        """The options that aren't at their defaults."""
        pairs = ((name, getattr(self._options, name)) for name in FORMS)
        shown = (f"{name}={value!r}" for name, value in pairs if value != getattr(Options, name))
        return f"Analyzer({', '.join(shown)})"

    def __call__(self, text: Any) -> list[str]:
        """The words of one text. A missing value has none."""
        return words.words(self._recipe, text if type(text) is str else text_to_cut(text) or "")

    def tag(self, text: Any) -> list[tuple[str, str]]:
        """(word, tag) for each word. With `split="jieba"`, the words and tags are `posseg`'s."""
        if self._tagging is None:
            tags_already = self._options.pos is not None or self._options.names
            self._tagging = (self if tags_already else self._with_tags())._recipe
        return words.tagged_words(self._tagging, text_to_cut(text) or "")

    def _with_tags(self) -> Self:
        """A new Analyzer whose recipe tags its words."""
        if not self._options._uses_dictionary:
            raise ValueError('tags need split="words" or "jieba"')
        return self.replace(pos=self._options.pos or "*", names=self._options._joins_names)

    def locate(self, text: Any) -> list[tuple[str, int, int]]:
        """(word, start, end) for each word. `text[start:end]` is the word as it was typed."""
        return words.located_words(self._recipe, text_to_cut(text) or "")

    def batch(self, texts: Any, threads: int | None = None) -> list[list[str]]:
        """The words of each text."""
        return parallel.word_lists(self._recipe, texts, threads)

    def column(
        self,
        column: Any,
        join: str | None = None,
        threads: int | None = None,
        *,
        arrow: bool = False,
    ) -> Any:
        """The words of each cell, or those joined by `join`, in the same kind of column.

        It takes a pandas, Polars or Arrow column, or a list. Missing cells stay missing. A pandas
        Series gets Python lists, or with `arrow` Arrow's, which are quicker and smaller.
        """
        return word_columns.cut_column(self._recipe, column, join, threads, arrow=arrow)

    @overload
    def count(
        self, texts: Files, by: None = None, threads: int | None = None, *, documents: bool = False
    ) -> Any: ...  # a Corpus may have groups or not

    @overload
    def count(
        self, texts: Any, by: None = None, threads: int | None = None, *, documents: bool = False
    ) -> WordCounter: ...

    @overload
    def count(
        self, texts: Any, by: Iterable[Any], threads: int | None = None, *, documents: bool = False
    ) -> GroupedCounts: ...

    def count(
        self, texts: Any, by: Any = None, threads: int | None = None, *, documents: bool = False
    ) -> WordCounter | GroupedCounts:
        """Counts the words of one string, an iterable of strings, a column or a Corpus.

        `by` gives a label for each text, and each label gets its own counts. With `documents`,
        a word counts once for each text that has it.
        """
        return count_texts(self, texts, by, threads, documents)

    def __getstate__(self) -> dict[str, Any]:
        # A pool pickles its function again for every chunk.
        self._dumped_options = self._dumped_options or pickles.dump(self._options._stored())
        return pickles.state(
            dictionary=pickles.dump_dictionary(self._dictionary),
            options=self._dumped_options,
            variants=self._variants,
        )

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        dictionary = state["vocabulary" if state["format"] == 1 else "dictionary"]
        built = _restored(dictionary, state["options"], state.get("variants", b""))
        for name in Analyzer.__slots__:
            setattr(self, name, getattr(built, name))


def analyzer_for(analyzer: Analyzer | None, options: AnalyzerKeywords, **defaults: Any) -> Analyzer:
    """What a function cuts with: its keywords, over its `analyzer=` or else over `defaults`."""
    if analyzer is None:
        return Analyzer(**{**defaults, **options})
    if not isinstance(analyzer, Analyzer):
        raise TypeError(f"expected a fastseg.Analyzer, not {type(analyzer).__name__}")
    return analyzer.replace(**options) if options else analyzer


def _with_user_words(
    tokenizer: Tokenizer, user_dict: WordLists | None, options: OptionKeywords
) -> LiveDictionary:
    if not isinstance(tokenizer, Tokenizer):
        raise TypeError(f"expected a fastseg.Tokenizer, not {type(tokenizer).__name__}")
    own = tokenizer.copy()
    for source in () if user_dict is None else sources_in(user_dict):
        own.load_userdict(source, encoding=options.get("encoding"))
    return own._live_dictionary


@lru_cache(pickles.RESTORED)
def _restored(dictionary: bytes, options: bytes, variants: bytes) -> Analyzer:
    built, read = object.__new__(Analyzer), Options.from_stored(pickles.load(options))
    built._build(pickles.load_dictionary(dictionary), read, variants)
    built._dumped_options = options
    return built


spell_out(Analyzer.__init__, Options)


@overload
def count(
    texts: Files,
    by: None = None,
    threads: int | None = None,
    *,
    documents: bool = False,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> Any: ...  # a Corpus may have groups or not


@overload
def count(
    texts: Any,
    by: None = None,
    threads: int | None = None,
    *,
    documents: bool = False,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> WordCounter: ...


@overload
def count(
    texts: Any,
    by: Iterable[Any],
    threads: int | None = None,
    *,
    documents: bool = False,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> GroupedCounts: ...


def count(
    texts: Any,
    by: Any = None,
    threads: int | None = None,
    *,
    documents: bool = False,
    analyzer: Analyzer | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> WordCounter | GroupedCounts:
    """`Analyzer.count`, with `options` over those of `analyzer`, or of a new Analyzer."""
    return count_texts(analyzer_for(analyzer, options), texts, by, threads, documents)


def count_texts(
    analyzer: Analyzer,
    texts: Any,
    by: Any,
    threads: int | None,
    documents: bool,
    with_sizes: bool = True,
) -> WordCounter | GroupedCounts:
    """With `only`, a group's `size` takes a second cut of its texts, which a command may save."""
    counts: WordCounter | GroupedCounts
    with source_of(texts, by, analyzer, threads) as source:
        rows = source.rows(per_row=documents, every_row=True)
        if source.names:
            is_partial = with_sizes and not documents and analyzer.options.only is not None
            unlimited = analyzer.replace(only=None)._recipe if is_partial else None
            groups = count_groups(analyzer._recipe, rows, threads, documents, unlimited)
            counts = GroupedCounts._adopt(groups, source)
        else:
            counts = count_rows(analyzer._recipe, rows, threads, documents)
    source.report(counts.left_out, stacklevel=3)
    return counts
