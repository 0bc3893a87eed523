"""A field that is finished with gives the page its keys back."""

import pytest
from PySide6.QtCore import QPoint

from tests.ui.fighting import enter


@pytest.mark.parametrize("way", ["Return", "Escape", "a button", "the page"])
def test_letters_are_commands_again_after_naming_an_encounter(player, way):
    player.press("Ctrl+Shift+E")
    player.type("Encounter name", "Bridge")
    if way == "a button":
        player.click("Add the party")
    elif way == "the page":
        player.click_at(player.page.invitation, QPoint(3, 3))
    else:
        player.press(way)
    player.press("F")
    assert player.top.windowTitle() == "Add foes"
    assert player.page.table.encounter.name == "Bridge"


def test_escape_leaves_the_notes(player):
    page = enter(player)
    page.notes.notes.setFocus()
    player.press("X", "Escape", "N")
    assert page.table.encounter.round == 1


def test_tab_goes_on_from_the_field_that_was_left(player):
    enter(player)
    player.type("Encounter name", "Bridge")
    player.press("Tab")
    after = player.window.focusWidget()
    player.enter("Encounter name", "Ford")
    player.press("Tab")
    assert player.window.focusWidget() is after


def test_a_refused_text_keeps_the_keys(user):
    enter(user)
    user.enter("Encounter name", "x" * 300)
    assert user.page.name.hasFocus()
