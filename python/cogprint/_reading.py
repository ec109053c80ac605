"""The ways to get a corpus."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from ._call import call, forward
from ._corpus import Corpus
from ._keywords import FilePath, Name, Reading, Writing
from ._result import Model
from ._sources import Data, sources

if TYPE_CHECKING:
    from typing_extensions import Unpack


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
    return Corpus._of(call("convert", options, data=given))


def convert(
    data: Data, out: FilePath, *, attributes: bool = False, **options: Unpack[Reading]
) -> Corpus:
    """Reads the data and writes it as tidy CSV, or in the format that the ending of `out` names.

    `attributes` adds a column for each attribute, such as a condition or a group.
    """
    return Corpus._of(forward("convert", locals()))


def simulate(
    *,
    authors: int = 115,
    sessions: int = 2,
    length: int = 300,
    alphabet: str | Iterable[Name] = "1-9",
    source: str | None = None,
    lcg: str | Iterable[int] | None = None,
    model: Model | None = None,
    **options: Unpack[Writing],
) -> Corpus:
    """Makes up a corpus, marked as simulated.

    `source` is "human" (people with habits of their own) or "uniform" (a fair die);
    `lcg=(a, c, m, start)` takes the symbols from that linear congruential generator.
    `model` draws the people from a trained model, whose `alphabet` must be given too.
    """
    return Corpus._of(forward("simulate", locals()))
