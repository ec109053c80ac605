"""The one way into the library's jobs."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping
from typing import Any

from . import _native
from ._corpus import Corpus
from ._keywords import is_collection, joined
from ._result import Provenance, Training, announce
from ._sources import Source, sources


def call(
    job: str,
    keywords: Mapping[str, Any],
    tell: Callable[[str], None] | None = announce,
    **data: list[Source],
) -> _native.Finished:
    """Runs a job. `data` has the options that take files or their like, and `keywords` the rest."""
    values = {name: _value(value) for name, value in keywords.items()}
    for name, own in data.items():
        values[name] = [one._native if isinstance(one, Corpus) else one for one in own]
    read = [one._provenance for one in data.get("data", ()) if isinstance(one, Corpus)]
    origin = Provenance.joined(read)
    if len(data.get("data", ())) > 1:
        origin = origin._replace(checksum=None)
    return _native.run(job, values, origin, tell)


def forward(job: str, arguments: Mapping[str, Any], **more: Any) -> _native.Finished:
    """Runs a job with a function's own `locals()`, so that its keywords are listed once."""
    keywords = {**arguments, **arguments["options"], **more}
    del keywords["options"]
    keywords.pop("self", None)
    data = {"data": sources(keywords.pop("data"))} if "data" in arguments else {}
    if keywords.get("familiar") is not None:
        data["familiar"] = sources(keywords.pop("familiar"))
    return call(job, keywords, announce, **data)


def _value(value: Any) -> Any:
    if isinstance(value, Training):
        return "the model", value._model
    if isinstance(value, Mapping):
        return [f"{name}={joined(own, ',')}" for name, own in value.items()]
    if is_collection(value):
        return [joined(item, " ") if is_collection(item) else _value(item) for item in value]
    is_plain = value is None or isinstance(value, int | float | str | os.PathLike)
    return value if is_plain else str(value)
