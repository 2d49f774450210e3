"""`pattern`: columns whose values are parts of each file's path."""

import os
import re
from collections.abc import Iterable
from itertools import pairwise

from fastseg._files.sources import display_name

TOKEN = re.compile(r"\{[^{}]*\}|\*+|.", re.DOTALL)
FIELD = re.compile(r"\{\s*([^{}:]*[^{}:\s])\s*(:d)?\}")
EXTENSION = r"(?:\.[a-z][a-z0-9]{0,7})?(?:\.gz)?"  # which a pattern may leave out
EDGE_OF_NUMBER = r"(?:(?<=\d)(?!\d)|(?<!\d)(?=\d))"


def without_extension(path: str) -> str:
    return re.sub(rf"(?i){EXTENSION}\Z", "", path)


def fields_of(pattern: str, paths: Iterable[str]) -> dict[str, dict[str, str | None]]:
    """Each path's value for each field. A path that doesn't match is an error."""
    names, regex = _compiled(pattern)
    found = {}
    for path in paths:
        if not (match := regex.search(os.path.abspath(path).replace(os.sep, "/"))):
            raise ValueError(f"{display_name(path)}: the path doesn't end like '{pattern}'")
        values = (value.strip() or None for value in match.groups())
        found[path] = dict(zip(names, values, strict=True))
    return found


def _compiled(pattern: str) -> tuple[list[str], re.Pattern[str]]:
    """A field takes as few characters as it can, within one folder's or file's name."""
    names, regex = [], ""
    for before, token in pairwise(["", *TOKEN.findall(pattern.replace("\\", "/"))]):
        # With no text between two parts, only the start or end of a number can tell them apart.
        if before.startswith(("{", "*")) and token.startswith(("{", "*")):
            regex += EDGE_OF_NUMBER
        if field := FIELD.fullmatch(token):
            names.append(field[1])
            regex += r"(?<!\d)(\d++)" if field[2] else "([^/]+?)"
        elif token[0] in "{}":
            raise ValueError(f"the pattern has '{token}'; write a field as {{name}} or {{name:d}}")
        else:
            regex += {"*": "[^/]*?", "?": "[^/]"}.get(token[0], re.escape(token))
    if len(set(names)) < len(names) or not names:
        raise ValueError(f"the pattern '{pattern}' needs fields, each once, as in '{{firm}}/*'")
    return names, re.compile(rf"{regex}{EXTENSION}\Z", re.IGNORECASE)
