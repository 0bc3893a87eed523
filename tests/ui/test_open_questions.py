"""Keys and clicks in a hurry, while a question is open."""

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
