from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.cli.shoot import Answer, as_data
from archersheet.core.chance.dice import Dice, DieWanted
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.bodies import practice
from archersheet.core.combat.events import results_of
from archersheet.core.combat.volley import hit_chances
from archersheet.core.combat.volley_setup import settle
from archersheet.core.model.character import Setup, with_item
from archersheet.games.wfrp.game import Wfrp
from benchmarks import shots, with_icepool
from tests.making import answer, hero, lotr, wfrp

EVERY_TENTH = [(face, 0.1) for face in range(5, 100, 10)]


def rolled(shot, faces):
    fight = practice(shot.game.combat, [shot.attack.attacker], shot.attack.targets, Dice(faces))
    who, *targets = fight.fighters
    shot.volley.roll(fight, who, [targets[index] for index in shot.attack.arrows], shot.volley.arrows)
    return results_of(fight.events)


def every_roll(shot, coarse=("extra damage test",), faces=(), chance=1.0):
    """Runs the resolver over all dice. Where only the tens of a d100 matter, one face stands for ten."""
    try:
        yield rolled(shot, faces), chance
    except DieWanted as wanted:
        is_coarse = wanted.sides == 100 and any(words in wanted.purpose for words in coarse)
        options = (
            EVERY_TENTH if is_coarse else [(face, 1 / wanted.sides) for face in range(1, wanted.sides + 1)]
        )
        if faces[-4:] == (6, 6, 6, 6) and wanted.sides == 6:
            options = [(5, 1.0)]  # by now any further die gives the same outcome
        for face, share in options:
            yield from every_roll(shot, coarse, (*faces, face), chance * share)


def assert_odds_match_the_resolver(shot, **coarse):
    volley = shot.volley
    hits, losses, deaths, criticals = Counter(), Counter(), 0, 0
    wounds = volley.wounds[0]
    for results, chance in every_roll(shot, **coarse):
        hits.update({place: chance for place, result in enumerate(results) if result.hit or result.defence})
        damage = sum(result.damage for result in results)
        losses[min(wounds, damage)] += chance
        deaths += chance * any(result.kills for result in results)
        criticals += chance * (damage > wounds and volley.has_criticals)
    odds = volley.odds(0)
    assert hit_chances(volley.arrows) == pytest.approx(
        [hits[place] for place in range(len(volley.arrows))], abs=1e-9
    )
    assert odds.losses == pytest.approx([losses[lost] for lost in range(wounds + 1)], abs=1e-9)
    assert (odds.kill_chance, volley.critical_chance(0)) == pytest.approx((deaths, criticals), abs=1e-9)


ARMOURED = {"wounds_left": 3, "t": 5, "armour": {"head": 2, "right-arm": 1}, "leather": ["body", "head"]}


@pytest.mark.parametrize(
    "shot",
    [
        wfrp(bs=20, skills=["accurate-fire"], target=ARMOURED),
        wfrp("crossbow", bs=10, target=ARMOURED, rules={"criticals": "detailed"}, skills=["accurate-fire"]),
        wfrp("pistol", bs=30, skills=["specialist-weapon:firearms"], target={"wounds_left": 6, "t": 5}),
        wfrp("lasso", bs=40),
        lotr(),
        lotr(target={"defence": 25, "wounds_left": 6, "armour": 3}),
    ],
)
def test_the_odds_of_one_shot_equal_the_resolver_over_all_dice(shot):
    assert_odds_match_the_resolver(answer(shot))


def shot_of(game, attacker, target, **setup):
    defences = game.combat.defences(practice(game.combat, [attacker], [target], Dice()).fighters[1])
    attack = settle(game.planner, attacker, Setup(**setup), [replace(target, defences=defences)], None)
    return Answer(game, attack, game.planner.plan(attack), None, None)


def test_the_odds_allow_for_a_poor_bow_string_and_arrows():
    game = Wfrp({"sudden_death_5": 11})
    archer = hero(game, ["normal-bow"], bs=20)
    bow, arrows = archer.items
    archer = with_item(
        with_item(archer, replace(bow, string_break_chance=90)), replace(arrows, break_chance=60)
    )
    target = Target(hero(game, t=8, w=1))
    shot = shot_of(game, archer, target, mode="snap", arrows=(target.id,) * 2)
    volley = shot.volley
    assert hit_chances(volley.arrows) == pytest.approx([0.1 * 0.4 * 0.1, 0.01 * 0.4 * 0.1])
    whole = shot._replace(volley=volley.only(volley.arrows[:1]))
    assert_odds_match_the_resolver(whole, coarse=("",))


def test_the_odds_of_two_arrows_at_one_target_equal_the_resolver():
    shot = wfrp(
        bs=20,
        mode="snap",
        arrows=[0, 0],
        target={"wounds_left": 1, "t": 7},
        rules={"extra_damage_test": "ws", "sudden_death_5": 11},
    )
    assert_odds_match_the_resolver(answer(shot), coarse=("",))


@pytest.mark.parametrize(("skills", "switches"), [(["dodge-blow"], ()), ([], ("parries",))])
def test_the_odds_of_blows_allow_for_a_dodge_or_parry(skills, switches):
    game = Wfrp({})
    defender = Target(hero(game, ["sword"], skills, t=6, w=60, i=30, ws=10), switches=switches)
    shot = shot_of(game, hero(game, ["sword"], ws=0, a=2), defender, arrows=(defender.id,) * 2, modifier=10)
    expected = sum(
        chance * sum(result.damage for result in results) for results, chance in every_roll(shot, ("",))
    )
    assert shot.volley.odds(0).expected_wounds == pytest.approx(expected, abs=1e-9)


def test_the_odds_agree_with_icepool():
    for shot in shots.varied(Random(7), 200):
        assert with_icepool.figures(as_data(answer(shot))) == pytest.approx(
            with_icepool.odds(shot), abs=1e-7
        ), shot


@pytest.mark.parametrize("weapon", ["normal-bow", "pistol"])
@pytest.mark.parametrize("bs", [1, 37, 95, 130])
def test_an_arrow_fed_all_100_rolls_hits_as_often_as_shown(weapon, bs):
    shot = answer(wfrp(weapon, bs=bs, skills=["specialist-weapon:firearms"]))
    hits = sum(rolled(shot, [roll, 1])[0].hit for roll in range(1, 101))
    assert hits == round(hit_chances(shot.volley.arrows)[0] * 100)
