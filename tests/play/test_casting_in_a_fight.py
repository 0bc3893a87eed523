"""A spell as a fighter's action, in the real window."""

import pytest
from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.campaign.document import someone, with_body
from archersheet.campaign.journal import log
from archersheet.campaign.play import spells
from archersheet.core.chance.dice import Dice
from archersheet.core.model.effects import Harm, Heal, Inflict
from archersheet.core.model.magic import Spell
from tests.making import fight_of, foes, hero
from tests.play.test_harm_and_healing import make
from tests.ui.fighting import add_foes, fighter, story, token, until, who_rolls

BOLT = Spell(
    id="bolt",
    name="Bolt",
    cost=2,
    yards=24,
    effects=(Harm("1d6", ignores_armour=True, ignores_toughness=True),),
)
DAZE = Spell(id="daze", name="Daze", cost=2, yards=24, effects=(Inflict("helpless", "1d6"),))
MEND = Spell(id="mend", name="Mend", cost=2, effects=(Heal("1d6"),))


@pytest.fixture
def caster(player):
    """It is the first character's turn, with two orcs near and a third out of range."""
    for spell in (BOLT, DAZE, MEND):
        player.window.session.edit("Add", lambda c, spell=spell: own_content.with_record(c, "spells", spell))
    make(player, affairs=replace(player.character.affairs, power=30, spells=("bolt", "daze", "mend")))
    name = player.character.name
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc", 2, yards=12)
    add_foes(player, "orc", 1, yards=60)
    player.seed(1)
    until(player, name)
    return name


def choose(user, spell):
    user.click("Cast a spell")
    user.menu(spell)


def passes(game_id):
    return (6, 5) if game_id == "lotr" else ()


def test_a_spell_takes_the_round_hits_the_panels_target_and_is_one_undo(player, game_id, caster):
    orc = [each for each in player.page.stage.fight.fighters if not each.is_hero][1]
    player.click_at(player.page.field, token(player, orc.name))
    before = player.campaign
    choose(player, "Bolt")
    assert player.find("Target").currentText().startswith(f"{orc.name}, ")
    player.roll(*passes(game_id), 3)
    assert fighter(player, orc.name).wounds == orc.wounds - 3
    assert fighter(player, caster).acted
    assert f"{caster} casts Bolt on {orc.name}" in story(player)

    choose(player, "Daze")
    player.press("Return")
    assert "Tick “Allow anyway”" in player.text
    player.click("Allow anyway")
    player.roll(*passes(game_id), 2)
    assert [each.rounds for each in fighter(player, orc.name).conditions] == [2]
    assert f"Allowed anyway: {caster} has" in story(player)
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.campaign == before


def test_players_who_roll_their_own_are_asked_for_each_die_of_a_spell(player, game_id, caster):
    who_rolls(player, "Players roll their own")
    choose(player, "Bolt")
    before = player.campaign
    player.click("Cast")
    for face in (*passes(game_id), 3):
        assert player.campaign is before
        assert player.top.dice_box.prompt.startswith(f"{caster}'s d6")
        player.roll(face)
    assert log.latest(player.campaign.log).dice[-1] == 3


def test_range_is_measured_on_the_map(player, caster):
    far = player.page.stage.fight.fighters[-1]
    choose(player, "Bolt")
    assert "the spell reaches" not in player.text
    player.choose("Target", far.name)
    assert "the spell reaches 24" in player.text
    before = player.campaign
    player.press("Return")
    assert player.campaign is before


def test_healing_goes_to_the_worst_hurt_friend(player, game_id, caster):
    make(player, 1, damage=4)
    choose(player, "Mend")
    player.roll(*passes(game_id), 3)
    assert player.campaign.characters[1].damage == 1


def test_a_cast_from_the_sheet_of_someone_in_a_fight_is_made_in_that_fight(player, game_id, caster):
    player.go(caster)
    player.click("Cast Bolt")
    player.roll(*passes(game_id), 3)
    assert f"{caster} casts Bolt on Orc" in story(player)
    assert player.campaign.encounters[-1].combatants[0].readiness.acted


def test_the_first_cast_asks_for_an_unknown_number_and_the_next_does_not(player, game_id, caster):
    unknown = replace(BOLT, effects=(replace(BOLT.effects[0], dice="0"),))
    player.window.session.edit("Add", lambda c: own_content.with_record(c, "spells", unknown))
    choose(player, "Bolt")
    player.press("Return")
    assert "Damage: type dice" in player.text
    player.enter("Damage", "D6 + 1")
    player.roll(*passes(game_id), 3)
    assert ": 4 wounds" in story(player)
    choose(player, "Bolt")
    assert "d6+1 damage" in player.text


def test_a_hidden_foes_failed_spell_costs_the_round_and_is_not_named_to_the_players():
    campaign, victim = fight_of("wfrp", hero, "goblin", hidden=True)
    goblin = someone(campaign, foes(campaign)[0], "fight")
    campaign = with_body(campaign, replace(goblin, affairs=replace(goblin.affairs, power=5)), "fight")
    campaign = spells.cast(campaign, spells.Intention(goblin.id, BOLT, "fight", victim), Dice([6, 6]))
    after = campaign.encounters[0].combatants[-1]
    assert after.readiness.acted
    assert not after.hidden
    assert someone(campaign, victim).damage == 0
    assert log.latest(campaign.log).for_players == "Goblin fails to cast a spell"
