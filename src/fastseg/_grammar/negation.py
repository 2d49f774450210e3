"""The words and tags that `negation=True` knows, with their roles."""

from collections import defaultdict
from functools import cache

from fastseg._grammar.classes import words_of

# Each role's classes of words. _kernel/rewriting/negation.pxd says what the roles mean.
ROLES = {
    "negator": ["negator"],
    "auxiliary": ["auxiliary"],
    "adverb": ["adverb", "extent"],
    "comparing": ["comparing"],
    "standard": ["standard"],
    "degree": ["extent"],
    "complement": ["complement"],
    "suffix": ["suffix"],
    "particle": ["particle"],
    "function": ["function", "pronoun"],
    "preposition": ["preposition"],
    "clause": ["clause", "conjunction", "degree", "emphasis"],
    "adjective": ["adjective", "quantity"],
    "verb": ["verb"],
    "content": ["content"],
    "yardstick": ["yardstick"],
    "ease": ["ease"],
}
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
    for role, classes in ROLES.items():
        for word in words_of(*classes):
            for spelling in (word, word.translate(TRADITIONAL), word.replace("'", "’")):
                listed[spelling].add(role)
    return dict(listed)
