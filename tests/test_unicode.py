"""The cut takes its Unicode data from the source tree, whichever Python builds or runs it."""

import runpy
import sys
import unicodedata
from pathlib import Path

import pytest

from fastseg import Analyzer
from fastseg._core import sections
from fastseg._core.normalizing import fold_forms

TOOLS = Path(__file__).parent.parent / "tools"
DATABASE = Path("/usr/share/unicode")
needs_tools = pytest.mark.skipif(not TOOLS.exists(), reason="needs the source tree")


@needs_tools
def test_the_tables_are_built_without_pythons_unicode_data(monkeypatch, tmp_path):
    shipped = Path(sections.FOLDER, "characters.bin").read_bytes()
    monkeypatch.setattr(sections, "FOLDER", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["", str(tmp_path)])
    monkeypatch.syspath_prepend(TOOLS)
    monkeypatch.setitem(sys.modules, "unicodedata", None)
    runpy.run_path(str(TOOLS / "compile_characters.py"))
    assert (tmp_path / "characters.bin").read_bytes() == shipped


@needs_tools
@pytest.mark.skipif(not DATABASE.exists(), reason="needs Debian's unicode-data")
def test_the_pinned_data_is_unicodes():
    for path, text in runpy.run_path(str(TOOLS / "pin_unicode.py"))["pinned_files"](
        DATABASE
    ).items():
        pinned = path.read_text("utf-8")
        if pinned.partition("\n")[0] != text.partition("\n")[0]:
            pytest.skip("another version of Unicode is installed")
        assert pinned == text


def test_letters_are_those_of_unicode_15():
    kawi, new_ideograph, garay = "\U00011f12\U00011f13", "\U0002ebf0", "\U00010d50\U00010d70"
    assert Analyzer()(f"{kawi}，{new_ideograph}，{garay}") == [kawi, new_ideograph]


def test_old_characters_are_letters_and_composed_as_in_python():
    assigned = (chr(code) for code in range(0x20000))
    chars = [char for char in assigned if unicodedata.ucd_3_2_0.category(char) not in ("Cn", "Cs")]
    words = Analyzer(split="none").batch(chars)
    assert [word for row in words for word in row] == list(filter(str.isalnum, chars))
    canonical = [char for char in chars if unicodedata.normalize("NFD", char) != char]
    for char in canonical:
        if not char.isspace():
            assert fold_forms(char) == unicodedata.normalize("NFC", char)
