"""Pattern scores as features for scikit-learn."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._call import call
from ._corpus import Corpus
from ._keywords import Costs, Lengths, Name, Patterns, pattern_list
from ._matrices import Scores
from ._optional import require
from ._result import Provenance
from ._sources import as_json, is_pandas, listed, rows, unpadded

if not TYPE_CHECKING:
    require("sklearn", "sklearn")

from sklearn.base import BaseEstimator, TransformerMixin
from sklearn.utils.validation import check_is_fitted

__all__ = ["PatternScores"]


class PatternScores(TransformerMixin, BaseEstimator):  # type: ignore[misc]
    """Turns each sequence into the scores of all patterns of some lengths.

    X has one sequence a row: a corpus, a list of texts or lists, an array (NaN may fill short
    rows), a series, or a frame. Of a frame, the column `sequence` is taken if there is one.

    Fitting only learns the alphabet, so nothing leaks between folds. Declare `alphabet` if a
    fold may lack a symbol. `pattern`, if given, is scored in place of `lengths`. The other
    parameters are those of `cogprint.scores`.
    """

    def __init__(
        self,
        lengths: Lengths = "1-3",
        *,
        pattern: Patterns | None = None,
        method: str = "dls",
        repeats: str = "auto",
        costs: Costs | None = None,
        alphabet: str | Iterable[Name] | None = None,
        threads: int | None = None,
    ) -> None:
        self.lengths = lengths
        self.pattern = pattern
        self.method = method
        self.repeats = repeats
        self.costs = costs
        self.alphabet = alphabet
        self.threads = threads

    def fit(self, X: Any, y: object = None) -> PatternScores:
        """Learns `alphabet_`, and checks the parameters."""
        known = X.alphabet if self.alphabet is None and isinstance(X, Corpus) else self.alphabet
        self.alphabet_ = self._read(X, known).alphabet
        self.get_feature_names_out()
        return self

    def transform(self, X: Any) -> NDArray[np.float64]:
        """One row a sequence and one column a pattern."""
        check_is_fitted(self)
        return self._scores(self._read(X, self.alphabet_)).values

    def get_feature_names_out(self, input_features: object = None) -> NDArray[np.object_]:
        """The patterns, with spaces between their symbols."""
        check_is_fitted(self)
        one_symbol = _native.Corpus(self.alphabet_, True, [("", False, "", b"\0", None, {})])
        return np.array(self._scores(Corpus(one_symbol, Provenance())).patterns, dtype=object)

    def _scores(self, corpus: Corpus) -> Scores:
        lengths = self.lengths if self.pattern is None else None
        keywords = {name: getattr(self, name) for name in ("method", "repeats", "costs", "threads")}
        keywords |= {"lengths": lengths, "pattern": pattern_list(self.pattern)}
        return Scores(call("scores", keywords, None, data=[corpus]))

    def _read(self, X: Any, alphabet: object) -> Corpus:
        sequences = rows(X) if is_pandas(X, "DataFrame") else listed(X)
        if not isinstance(sequences, list):
            raise TypeError("X has one sequence a row. Read a file with cogprint.read first.")
        records = [{"author": at, "sequence": unpadded(one)} for at, one in enumerate(sequences)]
        keywords = {"alphabet": alphabet, "layout": "rows", "threads": self.threads}
        return Corpus._of(call("convert", keywords, None, data=[as_json("X", records)]))

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.one_d_array = tags.input_tags.string = tags.input_tags.allow_nan = True
        return tags
