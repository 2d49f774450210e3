"""A comparison as a web page: what its templates and its script are given."""

import os
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import chain, count
from typing import Any, NamedTuple, TypeAlias

from fastseg._display import page
from fastseg._display.captions import Captions, Language
from fastseg._display.order import Parts, divided, in_order
from fastseg._display.paths import without_folders
from fastseg._display.private import masked
from fastseg._display.text import percent, visible

Comparison: TypeAlias = Any  # which this layer can't import
Row = tuple[str, float, float, float]  # a word, its score, its share, and its share elsewhere
# Of a word in a group: how many texts with it were read, the words near it with their numbers of
# those texts, and excerpts.
Uses = tuple[int, list[tuple[str, int]], list[tuple[str, str, str]]]

SCRIPTS = ("elements.js", "detail.js", "shares.js", "search.js", "keys.js")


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
    path: str | os.PathLike[str],
    found: Comparison,
    options: Any,
    min_texts: int,
    title: str | None,
    language: Language | None,
) -> None:
    """`options` are those of its Analyzer, and a listed word is in at least `min_texts`."""
    say, within, opinions = Captions(language), found._details.within, found._listed_opinions()
    lost = (labels for labels in found.left_out if not isinstance(labels, int))
    shown = without_folders(chain(_sizes(found), *lost), found.names)
    titles = {label: say.group(short, found.names) for label, short in shown.items()}
    strata = _strata(found, shown, say)
    groups = [group for stratum in strata for group in stratum.groups]
    said = [_with_rows(group, opinions) for group in groups] if opinions else []
    is_limited = options.only is not None or options.pos is not None
    # A name that is only a position would tell a reader nothing.
    named = {i: name for i, name in enumerate(found.names) if name and not name.isdecimal()}
    page.save(
        path,
        "report.html",
        SCRIPTS,
        say,
        title=title,
        found=found._details,
        options=options,
        min_texts=min_texts,
        titles_of=lambda labels: [titles[label] for label in labels],
        apart=[{"title": titles[label], "size": size} for label, size in _apart(found).items()],
        strata=strata,
        groups=groups,
        by=[name for i, name in named.items() if i not in within],
        within=[name for i, name in named.items() if i in within],
        is_filtered=is_limited or options.min_length > 1 or options.stop_words.own,
        scale=_scale(groups),
        said={group.number: group for group in said if group.rows},
        said_scale=_scale(said),
        data=_data(found, strata, said, say),
    )


def _scale(groups: list[_Group]) -> float:
    return max((share for group in groups for _, _, share, _ in group.rows), default=1)


def _with_rows(group: _Group, found: Comparison) -> _Group:
    words = found.get(group.label, ())
    return group._replace(
        words=words,
        leads=found._details.leads.get(group.label, ()),
        more=found._details.passing.get(group.label, len(words)) - len(words),
    )


def _sizes(found: Comparison) -> dict[Any, int]:
    """Also of the groups that have no list, where those are known."""
    return {**found.documents, **found._details.untested}


def _apart(found: Comparison) -> dict[Any, int]:
    """The sizes of the groups that weren't compared."""
    sizes, left_out = _sizes(found), found.left_out
    alone = {label: sizes[label] for label in left_out.alone if label in sizes}
    return alone | dict.fromkeys(left_out.no_text, 0)


def _strata(found: Comparison, shown: Mapping[Any, Any], say: Captions) -> list[_Stratum]:
    """All the groups that were compared. `shown` has each label as a reader sees it."""
    apart, within = _apart(found), found._details.within
    sizes = {label: size for label, size in _sizes(found).items() if label not in apart}
    # A word outweighs any number of texts, so that the groups with the most to show come first.
    total = sum(sizes.values()) + 1
    weights = {label: len(found.get(label, ())) + sizes[label] / total for label in sizes}
    shared_names, own_names = divided(tuple(found.names), within) if found.names else ((), ())

    def group(number: int, label: Any) -> _Group:
        empty = _Group(
            number=number,
            label=label,
            title=say.group(shown[label], found.names),
            short_title=say.group(divided(shown[label], within)[1], own_names),
            size=sizes[label],
            is_tested=label in found,
        )
        return _with_rows(empty, found)

    members: defaultdict[Parts, list[Any]] = defaultdict(list)
    for some in found, [label for label in sizes if label not in found]:
        for label in in_order(some, within, weights):
            members[divided(shown[label], within)[0]].append(label)
    numbers = count()
    return [
        _Stratum(say.group(shared, shared_names), [group(next(numbers), label) for label in labels])
        for shared, labels in members.items()
    ]


def _data(
    found: Comparison, strata: list[_Stratum], said: list[_Group], say: Captions
) -> dict[str, Any]:
    """What the panel's script needs."""
    rows, row_of = _share_rows(strata, say)

    def lists(own: Comparison, groups: list[_Group]) -> dict[str, Any]:
        return _uses(own._details, groups) | {"counts": _counts(own, rows, row_of)}

    return lists(found, [group for stratum in strata for group in stratum.groups]) | {
        "opinions": lists(found.opinions, said) if said else None,
        "strata": [stratum.title for stratum in strata],
        "rows": rows,
        # A stored result may lack the untested groups, without which the others don't add up.
        "hasOthers": all(label in row_of for label in found.left_out.too_few),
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
    found: Comparison, rows: list[dict[str, Any]], row_of: Mapping[Any, int]
) -> list[list[tuple[int, int]]]:
    """Each word's count in the rows that have it. Those rows get the percents for the counts."""
    counts = []
    for by_label in found._details.texts_with.values():
        by_row: Counter[int] = Counter()
        for label, texts in by_label.items():
            by_row[row_of[label]] += texts
        for row, texts in by_row.items():
            rows[row]["percents"][texts] = percent(texts / rows[row]["size"])
        counts.append(list(by_row.items()))
    return counts


def _uses(found: Any, groups: list[_Group]) -> dict[str, Any]:
    """For each word of each group: its place among the counts, and its uses."""
    places = {word: place for place, word in enumerate(found.texts_with)}

    def uses(label: Any, word: str) -> Any:
        sample, companions, excerpts = found.uses.get(label, {}).get(word, (0, [], []))
        return sample, [(visible(masked(other)), texts) for other, texts in companions], excerpts

    return {
        "words": [[places.get(word) for word, *_ in group.rows] for group in groups],
        "uses": [[uses(group.label, word) for word, *_ in group.rows] for group in groups],
    }
