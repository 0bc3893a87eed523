"""The shipped samples, as a newcomer meets them."""

from collections import deque

import pytest

from archersheet.campaign.document import PARTY, game_of
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import log
from archersheet.core.combat.forecast import BATCH, Totals
from archersheet.games.lotr.character.birthright import missing_abilities
from archersheet.storage import library
from archersheet.ui.widgets.buttons import Tabs

FIGHTS = 600


@pytest.fixture(autouse=True)
def samples():
    """In place of the fixture that swaps them for the tests' own campaigns."""


def played(campaign, encounter):
    forecast, tally = forecast_of(campaign, encounter.id), Totals()
    for number in range(FIGHTS // BATCH):
        deque(forecast.batch("samples", number, BATCH, tally), maxlen=0)
    return tally


def test_the_first_start_opens_both(user):
    assert (user.campaign, user.character.name) == (library.sample("wfrp"), "Ilse Brandt")
    user.go("The North Downs")
    assert (user.campaign, user.character.name) == (library.sample("lotr"), "Hareth")


def test_the_first_fight_is_short_and_mostly_won_and_the_second_is_harder(game_id):
    campaign = library.sample(game_id)
    first, second = (played(campaign, each) for each in campaign.encounters)
    assert 0.70 <= first.share(first.wins[PARTY]) <= 0.95
    assert first.share(first.rounds) < 8
    assert 0.70 <= second.share(second.wins[PARTY]) <= first.share(first.wins[PARTY]) - 0.1


def test_each_encounter_is_prepared(game_id):
    for each in library.sample(game_id).encounters:
        assert all((each.read_aloud, each.notes, each.pieces, each.loot, each.money, each.xp))


def test_the_party_has_money_a_healer_and_spells_that_work(game_id):
    campaign = library.sample(game_id)
    game, heroes = game_of(campaign), campaign.characters
    assert all(hero.money > 0 and hero.xp and hero.notes and hero.affairs.payments for hero in heroes)
    assert {"heal-wounds", "healing"} & {skill.id for hero in heroes for skill in hero.skills}
    (caster,) = (hero for hero in heroes if hero.affairs.spells)
    spells = game.magic.known(caster)
    assert len(spells) == len(caster.affairs.spells) >= 3
    assert all(each.is_applied and not game.magic.prospect(caster, each).objection for each in spells)


def test_bows_have_arrows_and_armour_is_worn(game_id):
    campaign = library.sample(game_id)
    armour = game_of(campaign).catalogue.records("armour")
    for hero in campaign.characters:
        refs = [item.ref for item in hero.items]
        assert any(ref.endswith("bow") for ref in refs) == ("arrow" in refs)
        assert all(item.place == "worn" for item in hero.items if item.ref in armour)


def test_no_racial_ability_is_still_to_take():
    campaign = library.sample("lotr")
    assert not any(missing_abilities(game_of(campaign).book, hero) for hero in campaign.characters)


def test_looking_at_every_page_changes_nothing(player, game_id):
    path = player.window.session.path
    saved = path.read_bytes()
    for hero in player.campaign.characters:
        player.go(hero.name)
        (tabs,) = (each for each in player.page.findChildren(Tabs) if "Gear" in each.buttons)
        for name in tabs.buttons:
            player.click(name)
            assert player.character == hero
    for encounter in player.campaign.encounters:
        player.go(encounter.name)
        assert player.page.encounter_id == encounter.id
    player.restart()
    assert player.campaign == library.sample(game_id)
    assert path.read_bytes() == saved


def test_the_keys_that_the_page_names_start_the_first_fight(player):
    encounter = player.campaign.encounters[0]
    player.go(encounter.name)
    player.seed(1)
    player.press("N")
    for _ in range(60):
        if Table(player.campaign, encounter.id).encounter.round > 2:
            break
        for key in "LUK":
            player.press(key)
            while player.panel.question.is_open:
                player.press("Return")
    told = "\n".join(each.title for each in log.newest_first(player.campaign.log))
    assert all(words in told for words in ("round 3", " shoots at ", " strikes at "))
