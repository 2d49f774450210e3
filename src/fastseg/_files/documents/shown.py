"""Keeping a document's text from being read as markup a second time."""

import re

from fastseg._core.normalizing import read_markup

WORD_JOINER = "\u2060"  # it has no width, and `split="words"` drops it after reading markup
OPENING = re.compile(r"<(?=[A-Za-z/!?])|&(?=[A-Za-z#])|_(?=[xX]00)|\\(?=[nrtxuU])")


def guarded(text: str) -> str:
    """The text, looking the same, with a word joiner inside each tag or escape that it shows."""
    return text if read_markup(text) == text else OPENING.sub(rf"\g<0>{WORD_JOINER}", text)
