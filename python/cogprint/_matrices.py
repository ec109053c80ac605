"""The jobs whose result is an array with one row a sequence."""

from __future__ import annotations

from functools import cached_property
from typing import TYPE_CHECKING, Any

from ._call import forward
from ._keywords import Converting, Costs, Lengths, Patterns, Reading, pattern_list
from ._optional import require
from ._records import Record, Records
from ._result import Figure, Model, Result
from ._sources import Data

if TYPE_CHECKING:
    import numpy as np
    import pandas as pd
    from numpy.typing import DTypeLike, NDArray
    from typing_extensions import Unpack

    from . import _native


class Matrix:
    """An array in `values`, and the author and session of each row in `labels`."""

    def __init__(self, finished: _native.Finished) -> None:
        corpus, flat, *_ = finished.value
        self.labels: list[tuple[str, str]] = [
            (row[0], row[2]) for row in corpus.__getnewargs__()[2]
        ]
        self.values: NDArray[np.float64] = flat.reshape(len(self.labels), -1)

    @property
    def shape(self) -> tuple[int, ...]:
        return self.values.shape

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return self.values.astype(dtype or self.values.dtype, copy=bool(copy))

    def __getitem__(self, at: Any) -> Any:
        return self.values[at]

    def __len__(self) -> int:
        return len(self.values)

    def _frame(self, columns: list[str] | None) -> pd.DataFrame:
        pandas = require("pandas", "pandas")
        rows = pandas.MultiIndex.from_tuples(self.labels, names=["author", "session"])
        frame: pd.DataFrame = pandas.DataFrame(self.values, rows, columns or rows)
        return frame


class Scores(Matrix):
    """The result of `scores`, with a column for each of `patterns`."""

    def __init__(self, finished: _native.Finished) -> None:
        super().__init__(finished)
        self.patterns: list[str] = finished.value[2]

    @cached_property
    def scores(self) -> Records[Record]:
        """As in the command's JSON: the author, session, pattern and score of each cell."""
        return Records(
            Record({"author": author, "session": session, "pattern": pattern, "score": score})
            for (author, session), row in zip(self.labels, self.values, strict=True)
            for pattern, score in zip(self.patterns, row.tolist(), strict=True)
        )

    def to_frame(self) -> pd.DataFrame:
        """One row a sequence and one column a pattern."""
        return self._frame(self.patterns)

    def __repr__(self) -> str:
        return f"<scores; sequences: {len(self):,}, patterns: {len(self.patterns):,}>"


class Distances(Matrix):
    """The result of `distances`: a square, with a `figure` of it."""

    def __init__(self, finished: _native.Finished) -> None:
        super().__init__(finished)
        self.figure: Figure = Result(finished).figures["pairs"]

    def to_frame(self) -> pd.DataFrame:
        """One row and one column a sequence."""
        return self._frame(None)

    def __repr__(self) -> str:
        return f"<distances; sequences: {len(self):,}>"

    def _repr_svg_(self) -> str:
        return self.figure.svg


def scores(
    data: Data,
    pattern: Patterns | None = None,
    *,
    method: str = "dls",
    lengths: Lengths | None = None,
    repeats: str = "auto",
    costs: Costs | None = None,
    **options: Unpack[Converting],
) -> Scores:
    """Scores patterns in every sequence: how nearly ("dls") or how often ("exact") each occurs.

    `pattern` is one, as "2 1 9 6" or [2, 1, 9, 6], or a list of such. Without it all patterns of
    `lengths` are scored, by default 1 to 6.
    """
    return Scores(forward("scores", locals(), pattern=pattern_list(pattern)))


def distances(
    data: Data,
    *,
    method: str = "dls",
    length: int = 6,
    repeats: str = "auto",
    costs: Costs | None = None,
    model: Model | None = None,
    **options: Unpack[Reading],
) -> Distances:
    """Compares every pair of sequences by the patterns of one length, as `match --matrix` does.

    Lower means more alike. With `method="lr"` the values are scores, and higher does.
    """
    return Distances(forward("distances", locals()))
