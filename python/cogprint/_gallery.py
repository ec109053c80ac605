"""Enrolled authors, and questions about new sequences."""

from __future__ import annotations

import tempfile
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any

from . import _native
from ._corpus import Corpus, as_corpus
from ._keywords import Name, Reading, Running, is_collection, keywords, running
from ._model import Model, model_source
from ._result import Provenance, Result
from ._sources import Data, FilePath

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Gallery:
    """The file that `cogprint enrol` writes, which the first `enrol` creates if it is new.

    Without a path it is temporary. Each call is one transaction, so there is nothing to close.
    """

    def __init__(self, path: FilePath | None = None) -> None:
        if path is None:
            self._folder = tempfile.TemporaryDirectory(prefix="cogprint-")
            path = Path(self._folder.name, "temporary.gallery")
        self.path = Path(path).expanduser().absolute()
        self._native = _native.Gallery(Path(path).expanduser())

    def enrol(
        self,
        data: Data,
        *,
        author: Name | None = None,
        session: Name | None = None,
        replace: bool = False,
        model: Model | None = None,
        **options: Unpack[Reading],
    ) -> Result:
        """Adds all of the data or, after an error, none of it.

        `author` and `session` name data that does not say. `replace` overwrites another sequence
        under the same names. The first enrolment settles the alphabet and the model.
        """
        corpus = self._read(data, options)
        files = max(1, len(corpus._provenance.files))
        if author is not None and len({one.author for one in corpus if one.labelled}) > files:
            raise _native.Error("author would make one person of several. Leave it out.")
        given = keywords(running(options), author=author, session=session, replace=replace)
        return self._result(self._native.enrol(corpus._native, model_source(model), given), corpus)

    enroll = enrol

    def identify(
        self,
        data: Data,
        *,
        top: int = 5,
        fpir: float = 0.01,
        prior: float | None = None,
        pool: bool = False,
        pool_by: str | None = None,
        method: str = "lr",
        length: int | None = None,
        **options: Unpack[Reading],
    ) -> Result:
        """Finds who made each sequence; `queries[i].match` is a name or None.

        `fpir` is the chance that a stranger is matched to anyone. `prior`, the chance that the
        author is enrolled, gives each candidate a probability. `pool` takes all sequences as one
        author's, and `pool_by` those that share a column's value.
        """
        corpus = self._read(data, options)
        how = {"pool": pool, "pool_by": pool_by, "method": method, "length": length}
        given = keywords(running(options), top=top, fpir=fpir, prior=prior, **how)
        return self._result(self._native.identify(corpus._native, given), corpus)

    def verify(
        self,
        data: Data,
        claim: Name | None = None,
        *,
        fmr: float = 0.01,
        pool: bool = False,
        pool_by: str | None = None,
        method: str = "lr",
        length: int | None = None,
        **options: Unpack[Reading],
    ) -> Result:
        """Tests whether each sequence is by `claim`, or else by the author that the data names.

        `fmr` is the chance that a stranger is accepted.
        """
        corpus = self._read(data, options)
        how = {"pool": pool, "pool_by": pool_by, "method": method, "length": length}
        given = keywords(running(options), claim=claim, fmr=fmr, **how)
        return self._result(self._native.verify(corpus._native, given), corpus)

    def list(self) -> Result:
        """Who is enrolled, and the gallery's model."""
        return self._result(self._native.listing())

    def export(self) -> Corpus | None:
        """Every sequence as it was enrolled, or None if there is none."""
        native = self._native.export()
        return None if native is None else Corpus(native, self._with_file(Provenance()))

    def forget(
        self,
        authors: Name | Iterable[Name],
        *,
        session: Name | None = None,
        **options: Unpack[Running],
    ) -> Result:
        """Removes an author or several, or one session of theirs, leaving no trace in the file."""
        names = authors if is_collection(authors) else [authors]
        return self._result(self._native.forget(keywords(options, authors=names, session=session)))

    def refit(self, model: Model | None = None, **options: Unpack[Running]) -> Result:
        """Fits the model to everyone now enrolled, or takes another. Likelihood ratios change."""
        return self._result(self._native.refit(model_source(model), keywords(options)))

    def check(self, **options: Unpack[Running]) -> Result:
        """Raises an error unless the file is whole, and renews its cache if need be."""
        return self._result(self._native.check(keywords(options)))

    def _read(self, data: Data, options: Mapping[str, Any]) -> Corpus:
        expected = {} if isinstance(data, Corpus) else {"alphabet": self._native.symbols()}
        return as_corpus(data, {**expected, **options})

    def _result(self, outcome: _native.Outcome, corpus: Corpus | None = None) -> Result:
        return Result(outcome, self._with_file(corpus._provenance if corpus else Provenance()))

    def _with_file(self, provenance: Provenance) -> Provenance:
        return provenance.adding([], [self.path])

    def __reduce__(self) -> tuple[type[Gallery], tuple[Path]]:
        return Gallery, (self.path,)

    def __repr__(self) -> str:
        return f"Gallery({str(self.path)!r})"
