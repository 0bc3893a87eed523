"""Finds the shipped tables, in a wheel, a bundle or the checkout."""

from functools import cache
from pathlib import Path
from typing import Any, cast

import msgspec

_PACKAGE = Path(__file__).parents[2]
_INSTALLED = (_PACKAGE / "_resources").is_dir()
RESOURCES = _PACKAGE / "_resources" if _INSTALLED else _PACKAGE.parent.parent / "resources"
MANUAL = RESOURCES / "docs" if _INSTALLED else RESOURCES.parent / "docs"


@cache
def _load(name: str, shape: Any) -> Any:
    return msgspec.json.decode((RESOURCES / name).read_bytes(), type=shape)


def table[T](name: str, shape: type[T]) -> T:
    return cast("T", _load(name, cast("Any", shape)))
