"""Text that is on the screen but not yet in the campaign, which is taken before anything else acts."""

from functools import cache
from typing import Protocol

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid

_CLICKS = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


class Holder(Protocol):
    """A field that can hold such text."""

    @property
    def problem(self) -> str: ...

    def displayText(self) -> str: ...

    def accessibleName(self) -> str: ...

    def take(self) -> None: ...

    def take_back(self) -> None: ...

    def object_to(self, problem: str) -> None: ...

    def isAncestorOf(self, child: QWidget, /) -> bool: ...

    def isVisible(self) -> bool: ...

    def isEnabled(self) -> bool: ...

    def window(self) -> QWidget: ...


class Untaken(QObject):
    """Watches clicks only while a field holds something, since a filter slows every event."""

    changed = Signal()
    given_up = Signal(str, str)  # a field's name, and text of it that is about to be lost

    def __init__(self) -> None:
        super().__init__()
        self._fields: list[Holder] = []
        self._drafts: list[Holder] = []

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
        if app := QCoreApplication.instance():
            (app.installEventFilter if self._fields else app.removeEventFilter)(self)
        self.changed.emit()

    @property
    def drafts(self) -> list[Holder]:
        """Fields whose text waits for Enter or a dialog's button. A click elsewhere leaves it alone."""
        return [
            each
            for each in self._drafts
            if isValid(each) and each.window().isVisible() and each.displayText().strip()
        ]

    def note_draft(self, field: Holder) -> None:
        if field not in self._drafts and isinstance(dialog := field.window(), QDialog):
            dialog.finished.connect(self.changed)
        self._drafts = [*(each for each in self._drafts if isValid(each) and each is not field), field]
        self.changed.emit()

    def _give_up(self, field: Holder) -> None:
        if sum(map(str.isalpha, field.displayText())) > 1:  # a mistyped number is not worth keeping
            self.given_up.emit(field.accessibleName(), field.displayText())

    def give_up(self, window: QWidget | None = None) -> None:
        """Before the fields of this window, or of all, are lost."""
        for field in (*self.drafts, *self.fields):
            if window in (None, field.window()):
                self._give_up(field)
                self._drafts = [each for each in self._drafts if each is not field]
                if field.window() is window or field in self.fields:  # a dialog may yet be finished
                    field.take_back()

    def finish(self) -> str:
        for field in self.fields:
            if not field.problem:
                field.take()
            elif not (field.isVisible() and field.isEnabled()):  # so it could never be corrected
                self._give_up(field)
                field.take_back()
        dialog = QApplication.activeModalWidget()
        for field in self.fields:
            if dialog in (None, field.window()):  # a dialog over it must still be able to close
                problem = f"{field.problem} Correct it, or press Escape to take it back."
                field.object_to(problem)
                return problem
        return ""

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() not in _CLICKS or not isinstance(watched, QWidget):
            return False
        if watched.inherits("QMenu") or any(field.isAncestorOf(watched) for field in self.fields):
            return False
        return bool(self.finish())


@cache
def untaken() -> Untaken:
    return Untaken()


def finish_typing() -> str:
    """Take what has been typed. If it is refused, this says why, and the caller should not go on.

    Refused text stays until the user corrects it or presses Escape, however often this is asked.
    """
    return untaken().finish()
