"""Making an edit and saying what came of it."""

from collections.abc import Callable, Sequence
from itertools import islice

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QComboBox, QLineEdit, QWidget

from archersheet.campaign.document import Edit, someone
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.text import Label

_MOST_NAMES = 6
_MOST_LINES = 8


def announce(session: Session, label: str, edit: Edit) -> None:
    """What the edit logs is shown as a notice."""
    before = log.length(session.campaign.log)
    session.edit(label, edit)
    written = [*islice(log.newest_first(session.campaign.log), log.length(session.campaign.log) - before)]
    lines = [line for entry in written[::-1] for line in (entry.title, *entry.lines)]
    if len(lines) > _MOST_LINES:
        lines = [entry.title for entry in written[::-1]] if len(written) > 1 else lines
        lines[_MOST_LINES:] = ["The rest is in the journal."]
    session.notice.emit("\n".join(lines))


def names(session: Session, ids: Sequence[str], encounter_id: str) -> Label:
    shown = [someone(session.campaign, each, encounter_id).title for each in ids[:_MOST_NAMES]]
    more = [f"{len(ids) - _MOST_NAMES} more"] if len(ids) > _MOST_NAMES else []
    return Label(listed(shown + more), bold=True, wrap=True)


def on_change(fields: Sequence[QWidget], action: Callable[[], object]) -> None:
    for field in fields:
        if isinstance(field, QLineEdit):
            field.textChanged.connect(lambda: action())
        elif isinstance(field, QComboBox):
            field.currentIndexChanged.connect(lambda: action())
        elif isinstance(field, QAbstractButton):
            field.toggled.connect(lambda: action())


def keep_unused(owner: QWidget, *widgets: QWidget) -> None:
    """For those that no layout took. Left to Python's collector, they could be freed while Qt uses them."""
    for widget in widgets:
        if widget.parent() is None:
            widget.setParent(owner)
            widget.hide()


class Preview(Label):
    """Says what Enter will do, or why it cannot."""

    def __init__(self, describe: Callable[[], str], *fields: QWidget, lines: int = 2) -> None:
        super().__init__(wrap=True)
        self._describe = describe
        self.setMinimumHeight(self.fontMetrics().lineSpacing() * lines + 2)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        on_change(fields, self.follow)

    def follow(self) -> None:
        try:
            self.setText(self._describe())
        except Refusal as reason:
            self.setText(str(reason))

    def give_way(self, problem: str) -> None:
        """To the dialog's own line, so that a refusal is not there twice."""
        if problem == self.text():
            self.setText("")
