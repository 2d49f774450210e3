"""Labelled sentences as one text, cut as a user's would be, with the answers to learn."""

import numpy as np
from keys import CutText
from labels import DOUBTFUL, NAMES, NO_PERSON, Sentence

import fastseg
from fastseg._core.model.tagger import PARTS_OF_SPEECH

# A character's place in a person's name, as a bit. A place's is one bit on, an organization's two.
BEGIN, MIDDLE, END, SINGLE, OUTSIDE = (1 << place for place in (0, 3, 6, 9, 12))
ANYWHERE = 2 * OUTSIDE - 1
PERSONAL = BEGIN | MIDDLE | END | SINGLE
UNTAGGED = -1
NUMBERS = {tag: number for number, tag in enumerate(PARTS_OF_SPEECH)}


class Examples:
    """Parts of speech are learnt only from the `real` sentences, since the others make no sense."""

    def __init__(self, real: list[Sentence], others: list[Sentence], classes: np.ndarray) -> None:
        general = fastseg.Analyzer(model="general", punctuation=True)
        plain = fastseg.Analyzer(punctuation=True)
        tokens: list[str] = []
        places: list[int] = []
        tags: list[int] = []
        for number, sentence in enumerate(real + others):
            sentence = [*sentence, ("\n", "x")]
            text = "".join(word for word, _ in sentence)
            cut = (general if number % 3 else plain)(text)
            if "".join(cut) == text:
                tokens += cut
                places += (place for word in sentence for place in _places(*word))
                tags += _tags(cut, sentence) if number < len(real) else [UNTAGGED] * len(cut)
        self.bounds = np.cumsum([0, *map(len, tokens)], dtype=np.uint32)
        chars = np.frombuffer("".join(tokens).encode("utf-32-le"), np.uint32)
        self.text = CutText(chars, self.bounds, classes)
        self.places = np.array(places, np.uint32)  # of each character
        self.tags = np.array(tags)  # this and the rest are of each token
        self.is_nameable = self.text.nameable()
        self.is_in_name = np.logical_or.reduceat(self.places & OUTSIDE == 0, self.bounds[:-1])
        self.is_outside = np.logical_and.reduceat(self.places == OUTSIDE, self.bounds[:-1])


def _places(word: str, tag: str) -> list[int]:
    """The places in a name that each character may have."""
    if tag not in NAMES:
        return [{DOUBTFUL: ANYWHERE, NO_PERSON: ANYWHERE - PERSONAL}.get(tag, OUTSIDE)] * len(word)
    places = [SINGLE] if len(word) == 1 else [BEGIN, *[MIDDLE] * (len(word) - 2), END]
    return [place << NAMES.index(tag) for place in places]


def _tags(cut: list[str], sentence: Sentence) -> list[int]:
    """A token of several words, as 太小 can be, has the tag of its last noun, verb or adjective."""
    starts, position = {}, 0
    for index, (word, _) in enumerate([*sentence, ("", "")]):
        starts[position], position = index, position + len(word)
    found, position = [], 0
    for token in cut:
        first, end = starts.get(position), starts.get(position := position + len(token))
        tags = [""] if first is None or end is None else [tag for _, tag in sentence[first:end]]
        heads = (tag for tag in reversed(tags) if tag.startswith(("n", "v", "a")))
        found.append(NUMBERS.get(next(heads, tags[0]), UNTAGGED))
    return found
