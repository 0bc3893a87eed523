from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import GM, Alternative, Choice
from archersheet.core.model.character import with_override
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.digit_keys import TOP_ROW


@pytest.fixture
def notices(user):
    heard = []
    user.window.session.notice.connect(heard.append)
    return heard


def last_dice(user):
    return log.latest(user.campaign.log).dice


def test_a_typed_die_outlasts_a_change_of_modifier_and_distance(user, notices):
    user.click("Rapid")
    user.roll(95)
    user.enter("GM's modifier", -10)
    user.enter("Distance to Goblin in yards", 20)
    user.roll(96)
    assert (last_dice(user), notices) == ((95, 96), [])


def test_a_die_is_never_moved_to_another_question(user, notices):
    user.roll(80, 99)
    user.enter("GM's modifier", 20)  # 80 now hits, and 99 is no damage die
    assert (user.panel.dice_box.dice.faces, notices) == (
        [80],
        ["The roll has changed, so your dice were put aside: 99."],
    )


def test_an_edit_that_completes_the_dice_does_not_loose_by_itself(user):
    user.click("Rapid")
    user.roll(99, 40)
    user.enter("GM's modifier", -30)
    assert (user.arrows(), "press Enter" in user.text) == (20, True)
    user.panel.dice_box.setFocus()
    user.press("Return")
    assert (user.arrows(), last_dice(user)) == (18, (99, 40))


def test_dice_do_not_pass_to_another_character(user, notices):
    user.type("Your own dice", 96)
    user.go("Odo Tanner")
    assert notices == ["The dice for Ilse Brandt were not used: 96."]
    assert (user.panel.dice_box.text(), user.panel.dice_box.dice) == ("", None)


def test_a_shot_that_is_half_made_stays_its_archers_on_another_sheet(user):
    user.roll(95)
    user.go("Odo Tanner")
    assert "Ilse Brandt's d100 to hit with arrow 2" in user.text
    user.roll("96 97")
    assert (last_dice(user), user.last_entry.startswith("Ilse Brandt")) == ((95, 96, 97), True)


def test_surplus_dice_are_named(user, notices):
    user.roll("99 98 97 4 5")
    assert (last_dice(user), notices) == (
        (99, 98, 97),
        ["The roll was complete without the rest of your dice: 4 and 5."],
    )


def test_dice_not_entered_before_a_click_go_on_through_a_question(user):
    user.click("Single")
    user.type("Your own dice", "25 2")
    user.click("Loose 1 arrow")
    labels = [each.label for each in user.panel.question.choice.choice.alternatives]
    user.press(str(1 + next(place for place, label in enumerate(labels) if "body" in label)))
    assert (last_dice(user), user.campaign.last_volley.results[0].location) == ((25, 2), "body")
    assert user.panel.scene.attack.arrows == (0,)  # the number did not pick a target


def test_a_question_on_l_is_answered_in_place_and_typed_dice_go_on_through_it(user):
    user.go("The North Downs")
    user.go(user.campaign.encounters[0].name)
    user.seed(3)
    for _ in range(20):
        user.press("N")
        if user.panel.scene.attacker.name.startswith("Orc archer"):
            break
    scene = user.panel.scene
    exposed = replace(scene.targets[0], body=with_override(scene.targets[0].body, "defence", 8))
    user.window.session.edit("So that a dodge is worth asking about", lambda _: scene.with_target(exposed))
    before = user.campaign
    user.press("L")
    assert (user.panel.question.choice.choice.insists, user.campaign) == (True, before)
    while user.panel.question.choice.isVisible():
        user.press("Return")
    after = user.campaign
    user.press("Return")  # one too many
    assert (user.campaign is after, user.panel.question.is_open) == (True, False)
    user.press("Ctrl+Z")
    user.enter("Your own dice", "1 2")
    user.press("1")
    assert last_dice(user) == (1, 2)


def entered(box, text):
    box.setText(text)
    QTest.keyClick(box, Qt.Key.Key_Return)


def test_a_question_may_come_before_the_first_die(qapp):
    def roll(dice):
        return dice.choose(Choice(GM, "Dodge?", (Alternative("No"), Alternative("Yes")), 0)), dice.roll(
            GM, 6, "to hit"
        )

    done = []
    box = DiceBox(Random(1), lambda dice: done.append(roll(dice)))
    box.expect(roll)
    entered(box, "4")
    box.pick(1)
    assert done == [(1, 4)]


def test_a_refusal_gives_the_dice_back(qapp):
    def refuse(dice):
        dice.roll(GM, 6, "first"), dice.roll(GM, 6, "second")
        raise Refusal("Not now.")

    box = DiceBox(Random(1), refuse)
    box.expect(refuse)
    entered(box, "4 5 6")
    assert (box.problem, box.text()) == ("Not now.", "4 5 6")


def test_the_top_row_picks_targets_on_azerty(user):
    def send(kind, key, text, place):
        code = TOP_ROW[place - 1]
        event = QKeyEvent(kind, key, Qt.KeyboardModifier.NoModifier, code, code, 0, text)
        event.ignore()
        QApplication.sendEvent(user.window.focusWidget(), event)
        return event.isAccepted()

    user.panel.loose_button.setFocus()
    for kind in (QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress):
        send(kind, Qt.Key.Key_Eacute, "é", 2)
    assert user.panel.scene.attack.arrows == (1, 1, 1)
    # The sixth types a minus, which must not reach the shortcut for one arrow fewer.
    assert send(QEvent.Type.ShortcutOverride, Qt.Key.Key_Minus, "-", 6)
