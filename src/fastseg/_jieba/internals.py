"""What jieba's modules have at top level for their own use, and other programs import anyway.

`replace_jieba` adds these names to fastseg's modules. None of them affects the cut.
"""

import os
import pickle
import re
import zlib
from collections import defaultdict
from functools import cache
from pkgutil import resolve_name
from types import ModuleType
from typing import Any

from fastseg._core.sections import FOLDER, map_sections
from fastseg._jieba import compat, viterbi

HAN = "\u4e00-\u9fd5"
PATTERNS = {
    "jieba": {
        "re_userdict": "^(.+?)( [0-9]+)?( [a-z]+)?$",
        "re_eng": "[a-zA-Z0-9]",
        "re_han_default": rf"([{HAN}a-zA-Z0-9+#&\._%\-]+)",
        "re_skip_default": "(\r\n|\\s)",
    },
    "jieba.finalseg": {"re_han": f"([{HAN}]+)", "re_skip": r"([a-zA-Z0-9]+(?:\.\d+)?%?)"},
    "jieba.posseg": {
        "re_han_detail": f"([{HAN}]+)",
        "re_skip_detail": r"([\.0-9]+|[a-zA-Z0-9]+)",
        "re_han_internal": rf"([{HAN}a-zA-Z0-9+#&\._]+)",
        "re_skip_internal": "(\r\n|\\s)",
        "re_eng": "[a-zA-Z0-9]+",
        "re_num": r"[\.0-9]+",
        "re_eng1": "^[a-zA-Z0-9]$",
    },
    "jieba.analyse.analyzer": {"accepted_chars": r"[\u4E00-\u9FD5]+"},
}
# The submodules that hold an HMM's tables as `P`, and their names in the package.
TABLES = {"prob_start": "start_P", "prob_trans": "trans_P", "prob_emit": "emit_P"}
HMMS = {"jieba.finalseg": TABLES, "jieba.posseg": {"char_state_tab": "char_state_tab_P", **TABLES}}
IMPORTED = {
    "__future__": "absolute_import unicode_literals",
    "collections": "defaultdict",
    "hashlib": "md5",
    "math": "log",
    "operator": "itemgetter",
    "whoosh.analysis": "LowercaseFilter RegexAnalyzer StemFilter StopFilter Token Tokenizer",
}
MODULES = "jieba logging marshal operator os pickle pkg_resources re sys tempfile threading time"


def supply(name: str, module: ModuleType) -> None:
    """Gives the module, on first use, the names that jieba's module `name` has and it lacks."""
    own_getattr = vars(module).get("__getattr__")

    def look_up(attribute: str) -> Any:
        try:
            value = vars(module)[attribute] = _value(name, attribute, module)
        except (KeyError, ImportError):
            if own_getattr is None:
                raise AttributeError(f"module {name!r} has no attribute {attribute!r}") from None
            return own_getattr(attribute)
        return value

    vars(module)["__getattr__"] = look_up


@cache
def tables(package: str) -> dict[str, Any]:
    """An HMM's probabilities, by submodule. The kernel reads its own copy."""
    section = map_sections("probabilities.bin")[list(HMMS).index(package)]
    return dict(pickle.loads(zlib.decompress(section)))


def _value(module: str, name: str, counterpart: ModuleType) -> Any:
    if name in PATTERNS.get(module, ()):
        return re.compile(PATTERNS[module][name])
    for submodule, table in HMMS.get(module, {}).items():
        if name == table:
            return tables(module)[submodule]
        if name == submodule:
            return resolve_name(f"{module}.{name}:")
        if name == f"{submodule.upper()}_P":
            return f"{submodule}.p"
    if name in MODULES.split():
        return resolve_name(name)
    for home, names in IMPORTED.items():
        if name in names.split():
            return resolve_name(f"{home}:{name}")
    if not name.startswith("_") and name in vars(compat):
        return vars(compat)[name]
    return _defined_in(module, counterpart)[name]


def _defined_in(name: str, module: Any) -> dict[str, Any]:
    def load_model() -> tuple[Any, ...]:
        return tuple(tables(name)[submodule] for submodule in HMMS[name])

    analyse = os.path.join(os.path.dirname(FOLDER), "analyse")
    defined: dict[str, dict[str, Any]] = {
        "jieba": {
            "DICT_WRITING": {},
            "_compat": compat,
            "_get_abs_path": os.path.abspath,
            "_replace_file": os.replace,
            "_lcut": lambda s: module.lcut(s),
            "_lcut_all": lambda s: module.lcut(s, cut_all=True),
            "_lcut_no_hmm": lambda s: module.lcut(s, HMM=False),
            "_lcut_for_search": lambda s: module.lcut_for_search(s),
            "_lcut_for_search_no_hmm": lambda s: module.lcut_for_search(s, HMM=False),
            "_pcut": lambda *args, **options: module.cut(*args, **options),
            "_pcut_for_search": lambda *args, **options: module.cut_for_search(*args, **options),
        },
        "jieba.analyse.tfidf": {
            "_get_abs_path": os.path.abspath,
            "_get_module_path": lambda path: os.path.abspath(os.path.join(analyse, path)),
        },
        "jieba.analyse.textrank": {"UndirectWeightedGraph": UndirectWeightedGraph},
        "jieba.finalseg": {
            "MIN_FLOAT": viterbi.MIN_FLOAT,
            "PrevStatus": viterbi.PrevStatus,
            "load_model": load_model,
            "viterbi": viterbi.of_words,
        },
        "jieba.posseg": {
            "_lcut_internal": lambda s: module.lcut(s),
            "_lcut_internal_no_hmm": lambda s: module.lcut(s, HMM=False),
            "load_model": load_model,
            "viterbi": viterbi.viterbi,
        },
    }
    return defined.get(name, {})


class UndirectWeightedGraph:
    """TextRank over edges of the caller's own."""

    d = 0.85  # the damping factor

    def __init__(self) -> None:
        self.graph: dict[Any, list[tuple[Any, Any, float]]] = defaultdict(list)

    def addEdge(self, start: Any, end: Any, weight: float) -> None:
        for source, target in (start, end), (end, start):
            self.graph[source].append((source, target, weight))

    def rank(self) -> dict[Any, float]:
        """Ten rounds, each in the vertices' order. The best vertex gets 1."""
        ranks = defaultdict(float, {vertex: 1 / len(self.graph) for vertex in self.graph})
        totals = {v: sum((edge[2] for edge in edges), 0.0) for v, edges in self.graph.items()}
        for vertex in sorted(self.graph) * 10:
            received = 0.0
            for _, other, weight in self.graph[vertex]:  # `sum` would round otherwise than jieba
                received += weight / totals[other] * ranks[other]
            ranks[vertex] = 1 - self.d + self.d * received
        floor, top = min(ranks.values(), default=0) / 10, max(ranks.values(), default=0)
        ranks.update({vertex: (rank - floor) / (top - floor) for vertex, rank in ranks.items()})
        return ranks
