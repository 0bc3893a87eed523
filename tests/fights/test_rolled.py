"""Rolled encounters, and the reward for a fight's danger."""

from collections import deque
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.fight import danger, grounds, meetings, turns
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.core.base.resources import table as shipped
from archersheet.core.base.slices import finish
from archersheet.core.combat.forecast import Totals
from archersheet.core.model.conditions import Condition
from tests.making import seeded


def alone(game_id, **fields):
    campaign = new_campaign(game_id, "Alone")
    hero = game_of(campaign).creation.roll_character(
        Random(1), career={"wfrp": "outlaw", "lotr": "warrior"}[game_id]
    )
    return replace(campaign, characters=(replace(hero, **fields),))


def rolled(campaign, ground="ford", grade="fair", seed=1):
    return finish(meetings.roll(campaign, "met", ground, grade, Random(seed)))


def test_every_haunt_is_real_and_every_ground_is_haunted(game_id):
    campaign, rows = alone(game_id), shipped(f"{game_id}/haunts.json", tuple[meetings.Haunt, ...])
    found = [meetings.haunts(campaign, each) for each in grounds.ready_grounds()]
    assert min(map(len, found)) >= 6
    assert sum(map(len, found)) == sum(len(each.grounds) for each in rows)


@pytest.mark.parametrize("grade", meetings.GRADES)
def test_foes_who_belong_there_make_the_grade(game_id, grade):
    campaign, tally = rolled(alone(game_id), grade=grade), Totals()
    deque(forecast_of(campaign, "met").batch("test", 0, 150, tally), 0)
    least, most = meetings.GRADES[grade]
    assert least - 0.08 <= danger.party_wins(tally) <= most + 0.08  # 150 fights are no surer than that
    local = {each.foe for each in meetings.haunts(campaign, "ford")}
    assert campaign.encounters[0].combatants[-1].body.kin[0] in local
    assert not log.latest(campaign.log).for_players


def test_whoever_is_not_noticed_has_the_first_turn(game_id, watchful_foes):
    found = {}
    for seed in range(60):
        campaign = rolled(alone(game_id), grade="easy", seed=seed)
        hero, *foes = campaign.encounters[0].combatants
        found.setdefault((bool(hero.readiness.surprised), bool(foes[0].readiness.surprised)), campaign)
        if found.keys() >= {(True, False), (False, True)}:
            break
    ambush, unnoticed = found[True, False], found[False, True]
    assert Table(ambush, "met").sight().fighters == {ambush.characters[0].id}
    assert log.latest(ambush.log).title.endswith("comes to a ford, and walks into an ambush")
    with pytest.raises(Refusal, match="suspect nothing"):
        meetings.slip_away(ambush, "met")
    assert not meetings.slip_away(unnoticed, "met").encounters
    first = turns.next_turn(unnoticed, "met", seeded()).encounters[0].now.combatant
    assert first == unnoticed.characters[0].id


def test_nothing_is_easy_for_the_helpless(game_id):
    senseless = Condition(id="out", name="Senseless", limit="helpless", until_treated=True)
    with pytest.raises(Refusal, match="Nothing was found"):
        rolled(alone(game_id, conditions=(senseless,)), "inn", "easy")


def test_no_encounter_is_rolled_for_the_absent(game_id):
    with pytest.raises(Refusal, match="No hero"):
        rolled(alone(game_id, attendance="absent"))


def test_the_reward_grows_with_the_danger():
    assert [danger.reward(100, chance) for chance in (1, 0.75, 0.5, 0)] == [20, 60, 100, 180]
