"""Whether text names files or is the data itself. A name that exists is always a path."""

import os
import re
from typing import Any

from ._keywords import FilePath

_FILE_NAME = re.compile(r".*(\.(csv|tsv|txt|dat|jsonl?|xlsx?|ods)|\w[/\\])", re.IGNORECASE)
_UNSEPARATED = re.compile(r"[\dA-Z,;\s]{12,}")
_PROSE = re.compile(r"[\n!?\"]|: ")


def paths(data: Any) -> list[str] | None:
    """The files and folders that `data` names, if it does. No sequence ends as a file's name."""
    if isinstance(data, str) and not (_FILE_NAME.fullmatch(data) or _is_data(data)):
        return _expanded([data])
    items = _names(data)
    is_named = any(not isinstance(one, str) or _FILE_NAME.fullmatch(one) for one in items)
    return _expanded(items) if is_named or all(map(_exists, items)) else None


def reply_paths(data: Any) -> list[str] | None:
    """The same for replies, which may end in anything."""
    if isinstance(data, str):
        return _expanded([data]) if _exists(data) or not _is_data(data) else None
    items = _names(data)
    files = [one for one in items if not isinstance(one, str) or _FILE_NAME.fullmatch(one)]
    is_named = (
        any(not isinstance(one, str) or _exists(one) for one in files)
        or all(map(_exists, items))
        or (files == items and not any(map(_is_data, items)))
    )
    return _expanded(items) if is_named else None


def _names(data: Any) -> list[Any]:
    items = data if isinstance(data, list) else [data]
    return items if all(isinstance(item, str | os.PathLike) for item in items) else []


def _is_data(text: str) -> bool:
    """In doubt it is a path, since a missing file gives an error and misread data does not."""
    last_part = re.split(r"[/\\]", text)[-1]
    words = re.findall(r"[^\s,;]+", last_part)
    is_symbols = len(set(words)) < len(words) or all(_is_symbol(word) for word in words)
    # Files and folders have full stops too, as in "Dr. Smith".
    is_prose = _PROSE.search(text) or (". " in last_part and not _FILE_NAME.fullmatch(text))
    return bool((len(words) > 1 and is_symbols) or _UNSEPARATED.fullmatch(text) or is_prose)


def _is_symbol(word: str) -> bool:
    return len(word) <= 2 or re.fullmatch(r"-?\d*\.?\d+", word) is not None


def expanded(name: FilePath) -> str:
    """With the home folder for `~`. Unlike `Path`, it leaves a name such as `~draft.csv` alone."""
    return os.path.expanduser(name)  # noqa: PTH111


def _exists(name: Any) -> bool:
    return os.path.exists(expanded(name))  # noqa: PTH110 (a long reply would raise)


def _expanded(names: list[Any]) -> list[str]:
    return list(map(expanded, names))
