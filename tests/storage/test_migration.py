import json
from pathlib import Path

import pytest
from msgspec import to_builtins
from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.document import game_of, new_campaign
from archersheet.core.base.records import Refusal
from archersheet.core.base.resources import table
from archersheet.core.chance.lines import total
from archersheet.core.game.checks import Attempt
from archersheet.core.model.effects import Bonus, Grant
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.character.check_lines import edge_switches, skill_lines
from archersheet.games.wfrp.content.tables import Foe, MeleeWeapon, MissileWeapon, WfrpContent
from archersheet.storage import campaign_format
from tests.making import hero

KEPT = Path(__file__).parents[1] / "formats" / "1"
MOVED = {"bonuses", "always", "situation", "dodge", "initiative", "absorbs_unarmoured"}


def opened(game_id, content):
    old = {"archersheet": "campaign", "format": 1, "game": game_id, "name": "Old", "content": content}
    return campaign_format.decode(json.dumps(old).encode())


def test_the_kept_content_opens_whole(game_id):
    path = KEPT / f"{game_id}-campaign.json"
    content = json.loads(json.dumps(to_builtins(campaign_format.load(path).content)))
    for kind, rows in json.loads(path.read_bytes())["content"].items():
        for old, new in zip(rows, content[kind], strict=True):
            moved = MOVED if kind == "edges" else set()
            assert {key: new[key] for key in old.keys() - moved}.items() <= old.items()
            if moved:
                assert {each["to"]: each["value"] for each in new["effects"]} == old["bonuses"]


def test_an_edited_copy_of_a_shipped_skill_keeps_its_rule():
    rows = [
        {"id": "dodge-blow", "name": "Duck"},
        {"id": "haggle", "name": "Dicker"},
        {"id": "law", "name": "Lex"},
    ]
    game = game_of(opened("wfrp", {"skills": [*rows, {"id": "very-strong", "name": "Not so strong"}]}))
    trader = hero(game, skills=["haggle", "law"], fel=30, int=25)
    assert game.book.skills["dodge-blow"].effects == (Grant("dodge"),)
    assert [game.checks.check(trader, Attempt(each)).figure for each in ("bargain", "skill:law")] == [
        "40%",
        "25%",
    ]
    assert game.book.skills["very-strong"].bonuses == {}


def test_an_own_record_takes_nothing_from_a_namesake_that_was_shipped_later():
    shipped = game_of(new_campaign("wfrp", "New")).book.foes.values()
    old_ids = table("format_1.json", dict)["wfrp"]["foes"]["ids"]
    later = next(foe for foe in shipped if foe.id not in old_ids and foe.creature_traits)
    (ours,) = opened("wfrp", {"foes": [{"id": later.id, "name": "Ours"}]}).content.foes
    assert ours == Foe(id=later.id, name="Ours")


def test_an_old_edge_keeps_its_numbers_and_its_switch():
    own = {"id": "sly", "name": "Sly", "max_picks": 2, "bonuses": {"armed-combat": 2}, "dodge": 1}
    accurate = {"id": "accurate", "name": "Accurate", "bonuses": {"ranged-combat": 1}, "always": True}
    game = game_of(opened("lotr", {"edges": [own, accurate, {"id": "bold", "name": "Daring"}]}))
    book, sly = game.book, granted(game.book, game.creation.blank("Hero"), "edge", "sly", 2)
    assert [each.id for each in edge_switches(book, sly, "armed-combat")] == ["edge:sly"]
    assert [total(skill_lines(book, sly, "armed-combat", "", on), "roll") for on in ([], ["edge:sly"])] == [
        -2,
        2,
    ]
    assert Bonus("dodge", 1, once=True) in book.edges["sly"].effects
    assert book.edges["accurate"].effects == (Bonus("ranged-combat", 1),)
    assert book.edges["bold"].effects == (Grant("bold"),)


@pytest.mark.parametrize(
    "content",
    [
        [],
        {"edges": 3},
        {"edges": [None]},
        {"edges": [{"id": [], "name": "Odd"}]},
        *({"edges": [{"id": "wary", "name": "Odd", key: [{}]}]} for key in sorted(MOVED)),
        {"edges": [{"id": "wary", "name": "Odd", "bonuses": {"run": "far"}}]},
    ],
)
def test_malformed_old_content_is_refused_in_words(content):
    with pytest.raises(Refusal, match="Expected"):
        opened("lotr", content)


@pytest.mark.parametrize("replacing", [False, True])
def test_an_import_does_not_turn_an_item_into_another_kind(replacing):
    club = MeleeWeapon(id="horn-bow", name="Horn bow")
    campaign = replace(new_campaign("wfrp", "Ours"), content=WfrpContent(melee_weapons=(club,)))
    theirs = WfrpContent(missile_weapons=(MissileWeapon(id="horn-bow", name="Horn bow"),))
    merged = own_content.merge(campaign, theirs, {}, replacing=replacing)
    assert game_of(merged.campaign).book.gear["horn-bow"] == club
    assert merged.changes == ["Keeps this campaign's version of “Horn bow” (missile weapons)"]


def test_an_edited_foe_whose_armour_was_typed_gains_no_shipped_hide():
    shipped = game_of(new_campaign("wfrp", "New")).book.foes
    old_ids = table("format_1.json", dict)["wfrp"]["foes"]["ids"]
    thick = next(foe for foe in shipped.values() if foe.id in old_ids and foe.hide)
    row = {"id": thick.id, "name": "Ours", "profile": thick.profile, "natural_armour": {"body": 2}}
    (ours,) = opened("wfrp", {"foes": [row]}).content.foes
    assert (ours.hide, ours.natural_armour) == (0, {"body": 2})
