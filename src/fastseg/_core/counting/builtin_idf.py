"""The built-in IDF table's file: its words as lines, then doubles: the median and each word's."""

from array import array
from collections.abc import Mapping
from functools import cache
from statistics import median_high

from fastseg._core.counting.idf import NativeIdf
from fastseg._core.sections import map_sections

IDF_FILE = "idf.bin"


def idf_sections(idf: Mapping[str, float]) -> list[bytes]:
    numbers = array("d", [median_high(idf.values()), *idf.values()])
    return ["\n".join(idf).encode(), numbers.tobytes()]


@cache
def builtin_idf() -> NativeIdf:
    words, numbers = map_sections(IDF_FILE)
    median, *values = numbers.cast("d").tolist()
    return NativeIdf(str(words, "utf-8").split("\n"), values, median)
