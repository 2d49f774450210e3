"""A scikit-learn transformer from texts to their word counts."""

from __future__ import annotations

from collections.abc import Iterable
from copy import deepcopy
from itertools import pairwise
from numbers import Integral, Number, Real
from typing import TYPE_CHECKING, Any, Self

import numpy as np

from fastseg._base.extras import require

try:
    from scipy import sparse
    from sklearn import get_config
    from sklearn.base import BaseEstimator, TransformerMixin
    from sklearn.utils.validation import check_is_fitted
except ModuleNotFoundError:
    require("sklearn", "sklearn")  # says how to install it
    raise

from fastseg._engine.matrices import CountedRows
from fastseg._engine.rows import read_texts
from fastseg._files import pickles
from fastseg._files.cells import text_to_cut
from fastseg.analyzer import Analyzer

if TYPE_CHECKING:
    from numpy.typing import NDArray

__all__ = ["Vectorizer"]


class Vectorizer(TransformerMixin, BaseEstimator, auto_wrap_output_keys=None):  # type: ignore[misc,call-arg]
    """Gives the matrix of `CountVectorizer(analyzer=analyzer)`, counted natively on all cores.

    Args:
        analyzer: By default `Analyzer()`, with the words that `fastseg.dt` has at `fit`.
        min_df: Drops words in fewer texts than this count, or than this share if it is a float.
        max_df: Drops words in more texts than this count or share.
        max_features: Keeps only this many words, the commonest.
        binary: Whether a word counts once in each text that has it.
        threads: By default, one for each CPU.

    Attributes:
        vocabulary_: Each word's column. Words are in the order of their code points.
        analyzer_: The Analyzer that `fit` used, and that `transform` uses.
    """

    # The default Analyzer of the process that pickled this. A grid search's workers have others.
    _sent_analyzer: Analyzer | None = None

    def __init__(
        self,
        analyzer: Analyzer | None = None,
        min_df: float = 1,
        max_df: float = 1.0,
        max_features: int | None = None,
        binary: bool = False,
        *,
        threads: int | None = None,
    ) -> None:
        self.analyzer = analyzer
        self.min_df = min_df
        self.max_df = max_df
        self.max_features = max_features
        self.binary = binary
        self.threads = threads

    def fit(self, X: Iterable[str | None], y: object = None) -> Self:
        """Learns the vocabulary of an iterable or a column of texts."""
        self.fit_transform(X)
        return self

    def fit_transform(self, X: Iterable[str | None], y: object = None) -> Any:
        """Learns the vocabulary, and gives a sparse row of counts for each text."""
        self._check_parameters()
        analyzer = self.analyzer or self._sent_analyzer or Analyzer()
        vocabulary, matrix = self._count(analyzer, X).with_all_words()
        if not vocabulary:
            raise ValueError("empty vocabulary: the analyzer finds no word in these texts")
        matrix = self._finished(matrix)
        kept = self._columns_to_keep(matrix)
        if len(kept) < len(vocabulary):
            matrix, words = matrix[:, kept], list(vocabulary)
            vocabulary = {words[old]: column for column, old in enumerate(kept.tolist())}
        self.analyzer_, self.vocabulary_ = analyzer, vocabulary
        return matrix

    def transform(self, X: Iterable[str | None]) -> Any:
        """A sparse row of counts for each text. Words that `fit` didn't keep are left out."""
        check_is_fitted(self)
        return self._finished(self._count(self.analyzer_, X).with_vocabulary(self.vocabulary_))

    def inverse_transform(self, X: Any) -> list[NDArray[np.object_]]:
        """The words of each row of a matrix."""
        words = self.get_feature_names_out()
        present = sparse.csr_array(X) != 0
        return [words[present.indices[start:end]] for start, end in pairwise(present.indptr)]

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """Each column's word."""
        check_is_fitted(self)
        return np.array(sorted(self.vocabulary_, key=self.vocabulary_.__getitem__), object)

    def _check_parameters(self) -> None:
        if not isinstance(self.analyzer, Analyzer | None):
            raise TypeError(f"analyzer must be a fastseg.Analyzer or None, not {self.analyzer!r}")
        for name, value in ("min_df", self.min_df), ("max_df", self.max_df):
            if not (_is_count(value) or _is_share(value)):
                raise ValueError(
                    f"{name} must be an int of at least 1 or a float from 0 to 1, not {value!r}"
                )
        if not (self.max_features is None or _is_count(self.max_features)):
            raise ValueError(
                f"max_features must be an int of at least 1 or None, not {self.max_features!r}"
            )
        if not isinstance(self.binary, bool | np.bool_):
            raise ValueError(f"binary must be True or False, not {self.binary!r}")

    def _count(self, analyzer: Analyzer, texts: Iterable[Any]) -> CountedRows:
        if texts is None or isinstance(texts, str | bytes | Number):
            raise ValueError("expected an iterable of texts, not one text")
        return CountedRows(analyzer._recipe, read_texts(texts, _decoded), self.threads)

    def _finished(self, matrix: Any) -> Any:
        if self.binary:
            matrix.data.fill(1)
        wants_array = get_config().get("sparse_interface") == "sparray"
        return matrix if wants_array else sparse.csr_matrix(matrix)

    def _columns_to_keep(self, matrix: Any) -> NDArray[np.intp]:
        texts, width = matrix.shape
        least, most = (df if _is_count(df) else df * texts for df in (self.min_df, self.max_df))
        if most < least:
            raise ValueError(f"max_df is {most:g} texts, fewer than the {least:g} of min_df")
        kept = np.arange(width)
        if least > 1 or most < texts:
            texts_with = np.bincount(matrix.indices, minlength=width)
            kept = kept[(least <= texts_with) & (texts_with <= most)]
        if not len(kept):
            raise ValueError("no terms remain after pruning: lower min_df or raise max_df")
        if self.max_features is not None and len(kept) > self.max_features:
            totals = np.asarray(matrix.sum(axis=0)).ravel()[kept]
            # NumPy's default sort isn't stable, but it breaks ties as CountVectorizer does.
            kept = np.sort(kept[np.argsort(-totals)[: self.max_features]])
        return kept

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.string, tags.input_tags.two_d_array = True, False
        return tags

    def __sklearn_clone__(self) -> Self:
        twin: Self = super().__sklearn_clone__()
        if self._sent_analyzer is not None:
            twin._sent_analyzer = self._sent_analyzer
        return twin

    # A copy stays in this process, so unlike a pickle it needn't fix the default words.
    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin.__dict__.update(vars(self))
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = memo[id(self)] = object.__new__(type(self))
        twin.__dict__.update(deepcopy(vars(self), memo))
        return twin

    def __getstate__(self) -> dict[str, Any]:
        attributes = dict(vars(self))
        sent = attributes.pop("_sent_analyzer", None)
        if self.analyzer is None:
            sent = sent or attributes.get("analyzer_") or Analyzer()
        return pickles.state(attributes=attributes, default_analyzer=sent)

    def __setstate__(self, state: dict[str, Any]) -> None:
        pickles.check_format(state)
        self.__dict__.update(state["attributes"])
        if state["default_analyzer"] is not None:
            self._sent_analyzer = state["default_analyzer"]


def _decoded(value: Any) -> str | None:
    """scikit-learn's `load_files` gives bytes."""
    return value.decode() if isinstance(value, bytes) else text_to_cut(value)


def _is_count(value: Any) -> bool:
    return isinstance(value, Integral) and int(value) >= 1


def _is_share(value: Any) -> bool:
    return isinstance(value, Real) and not isinstance(value, Integral) and 0 <= float(value) <= 1
