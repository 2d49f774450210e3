"""IDF tables from one's own documents."""

import os
from math import log
from typing import Any, Unpack

from fastseg._base.limits import MAX_WORD
from fastseg._engine.rows import read_texts
from fastseg._files.atomic import replacing
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for
from fastseg.counts import count_rows


class IDFTable(dict[str, float]):
    """Each word's inverse document frequency, commonest word first."""

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes `word idf` lines in UTF-8, which `set_idf_path` reads."""
        with replacing(os.fspath(path)) as file:
            file.writelines(f"{word} {idf!r}\n".encode() for word, idf in self.items())


def build_idf(
    texts: Any,
    analyzer: Analyzer | None = None,
    threads: int | None = None,
    **options: Unpack[AnalyzerKeywords],
) -> IDFTable:
    """log(documents / documents that have the word), where each text that isn't missing is one."""
    counts = count_rows(
        analyzer_for(analyzer, options)._recipe, read_texts(texts), threads, documents=True
    )
    return IDFTable(
        (word, log(counts.size / count))
        for word, count in counts.most_common()
        if _fits_a_line(word)
    )


def _fits_a_line(word: str) -> bool:
    return len(word) <= MAX_WORD and word.isprintable() and word == word.strip()
