"""The kept files of format 2 open whole, and can be played on."""

import json
from pathlib import Path

import pytest
from msgspec import to_builtins

from archersheet.campaign import own_content
from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.journal import evenings, log
from archersheet.core.base.resources import RESOURCES
from archersheet.core.model.effects import Harm, Trigger
from archersheet.storage import campaign_format

KEPT = Path(__file__).parents[1] / "formats" / "2"


def test_a_campaign_is_saved_again_as_it_was(game_id):
    data = (KEPT / f"{game_id}-campaign.json").read_bytes()
    saved = json.loads(b"".join(campaign_format.encode(campaign_format.decode(data))))
    kept = json.loads(data)
    for new, old in zip(saved.pop("log"), kept.pop("log"), strict=True):
        assert new in (old, {**old, "public": old["title"]})
    for old, new in zip(kept["encounters"], saved["encounters"], strict=True):
        patches = [(each["centre"], each["radius"], each.get("hard", False)) for each in old.pop("cover", ())]
        areas = [
            (*each["points"], each["radius"], each["kind"] == "hard-cover") for each in new.pop("pieces", ())
        ]
        assert areas == patches
    assert saved == {**kept, "format": 3}


def test_entries_are_as_public_as_they_were_but_for_those_about_a_foe(game_id):
    old = json.loads((KEPT / f"{game_id}-campaign.json").read_bytes())
    hero, foe = old["characters"][0]["id"], old["encounters"][0]["combatants"][-1]["id"]
    entries = {
        "told": {"kind": "xp", "about": [hero]},
        "told, of one since deleted": {"kind": "party", "about": ["gone"]},
        "told in a fight": {"encounter": "e", "about": [foe, hero], "public": "told in a fight"},
        "a foe's": {"kind": "xp", "about": [foe]},
        "a removed foe's": {"kind": "advance", "about": ["removed"]},
        "with a foe": {"kind": "goods", "about": [hero, foe]},
        "secret": {"kind": "test", "about": [hero], "secret": True},
        "the GM's roll": {"kind": "test"},
        "the GM's roll in a fight": {"kind": "test", "encounter": "e", "public": "the GM's roll in a fight"},
        "a note": {"kind": "note"},
        "in a fight": {"kind": "test", "about": [hero], "encounter": "e"},
    }
    old["log"] = [{"title": title, **rest} for title, rest in entries.items()]
    opened = log.newest_first(campaign_format.decode(json.dumps(old).encode()).log)
    assert {each.for_players for each in opened} == {"", *(each for each in entries if "told" in each)}


def test_what_a_campaign_holds_still_means_the_same(game_id):
    campaign = campaign_format.load(KEPT / f"{game_id}-campaign.json")
    game, (archer, _, _, caster, away) = game_of(campaign), campaign.characters
    fight = campaign.encounters[0]
    assert (fight.round, fight.now.combatant, fight.ended, fight.shared) == (1, archer.id, False, False)
    assert fight.turn > 0
    assert [each.kind == "hard-cover" for each in fight.pieces] == [True, False, game_id == "lotr"]
    assert [each.amount for each in archer.affairs.payments][-2:] == [-42, -7]
    assert "Żar" in [spell.name for spell in game.magic.known(caster)]
    assert caster.affairs.magic_points == {"wfrp": 13, "lotr": 0}[game_id]
    assert (archer.attendance, away.attendance) == ("present", "absent")
    assert [span.evening.title for span in evenings.spans(campaign)][1:] == ["We cross at dawn"]
    trigger = game.catalogue.records("creature_traits")["own-creature_traits"].effects[-1]
    assert isinstance(trigger, Trigger)
    assert (trigger.chance, len(trigger.then), trigger.then[0].failed_by) == (50, 3, 5)


def test_a_lotr_foe_keeps_the_numbers_that_format_2_left_out(tmp_path):
    foe = {
        "id": "ogre",
        "name": "Ogre",
        "attributes": {"nimbleness": 14},
        "health": 20,
        "attacks": [{"name": "Fist"}],
    }
    old = {"archersheet": "campaign", "format": 2, "game": "lotr", "name": "Old", "content": {"foes": [foe]}}
    path = tmp_path / "old.json"
    path.write_text(json.dumps(old))
    (ogre,) = campaign_format.load(path).content.foes
    assert (ogre.defence, ogre.swiftness, ogre.health, ogre.absorbs, ogre.attacks[0].bonus) == (
        10,
        0,
        20,
        0,
        0,
    )


def opened_with(game_id, content):
    old = {"archersheet": "campaign", "format": 2, "game": game_id, "name": "Old", "content": content}
    return campaign_format.decode(json.dumps(old).encode()).content


def test_a_copy_of_a_shipped_record_follows_it_in_all_that_the_table_left_alone(game_id):
    empty = new_campaign(game_id, "")
    for kind, changed in json.loads((RESOURCES / "format_2.json").read_bytes())[game_id].items():
        today = [to_builtins(own_content.shipped(empty, kind)[key]) | {"name": "Ours"} for key in changed]
        old = [
            {field: value for field, value in (row | changed[row["id"]]).items() if value is not None}
            for row in today
        ]
        assert list(to_builtins(getattr(opened_with(game_id, {kind: old}), kind))) == today


@pytest.mark.parametrize(("key", "targets"), [("fire-ball", "group"), ("our-ball", "one")])
def test_a_spell_keeps_the_damage_that_the_table_gave_it(key, targets):
    row = {"id": key, "name": "Ball", "cost": 7, "effects": [{"type": "harm", "dice": "3d6"}]}
    (spell,) = opened_with("wfrp", {"spells": [row]}).spells
    assert (spell.cost, spell.effects, spell.targets) == (7, (Harm("3d6"),), targets)
