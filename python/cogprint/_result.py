"""What a job returns."""

from __future__ import annotations

import json
import logging
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._optional import require
from ._records import Record, parse
from ._sources import FilePath

if TYPE_CHECKING:
    import pandas as pd


class Provenance(NamedTuple):
    """What is known of a job's data."""

    notices: tuple[str, ...] = ()
    checksum: str | None = None
    files: tuple[Path, ...] = ()
    simulated: bool = False

    @classmethod
    def of(
        cls, notices: list[str], checksum: str, files: list[Path], simulated: bool
    ) -> Provenance:
        return cls(checksum=checksum, simulated=simulated).adding(notices, files)

    def adding(self, notices: list[str], files: Iterable[Path] = ()) -> Provenance:
        """Also tells the user these notices."""
        announce(notices)
        files = (*self.files, *map(Path.resolve, files))
        return self._replace(notices=(*self.notices, *notices), files=files)


def announce(notices: Iterable[str]) -> None:
    for notice in notices:
        logging.getLogger("cogprint").warning("note: %s", notice)


@dataclass(frozen=True)
class Figure:
    """A picture, which a notebook shows."""

    svg: str = field(repr=False)

    def save(self, path: FilePath) -> None:
        """Writes it as an SVG file."""
        _native.write(path, self.svg.encode(), ())

    def _repr_svg_(self) -> str:
        return self.svg


class Result(Record):
    """The fields of the command's JSON as attributes, with its table, figures and report."""

    schema: int

    def __init__(self, outcome: _native.Outcome, provenance: Provenance) -> None:
        super().__init__(parse(outcome.json()))
        self._outcome = outcome
        self._provenance = provenance
        announce(self.get("notices", ()))

    @cached_property
    def _views(self) -> _native.Views:
        notices, checksum, _, simulated = self._provenance
        return self._outcome.views([*notices, *self.get("notices", ())], checksum, simulated)

    @cached_property
    def _table(self) -> tuple[list[str], list[list[Any]]]:
        return self._outcome.table()

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures of the report, by the names that `--figures` gives their files."""
        return {name: Figure(svg) for name, svg in self._views["figures"]}

    def to_frame(self) -> pd.DataFrame:
        """The table of `--format csv`."""
        columns, rows = self._table
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(rows, columns=columns)
        return frame

    def to_json(self) -> str:
        """The text of `--format json`."""
        return json.dumps(self.to_dict(), indent=2, ensure_ascii=False)

    def report(self, path: FilePath) -> None:
        """Writes the self-contained page of `--report`."""
        _native.write(path, self._views["page"].encode(), self._provenance.files)

    def __repr__(self) -> str:
        return self._views["text"].rstrip()

    def _repr_html_(self) -> str:
        return self._views["notebook"]

    def __getstate__(self) -> dict[str, Any]:
        """The library's own value cannot be pickled, so all that it would give is taken now."""
        state = {**vars(self), "_views": self._views, "_table": self._table}
        return {name: value for name, value in state.items() if name != "_outcome"}
