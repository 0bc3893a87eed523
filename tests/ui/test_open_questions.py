"""Keys and clicks in a hurry, while a question is open."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from archersheet.ui.menus import COMMANDS
from tests.ui.fighting import add_foes, brawl, key_in, question, token, until, until_asked


@pytest.fixture
def asked(user):
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "orc", 8, yards=4)
    user.seed(1)
    user.press("N")
    for _ in range(30):
        user.press("K")
        if question(user):
            return user
    raise AssertionError("no one was asked anything")


def test_no_other_edit_throws_away_the_turns_that_led_up_to_it(asked):
    before, choice = asked.campaign, question(asked)
    asked.press("L", "W", "M", "T", "N", "Ctrl+Z")
    asked.click_at(asked.page.field, token(asked, asked.campaign.characters[0].name))
    asked.press("Ctrl+Shift+E")
    assert (asked.campaign is before, question(asked) is choice) == (True, True)
    assert ("Answer the question" in asked.text, asked.top.focusWidget().isVisible()) == (True, True)
    asked.press("1")
    assert question(asked) is not choice


def test_it_waits_in_view_on_any_page_and_bars_edits_there(asked):
    before, choice = asked.campaign, question(asked)
    asked.go(before.characters[0].name)
    asked.enter("XP", "+5")
    for place in (before.encounters[0].name, "Journal", "Encounter 1"):
        asked.go(place)
        assert (asked.campaign is before, question(asked) is choice) == (True, True)
        assert asked.panel.question.isAncestorOf(asked.top.focusWidget())
        assert asked.panel.question.isVisible()


def test_roster_card_and_panel_name_whoever_is_asked(asked):
    name, page = question(asked).owner.name, asked.page
    chosen = {page.roster.line(each.row()).name for each in page.roster.selectedIndexes()}
    assert (chosen, page.card.name.full_text, page.card.part.text()) == ({name}, name, "is asked")
    assert (f"{name} is asked" in asked.text, asked.panel.controls.isVisible()) == (True, False)


def test_every_answer_is_within_a_small_window(asked):
    questions = asked.panel.question
    asked.settle()
    assert questions.mapTo(asked.window, QPoint(0, questions.height())).y() <= asked.window.height()


def half_an_attack(user):
    if user.campaign.game == "lotr":  # where the orcs are quicker
        until(user, "Hareth")
    key_in(user, "1" if user.campaign.game == "wfrp" else "6 5")


@pytest.mark.parametrize("opened_by", [until_asked, half_an_attack])
def test_no_key_or_command_loses_it(player, opened_by):
    brawl(player)
    opened_by(player)
    box, rng = player.panel.dice_box, Random(5)
    before = player.campaign, box.prompt, list(box.dice.faces)
    answers = {each.key for each in box.choice.alternatives} if box.choice else set()
    keys = {
        key for each in COMMANDS.values() if isinstance(each.keys, str) for key in each.keys.split()
    } - answers
    steps = [
        (player.press, key)
        for key in sorted(keys | {"Tab", "Up", "Down", "Delete", "Ctrl+1", "Ctrl+Z", "Ctrl+Y"})
    ]
    steps += [(player.window.run, each) for each in COMMANDS]
    rng.shuffle(steps)
    for step, what in steps:
        step(what)
        while dialog := QApplication.activePopupWidget() or QApplication.activeModalWidget():
            dialog.close()
        assert (player.campaign, box.prompt, box.dice and box.dice.faces) == before, what
        assert player.panel.question.isVisible(), what
    assert not player.window.close()


def tap(user, key, at_ms):
    event = QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier)
    event.setTimestamp(at_ms)
    QApplication.sendEvent(user.top.focusWidget(), event)
    user.settle()


def test_a_key_pressed_twice_answers_once(player):
    brawl(player)
    until_asked(player)
    box = player.panel.dice_box
    tap(player, Qt.Key.Key_Return, 10_000)
    after = player.campaign, box.choice, box.wanted
    tap(player, Qt.Key.Key_Return, 10_150)
    assert (player.campaign, box.choice, box.wanted) == after
    tap(player, Qt.Key.Key_Return, 11_000)
    assert (player.campaign, box.choice, box.wanted) != after


def test_k_pressed_twice_ends_one_turn(user):
    brawl(user)
    steps = user.window.session.history.count()
    tap(user, Qt.Key.Key_K, 20_000)
    tap(user, Qt.Key.Key_K, 20_150)
    assert user.window.session.history.count() == steps + 1


@pytest.mark.parametrize("rollers", ["The app rolls", "Players roll their own"])
def test_death_has_a_key_of_its_own(user, rollers):
    brawl(user, rollers)
    user.window.session.edit(
        "At death's door",
        lambda c: replace(c, characters=tuple(replace(each, damage=30) for each in c.characters)),
    )
    for _ in range(40):
        if (choice := question(user)) and choice.alternatives[-1].is_grave:
            break
        user.press("Return" if user.panel.question.is_open else "K")
    user.press("2", "B", "T", "Down")
    user.click("Accept death")
    assert (question(user) is choice, user.panel.dice_box.marked) == (True, 0)
    user.press("Shift+X")
    assert user.page.stage[choice.owner.id].dead


def test_taking_an_action_back_names_only_typed_dice(asked):
    notices = []
    asked.window.session.notice.connect(notices.append)
    asked.press("Escape")
    assert (question(asked), notices) == (None, [])


def test_a_stray_enter_takes_nothing_from_a_sorted_list(user):
    user.press("Ctrl+Shift+E")
    before = user.campaign
    user.press("F", "Return")
    assert (user.campaign is before, "choose one" in user.text) == (True, True)
    user.press("Down", "Return")
    assert len(user.page.table.combatants) == 1
