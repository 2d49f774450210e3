"""The words that `negation=True` knows, each with its role."""

import os
from functools import cache

from fastseg._core.sections import FOLDER

# The negators' traditional forms, for the splits that don't fold the script.
TRADITIONAL = str.maketrans("没无别够么会从来绝并", "沒無別夠麼會從來絕並")


@cache
def roles() -> dict[str, str]:
    with open(os.path.join(FOLDER, "negation.txt"), encoding="utf-8") as file:
        listed = {word: role for role, *words in map(str.split, file) for word in words}
    return {**listed, **{word.translate(TRADITIONAL): role for word, role in listed.items()}}
