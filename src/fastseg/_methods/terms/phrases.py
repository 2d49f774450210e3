"""Tells names and compound nouns, which are terms, from other phrases, by their tags."""

from collections.abc import Mapping

from fastseg._methods.terms.grammar import FUNCTION_WORDS
from fastseg._methods.terms.tags import Tags
from fastseg.analyzer import Analyzer

NOUNS = ("n", "nz", "vn", "an", "nr", "ns", "nt")
MODIFIERS = (*NOUNS, "v", "a", "b")
SHORTEST_COMPOUND = 4  # characters; a model seldom divides a shorter one
BOUND = 0.1  # a compound noun has at least this share of the uses of one of its words
OFTEN = 0.2  # a word can act as a noun if it is one in this share of its uses
FIXED = 0.8  # a phrase that has this share of its noun's uses is a set term, as 负载均衡 is


class Phrases:
    def __init__(self, analyzer: Analyzer, tags: Tags) -> None:
        self._tags = tags
        self._cut = Analyzer(analyzer.tokenizer, model=analyzer.options.model or "general")
        self._opinions = self._cut.replace(opinions=True)
        self._surnames = {word[0] for word, name in tags.names.items() if name.kind == "nr"}

    def is_statement(self, phrase: str, uses: int) -> bool:
        """Whether it is a noun with what is said of it, or a verb with its object."""
        return self._has_object(phrase, uses) or self._has_predicate(phrase, uses)

    def _has_object(self, phrase: str, uses: int) -> bool:
        tags, verb, rest = self._tags, phrase[0], phrase[1:]
        is_verb = tags.usual(verb) in ("v", "p") and verb not in self._surnames
        return is_verb and len(rest) > 1 and tags.usual(rest) in NOUNS and self._is_free(rest, uses)

    def _has_predicate(self, phrase: str, uses: int) -> bool:
        """食品安全 has none, since its last word is often used as a noun."""
        tags = self._tags
        return any(
            len(noun) > 1
            and phrase.startswith(noun)
            and self._is_free(noun, uses)
            and tags.uses(said, ("an", "vn")) <= OFTEN * tags.uses(said)
            for noun, _, said in (opinion.rpartition(" ") for opinion in self._opinions(phrase))
        )

    def _is_free(self, noun: str, uses_in_phrase: int) -> bool:
        return uses_in_phrase < FIXED * self._tags.uses(noun)

    def compounds(self, counts: Mapping[str, int]) -> list[str]:
        """Of the dictionary's words with these counts, the nouns that a model would divide."""
        words = [word for word in counts if len(word) >= SHORTEST_COMPOUND and not word.isascii()]
        return [
            word
            for word, parts in zip(words, self._cut.batch(words, threads=1), strict=True)
            if self._is_noun(parts) and counts[word] >= BOUND * min(map(self._tags.uses, parts))
        ]

    def _is_noun(self, parts: list[str]) -> bool:
        tags, last = self._tags, parts[-1] if parts else ""
        return (
            len(parts) > 1
            and FUNCTION_WORDS.isdisjoint(parts)
            and all(tags.usual(part) in MODIFIERS for part in parts)
            and tags.uses(parts[0], NOUNS) >= OFTEN * tags.uses(parts[0])
            and tags.uses(last, NOUNS) >= OFTEN * tags.uses(last)
        )
