from collections.abc import Callable
from typing import Any

def join_fields(
    columns: list[Any], delimiter: bytes, ending: bytes, spell: Callable[[Any], str]
) -> bytes: ...
