"""A question between two dice, asked in place: Enter takes the marked answer, and each has a key."""

from collections.abc import Callable, Sequence
from functools import partial
from string import ascii_uppercase, digits

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QResizeEvent

from archersheet.core.chance.dice import Choice
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.arrow_labels import Words, line_height, width_of, wrapped
from archersheet.ui.widgets.body import Body
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.digit_keys import digit_of
from archersheet.ui.widgets.hurry import SteadyButton, is_doubled, note_answer
from archersheet.ui.widgets.layout import STRETCH, Card, column, row
from archersheet.ui.widgets.painting import CENTRE, RIGHT, Painter
from archersheet.ui.widgets.text import Label, explain, set_role, show_if
from archersheet.ui.widgets.theme import px

_GRAVE_KEY = "Shift+X"
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class ChoiceBody(Body):
    """For alternatives that are places on a body."""

    def __init__(self, picked: Callable[[int], object]) -> None:
        super().__init__("The places that can be hit")
        self._picked = picked
        self.places: list[str] = []
        self.keys: list[str] = []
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
        for key, location in zip(self.keys, self.places, strict=False):
            ink = theme.colours.on_accent if location == self.best else theme.colours.ink
            painter.write(self.part(location), key, ink, 12, CENTRE, bold=True)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        for index, location in enumerate(self.places):
            if self.part(location).contains(event.position()):
                self._picked(index)
                return


class Answer(SteadyButton):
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
    """The choice that a dice box has come to. It takes no room, and makes no widgets, until there is one.

    Numbers answer it, unless its owner rolls their own dice: then numbers are dice, and letters answer.
    """

    def __init__(self, box: DiceBox) -> None:
        super().__init__(role="inset")
        self._dice_box = box
        self.choice: Choice | None = None
        self.buttons: list[Answer] = []
        self._keys: list[str] = []
        self._is_warned = False
        box.installEventFilter(self)
        box.textChanged.connect(self._mark_for_a_die)
        self.hide()

    def _build(self) -> None:
        self.body = ChoiceBody(self._dice_box.pick)
        self.prompt = Label(bold=True, wrap=True)
        self._answers = column(spacing=4)
        self.add(row(self.body, (column(self.prompt, self._answers, STRETCH, spacing=4), 1), spacing=12))

    def follow(self) -> None:
        choice = self._dice_box.choice
        if choice is self.choice:
            return
        if choice and not self.buttons:
            self._build()
        self.choice, self._is_warned = choice, False
        show_if(self, choice)
        if choice is None:
            return
        alternatives, keys = choice.alternatives, ascii_uppercase if self._dice_box.is_asked else digits[1:]
        self._keys = [
            _GRAVE_KEY if each.is_grave else (self._dice_box.is_asked and each.key) or key
            for each, key in zip(alternatives, keys, strict=False)
        ]
        while len(self.buttons) < len(alternatives):
            self.buttons.append(Answer("", partial(self._clicked, len(self.buttons))))
            self.buttons[-1].resize(px(300), 0)  # or its words wrap tall until it is laid out
            self.buttons[-1].installEventFilter(self)
            self._answers.addWidget(self.buttons[-1])
        self.prompt.setText(choice.prompt)
        self.body.places, self.body.keys = (
            [each.location for each in alternatives if each.location],
            self._keys,
        )
        show_if(self.body, self.body.places)
        for index, button in enumerate(self.buttons):
            show_if(button, index < len(alternatives))
        self._mark(choice, self._dice_box.marked)

    def take_keys(self) -> None:
        self.buttons[self._dice_box.marked].setFocus()

    def take_digit(self, digit: int) -> None:
        if self._dice_box.is_asked:
            self._dice_box.begin_with(str(digit))
        elif str(digit) in self._keys:
            self._dice_box.pick(self._keys.index(str(digit)))

    def _mark(self, choice: Choice, marked: int) -> None:
        self._dice_box.marked, self.body.best = marked, choice.alternatives[marked].location
        self.body.update()
        for index, (each, key) in enumerate(zip(choice.alternatives, self._keys, strict=True)):
            label = each.label + ": press again to be sure" * (each.is_grave and self._is_warned)
            self.buttons[index].show_answer(
                label, key + " or Enter" * (index == marked), is_best=index == marked
            )

    def _mark_for_a_die(self, text: str) -> None:
        """Whoever types a die means an answer that takes one."""
        if choice := self.choice:
            rolling = [index for index, each in enumerate(choice.alternatives) if each.rolls]
            if text and rolling and self._dice_box.marked not in rolling:
                self._mark(choice, rolling[0])

    def _clicked(self, index: int) -> None:
        """A grave answer lies where an everyday one lay a moment ago."""
        if self.choice and self.choice.alternatives[index].is_grave and not self._is_warned:
            self._is_warned = True
            self._mark(self.choice, self._dice_box.marked)
        else:
            self._dice_box.pick(index)

    def _take_key(self, event: QEvent, *, in_the_box: bool) -> bool:
        """Its keys are its own, whatever else they mean in the window."""
        is_press = event.type() == QEvent.Type.KeyPress
        if not (self.choice and isinstance(event, QKeyEvent)) or event.type() == QEvent.Type.KeyRelease:
            return False
        choice, box, name = self.choice, self._dice_box, QKeySequence(event.keyCombination()).toString()
        digit = "" if in_the_box else "0" if event.text() == "0" else str(digit_of(event) or "")
        if not (digit or event.key() in _STEPS or (name in self._keys and not name.isdigit())):
            return False
        event.accept()
        if not is_press:
            return True
        if event.key() in _STEPS:
            light = [index for index, each in enumerate(choice.alternatives) if not each.is_grave]
            self._mark(choice, light[(light.index(box.marked) + _STEPS[event.key()]) % len(light)])
            if not in_the_box:
                self.take_keys()
        elif digit and box.is_asked:
            box.begin_with(digit)
        elif (digit or name) in self._keys and not is_doubled(event):
            note_answer(event)
            box.pick(self._keys.index(digit or name))
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        return self._take_key(event, in_the_box=watched is self._dice_box)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace):
            self._dice_box.keyPressEvent(event)
        else:
            super().keyPressEvent(event)
