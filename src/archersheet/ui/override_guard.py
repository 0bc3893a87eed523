"""Lets an error in a method that Qt calls reach the error dialog, where it would crash PySide.

PySide, from 6.9 to 6.12 at least, leaves such an error pending while Qt goes on, and then frees the next
override that it looks up. So overrides report their errors at once.
"""

import sys
from collections.abc import Callable
from functools import wraps
from types import FunctionType

from PySide6.QtCore import QObject, QSize, Qt

# What Qt is told by an override that has failed. Any method whose name ends in "Event" answers False.
_BLANK_ANSWERS: dict[str, Callable[[], object]] = {
    **dict.fromkeys(("event", "eventFilter", "focusNextPrevChild", "hitButton", "setData"), bool),
    **dict.fromkeys(("data", "headerData", "insertFromMimeData", "showPopup"), lambda: None),
    **dict.fromkeys(("sizeHint", "minimumSizeHint"), QSize),
    **dict.fromkeys(("rowCount", "columnCount"), int),
    "flags": lambda: Qt.ItemFlag.NoItemFlags,
    "pathFromIndex": str,
    "splitPath": list,
}


def _catching(method: Callable[..., object], blank: Callable[[], object] | None) -> Callable[..., object]:
    @wraps(method)
    def guarded(*arguments: object) -> object:
        try:
            return method(*arguments)
        except Exception as error:
            if blank is None:  # such as setText, which only Python calls
                raise
            sys.excepthook(type(error), error, error.__traceback__)
            return blank()

    return guarded


def _guard_overrides(cls: type) -> None:
    qt_base = next(base for base in cls.__mro__ if base.__module__.startswith("PySide6"))
    for name, method in list(vars(cls).items()):
        if isinstance(method, FunctionType) and not name.startswith("_") and hasattr(qt_base, name):
            setattr(
                cls, name, _catching(method, bool if name.endswith("Event") else _BLANK_ANSWERS.get(name))
            )


def install() -> None:
    """For every Qt subclass that is defined from now on."""

    def on_subclass(cls: type[QObject], /, **options: object) -> None:
        super(QObject, cls).__init_subclass__(**options)
        _guard_overrides(cls)

    QObject.__init_subclass__ = classmethod(on_subclass)  # type: ignore[assignment]
