from collections.abc import Container, Mapping
from typing import Any

from fastseg._core.counting.idf import NativeIdf

def candidates(
    tokens: list[Any],
    stop_words: Container[str],
    allowed_tags: Container[str] | None,
    with_flag: bool,
) -> list[Any]: ...
def by_tfidf(
    terms: list[Any],
    idf: NativeIdf | Mapping[str, float],
    median: float,
    top: int | None,
    with_weight: bool,
) -> list[Any]: ...
def by_textrank(terms: list[Any], span: int, top: int | None, with_weight: bool) -> list[Any]: ...
