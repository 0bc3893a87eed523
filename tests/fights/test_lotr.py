"""Actions, defences, Courage, manoeuvres, size and fear in LotR."""

import pytest

from archersheet.campaign.fight import encounters, turns
from archersheet.campaign.fight.stage import Objection
from archersheet.core.combat.fighter import Tactic
from tests.fights.arena import Arena, duel

HIT = (6, 6, 1)  # 13, which an untrained fighter just makes


def used(fight, name="Hero"):
    return fight.game.combat.spent_text(fight[name])


def test_changing_weapon_costs_an_action_and_attacks_past_two_are_at_minus_five_each():
    fight = duel("lotr", 9, ["bow", "sword"]).attack("Hero", 1, 1).take_up("Hero", "sword")
    assert used(fight) == "2 of 2 actions used"
    fight.edit(encounters.place, "Foe", (2, 0))
    assert (fight.objection("Hero"), fight.lines("Hero")["Action 3 this round"]) == ("", -5)
    assert fight.attack("Hero", 1, 1).lines("Hero")["Action 4 this round"] == -10


def test_with_quick_draw_one_arrow_is_no_dearer_than_a_spread():
    def actions(**setup):
        fight = duel("lotr", 9, ["bow"], {"spread_shot": "standard"}, skills=["quick-draw"])
        fight.edit(encounters.set_state, ["Hero"], "empty", loading={"longbow": 1}).choose("Hero", **setup)
        return fight.attack("Hero", *(1, 1) * len(fight.scene("Hero").volley.arrows))["Hero"].actions

    assert actions() == actions(mode="spread", arrows=("Foe",) * 4) == 1


def test_a_second_dodge_keeps_the_better_result_for_the_round():
    fight = duel("lotr").do("Hero", turns.doing("dodge"), 6, 6, 4).do("Hero", turns.doing("dodge"), 6, 5)
    assert (fight.lines("Foe")["Dodge"], used(fight)) == (16, "2 of 2 actions used")
    assert "Dodge" not in fight.until("Hero").lines("Foe")


def test_a_defence_is_offered_when_the_attack_is_declared():
    fight = duel("lotr", numbers={"swiftness": 6, "defence": 5}).next()
    asked = fight.question(fight.attack, "Foe").choice
    assert [each.label.split(" ")[0] for each in asked.alternatives] == ["Stand", "Dodge", "Parry"]
    fight.attack("Foe", 6, 5, *HIT, picks=[1])
    assert (fight["Hero"].body.damage, fight["Hero"].actions) == (0, 1)


def test_play_does_not_stop_for_a_defence_that_would_hardly_help():
    assert "Miss" in duel("lotr", numbers={"defence": 20}).next().attack("Foe", 1, 1, picks=()).story


def test_evasion_dodges_with_the_best_two_of_three_dice():
    fight = duel("lotr", skills=["Evasion"])
    assert fight.do("Hero", turns.doing("dodge"), 6, 1, 5)["Hero"].dodge_result == 11
    assert fight.do("Hero", turns.doing("dodge"), 6, 2, 6, 3)["Hero"].dodge_result == 15


def test_mighty_shot_adds_a_die_up_to_short_range():
    arrows = [
        duel("lotr", yards, ["bow"], skills=["Mighty Shot"]).scene("Hero").volley.arrows[0]
        for yards in (30, 31)
    ]
    assert [each.damage_text for each in arrows] == ["3d6 + 2", "2d6 + 2"]
    assert (
        duel("lotr", 30, ["bow"], skills=["Mighty Shot"]).attack("Hero", *HIT, 1, 2, 3)["Foe"].body.damage
        == 8
    )


def test_a_parry_meets_one_blow():
    fight = duel("lotr").do("Hero", turns.doing("parry"), 6, 6, 5).next()
    assert fight.lines("Foe")["Parry"] == 15
    assert "Parry" not in fight.attack("Foe", 1, 1).lines("Foe")


@pytest.mark.parametrize("deed", ["dodge", "parry"])
def test_the_helpless_have_defence_five_and_cannot_defend(deed):
    fight = duel("lotr").inflict("Hero", "stunned")
    assert fight.lines("Foe")["Defence, helpless"] == 5
    with pytest.raises(Objection, match="cannot act"):
        fight.do("Hero", turns.doing(deed))


def test_with_a_bow_in_hand_there_is_no_shield_and_no_parry():
    def facing(*gear):
        return Arena("lotr").hero(gear=gear).foe(at=20, gear=["bow"]).next()

    assert facing("sword", "shield", "bow").lines("Foe")["Shield"] == 5
    fight = facing("bow", "shield", "sword")
    assert "Shield" not in fight.lines("Foe")
    with pytest.raises(Objection, match="nothing to parry with"):
        fight.do("Hero", turns.doing("parry"))


def test_courage_is_offered_after_a_roll_that_it_would_save():
    fight = duel("lotr", body={"courage": 2})
    assert fight.question(fight.attack, "Hero", 4, 5).choice.prompt == "Hero's blow at Foe misses by 3."
    assert fight.attack("Hero", 1, 1, picks=())["Hero"].points == 2
    fight.attack("Hero", 4, 5, 1, 1, picks=[1])
    assert (fight["Hero"].points, fight["Foe"].body.damage > 0) == (1, True)


def test_aim_helps_a_blow():
    fight = duel("lotr")
    assert fight.needs("Hero") - fight.do("Hero", turns.aiming).needs("Hero") == 3


def test_standing_up_costs_an_action():
    assert used(duel("lotr", switches=("prone",)).do("Hero", turns.doing("stand"))) == "1 of 2 actions used"


@pytest.mark.parametrize(
    ("mode", "actions", "damage"),
    [
        ("melee", 1, 11),
        ("power", 2, 14),
        ("two-handed", 2, 15),
        ("precise", 1, 5),
        ("blunt", 1, 5),
        ("sweep", 2, 5),
    ],
)
def test_each_manoeuvre_has_its_cost_and_damage(mode, actions, damage):
    fight = duel("lotr").choose("Hero", mode=mode).attack("Hero", *HIT, 3, 3)
    assert (fight["Hero"].actions, fight["Foe"].body.damage) == (actions, damage)
    assert ("stunned" in fight.kinds("Foe"), "prone" in fight["Foe"].switches) == (
        mode == "blunt",
        mode == "sweep",
    )


def test_a_guard_that_is_kept_up_does_not_lapse():
    fight = duel("lotr").choose("Hero", mode="defensive")
    for _ in range(3):
        assert fight.attack("Hero", 1, 1).next().kinds("Hero") == ["guarded"]
        fight.next()
    assert fight.next().kinds("Hero") == []


def test_a_minor_foe_falls_when_its_few_levels_are_full():
    fight = Arena("lotr").hero().foe(numbers={"wound_levels": 1, "health": 9}).next()
    assert fight.attack("Hero", *HIT, 2, 2)["Foe"].dead


def test_size_counts_from_the_attackers_own():
    fight = Arena("lotr").hero().foe(body={"creature_traits": ("large-size",)}).next()
    assert (fight.lines("Hero")["Larger target"], fight.lines("Foe")["Smaller target"]) == (-2, 2)


def test_terror_is_tested_each_round_and_hinders_by_the_margin():
    fight = Arena("lotr").hero().foe(body={"creature_traits": ("terror",)}).next(3, 4)
    assert fight.lines("Hero")["Terrified"] == -4
    assert fight.next().next(*HIT).kinds("Hero") == []


def test_the_odds_count_on_a_foe_that_will_dodge():
    def chance(defence):
        fight = (
            Arena("lotr")
            .hero()
            .foe(numbers={"swiftness": 6, "defence": 5}, tactic=Tactic(defence=defence))
            .next()
        )
        return fight.scene("Hero").volley.arrows[0].chance

    assert chance("dodge") < chance("never") / 2
