"""Small things that both games' sheets are built from."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from archersheet.core.model.character import Character
from archersheet.core.model.effects import can_cast
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.buttons import Action, Button, ShortButton, remove_button
from archersheet.ui.widgets.layout import Row, row
from archersheet.ui.widgets.painting import Painter
from archersheet.ui.widgets.text import ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px

if TYPE_CHECKING:
    from archersheet.ui.sheet.ailments import Ailments


class Named(NamedTuple):
    id: str
    name: str
    detail: str = ""
    hint: str = ""


class Tile(Button):
    """A button that draws itself on a quiet ground."""

    def __init__(self, name: str, action: Action, width: int, height: int) -> None:
        super().__init__("", action, name=name)
        self._least = QSize(px(width), px(height))
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self._least

    def draw(self, painter: Painter) -> None:
        is_lit = self.isEnabled() and self.underMouse()
        painter.plate(QRectF(self.rect()), theme.colours.tint if is_lit else theme.colours.inset, "", px(6))


def link(text: str, action: Action, name: str = "", hint: str = "") -> Button:
    """For a card's top right corner."""
    return Button(text, action, "link", name=name, hint=hint, size=12)


def open_test[C: Character](parent: QWidget, subject: Subject[C, object], test_id: str) -> None:
    from archersheet.ui.dialogs.rolling import roll_test

    roll_test(parent, subject, test_id)


class NamedRow(Row[Named]):
    """A name to click, a quiet note, and a cross that removes it."""

    def __init__(self, clicked: Callable[[str], object], removed: Callable[[str], object], verb: str) -> None:
        super().__init__()
        self._verb = verb
        self.name = ShortButton("", lambda: clicked(self.value.id), "text")
        self.detail = ShortLabel(role="muted", size=11)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.remove = remove_button(lambda: removed(self.value.id))
        self.setLayout(row(self.name, (self.detail, 1), self.remove, spacing=2))

    def fill(self) -> None:
        self.name.relabel(self.value.name, f"{self._verb} {self.value.name}")
        explain(self.name, self.value.hint)
        self.detail.setText(self.value.detail)
        self.remove.setAccessibleName(f"Remove {self.value.name}")


class Conditions[C: Character](Part[C, object]):
    """Takes no room, and loads nothing, while there is nothing wrong."""

    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, bare=True)
        self._strip: Ailments | None = None
        self.hide()

    def refresh(self, character: C) -> None:
        show_if(self, character.dead or character.conditions)
        if character.dead or character.conditions:
            if self._strip is None:
                from archersheet.ui.sheet.ailments import Ailments

                self._strip = Ailments(self.subject.plain)
                self.add(self._strip)
            self._strip.show_character(character)


class MagicIfAny[C: Character](Part[C, object]):
    """Takes no room, and loads nothing, for those who have no magic."""

    def __init__(self, subject: Subject[C, object]) -> None:
        super().__init__(subject, bare=True)
        self.hide()

    def refresh(self, character: C) -> None:
        has_magic = (
            character.affairs.spells
            or character.affairs.power
            or can_cast(self.subject.game.planner.sources(character))
        )
        if has_magic and not self.parts:
            from archersheet.ui.sheet.magic import MagicPart

            self.parts = [MagicPart(self.subject.plain)]
            self.add(*self.parts)
        show_if(self, has_magic)
        if has_magic:
            super().refresh(character)
