"""Opens whatever a command or a button opens, and presses Enter at once."""

from functools import partial

import pytest
from PySide6.QtWidgets import QAbstractButton, QApplication, QFileDialog, QLineEdit, QPushButton

from archersheet.ui.menus import COMMANDS
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.dialogs import Dialog
from tests.ui.screens import flaws, screens, visible
from tests.ui.test_every_screen import assert_sound

SYSTEM_DIALOGS = ("print_page",)


@pytest.fixture(autouse=True)
def _no_file_is_chosen(monkeypatch):
    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: ("", ""))


def holdings(campaign):
    """What Enter alone must never lessen."""
    return [
        len(campaign.characters),
        len(campaign.encounters),
        sum(not each.dead for each in campaign.bodies),
    ]


def close_all(user):
    while opened := QApplication.activePopupWidget() or QApplication.activeModalWidget():
        opened.close()
        user.settle()


def faults_of(user, open_it):
    session, place, before = user.window.session, user.window.workspace.place, user.campaign
    open_it()
    dialog = user.top
    if isinstance(dialog, Dialog):
        assert_sound(dialog, dialog.windowTitle())
        yield from flaws(dialog)
        focus = dialog.focusWidget()
        typed_in = [each for each in visible(dialog, QLineEdit) if each.isEnabled() and not each.isReadOnly()]
        if focus is None or (isinstance(focus, QPushButton) and (typed_in or not focus.isDefault())):
            yield f"focus starts on {focus and focus.accessibleName()!r}"
        if sum(each.isDefault() for each in visible(dialog, QPushButton)) != 1:
            yield "Enter has no single button"
        user.press("Escape")
        if (user.top, user.campaign) != (user.window, before):
            yield "Escape did not simply close it"
        close_all(user)
        open_it()
        user.press("Return")
        close_all(user)
        if not session.path.exists() or any(
            map(int.__lt__, holdings(session.campaign), holdings(before), strict=False)
        ):
            yield "Enter took something away"
    close_all(user)
    if user.window.session is not session:
        user.window.open(session.path)
    while user.window.session is session and session.campaign is not before and session.history.canUndo():
        session.undo()
    user.window.go(place)
    user.settle()


def test_every_command_that_asks_starts_in_a_field_and_is_safe_on_enter(player):
    found, asked = [], set()
    for place in (player.campaign.characters[0].title, player.campaign.encounters[0].title):
        player.go(place)
        for command in COMMANDS.values():
            is_new = command.id not in asked and command.id not in SYSTEM_DIALOGS
            if is_new and command.text.endswith("…") and player.window.commands[command.id].isEnabled():
                asked.add(command.id)
                found += [
                    f"{command.id}: {each}" for each in faults_of(player, partial(player.command, command.id))
                ]
    assert len(asked) > 20
    assert not found, "\n".join(found)


def test_so_does_every_button_that_asks(player):
    found, asked = [], set()
    for screen in screens(player):
        buttons = visible(player.window, Button)
        names = [
            each.accessibleName() for each in buttons if each.text().endswith("…") or "Add" in each.text()
        ]
        for name in names:
            if name not in asked and any(each.isEnabled() for each in player.controls(name, QAbstractButton)):
                asked.add(name)
                found += [
                    f"{screen}, {name}: {each}" for each in faults_of(player, partial(player.click, name))
                ]
    assert len(asked) > 8
    assert not found, "\n".join(found)
