"""Makes the tagger's model again, bit for bit, from a folder of model-labelled text and names.

    python tools/tagger/train.py FOLDER [OUTPUT]

docs/models.md lists the folder's files. It needs Cython, setuptools and a C compiler.
"""

import os
import sys
from pathlib import Path
from zlib import crc32

import numpy as np
import pyximport

import fastseg
from fastseg._core.model.tagger import HEADER, MAGIC, PARTS_OF_SPEECH, checked
from fastseg._core.sections import FOLDER

# A fused multiply-add rounds differently, which would change the weights.
pyximport.install(build_dir=os.fspath(Path(__file__).parents[2] / "build" / "tagger"))
os.environ["CFLAGS"] = "-O3 -ffp-contract=off -fno-math-errno -w"

import keys
from classes import character_classes
from fitting import UNITS, Table, Task, rounded
from labels import DOUBTFUL, NAMES, NO_PERSON, Sentence, impersonal_sentences, tagged_sentences
from swaps import Swapper

COPIES = 3  # of each sentence, with other names
IMPERSONAL = ("crosswoz", "d2l", "howtocook", "statutes")

# For each feature, in the kernel's order. Words and pairs are hidden most, as new text lacks them.
WORD_DROPOUT = [0.2, 0.15, 0.15, 0.1, 0.1, 0.05, 0.1, 0.05, 0.05]
LETTER_DROPOUT = [0.1, 0.1, 0.1, 0.1, 0.1, 0.3, 0.3, 0.1, 0.3, 0.2, 0.2, 0.1, 0.1, 0.1, 0.1]

# In log-odds.
LEAST_TO_SCORE = -3.5  # a word that is less likely than this to be in a name is skipped
LEAST_TO_LEARN = -5.0
NAME_BIAS = (-0.4, 0.0, 0.8)  # for each kind. The swaps make people commoner than they are

BEGIN, MIDDLE, END, SINGLE, OUTSIDE = (1 << place for place in (0, 3, 6, 9, 12))
ANYWHERE = 2 * OUTSIDE - 1
PERSONAL = BEGIN | MIDDLE | END | SINGLE
NO, YES = 1, 2


class Examples:
    """The sentences as one text, cut as a user's would be, with the labels of each character."""

    def __init__(self, sentences: list[Sentence], classes: np.ndarray) -> None:
        texts = ["".join(word for word, _ in sentence) for sentence in sentences]
        cutters = [fastseg.Analyzer(model=model, punctuation=True) for model in ("general", None)]
        lengths, words = [], []
        for number, (text, sentence) in enumerate(zip(texts, sentences, strict=True)):
            cut = cutters[number % 3 == 0](text)
            if "".join(cut) == text:
                lengths += [*map(len, cut), 1]
                words += [*sentence, ("\n", "x")]
        chars = np.frombuffer("".join(word for word, _ in words).encode("utf-32-le"), np.uint32)
        self.bounds = np.cumsum([0, *lengths], dtype=np.uint32)
        self.text = keys.CutText(chars, self.bounds, classes)
        self.places = np.array([each for word in words for each in _places(*word)], np.uint32)

        labelled = np.cumsum([0, *(len(word) for word, _ in words)])
        holder = np.searchsorted(labelled, self.bounds[:-1], "right") - 1
        is_whole = (labelled[holder] == self.bounds[:-1]) & (
            labelled[holder + 1] == self.bounds[1:]
        )
        numbers = {tag: number for number, tag in enumerate(PARTS_OF_SPEECH)}
        tags = np.array([numbers.get(tag, -1) for _, tag in words])
        self.tags = np.where(is_whole, tags[holder], -1)  # of each token; -1 if there is none


def _places(word: str, tag: str) -> list[int]:
    """The places in a name that each character may have."""
    if tag not in NAMES:
        return [{DOUBTFUL: ANYWHERE, NO_PERSON: ANYWHERE - PERSONAL}.get(tag, OUTSIDE)] * len(word)
    places = [SINGLE] if len(word) == 1 else [BEGIN, *[MIDDLE] * (len(word) - 2), END]
    return [place << NAMES.index(tag) for place in places]


def _each(is_wanted: np.ndarray) -> np.ndarray:
    """A run of one for each wanted example."""
    starts = np.flatnonzero(is_wanted)
    return np.stack([starts, starts + 1], axis=1)


def fit_words(examples: Examples, real_tokens: int) -> tuple[bytes, np.ndarray]:
    """The rows, and each token's log-odds of being in a name."""
    starts, places = examples.bounds[:-1], examples.places
    is_in_name = np.logical_or.reduceat(places & OUTSIDE == 0, starts)
    is_outside = np.logical_and.reduceat(places == OUTSIDE, starts)
    is_tagged = (examples.tags >= 0) & (np.arange(len(starts)) < real_tokens)
    tags = (1 << np.maximum(examples.tags, 0)).astype(np.uint32)
    answers = np.where(is_in_name, YES, NO).astype(np.uint32)
    table = Table(
        examples.text.word_keys(),
        WORD_DROPOUT,
        keys.WORD_BITS,
        [
            Task(tags, _each(is_tagged), len(PARTS_OF_SPEECH), rate=0.3),
            Task(answers, _each((is_in_name | is_outside) & examples.text.nameable()), 2),
        ],
    )
    for_tags, for_names = table.weights
    weights = rounded(np.column_stack([for_tags, for_names[:, 1] - for_names[:, 0]]))
    return table.rows(weights, 28), table.scores(weights[:, -1]) / UNITS


def fit_letters(examples: Examples, odds: np.ndarray) -> bytes:
    is_in_name = np.logical_or.reduceat(examples.places & OUTSIDE == 0, examples.bounds[:-1])
    is_wanted = ((odds > LEAST_TO_LEARN) | is_in_name) & examples.text.nameable()
    positions = np.flatnonzero(np.repeat(is_wanted, np.diff(examples.bounds)))
    labels = examples.places[positions]
    breaks = np.flatnonzero(np.diff(positions) > 1) + 1
    runs = np.column_stack([[0, *breaks], [*breaks, len(positions)]])
    # A run can't be learnt if it starts or ends inside a name, as when a token is 王A.
    opens, closes = (kinds * 0b111 | OUTSIDE for kinds in (BEGIN | SINGLE, END | SINGLE))
    is_sound = (labels[runs[:, 0]] & opens != 0) & (labels[runs[:, 1] - 1] & closes != 0)
    table = Table(
        examples.text.letter_keys(is_wanted.view(np.uint8), len(positions)),
        LETTER_DROPOUT,
        keys.LETTER_BITS,
        [Task(labels, runs[is_sound], 13, is_chained=True)],
    )
    (weights,) = table.weights
    return table.rows(rounded(weights[:, :12] - weights[:, 12:]), 12)


def biases() -> bytes:
    letters, words = np.zeros(16, "<i2"), np.zeros(32, "<i2")
    letters[6:12] = np.rint(np.tile(NAME_BIAS, 2) * UNITS)  # once for each name, at its end
    words[len(PARTS_OF_SPEECH)] = round(-LEAST_TO_SCORE * UNITS)
    return letters.tobytes() + words.tobytes()


def main(folder: str, output: str = f"{FOLDER}/names.model") -> None:
    paths = sorted(Path(folder, "tagged").glob("*.txt"))
    real = [sentence for path in paths for sentence in tagged_sentences(path)]
    swapper = Swapper(Path(folder, "names"), real)
    swapped = [copy for sentence in real * COPIES if (copy := swapper.swapped(sentence))]
    paths = [Path(folder, "training", f"{name}.txt") for name in IMPERSONAL]
    impersonal = [sentence for path in paths for sentence in impersonal_sentences(path)[::2]]
    classes = character_classes(real, swapped, swapper)
    examples = Examples(real + swapped + impersonal, classes)

    word_rows, odds = fit_words(examples, len(Examples(real, classes).tags))
    body = bytes(16) + biases() + classes.tobytes() + word_rows + fit_letters(examples, odds)
    Path(f"{output}.new").write_bytes(checked(HEADER.pack(MAGIC, keys.FORMAT, crc32(body)) + body))
    os.replace(f"{output}.new", output)  # a running process may have the old file mapped


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
