"""Nothing moves under the pointer between two clicks."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from archersheet.core.model.character import with_entry
from archersheet.ui.widgets.lists import OptionList
from tests.user import LEFT


def places(user, start):
    buttons = (each for each in user.top.findChildren(QAbstractButton) if each.isVisible())
    return {
        each.accessibleName(): (each.mapToGlobal(QPoint(each.width(), 0)), each.height())
        for each in buttons
        if each.accessibleName().startswith(start)
    }


def change(user, edit):
    user.page.subject.change("Test", edit)
    user.settle()


def test_advances_and_skills_keep_their_places_as_they_are_bought(user):
    game = user.window.session.game
    change(user, lambda body: with_entry(game.creation.with_career(body, "mercenary"), "Test", xp=9000))
    user.click("Advancement")
    user.wait_for_advice()
    before = places(user, "Buy ")
    assert len(before) > 8
    for name in before:
        if not user.find(name).isEnabled():
            continue
        user.click(name)
        while user.top is not user.window:
            user.top.reject()
            user.settle()
        if popup := QApplication.activePopupWidget():
            popup.close()
        assert list(places(user, "Buy ").values()) == list(before.values()), name
    assert not user.find("Buy Disarm").isEnabled()
    assert "all bought" in user.painted


def test_a_double_click_buys_one_advance(user):
    game = user.window.session.game
    change(user, lambda body: with_entry(game.creation.with_career(body, "mercenary"), "Test", xp=9000))
    user.click("Advancement")
    before, tile = len(user.character.ledger), user.find("Buy Leadership")
    spot = tile.mapTo(user.window, tile.rect().center())
    QTest.mouseDClick(user.window.windowHandle(), LEFT, pos=spot)
    assert (len(user.character.ledger), user.top) == (before + 1, user.window)


def test_an_edge_that_is_bought_keeps_its_row_and_is_not_bought_twice(user):
    user.go("The North Downs")
    change(user, lambda body: with_entry(body, "Test", picks=20))
    user.click("Advancement")
    user.select("Healing Hands")
    options = user.find("What picks can buy", OptionList)
    row = options.visualItemRect(options.currentItem())
    user.click("Buy with picks")
    left = user.character.picks
    assert user.character.taken("healing-hands")
    assert (options.chosen.id, options.visualItemRect(options.currentItem()).top()) == (
        "edge:healing-hands",
        row.top(),
    )
    user.click("Buy with picks")
    assert user.character.picks == left


def test_the_buttons_of_creation_stay_put_from_first_step_to_last(user):
    user.command("new_character")
    user.click("Step by step…")
    before = places(user, "Roll")
    assert "Roll this step" in before
    while user.top.interview.question:
        user.click("Roll this step")
        assert places(user, "Roll") == before
