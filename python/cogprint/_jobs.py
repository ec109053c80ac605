"""The jobs on a corpus that have a command of the same name."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Protocol

from . import _native
from ._corpus import as_corpus
from ._keywords import Costs, Lengths, Name, Names, Reading, keywords, running
from ._model import Model, model_source
from ._records import Record, Records
from ._result import Result
from ._sources import Data, sources

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Accuracy(Protocol):
    """How well one method, at one pattern length, tells the authors apart."""

    method: str
    length: int | None
    auc: float | None
    auc_se: float | None
    eer: float | None
    rank1: float | None
    rank5: float | None
    cohens_d: float | None
    lr_gain: float | None
    lr_gain_se: float | None


class Matching(Result):
    """The result of `match`."""

    backend: str
    corpus: Record
    settings: Record
    results: Records[Accuracy]
    closest_pairs: Records[Record]
    neighbours: Records[Record]
    notices: list[str]


def match(
    data: Data,
    *,
    method: str | Iterable[str] | None = None,
    lengths: Lengths | None = None,
    repeats: str = "auto",
    costs: Costs | None = None,
    halves: bool = False,
    between: str | Iterable[Name] | None = None,
    impostors_within: str | None = None,
    jackknife: str = "fixed",
    neighbours: int = 0,
    model: Model | None = None,
    **options: Unpack[Reading],
) -> Matching:
    """Compares all sequences, and measures how well their authors can be told apart.

    `method` is any of "dls", "exact" and "lr", by default all; `lengths` is 1 to 6 by default.
    `between` counts only pairs across two sessions, and `impostors_within` only strangers who
    share that column's value. `neighbours` lists so many nearest others of each sequence.
    `model`, for "lr", is the result of `train`, its file, or the name of a shipped model.
    """
    corpus = as_corpus(data, options)
    given = keywords(
        running(options),
        method=method,
        lengths=lengths,
        repeats=repeats,
        costs=costs,
        halves=halves,
        between=between,
        impostors_within=impostors_within,
        jackknife=jackknife,
        neighbours=neighbours,
    )
    outcome = _native.match_corpus(corpus._native, model_source(model), given)
    return Matching(outcome, corpus._provenance)


def study(
    data: Data,
    *,
    retest: Names | None = None,
    familiar: Data | None = None,
    halves: bool = False,
    bands: str | Iterable[str] | None = None,
    chunks: Lengths | None = None,
    lengths: Lengths | None = None,
    repeats: str = "auto",
    costs: Costs | None = None,
    model: Model | None = None,
    **options: Unpack[Reading],
) -> Result:
    """Makes every table and figure of Schulz et al. (2021) for this data.

    `retest` is the session that came after a long interval, and `familiar` a table of digits that
    people know by heart, with the columns author, kind and digits.
    """
    # A study screens by itself, and reports on it.
    screening = {"screen": options.pop("screen", None), "max_pause": options.pop("max_pause", None)}
    corpus = as_corpus(data, options)
    given = keywords(
        running(options) | screening,
        retest=retest,
        halves=halves,
        bands=bands,
        chunks=chunks,
        lengths=lengths,
        repeats=repeats,
        costs=costs,
    )
    known = [] if familiar is None else sources(familiar, None, None)
    outcome, notices, files = _native.analyse(corpus._native, model_source(model), known, given)
    return Result(outcome, corpus._provenance.adding(notices, files))


def indices(
    data: Data,
    *,
    summary: bool = False,
    by: str | None = None,
    halves: bool = False,
    simulations: int | None = None,
    **options: Unpack[Reading],
) -> Result:
    """Computes the classic indices of each sequence, beside their chance levels.

    `summary` adds means and test–retest reliability by session, or by the column `by`.
    """
    corpus = as_corpus(data, options)
    given = keywords(
        running(options), summary=summary, by=by, halves=halves, simulations=simulations
    )
    return Result(_native.indices(corpus._native, given), corpus._provenance)
