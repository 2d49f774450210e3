"""The words and tags that `negation=True` knows, with their roles."""

import os
from collections import defaultdict
from functools import cache

from fastseg._core.sections import FOLDER

# For a word that is not listed, by its tag in the dictionary.
TAG_ROLES = {
    **dict.fromkeys(["r", "rr", "rz", "p", "m", "mq"], "function"),
    **dict.fromkeys(["a", "ad", "an"], "adjective"),
    "v": "verb",
}
# The commonest traditional forms, for the splits that don't fold the script.
TRADITIONAL = str.maketrans(
    "没无别够么会从来绝并觉这样还过见谈说", "沒無別夠麼會從來絕並覺這樣還過見談說"
)


@cache
def roles() -> dict[str, set[str]]:
    listed = defaultdict(set)
    with open(os.path.join(FOLDER, "negation.txt"), encoding="utf-8") as file:
        for role, *words in (line.split() for line in file if not line.startswith("#")):
            for word in words:
                for spelling in (word, word.translate(TRADITIONAL), word.replace("'", "’")):
                    listed[spelling].add(role)
    return dict(listed)
