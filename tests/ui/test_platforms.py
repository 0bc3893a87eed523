"""What differs between systems: keyboard layouts, Tab, the file manager and screen readers."""

import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QAccessible, QFileOpenEvent, QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from archersheet.ui import app
from archersheet.ui.menus import COMMANDS
from archersheet.ui.shell.first_frame import FirstFrame

NONE, CTRL = Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier
# A key's place: its scan code on a PC, and its number on a Mac.
L, Z, TWO, SIX, MINUS = (38, 37), (44, 6), (3, 19), (7, 22), (12, 27)


def press(user, place, letter, modifiers=NONE):
    """As the system sends it: to the window, with the key's place as well as its letter."""
    scan = place[0] + (0 if sys.platform == "win32" else 8)
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress, QEvent.Type.KeyRelease):
        event = QKeyEvent(kind, ord(letter.upper()), modifiers, scan, place[1], 0, letter)
        QApplication.sendEvent(user.window.windowHandle(), event)
    user.settle()


@pytest.mark.parametrize("from_a_number", [False, True])
def test_letters_are_commands_on_a_russian_keyboard(user, from_a_number):
    arrows = user.arrows()
    if from_a_number:
        user.find("XP").setFocus()
    press(user, L, "д")
    assert user.arrows() == arrows - 3
    press(user, Z, "я", CTRL)
    assert user.arrows() == arrows


def test_russian_is_still_typed_into_a_name(user):
    user.type("Name", "")
    press(user, L, "д")
    assert user.character.name == "д"


def test_the_top_row_picks_targets_on_a_french_keyboard(user):
    def arrows():
        return user.panel.scene.attack.setup.arrows

    press(user, TWO, "é")
    assert arrows() == (user.campaign.targets[1].id,) * 3
    press(user, SIX, "-")
    assert len(arrows()) == 3
    press(user, MINUS, ")")
    assert len(arrows()) == 2


def test_tab_reaches_buttons_whatever_the_system_prefers(qapp):
    qapp.styleHints().setTabFocusBehavior(Qt.TabFocusBehavior.TabFocusTextControls)
    assert app.application().styleHints().tabFocusBehavior() == Qt.TabFocusBehavior.TabFocusAllControls


def test_the_finder_opens_a_campaign(user, qapp):
    path = Path(user.window.others[0].path)
    user.command("rename_campaign")
    QApplication.sendEvent(qapp, QFileOpenEvent(str(path)))
    assert user.window.session.path != path
    user.press("Escape")
    QApplication.sendEvent(qapp, QFileOpenEvent(str(path)))
    assert user.window.session.path == path


def test_notices_and_banners_are_announced(user, monkeypatch):
    heard = []
    monkeypatch.setattr(QAccessible, "isActive", lambda: True)
    monkeypatch.setattr(QAccessible, "updateAccessibility", lambda event: heard.append(event.message()))
    user.window.say("A notice")
    user.window.session.path.unlink()
    user.window.autosave.flush()
    assert heard[0] == "A notice"
    assert "renamed, moved or deleted" in heard[1]


def test_no_shortcut_takes_a_macs_keys_for_minimise_and_hide(qapp, monkeypatch):
    monkeypatch.setattr(sys, "platform", "darwin")
    keys = {key.toString() for command in COMMANDS.values() for key in command.shortcuts}
    assert "Meta+M" in keys
    assert not keys & {"Ctrl+M", "Ctrl+H"}


def test_on_a_small_screen_the_first_window_is_maximised(qtbot):
    window = app.open_window()
    qtbot.addWidget(window)
    assert window.isMaximized()


def test_work_that_was_put_off_waits_for_the_first_frame(qtbot):
    window, fired = QWidget(), []
    qtbot.addWidget(window)
    timer = QTimer(window, singleShot=True)
    timer.timeout.connect(lambda: fired.append(window.isVisible()))
    timer.start(0)
    first_frame = FirstFrame(window)
    QApplication.processEvents()
    with qtbot.waitSignal(first_frame.drawn):
        window.show()
    assert fired == [True]
