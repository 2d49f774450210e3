"""Makes the tagger's model again, bit for bit, from a folder of model-labelled text and names.

    python tools/tagger/train.py FOLDER [OUTPUT]

docs/models.md lists the folder's files. It needs Cython, setuptools and a C compiler.
"""
# ruff: noqa: E402

import os
import sys
from pathlib import Path
from zlib import crc32

import numpy as np
import pyximport

from fastseg._core.model.tagger import HEADER, MAGIC, PARTS_OF_SPEECH, checked
from fastseg._core.sections import FOLDER

# The Cython modules beside this file are compiled when they are imported.
pyximport.install(build_dir=os.fspath(Path(__file__).parents[2] / "build" / "tagger"))
# A fused multiply-add rounds differently, which would change the weights.
os.environ["CFLAGS"] = "-O3 -ffp-contract=off -fno-math-errno -w"

import keys
from classes import character_classes
from examples import BEGIN, END, OUTSIDE, SINGLE, UNTAGGED, Examples
from fitting import UNITS, Table, Task, rounded
from labels import impersonal_sentences, tagged_sentences
from pools import Pools
from swaps import Swapper

COPIES = 4  # of each sentence, with other names
IMPERSONAL = ("crosswoz", "d2l", "howtocook", "statutes")

# For each feature, in the kernel's order. Words and pairs are hidden most, as new text lacks them.
WORD_DROPOUT = [0.2, 0.15, 0.15, 0.1, 0.1, 0.05, 0.1, 0.05, 0.05]
LETTER_DROPOUT = [0.1, 0.1, 0.1, 0.1, 0.1, 0.3, 0.3, 0.1, 0.3, 0.2, 0.2, 0.1, 0.1, 0.1, 0.1]

# In log-odds.
LEAST_TO_SCORE = -3.25  # a word that is less likely than this to be in a name is skipped
LEAST_TO_LEARN = -5.0
NAME_BIAS = (-0.3, 0.2, 0.6)  # for each kind. The swaps make people commoner than they are

NO, YES = 1, 2  # as sets of answers


def _each(is_wanted: np.ndarray) -> np.ndarray:
    """A run of one for each wanted example."""
    starts = np.flatnonzero(is_wanted)
    return np.stack([starts, starts + 1], axis=1)


def fit_words(examples: Examples) -> tuple[bytes, np.ndarray]:
    """The rows, and each token's log-odds of being in a name."""
    is_sure = (examples.is_in_name | examples.is_outside) & examples.is_nameable
    tags = (1 << np.maximum(examples.tags, 0)).astype(np.uint32)
    answers = np.where(examples.is_in_name, YES, NO).astype(np.uint32)
    table = Table(
        examples.text.word_keys(),
        WORD_DROPOUT,
        keys.WORD_BITS,
        [
            Task(tags, _each(examples.tags != UNTAGGED), len(PARTS_OF_SPEECH), rate=0.3),
            Task(answers, _each(is_sure), 2),
        ],
    )
    for_tags, for_names = table.weights
    weights = rounded(np.column_stack([for_tags, for_names[:, 1] - for_names[:, 0]]))
    entries = np.zeros((len(weights), 2), np.int8)
    own_rows, first_uses = np.unique(table.features[:, 0], return_index=True)
    entries[own_rows] = examples.text.entries()[first_uses].view(np.int8)
    return table.rows(np.hstack([weights, entries])), table.scores(weights[:, -1]) / UNITS


def fit_letters(examples: Examples, odds: np.ndarray) -> bytes:
    is_wanted = ((odds > LEAST_TO_LEARN) | examples.is_in_name) & examples.is_nameable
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
    return table.rows(rounded(weights[:, :12] - weights[:, 12:]))


def biases() -> bytes:
    letters, words = np.zeros(16, "<i2"), np.zeros(32, "<i2")
    letters[6:12] = np.rint(np.tile(NAME_BIAS, 2) * UNITS)  # once for each name, at its end
    words[len(PARTS_OF_SPEECH)] = round(-LEAST_TO_SCORE * UNITS)
    return letters.tobytes() + words.tobytes()


def main(folder: str, output: str = f"{FOLDER}/names.model") -> None:
    paths = sorted(Path(folder, "tagged").glob("*.txt"))
    real = [sentence for path in paths for sentence in tagged_sentences(path)]
    paths = [Path(folder, "training", f"{name}.txt") for name in IMPERSONAL]
    impersonal = [sentence for path in paths for sentence in impersonal_sentences(path)]
    pools = Pools(Path(folder, "names"), real, impersonal)
    swapper = Swapper(pools)
    swapped = [copy for sentence in real * COPIES if (copy := swapper.swapped(sentence))]
    classes = character_classes(real, swapped, pools.people)
    examples = Examples(real, swapped + impersonal[::2], classes)

    word_rows, odds = fit_words(examples)
    body = bytes(16) + biases() + classes.tobytes() + word_rows + fit_letters(examples, odds)
    Path(f"{output}.new").write_bytes(checked(HEADER.pack(MAGIC, keys.FORMAT, crc32(body)) + body))
    os.replace(f"{output}.new", output)  # a running process may have the old file mapped


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (2, 3) else sys.exit(__doc__)
