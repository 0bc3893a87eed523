"""Spells and the small headings of a paper sheet."""

from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign import characters
from archersheet.campaign.document import game_of, new_campaign
from archersheet.core.chance.dice import Dice
from archersheet.core.model.affairs import Affairs
from archersheet.core.model.magic import Spell
from archersheet.games.wfrp.character.model import with_skill
from tests.making import hero


def wfrp(**rules):
    return game_of(replace(new_campaign("wfrp", "Test"), house_rules=rules))


def test_every_spell_has_a_cost_a_gist_and_a_mark_of_its_source():
    spells = wfrp().magic.spells.values()
    assert len(spells) == 156
    assert all(spell.cost and spell.gist and spell.provenance for spell in spells)


@pytest.mark.parametrize(
    ("power", "gear", "rules", "faces", "worked", "left"),
    [
        (12, [], {}, [], True, 10),
        (8, [], {}, [4, 4], True, 6),
        (8, [], {}, [4, 5], False, 6),
        (8, [], {"failed_spells_cost": False}, [4, 5], False, 8),
        (12, ["mail-shirt", "shield"], {}, [], True, 6),
        (12, ["mail-shirt"], {"armour_magic_points": 0}, [], True, 10),
    ],
)
def test_the_cost_and_test_of_casting(power, gear, rules, faces, worked, left):
    game = wfrp(**rules)
    caster, magic = replace(hero(game, gear), affairs=Affairs(power=power)), game.magic
    casting = magic.cast(caster, magic.spells["lightning-bolt"], Dice(faces))
    assert (casting.worked, casting.caster.affairs.magic_points) == (worked, left)


def test_the_chance_shown_is_the_chance_rolled():
    game = wfrp()
    caster, magic = replace(hero(game), affairs=Affairs(power=7)), game.magic
    spell = magic.spells["sleep"]
    worked = [magic.cast(caster, spell, Dice([a, b])).worked for a in range(1, 7) for b in range(1, 7)]
    assert magic.prospect(caster, spell).chance == pytest.approx(sum(worked) / 36)


def test_a_level_gives_its_points_once_in_any_career():
    game = wfrp()
    magic, caster = game.magic, game.creation.with_career(hero(game), "wizards-apprentice")
    caster, _ = magic.exercise(caster, "power", Dice([3, 4]))
    assert (magic.points(caster), magic.exercises(caster)) == ((7, 7), [])
    for career in ("wizard-1", "necromancer-1"):
        caster = game.creation.with_career(caster, career)
    caster, _ = magic.exercise(caster, "power", Dice([1, 2, 3, 4]))
    caster = game.creation.with_career(caster, "illusionist-1")
    assert (magic.points(caster), magic.exercises(caster)) == ((17, 17), [])
    assert "4d4" in magic.exercises(game.creation.with_career(caster, "illusionist-2"))[0].gist


def test_a_new_apprentice_has_points_and_two_petty_spells():
    game = wfrp()
    for seed in range(10):
        made = game.creation.roll_character(Random(seed), "human", "wizards-apprentice")
        assert [spell.school for spell in game.magic.known(made)] == ["petty", "petty"]
        assert 2 <= made.affairs.power <= 8
        assert len(set(made.affairs.spells)) == 2
        assert not game.magic.exercises(made)


def test_a_worse_failure_wearies_a_lotr_caster_more():
    game = game_of(new_campaign("lotr", "Test"))
    caster = hero(game, stamina=0)
    levels = [
        game.magic.cast(caster, Spell(id="s", name="S", cost=tn), Dice([3, 4])).caster.weariness
        for tn in (7, 8, 13, 18)
    ]
    assert levels == [0, 1, 2, 3]


def test_a_spell_is_bought_with_xp_and_can_be_refunded(user):
    user.command("learn_spell")
    user.enter("Search", "magic flame")
    user.click("Allow anyway")
    body = user.character
    assert (body.affairs.spells, body.xp) == (("magic-flame",), 90)
    body = characters.refund(user.campaign, body, body.ledger[-1]).characters[0]
    assert (body.affairs.spells, body.xp) == ((), 140)


def test_a_spell_of_ones_own_joins_the_old_spells_text_and_the_printed_sheet(player):
    player.click("Notes")
    player.find("Spells").setPlainText("Old words")
    player.click("Learn a spell")
    player.enter("Search", "Ember Dart")
    player.enter("Damage", "2D6 + 1")
    assert "This needs the" in player.text
    player.click("Allow anyway")
    assert "This needs the" in player.last_entry
    game, body = player.window.session.game, player.character
    assert (body.spells, game.magic.known(body)[0].effects[0].dice) == ("Old words", "2d6+1")
    player.click("Add a companion or animal")
    player.enter("Name", "Bill")
    printed = {each.title: each.rows for each in game.presenter.sections(player.character)}
    assert (printed["Known spells"][0][0], printed["Companions and animals"][0][0]) == ("Ember Dart", "Bill")


def test_a_failed_insanity_test_brings_a_disorder(user):
    user.window.session.edit(
        "Set", lambda c: replace(c, characters=(replace(c.characters[0], insanity=7), *c.characters[1:]))
    )
    user.click("Notes")
    user.click("Insanity test…")
    user.roll(99)
    assert user.character.insanity == 1
    user.click("Edit A new disorder")
    user.enter("Name", "Fear of the dark")
    assert [each.name for each in user.character.affairs.particulars] == ["Fear of the dark"]


def test_the_art_counts_when_casting_and_a_specialty_is_a_switch(user):
    user.go("The North Downs")
    abilities = ("The Art", "Spellcasting", "Spell Specialty")
    user.page.subject.change(
        "Test", lambda body: replace(body, abilities=abilities, overrides={"stamina": 0})
    )
    user.click("Learn a spell")
    user.enter("Search", "Ember Dart")
    user.press("Return")
    user.click("Cast Ember Dart")
    assert "The Art +2" in user.text
    user.click("Spell Specialty +2, for one of the chosen family")
    user.roll(3, 3)
    assert "It works: 3 + 3 + 4 = 10" in user.last_entry


def test_the_spells_that_a_caster_can_learn_come_first(user):
    user.page.subject.change("Test", lambda body: with_skill(wfrp().book, body, "cast-spells:petty", "test"))
    user.click("Learn a spell")
    barred = [bool(each.objection) for each in user.top.results.options]
    assert barred == sorted(barred)
    assert barred[0] != barred[-1]
