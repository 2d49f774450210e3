"""A comparison as one web page, which needs no network and runs no user's text."""

import os
from base64 import b64encode
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from importlib.resources import files
from itertools import chain
from typing import Any, NamedTuple

from jinja2 import Environment, StrictUndefined

from fastseg._display.captions import Captions, Language, Names
from fastseg._display.excerpts import masked
from fastseg._display.order import in_order
from fastseg._display.text import figure, percent, printable, visible
from fastseg._files.atomic import replacing

Row = tuple[str, float, float, float]  # a word, its score, its share, and its share elsewhere
# Of a word in a group: how many texts with it were read, the words near it with their numbers of
# those texts, and excerpts.
Uses = tuple[int, list[tuple[str, int]], list[tuple[str, str, str]]]

FEW_GROUPS = 12


@dataclass(frozen=True, kw_only=True)
class Findings:
    words: Mapping[Any, Sequence[Row]]  # by label
    sizes: Mapping[Any, int]
    names: Names
    within: Sequence[int]  # the parts of a label that groups must share to be compared
    texts_with: Mapping[str, Mapping[Any, int]]  # each word's count in each group that has it
    uses: Mapping[Any, Mapping[str, Uses]]
    fdr: float
    min_texts: int
    left_out: Mapping[str, Any]  # numbers of rows, and labels of groups, by cause
    files: Sequence[str] = ()
    columns: Sequence[str] = ()


class _Group(NamedTuple):
    number: int
    title: str
    size: int
    words: Sequence[Row]


def save(
    path: str | os.PathLike[str], found: Findings, title: str | None, language: Language | None
) -> None:
    page = _render(found, title, Captions(language))
    with replacing(os.fspath(path)) as file:
        file.write(page.encode())


def _render(found: Findings, title: str | None, say: Captions) -> str:
    labels = _in_order(found)
    groups = [
        _Group(number, say.group(label, found.names), found.sizes[label], found.words[label])
        for number, label in enumerate(labels)
    ]
    # A name that is only a position would tell a reader nothing.
    named = {i: name for i, name in enumerate(found.names) if name and not name.isdecimal()}
    script = _template("report.js")
    pages = Environment(
        autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    pages.filters.update(figure=figure, percent=percent, visible=visible, printable=printable)
    pages.filters["masked"] = masked
    pages.filters["group"] = lambda label: say.group(label, found.names)
    pages.policies["json.dumps_kwargs"] = {"ensure_ascii": False, "separators": (",", ":")}
    return pages.from_string(_template("report.html")).render(
        say=say,
        title=title,
        found=found,
        groups=groups,
        by=[name for i, name in named.items() if i not in found.within],
        within=[name for i, name in named.items() if i in found.within],
        scale=max((share for group in groups for _, _, share, _ in group.words), default=1),
        data=_data(found, labels, groups),
        style=_template("report.css"),
        script=script,
        script_hash=b64encode(sha256(script.encode()).digest()).decode(),
    )


def _in_order(found: Findings) -> list[Any]:
    """Of many groups that have no order of their own, those with the most to show come first."""
    labels = list(found.words)
    if len(labels) > FEW_GROUPS and labels != sorted(labels, key=str):
        labels.sort(key=lambda label: (-len(found.words[label]), -found.sizes[label]))
    return in_order(labels, found.within)


def _data(found: Findings, labels: list[Any], groups: list[_Group]) -> dict[str, Any]:
    """What the script shows of a chosen word. Groups and words go by their positions."""
    numbers = {label: number for number, label in enumerate(labels)}
    places = {word: place for place, word in enumerate(found.texts_with)}

    def uses(label: Any, word: str) -> Any:
        sample, companions, excerpts = found.uses.get(label, {}).get(word, (0, [], []))
        return sample, [(visible(masked(other)), count) for other, count in companions], excerpts

    # Spelled here, since JavaScript would round 62.5% the other way than the lists do.
    percents = {label: {0: percent(0)} for label in labels}
    for label, count in chain.from_iterable(each.items() for each in found.texts_with.values()):
        percents[label][count] = percent(count / found.sizes[label])
    return {
        "groups": [(group.title, group.size, percents[labels[group.number]]) for group in groups],
        "counts": [
            [(numbers[label], count) for label, count in counts.items()]
            for counts in found.texts_with.values()
        ],
        "words": [[places.get(word) for word, *_ in found.words[label]] for label in labels],
        "uses": [[uses(label, word) for word, *_ in found.words[label]] for label in labels],
    }


def _template(name: str) -> str:
    return (files("fastseg._display") / "templates" / name).read_text("utf-8")
