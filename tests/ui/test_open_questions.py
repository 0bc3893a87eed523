"""Keys and clicks in a hurry, while a question is open under the map."""

import pytest
from PySide6.QtCore import QPoint

from tests.ui.fighting import add_foes, question, token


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
    asked.press("L", "W", "M", "T", "N")
    asked.click_at(asked.page.field, token(asked, asked.campaign.characters[0].name))
    asked.press("1")
    assert (asked.campaign is before, question(asked) is choice) == (True, True)
    assert ("Answer the question" in asked.text, asked.top.focusWidget().isVisible()) == (True, True)
    asked.press("1")
    assert question(asked) is not choice


def test_undo_takes_back_only_the_action_that_asks(asked):
    before = asked.campaign
    asked.press("Ctrl+Z")
    assert (asked.campaign is before, question(asked)) == (True, None)
    asked.press("Ctrl+Z")
    assert asked.campaign is not before


def test_it_waits_for_a_look_at_a_sheet_but_not_for_an_edit_there(asked):
    choice, hero = question(asked), asked.campaign.characters[0].name
    asked.go(hero)
    asked.go("Encounter 1")
    assert (question(asked) is choice, asked.page.questions.isAncestorOf(asked.top.focusWidget())) == (
        True,
        True,
    )
    asked.go(hero)
    asked.enter("XP", "+5")
    asked.go("Encounter 1")
    assert (question(asked), "“Play the foes” was taken back" in asked.text) == (None, True)


def test_it_does_not_follow_to_another_encounter(asked):
    other = asked.campaign.encounters[0]
    asked.go(other.name)
    assert (question(asked), "was taken back" in asked.text) == (None, True)
    assert set(asked.page.field.tokens) <= {each.id for each in other.combatants}


def test_every_answer_is_within_a_small_window(asked):
    questions = asked.page.questions
    asked.settle()
    assert questions.mapTo(asked.window, QPoint(0, questions.height())).y() <= asked.window.height()
