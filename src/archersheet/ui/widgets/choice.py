"""A question between two dice, asked in place: Enter takes the best answer, and numbers take any."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QResizeEvent

from archersheet.core.chance.dice import Choice
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.arrow_labels import Words, line_height, width_of, wrapped
from archersheet.ui.widgets.body import Body
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.digit_keys import digit_of
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Painter
from archersheet.ui.widgets.text import Label, explain, set_role, show_if
from archersheet.ui.widgets.theme import px


class ChoiceBody(Body):
    """For alternatives that are places on a body."""

    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__("The places that can be hit")
        self._picked = picked
        self.places: list[str] = []
        self.best = ""
        self.setFixedSize(px(84), px(124))

    def colour_of(self, location: str) -> str:
        colours = theme.colours
        return (
            colours.accent
            if location == self.best
            else colours.tint
            if location in self.places
            else colours.paper
        )

    def draw(self, painter: Painter) -> None:
        super().draw(painter)
        for number, location in enumerate(self.places, 1):
            ink = theme.colours.on_accent if location == self.best else theme.colours.ink
            painter.write(self.part(location), str(number), ink, 12, CENTRE, bold=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for index, location in enumerate(self.places):
            if self.part(location).contains(event.position()):
                self._picked(index)
                return


class Answer(Button):
    """Its words wrap, since the odds and the cost at their end are what the choice turns on."""

    words: Sequence[Words] = ()

    def show_answer(self, text: str, key: str, *, is_best: bool) -> None:
        self.key = key
        self.relabel(text)
        explain(self, f"Press {key}.")
        set_role(self, "chosen" if is_best else "")
        self._lay_out()

    def _lay_out(self) -> None:
        room = self.width() - px(26) - width_of(self.key, 11)
        ink = "on_accent" if self.role == "chosen" else "ink"
        self.words = wrapped(self.accessibleName(), px(10), px(5), room, ink, 13)
        self.setFixedHeight(line_height(13) * len(self.words) + px(10))
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(px(120), self.height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._lay_out()

    def draw(self, painter: Painter) -> None:
        colours, is_best = theme.colours, self.role == "chosen"
        ground = colours.accent if is_best else colours.tint if self.underMouse() else colours.card
        painter.plate(QRectF(self.rect()), ground, colours.line, px(6))
        for words in self.words:
            words.draw(painter)
        keys = QRectF(0, 0, self.width() - px(10), self.height())
        painter.write(keys, self.key, colours.on_accent if is_best else colours.muted, 11, RIGHT)


class ChoiceView(Card):
    """Takes no room, and makes no widgets, until there is a question. Escape calls `cancelled`."""

    def __init__(self, picked: Callable[[int], object], cancelled: Callable[[], object]) -> None:
        super().__init__(role="inset")
        self._picked, self._cancelled = picked, cancelled
        self.choice: Choice | None = None
        self.buttons: list[Answer] = []
        self.hide()

    def _build(self) -> None:
        self.body = ChoiceBody(self._picked)
        self.prompt = Label(bold=True, wrap=True)
        self._answers = column(spacing=4)
        self.add(row(self.body, (column(self.prompt, self._answers, STRETCH, spacing=4), 1), spacing=12))

    def show_choice(self, choice: Choice | None) -> None:
        if choice is self.choice:
            return
        if choice and not self.buttons:
            self._build()
        self.choice = choice
        show_if(self, choice)
        if choice is None:
            return
        alternatives = choice.alternatives
        while len(self.buttons) < len(alternatives):
            self.buttons.append(Answer("", partial(self._picked, len(self.buttons))))
            self.buttons[-1].resize(px(300), 0)  # or its words wrap tall until it is laid out
            self._answers.addWidget(self.buttons[-1])
        self.prompt.setText(choice.prompt)
        self.body.places = [each.location for each in alternatives if each.location]
        self.body.best = alternatives[choice.best].location
        show_if(self.body, self.body.places)
        self.body.update()
        for index, button in enumerate(self.buttons):
            show_if(button, index < len(alternatives))
        for index, (button, alternative) in enumerate(zip(self.buttons, alternatives, strict=False)):
            is_best = index == choice.best
            button.show_answer(alternative.label, f"{index + 1}{' or Enter' * is_best}", is_best=is_best)
        self.buttons[choice.best].setFocus()
        announce(self, choice.prompt)

    def event(self, event: QEvent) -> bool:
        """Numbers answer the question, whatever else they mean in the window."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride and digit_of(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._cancelled()
        elif not (digit := digit_of(event)):
            super().keyPressEvent(event)
        elif self.choice and digit <= len(self.choice.alternatives):
            self._picked(digit - 1)
