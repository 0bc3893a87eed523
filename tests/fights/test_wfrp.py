"""Blows, defences, hands, criticals, Fate and psychology in WFRP."""

import pytest
from msgspec.json import decode

from archersheet.campaign.fight import encounters, overruling, turns, volleys
from archersheet.campaign.fight.stage import Objection
from archersheet.core.combat.fighter import Tactic
from archersheet.core.model.conditions import Condition, CreatureTrait
from tests.fights.arena import Arena, duel
from tests.making import seeded

MISS, BODY, RIGHT_ARM = 98, 6, 2  # rolls to hit, whose swapped digits give the location
NEVER = Tactic(defence="never")


def ruined(arm):
    return {"conditions": (Condition("arm", "Arm unusable", limit="one-armed", location=arm),)}


def test_winning_is_worked_out_each_round():
    fight = duel("wfrp").attack("Hero", BODY, 2).until("Hero")
    assert (fight.needs("Hero"), fight.needs("Foe")) == (50, 40)
    assert fight.attack("Hero", MISS).until("Hero").needs("Hero") == 40


def test_a_lone_fighter_wins_only_by_outdoing_all_together():
    fight = Arena("wfrp").hero(tactic=NEVER).foe().foe("Other", -2).next()
    fight.attack("Hero", BODY, 3).next().attack("Foe", BODY, 2).next().attack("Other", BODY, 2).next()
    assert [fight[name].momentum for name in ("Hero", "Foe", "Other")] == ["losing", "winning", "winning"]
    assert fight.needs("Foe") == 50  # and nothing for numbers


def test_the_gms_word_on_winning_lasts_a_round_and_not_past_the_fight():
    fight = duel("wfrp").edit(encounters.set_state, ["Hero"], "winning", momentum="winning")
    assert fight.needs("Hero") == 50
    assert fight.until("Hero").needs("Hero") == 40
    assert fight.choose("Hero", switches=("winning",)).needs("Hero") == 50
    assert fight.until("Hero").needs("Hero") == 40
    assert fight.choose("Hero", switches=("winning",)).edit(turns.end_fight).needs("Hero") == 40


def test_the_settings_for_numbers_and_for_being_pressed_back():
    fight = Arena("wfrp", {"outnumbering": 10, "pressed_back": 2}).hero().hero("Other", 4).foe().next()
    assert fight.needs("Hero") == 50
    assert fight.attack("Hero", BODY, 2).until("Hero")["Foe"].place == 4


def test_a_player_is_asked_when_the_blow_lands():
    fight = duel("wfrp", gear=["sword", "shield"], skills=["dodge-blow"]).next()
    asked = fight.question(fight.attack, "Foe", BODY).choice
    assert [each.label for each in asked.alternatives] == [
        "Dodge: 30% to avoid it. Costs nothing",
        "Parry with the shield: 60% to stop d6. Costs all your blows",
        "Parry with the sword: 40% to stop d6. Costs your next blow",
        "Take the blow",
    ]
    assert fight.attack("Foe", MISS, picks=())["Hero"].wounds == 8


@pytest.mark.parametrize(
    ("pick", "faces", "wounds", "blows"),
    [(0, (30,), 8, 3), (1, (60, 2, 5), 6, 0), (2, (40, 2, 5), 6, 2), (2, (41, 5), 4, 2), (3, (5,), 4, 3)],
)
def test_what_each_defence_stops_and_costs(pick, faces, wounds, blows):
    fight = duel("wfrp", gear=["sword", "shield"], skills=["dodge-blow"], numbers={"a": 3}).next()
    fight.attack("Foe", BODY, *faces, picks=[pick]).next()
    left = 0 if fight.objection("Hero") else len(fight.scene("Hero").volley.arrows)
    assert (fight["Hero"].wounds, left) == (wounds, blows)


def test_a_standing_answer_is_not_asked_for():
    fight = duel("wfrp", tactic=Tactic(defence="always")).next()
    assert fight.attack("Foe", BODY, 40, 3, 5, picks=())["Hero"].wounds == 6


def test_a_shot_is_neither_dodged_nor_parried():
    fight = Arena("wfrp").foe(at=20, gear=["bow"]).hero(skills=["dodge-blow"]).next()
    assert fight.attack("Foe", BODY, 1, picks=())["Hero"].wounds == 6


def test_a_shield_gives_nothing_behind_a_two_handed_weapon():
    wounds = []
    for weapon in ("sword", "two-handed-sword", "bow"):
        fight = duel("wfrp", gear=[weapon, "shield"], tactic=NEVER).next()
        wounds.append(fight.attack("Foe", BODY, 3)["Hero"].wounds)
    assert wounds == [6, 5, 5]


@pytest.mark.parametrize("weapon", ["bow", "crossbow", "two-handed-sword"])
def test_a_ruined_arm_holds_nothing(weapon):
    fight = Arena("wfrp").hero(gear=[weapon], body=ruined("left-arm")).foe(at=2 if "sword" in weapon else 9)
    assert "one arm" in fight.next().objection("Hero")
    assert fight.game.combat.defences(fight.change("Hero", tactic=Tactic(defence="always"))["Hero"]) == ()


def test_a_blow_with_the_wrong_hand_is_harder():
    assert [duel("wfrp", body=ruined(arm)).needs("Hero") for arm in ("left-arm", "right-arm")] == [40, 30]


def test_drawing_costs_one_attack_but_the_first_weapon_is_in_hand():
    fight = Arena("wfrp").hero(gear=["bow", "sword"], numbers={"a": 2}).foe(at=20).next()
    fight.attack("Hero", MISS).until("Hero").edit(encounters.place, "Foe", (2, 0)).take_up("Hero", "sword")
    assert len(fight.scene("Hero").volley.arrows) == 1
    fight.attack("Hero", MISS).until("Hero")
    assert len(fight.scene("Hero").volley.arrows) == 2
    fight.edit(encounters.place, "Foe", (20, 0)).take_up("Hero", "bow")
    assert "Drawing" in fight.objection("Hero")
    assert fight.until("Hero").objection("Hero") == ""


def test_the_helpless_are_hit_for_double():
    fight = Arena("wfrp").hero().foe(skills=["dodge-blow"]).next().inflict("Foe", "helpless")
    assert fight.attack("Hero", 100, 3)["Foe"].wounds == 2


def test_lying_flat_hinders_shots_and_not_blows():
    for yards, gear, needs in ((2, "sword", 40), (10, "bow", 30)):
        assert duel("wfrp", yards, [gear]).change("Foe", switches=("prone",)).needs("Hero") == needs


def test_standing_up_takes_the_round():
    fight = duel("wfrp", 10, ["bow"], switches=("prone",))
    with pytest.raises(Objection, match="stand up"):
        fight.do("Hero", turns.closing)
    assert "already acted" in fight.do("Hero", turns.doing("stand")).objection("Hero")


def test_a_spear_is_surer_only_against_flyers():
    for traits, needs in (((), 40), (("flies",), 50)):
        fight = Arena("wfrp").hero(gear=["spear"]).foe(body={"creature_traits": traits}).next()
        assert fight.choose("Hero", weapon="spear/melee").needs("Hero") == needs


def test_weapons_change_initiative_only_by_a_setting():
    for rules, initiative in (({}, 30), ({"weapon_initiative": True}, 50)):
        fight = Arena("wfrp", rules).hero(gear=["rapier"], initiative_set=None).foe()
        assert fight.change("Hero", initiative_set=None).next().encounter.order[1].initiative == initiative


def test_the_settings_for_shooting_at_a_crowd():
    fight = Arena("wfrp", {"random_victim": True, "groups_double_bs": True}).hero(at=-10, gear=["bow"])
    fight.hero("Friend").foe().foe("Other", 2 + 2j).next()
    assert fight.needs("Hero") == 70
    assert fight.attack("Hero", BODY, 1, 1)["Friend"].wounds == 6


def test_a_critical_that_says_so_puts_its_victim_to_flight():
    def kinds_after_each_critical(**foe):
        for roll in range(1, 101, 9):
            fight = Arena("wfrp").hero().foe(tactic=NEVER, body={"damage": 8}).next()
            if foe:
                fight.inflict("Foe", foe["condition"])
            scene, dice = fight.scene("Hero"), seeded()
            dice.faces = [RIGHT_ARM, 3, roll]
            fight.campaign = volleys.loose(scene, dice)
            yield "Must flee" in fight.story, "must-flee" in fight.kinds("Foe")

    assert set(kinds_after_each_critical()) == {(False, False), (True, True)}
    assert not any(flees for _, flees in kinds_after_each_critical(condition="hating"))


def test_strike_to_injure_moves_a_critical_and_no_other_hit():
    def location(damage, *critical):
        fight = (
            Arena("wfrp").hero(skills=["strike-to-injure"]).foe(tactic=NEVER, body={"damage": damage}).next()
        )
        return fight.attack("Hero", RIGHT_ARM, 1, *critical).campaign.last_volley.results[0].location

    assert (location(0), location(8, 100)) == ("right-arm", "head")


def dying():
    fight = Arena("wfrp").foe(numbers={"s": 9}).hero(body={"fate": 2, "damage": 8}, tactic=NEVER)
    return fight.hero("Other", -20).next()


def test_fate_is_offered_at_the_moment_of_death():
    fight = dying()
    asked = fight.question(fight.play_foes, BODY, 1, 100)
    assert (
        asked.choice.prompt == "Hero is killed by Foe (sword, 7 wounds in the body), and has 2 Fate points."
    )
    assert asked.so_far.characters[0].dead
    hero = fight.play_foes(BODY, 1, 100, picks=[0])["Hero"]
    assert (hero.dead, hero.out, hero.body.fate, hero.body.insanity, fight.now) == (
        False,
        "spared",
        1,
        1,
        "Other",
    )
    hero = dying().play_foes(BODY, 1, 100, picks=[1])["Hero"]
    assert (hero.dead, hero.body.fate) == (True, 2)


def test_fate_is_offered_for_a_death_by_bleeding_or_poison():
    for kind, rounds, faces, cause in (("bleeding", None, [100], "Bleeding"), ("poisoned", 1, [], "poison")):
        fight = duel("wfrp", body={"fate": 1, "damage": 8}).inflict("Hero", kind, rounds)
        assert cause in fight.question(fight.next, *faces).choice.prompt
        assert fight.next(*faces, picks=[0]).kinds("Hero") == []


def facing(*traits, **hero):
    fight = Arena("wfrp").hero(**hero).hero("Brave", -9, body={"creature_traits": ("immune-to-psychology",)})
    return fight.foe(at=9, body={"creature_traits": traits}).foe(
        "Other", 12, body={"creature_traits": traits}
    )


def test_fear_is_tested_on_first_sight_and_each_round_until_it_is_passed():
    fight = facing("causes-fear").next(31)
    assert (fight.kinds("Hero"), fight.now) == (["afraid"], "Brave")
    assert fight.next().next().next(31).now == "Brave"
    assert (fight.next().next().next(30).now, fight.kinds("Hero")) == ("Hero", [])
    assert fight.next().next().next().next().now == "Hero"


def test_the_helpless_are_not_asked_to_test_fear():
    fight = facing("causes-fear").inflict("Hero", "helpless").next()
    assert (fight.now, "test of Fear" in fight.story) == ("Brave", False)


def test_terror_lasts_until_every_cause_is_gone():
    fight = facing("causes-terror-in-those-under-10-feet").foe("Plain", 15).next(31, 4)
    assert (fight.kinds("Hero"), fight["Hero"].body.insanity) == (["terrified"], 4)
    assert fight.do("Foe", turns.fleeing).kinds("Hero") == ["terrified"]
    assert fight.edit(encounters.remove_combatants, ["Other"], seeded()).until("Hero").kinds("Hero") == []


def test_a_hidden_horror_frightens_no_one():
    fight = facing("causes-fear").change("Foe", hidden=True).change("Other", hidden=True)
    assert fight.next().now == "Hero"


def test_hatred_lasts_while_any_of_the_hated_stand():
    fight = Arena("wfrp").hero(body={"creature_traits": ("hates-goblins",)})
    fight.creature("goblin", "A", 2).creature("goblin", "B", 20).foe(at=30).next(99)
    assert fight.lines("Hero")["Full of hatred"] == 1
    assert fight.do("A", turns.doing("surrender")).kinds("Hero") == ["hating"]
    assert fight.do("B", turns.doing("surrender")).kinds("Hero") == []


def test_the_frenzied_deal_more_take_less_and_never_parry_or_flee():
    fight = Arena("wfrp").hero(body={"creature_traits": ("frenzy",)}).foe().next(99)
    with pytest.raises(Objection, match="cannot flee"):
        fight.do("Hero", turns.fleeing)
    fight.attack("Hero", BODY, 3).next().attack("Foe", BODY, 3, picks=())
    assert (fight["Foe"].wounds, fight["Hero"].wounds) == (4, 6)


def test_stupidity_regeneration_instability_and_proof_against_steel():
    fight = Arena("wfrp").foe(body={"creature_traits": ("stupidity",)}).hero().next(99, 60)
    assert "cannot attack" in fight.objection("Foe")
    fight = Arena("wfrp").foe(body={"creature_traits": ("regenerates",), "damage": 3}).hero().next()
    for _ in range(6):
        fight.until("Foe")
    assert fight["Foe"].wounds == 6
    fight = Arena("wfrp").hero().foe(body={"creature_traits": ("instability",)}).foe("Other", 30).next()
    assert fight.attack("Hero", BODY, 2).next().next().next(17, 99).next()["Foe"].dead
    fight = Arena("wfrp").hero().foe(body={"creature_traits": ("hit-only-by-magic",)}).next()
    assert fight.attack("Hero", BODY)["Foe"].wounds == 8
    assert (
        fight.until("Hero").choose("Hero", switches=("magic_weapon",)).attack("Hero", BODY, 2)["Foe"].wounds
        == 6
    )


def test_overruling_a_bite_takes_its_poison_back():
    fight = Arena("wfrp").foe(body={"creature_traits": ("paralysing-bite",)}).hero(tactic=NEVER).next()
    assert fight.attack("Foe", BODY, 2, 99).kinds("Hero") == ["paralysed"]
    miss = overruling.Ruling(False, 0, False)
    fight.campaign = overruling.overrule(fight.campaign, fight.campaign.attacks[-1].id, [miss])
    assert (fight.kinds("Hero"), fight["Hero"].wounds) == ([], 8)


def test_a_trait_is_added_by_one_row_of_data():
    row = b"""{"id": "numbing", "name": "Numbing touch", "effects": [
        {"type": "trigger", "on": "wounds", "test": "t",
         "then": [{"type": "inflict", "condition": "stunned", "rounds": "1d3"}]}]}"""
    fight = Arena("wfrp", content={"creature_traits": (decode(row, type=CreatureTrait),)})
    fight.foe(body={"creature_traits": ("numbing",)}).hero(tactic=NEVER).next().attack("Foe", BODY, 2, 31, 2)
    assert [(each.kind, each.rounds) for each in fight["Hero"].conditions] == [("stunned", 2)]


def test_a_side_tests_its_best_leadership_at_half_and_for_each_later_loss():
    fight = Arena("wfrp").hero(at=-200)
    for number, name in enumerate("ABCDEF"):
        fight.foe(name, 5j * number, numbers={"ld": 60 if name == "F" else 10}, tactic=Tactic("hold"))
    fight.next().do(["A", "B"], turns.doing("surrender")).play_foes()
    fight.do("C", turns.doing("surrender")).play_foes(60).play_foes()
    fight.change("E", tactic=Tactic("hold", morale=False)).do("D", turns.doing("surrender")).play_foes(61)
    assert [fight[name].out for name in "EF"] == ["", "fled"]


def test_blows_that_stop_at_a_corpse_are_reported_as_far_as_they_went():
    fight = Arena("wfrp").hero(numbers={"a": 3, "ws": 100, "s": 10}).foe(body={"damage": 8}).next()
    fight.campaign = volleys.loose(fight.scene("Hero"), seeded(3))
    report = fight.campaign.last_volley
    assert (fight["Foe"].dead, report.results[-1].kills) == (True, True)
    assert len(report.arrows) == len(report.results) < 3
