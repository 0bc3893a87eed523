"""What is typed is what counts."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QTextOption
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from archersheet.campaign.document import with_body
from archersheet.core.base.records import LONGEST_TEXT, Refusal
from archersheet.core.model.character import Item
from archersheet.ui.widgets.dialogs import save_file, tell
from archersheet.ui.widgets.fields import NotesField, NumberField, TextField
from archersheet.ui.widgets.untaken import untaken
from tests.ui.screens import screens, visible
from tests.user import LEFT


def click_on_nothing(user):
    """Where a click takes no focus, so that nothing but the click can have taken the typing."""
    user.click_at(user.window.sidebar.status, QPoint(2, 2))


def edits_the_campaign(field):
    if not isinstance(field, NumberField | TextField | NotesField) or field.isReadOnly():
        return False
    return field.isEnabled() and field.shows_the_campaign


def another_value(field):
    if not isinstance(field, NumberField):
        return "d8"
    return f"{field.value + 1 if field.value + 1 <= field.most else field.least:g}"


def test_every_field_of_every_page_is_taken_by_a_click_elsewhere(player):
    session, tried = player.window.session, set()
    for screen in screens(player):
        for field in filter(edits_the_campaign, visible(player.window)):
            name, before, text = field.accessibleName(), player.campaign, another_value(field)
            if (
                name in tried
                or not field.isVisible()
                or (isinstance(field, NumberField) and field.least == field.most)
            ):
                continue
            tried.add(name)
            field.setFocus()
            field.selectAll()
            QTest.keyClicks(field, text)
            QTest.mouseClick(player.window.sidebar.status, LEFT)
            assert player.campaign != before, f"{screen}: {name}"
            shown = (
                f"{field.value:g}"
                if isinstance(field, NumberField)
                else field.property("plainText") or field.text()
            )
            assert (shown, untaken().fields) == (text, []), f"{screen}: {name}"
            field.clearFocus()
            while player.campaign is not before:
                session.undo()
    assert len(tried) > 60


def test_a_typed_distance_is_the_one_shot_at(user):
    user.click("Rapid")
    user.type("Your own dice", "99 99")
    user.type("Distance to Goblin in yards", 40)
    user.click_at(user.panel.loose_button, QPoint(9, 9))
    assert user.campaign.last_volley.before[0].distance == 40


def test_a_typed_quantity_stays_with_its_item(user):
    user.click("Gear")
    user.type("Quantity of Sword", 7)
    user.click("Remove Normal bow")
    user.press("Return")
    assert {item.name: item.quantity for item in user.character.items if item.quantity == 7} == {"Sword": 7}


def test_signs_change_a_value_and_thousands_are_thousands(user):
    user.enter("XP", "+50")
    user.enter("Wounds left", "-3")
    user.enter("Normal bow: ammunition", "+5")
    assert (user.character.xp, user.character.damage, user.arrows()) == (190, 3, 25)
    user.enter("XP", "1,000")
    user.click("Gear")
    money = user.character.money
    user.enter("Money in s", "-3")
    assert (user.character.xp, user.character.money) == (1000, money - 36)


def test_a_refused_number_stays_and_stops_every_click_until_escape(user):
    user.type("Your own dice", "99 99 99")
    user.type("Distance to Goblin in yards", "6..0")
    field = user.find("Distance to Goblin in yards")
    for _ in range(3):
        user.click_at(user.panel.loose_button, QPoint(9, 9))
    assert (user.arrows(), field.text(), "takes a number from 0 to 9,999" in user.text) == (20, "6..0", True)
    user.press("Escape")
    user.click_at(user.panel.loose_button, QPoint(9, 9))
    assert (user.arrows(), field.text(), untaken().fields) == (17, "8", [])


def test_escape_takes_typing_back(user):
    before = user.campaign
    user.type("Fate points", 5)
    user.press("Escape")
    click_on_nothing(user)
    assert (user.campaign is before, user.find("Fate points").text()) == (True, "2")


def test_text_past_the_limit_is_kept_in_view_and_never_called_saved(user):
    QApplication.clipboard().setText("n" * 250)
    user.find("Name").setFocus()
    user.press("Ctrl+A", "Ctrl+V")
    assert (len(user.find("Name").text()), user.character.name) == (250, "Ilse Brandt")
    assert untaken().problem == "Name holds up to 200 characters, and this is 50 too many."
    user.press("Escape")
    user.click("Notes")
    notes = user.find("Notes", QPlainTextEdit)
    notes.setPlainText("word " * 20_000 + "s")
    user.window.session.edit("Another edit", lambda c: with_body(c, replace(user.character, spells="Glow")))
    assert (len(notes.toPlainText()), user.window.sidebar.status.text() == "Saved") == (
        LONGEST_TEXT + 1,
        False,
    )
    notes.setFocus()
    user.press("Ctrl+End", "Backspace")
    assert (len(user.character.notes), untaken().fields) == (LONGEST_TEXT, [])


def test_overlong_notes_outlast_clicks_commands_quitting_and_a_dialog_over_them(player):
    player.click("Notes")
    notes, text = player.find("Notes", QPlainTextEdit), "word " * 20_001
    notes.setPlainText(text)
    for _ in range(2):
        player.click("Gear")
        player.press("Ctrl+L")
        assert not player.window.close()
    tell(player.window, "Something went wrong", "It did.")
    player.click("Close")
    assert (player.top, notes.isVisible(), notes.toPlainText() == text) == (player.window, True, True)
    player.press("Escape")
    assert notes.toPlainText() == player.character.notes


def test_enter_held_down_presses_a_button_once(user):
    before = user.campaign
    held = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, autorep=True)
    QApplication.sendEvent(user.panel.loose_button, held)
    assert (user.campaign is before, user.panel.dice_box.dice) == (True, None)


def test_an_edit_past_a_limit_is_refused_in_plain_words(user):
    for fields, words in (
        ({"notes": "x" * 100_001}, "“Notes” holds up to 100,000 characters."),
        ({"fate": 1000}, "“Fate” cannot be more than 999."),
    ):
        with pytest.raises(Refusal) as refused:
            user.window.session.edit(
                "Edit", lambda c, fields=fields: with_body(c, replace(user.character, **fields))
            )
        assert str(refused.value) == words


def test_an_endless_word_is_broken_anywhere(qapp):
    notes = NotesField("Notes")
    notes.show_value("x" * 5000)
    assert notes.wordWrapMode() == QTextOption.WrapMode.WrapAnywhere
    notes.show_value("plain words")
    assert notes.wordWrapMode() == QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere


def test_a_file_name_with_a_dot_still_gets_its_suffix(user, tmp_path):
    chosen = []
    for name in ("Sheet v1.2", "Sheet.PDF"):
        user.pick_file(tmp_path / name)
        save_file(user.window, "Export", "Sheet", ".pdf", lambda path: chosen.append(path.name))
    assert chosen == ["Sheet v1.2.pdf", "Sheet.PDF"]


def test_a_race_is_found_without_its_accent(user):
    user.go("The North Downs")
    race = user.character.race
    user.go("Nali")
    user.click("Race")
    user.enter("Search", "Dunadan")
    assert user.character.race == race


def test_tab_runs_along_the_starter_scores(user):
    user.type("Starter Weapon Skill", 35)
    user.press("Tab", "4", "4", "Tab")
    assert (user.character.starter["ws"], user.character.starter["bs"]) == (35, 44)


def test_typing_over_fate_is_logged_and_shown_under_lately(user):
    user.enter("Fate points", 1)
    assert user.last_entry == "Ilse Brandt: Fate points changed from 2 to 1"
    assert user.last_entry in user.find("What happened lately").accessibleDescription()


def test_gear_makes_no_more_widgets_for_thousands_of_items_and_sorts_and_finds_them(user):
    user.click("Gear")
    widgets = len(user.page.findChildren(QWidget))
    items = (
        Item("z", "Zither"),
        Item("j", "Jäger's hat"),
        *(Item(f"i{n}", f"Key {4000 - n}") for n in range(4000)),
    )
    user.window.session.edit("Hoard", lambda c: with_body(c, replace(user.character, items=items)))
    table = user.find("Items")
    assert [item.name for item in table.values[:3]] == ["Jäger's hat", "Key 1", "Key 2"]
    user.type("Search", "jager")
    assert ([item.id for item in table.values], len(user.page.findChildren(QWidget))) == (["j"], widgets)
