"""Accurate Fire's question, asked on a body with the best answer ready for Enter."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent

from archersheet.core.chance.dice import Choice
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.body import Body
from archersheet.ui.widgets.buttons import Button, ShortButton
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.painting import CENTRE, Painter
from archersheet.ui.widgets.text import Label, explain, set_role, show_if

_MOST_ALTERNATIVES = 3


class ChoiceBody(Body):
    def __init__(self, box: DiceBox) -> None:
        super().__init__("The places that Accurate Fire can reach")
        self._box = box
        self.setFixedSize(theme.px(84), theme.px(124))

    @property
    def _places(self) -> list[str]:
        return (
            [each.location for each in self._box.choice.alternatives if each.location]
            if self._box.choice
            else []
        )

    def colour_of(self, location: str) -> str:
        if location not in self._places or not self._box.choice:
            return theme.colours.paper
        return (
            theme.colours.accent
            if self._places.index(location) == self._box.choice.best
            else theme.colours.tint
        )

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        for index, location in enumerate(self._places):
            is_best = self.colour_of(location) == theme.colours.accent
            painter.write(
                self.part(location),
                "ABC"[index],
                theme.colours.on_accent if is_best else theme.colours.ink,
                12,
                CENTRE,
                bold=True,
            )

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for index, location in enumerate(self._places):
            if self.part(location).contains(event.position()):
                self._box.pick(index)
                return


class ChoiceView(Card):
    def __init__(self, box: DiceBox) -> None:
        super().__init__(role="inset")
        self._box = box
        self.buttons: list[Button] = []
        self.hide()

    def _build(self) -> None:
        self.body = ChoiceBody(self._box)
        self.prompt = Label(bold=True, wrap=True)
        self.buttons = [
            ShortButton("", partial(self._box.pick, index)) for index in range(_MOST_ALTERNATIVES)
        ]
        self.add(row(self.body, (column(self.prompt, *self.buttons, STRETCH, spacing=4), 1), spacing=12))

    def show_choice(self, choice: Choice | None) -> None:
        if choice and not self.buttons:
            self._build()
        show_if(self, choice)
        if choice is None:
            return
        self.prompt.setText(choice.prompt)
        show_if(self.body, choice.alternatives[0].location)
        self.body.update()
        for index, button in enumerate(self.buttons):
            show_if(button, index < len(choice.alternatives))
        for index, (button, alternative) in enumerate(zip(self.buttons, choice.alternatives, strict=False)):
            button.relabel(
                f"{'ABC'[index]}   {alternative.label}{'   (best: Enter)' if index == choice.best else ''}"
            )
            explain(button, alternative.label)
            set_role(button, "chosen" if index == choice.best else "")
        self.buttons[choice.best].setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._box.cancel()
        else:
            super().keyPressEvent(event)
