"""Chinese text analysis for Whoosh. Its indexes store this module's name."""

from collections.abc import Callable, Collection, Iterator
from typing import Any

from whoosh import analysis
from whoosh.lang.porter import stem

from fastseg.tokenizer import dt

STOP_WORDS = frozenset({*analysis.STOP_WORDS, "的", "了", "和"})


class ChineseTokenizer(analysis.Tokenizer):  # type: ignore[misc]
    """The default Tokenizer's words in search mode, but no lone character that isn't Chinese."""

    def __call__(self, text: str, **options: Any) -> Iterator[Any]:
        token = analysis.Token()  # Whoosh's filters expect one object, filled in again each time
        for word, start, end in dt.tokenize(text, "search"):
            if len(word) > 1 or "\u4e00" <= word <= "\u9fd5":
                vars(token).update(
                    text=word, original=word, pos=start, startchar=start, endchar=end
                )
                yield token


def ChineseAnalyzer(
    stoplist: Collection[str] | None = STOP_WORDS,
    minsize: int = 1,
    stemfn: Callable[[str], str] = stem,
    cachesize: int | None = 50000,
) -> Any:
    """Cuts, lower-cases, drops stop words and stems. The arguments go to Whoosh's filters."""
    return analysis.CompositeAnalyzer(
        ChineseTokenizer(),
        analysis.LowercaseFilter(),
        analysis.StopFilter(stoplist, minsize),
        analysis.StemFilter(stemfn, cachesize=cachesize),
    )
