"""Whoever is fighting, or dead, is stopped from what takes leisure, unless the GM allows it."""

import pytest
from msgspec.structs import replace

from archersheet.campaign import characters
from archersheet.campaign.document import with_body
from archersheet.campaign.play import healing, passing, spells
from archersheet.core.model.character import Offer
from archersheet.core.model.magic import Spell
from archersheet.core.model.spans import read_span
from tests.fights.arena import duel
from tests.making import seeded
from tests.ui.fighting import add_foes, enter, story


def on_the_sheet_in_a_fight(player):
    hero = player.character
    enter(player)
    player.press("N")
    player.go(hero.title)


def say(player, phrase):
    player.press("Ctrl+K")
    player.enter("Search", phrase)


def test_days_pass_in_a_fight_only_if_the_gm_allows_it(player):
    on_the_sheet_in_a_fight(player)
    before = player.campaign
    say(player, "rest 4 days")
    player.press("Return")
    assert player.campaign is before
    assert "is still fighting, in round 1" in player.text
    player.click("Allow anyway")
    player.press("Return")
    assert "Allowed anyway" in player.last_entry


@pytest.mark.parametrize("phrase", ["buy arrows", "sell arrows"])
@pytest.mark.parametrize("state", ["is dead", "is still fighting"])
def test_neither_fighters_nor_the_dead_go_shopping(player, phrase, state):
    if state == "is dead":
        player.window.session.edit("Die", lambda c: with_body(c, replace(player.character, dead=True)))
    else:
        on_the_sheet_in_a_fight(player)
    before = player.campaign
    say(player, phrase)
    if phrase.startswith("sell"):
        player.type("Price of them all", player.window.session.game.catalogue.money_text(2))
    player.press("Return")
    assert state in player.text
    assert player.campaign is before
    player.click("Allow anyway")
    assert f"Allowed anyway: {player.character.title} {state}" in player.last_entry
    assert player.top is player.window


def test_heroes_start_a_second_fight_only_if_the_gm_allows_it(player):
    enter(player)
    player.press("N", "Ctrl+Shift+E", "P")
    add_foes(player, "orc")
    player.press("N")
    assert "is still fighting" in player.text
    assert not player.page.table.encounter.round
    player.click("Allow this action anyway")
    assert player.page.table.encounter.round == 1
    assert "Allowed anyway" in story(player)


def test_heroes_join_a_second_fight_only_if_the_gm_allows_it(player):
    enter(player)
    player.press("N", "Ctrl+Shift+E")
    add_foes(player, "orc")
    player.press("N", "P")
    assert not player.page.table.party()
    player.click("Allow this action anyway")
    assert player.page.table.party()
    assert "Allowed anyway" in story(player)


def test_spoils_wait_for_the_end_of_the_fight(player):
    enter(player)
    player.press("N")
    before = player.campaign
    player.command("share_spoils")
    player.press("Return")
    assert "is still fighting" in player.text
    assert player.campaign is before


def test_a_fight_leaves_time_for_first_aid_but_not_for_nursing_or_study(game_id):
    fight = duel(game_id, body={"damage": 1})
    campaign, hero = fight.campaign, fight["Hero"].body
    objects = {
        each.name: "still fighting"
        in healing.prospect(campaign, hero, hero, healing.Visit("Hero", each.id))[0].objection
        for each in fight.game.recovery.treatments(hero, hero)
    }
    assert objects == {name: name != "First aid" for name in objects}
    assert "still fighting" in characters.purchase_objection(
        campaign, hero, Offer("", "", 0, "", lambda _: hero)
    )
    spell = Spell(id="glow", name="Glow")
    assert "still fighting" in spells.study_objection(campaign, hero, spell)
    assert "still fighting" in " ".join(spells.casting_objections(campaign, spells.Intention("Hero", spell)))


def test_one_who_has_fled_may_rest(game_id):
    fight = duel(game_id).change("Hero", out="fled")
    assert not passing.objections(fight.campaign, [fight["Hero"].body], read_span("a night", 10))


def test_rest_owes_nothing_for_damage_past_the_last_wound(game_id):
    fight = duel(game_id, body={"damage": 500})
    rested = passing.pass_time(fight.campaign, {"Hero": 3}, read_span("a night", 10), seeded())
    assert fight.game.health.wounds_left(rested.characters[0]) == 3
