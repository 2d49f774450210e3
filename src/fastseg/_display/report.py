"""A comparison as a web page: what its templates and its script are given."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any, NamedTuple

from fastseg._display import page
from fastseg._display.captions import Captions, Language, Names
from fastseg._display.order import Parts, divided, in_order
from fastseg._display.paths import without_folders
from fastseg._display.private import masked
from fastseg._display.text import percent, visible

Row = tuple[str, float, float, float]  # a word, its score, its share, and its share elsewhere
# Of a word in a group: how many texts with it were read, the words near it with their numbers of
# those texts, and excerpts.
Uses = tuple[int, list[tuple[str, int]], list[tuple[str, str, str]]]

SCRIPTS = ("elements.js", "detail.js", "shares.js", "search.js", "keys.js")


class Filters(NamedTuple):
    """The options that kept words from being tested."""

    only: Sequence[str] | None = None
    pos: Sequence[str] | None = None
    min_length: int = 1
    stop_words: int = 0  # of the user's own


@dataclass(frozen=True, kw_only=True)
class Findings:
    words: Mapping[Any, Sequence[Row]]  # by label
    leads: Mapping[Any, Sequence[Row]]  # words with weaker evidence, to go under a short list
    passing: Mapping[Any, int]  # how many words passed the floor, where that is known
    sizes: Mapping[Any, int]  # also of the groups that aren't in `words`, where those are known
    names: Names
    within: Sequence[int]  # the parts of a label that groups must share to be compared
    texts_with: Mapping[str, Mapping[Any, int]]  # each word's count in each group that has it
    uses: Mapping[Any, Mapping[str, Uses]]
    fdr: float
    min_texts: int
    filters: Filters
    left_out: Mapping[str, Any]  # numbers of rows, and labels of groups, by cause
    files: Sequence[str] = ()
    columns: Sequence[str] = ()
    where: Sequence[str] = ()
    skipped: Sequence[str] = ()
    are_opinions: bool = False  # the "words" are
    opinions: "Findings | None" = None  # of the same groups, to go beside the words


class _Group(NamedTuple):
    number: int
    label: Any
    title: str
    short_title: str  # without its stratum's
    size: int
    is_tested: bool  # or else it is under `min_group`, and only counts among the others
    words: Sequence[Row] = ()
    leads: Sequence[Row] = ()
    more: int = 0  # words that passed, and aren't listed

    @property
    def rows(self) -> list[Row]:
        return [*self.words, *self.leads]


class _Stratum(NamedTuple):
    title: str  # empty if there is only the one
    groups: list[_Group]


def save(
    path: str | os.PathLike[str], found: Findings, title: str | None, language: Language | None
) -> None:
    say = Captions(language)
    lost = (labels for labels in found.left_out.values() if not isinstance(labels, int))
    shown = without_folders(chain(found.sizes, *lost), found.names)
    titles = {label: say.group(short, found.names) for label, short in shown.items()}
    strata = _strata(found, shown, say)
    groups = [group for stratum in strata for group in stratum.groups]
    said = [_with_rows(group, found.opinions) for group in groups] if found.opinions else []
    # A name that is only a position would tell a reader nothing.
    named = {i: name for i, name in enumerate(found.names) if name and not name.isdecimal()}
    page.save(
        path,
        "report.html",
        SCRIPTS,
        say,
        title=title,
        found=found,
        titles_of=lambda labels: [titles[label] for label in labels],
        apart=[{"title": titles[label], "size": size} for label, size in _apart(found).items()],
        strata=strata,
        groups=groups,
        by=[name for i, name in named.items() if i not in found.within],
        within=[name for i, name in named.items() if i in found.within],
        is_filtered=found.filters != Filters(),
        scale=_scale(groups),
        said={group.number: group for group in said if group.rows},
        said_scale=_scale(said),
        data=_data(found, strata, groups, said, say),
    )


def _scale(groups: list[_Group]) -> float:
    return max((share for group in groups for _, _, share, _ in group.rows), default=1)


def _with_rows(group: _Group, found: Findings) -> _Group:
    words = found.words.get(group.label, ())
    return group._replace(
        words=words,
        leads=found.leads.get(group.label, ()),
        more=found.passing.get(group.label, len(words)) - len(words),
    )


def _apart(found: Findings) -> dict[Any, int]:
    """The sizes of the groups that weren't compared."""
    alone = {label: found.sizes[label] for label in found.left_out["alone"] if label in found.sizes}
    return alone | dict.fromkeys(found.left_out["no_text"], 0)


def _strata(found: Findings, shown: Mapping[Any, Any], say: Captions) -> list[_Stratum]:
    """All the groups that were compared. `shown` has each label as a reader sees it."""
    apart, within = _apart(found), found.within
    sizes = {label: size for label, size in found.sizes.items() if label not in apart}
    # A word outweighs any number of texts, so that the groups with the most to show come first.
    total = sum(sizes.values()) + 1
    weights = {label: len(found.words.get(label, ())) + sizes[label] / total for label in sizes}
    shared_names, own_names = divided(tuple(found.names), within) if found.names else ((), ())

    def group(number: int, label: Any) -> _Group:
        empty = _Group(
            number=number,
            label=label,
            title=say.group(shown[label], found.names),
            short_title=say.group(divided(shown[label], within)[1], own_names),
            size=sizes[label],
            is_tested=label in found.words,
        )
        return _with_rows(empty, found)

    members: defaultdict[Parts, list[Any]] = defaultdict(list)
    for some in found.words, [label for label in sizes if label not in found.words]:
        for label in in_order(some, within, weights):
            members[divided(shown[label], within)[0]].append(label)
    numbers = count()
    return [
        _Stratum(say.group(shared, shared_names), [group(next(numbers), label) for label in labels])
        for shared, labels in members.items()
    ]


def _data(
    found: Findings, strata: list[_Stratum], groups: list[_Group], said: list[_Group], say: Captions
) -> dict[str, Any]:
    """What the panel's script needs."""
    rows, row_of = _share_rows(strata, say)

    def lists(own: Findings, groups: list[_Group]) -> dict[str, Any]:
        return _details(own, groups) | {"counts": _counts(own, rows, row_of)}

    return lists(found, groups) | {
        "opinions": found.opinions and lists(found.opinions, said),
        "strata": [stratum.title for stratum in strata],
        "rows": rows,
        # A stored result may lack the untested groups, without which the others don't add up.
        "hasOthers": all(label in row_of for label in found.left_out["too_few"]),
    }


def _share_rows(
    strata: list[_Stratum], say: Captions
) -> tuple[list[dict[str, Any]], dict[Any, int]]:
    """The rows of a chosen word's table of shares, and each label's row.

    A stratum's untested groups, which may be thousands, make one row.
    """
    rows: list[dict[str, Any]] = []
    row_of: dict[Any, int] = {}
    for number, stratum in enumerate(strata):
        merged = [[group] for group in stratum.groups if group.is_tested]
        small = [group for group in stratum.groups if not group.is_tested]
        for some in filter(None, [*merged, small]):
            title = some[0].short_title
            if len(some) > 1:
                title = say(f"{len(some):,} smaller groups", f"{len(some):,} 个较小的组")
            row_of |= {group.label: len(rows) for group in some}
            size = sum(group.size for group in some)
            rows.append({"title": title, "size": size, "stratum": number, "group": some[0].number})
            # Spelled here, since JavaScript would round 62.5% the other way than the lists do.
            rows[-1]["percents"] = {0: percent(0)}
    return rows, row_of


def _counts(
    found: Findings, rows: list[dict[str, Any]], row_of: Mapping[Any, int]
) -> list[list[tuple[int, int]]]:
    """Each word's count in the rows that have it. Those rows get the percents for the counts."""
    counts = []
    for by_label in found.texts_with.values():
        by_row: Counter[int] = Counter()
        for label, texts in by_label.items():
            by_row[row_of[label]] += texts
        for row, texts in by_row.items():
            rows[row]["percents"][texts] = percent(texts / rows[row]["size"])
        counts.append(list(by_row.items()))
    return counts


def _details(found: Findings, groups: list[_Group]) -> dict[str, Any]:
    """For each word of each group: its place among the counts, and its uses."""
    places = {word: place for place, word in enumerate(found.texts_with)}

    def uses(label: Any, word: str) -> Any:
        sample, companions, excerpts = found.uses.get(label, {}).get(word, (0, [], []))
        return sample, [(visible(masked(other)), texts) for other, texts in companions], excerpts

    return {
        "words": [[places.get(word) for word, *_ in group.rows] for group in groups],
        "uses": [[uses(group.label, word) for word, *_ in group.rows] for group in groups],
    }
