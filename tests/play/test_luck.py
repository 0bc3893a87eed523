"""WFRP's Luck, in a fight and in the real window."""

import pytest

from archersheet.core.combat.fighter import Tactic
from archersheet.core.model.affairs import Affairs
from tests.fights.arena import Arena, duel
from tests.play.test_harm_and_healing import hit, make, rest, teach
from tests.ui.fighting import question, who_rolls
from tests.ui.test_tests import click_cell

in_wfrp = pytest.mark.parametrize("game_id", ["wfrp"])


def lucky(left=None, **how):
    return duel("wfrp", skills=("luck",), body={"affairs": Affairs(luck=left)}, **how)


def test_the_first_use_of_a_day_rolls_how_many_there_are_in_secret():
    fight = lucky()
    asked = fight.question(fight.attack, "Hero", 50).choice
    assert asked.alternatives[1].label == "Use Luck: make it 40, and succeed"
    fight.attack("Hero", 50, 5, 2, picks=[1])
    assert (fight["Hero"].luck, fight["Foe"].body.damage) == (4, 2)
    assert "Luck moves 50 to 40" in fight.story


@pytest.mark.parametrize(("left", "faces"), [(2, (51,)), (2, (40, 2)), (0, (45,))])
def test_nothing_is_asked_if_it_would_change_nothing_or_has_run_out(left, faces):
    assert lucky(left).attack("Hero", *faces, picks=())["Hero"].luck == left


def test_it_is_kept_if_no_one_is_there_to_ask():
    assert lucky(2).attack("Hero", 45)["Hero"].luck == 2


def test_it_lands_an_arrow():
    fight = lucky(1, gear=("bow",), yards=20)
    fight.attack("Hero", fight.needs("Hero") + 3, 2, picks=[1])
    assert (fight["Hero"].luck, fight["Foe"].body.damage > 0) == (0, True)
    assert "has run out for today" in fight.story


def test_it_makes_a_critical_and_makes_that_kill():
    fight = (
        Arena("wfrp").hero(skills=("luck",)).foe(body={"damage": 6}, tactic=Tactic(defence="never")).next()
    )
    fight.attack("Hero", 10, 2, 3, 75, picks=[1, 1])
    assert (fight["Hero"].luck, fight["Foe"].dead) == (1, True)


def test_it_saves_a_dodge():
    fight = Arena("wfrp").foe().hero(skills=("luck", "dodge-blow")).next()
    fight.attack("Foe", 10, 38, 2, picks=[0, 1])
    assert (fight["Hero"].luck, fight["Hero"].body.damage) == (1, 0)


@in_wfrp
def test_it_is_spent_on_a_test_until_it_runs_out_and_comes_back_the_next_day(player):
    teach(player, 0, "luck")
    make(player, affairs=Affairs(luck=1))
    click_cell(player, "Listen")
    player.roll(99)
    player.click("Spend Luck")
    assert "spends Luck on Listen" in player.last_entry
    assert "Luck has run out for today" in player.text
    assert not player.controls("Spend Luck")
    player.press("Escape")
    rest(player, "1 day")
    assert player.character.affairs.luck is None


@in_wfrp
def test_it_breaks_a_fall_and_costs_no_fate(player):
    teach(player, 0, "luck")
    make(player, affairs=Affairs(luck=3), damage=0, fate=2)
    hit(player, "fell 2 yards")
    player.roll(3)
    player.press("2")
    hero = player.character
    assert (hero.affairs.luck, hero.damage, hero.fate) == (2, 0, 2)


@in_wfrp
def test_the_open_question_offers_it_for_a_shot_that_only_just_misses(player):
    teach(player, 0, "luck")
    make(player, affairs=Affairs(luck=2))
    who_rolls(player, "Players roll their own")
    player.click("Single")
    player.enter("Your own dice", player.panel.scene.volley.arrows[0].needs + 1)
    assert question(player).alternatives[1].label.endswith("and hit")
    player.press("B")
    if question(player):  # Accurate Fire's
        player.press("Return")
    player.roll(2)
    assert player.character.affairs.luck == 1
