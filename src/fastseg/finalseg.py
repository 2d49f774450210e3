"""The HMM alone, as `jieba.finalseg` runs it: words guessed with no dictionary."""

import re
import sys
from collections.abc import Iterator

from fastseg._jieba.refusals import FixedPatterns
from fastseg._jieba.text import strdecode
from fastseg._jieba.views import ForcedSplits
from fastseg.tokenizer import Tokenizer, dt

__all__ = ["Force_Split_Words", "add_force_split", "cut"]

_HAN = "\u4e00-\u9fd5"
_PIECES = re.compile(rf"([{_HAN}]+)|[a-zA-Z0-9]+(?:\.\d+)?%?|[^a-zA-Z0-9{_HAN}]+")
_GUESSER = Tokenizer(["a 1"])  # with no Chinese word, every run of Han goes to the HMM

Force_Split_Words = ForcedSplits(dt._live_dictionary)
"""The words that neither `cut` nor the default Tokenizer may guess. `del_word` adds to them."""

add_force_split = Force_Split_Words.add


def cut(sentence: str | bytes) -> Iterator[str]:
    """The HMM's words in each run of Han. The rest is divided into Latin tokens and gaps."""
    words = []
    for piece in _PIECES.finditer(strdecode(sentence)):
        if piece[1] is None:
            words.append(piece[0])
            continue
        for word in _GUESSER.lcut(piece[0]):
            words += word if word in Force_Split_Words else [word]
    return iter(words)


sys.modules[__name__].__class__ = FixedPatterns
