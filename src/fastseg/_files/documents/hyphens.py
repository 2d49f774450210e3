"""Whether a hyphen at the end of a PDF's line divides a word, or belongs to it."""

import re

from fastseg._files.wrapping import SOFT_HYPHEN

WORD = re.compile(f"[0-9A-Za-zÀ-ɏ{SOFT_HYPHEN}-]+")
MIN_PART = 2  # letters that a typesetter leaves on each line


def resolve(text: str) -> str:
    """Each soft hyphen, which marks such a place, becomes a hyphen or nothing."""
    if SOFT_HYPHEN not in text:
        return text
    known = set(WORD.findall(text.lower()))

    def spelled(found: re.Match[str]) -> str:
        if SOFT_HYPHEN not in found[0]:
            return found[0]
        parts = found[0].split(SOFT_HYPHEN)
        closed, hyphenated = "".join(parts), "-".join(parts)
        if hyphenated.lower() in known or not all(parts):
            return hyphenated
        if closed.lower() in known:
            return closed
        is_plain_word = closed.isalpha() and closed[1:].islower()
        are_syllables = min(map(len, parts)) >= MIN_PART and not known.issuperset(
            map(str.lower, parts)
        )
        return closed if is_plain_word and are_syllables else hyphenated

    return WORD.sub(spelled, text)
