"""How a fight is put into words."""

import re

import pytest

from archersheet.campaign.fight import turns
from archersheet.campaign.fight.happenings import happenings
from archersheet.campaign.fight.states import plain_states, states, token_word
from archersheet.core.combat.attack_terms import EMPTY_HANDED
from archersheet.core.model.conditions import Condition
from tests.fights.arena import Arena, duel


def test_a_way_gone_step_by_step_is_one_entry(game_id):
    fight = duel(game_id, 50).do("Hero", turns.going_to((1, 0)))
    count = len(fight.entries)
    assert fight.entries[-1].title in ("Hero steps 1 yard", "Hero moves 1 yard at a walk")
    for yards in range(2, 13):
        fight.do("Hero", turns.going_to((yards, 0)))
    assert len(fight.entries) == count
    assert fight.heard.count("Hero moves") == 1
    assert fight.entries[-1].title.startswith("Hero moves 12 yards at")
    fight.until("Hero").do("Hero", turns.going_to((13, 0)))
    assert " 1 yard" in fight.entries[-1].title


def test_a_wound_level_shows_and_a_foes_only_to_the_gm():
    full = duel("lotr")["Hero"].stats.full
    hurt = {"damage": full - 1}
    fight = Arena("lotr").hero(body=hurt | {"weariness": 2}).foe(body=hurt).next()
    assert plain_states(fight["Hero"]) == ["near death", "tired"]
    assert (states(fight["Foe"], 1), plain_states(fight["Foe"])) == (["near death"], [])


def test_only_whoever_holds_the_empty_weapon_must_load(game_id):
    weapon = {"wfrp": "crossbow", "lotr": "bow"}[game_id]
    fight = duel(game_id, 20, [weapon, "sword"])
    fight.attack("Hero", *fight.miss)
    assert "must load" in states(fight["Hero"], 1)
    assert "must load" not in states(fight.change("Foe", place=(1, 0))["Hero"], 1)
    fight.change("Foe", place=(20, 0))
    assert "must load" not in states(fight.take_up("Hero", "sword")["Hero"], 1)


def test_a_wolf_has_no_arms():
    fight = Arena("wfrp").hero().creature("wolf").next().attack("Hero", 4, 1)
    assert "Hit in the left foreleg" in fight.entries[-1].title


@pytest.mark.parametrize("roll", [1, 15, 35, 55])
def test_a_wolfs_critical_leaves_it_its_bite_and_names_no_arm(roll):
    fight = Arena("wfrp").hero(numbers={"s": 4}).creature("wolf")
    fight.next().attack("Hero", 2, 5, roll)
    wolf = fight["Foe"]
    told = " ".join([fight.story, *(f"{each.summary} {each.note}" for each in wolf.conditions)])
    assert wolf.conditions
    assert not re.search(r"(?i)\b(arm|forearm|hand|held)\b", told.replace("Hand weapon", ""))
    assert wolf.held != EMPTY_HANDED


def test_the_dead_are_not_said_to_recover_when_the_fight_ends(game_id):
    passing = {"conditions": (Condition("a", "Dazed", passing=True),)}
    fight = Arena(game_id).hero(body=passing).foe(body=passing | {"dead": True}).foe("Other").next()
    fight.edit(turns.end_fight)
    assert fight.entries[-1].lines == ("Hero is rid of the condition Dazed",)


def test_the_foes_misses_and_moves_are_counted_apart(game_id):
    fight = Arena(game_id).hero().foe().foe("Other", 60).foe("Third", 70).until("Foe")
    fight.attack("Foe", *fight.miss).until("Other").do("Other", turns.going_to((58, 0)))
    fight.until("Third").do("Third", turns.going_to((68, 0)))
    told = " ".join(each.text for each in happenings(fight.campaign, fight.encounter.id, for_players=False))
    assert "2 foes move or make ready; the foes miss with 1 attack" in told


def test_the_conditions_of_one_wound_are_one_list():
    fight = Arena("wfrp").hero().foe(body={"damage": 8}).next().attack("Hero", 9, 99, 2, 45)
    assert len(fight["Foe"].conditions) > 1
    assert fight.heard.count("gains the condition") == 1
    assert all(each.name in fight.heard for each in fight["Foe"].conditions)


def test_a_token_carries_one_word():
    knocked = Condition("a", "Knocked down", limit="parry-only")
    cursed = Condition("b", "Under a curse")
    fight = (
        Arena("wfrp").hero(body={"conditions": (cursed, knocked)}).foe(body={"conditions": (cursed,)}).next()
    )
    assert [token_word(fight[each], secrets=True) for each in ("Hero", "Foe")] == ["parrying", ""]


def test_a_failed_dodge_is_told():
    fight = Arena("wfrp").hero().foe(skills=["dodge-blow"]).next().attack("Hero", 4, 99, 1)
    assert fight.entries[-1].title.endswith("after a failed dodge")


def test_a_limit_is_not_said_twice():
    assert Condition("c", "May only parry", 2, limit="parry-only").summary == "May only parry (2 rounds)"
