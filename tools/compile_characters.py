"""Compiles the character tables of `split="words"` from Unicode's and OpenCC's data.

The build runs this with the folder that holds the freshly built `fastseg` package. Categories and
decompositions come from Python's `unicodedata`, and the rest from the files in tools/data.
"""

import sys
import unicodedata
from array import array
from collections import defaultdict
from pathlib import Path

sys.path.insert(0, sys.argv[1])

from fastseg._core.normalizing import CLASSES, MAPPING_WIDTH
from fastseg._core.sections import FOLDER, write_sections

DATA = Path(__file__).parent / "data"
CHINESE_PUNCTUATION = "，：；？！（）"  # full-width forms that are also how Chinese is punctuated
JOINERS = ".-_'’&+#@:/,%[*〇○"
PLAIN_SPACES = " \u2005"  # WeChat ends a mention with the second, so it isn't folded
UNSPACED_SCRIPTS = ("THAI ", "LAO ", "KHMER ", "MYANMAR ")
IDEOGRAPHIC = ("CJK ", "IDEOGRAPHIC ", "VERTICAL ", "TANGUT ", "NUSHU ", "KHITAN ", "MASU ")
# GB 2312 has these, but only for rare uses, such as a name.
FOLDED_ANYWAY = "後於徵夥菸"


def rows(name: str) -> list[list[str]]:
    lines = (DATA / name).read_text("utf-8").splitlines()
    return [line.split() for line in lines if not line.startswith("#")]


def read_properties() -> dict[str, dict[str, str]]:
    """For each property, the characters that have it, and any character that is its value."""
    properties: dict[str, dict[str, str]] = defaultdict(dict)
    for codes, name, *value in rows("unicode_properties.txt"):
        first, _, last = codes.partition("..")
        for code in range(int(first, 16), int(last or first, 16) + 1):
            properties[name][chr(code)] = "".join(chr(int(digits, 16)) for digits in value)
    return properties


PROPERTIES = read_properties()
INVISIBLE = PROPERTIES["Default_Ignorable_Code_Point"]
CHARACTERS = [
    char
    for char in map(chr, range(sys.maxunicode + 1))
    if unicodedata.category(char) not in ("Cn", "Co")
    or char in INVISIBLE
    or char in PROPERTIES["Emoji"]
]
# Simplified text uses the characters of GB 2312, so those stay as they are.
SIMPLIFIED = {
    old: new
    for old, new in rows("opencc_characters.txt")
    if old in FOLDED_ANYWAY or not old.encode("gb2312", "ignore")
}


def replacement(char: str) -> str:
    """The character in half width, without a font or a ligature, and in NFC."""
    kind = unicodedata.decomposition(char).partition(" ")[0]
    is_letter = unicodedata.category(char)[0] in "LN"
    if "\u2f00" <= char <= "\u2fdf" or "\ufb00" <= char <= "\ufb06":  # radicals and ligatures
        return unicodedata.normalize("NFKC", char)
    if kind in ("<font>", "<narrow>") and is_letter and char not in PROPERTIES["Emoji"]:
        return unicodedata.normalize("NFKC", char)
    equivalent = PROPERTIES["Equivalent_Unified_Ideograph"].get(char)
    return equivalent or unicodedata.normalize("NFC", char)


def canonical_pairs() -> dict[str, str]:
    """The pairs that NFC composes, apart from Hangul's, which are arithmetic."""
    pairs = {}
    for char in CHARACTERS:
        parts = unicodedata.decomposition(char).split()
        if len(parts) == 2 and parts[0][0] != "<" and unicodedata.is_normalized("NFC", char):
            pairs["".join(chr(int(part, 16)) for part in parts)] = char
    return pairs


REPLACEMENTS = {char: new for char in CHARACTERS if (new := replacement(char)) != char}
PAIRS = canonical_pairs()
HANGUL_ENDINGS = {chr(code) for code in [*range(0x1161, 0x1176), *range(0x11A8, 0x11C3)]}
COMPOSING = {pair[1] for pair in PAIRS} | HANGUL_ENDINGS


def group_of(char: str) -> str:
    category = unicodedata.category(char)
    if char in INVISIBLE:
        return "INVISIBLE"
    if char in PROPERTIES["Emoji"] and not char.isascii():
        return "PICTOGRAPH"
    if category[0] == "M":
        return "MARK"
    if category[0] != "L" and category != "Nd":
        return "OTHER"
    name = unicodedata.name(char, "CJK ")  # only some ideographs have no name
    if name.startswith(("KATAKANA", "HIRAGANA")):
        return name[:8]
    if name.startswith(IDEOGRAPHIC):
        return "OTHER"
    return "UNSPACED" if name.startswith(UNSPACED_SCRIPTS) else "ALPHABETIC"


def class_of(char: str) -> int:
    group = group_of(char)
    is_wide = "！" <= char <= "～" and char not in CHINESE_PUNCTUATION
    is_space = unicodedata.category(char) == "Zs" and char not in PLAIN_SPACES
    combines = unicodedata.combining(char) or char in COMPOSING
    flags = {
        "TRADITIONAL": char in SIMPLIFIED,
        "IRREGULAR": is_wide or is_space or combines or char in REPLACEMENTS or char in INVISIBLE,
        "COMBINES": combines,
        "NOTABLE": char in JOINERS or (group != "OTHER" and not char.isascii()),
    }
    return CLASSES[group] + sum(CLASSES[name] for name, is_set in flags.items() if is_set)


def mapping(table: dict[str, str]) -> bytes:
    """Sorted rows of a key of two characters and then its value, each padded with zeros."""
    padded = (
        key.ljust(2, "\0") + value.ljust(MAPPING_WIDTH, "\0")
        for key, value in sorted(table.items())
    )
    return array("I", map(ord, "".join(padded))).tobytes()


classes, orders = bytearray(sys.maxunicode + 1), bytearray(sys.maxunicode + 1)
for character in CHARACTERS:
    classes[ord(character)] = class_of(character)
    orders[ord(character)] = unicodedata.combining(character)
simplified = array("H", (ord(SIMPLIFIED.get(chr(code), chr(code))) for code in range(1 << 16)))
decompositions = {char: unicodedata.normalize("NFD", char) for char in PAIRS.values()}
tables = [bytes(classes), bytes(orders), simplified.tobytes()]
tables += map(mapping, (REPLACEMENTS, decompositions, PAIRS))
Path(FOLDER).mkdir(exist_ok=True)
write_sections(str(Path(FOLDER, "characters.bin")), tables)
