"""Random clicks and keys over every page raise no error, and leave a campaign that loads as it was.

ARCHERSHEET_STEPS=2000 ARCHERSHEET_SEED=7 python3 run.py test -k random_use    a long run, in steps a page
"""

import os
import traceback
from collections import deque
from random import Random

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QLineEdit,
    QMenu,
    QMenuBar,
    QPlainTextEdit,
    QWidget,
)

from archersheet.storage import campaign_format

STEPS = int(os.environ.get("ARCHERSHEET_STEPS", 80))
SEED = int(os.environ.get("ARCHERSHEET_SEED", 1))
KEYS = "Return Return Escape Tab Shift+Tab Up Down Left Right Space Backspace Del 1 2 3 Ctrl+2 Ctrl+Return"
TEXTS = [
    *map(str, (0, 1, 2, 3, 4, 5, 6, 10, 33, 57, 96, 100, 999, 99999999)),
    *("", "-3", "+50", "1,000", "22,5", "6 6", "3 4 5", "2d6+1", "3 GC 4/6", "a", "bow", "heal 3", "<b>&x"),
]
# These would end the visit.
LEFT_OUT = ("quit_app", "delete_campaign", "new_campaign", "recover_deleted", "all_campaigns", "larger_text")
LEFT_OUT += ("other_sample", "own_hero")
_MODIFIERS = [Qt.KeyboardModifier.NoModifier] * 4 + [Qt.KeyboardModifier.ShiftModifier]


class Monkey:
    def __init__(self, user, rng):
        self.user, self.rng, self.done = user, rng, deque(maxlen=8)

    @property
    def top(self):
        # Held, since PySide forgets a popup's children along with its last reference to the popup.
        self._top = QApplication.activePopupWidget() or self.user.top
        return self._top

    def any_of(self, kind):
        """Outside the sidebar and the menu bar, or most of the visit would be spent elsewhere."""
        top, sidebar = self.top, self.user.window.sidebar
        found = [
            each
            for each in ([top] if isinstance(top, QMenu) else top.findChildren(kind))
            if each.isVisible() and each.isEnabled() and not each.rect().isEmpty()
            if not sidebar.isAncestorOf(each) and not isinstance(each, QMenuBar)
        ]
        chosen = self.rng.choice(found or [top])
        self.done[-1] += f" {type(chosen).__name__} {chosen.accessibleName()[:40]!r}"
        return chosen

    def spot(self, widget):
        return QPoint(self.rng.randrange(widget.width()), self.rng.randrange(widget.height()))

    def click_button(self):
        button = self.any_of(QAbstractButton)
        QTest.mouseClick(button, Qt.MouseButton.LeftButton, pos=self.spot(button))

    def click(self):
        widget, click = self.any_of(QWidget), self.rng.choice([QTest.mouseClick] * 3 + [QTest.mouseDClick])
        click(widget, Qt.MouseButton.LeftButton, self.rng.choice(_MODIFIERS), self.spot(widget))

    def right_click(self):
        widget = self.any_of(QWidget)
        spot = self.spot(widget)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, widget.mapToGlobal(spot))
        QApplication.sendEvent(widget, event)

    def drag(self):
        widget = self.any_of(QWidget)
        start, end = self.spot(widget), self.spot(widget)
        QTest.mousePress(widget, Qt.MouseButton.LeftButton, pos=start)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, Qt.MouseButton.LeftButton, pos=end)

    def key(self):
        self.done[-1] += " " + (key := self.rng.choice(KEYS.split()))
        if QApplication.activePopupWidget():
            QTest.keyClick(self.top, self.rng.choice([Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Escape]))
        else:
            self.user.press(key)

    def type(self):
        field, text = self.any_of(self.rng.choice([QLineEdit] * 5 + [QPlainTextEdit])), self.rng.choice(TEXTS)
        if isinstance(field, QLineEdit | QPlainTextEdit):
            self.done[-1] += f" {text!r}"
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, text)
            if self.rng.random() < 0.7:
                QTest.keyClick(field, Qt.Key.Key_Return)

    def command(self):
        if self.top is self.user.window:
            actions = self.user.window.commands
            name = self.rng.choice(
                [key for key in actions if actions[key].isEnabled() and key not in LEFT_OUT]
            )
            self.done[-1] += f" {name}"
            actions[name].trigger()

    def step(self):
        moves = (
            self.click_button,
            self.click,
            self.right_click,
            self.drag,
            self.key,
            self.type,
            self.command,
        )
        move = self.rng.choices(moves, (8, 4, 1, 1, 4, 4, 4))[0]
        self.done.append(move.__name__)
        move()
        self.user.settle()

    def close_dialogs(self):
        while self.top is not self.user.window:
            self.top.close()
            self.user.settle()


@pytest.mark.qt_no_exception_capture
def test_random_use_raises_no_error(player, monkeypatch, tmp_path):
    monkey, window, errors = Monkey(player, Random(SEED)), player.window, {}

    def record(kind, error, trace):
        story = "".join(traceback.format_exception(error, limit=-12))
        errors.setdefault(story, f"After {', '.join(monkey.done)}:\n{story}")

    monkeypatch.setattr("sys.excepthook", record)
    monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
    player.pick_file(tmp_path / "chosen.json")
    window.settings.recent[0].is_sample = False  # a sample's welcome has buttons that end the visit too
    window.restyle()
    player.seed(SEED)
    start, edits = player.campaign, []
    window.session.changed.connect(lambda: edits.append(window.session.history.undoText()))
    for place in window.sidebar.pages:
        monkey.close_dialogs()
        if player.campaign.game == start.game:
            window.session.replace("Start again", start)
        for step in range(STEPS):
            if step % 40 == 0:
                monkey.close_dialogs()
                window.go(place)
            try:
                monkey.step()
            except (
                Exception
            ) as error:  # PySide hands on an error in an event handler to whoever sent the event
                record(type(error), error, None)
        assert window.autosave.flush()
        assert campaign_format.load(window.session.path) == player.campaign
    assert not errors, "\n".join(errors.values())
    assert len(set(edits)) > 5, "hardly anything was done"
    print(f"{STEPS * len(window.sidebar.pages)} steps made {len(edits)} edits of {len(set(edits))} kinds")
