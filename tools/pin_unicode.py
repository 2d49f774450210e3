"""Copies what the cut needs from a Unicode Character Database into the source tree.

    python tools/pin_unicode.py /usr/share/unicode

So words don't depend on the Unicode version of the Python that builds or runs fastseg.
"""

import re
import sys
import textwrap
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path

ROOT = Path(__file__).parent.parent
COPIED = {
    "Emoji": "emoji/emoji-data.txt",
    "Default_Ignorable_Code_Point": "DerivedCoreProperties.txt",
    "Full_Composition_Exclusion": "DerivedNormalizationProps.txt",
}
# By the first word of a letter's name.
SCRIPTS = {
    "Katakana": "KATAKANA",
    "Hiragana": "HIRAGANA",
    "Unspaced": "THAI LAO KHMER MYANMAR",
    "Ideographic": "CJK IDEOGRAPHIC VERTICAL TANGUT NUSHU KHITAN MASU",
}
SCRIPT_OF = {word: script for script, words in SCRIPTS.items() for word in words.split()}
IDEOGRAPH_PLANES = range(0x20000, 0x40000)  # with room for those of later versions


def records(path: Path) -> Iterator[tuple[range, list[str]]]:
    for line in path.read_text("utf-8").splitlines():
        codes, *fields = (field.strip() for field in line.partition("#")[0].split(";"))
        if fields:
            first, _, last = codes.partition("..")
            yield range(int(first, 16), int(last or first, 16) + 1), fields


def characters(folder: Path) -> Iterator[tuple[int, list[str]]]:
    previous = 0
    for (code,), fields in records(folder / "UnicodeData.txt"):
        first = previous + 1 if fields[0].endswith("Last>") else code
        yield from ((each, fields) for each in range(first, code + 1))
        previous = code


def properties(folder: Path) -> dict[str, dict[int, str]]:
    """For each property, the code points that have it, with any value."""
    found: dict[str, dict[int, str]] = defaultdict(dict)
    for name, file in COPIED.items():
        for codes, fields in records(folder / file):
            found[name].update(dict.fromkeys(codes if fields == [name] else (), ""))
    for codes, (value,) in records(folder / "EquivalentUnifiedIdeograph.txt"):
        found["Equivalent_Unified_Ideograph"].update(dict.fromkeys(codes, value))
    for code, (name, category, order, _, parts, *_) in characters(folder):
        if category[0] == "L" or category == "Nd":
            found[SCRIPT_OF.get(re.findall(r"\w+", name.upper())[0], "Alphabetic")][code] = ""
        if category[0] == "M" or category == "Zs":
            found["Space" if category == "Zs" else "Mark"][code] = ""
        if order != "0":
            found["Combining_Class"][code] = f"{int(order):02X}"
        kind, _, rest = parts.partition(" ")
        if parts and kind[0] != "<":
            found["Canonical_Decomposition"][code] = parts
        elif 0xFB00 <= code <= 0xFB06 or (kind in ("<font>", "<narrow>") and category[0] in "LN"):
            found["Plain_Form"][code] = rest  # of a ligature, or in another font or width
    return found


def spans(values: dict[int, str]) -> Iterator[tuple[str, str]]:
    """Each run of code points that share a value."""
    numbered = enumerate(sorted(values))
    for (_, value), run in groupby(numbered, lambda pair: (pair[1] - pair[0], values[pair[1]])):
        first, *rest = (code for _, code in run)
        yield f"{first:04X}..{rest[-1]:04X}" if rest else f"{first:04X}", value


def constant(name: str, codes: Iterable[int]) -> str:
    text = " ".join(span for span, _ in spans(dict.fromkeys(codes, "")))
    return f'{name} = """\n{textwrap.fill(text, 100)}\n"""\n'


def pinned_files(folder: Path) -> dict[Path, str]:
    title = (folder / "DerivedCoreProperties.txt").read_text("utf-8")[:100]
    version, year = re.findall(r"\d+\.\d+\.\d+|\d{4}", title)[:2]
    credit = (
        f"# From the Unicode Character Database {version}, (c) {year} Unicode, Inc. "
        "(LICENSE.unicode).\n# Modified: tools/pin_unicode.py selects and writes this.\n"
    )
    rows = (
        f"{span} {name} {value}".rstrip() + "\n"
        for name, values in properties(folder).items()
        for span, value in spans(values)
    )
    listed = list(characters(folder))
    letters = {*IDEOGRAPH_PLANES, *(code for code, fields in listed if fields[1][0] == "L")}
    traits = [
        constant("LETTERS", letters),
        constant("DIGITS", (code for code, fields in listed if fields[6])),
        constant("NUMBERS", (code for code, fields in listed if fields[7])),
    ]
    return {
        ROOT / "tools/data/unicode_properties.txt": credit + "".join(rows),
        ROOT / "src/fastseg/_kernel/text/code_points.py": "\n".join([credit, *traits]),
    }


if __name__ == "__main__":
    for path, text in pinned_files(Path(sys.argv[1])).items():
        path.write_text(text, "utf-8", newline="\n")
