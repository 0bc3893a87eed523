from functools import partial

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import KEPT_ATTACKS, body_of, game_of, with_body
from archersheet.campaign.fight import encounters, volleys
from archersheet.campaign.fight.attack_setup import FightScene
from archersheet.campaign.fight.overruling import Ruling, open_to_overruling, overrule
from archersheet.campaign.journal import log
from archersheet.campaign.play import healing
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from tests.making import fight_of, hero, hurt, seeded

MISS = Ruling(False, 0, False)


class Duel:
    """An archer, and a foe with ten wounds that nothing protects."""

    def __init__(self, game_id, **rules):
        bow, foe = ("normal-bow", "wolf") if game_id == "wfrp" else ("longbow", "orc")
        self.campaign, self.archer = fight_of(game_id, partial(hero, gear=[bow]), foe, rules=rules)
        self.game, self.foe_id = game_of(self.campaign), self.campaign.encounters[0].combatants[1].id
        foe = replace(self.foe, items=(), overrides={"w": 10, "t": 4, "defence": 0, "armour": 0})
        self.set_foe(self.game.health.with_wounds_left(foe, 10))

    @property
    def foe(self):
        return body_of(self.campaign, self.foe_id, "fight")

    @property
    def state(self):
        return self.game.health.wounds_left(self.foe), self.foe.dead

    def set_foe(self, body):
        self.campaign = with_body(self.campaign, body, "fight")

    def shoot(self, *faces):
        allowed = FightScene(self.campaign, "fight", self.archer).with_choices(allow_anyway=True)
        dice = Dice(faces, seeded().rng)
        self.campaign = volleys.loose(FightScene(allowed, "fight", self.archer), dice)

    def overrule(self, place, ruling):
        self.campaign = overrule(self.campaign, self.campaign.attacks[place].id, [ruling])


def test_an_earlier_hit_is_taken_back_and_later_harm_and_healing_stand():
    duel = Duel("wfrp")
    duel.shoot(10, 4)
    duel.campaign = healing.heal(duel.campaign, [duel.foe_id], 1, "fight")
    duel.shoot(10, 3)
    duel.campaign = hurt(duel.campaign, duel.foe_id, 2)
    assert duel.state == (10 - 4 + 1 - 3 - 2, False)
    duel.overrule(0, Ruling(True, 2, False))
    assert duel.state == (10 - 2 + 1 - 3 - 2, False)
    duel.overrule(0, MISS)
    assert duel.state == (10 - 3 - 2, False)


def test_a_later_kill_is_lifted_when_its_critical_would_not_have_happened():
    duel = Duel("wfrp")
    for faces in ((10, 5), (10, 4), (10, 5, 100)):
        duel.shoot(*faces)
    assert duel.state == (0, True)
    duel.overrule(1, Ruling(True, 3, False))
    assert duel.state == (0, True)
    duel.overrule(1, MISS)
    assert duel.state == (0, False)
    assert "A later hit at Wolf" in log.latest(duel.campaign.log).text


def test_the_conditions_of_a_critical_go_with_it():
    duel = Duel("wfrp", criticals="detailed")
    duel.set_foe(duel.game.health.with_wounds_left(duel.foe, 2))
    duel.shoot(10, 3, 25)
    assert duel.foe.conditions
    duel.shoot(99)
    duel.overrule(0, MISS)
    assert (duel.state, duel.foe.conditions) == ((2, False), ())
    assert "Wolf is rid of" in log.latest(duel.campaign.log).text


def test_a_spent_fate_point_stands():
    duel = Duel("wfrp")
    duel.set_foe(replace(duel.game.health.with_wounds_left(duel.foe, 1), fate=1))
    duel.shoot(99)
    duel.shoot(10, 5, 100)
    duel.overrule(0, Ruling(True, 1, False))
    assert duel.state == (0, False)


def test_in_lotr_a_later_hit_kills_or_not_by_what_was_then_left():
    duel = Duel("lotr")
    duel.shoot(6, 5, 1, 1)
    duel.shoot(6, 5, 1, 1)
    assert duel.state == (2, False)
    duel.overrule(0, Ruling(True, 6, False))
    assert duel.state == (0, True)
    duel.overrule(0, MISS)
    assert duel.state == (6, False)


def test_a_kill_that_the_gm_ruled_outlasts_a_change_before_it():
    duel = Duel("wfrp")
    duel.shoot(10, 2)
    duel.shoot(10, 2)
    duel.overrule(1, Ruling(True, 2, True))
    duel.overrule(0, MISS)
    assert duel.state == (8, True)


def test_the_players_are_told():
    duel = Duel("wfrp")
    duel.shoot(10, 5)
    duel.overrule(0, MISS)
    assert log.latest(duel.campaign.log).public == "The GM rules instead: Hero misses Wolf"


def test_an_attack_on_a_removed_foe_is_past_overruling():
    duel = Duel("wfrp")
    duel.shoot(10, 5)
    duel.campaign = encounters.remove_combatants(duel.campaign, "fight", [duel.foe_id], seeded())
    assert open_to_overruling(duel.campaign, "fight") == []
    with pytest.raises(Refusal, match="no longer be overruled"):
        duel.overrule(0, MISS)


def test_only_the_latest_attacks_are_kept():
    duel = Duel("wfrp")
    for _ in range(KEPT_ATTACKS):
        duel.shoot(99)
    duel.shoot(10, 1)
    assert (len(duel.campaign.attacks), duel.campaign.attacks[-1].landings[0].wounds) == (
        KEPT_ATTACKS,
        (10, 9),
    )
