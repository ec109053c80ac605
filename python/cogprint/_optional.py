"""Packages that only some users have."""

import importlib
from typing import Any


def require(module: str, extra: str) -> Any:
    try:
        return importlib.import_module(module)
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(
            f'this needs {module}. Install it with: pip install "cogprint[{extra}]"',
            name=missing.name,
        ) from missing
