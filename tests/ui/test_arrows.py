from itertools import combinations
from random import Random

import pytest
from PySide6.QtCore import QRectF
from PySide6.QtWidgets import QToolTip

from archersheet.core.chance.lines import Line
from archersheet.ui.attack import panel
from archersheet.ui.widgets.arrow import ArrowView
from archersheet.ui.widgets.arrow_parts import failure_text, reach_of

NAMES = (
    "Aim",
    "Hard cover",
    "Marksmanship",
    "Second arrow",
    "A situation that the table has named at length",
)
THIRD = [Line("Skill", 62, "chance"), Line("Long range", -10, "chance"), Line("Third arrow", -40, "chance")]
BOW = [
    Line("Ranks", 8, "roll"),
    Line("Second arrow", -2, "roll"),
    Line("Defence", 11, "tn"),
    Line("Shield", 3, "tn"),
]


def overlapping(words):
    return [
        (a.text, b.text)
        for a, b in combinations(words, 2)
        if a.box.adjusted(0, 0.1, 0, -0.1).intersects(b.box)
    ]


@pytest.mark.parametrize(
    ("lines", "roll", "sentence"),
    [
        (THIRD, 13, "Missed, for the third arrow’s −40"),
        (THIRD, 52, "Missed, for the third arrow’s −40"),
        (THIRD, 53, "Missed, for the third arrow’s −40 and long range (−10)"),
        (THIRD, 63, "Missed by 51"),
        (
            [
                *THIRD[:1],
                Line("Tenth arrow", -180, "chance"),
                Line("At least 1", 119, "chance", "least_chance"),
            ],
            70,
            "Missed by 69",
        ),
        (BOW, 11, "Missed, for shield (+3)"),
        (BOW, 9, "Missed, for shield (+3) and the second arrow’s −2"),
        (BOW, 8, "Missed by 6"),
    ],
)
def test_a_miss_is_blamed_only_on_what_made_the_difference(lines, roll, sentence):
    assert failure_text(reach_of(lines), roll) == sentence


@pytest.mark.parametrize("kinds", [("chance",), ("roll", "tn")])
def test_eight_modifiers_are_all_named_and_never_collide_at_any_width(qapp, kinds):
    rng, view = Random(1), ArrowView()
    most = 40 if kinds == ("chance",) else 6
    for width in range(180, 1300, 7):
        lines = [Line("Base", rng.randint(1, 2 * most), kind) for kind in kinds]
        lines += [Line(rng.choice(NAMES), rng.randint(-most, most), rng.choice(kinds)) for _ in range(8)]
        view.resize(width, 10)
        view.show_roll(lines)
        words = [each for _, each in view.picture.labels]
        assert not overlapping(words)
        assert all(QRectF(view.rect()).contains(each.box) for each in words)
        assert {part.text for part in view.reach.parts} <= {each.text for each in words}


def test_ten_arrows_share_a_scale_and_no_words_collide(player):
    player.enter("Number of arrows", 10)
    player.enter("GM's modifier", -3)
    for step in ("planned", "loosed"):
        for width in (340, 360, 470, 700, 1100):
            player.panel.setFixedWidth(width)
            player.settle()
            cards = player.panel.cards.shown
            assert (len(cards), len({card.picture.x_of(10) for card in cards})) == (10, 1)
            for card in cards:
                words = [*card.words, *(each for _, each in card.picture.labels)]
                assert not overlapping(words), (step, width)
                assert all(QRectF(card.rect()).contains(each.box) for each in words)
                assert card.width() <= width - 24
        player.press("L")


def test_the_die_lands_in_the_penalty_that_lost_the_shot(user):
    user.roll(99, 67)
    card = user.panel.cards.shown[1]
    hatched = card.picture.stretch(card.reach.parts[-1])
    assert card.face.sentence == "Missed, for the second arrow’s −20"
    assert hatched.left() < card.picture.x_of(card.roll) < hatched.right()


def test_the_die_lands_before_its_damage_is_rolled(player, game_id):
    faces, roll = {"wfrp": ((33,), 33), "lotr": ((3, 4), 18)}[game_id]
    player.roll(*faces)
    card = player.panel.cards.shown[0]
    assert (card.roll, card.passed, card.face.sentence) == (roll, True, "")


def test_the_keys_go_through_the_parts_and_give_each_rule(user):
    card = user.panel.cards.shown[1]
    card.setFocus()
    user.press("Left")
    assert "Rule: Each further arrow, to hit" in card.accessibleDescription()
    assert "−20 Second arrow" in QToolTip.text()
    user.press("Return")
    assert user.window.focusWidget().accessibleName() == "Each further arrow, to hit"


@pytest.mark.parametrize("animated", [True, False])
def test_the_die_in_flight_delays_nothing(user, monkeypatch, animated):
    monkeypatch.setattr(ArrowView, "animated", animated)
    user.seed(2)
    user.window.run("loose")
    card = user.panel.cards.shown[0]
    assert (card.flown < 1, bool(card.face.sentence), user.arrows()) == (animated, True, 17)
    user.window.run("loose")
    assert user.arrows() == 14


def test_a_volley_is_announced_once(user, monkeypatch):
    heard = []
    monkeypatch.setattr(panel, "announce", lambda _, text: heard.append(text))
    user.roll("99 67 99")
    user.panel.refresh()
    assert len(heard) == 1
    assert "Arrow 2 at Goblin: Missed, for the second arrow’s −20" in heard[0]


def test_a_bare_distance_is_ranked_as_an_ordinary_foe(player):
    for name in ("Goblin", "Orc"):
        player.click(f"Remove {name}")
    player.click("+ Add a target")
    player.click("Add")
    player.wait_for_advice()
    assert player.panel.advice.ranking[0].wounds > 0
    assert "Taking Target for an ordinary foe" in player.text
