"""Lists of synonyms, as a mapping or in Solr's form."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from fastseg._core.normalizing import fold_listed
from fastseg._limits import MAX_WORD
from fastseg._wordlists.list_sources import sources_in
from fastseg._wordlists.lists import ListLines

ARROW = re.compile(r"(?<!\\)[=＝][>＞]")
COMMENT = re.compile(r"^#.*|\s#\s.*")
MISTYPED = re.compile(r"->|[→=;；|：]|[一-鿿]\s")  # what else people put between synonyms
COMMA = re.compile(r"(?<!\\)[,，、\t]")


def read_synonyms(source: Any, encoding: str | None = None) -> list[tuple[str, str]]:
    """(alias, word) pairs. Where a word is itself an alias, the chain is followed to its end."""
    pairs = list(_pairs(source, encoding))
    spellings = {_key(word): word for _, word in reversed(pairs)}  # the first of each
    words: dict[str, str] = {}
    for alias, word in pairs:
        other = words.setdefault(_key(alias), _key(word))
        if other != _key(word):
            raise ValueError(f"the synonyms make {alias!r} both {spellings[other]!r} and {word!r}")
    aliases = dict.fromkeys(alias for alias, _ in pairs)
    return [(alias, spellings[_end_of_chain(_key(alias), words)]) for alias in aliases]


def _key(word: str) -> str:
    return fold_listed(word).lower()


def _end_of_chain(key: str, words: dict[str, str]) -> str:
    chain = set()
    while words.get(key, key) != key:
        if key in chain:
            raise ValueError(f"the synonyms of {key!r} go round in a circle")
        chain.add(key)
        key = words[key]
    words.update(dict.fromkeys(chain, key))  # so that no chain is followed twice
    return key


def _pairs(source: Any, encoding: str | None) -> Iterator[tuple[str, str]]:
    if not hasattr(source, "items") or hasattr(source, "columns"):
        for part in sources_in(source):
            yield from _read_lines(ListLines(part, encoding))
        return
    mapping: Mapping[Any, Any] = source
    for alias, word in mapping.items():
        if not (isinstance(alias, str) and isinstance(word, str)):
            raise TypeError(f"synonyms maps each alias to one word, not {alias!r} to {word!r}")
        if not all(0 < len(text.strip()) <= MAX_WORD for text in (alias, word)):
            raise ValueError(f"a synonym has from 1 to {MAX_WORD:,} characters: {alias[:40]!r}")
        yield alias.strip(), word.strip()


def _read_lines(lines: ListLines) -> Iterator[tuple[str, str]]:
    for line in lines:
        if not (line := COMMENT.sub("", line)):
            continue
        aliases, *targets = (_words(side, lines) for side in ARROW.split(line))
        is_mistyped = not targets and len(aliases) == 1 and MISTYPED.search(aliases[0])
        if is_mistyped or not aliases or [len(words) for words in targets] not in ([], [1]):
            raise lines.error("expected `alias, alias => word`, or commas: `word, alias, alias`")
        word = targets[0][0] if targets else aliases[0]
        yield from ((alias, word) for alias in aliases if alias != word or len(aliases) == 1)


def _words(side: str, lines: ListLines) -> list[str]:
    unescaped = (re.sub(r"\\(.)", r"\1", word.strip()) for word in COMMA.split(side))
    return [lines.checked(word) for word in unescaped if word]
