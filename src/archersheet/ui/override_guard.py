"""Lets an error in a method that Qt calls reach the error dialog, where it would crash PySide.

PySide, from 6.9 to 6.12 at least, has two faults here. It leaves such an error pending while Qt goes on,
and then frees the next override that it looks up; so event handlers report their errors at once. And it
reads an error as an object, which Python 3.11 makes of a division by zero only once something catches it.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType

from PySide6.QtCore import QObject


def _catching(method: Callable[..., object], *, reports: bool) -> Callable[..., object]:
    @wraps(method)
    def guarded(*arguments: object) -> object:
        try:
            return method(*arguments)
        except Exception as error:
            if not reports:  # its caller wants an answer, and there is none to give
                raise
            sys.excepthook(type(error), error, error.__traceback__)
            return False

    return guarded


def _guard_overrides(cls: type) -> None:
    qt_base = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6"))
    for name, method in list(vars(cls).items()):
        if isinstance(method, FunctionType) and not name.startswith("_") and hasattr(qt_base, name):
            is_handler = name.endswith("Event") or name in ("event", "eventFilter")
            setattr(cls, name, _catching(method, reports=is_handler))


def install() -> None:
    """For every Qt subclass that is defined from now on."""

    def on_subclass(cls: type[QObject], /, **options: object) -> None:
        super(QObject, cls).__init_subclass__(**options)
        _guard_overrides(cls)

    QObject.__init_subclass__ = classmethod(on_subclass)  # type: ignore[assignment]
