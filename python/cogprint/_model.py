"""Training a model for the likelihood ratio."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING

from . import _native
from ._corpus import as_corpus
from ._keywords import Reading, keywords, running
from ._result import Provenance, Result
from ._sources import Data, FilePath, Source

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Training(Result):
    """A model, with its accuracy on authors kept out of the fit. Any `model=` takes it."""

    def __init__(self, outcome: _native.Outcome, provenance: Provenance, model: bytes) -> None:
        super().__init__(outcome, provenance)
        self._model = model

    def save(self, path: FilePath) -> None:
        """Writes the model's file, for `model=` and `--model`."""
        _native.write(path, self._model, self._provenance.files)


Model = Training | FilePath


def model_source(model: Model | None) -> Source | None:
    if isinstance(model, Training):
        return "the model", model._model
    return None if model is None else os.fspath(model)


def train(
    data: Data,
    out: FilePath | None = None,
    *,
    impostors_within: str | None = None,
    **options: Unpack[Reading],
) -> Training:
    """Learns how people differ on this task, and saves that to `out` if it is given.

    With `impostors_within`, it is calibrated only against strangers who share that column's value.
    """
    corpus = as_corpus(data, options)
    given = keywords(running(options), impostors_within=impostors_within)
    outcome, model = _native.train(corpus._native, given)
    training = Training(outcome, corpus._provenance, model)
    if out is not None:
        training.save(out)
    return training
