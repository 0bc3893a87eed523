"""What becomes of a kept foe's things, and of the foe as encounters come and go."""

from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign import characters
from archersheet.campaign.document import Combatant, game_of, someone, with_body
from archersheet.campaign.fight import encounters, forecasts, harm, spoils, turns
from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import evenings, recap
from archersheet.campaign.library import shelves
from archersheet.campaign.play import conditions
from archersheet.campaign.players import view
from archersheet.core.base.resources import table
from archersheet.core.combat.actions import Hurt
from archersheet.core.model.character import Item
from archersheet.core.model.conditions import Condition
from archersheet.core.model.personal_names import NameList, rolled_name
from archersheet.storage import campaign_format, library
from tests.making import seeded

THINGS = (Item("a", "Candle", quantity=5), Item("b", "Seal"), Item("c", "Deed", place="stored"))


@pytest.fixture
def fight(game_id):
    """A reeve and a clerk with the same things, in round 1 against the sample's party."""
    campaign = encounters.add_encounter(library.sample(game_id), "f")
    campaign = encounters.add_characters(campaign, "f", [each.id for each in campaign.characters], seeded())
    catalogue = game_of(campaign).catalogue
    orc = replace(catalogue.foe(catalogue.records("foes")["orc"]), items=THINGS, money=30, damage=1)
    foes = [replace(orc, id=name.lower(), name=name) for name in ("Reeve", "Clerk")]
    for foe in foes:
        campaign = encounters.add_foes(campaign, "f", [foe], Combatant(""), 30, seeded())
    return turns.next_turn(campaign, "f", seeded())


@pytest.fixture
def won(fight):
    return turns.end_fight(encounters.set_out(fight, "f", ["reeve", "clerk"], "surrendered"), "f")


def share(campaign, kept=()):
    """Seven of the ten candles, both seals, and 45 of the 60 coins."""
    outcome, hero = spoils.outcome(campaign, "f"), campaign.characters[0].id
    wanted = {"Candle": 7, "Seal": 2}
    taken = [(replace(each.item, quantity=wanted[each.item.name]), hero) for each in outcome.finds]
    return spoils.share_out(campaign, "f", spoils.Shares([hero], {}, taken, 45, 10, of=outcome, kept=kept))


@pytest.mark.parametrize("when", ["before", "while", "after"])
def test_what_is_looted_leaves_the_sheet_and_the_rest_is_not_doubled(won, when):
    campaign = spoils.keep(won, "f", ["reeve"] * (when == "before"))
    campaign = spoils.keep(share(campaign, ["reeve"] * (when == "while")), "f", ["reeve"])
    (reeve,), left = campaign.npcs, spoils.outcome(campaign, "f")
    assert [each.with_quantity for each in reeve.items] == ["Candle ×3", "Deed"]
    assert (reeve.money, reeve.xp, left.finds, left.money) == (15, 0, [], 0)
    assert [each.name for each in left.prisoners] == ["Clerk"]


def test_one_who_fled_keeps_everything(fight):
    campaign = encounters.set_out(spoils.keep(fight, "f", ["reeve"]), "f", ["reeve"], "fled")
    campaign = share(turns.end_fight(encounters.set_out(campaign, "f", ["clerk"], "surrendered"), "f"))
    assert (campaign.npcs[0].items, campaign.npcs[0].money) == (THINGS, 30)


def test_the_held_and_the_helpless_are_prisoners_when_the_fight_ends(fight):
    campaign = conditions.afflict(fight, ["reeve"], Condition("c", "Held", kind="held", passing=True), "f")
    campaign = conditions.afflict(campaign, ["clerk"], Condition("c", "Out cold", limit="helpless"), "f")
    outcome = spoils.outcome(turns.end_fight(campaign, "f"), "f")
    assert outcome.fates == {"captured": ["Reeve"], "helpless": ["Clerk"]}
    assert [each.name for each in outcome.prisoners] == ["Reeve", "Clerk"]


def test_an_npc_outlasts_encounters_and_is_the_same_in_a_copy(won):
    campaign = encounters.duplicate_encounter(spoils.keep(won, "f", ["reeve"]), "f", "copy")
    campaign = encounters.delete_encounter(campaign, "f")
    copy = Table(campaign, "copy")
    assert [copy.body(each).damage for each in list(copy.combatants)[-2:]] == [1, 0]
    reeve = forecasts.forecast_of(campaign, "copy").start.by_id["reeve"]
    assert (reeve.is_hero, reeve.wounds) == (False, reeve.stats.full - 1)
    assert campaign_format.decode(b"".join(campaign_format.encode(campaign))).npcs == campaign.npcs
    campaign = characters.delete_character(campaign, "reeve", seeded())
    assert (campaign.npcs, "reeve" in Table(campaign, "copy").combatants) == ((), False)


def test_a_disguise_goes_on_to_the_next_scene(won):
    campaign = encounters.change_all(won, "f", ["reeve"], lambda each: replace(each, alias="a beggar"))
    campaign = encounters.add_encounter(spoils.keep(campaign, "f", ["reeve"]), "next")
    campaign = encounters.add_characters(campaign, "next", ["reeve"], seeded(), Combatant(""))
    assert Table(campaign, "next").public_names() == {"reeve": "a beggar"}


def test_a_later_death_does_not_rewrite_the_fight_for_the_players(won):
    campaign = spoils.keep(won, "f", ["reeve"])
    campaign = with_body(campaign, replace(someone(campaign, "reeve"), dead=True))
    told = recap.recap(campaign, evenings.spans(campaign)[-1], public=True)
    assert "Reeve and Clerk surrendered" in " ".join(told)


def test_coins_written_as_dice_come_to_the_same_at_every_look(won):
    coin = game_of(won).catalogue.money_text(1).removeprefix("1").strip()
    table = Table(won, "f")
    table.set(loot=(Item("coins", f"10d100 {coin}"),))
    sums = {spoils.outcome(table.done(), "f").money for _ in range(5)}
    assert (len(sums), min(sums) >= 70) == (1, True)


def test_every_race_has_names_of_its_own(game_id):
    races = game_of(library.sample(game_id)).catalogue.ids("races")
    lists = table(f"{game_id}/personal_names.json", tuple[NameList, ...])
    assert sorted(race for each in lists for race in each.races) == sorted(races)
    dwarves = next(each for each in lists if "dwarf" in each.races)
    assert rolled_name(game_id, "dwarf", Random(1)).split()[0] in dwarves.parts[0]


def test_what_an_npc_has_counts_as_in_use_in_the_library(game_id):
    campaign = library.sample(game_id)
    catalogue = game_of(campaign).catalogue
    reeve = replace(catalogue.foe(catalogue.records("foes")["orc"]), name="Reeve")
    users = shelves.users(characters.add_character(campaign, reeve, "is made", as_npc=True))
    assert any("Reeve" in each for each in users.values())


@pytest.mark.parametrize("kept_late", [False, True])
@pytest.mark.parametrize("fell", [False, True])
def test_an_old_fight_shows_the_players_an_npc_as_it_left_them(fight, fell, kept_late):
    campaign = fight if kept_late else spoils.keep(fight, "f", ["reeve"])
    if fell:
        campaign = harm.hurt(campaign, ["reeve"], Hurt(500, "A rockfall"), seeded(), "f")
    campaign = turns.end_fight(encounters.set_out(campaign, "f", ["reeve"][fell:], "fled"), "f")
    campaign = spoils.keep(campaign, "f", ["reeve"])

    def shown(campaign):
        return repr(view.players_view(campaign, fight="f", evenings=evenings.spans(campaign)[-1:]))

    reeve = someone(campaign, "reeve")
    assert reeve.dead == fell
    later = replace(reeve, name="The Cowl", dead=not fell, conditions=(Condition("c", "Lame"),))
    after = Table(with_body(campaign, later), "f").done()
    assert shown(after) == shown(campaign)
    assert f"Reeve {'fell' if fell else 'fled'}" in shown(after)
