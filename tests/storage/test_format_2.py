"""The kept files of format 2 open whole, and can be played on."""

import json
from pathlib import Path

from archersheet.campaign import own_content
from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.journal import evenings
from archersheet.core.model.effects import Trigger
from archersheet.storage import campaign_format, exchange

KEPT = Path(__file__).parents[1] / "formats" / "2"


def test_a_campaign_is_saved_again_as_it_was(game_id):
    data = (KEPT / f"{game_id}-campaign.json").read_bytes()
    assert json.loads(b"".join(campaign_format.encode(campaign_format.decode(data)))) == json.loads(data)


def test_what_a_campaign_holds_still_means_the_same(game_id):
    campaign = campaign_format.load(KEPT / f"{game_id}-campaign.json")
    game, (archer, _, _, caster, away) = game_of(campaign), campaign.characters
    fight = campaign.encounters[0]
    assert (fight.round, fight.now.combatant, fight.ended, fight.shared) == (1, archer.id, False, False)
    assert fight.turn > 0
    assert [each.hard for each in fight.cover] == [True, False, game_id == "lotr"]
    assert [each.amount for each in archer.affairs.payments][-2:] == [-42, -7]
    assert "Żar" in [spell.name for spell in game.magic.known(caster)]
    assert caster.affairs.magic_points == {"wfrp": 13, "lotr": 0}[game_id]
    assert (archer.attendance, away.attendance) == ("present", "absent")
    assert [span.evening.title for span in evenings.spans(campaign)][1:] == ["We cross at dawn"]
    trigger = game.catalogue.records("creature_traits")["own-creature_traits"].effects[-1]
    assert isinstance(trigger, Trigger)
    assert (trigger.chance, len(trigger.then), trigger.then[0].failed_by) == (50, 3, 5)


def test_a_character_and_a_pack_open_whole(game_id):
    original, empty = campaign_format.load(KEPT / f"{game_id}-campaign.json"), new_campaign(game_id, "")
    traveller = exchange.read_character(empty, (KEPT / f"{game_id}-character.json").read_bytes())
    assert exchange.arrive(empty, traveller, "arrives").characters == original.characters[1:2]
    pack = exchange.read_pack(empty, (KEPT / f"{game_id}-pack.json").read_bytes())
    packed = own_content.with_pack(empty, *pack)
    assert (packed.content, packed.house_rules) == (original.content, original.house_rules)


def test_the_fight_goes_on_in_the_window(user, game_id, tmp_path):
    path = tmp_path / "kept.json"
    path.write_bytes((KEPT / f"{game_id}-campaign.json").read_bytes())
    user.window.open(path)
    before = user.campaign.encounters[0]
    user.go(before.name)
    user.press("N")
    after = user.campaign.encounters[0]
    assert (after.round, after.turn) > (before.round, before.turn)
