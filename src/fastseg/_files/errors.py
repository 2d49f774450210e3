"""Errors in reading input.

A message names a keyword in backquotes, as `encoding=`, and the commands show its flag instead.
"""

import errno
import os
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal, TypeAlias

Setting: TypeAlias = Literal[
    "backslash_escapes", "column", "delimiter", "encoding", "header", "sheet"
]
HINTS: dict[Setting, str] = {
    "backslash_escapes": "read it with `backslash_escapes=True`",
    "column": "choose one with `column=`",
    "delimiter": "if that is not the delimiter, name it with `delimiter=`",
    "encoding": "name the right encoding with `encoding=`",
    "header": "if it is, give `header=False`",
    "sheet": "choose with `sheet=`, or give `all_sheets=True`",
}
WINDOWS = os.name == "nt"


class NeedsSetting(ValueError):
    """The file may be readable once the user gives `setting`."""

    def __init__(self, cause: str, setting: Setting) -> None:
        super().__init__(cause)
        self.setting = setting

    def __reduce__(self) -> tuple[type, tuple[str, Setting]]:
        return type(self), (str(self), self.setting)


def with_hint(cause: object) -> str:
    """An error's message, with the keyword of `read` that settles it, if one does."""
    return f"{cause}; {HINTS[cause.setting]}" if isinstance(cause, NeedsSetting) else str(cause)


def not_text(kind: str) -> ValueError:
    return ValueError(f"this is {kind}, not a text or table file")


@contextmanager
def explaining_locks(path: str) -> Iterator[None]:
    """Windows says only "access denied" of a file that another program has open."""
    try:
        yield
    except PermissionError as error:
        if not WINDOWS:
            raise
        cause = "access is denied; if it is open in Excel or another program, close it"
        raise PermissionError(errno.EACCES, cause, path) from error


@contextmanager
def errors_in(place: str) -> Iterator[None]:
    """Turn what reading raises into a ValueError that starts with `place`."""
    try:
        yield
    except NeedsSetting as error:
        raise NeedsSetting(f"{place}: {error}", error.setting) from error
    except (ValueError, OSError, EOFError, zlib.error) as error:
        raise ValueError(f"{place}: {error}") from error
