"""What jieba's two keyword extractors have in common."""

from typing import Any, ClassVar

from fastseg._files import pickles
from fastseg._wordlists import stopwords
from fastseg._wordlists.lists import WordList

# The words that jieba's extractors drop by default.
DEFAULT_STOP_WORDS = """all an and are as at be by can for from has have if in is it not of on one
or that the then this to we which with you"""


class KeywordExtractor:
    STOP_WORDS: ClassVar[set[str]] = set(DEFAULT_STOP_WORDS.split())

    def __init__(self) -> None:
        self.stop_words = self.STOP_WORDS.copy()

    def set_stop_words(self, stop_words_path: WordList, *, encoding: str | None = None) -> None:
        """Adds a word list, or the built-in "zh" or "en", to the stop words."""
        self.stop_words.update(stopwords.read_stop_words([stop_words_path], encoding, strict=False))

    def __getstate__(self) -> dict[str, Any]:
        return pickles.state(attributes=dict(vars(self)))

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        vars(self).update(state["attributes"])
