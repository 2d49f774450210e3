"""Compiles the character tables of `split="words"` from the data that is pinned in tools/data.

The build runs this with the folder that holds the freshly built `fastseg` package.
"""

import sys
from array import array
from collections import defaultdict
from collections.abc import Iterable, Mapping
from html.entities import html5
from pathlib import Path

sys.path.insert(0, sys.argv[1])

from fastseg._core import normalizing as native
from fastseg._core.sections import FOLDER, write_sections
from simplified_forms import AMBIGUOUS, SIMPLIFIED, forms_by_neighbour, rows

NOTABLE_SIGNS = ".-_'’&+#@:/,%[*〇○"
PLAIN_SPACES = " \u2005"  # WeChat ends a mention with the second, so it isn't folded
# Unicode gives these radicals old shapes, but PDFs use them for today's characters.
RADICALS = {"\u2f3e": "户", "\u2fad": "青", "\u2fc8": "黄"}
HANGUL_ENDINGS = {chr(code) for code in [*range(0x1161, 0x1176), *range(0x11A8, 0x11C3)]}
GROUPS = {  # the first that applies
    "Default_Ignorable_Code_Point": "INVISIBLE",
    "Emoji": "PICTOGRAPH",
    "Mark": "MARK",
    "Katakana": "KATAKANA",
    "Hiragana": "HIRAGANA",
    "Unspaced": "UNSPACED",
    "Alphabetic": "ALPHABETIC",
}


def read_properties() -> dict[str, dict[str, str]]:
    """For each property, the characters that have it, and any characters that are its value."""
    properties: dict[str, dict[str, str]] = defaultdict(dict)
    for codes, name, *value in rows("unicode_properties.txt"):
        first, _, last = codes.partition("..")
        for code in range(int(first, 16), int(last or first, 16) + 1):
            properties[name][chr(code)] = "".join(chr(int(digits, 16)) for digits in value)
    properties["Emoji"] = {char: "" for char in properties["Emoji"] if not char.isascii()}
    return properties


PROPERTIES = read_properties()
CANONICAL = PROPERTIES["Canonical_Decomposition"]
EXCLUDED = PROPERTIES["Full_Composition_Exclusion"]
ORDERS = PROPERTIES["Combining_Class"]
# What NFC composes, apart from Hangul, which is arithmetic.
PAIRS = {parts: char for char, parts in CANONICAL.items() if char not in EXCLUDED}
PLAIN_FORMS = {
    **{char: CANONICAL[char] for char in EXCLUDED},
    **{
        char: new
        for char, new in PROPERTIES["Plain_Form"].items()
        if char not in PROPERTIES["Emoji"]
    },
    **PROPERTIES["Equivalent_Unified_Ideograph"],
    **RADICALS,
}


def expanded(char: str, table: dict[str, str]) -> str:
    return "".join(expanded(part, table) for part in table[char]) if char in table else char


def character_classes() -> bytes:
    wide = {chr(code) for code in range(0xFF01, 0xFF5F) if code not in native.NARROW_PUNCTUATION}
    spaces = PROPERTIES["Space"].keys() - set(PLAIN_SPACES)
    combining = {*ORDERS, *(pair[1] for pair in PAIRS), *HANGUL_ENDINGS}
    groups = {char: GROUPS[name] for name in reversed(GROUPS) for char in PROPERTIES[name]}
    invisible = PROPERTIES["Default_Ignorable_Code_Point"]
    flags = {
        "TRADITIONAL": {*SIMPLIFIED, *AMBIGUOUS},
        "AMBIGUOUS": set(AMBIGUOUS),
        "IRREGULAR": {*wide, *spaces, *combining, *PLAIN_FORMS, *invisible},
        "COMBINES": combining,
        "NOTABLE": {*NOTABLE_SIGNS, *(char for char in groups if not char.isascii())},
    }
    classes = bytearray(sys.maxunicode + 1)
    for char, group in groups.items():
        classes[ord(char)] = native.CLASSES[group]
    for flag, chars in flags.items():
        for char in chars:
            classes[ord(char)] |= native.CLASSES[flag]
    return bytes(classes)


def mapping(table: Iterable[tuple[Iterable[int], Iterable[int]]]) -> bytes:
    """Sorted rows of a key of two numbers and then its value, each padded with zeros."""
    width = native.MAPPING_WIDTH
    padded = sorted([*key, 0][:2] + [*value, *[0] * width][:width] for key, value in table)
    return array("I", (number for row in padded for number in row)).tobytes()


def by_characters(table: Mapping[str, str]) -> bytes:
    return mapping((map(ord, key), map(ord, value)) for key, value in table.items())


def by_neighbour(side: int) -> bytes:
    """With no neighbour, the usual form has no weight."""
    usual = {char: (forms[0], 0) for char, forms in AMBIGUOUS.items()}
    forms = usual | forms_by_neighbour(side)
    return mapping((map(ord, key), [ord(form), weight]) for key, (form, weight) in forms.items())


def by_name(table: Mapping[str, int]) -> bytes:
    def key(name: str) -> tuple[int, int]:
        number = 0
        for char in name:
            number = number * native.NAME_BASE + ord(char) - ord("0") + 1
        return divmod(number, 1 << 32)

    short = (name for name in table if len(name) <= native.MAX_MARKUP_NAME)
    return mapping((key(name), [table[name]]) for name in short)


def html_names(**values: int) -> dict[str, int]:
    return {
        name: values[kind] for kind, *names in rows("html.txt") if kind in values for name in names
    }


orders = bytearray(sys.maxunicode + 1)
for character, order in ORDERS.items():
    orders[ord(character)] = ord(order)
simplified = array("H", (ord(SIMPLIFIED.get(chr(code), chr(code))) for code in range(1 << 16)))
tables = [
    character_classes(),
    bytes(orders),
    simplified.tobytes(),
    by_characters({char: expanded(char, PLAIN_FORMS) for char in PLAIN_FORMS}),
    by_characters({char: expanded(char, CANONICAL) for char in PAIRS.values()}),
    by_characters(PAIRS),
    by_neighbour(-1),
    by_neighbour(1),
    by_name(html_names(inline=native.NOTHING, apart=ord(" "), block=ord("\n"))),
    by_name(html_names(flag=1)),
    # The HTML standard has frozen this list.
    by_name({name[:-1]: ord(c) for name, c in html5.items() if name[-1] == ";" and len(c) == 1}),
]
Path(FOLDER).mkdir(exist_ok=True)
write_sections(str(Path(FOLDER, "characters.bin")), tables)
