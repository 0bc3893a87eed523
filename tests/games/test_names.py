"""A name finds the same record whether it is typed, pasted or chosen."""

import pytest

from archersheet.campaign.document import game_of, new_campaign
from archersheet.core.base.names import Names
from archersheet.core.base.wording import folded

KINDS = {
    "wfrp": ("skills", "careers", "races", "spells", "foes", "conditions", "creature_traits", "armour"),
    "lotr": ("edges", "abilities", "orders", "races", "foes", "conditions", "creature_traits", "armour"),
}


def test_every_record_is_found_however_its_name_is_spelt(game_id):
    catalogue = game_of(new_campaign(game_id, "Test")).catalogue
    for kind in KINDS[game_id]:
        ids = catalogue.ids(kind)
        names = Names(ids)
        for name in ids.values():
            spellings = (
                name.upper(),
                folded(name),
                f" {name.replace(' ', chr(160))} ",
                name.replace(": ", " - "),
            )
            assert {ids[names.find(each)] for each in spellings} == {name}


@pytest.mark.parametrize(
    ("game_id", "kind", "text", "meant"),
    [
        ("wfrp", "skills", "Spec. weapon (long bow)", "specialist-weapon:longbow"),
        ("wfrp", "skills", "literacy", "read-write"),
        ("wfrp", "careers", "wizard 1", "wizard-1"),
        ("wfrp", "gear", "chainmail shirt", "mail-shirt"),
        ("wfrp", "gear", "toy sword", ""),
        ("lotr", "skills", "Armed Combat: Blades", "armed-combat"),
        ("lotr", "skills", "Ranged Combat: Long bow", "ranged-combat:bows"),
        ("lotr", "skills", "Language (Sindarin)", "language:sindarin"),
        ("lotr", "edges", "Fell-handed (Orcs)", "fell-handed"),
        ("lotr", "races", "dunadan", "dunadan"),
        ("lotr", "gear", "long swords", "longsword"),
    ],
)
def test_what_a_paste_understands_can_be_typed(game_id, kind, text, meant):
    assert game_of(new_campaign(game_id, "Test")).catalogue.find(kind, text) == meant


def veteran(user):
    user.command("new_character")
    user.click("Type in a veteran")
    user.click("Edit the profile")


def test_a_typed_lotr_skill_is_the_one_that_a_sword_uses(user):
    user.go("The North Downs")
    veteran(user)
    user.click("Add a skill")
    user.type("Ranks", 6)
    user.enter("Search", "Armed Combat: Blades")
    user.click("Add an edge, flaw, ability or order")
    user.enter("Search", "adaptable: swiftness")
    user.click("Add a weapon or other gear")
    user.type("Search", "long sword")
    user.click("Add for free")
    body, planner = user.character, user.window.session.game.planner
    assert [(each.id, each.ranks, each.specialties) for each in body.skills] == [
        ("armed-combat", 6, ("Blades",))
    ]
    assert body.abilities == ("Adaptable (Swiftness)",)
    assert planner.describe_arm(body, planner.arms(body)[0])[0] == "+6"


def test_a_typed_wfrp_skill_is_the_one_in_the_tables_and_is_not_added_twice(user):
    veteran(user)
    for _ in range(2):
        user.click("Add a skill")
        user.enter("Search", "move silently (rural)")
    assert "on the sheet already" in user.text
    assert [each.id for each in user.character.skills] == ["silent-move-rural"]
