"""Has the import system give fastseg to whoever asks for jieba."""

from __future__ import annotations

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

JIEBA_VERSION = "0.42.1"
COUNTERPARTS = {
    "jieba": "fastseg",
    "jieba._compat": "fastseg._jieba.compat",
    "jieba.analyse": "fastseg.analyse",
    "jieba.analyse.analyzer": "fastseg.analyse.analyzer",
    "jieba.analyse.textrank": "fastseg.analyse.textrank",
    "jieba.analyse.tfidf": "fastseg.analyse.tfidf",
    "jieba.finalseg": "fastseg.finalseg",
    "jieba.posseg": "fastseg.posseg",
}


def replace_jieba() -> None:
    """From now on in this process, `import jieba` and its submodules give fastseg's.

    Call it before importing anything that imports jieba. It is a `RuntimeError` afterwards,
    because what holds the real jieba would never see the words that are added to fastseg.
    """
    fastseg = sys.modules["fastseg"]
    if sys.modules.get("jieba") not in (None, fastseg):
        raise RuntimeError(
            "jieba has been imported already, and whatever imported it would go on using it: "
            "call fastseg.replace_jieba() before those imports, in a new process or kernel"
        )
    if JiebaFinder not in sys.meta_path:
        sys.meta_path.insert(0, JiebaFinder)
    sys.modules["jieba"] = fastseg


class JiebaFinder:
    """The finder and loader of jieba's modules, and the finder of its package metadata."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        if name not in COUNTERPARTS:
            return None
        return ModuleSpec(name, JiebaFinder)  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """Leaves it to Python to make a placeholder."""

    @staticmethod
    def exec_module(placeholder: ModuleType) -> None:
        # An import gives what it then finds in sys.modules.
        name = placeholder.__name__
        sys.modules[name] = import_module(COUNTERPARTS[name])
        if name == "jieba.analyse":
            # Importing these later would bind them over the functions of the same names.
            for hidden in ("jieba.analyse.textrank", "jieba.analyse.tfidf"):
                sys.modules[hidden] = import_module(COUNTERPARTS[hidden])

    @staticmethod
    def find_distributions(context: Any = None) -> list[Any]:
        """Some libraries take a package to be missing unless `importlib.metadata` knows it."""
        if getattr(context, "name", None) != "jieba":
            return []
        from importlib.metadata import Distribution
        from pathlib import Path

        class StandIn(Distribution):
            def read_text(self, filename: str) -> str | None:
                metadata = f"Metadata-Version: 2.1\nName: jieba\nVersion: {JIEBA_VERSION}\n"
                return metadata if filename == "METADATA" else None

            def locate_file(self, path: Any) -> Any:
                return Path(__file__).parents[1].joinpath(*Path(path).parts[1:])

        return [StandIn()]
