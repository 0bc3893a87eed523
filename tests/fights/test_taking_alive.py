"""Stunning, disarming, holding and tripping, and the prisoners that come of them."""

import pytest
from msgspec.structs import replace

from archersheet.campaign.fight import overruling, turns
from archersheet.campaign.fight.overruling import Ruling
from archersheet.campaign.fight.stage import Objection
from archersheet.campaign.journal import evenings
from archersheet.campaign.journal.recap import recap
from archersheet.campaign.play import conditions
from archersheet.core.advice.ranking import Advisor
from archersheet.core.base.slices import finish
from archersheet.core.combat.attack_terms import toggled
from archersheet.core.combat.fighter import Tactic
from archersheet.core.model.conditions import Condition
from tests.fights.arena import KEY, Arena, duel
from tests.fights.test_same_rules import reloaded
from tests.making import seeded

HIT = (
    6,
    5,
)
EASY = {"defence": 5}
GRAB = {"wfrp": ("grapple", 1, 99), "lotr": ("grab", *HIT)}


def stakes(fight):
    volley = fight.scene("Hero").volley
    return volley.stakes(volley.arrows[0])


def with_fists(game_id, mode, **foe):
    fight = Arena(game_id).hero(gear=()).foe(numbers=EASY, **foe).next()
    return fight.choose("Hero", mode=mode)


def holding(game_id):
    mode, *faces = GRAB[game_id]
    fight = with_fists(game_id, mode).attack("Hero", *faces)
    fight.campaign = reloaded(fight.campaign)
    return fight


def overruled(fight):
    fight.campaign = overruling.overrule(
        fight.campaign, fight.campaign.attacks[-1].id, [Ruling(False, 0, False)]
    )
    return fight


@pytest.mark.parametrize(("skills", "needs", "chance"), [((), 20, "4%"), (("strike-to-stun",), 40, "15%")])
def test_the_chance_to_stun_is_five_for_each_point_of_damage(skills, needs, chance):
    fight = duel("wfrp", skills=skills).choose("Hero", mode="stun")
    assert (fight.needs("Hero"), stakes(fight)) == (needs, f"{chance} to stun")
    assert fight.scene("Hero").volley.odds(0).kill_chance == 0


def test_a_stunned_foe_loses_no_wounds_and_is_a_prisoner_at_the_end():
    fight = duel("wfrp").choose("Hero", mode="stun")
    before = fight.campaign
    assert fight.attack("Hero", 20, 4, 21).kinds("Foe") == []
    fight.campaign = before
    fight.attack("Hero", 20, 4, 20, 3)
    assert (fight["Foe"].wounds, fight["Foe"].conditions[0].rounds) == (8, 18)
    assert "Foe gains the condition Stunned" in fight.heard
    assert fight.edit(turns.end_fight)["Foe"].out == "captured"
    told = recap(fight.campaign, evenings.spans(fight.campaign)[-1], public=True)
    assert told == ["A fight of 1 round, in which Foe was captured."]


def test_a_stun_can_be_overruled():
    fight = duel("wfrp").choose("Hero", mode="stun").attack("Hero", 20, 4, 20, 3)
    assert overruled(fight).kinds("Foe") == []


def test_only_the_skilled_disarm_and_the_weapon_is_gone_until_it_is_picked_up():
    assert [mode.id for mode in duel("wfrp").scene("Hero").modes] == ["melee", "stun"]
    fight = duel("wfrp", skills=["disarm"]).choose("Hero", mode="disarm")
    assert stakes(fight).startswith("16% to disarm")
    fight.attack("Hero", 40, 40, 3, 4).next()
    assert "the sword flies 7 yards" in fight.story
    assert [arm.name for arm in fight["Foe"].stats.arms] == ["Unarmed"]
    fight.do("Foe", turns.doing("pick-up"))
    assert (fight["Foe"].in_hand.name, fight["Foe"].acted) == ("Sword", True)
    with pytest.raises(Objection, match="not been disarmed"):
        fight.do("Hero", turns.doing("pick-up"))


def test_a_grapple_shows_its_chances_and_a_parry_counts_against_it():
    fight = with_fists("wfrp", "grapple", tactic=Tactic(defence="always"))
    fight.change("Foe", body=replace(fight["Foe"].body, overrides=fight["Foe"].body.overrides | {"dex": 50}))
    assert stakes(fight) == "6% to hold it, then 21% a round that it breaks free"


def test_both_in_a_grapple_are_hit_as_if_helpless():
    fight = Arena("wfrp").hero(gear=()).hero("Friend", 3).foe().foe("Other", -2).next()
    fight.choose("Hero", mode="grapple", arrows=("Foe",)).attack("Hero", 1, 99)
    assert (fight.needs("Friend"), fight.needs("Other")) == (100, 100)


@pytest.mark.parametrize(
    ("faces", "kinds", "wounds"),
    [((30, 31), [], 8), ((30, 30), ["grappled"], 8), ((31, 30, 5), ["grappled"], 5)],
)
def test_each_round_of_a_grapple_both_test_strength(faces, kinds, wounds):
    fight = holding("wfrp").next(*faces)
    assert (fight.kinds("Foe"), fight["Foe"].wounds, len(fight.kinds("Hero"))) == (kinds, wounds, len(kinds))


@pytest.mark.parametrize(("faces", "kinds"), [((3, 3, 3, 3), ["grappled"]), ((3, 3, 3, 4), [])])
def test_a_grab_is_broken_by_winning_a_contest_of_strength(faces, kinds):
    assert stakes(with_fists("lotr", "grab")) == "A hit holds it, then 44% a round that it breaks free"
    fight = holding("lotr").next(*faces)
    assert (fight.kinds("Foe"), fight["Foe"].actions) == (kinds, 1)


def test_a_hold_ends_for_both_when_it_is_overruled_or_let_go(game_id):
    let_go = holding(game_id).do("Hero", turns.doing("other"), anyway=True)
    for fight in (overruled(holding(game_id)), let_go):
        assert fight.kinds("Hero") == fight.kinds("Foe") == []


def test_a_held_foe_is_a_prisoner_at_the_end(game_id):
    assert holding(game_id).edit(turns.end_fight)["Foe"].out == "captured"


def test_a_trip_floors_without_harm_and_can_be_overruled():
    fight = with_fists("lotr", "trip").attack("Hero", *HIT)
    assert (fight["Foe"].switches, fight["Foe"].body.damage) == (("prone",), 0)
    assert "Foe is knocked flat" in fight.heard
    assert overruled(fight)["Foe"].switches == ()


@pytest.mark.parametrize("choice", [{"mode": "blunt"}, {"switches": ("limb",)}])
def test_a_blow_that_spares_leaves_the_foe_senseless_and_alive(choice):
    frail = {"defence": 2, "wound_levels": 1, "health": 3}
    fight = Arena("lotr").hero().foe(numbers=frail).next().choose("Hero", **choice)
    assert fight.scene("Hero").volley.odds(0).kill_chance == pytest.approx(0)
    assert "to leave it senseless" in stakes(fight)
    fight.attack("Hero", *HIT, 5, 5)
    assert (fight["Foe"].wounds, fight.edit(turns.end_fight)["Foe"].out) == (1, "captured")


def test_called_shots_are_harder_and_disarm_or_pass_armour():
    fight = Arena("lotr").hero(gear=("bow",)).foe(at=4, numbers={"defence": 0, "absorbs": 20}).next()
    plain, before = fight.needs("Hero"), fight.campaign
    assert fight.choose("Hero", switches=("hand",)).needs("Hero") == plain + 6
    assert fight.attack("Hero", *HIT, 1, 1).kinds("Foe") == ["disarmed"]
    assert overruled(fight)["Foe"].in_hand.name == "Longsword"
    fight.campaign, scene = before, fight.scene("Hero")
    head = next(
        each for each in fight.game.planner.switches(scene.attacker, scene.attack.arm) if each.id == "head"
    )
    assert fight.choose("Hero", switches=toggled(("hand",), head, True)).needs("Hero") == plain + 8
    assert fight.attack("Hero", *HIT, 1, 1)["Foe"].body.damage == 4


def test_a_shot_is_called_for_one_turn():
    fight = duel("lotr").choose("Hero", switches=("limb",))
    assert fight.next()["Hero"].setup.switches == ()


def test_a_tactic_picks_up_its_only_weapon(game_id):
    fight = duel(game_id)
    dropped = Condition("c", "Disarmed", drops=fight["Foe"].in_hand.item.name)
    fight.campaign = conditions.afflict(fight.campaign, ["Foe"], dropped, KEY)
    fight.edit(turns.next_turn, seeded()).edit(turns.play_foes, seeded())
    assert "picks up a weapon" in fight.story
    assert fight["Foe"].in_hand.item.ref == fight.ref("sword")


def test_blows_that_do_no_damage_are_not_ranked(game_id):
    scene = duel(game_id, skills=["disarm"] * (game_id == "wfrp")).scene("Hero")
    ranked = finish(Advisor(scene.game, scene.attack, with_blows=True).rank())
    modes = {each.setup.mode for each in ranked}
    assert "melee" in modes
    assert modes.isdisjoint({"stun", "disarm", "grapple", "grab", "trip"})
