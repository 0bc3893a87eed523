"""Text that is on the screen but not yet in the campaign, which is taken before anything else acts."""

from functools import cache
from typing import Protocol

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Holder(Protocol):
    """A field that can hold such text."""

    @property
    def problem(self) -> str: ...

    def take(self) -> None: ...

    def take_back(self) -> None: ...

    def object_to(self, problem: str) -> None: ...

    def isAncestorOf(self, child: QWidget, /) -> bool: ...


class Untaken(QObject):
    """Watches clicks only while a field holds something, since a filter slows every event."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._fields: list[Holder] = []
        self._warned = False
        self._warning = QTimer(self, singleShot=True, interval=0)
        self._warning.timeout.connect(lambda: setattr(self, "_warned", True))

    @property
    def fields(self) -> list[Holder]:
        return [field for field in self._fields if isValid(field)]

    @property
    def problem(self) -> str:
        """Why a field's text is refused, if one is."""
        return next((field.problem for field in self.fields if field.problem), "")

    def note(self, field: Holder, *, holds: bool) -> None:
        if not holds and field not in self._fields:
            return
        self._fields = [each for each in self.fields if each is not field] + ([field] if holds else [])
        self._warning.stop()
        self._warned = False
        if app := QCoreApplication.instance():
            (app.installEventFilter if self._fields else app.removeEventFilter)(self)
        self.changed.emit()

    def finish(self) -> str:
        was_warned = self._warned
        for field in self.fields:
            if not field.problem:
                field.take()
            elif was_warned:
                field.take_back()
        for field in self.fields:
            problem = f"{field.problem} Correct it, or Escape or a second try will take it back."
            field.object_to(problem)
            self._warning.start()  # so that one action which asks twice is still one warning
            return problem
        return ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _CLICKS or not isinstance(watched, QWidget):
            return False
        if watched.inherits("QMenu") or any(field.isAncestorOf(watched) for field in self.fields):
            return False
        if event.type() == QEvent.Type.MouseButtonDblClick and self.problem:
            return True
        return bool(self.finish())


@cache
def untaken() -> Untaken:
    return Untaken()


def finish_typing() -> str:
    """Take what has been typed. If it is refused, this says why, and the caller should not go on.

    Whoever goes on regardless, with a second action, has the refused text taken back first.
    """
    return untaken().finish()
