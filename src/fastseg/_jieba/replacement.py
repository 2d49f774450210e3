"""Has the import system give fastseg to whoever asks for jieba."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

from fastseg._jieba import internals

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
    "jieba.posseg.viterbi": "fastseg._jieba.viterbi",
}
# Their packages have functions of the same names, which a later import would replace.
HIDDEN = ("jieba.analyse.textrank", "jieba.analyse.tfidf", "jieba.posseg.viterbi")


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
    _stand_in("jieba")


def _stand_in(name: str) -> None:
    module = sys.modules[name] = import_module(COUNTERPARTS[name])
    internals.supply(name, module)
    if name in internals.HMMS:
        vars(module).setdefault("__path__", [])  # or its tables couldn't be imported as submodules
    for hidden in HIDDEN:
        if hidden.rpartition(".")[0] == name:
            _stand_in(hidden)


class JiebaFinder:
    """The finder and loader of jieba's modules, and the finder of its package metadata."""

    @staticmethod
    def find_spec(name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        package, _, last = name.rpartition(".")
        if name not in COUNTERPARTS and last not in internals.HMMS.get(package, ()):
            return None
        return ModuleSpec(name, JiebaFinder)  # type: ignore[arg-type]

    @staticmethod
    def create_module(spec: ModuleSpec) -> None:
        """Leaves it to Python to make a placeholder."""

    @staticmethod
    def exec_module(placeholder: ModuleType) -> None:
        name = placeholder.__name__
        if name in COUNTERPARTS:
            _stand_in(name)  # an import gives what it then finds in sys.modules
        else:
            package, _, last = name.rpartition(".")
            vars(placeholder)["P"] = internals.tables(package)[last]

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
