"""Conditions have one way in, and none ends or shortens without a word."""

from random import Random

import pytest

from archersheet.campaign.fight import harm, overruling, turns
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.journal import log
from archersheet.campaign.play import conditions, healing, passing
from archersheet.core.base.records import Refusal, find
from archersheet.core.chance.dice import Dice
from archersheet.core.combat import casting
from archersheet.core.combat.actions import Cast, Hurt
from archersheet.core.model.conditions import Condition
from archersheet.core.model.spans import read_span
from tests.fights.arena import KEY, duel
from tests.ui.fighting import enter

ROUNDS = "Rounds (0 lasts until removed)"


def add(player, name, rounds, to_hit=None):
    player.press("C")
    player.type("Search", name)
    if to_hit:
        player.type("Modifier to its attacks", to_hit)
    player.enter(ROUNDS, rounds)


def lengths(player):
    return {each.name: each.rounds for each in player.character.conditions}


def test_a_fights_end_takes_only_passing_conditions_and_names_them(player):
    hero = player.character
    for name, rounds in (("Cursed", 360), ("Bleeding", 30), ("Held", 50)):
        add(player, name, rounds)
    enter(player)
    player.press("N", "Shift+N", "Escape")
    assert f"{hero.title} is rid of the condition Held" in player.last_entry
    player.go(hero.title)
    assert lengths(player) == {"Cursed": 360, "Bleeding": 30}


@pytest.mark.parametrize(
    ("name", "first", "holds"), [("Stunned", 10, 10), ("Bleeding", 0, None), ("Held", 1, 2)]
)
def test_the_longer_of_two_lengths_holds(player, name, first, holds):
    add(player, name, first)
    add(player, name, 2)
    assert lengths(player) == {name: holds}
    assert "the longer holds" in player.last_entry


def test_a_typed_condition_does_not_stack_with_itself(player):
    add(player, "Cursed", 0, -10)
    add(player, "cursed", 5, -10)
    assert [(each.name, each.to_hit, each.rounds) for each in player.character.conditions] == [
        ("Cursed", -10, None)
    ]


def steps(fight, rng):
    """Each gives a campaign, and says how many rounds it may take off a condition."""
    campaign, game, dice = fight.campaign, fight.game, Dice(rng=rng)
    who, rounds = rng.choice(["Hero", "Foe"]), rng.choice([None, 1, 2, 30, 5000])
    body, key = fight[who].body, str(rng.random())
    kind = rng.choice([each for each in game.combat.conditions.values() if not each.fatal])
    typed = Condition(key, rng.choice(["Cursed", "cursed", "Wet"]), rounds, until_treated=rng.random() < 0.5)
    span = read_span(rng.choice(["1 round", "2 hours"]), 10)
    visit = healing.Visit(who, rng.choice(game.recovery.treatments(body, body)).id)

    def bespelled():
        stage = Stage.of_encounter(campaign, KEY, dice)
        for spell in rng.sample(
            spells := list(game.catalogue.records("spells").values()), min(len(spells), 8)
        ):
            casting.perform(stage.fight, stage[who], Cast(spell, (stage[who],)))
        stage.fight.settle()
        return stage.close()

    def overruled():
        for attack in overruling.open_to_overruling(campaign, KEY)[:1]:
            return overruling.overrule(
                campaign, attack.id, [overruling.Ruling(False, 0, False)] * len(attack.landings)
            )
        return campaign

    return [
        (lambda: conditions.afflict(campaign, [who], kind.condition(key, rounds), KEY), 0),
        (lambda: conditions.afflict(campaign, [who], typed, KEY), 0),
        (lambda: harm.inflict(campaign, [who], kind.id, rounds, dice, KEY), 0),
        (lambda: conditions.relieve(campaign, body, rng.choice(body.conditions or [typed]), KEY), 0),
        (lambda: harm.hurt(campaign, [who], Hurt(3, location="left-leg"), dice, KEY), 0),
        (lambda: healing.heal(campaign, [who], 99, KEY, treats=rng.random() < 0.5), 0),
        (lambda: healing.treat(campaign, [who], visit, dice, KEY), 0),
        (lambda: turns.end_fight(campaign, KEY), 0),
        (lambda: turns.play_foes(campaign, KEY, dice, just_one=True), 3),
        (lambda: passing.pass_time(campaign, {who: 1}, span, dice, KEY), span.rounds),
        (bespelled, 0),
        (overruled, 0),
    ]


@pytest.mark.parametrize("seed", range(4))
def test_by_no_route_does_a_condition_end_shorten_or_stack_without_a_word(game_id, seed):
    fight, rng, endings = duel(game_id, numbers={"w": 4} if game_id == "wfrp" else {}), Random(seed), 0
    for _ in range(200):
        before = {who: fight[who].body for who in ("Hero", "Foe")}
        step, passed = rng.choice(steps(fight, rng))
        start = log.length(fight.campaign.log)
        try:
            fight.campaign = step()
        except Refusal:
            continue
        told = "\n".join(
            log.at(fight.campaign.log, n).text for n in range(start, log.length(fight.campaign.log))
        )
        for who, body in before.items():
            now = fight[who].conditions
            for old in body.conditions:
                new = find(now, old.id)
                if new is None or new.name != old.name:
                    endings += 1
                    assert any("rid of" in line and old.name in line for line in told.splitlines()), told
                elif new.rounds is not None:
                    assert old.rounds is not None
                    assert new.rounds >= old.rounds - passed
            names = [each.name.lower() for each in now if not each.location]
            assert len(names) == len(set(names))
    assert endings > 10
