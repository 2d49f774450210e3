"""Whether a hyphen at the end of a PDF's line divides a word, or belongs to it."""

import re

from fastseg._files.wrapping import SOFT_HYPHEN

COMPOUND = re.compile(f"[0-9A-Za-zÀ-ɏ{SOFT_HYPHEN}-]+")
MIN_SYLLABLE = 2  # letters that a typesetter leaves on each line
# English words that often end a compound, and are seldom a word's last syllables.
ENDINGS = re.compile(
    "term|based|driven|level|scale|time|known|quality|oriented|related|specific|friendly|making"
    "|party|tech|speed|owned|world|effective|purpose|dimensional|aware|free|commerce"
)


def resolve(text: str) -> str:
    """Each soft hyphen marks such a place. It goes if the text has the word whole elsewhere, or if
    the word is plain letters and its parts are no words themselves.
    """
    if SOFT_HYPHEN not in text:
        return text
    compounds = set(COMPOUND.findall(text.lower()))
    known = compounds | {word for each in compounds for word in each.split("-")}

    def spelled(word: str, is_alone: bool) -> str:
        parts = word.split(SOFT_HYPHEN)
        closed, hyphenated = "".join(parts), "-".join(parts)
        if hyphenated.lower() in known or min(map(len, parts)) < MIN_SYLLABLE:
            return hyphenated
        is_plain = is_alone and closed.isalpha() and closed[1:].islower()
        are_words = known.issuperset(map(str.lower, parts)) or ENDINGS.fullmatch(parts[-1])
        return closed if closed.lower() in known or (is_plain and not are_words) else hyphenated

    def respelled(found: re.Match[str]) -> str:
        if SOFT_HYPHEN not in found[0]:
            return found[0]
        words = found[0].split("-")
        return "-".join(spelled(word, len(words) == 1) for word in words)

    return COMPOUND.sub(respelled, text)
