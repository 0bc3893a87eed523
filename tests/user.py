"""Drives the real window as a person would: by the names of its controls, with clicks and keys."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QFileDialog,
    QLabel,
    QLineEdit,
    QWidget,
)

from archersheet.campaign.journal import log
from archersheet.ui import app
from archersheet.ui.widgets.cells import Cells
from archersheet.ui.widgets.lists import OptionList
from archersheet.ui.widgets.long_list import LongList
from archersheet.ui.widgets.sliced_task import SlicedTask
from tests.painted import watching_text

LEFT = Qt.MouseButton.LeftButton


class User:
    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.monkeypatch = qtbot, monkeypatch
        self.actions = 0
        self.window = None

    def start(self, path=None):
        if self.window:
            self.window.deleteLater()
        self.window = app.open_window(path)
        self.window.showNormal()  # on this short screen it opens maximised, and would keep that size
        self.window.resize(1366, 738)
        self.settle()
        return self.window

    def restart(self):
        assert self.window.close()
        self.start()

    def leave(self):
        while dialog := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            dialog.close()
        self.window.leave_campaign()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def settle(self):
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        if not QApplication.activePopupWidget() and QApplication.activeWindow() is not self.top:
            self.top.activateWindow()
        QApplication.processEvents()

    def wait_for_advice(self):
        for task in self.window.findChildren(SlicedTask):
            task.finish()
        self.settle()

    # What is there

    @property
    def top(self):
        return QApplication.activeModalWidget() or self.window

    @property
    def campaign(self):
        return self.window.session.campaign

    @property
    def character(self):
        return self.window.workspace.character

    @property
    def panel(self):
        return self.window.workspace.panel

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def last_entry(self):
        return log.latest(self.campaign.log).text

    @property
    def text(self):
        """Every label in view, with no-break spaces as spaces."""
        labels = (each for each in self.top.findChildren(QLabel) if each.isVisible())
        return "\n".join(getattr(each, "full_text", each.text()) for each in labels).replace("\u00a0", " ")

    def controls(self, name, kind=QWidget):
        return [
            each for each in self.top.findChildren(kind) if each.isVisible() and each.accessibleName() == name
        ]

    @property
    def painted(self):
        """Every text that is painted by hand, as far as it is in view."""
        with watching_text() as written:
            self.top.grab()
        return "\n".join(each.text for each in written)

    def find(self, name, kind=QWidget):
        found = self.controls(name, kind) or self._unfolded(name, kind)
        assert found, (
            f"no control is called {name!r}; there are "
            f"{sorted({w.accessibleName() for w in self.top.findChildren(kind) if w.isVisible()})}"
        )
        return found[-1]

    def _unfolded(self, name, kind):
        """A control may show only once its row is chosen, or the profile is opened for editing."""
        for table in (each for each in self.top.findChildren(LongList) if each.isVisible()):
            for row in range(min(len(table.values), 200)):
                if table.model().index(row, 0).data().partition(" (")[0] in name:
                    self.click_row(table, row)
                    if found := self.controls(name, kind):
                        return found
        for button in self.controls("Edit the profile"):
            for _ in range(2):
                self.click_at(button, button.rect().center())
                if found := self.controls(name, kind):
                    return found
        return []

    def arrows(self):
        return sum(item.quantity for item in self.character.items if item.ref == "arrow")

    # What a person does

    def seed(self, seed):
        self.window.session.rng.seed(seed)

    def click(self, name, modifier=Qt.KeyboardModifier.NoModifier):
        if name.startswith("Test ") and not self.controls(name) and (cell := self._cell(name[5:])):
            self.click_at(*cell)
            return
        button = self.find(name, QAbstractButton)
        assert button.isEnabled(), f"{name!r} is disabled"
        spot = button.rect().center()
        spot.setX(min(spot.x(), 8))
        self.click_at(button, spot, modifier)

    def _cell(self, name):
        for cells in (each for each in self.top.findChildren(Cells) if each.isVisible()):
            for place, cell in enumerate(cells.cells):
                if cell.name == name:
                    return cells, cells.box_of(place).center().toPoint()
        return None

    def click_at(self, widget, spot, modifier=Qt.KeyboardModifier.NoModifier):
        self.actions += 1
        QTest.mouseClick(widget, LEFT, modifier, spot)
        self.settle()

    def click_row(self, table, row):
        index = table.model().index(row, 0)
        table.scrollTo(index)
        self.click_at(table.viewport(), table.visualRect(index).center())

    def drag(self, widget, start, end):
        QTest.mousePress(widget, LEFT, pos=start)
        for step in (0.5, 1):
            QTest.mouseMove(widget, start + (end - start) * step)
        QTest.mouseRelease(widget, LEFT, pos=end)
        self.settle()

    def press(self, *keys):
        for key in keys:
            self.actions += 1
            combination = QKeySequence(key)[0]
            QTest.keyClick(
                self.top.focusWidget() or self.top, combination.key(), combination.keyboardModifiers()
            )
            self.settle()

    def type(self, name, text, *, enter=False):
        field = self.find(name, QLineEdit)
        field.setFocus()
        field.selectAll()
        QTest.keyClick(field, Qt.Key.Key_Delete)
        for letter in str(text):
            if letter.isascii():
                QTest.keyClicks(field, letter)
            else:  # QTest has keys only for ASCII
                QApplication.sendEvent(
                    field, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, letter)
                )
        if enter:
            QTest.keyClick(field, Qt.Key.Key_Return)
        self.settle()

    def enter(self, name, text):
        self.type(name, text, enter=True)

    def roll(self, *faces):
        """Type real dice, taking Accurate Fire's best choice whenever it asks."""
        for face in faces:
            self.enter("Your own dice", face)
            while self.top is self.window and self.panel.question.choice.isVisible():
                self.press("Return")

    def choose(self, name, text):
        picker = self.find(name, QComboBox)
        index = (
            picker.findText(text, Qt.MatchFlag.MatchContains)
            if picker.findText(text) < 0
            else picker.findText(text)
        )
        assert index >= 0, f"{name} has no {text!r}"
        picker.setCurrentIndex(index)
        picker.activated.emit(index)
        self.settle()

    def select(self, text):
        """In the list that is in view, the first option that starts so."""
        options = next(each for each in self.top.findChildren(OptionList) if each.isVisible())
        names = [option.name for option in options.options]
        assert any(name.startswith(text) for name in names), f"{text!r} is not among {names}"
        row = [name.startswith(text) for name in names].index(True)
        item = options.topLevelItem(row)
        options.scrollToItem(item)
        options.setFocus()
        self.click_at(options.viewport(), options.visualItemRect(item).center())

    def menu(self, text):
        menu = QApplication.activePopupWidget()
        action = next(each for each in menu.actions() if each.text().replace("&", "").startswith(text))
        self.click_at(menu, menu.actionGeometry(action).center())

    def command(self, command_id):
        assert self.window.commands[command_id].isEnabled()
        self.window.commands[command_id].trigger()
        self.settle()

    def go(self, text):
        places = self.window.sidebar.places
        item = places.findItems(text, Qt.MatchFlag.MatchExactly)[0]
        places.scrollToItem(item)
        places.setFocus()
        self.click_at(places.viewport(), places.visualItemRect(item).center())

    def pick_file(self, path):
        """The system's file dialogs are the one thing that cannot be clicked."""
        for name in ("getOpenFileName", "getSaveFileName"):
            self.monkeypatch.setattr(QFileDialog, name, lambda *_: (str(path), ""))

    def new_campaign(self, name, game):
        self.go("+ New campaign")
        self.type("Name", name)
        self.choose("Game", game)
        self.click("Make it")
