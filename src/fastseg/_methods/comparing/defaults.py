"""The analyzer that `compare` starts from."""

from collections.abc import Mapping
from typing import Any

from fastseg._analysis.forms import KINDS
from fastseg._wordlists.stopwords import stop_words
from fastseg.analyzer import Analyzer, AnalyzerKeywords, analyzer_for

FILTERS = {
    "lowercase": True,
    "negation": True,
    "stop_words": ("zh", "en"),
    "numbers": False,
    "drop": ("email",),
}
CUT = {"model": "general", "social": True, "drop": ("url", "email")}
DEFAULTS: dict[str, Any] = FILTERS | CUT


def starting_analyzer(analyzer: Analyzer | None, options: AnalyzerKeywords) -> Analyzer:
    """An `analyzer` that is given has no use for the defaults, but that addresses stay private."""
    if analyzer is None:
        return Analyzer(**with_defaults(options))
    analyzer = analyzer_for(analyzer, options)
    if "drop" in options or "email" in analyzer.options.drop:
        return analyzer
    return analyzer.replace(drop=(*analyzer.options.drop, "email"))


def with_defaults(given: Mapping[str, Any]) -> dict[str, Any]:
    """Stop words and kinds to drop add to the defaults, unless they are None or empty."""
    options = {**(DEFAULTS if given.get("split", "words") == "words" else FILTERS)}
    if given.get("search"):  # its words overlap, so negation can't join them
        options["negation"] = False
    if not given.get("hmm", True):  # the dictionary's words alone are wanted
        options["model"] = None
    added = dict(given)
    if not _is_empty(given.get("stop_words")):
        words, encoding = given["stop_words"], given.get("encoding")
        added["stop_words"] = stop_words("zh", "en", words, encoding=encoding)
    if not _is_empty(kinds := given.get("drop")):
        added["drop"] = (*options["drop"], *KINDS.read(kinds))
    return options | added


def _is_empty(value: Any) -> bool:
    return value is None or (isinstance(value, list | tuple | set | frozenset) and not value)
