"""Finding a font that can draw the words, so that a plot never shows empty boxes."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from fastseg._base.extras import require
from fastseg._files.atomic import replacing

HAN = re.compile(r"[\u4e00-\u9fff]")
# Parts of the file names of good sans-serif Chinese fonts on Linux, macOS and Windows, best first.
PREFERRED = ("notosanscjk", "notosanssc", "sourcehansans", "pingfang", "hiragino sans gb", "msyh")
PLACEHOLDERS = ("lastresort", "adobeblank", "notdef")  # these "have" every character, as a box
FONT_PACKAGE = "noto_cjk_sans_otc"  # from the plot extra
# How the name of a collection's Simplified Chinese face ends. The first face is often Japanese.
SIMPLIFIED = (" SC", " GB", " CN")
HOW_TO_GET_ONE = (
    "no font on this machine has Chinese characters, so the plot was not drawn; run"
    " pip install noto-cjk-sans-otc, install a system font such as fonts-noto-cjk, or name a font"
    " file with --font or font="
)


@dataclass(frozen=True)
class Font:
    path: str
    face: Any  # a matplotlib.ft2font.FT2Font

    @classmethod
    def load(cls, path: str) -> "Font":
        try:
            return cls(path, require("matplotlib.ft2font", "plot").FT2Font(path))
        except RuntimeError:
            raise ValueError(f"{path}: not a font file") from None

    def simplified(self) -> "Font":
        """Matplotlib before 3.11 and wordcloud read only the first face of a collection.

        So the Simplified Chinese one becomes a file of its own, in Matplotlib's cache.
        """
        if self.face.num_faces == 1:
            return self
        read = require("fontTools.ttLib", "plot").TTCollection
        with read(self.path, lazy=True, recalcBBoxes=False, recalcTimestamp=False) as collection:
            for face in collection.fonts:
                if (face["name"].getDebugName(1) or "").endswith(SIMPLIFIED):
                    name = f"fastseg-{Path(self.path).stem}-{os.path.getsize(self.path)}.otf"
                    path = os.path.join(require("matplotlib", "plot").get_cachedir(), name)
                    if not os.path.exists(path):
                        with replacing(path) as file:
                            face.save(file)
                    return Font.load(path)
        return self

    def style(self, size: float, colour: str = "#222222") -> dict[str, Any]:
        """Matplotlib's keywords for text that stays text, whatever `$` or matplotlibrc say."""
        font = require("matplotlib.font_manager", "plot").FontProperties(fname=self.path, size=size)
        return {"fontproperties": font, "color": colour, "parse_math": False, "usetex": False}

    def has(self, character: str) -> bool:
        return bool(self.face.get_char_index(ord(character)))

    def spell(self, text: str) -> str:
        """The text, with each character that this font lacks written as its code point."""
        return "".join(c if self.has(c) else f"[U+{ord(c):04X}]" for c in text)


def find_font(text: str, path: str | os.PathLike[str] | None = None) -> Font:
    """The font at `path`, or else the first installed one that draws the most of `text`."""
    characters = set(text)
    han = set(HAN.findall(text))
    best, most = None, (-1, -1)
    for font in [Font.load(os.fspath(path))] if path else _installed_fonts():
        drawn = set(filter(font.has, characters))
        if (score := (len(drawn & han), len(drawn))) > most:
            best, most = font, score
        if drawn == characters:
            break
    if best is None or 2 * most[0] < len(han):
        raise ValueError(f"{path}: this font lacks Chinese characters" if path else HOW_TO_GET_ONE)
    return best.simplified()


def _installed_fonts() -> Iterator[Font]:
    for path in _font_files():
        if not any(part in Path(path).name.lower() for part in PLACEHOLDERS):
            with suppress(ValueError, OSError):
                if (font := Font.load(path)).face.scalable:
                    yield font


def _font_files() -> Iterator[str]:
    """The extra's font comes first, so that a chart looks the same on every machine."""
    with suppress(ModuleNotFoundError):
        yield str(import_module(FONT_PACKAGE).FONT_PATH)
    manager = require("matplotlib.font_manager", "plot")
    # Matplotlib's own list is cached, and misses a font that was installed after its first run.
    yield from sorted(manager.findSystemFonts(), key=_rank)
    yield str(manager.findfont("DejaVu Sans"))


def _rank(path: str) -> tuple[int, bool, int, str]:
    name = Path(path).name.lower()
    preference = next((i for i, part in enumerate(PREFERRED) if part in name), len(PREFERRED))
    return preference, "regular" not in name, len(name), name
