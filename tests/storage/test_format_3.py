"""The kept files of format 3 open whole. They, and those of format 2, can be played on."""

import json
from pathlib import Path

import pytest

from archersheet.campaign import own_content
from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.journal import log
from archersheet.storage import campaign_format, exchange

KEPT = Path(__file__).parents[1] / "formats" / "3"


@pytest.fixture(params=["2", "3"])
def kept(request):
    return KEPT.with_name(request.param)


def test_a_campaign_is_saved_again_as_it_was(game_id):
    data = (KEPT / f"{game_id}-campaign.json").read_bytes()
    assert json.loads(b"".join(campaign_format.encode(campaign_format.decode(data)))) == json.loads(data)


def test_what_a_campaign_holds_still_means_the_same(game_id):
    campaign = campaign_format.load(KEPT / f"{game_id}-campaign.json")
    fight, over, (npc,) = campaign.encounters[0], campaign.encounters[-1], campaign.npcs
    assert (campaign.day, log.latest(campaign.log).day) == (3, 3)
    assert (campaign.who_rolls, campaign.alone) == {"wfrp": ("players", False), "lotr": ("app", True)}[
        game_id
    ]
    assert (fight.round, fight.now.combatant, fight.fog) == (1, campaign.characters[0].id, True)
    assert [each.is_barrier for each in fight.pieces if each.id in ("wall", "door")] == [True, True]
    assert any(each.holds(complex(*fight.combatants[0].place)) for each in fight.seen.vistas)
    assert "delaying" in {each.readiness.paused for each in fight.combatants}
    assert (over.combatants[-2].out, over.combatants[-1].id, over.money_left) == ("captured", npc.id, 7)
    assert not campaign.is_hero(npc.id)
    assert [each.secret for each in campaign.characters[1].conditions] == [True]
    told = [each.for_players for each in log.newest_first(campaign.log)]
    assert ("We cross at dawn" in told, "The ferryman lied" in told, "A secret test" in told) == (
        True,
        False,
        False,
    )
    records = game_of(campaign).catalogue.records
    assert [(row.span, row.text) for row in records("random_tables")["own-weather"].rows] == [
        ("2–7", "Rain"),
        ("8–12", "Sun"),
    ]
    assert (records("spells")["own-storm"].targets, records("spells")["own-storm"].gaps) == ("area", [])


def test_a_character_and_a_pack_open_whole(game_id, kept):
    original, empty = campaign_format.load(kept / f"{game_id}-campaign.json"), new_campaign(game_id, "")
    traveller = exchange.read_character(empty, (kept / f"{game_id}-character.json").read_bytes())
    assert exchange.arrive(empty, traveller, "arrives").characters == original.characters[1:2]
    pack = exchange.read_pack(empty, (kept / f"{game_id}-pack.json").read_bytes())
    packed = own_content.with_pack(empty, *pack)
    assert (packed.content, packed.house_rules) == (original.content, original.house_rules)


def test_the_fight_goes_on_in_the_window(user, game_id, kept, tmp_path):
    path = tmp_path / "kept.json"
    path.write_bytes((kept / f"{game_id}-campaign.json").read_bytes())
    user.window.open(path)
    before = user.campaign.encounters[0]
    user.go(before.name)
    user.press("N")
    after = user.campaign.encounters[0]
    assert (after.round, after.turn) > (before.round, before.turn)
