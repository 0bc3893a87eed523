"""The campaign's day, and a rest in town."""

from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.journal import evenings, log, write_up
from archersheet.campaign.play import lodging, passing
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.model.conditions import Condition
from archersheet.core.model.spans import read_span
from tests.making import seeded

SENSELESS = Condition(id="out", name="Senseless", limit="helpless", until_treated=True)


def alone(game_id, **fields):
    """With a hero who has no wounds left."""
    campaign = new_campaign(game_id, "Alone")
    game = game_of(campaign)
    hero = game.creation.roll_character(Random(1))
    hero = replace(hero, name="Ulla", damage=game.health.full_wounds(hero) - (game_id == "lotr"), **fields)
    return replace(campaign, characters=(hero,))


def rested(campaign, text, dice=None, **offers):
    stay = lodging.Stay(read_span(text, 10), **offers)
    return lodging.rest(campaign, {campaign.characters[0].id: 0}, stay, dice or seeded())


def test_a_night_ends_on_a_morning_and_hours_add_up(game_id):
    campaign, days = alone(game_id), []
    for text in ("2 hours", "a night", "a night", "20 hours", "5 hours", "3 rounds", "1 week"):
        campaign = rested(campaign, text)
        days.append(campaign.day)
    assert days == [1, 2, 3, 3, 4, 4, 11]


def test_a_journey_mends_nothing_and_the_journal_tells_the_days(game_id):
    before = alone(game_id)
    campaign = rested(passing.travel(before, read_span("3 days", 10), "to Bree", seeded()), "2 hours")
    assert campaign.characters[0].damage == before.characters[0].damage
    chapter = write_up.chapters(campaign, evenings.spans(campaign), "events", public=True)[0]
    told = ["Day 1. Ulla travels for 3 days to Bree", "Day 4. Ulla rests for 2 hours"]
    assert [each.lines[0] for each in chapter.events] == told


@pytest.mark.parametrize("seed", range(8))
def test_a_hired_healer_brings_back_a_lone_hero_who_is_helpless_and_penniless(seed):
    campaign = alone("wfrp", conditions=(SENSELESS,), money=0)
    campaign = rested(campaign, "2 weeks", seeded(seed), bed="common-room", has_healer=True)
    hero = campaign.characters[0]
    assert (hero.damage, hero.conditions, hero.money) == (0, (), -(720 + 14 * 24))
    assert not any("Allowed anyway" in each.text for each in log.newest_first(campaign.log))


def test_days_spent_waiting_for_first_aid_to_work_mend_nothing():
    campaign = alone("wfrp")
    assert rested(campaign, "2 days", Dice([99, 99]), has_healer=True).characters[0].damage == (
        campaign.characters[0].damage
    )


def test_no_time_passes_for_one_whose_bleeding_the_healer_cannot_stop(game_id):
    campaign = alone(game_id, conditions=(replace(SENSELESS, bleed="1"),))
    with pytest.raises(Refusal, match="cannot help Ulla"):
        rested(replace(campaign, house_rules={"healer_score": 0}), "1 day", has_healer=True)


def test_the_unhurt_pay_no_healer(game_id):
    campaign = alone(game_id)
    campaign = replace(campaign, characters=(replace(campaign.characters[0], damage=0),))
    assert rested(campaign, "1 day", has_healer=True).characters == campaign.characters
