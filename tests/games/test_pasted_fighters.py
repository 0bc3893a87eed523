"""What is pasted fights as it was written, in both games."""

import pytest

from archersheet.campaign.fight.spoils import _finds
from archersheet.core.combat.volley_setup import attack_lines
from archersheet.games.lotr.game import Lotr
from archersheet.games.wfrp.game import Wfrp

HEAD = "M WS BS S T W I A Dex Ld Int Cl WP Fel"
MAN = f"Odo\n{HEAD}\n4 45 35 4 4 9 40 2 30 38 29 41 33 27\n"
BEAST = f"Marsh Hound\n{HEAD}\n7 41 0 4 3 7 50 2 - 10 14 43 43 -\n"
TROLL = "Hill Troll\nBrg 6, Nim 5, Per 4, Str 16, Vit 14, Wit 3\n"
WFRP, LOTR = Wfrp.shared(), Lotr.shared()


def draft(game, text):
    (found,) = game.reader.read(text).drafts
    return found


def bodies(game, text):
    """As it joins an encounter, as it comes back from the bestiary, and as a sheet."""
    read = draft(game, text)
    return (
        game.reader.fighter(read),
        game.catalogue.foe(game.reader.foe(read, "id")),
        game.reader.character(read),
    )


def card(game, body):
    rows = [*attack_lines(game.planner, body), *game.presenter.card(body)]
    return "\n".join(": ".join(each) for each in rows)


def loot(body):
    return [each.item for each in _finds([], [body])]


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("- Strike Mighty Blow\n- Short sword", "Sword: 45% to hit, d6 + 5"),
        ("- mail + helm + shield", "Head 6, Arms 5, Body 6, Legs 5"),
        ("Weapons: Sword (WS +10, D +1)", "Sword: 55% to hit, d6 + 5"),
        ("Weapons: Sword (20 s, p. 12)", "Sword: 45% to hit, d6 + 4"),
        ("Weapons: Choppa d6+6", "Choppa: 45% to hit, d6 + 6"),
        ("Skills: Strike Mighty Blow\nWeapons: Sword (d6+5)", "Sword: 45% to hit, d6 + 5"),
        ("| Weapon | WS | Damage (D6+) |\n|-|-|-|\n| Mace | 35 | 7 |", "Mace: 35% to hit, d6 + 7"),
        ("Gear: Dagger\n\nWeapon I WS D Parry\nDagger +10 0 -1 -20", "Dagger: 45% to hit, d6 + 3"),
        ("Missile\tBS\tS\tRange\nShort bow\t45\t5\t10/20/90", "Short bow: 45% to hit, d6 + 5, 10 / 20 / 90"),
        ("Armour: 1 AP head, 2 AP body", "Head 5, Arms 4, Body 6, Legs 4"),
        ("| Location | T |\n|-|-|\n| head, body | 7 |\n| others | 5 |", "Head 7, Arms 5, Body 7, Legs 5"),
        ("Head\tBody\tArms\tLegs\n1\t2\t0\t0", "Head 5, Arms 4, Body 6, Legs 4"),
        ("Trappings: Mail shirt (2 AP), Shield (1 AP all)", "Head 5, Arms 5, Body 7, Legs 5"),
        ("Armour: full plate", "5 everywhere"),
    ],
)
def test_wfrp_weapons_and_armour_have_their_written_numbers(text, shown):
    for body in bodies(WFRP, MAN + text):
        assert shown in card(WFRP, body)


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("Attacks: Great club +9, 3d6+5; Claws +6 (2d6+5)", "Claws: +6 to hit, 2d6 + 5"),
        ("| Attack | Bonus | Damage |\n|-|-|-|\n| Mace | 8 | 2d6+9 |", "Mace: +8 to hit, 2d6 + 9"),
        ("Weapons: Mace +8 (2d6+2)", "Mace: +8 to hit, 2d6 + 7"),
        ("Armor: 4", "armour 4"),
        ("Armour: chain mail (6), shield", "armour 6, shield +3"),
    ],
)
def test_lotr_weapons_and_armour_have_their_written_numbers(text, shown):
    for body in bodies(LOTR, TROLL + text):
        assert shown in card(LOTR, body)


@pytest.mark.parametrize(
    ("game", "text"),
    [
        (WFRP, BEAST),
        (WFRP, BEAST + "Weapons: Bite, Claws\nArmour: scaly hide (1 AP)"),
        (LOTR, TROLL + "Attacks: Bite +5 (2d6+5), Claws\nArmour: thick hide (3)"),
    ],
)
def test_a_beast_has_no_hand_weapon_and_leaves_nothing(game, text):
    for body in bodies(game, text)[:2]:
        assert ("Unarmed" in card(game, body), loot(body)) == (False, [])


def test_a_beast_is_an_animal_unless_it_thinks():
    assert "animal" in bodies(WFRP, BEAST)[0].kin
    assert "animal" not in bodies(WFRP, BEAST.replace(" 14 ", " 41 "))[0].kin


def test_a_foes_own_numbers_do_not_go_with_its_sword():
    (sword,) = loot(bodies(WFRP, MAN + "Weapons: Sword (WS 60, Damage 3)")[0])
    assert (sword.ref, sword.numbers) == ("sword", {})


def test_a_pasted_caster_has_its_race_career_and_points_and_can_cast():
    text = "Race: Wood Elf | Career: Wizard, level 1 (ex-Seer)\nFate Points: 2 Magic Points: 14\n"
    for body in bodies(WFRP, MAN + text + "Spells: Petty - Sleep, Frog Rain\nBattle 1: Fire Ball (1 MP)"):
        assert (body.race, body.fate, body.affairs.magic_points) == ("elf", 2, 14)
        assert [each.id for each in body.careers] == ["seer", "wizard-1"]
        assert (body.affairs.spells, body.notes) == (("sleep", "fire-ball"), "Spell: Frog Rain")
        assert not any(WFRP.magic.prospect(body, each).objection for each in WFRP.magic.known(body))
        assert "power" not in [each.id for each in WFRP.magic.exercises(body)]


def test_prose_gives_no_race_or_points():
    (row,), _ = WFRP.reader.rows(MAN + "A spell costs 2 magic points. His fate is sealed; see pp 12.")
    assert [row[key] for key in ("race", "career", "fate", "magic_points")] == [None] * 4


@pytest.mark.parametrize(
    ("game", "text", "gaps", "offers"),
    [
        (WFRP, MAN, ["weapon", "armour"], []),
        (
            WFRP,
            MAN + "Gear: sword\nHis sword and halberd are sharp. He has no helm.",
            ["armour"],
            ["Halberd"],
        ),
        (WFRP, MAN + "He will swim off, or use Dodge Blow.\nGear: mace, shield", [], ["Dodge Blow"]),
        (WFRP, MAN + "Gear: mace, shield\nSpells: Sleep", ["magic points"], []),
        (LOTR, TROLL + "Skills: Armed Combat (Club) +5", ["weapon", "armour"], ["Club"]),
        (LOTR, TROLL + "Gear: mace, scale\n\nHe hunts with Track +4.", [], ["Track +4"]),
    ],
)
def test_what_is_lacking_is_said_and_loose_names_are_offered(game, text, gaps, offers):
    read = draft(game, text)
    assert [each.lacking for each in game.reader.gaps(read)] == gaps
    assert [entry for _, entry in game.reader.offers(read)] == offers
    assert not game.reader.offers(read.with_entries(game.reader.offers(read)))
