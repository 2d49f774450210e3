"""Tables for a notebook."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from itertools import islice
from typing import Any

from fastseg._display.text import figure, group_name, number_of_texts, percent, visible

MAX_GROUPS = 24
MAX_WORDS = 100  # of each group
MAX_ROWS = 60
MAX_COLUMNS = 30
MAX_CELL_LENGTH = 100


def counts(title: str, ranking: Sequence[tuple[str, int]], words: int, texts: int | None) -> str:
    """The first of so many `words`. With `texts`, each count is of the texts that have the word."""
    caption = f"{title}{len(ranking)} of {words:,} words"
    if not texts:
        return _table(caption, ["word", "count"], ([word, figure(n)] for word, n in ranking))
    rows = ([word, figure(n), percent(n / texts)] for word, n in ranking)
    return _table(f"{caption} in {number_of_texts(texts)}", ["word", "texts", "share"], rows)


def shares(
    label: Any, texts: int, words: Sequence[tuple[str, float, float, float]], kind: str = "word"
) -> str:
    rows = ([word, figure(score), *map(percent, both)] for word, score, *both in words[:MAX_WORDS])
    caption = f"{group_name(label)}: {number_of_texts(texts)}"
    return _table(caption, [kind, "score", "share", "elsewhere"], rows)


def tally(labels: Iterable[Any], columns: Mapping[str, Sequence[int]], size: int) -> str:
    """The first of `size` rows."""
    names = list(islice(columns, MAX_COLUMNS))
    rows = [
        [group_name(label), *(figure(columns[name][row]) for name in names)]
        for row, label in enumerate(islice(labels, MAX_ROWS))
    ]
    caption = f"{len(rows)} of {size:,} rows, {len(names)} of {len(columns):,} columns"
    return side_by_side([_table(caption, ["group", *names], rows)], 1)


def tables(some: Sequence[tuple[Sequence[str], Sequence[Sequence[str]]]]) -> str:
    """Each is its headings and its rows."""
    return side_by_side([_table("", names, rows[:MAX_ROWS]) for names, rows in some], len(some))


def _table(caption: str, names: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    """Each row is a word and its figures."""
    body = "".join(_row("td", row) for row in rows)
    return (
        '<table style="display: inline-table; vertical-align: top; margin: 0 2em 1em 0">'
        f'<caption style="caption-side: top; text-align: left">{_text(caption)}</caption>'
        f"<thead>{_row('th', names)}</thead><tbody>{body}</tbody></table>"
    )


def side_by_side(tables: Sequence[str], groups: int) -> str:
    """`groups` is how many there are in all."""
    rest = f"<p>{len(tables)} of {groups:,} groups</p>" if len(tables) < groups else ""
    # The classes keep MathJax from reading what lies between two dollar signs.
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(tables)}{rest}</div>'


def _row(tag: str, cells: Sequence[str]) -> str:
    word, *figures = map(_text, cells)
    first = f'<{tag} style="text-align: left">{word}</{tag}>'
    return f"<tr>{first}{''.join(f'<{tag}>{cell}</{tag}>' for cell in figures)}</tr>"


def _text(text: str) -> str:
    return escape(visible(text[:MAX_CELL_LENGTH] + "..." * (len(text) > MAX_CELL_LENGTH)))
