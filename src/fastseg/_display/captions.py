"""The words around the figures, in English or Chinese."""

import locale
import os
import re
from collections.abc import Sequence
from itertools import zip_longest
from typing import Any, Literal, TypeAlias, get_args

from fastseg._display.text import group_name, number_of_texts

Language: TypeAlias = Literal["zh", "en"]
Names: TypeAlias = Sequence[str | None]  # of the columns that a label's parts come from

LANGUAGES = get_args(Language)
BARE_VALUE = re.compile(r"[-+]?\d+(\.\d+)?|true|false", re.IGNORECASE)


class Captions:
    """Call it with a caption in both languages, and it gives the reader's."""

    def __init__(self, language: Language | None) -> None:
        if language not in (*LANGUAGES, None):
            raise ValueError(f'language must be "zh" or "en", not {language!r}')
        self.language = language or _language_of_locale()

    def __call__(self, english: str, chinese: str) -> str:
        return chinese if self.language == "zh" else english

    def texts(self, count: int) -> str:
        return self(number_of_texts(count), f"{count:,} 条文本")

    def group(self, label: Any, names: Names = ()) -> str:
        """A label as a title. A bare number says nothing, so it gets its column's name."""
        parts = label if isinstance(label, tuple) else (label,)
        names = names if len(names) == len(parts) else ()
        return " / ".join(self._part(*pair) for pair in zip_longest(parts, names))

    def _part(self, label: Any, column: str | None) -> str:
        name = group_name(label)
        if label is None:
            return self(name, "（无标签）")
        is_named = column and not column.isdecimal()  # and not given by its position
        return f"{group_name(column)} = {name}" if is_named and BARE_VALUE.fullmatch(name) else name


def _language_of_locale() -> Language:
    """Windows sets none of the variables, and has names such as `Chinese (Simplified)_China`."""
    chosen = filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG")))
    name = next(chosen, None) or locale.setlocale(locale.LC_CTYPE)
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"
