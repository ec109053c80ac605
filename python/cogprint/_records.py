"""JSON's objects and lists, with their fields as attributes."""

from __future__ import annotations

import json
from collections.abc import Iterator, Mapping, ValuesView
from typing import TYPE_CHECKING, Any, TypeVar

from ._optional import require

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")


class Record(Mapping[str, Any]):
    """A JSON object: `record.auc` and `record["auc"]` are the same. An undefined value is None."""

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields = dict(fields)

    def __getattr__(self, name: str) -> Any:
        fields = vars(self).get("_fields", {})
        if name in fields:
            return fields[name]
        raise AttributeError(f"there is no field {name!r}; there are {', '.join(fields)}")

    @property
    def values(self) -> Any:
        """The list of that name, if there is one. Calling it gives a mapping's values as usual."""
        field = self._fields.get("values")
        return _Values(field, self) if isinstance(field, list) else super().values

    def __getitem__(self, name: str) -> Any:
        return self._fields[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._fields)

    def __len__(self) -> int:
        return len(self._fields)

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __repr__(self) -> str:
        return repr(self._fields)

    def to_dict(self) -> dict[str, Any]:
        """A copy as plain dictionaries and lists."""
        return {name: _plain(value) for name, value in self._fields.items()}


class Records(list[T]):
    """A JSON list of objects."""

    def to_frame(self) -> pd.DataFrame:
        """One row an object. An inner field gets a dotted name, such as `tests.runs.p`."""
        frame: pd.DataFrame = require("pandas", "pandas").json_normalize(_plain(self))
        return frame


class _Values(Records[Any]):
    def __init__(self, items: list[Any], owner: Record) -> None:
        super().__init__(items)
        self._owner = owner

    def __call__(self) -> ValuesView[Any]:
        return ValuesView(self._owner)


def parse(text: str) -> Record:
    record: Record = json.loads(text, object_hook=_record)
    return record


def _record(fields: dict[str, Any]) -> Record:
    for name, value in fields.items():
        if type(value) is list and (not value or type(value[0]) is Record):
            fields[name] = Records(value)
    return Record(fields)


def _plain(value: Any) -> Any:
    if isinstance(value, Record):
        return value.to_dict()
    return [_plain(item) for item in value] if isinstance(value, list) else value
