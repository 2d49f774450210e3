"""Finds each character's class: how usual it is in each part of a name, beside other words."""

from collections import Counter

import numpy as np
from keys import CLASSIFIED
from labels import DOUBTFUL, ORGANIZATION, PERSON, Sentence
from pools import People

FIRST, END = 0x4E00, 0x9FD6
# The bits that `_kernel/tagger/weights.pxd` names.
GIVEN_NAME, SPELLS_SOUNDS, ENDS_ORGANIZATION, IS_COMMON, IS_RARE = 4, 16, 32, 64, 128


def character_classes(real: list[Sentence], swapped: list[Sentence], known: People) -> np.ndarray:
    words = {word for sentence in real + swapped for word in sentence}
    people = [
        word
        for word, tag in words
        if tag == PERSON and len(word) in (2, 3) and word[0] in known.surnames
    ]
    surnames = Counter(name[0] for name in people)
    given = Counter(char for name in people for char in name[1:])
    sounds = Counter("".join(set(known.foreign)))
    endings = Counter(word[-1] for word, tag in words if tag == ORGANIZATION and len(word) > 2)
    elsewhere = Counter(
        "".join(word for each in real for word, tag in each if tag not in (PERSON, DOUBTFUL))
    )
    classes = np.zeros(CLASSIFIED, np.uint8)
    for char in map(chr, range(FIRST, END)):
        others = elsewhere[char] + 20
        as_surname, as_given = surnames[char], given[char]
        classes[ord(char) - FIRST] = (
            (IS_COMMON if elsewhere[char] >= 5 else IS_RARE)
            | (as_surname >= 8) * (1 + (as_surname > others / 10) + (as_surname > max(others, 60)))
            | (as_given >= 3)
            * sum(as_given > others * share for share in (0.03, 0.2, 1))
            * GIVEN_NAME
            | (sounds[char] >= 12 and sounds[char] > others / 50) * SPELLS_SOUNDS
            | (endings[char] >= 25 and endings[char] > sounds[char]) * ENDS_ORGANIZATION
        )
    return classes
