"""A corpus, and the two ways to get one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._keywords import Name, Reading, Running, keywords, running
from ._optional import require
from ._result import Provenance, announce
from ._sequence import Sequence
from ._sources import Data, Source, sources

if TYPE_CHECKING:
    import pandas as pd
    from typing_extensions import Unpack

_SCREENING = ("screen", "max_pause")


class Corpus:
    """Checked sequences over one alphabet. It comes from `read` or `simulate`."""

    def __init__(self, native: _native.Corpus, provenance: Provenance) -> None:
        self._native = native
        self._provenance = provenance._replace(simulated=native.is_simulated())

    @property
    def alphabet(self) -> list[str]:
        """The symbols of the task, in order."""
        return self._native.symbols()

    @cached_property
    def sequences(self) -> tuple[Sequence, ...]:
        alphabet, _, rows = self._native.__getnewargs__()
        return tuple(
            Sequence(author, session, tuple(alphabet[at] for at in own), labelled, times, other)
            for author, labelled, session, own, times, other in rows
        )

    @property
    def authors(self) -> list[str]:
        """The distinct authors, in order of first appearance."""
        return list(dict.fromkeys(author for author, _ in self._labels))

    @property
    def sessions(self) -> list[str]:
        """The distinct sessions, in order of first appearance."""
        return list(dict.fromkeys(session for _, session in self._labels))

    @property
    def notices(self) -> list[str]:
        """What you should know about how the data was read."""
        return list(self._provenance.notices)

    @cached_property
    def _labels(self) -> list[tuple[str, str]]:
        return [(row[0], row[2]) for row in self._native.__getnewargs__()[2]]

    def halves(self) -> Corpus:
        """Makes two sessions of each sequence: 1a, its first half, and 1b."""
        return Corpus(self._native.halves(), self._provenance)

    def filter(self, keep: Callable[[Sequence], object]) -> Corpus:
        """The sequences that `keep` accepts, as in `filter(lambda s: s.session == "1")`."""
        return self._choose(at for at, sequence in enumerate(self) if keep(sequence))

    def _choose(self, places: Iterable[int]) -> Corpus:
        alphabet, ordered, rows = self._native.__getnewargs__()
        chosen = _native.Corpus(alphabet, ordered, [rows[at] for at in places])
        return Corpus(chosen, self._provenance)

    def to_frame(self) -> pd.DataFrame:
        """One row a sequence: its author, session, symbols with spaces, and attributes."""
        rows = [
            {"author": one.author, "session": one.session, "sequence": str(one), **one.attributes}
            for one in self
        ]
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(rows)
        return frame

    def __len__(self) -> int:
        return len(self._labels)

    def __iter__(self) -> Iterator[Sequence]:
        return iter(self.sequences)

    @overload
    def __getitem__(self, at: int) -> Sequence: ...
    @overload
    def __getitem__(self, at: slice) -> Corpus: ...
    def __getitem__(self, at: int | slice) -> Sequence | Corpus:
        return self._choose(range(len(self))[at]) if isinstance(at, slice) else self.sequences[at]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Corpus) and self._native == other._native

    def __repr__(self) -> str:
        kind = "simulated corpus" if self._provenance.simulated else "corpus"
        sizes = f"sequences: {len(self):,}, authors: {len(self.authors):,}"
        return f"<{kind}; {sizes}, alphabet: {' '.join(self.alphabet)}>"


def read(
    data: Data,
    *more: Any,
    authors: Name | Iterable[Name] | None = None,
    sessions: Name | Iterable[Name] | None = None,
    **options: Unpack[Reading],
) -> Corpus:
    """Reads files, folders, a data frame, a dictionary, a list or an array as one corpus.

    A frame is read as its CSV file would be. A list or an array holds one sequence a row, and
    `authors` and `sessions` label these rows. The other keywords are the command line's flags for
    reading, such as `alphabet="1-9"`, `author_column="id"` and `where={"group": "young"}`.
    """
    given = [source for one in (data, *more) for source in sources(one, authors, sessions)]
    return _screened(_read(given, options), options)


def as_corpus(data: Data, options: Mapping[str, Any]) -> Corpus:
    """Reads a job's data, unless that is done and no keyword asks for another reading."""
    if not isinstance(data, Corpus):
        return read(data, **options)
    if options.keys() <= {*running(options), *_SCREENING}:
        return _screened(data, options)
    return read(data, **{"alphabet": data.alphabet, **options})


def _read(given: list[Source], options: Mapping[str, Any]) -> Corpus:
    finding = {name: value for name, value in options.items() if name not in _SCREENING}
    native, origin = _native.read(given, keywords(finding))
    return Corpus(native, Provenance.of(*origin))


def _screened(corpus: Corpus, options: Mapping[str, Any]) -> Corpus:
    max_pause = options.get("max_pause")
    if options.get("screen"):
        kept, notices = _native.screen(
            corpus._native, keywords(running(options), max_pause=max_pause)
        )
        return Corpus(kept, corpus._provenance.adding(notices))
    if max_pause is not None:
        announce(["max_pause leaves nobody out without screen=True."])
    return corpus


def simulate(
    *,
    authors: int = 115,
    sessions: int = 2,
    length: int = 300,
    alphabet: str | Iterable[Name] = "1-9",
    source: str | None = None,
    lcg: str | Iterable[int] | None = None,
    **options: Unpack[Running],
) -> Corpus:
    """Makes up a corpus, marked as simulated.

    `source` is "human" (people with habits of their own) or "uniform" (a fair die);
    `lcg=(a, c, m, start)` takes the symbols from that linear congruential generator.
    """
    sizes = {"authors": authors, "sessions": sessions, "length": length}
    given = keywords(options, **sizes, alphabet=alphabet, source=source, lcg=lcg)
    return Corpus(_native.simulate(given), Provenance())
