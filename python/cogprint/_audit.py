"""How random a language model, a generator or a person is."""

from __future__ import annotations

import io
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from . import _native
from ._call import call
from ._corpus import Corpus
from ._keywords import Analysing, FilePath, Name, Names, is_collection
from ._paths import reply_paths
from ._records import Record, Records
from ._result import Result
from ._sequence import Sequence
from ._sources import Content, Data, Source, as_json, is_pandas, listed, sources, unpadded

if TYPE_CHECKING:
    from typing_extensions import Unpack


class Audit(Result):
    """The result of `audit`.

    `parsed` has a record for each reply, as `--parsed` has a row; `read` takes it as a corpus.
    """

    groups: Records[Record]

    def __init__(self, finished: _native.Finished) -> None:
        super().__init__(finished)
        header, *rows = finished.value
        texts = (("" if cell is None else str(cell) for cell in row) for row in rows)
        self.parsed = Records(Record(dict(zip(header, row, strict=True))) for row in texts)


def audit(
    data: Data,
    *more: Any,
    kind: str | None = None,
    by: Names | None = None,
    reply_column: Name | None = None,
    split: str | None = None,
    flips: int | None = None,
    p: float = 0.5,
    range: str | tuple[float, float] | None = None,
    range_columns: str | Iterable[Name] | None = None,
    draws: str | None = None,
    bins: int | None = None,
    alpha: float = 0.05,
    parsed: FilePath | None = None,
    **options: Unpack[Analysing],
) -> Audit:
    """Finds the coin flips or numbers in raw replies, and tests each group against a fair source.

    The data is files, a frame with a reply a row, a list of replies, an array of numbers or a
    corpus. `kind` is "coins", "integers" or "uniform"; `by` names the columns that make the groups;
    `range` has the least and the greatest number allowed. `parsed` names a file for how each reply
    was read.
    """
    keywords = {**locals(), **options}
    for name in "data", "more", "options":
        del keywords[name]
    replies = [source for one in (data, *more) for source in _sources(one)]
    return Audit(call("audit", keywords, data=replies))


def _sources(data: Any) -> list[Source]:
    if isinstance(data, io.IOBase | Mapping | Corpus) or is_pandas(data, "DataFrame"):
        return sources(data)
    data = listed(data)
    if named := reply_paths(data):
        return [*named]
    replies = [data] if isinstance(data, str) else data
    if any(isinstance(one, Mapping | Sequence) for one in replies):
        return sources(data)
    if not replies:
        raise _native.Error("the list is empty. Give replies or numbers to audit.")
    if all(isinstance(one, int | float) for one in replies):
        return [Content("the numbers", _spelled(replies, "\n").encode())]
    texts = [_spelled(unpadded(one), ", ") if is_collection(one) else one for one in replies]
    return [as_json("the list", [{"reply": text} for text in texts])]


def _spelled(draws: Iterable[object], separator: str) -> str:
    """True counts as heads."""
    return separator.join({"True": "H", "False": "T"}.get(text, text) for text in map(str, draws))
