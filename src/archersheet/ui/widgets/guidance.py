"""What a newcomer is told: what goes in an empty place, and what to try first."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from archersheet.storage.settings import Settings
from archersheet.ui.widgets.buttons import Action, Button
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.text import Label


class EmptyState(QWidget):
    """Says what goes here, and offers it. The first offer is the usual one."""

    def __init__(self, title: str, text: str, offers: Sequence[tuple[str, Action]] = ()) -> None:
        super().__init__()
        self.title, self.text = Label(title, size=20, serif=True, wrap=True), Label(text, "muted", wrap=True)
        for label in (self.title, self.text):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        buttons = [
            Button(verb, action, "" if place else "primary") for place, (verb, action) in enumerate(offers)
        ]
        offered = row(STRETCH, *buttons, STRETCH)
        self.setLayout(column(STRETCH, self.title, self.text, offered, STRETCH, spacing=10, margin=16))


class Tip(Card):
    """A few words that stay until they are dismissed, once and for all."""

    def __init__(self, settings: Settings, key: str, text: str, *above: QWidget) -> None:
        super().__init__(role="tip", margin=5)
        self._settings, self._key = settings, key
        self.message = Label(text, size=12, wrap=True)
        self.message.setIndent(4)
        self.add(
            *above,
            row(
                (self.message, 1), Button("Got it", self._dismiss, "small", name="Dismiss this tip", size=12)
            ),
        )
        if self.is_dismissed:
            self.hide()

    @property
    def is_dismissed(self) -> bool:
        return self._key in self._settings.dismissed_tips

    def _dismiss(self) -> None:
        self._settings.dismissed_tips = [*self._settings.dismissed_tips, self._key]
        self._settings.save()
        self.hide()
