"""Switches on the native stages that an Analyzer's options ask for."""

import re
import warnings
from collections.abc import Callable, Collection, Iterable

from fastseg._core.dictionary.live_dictionary import LiveDictionary
from fastseg._core.dictionary.respelling import respelled
from fastseg._core.normalizing import fold, fold_forms, fold_listed, fold_script
from fastseg._core.pipeline import segmenters
from fastseg._core.pipeline.analyzer_recipe import AnalyzerRecipe, ListedWords
from fastseg._core.pipeline.recipe import Recipe
from fastseg._core.sinks.words import words as cut
from fastseg._grammar import negation, opinions
from fastseg.options import Options

WORD_KINDS = ("name", "decimal", "url", "email", "emoji")
SOCIAL_KINDS = ("mention", "hashtag", "emoticon", "emoji")

Fold = Callable[[str], str]


def folding(options: Options) -> Fold:
    """Gives a word as it is cut and looked up."""
    return fold_listed if options.split == "words" else fold_script if options.simplify else str


class Spelling:
    """How the words of an Analyzer's lists are written for its native stages."""

    def __init__(self, options: Options) -> None:
        self.options, self._folded = options, folding(options)
        # A word is its own alias, so that it comes out in one spelling however it was typed.
        self._aliases = {word: word for _, word in options.synonyms} | dict(options.synonyms)
        self.synonyms = {self.key(alias): word for alias, word in self._aliases.items()}

    def listed_words(self, cutter: Recipe) -> list[str]:
        """Keep words, `only`, synonyms and stop phrases are all matched alike."""
        options = self.options
        return [*options.keep, *(options.only or ()), *self._aliases, *self._stop_phrases(cutter)]

    def _stop_phrases(self, cutter: Recipe) -> list[str]:
        """The stop words that would leave a word behind, because `cutter` takes them apart."""
        options, own = self.options, sorted(self.options.stop_words.own)
        if options.split == "jieba":  # its cut stays jieba's, but for what is plainly a phrase
            return [word for word in own if " " in word or "/" in word.strip("/")]
        if options.split != "words" or not own:
            return []
        stops = self.stop_keys(own)

        def stays(piece: str) -> bool:
            is_word = options.punctuation or any(map(str.isalnum, piece))
            return is_word and self.key(piece) not in stops

        return [word for word in own if len(word) > 1 and any(map(stays, cut(cutter, word)))]

    def key(self, word: str) -> str:
        """As a token is looked up."""
        return self._folded(word).lower()

    def resolved(self, words: Iterable[str]) -> list[tuple[str, str]]:
        """Each word as it is matched, and the key of the word that it comes out as."""
        pairs = []
        for word in map(self._folded, words):
            key = word.lower()
            form = word if key == word else self._lowered(word)
            pairs.append((form, self.key(self.synonyms[key]) if key in self.synonyms else key))
        return pairs

    def _lowered(self, word: str) -> str:
        """A character at a time, as text is matched: `lower` looks ahead, and makes two of İ."""
        any_script = self.options.split == "words"
        return "".join(char.lower()[0] if any_script or char.isascii() else char for char in word)

    def stop_keys(self, words: Iterable[str]) -> set[str]:
        keys = set(map(self.key, words))
        if self.options.split == "words":  # with either kind of apostrophe
            return {key.replace(old, new) for key in keys for old, new in (("’", "'"), ("'", "’"))}
        return keys


def cutting_recipe(dictionary: LiveDictionary, options: Options) -> AnalyzerRecipe:
    """The stages that come before any word list."""
    is_words = options.split == "words"
    folded = folding(options)
    if folded is not str:
        dictionary = respelled(dictionary, folded)
    recipe = AnalyzerRecipe(dictionary, _segmenter(options))

    if folded is not str:
        recipe.normalize(
            forms=is_words,
            restore_script=not options.simplify,
            restore_punctuation=options.punctuation,
        )
    if kinds := (*WORD_KINDS * is_words, *SOCIAL_KINDS * options.social, *options.drop):
        recipe.recognize(kinds)
    return recipe


def build_recipe(dictionary: LiveDictionary, options: Options) -> AnalyzerRecipe:
    recipe = cutting_recipe(dictionary, options)
    spelling = Spelling(options)
    _add_listed_words(recipe, spelling)
    if options.pos is not None or options.names:
        _add_tagger(recipe, options)
    if options.pos is not None:
        recipe.allow_tags(_matching_tags(options.pos, recipe))
    if options.search:
        recipe.add_inner_words()
    if options.opinions:
        _add_opinions(recipe, spelling)
    elif options.negation:  # an opinion has its own
        recipe.join_negations(negation.roles(), negation.TAG_ROLES)
    if options.stop_words:
        recipe.drop_stop_words(
            spelling.stop_keys(options.stop_words.own), spelling.stop_keys(options._function_words)
        )
    recipe.drop_kinds(options.drop)
    recipe.filter(
        lowercase=options.lowercase,
        min_length=options.min_length,
        numbers=options.numbers,
        punctuation=options.punctuation,
        emoji=options.social,
    )
    if not options.numbers and options.split == "words":
        recipe.drop_dates()
    if options.ngrams[1] > 1:
        recipe.make_ngrams(*options.ngrams)
    return recipe


def _segmenter(options: Options) -> segmenters.Segmenter:
    if not isinstance(options.split, str):
        return segmenters.Separators(options.split)
    if options.split == "whitespace":
        return segmenters.Whitespace()
    if options.split == "none":
        return segmenters.Whole()
    if options.model is not None:
        return options.model._segmenter
    if options.pos is not None and options.split == "jieba":
        return segmenters.Tagging(options.hmm)
    return segmenters.Accurate(options.hmm)


def _add_tagger(recipe: AnalyzerRecipe, options: Options) -> None:
    if options.split == "words":
        from fastseg._core.model import tagger  # which a process that doesn't tag never loads

        recipe.known_tags = tagger.Tagger(recipe, tagger.built_in(), options._joins_names).tags
    else:
        recipe.tag()
        recipe.known_tags = frozenset(filter(None, recipe.tag_names()))


def _add_opinions(recipe: AnalyzerRecipe, spelling: Spelling) -> None:
    from fastseg._core.model.opinions import OpinionFinder  # which loads the tagger

    synonyms = {alias: spelling.key(word) for alias, word in spelling.synonyms.items()}
    OpinionFinder(recipe, opinions.roles(synonyms), opinions.TAG_ROLES)


def _add_listed_words(recipe: AnalyzerRecipe, spelling: Spelling) -> None:
    options, synonyms = spelling.options, spelling.synonyms
    listed = spelling.resolved(spelling.listed_words(recipe))
    if forms := {form: True for form, _ in listed if form}:
        recipe.keep_whole(ListedWords(forms), inside=options.keep_inside)
    if synonyms:
        is_words = options.split == "words"
        spell = (fold if options.simplify else fold_forms) if is_words else folding(options)
        recipe.replace_synonyms({alias: spell(word) or word for alias, word in synonyms.items()})
    if options.only is not None:
        chosen = {key for _, key in spelling.resolved(options.only)}
        aliases = (alias for alias, word in synonyms.items() if spelling.key(word) in chosen)
        recipe.keep_only([*chosen, *aliases])


def _matching_tags(patterns: Collection[str], recipe: AnalyzerRecipe) -> set[str]:
    """`n*` is every tag that starts with n."""
    starts = tuple(pattern[:-1] for pattern in patterns if pattern.endswith("*"))
    return {tag for tag in recipe.known_tags if tag in patterns or tag.startswith(starts)}


def check_tags(patterns: Collection[str], recipe: AnalyzerRecipe) -> None:
    """Lists of tags are copied from other taggers, so a few unknown ones only get a warning."""
    unknown = sorted(pattern for pattern in patterns if not _matching_tags([pattern], recipe))
    message = f"no word has the tag {' or '.join(unknown)}"
    if not all(re.fullmatch(r"\w+\*?", pattern) for pattern in unknown):
        raise ValueError(f"{message}: give tags such as n,vn, or n* for all that start with n")
    if not _matching_tags(patterns, recipe):
        known = sorted(_matching_tags(["*"], recipe))
        raise ValueError(f"{message}; these exist: {' '.join(known[:100])}")
    if unknown:
        warnings.warn(message, stacklevel=3)
