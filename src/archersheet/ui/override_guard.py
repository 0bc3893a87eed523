"""Lets an error in an event handler reach the error dialog, where it would crash PySide.

Python 3.11 makes an error such as a division by zero into an object only once something catches it.
PySide, from 6.9 to 6.12 at least, reads it as an object regardless. Python 3.12 needs none of this.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType
from typing import Any

from PySide6.QtCore import QObject


def _catching(method: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(method)
    def guarded(*arguments: Any) -> Any:
        try:
            return method(*arguments)
        except Exception:
            raise

    return guarded


def _guard_overrides(cls: type) -> None:
    qt_base = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6"))
    for name, method in list(vars(cls).items()):
        if isinstance(method, FunctionType) and not name.startswith("_") and hasattr(qt_base, name):
            setattr(cls, name, _catching(method))


def install() -> None:
    """For every Qt subclass that is defined from now on."""
    if sys.version_info < (3, 12):

        def on_subclass(cls: type[QObject], /, **options: Any) -> None:
            super(QObject, cls).__init_subclass__(**options)
            _guard_overrides(cls)

        QObject.__init_subclass__ = classmethod(on_subclass)  # type: ignore[assignment]
