"""What a count or a comparison left out, in figures and in words."""

import warnings
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from fastseg._display.text import NO_LABEL, group_name
from fastseg.errors import LeftOutWarning

NAMED = 5  # groups in one message


class LeftOut(NamedTuple):
    """Numbers of rows, and the labels of groups."""

    blank: int = 0  # rows with no text
    copies: int = 0  # rows that repeat a text of their group
    no_text: tuple[Any, ...] = ()
    no_words: tuple[Any, ...] = ()  # the filters dropped every word of their texts
    alone: tuple[Any, ...] = ()  # no other group has their value of `within`
    too_few: tuple[Any, ...] = ()  # under `min_group`, or so small that no word was significant


def labelled(labels: Iterable[Any]) -> tuple[Any, ...]:
    """Those with no part missing. Rows with neither a text nor a label are blank, not a group."""
    return tuple(x for x in labels if None not in (x if isinstance(x, tuple) else (x,)))


def warn_of_lost_groups(left_out: LeftOut, stacklevel: int) -> None:
    if lost := _lost_groups(left_out):
        warnings.warn("; ".join(lost), LeftOutWarning, stacklevel=stacklevel + 1)


def notes(left_out: LeftOut, noun: str, unit: str | None, others: Sequence[str]) -> list[str]:
    """A line about the rows and one about the groups, where there is something to say.

    Args:
        noun: What a row is called.
        unit: A smaller unit of text, which might give the groups enough texts.
        others: Further remarks on groups.
    """
    blank = _some(left_out.blank, f"blank {noun}")
    copies = _some(left_out.copies, f"repeated {noun}")
    rows = " and ".join(filter(None, [blank, copies]))
    groups = [*_lost_groups(left_out), *others]
    if left_out.too_few:
        groups.append(groups_with("too few texts", left_out.too_few))
        advice = f'`unit="{unit}"`, or ' if unit else ""
        groups.append(f"where texts are few and long, try {advice}`count --score distinctive`")
    return [line for line in (rows and f"left out {rows}", "; ".join(groups)) if line]


def _lost_groups(left_out: LeftOut) -> list[str]:
    causes = {
        "no text": left_out.no_text,
        "no words": left_out.no_words,
        "no other group to compare with": left_out.alone,
    }
    return [groups_with(cause, labels) for cause, labels in causes.items() if labels]


def groups_with(cause: str, labels: Sequence[Any]) -> str:
    names = [group_name(label)[:40].replace(NO_LABEL, "no label") for label in labels[:NAMED]]
    names += ["..."] * (len(labels) > NAMED)
    subject = "1 group has" if len(labels) == 1 else f"{len(labels):,} groups have"
    return f"{subject} {cause} ({', '.join(names)})"


def _some(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count > 1)}" if count else ""
