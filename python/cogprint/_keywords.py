"""The keyword arguments that jobs share, and their way to the library as text."""

from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

Name = str | int
Names = Name | Iterable[Name]
Lengths = int | str | Iterable[int]
Costs = str | Iterable[int] | Mapping[str, int]
Keywords = dict[str, str | list[str] | None]


class Running(TypedDict, total=False):
    """How a job may run."""

    seed: int
    threads: int
    max_memory: int | str
    backend: str


class Finding(Running, total=False):
    """How sequences are found in the data."""

    alphabet: str | Iterable[Name]
    where: str | Iterable[str] | Mapping[str, Any]
    sheet: Name
    no_header: bool
    encoding: str
    layout: str
    author_column: Name
    session_column: Names
    sequence_column: Names
    symbol_column: Names
    time_column: Name
    time_kind: str
    time_unit: str
    ignore_columns: Names
    missing: Names
    name_pattern: str
    skip_bad: bool


class Reading(Finding, total=False):
    """Also whether to leave out the authors that screening flags."""

    screen: bool
    max_pause: float


def running(options: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in options.items() if name in Running.__optional_keys__}


def keywords(options: Mapping[str, Any], /, **more: Any) -> Keywords:
    given = {**options, **more}
    if isinstance(given.get("where"), str):
        given["where"] = [given["where"]]
    return {name: _as_text(value) for name, value in given.items()}


def is_collection(value: object) -> bool:
    is_scalar = isinstance(value, str | bytes) or getattr(value, "ndim", None) == 0
    return isinstance(value, Iterable) and not is_scalar


def joined(value: Any, separator: str) -> str:
    return separator.join(map(str, value)) if is_collection(value) else str(value)


def _as_text(value: Any) -> str | list[str] | None:
    if isinstance(value, Mapping):
        return [f"{name}={joined(own, ',')}" for name, own in value.items()]
    if is_collection(value):
        return [joined(item, " ") for item in value]
    return None if value is None else str(value)
