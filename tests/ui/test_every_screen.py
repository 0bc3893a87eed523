"""What must hold on every page and in every dialog."""

import gc
import weakref

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QPlainTextEdit,
    QScrollArea,
    QWidget,
    QWidgetItem,
)
from shiboken6 import Shiboken

from archersheet.core.base.resources import MANUAL
from archersheet.ui.menus import COMMANDS
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.layout import controls
from tests.ui.fighting import add_foes, enter, key_in, until
from tests.ui.screens import flaws, screens

CONTROLS = (QAbstractButton, QLineEdit, QComboBox, QPlainTextEdit, QAbstractItemView)


def assert_sound(top, where):
    for widget in (each for each in top.findChildren(QWidget) if each.isVisible()):
        if isinstance(widget, CONTROLS) and not isinstance(widget, QHeaderView):
            assert widget.accessibleName(), f"{where}: a {type(widget).__name__} has no name"
        if isinstance(widget, QLabel):
            assert widget.textFormat() != Qt.TextFormat.AutoText, f"{where}: a label guesses at markup"
        if isinstance(widget, QScrollArea):
            assert widget.widget().width() <= widget.viewport().width(), f"{where} is too wide for its place"
    assert top.width() <= 1366, where
    assert top.height() <= 768, where


def test_every_page_fits_names_its_controls_and_clips_no_text(player):
    found = []
    for screen in screens(player):
        assert_sound(player.window, screen)
        assert player.window.workspace.height() < player.window.height(), screen
        found += [f"{screen}: {each}" for each in flaws(player.window)]
    assert not found, "\n".join(found)


def test_a_clipped_text_would_be_noticed(user):
    user.find("Test Ballistic Skill").setFixedWidth(8)
    user.find("I am hit").setFixedWidth(20)
    user.settle()
    assert {"'I am hit' is cut", "Test Ballistic Skill: 'BS' is cut"} <= set(flaws(user.window))


def test_every_page_is_within_reach_on_a_small_screen_at_200_percent(player):
    player.window.resize(960, 510)
    player.settle()
    for screen in screens(player):
        assert_sound(player.window, screen)
        assert not flaws(player.window), screen
    player.go(player.campaign.encounters[0].name)
    notes, loot = player.find("To read aloud"), player.find("Loot and XP")
    assert loot.mapToGlobal(loot.rect().bottomLeft()).y() < notes.mapToGlobal(notes.rect().topLeft()).y()
    player.go(player.campaign.characters[0].name)
    player.click("Attack")
    assert_sound(player.window, "the attack panel")
    assert player.panel.loose_button.isVisible()


def test_leaving_creation_half_way_changes_nothing(player):
    before = player.campaign
    player.press("Ctrl+N")
    player.click(player.window.session.looks.making)
    player.click("Roll the rest")
    assert_sound(player.top, "creation")
    player.press("Escape")
    assert player.campaign is before


def test_tab_visits_every_control_in_reading_order(player):
    player.wait_for_advice()
    expected = controls(player.window.centralWidget())
    expected[0].setFocus()
    for control in expected[1:]:
        player.press("Tab")
        assert player.window.focusWidget() is control
    assert player.panel.dice_box in expected


def test_tab_takes_no_hold_of_layout_items(user):
    """Qt frees them unknown to PySide, which crashes some time later."""

    def held():
        return {id(each) for each in Shiboken.getAllValidWrappers() if isinstance(each, QWidgetItem)}

    user.wait_for_advice()
    before = held()
    user.press("Tab")
    assert held() <= before


def test_a_campaign_that_is_left_is_freed(player):
    list(screens(player))
    session = weakref.ref(player.window.session)
    player.new_campaign("Next", "WFRP")
    gc.collect()
    assert session() is None


def test_no_two_commands_share_a_key(qapp):
    keys = [key.toString() for command in COMMANDS.values() for key in command.shortcuts]
    assert len(keys) == len(set(keys))


def test_letters_typed_in_a_field_are_no_commands(user):
    user.find("Name").setFocus()
    user.press("End", "L", "1", "D")
    assert (user.character.name.lower(), user.arrows()) == ("ilse brandtl1d", 20)


def test_the_colours_follow_the_system_and_text_can_grow(user, monkeypatch):
    hints = QApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    user.settle()
    assert user.window.palette().window().color().name() == theme.DARK.paper
    assert user.find("Fate points").palette().text().color().name() == theme.DARK.ink
    user.press("L")
    user.command("larger_text")
    user.restart()
    assert (user.find("Wounds left").fontInfo().pixelSize(), user.arrows()) == (24, 17)


def luminance(colour):
    channels = [int(colour[place : place + 2], 16) / 255 for place in (1, 3, 5)]
    linear = [each / 12.92 if each < 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in channels]
    return sum(weight * each for weight, each in zip((0.2126, 0.7152, 0.0722), linear, strict=True))


@pytest.mark.parametrize("colours", [theme.LIGHT, theme.DARK])
def test_text_has_enough_contrast(colours):
    pairs = [
        (ink, ground)
        for ink in (colours.ink, colours.muted, colours.accent, colours.good, colours.bad)
        for ground in (colours.paper, colours.card, colours.inset)
    ]
    for pair in [*pairs, (colours.on_accent, colours.accent), (colours.side_muted, colours.side)]:
        darker, lighter = sorted(map(luminance, pair))
        assert (lighter + 0.05) / (darker + 0.05) >= 4.5, pair


def test_the_manual_shows_every_page_offline(user):
    user.press("F1")
    contents = user.find("Contents")
    assert {option.id for option in contents.options} == {path.stem for path in MANUAL.glob("*.md")}
    user.select("Running a fight")
    assert user.find("Manual page").toPlainText().startswith("Running a fight")


def test_a_window_too_narrow_for_both_does_not_hand_the_keys_to_the_name(user):
    user.window.resize(683, 360)
    user.settle()
    user.press("L")
    assert (user.character.name, user.arrows(), user.panel.isVisible()) == ("Ilse Brandt", 17, True)


def test_a_narrow_window_takes_dice_from_the_map_and_shows_an_objection(user):
    user.window.resize(960, 510)
    enter(user)
    until(user, "Ilse Brandt")
    key_in(user, "12")
    assert "Dice so far: 12" in user.text
    user.press("Escape", "Ctrl+Shift+E", "P")
    add_foes(user, "troll")
    user.press("N")
    assert "is still fighting" in user.text


def test_large_numbers_are_shown_whole_and_a_low_window_scrolls_the_head_away(user):
    user.enter("XP", "1,234,567")
    assert not flaws(user.window)
    user.window.resize(700, 400)
    user.settle()
    assert user.page.sheet.scroll_area.isAncestorOf(user.find("XP"))
