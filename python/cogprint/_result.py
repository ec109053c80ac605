"""What a job returns."""

from __future__ import annotations

import json
import logging
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from . import _native
from ._keywords import FilePath
from ._optional import require
from ._paths import expanded
from ._records import Record, parse

if TYPE_CHECKING:
    import pandas as pd


class Provenance(NamedTuple):
    """What is known of a job's data."""

    notices: Sequence[str] = ()
    checksum: str | None = None
    inputs: Sequence[Path] = ()
    data_files: int = 0
    simulated: bool = False


def announce(notice: str) -> None:
    logging.getLogger("cogprint").warning("note: %s", notice)


def _write(path: FilePath, content: bytes, inputs: Sequence[Path]) -> None:
    _native.write(expanded(path), content, inputs)


@dataclass(frozen=True)
class Figure:
    """A picture, which a notebook shows."""

    svg: str = field(repr=False)
    _inputs: Sequence[Path] = field(default=(), repr=False, compare=False)

    def save(self, path: FilePath) -> None:
        """Writes it as an SVG file."""
        _write(path, self.svg.encode(), self._inputs)

    def _repr_svg_(self) -> str:
        return self.svg


class Result(Record):
    """The fields of the command's JSON as attributes, with its table, figures and report."""

    schema: int

    def __init__(self, finished: _native.Finished) -> None:
        super().__init__(parse(finished.json()))
        self._finished = finished
        self._provenance = Provenance(*finished.origin())

    @cached_property
    def _views(self) -> _native.Views:
        return self._finished.views()

    @cached_property
    def _table(self) -> list[list[Any]]:
        return self._finished.table()

    @property
    def figures(self) -> dict[str, Figure]:
        """The figures of the report, by the names that `--figures` gives their files."""
        return {name: Figure(svg, self._provenance.inputs) for name, svg in self._views["figures"]}

    def to_frame(self) -> pd.DataFrame:
        """The result as one table, with the columns of the command's CSV."""
        columns, *rows = self._table
        frame: pd.DataFrame = require("pandas", "pandas").DataFrame(rows, columns=columns)
        return frame

    def to_json(self) -> str:
        """The text of `--format json`."""
        return json.dumps(self.to_dict(), indent=2, ensure_ascii=False)

    def report(self, path: FilePath) -> None:
        """Writes the self-contained page of `--report`."""
        _write(path, self._views["page"].encode(), self._provenance.inputs)

    def __repr__(self) -> str:
        return self._views["text"].rstrip()

    def _repr_html_(self) -> str:
        return self._views["notebook"]

    def __getstate__(self) -> dict[str, Any]:
        """The library's own value cannot be pickled, so all that it would give is taken now."""
        state = {**vars(self), "_views": self._views, "_table": self._table}
        return {name: value for name, value in state.items() if name != "_finished"}


class Training(Result):
    """A model, with its accuracy on authors kept out of the fit. Any `model=` takes it."""

    def __init__(self, finished: _native.Finished) -> None:
        super().__init__(finished)
        self._model: bytes = finished.value

    def save(self, path: FilePath) -> None:
        """Writes the model's file, for `model=` and `--model`."""
        _write(path, self._model, self._provenance.inputs)


Model = Training | FilePath
