"""Courage after a roll that is part of something else, in the real window."""

import pytest
from msgspec.structs import replace

from archersheet.campaign import own_content
from archersheet.core.game.checks import Attempt
from archersheet.core.model.magic import Spell
from tests.play.test_finder import do
from tests.play.test_harm_and_healing import hit, make

pytestmark = pytest.mark.parametrize("game_id", ["lotr"])


def just_too_hard(user, threat):
    """A target number that a throw of 2 and 3 misses by one."""
    check = user.window.session.game.checks.check(user.character, Attempt("stamina", threat=threat))
    return sum(line.value for line in check.lines if line.to == "roll") + 6


@pytest.mark.parametrize(("key", "spent", "conditions"), [("Return", 0, 1), ("2", 1, 0)])
def test_poison_is_resisted_with_courage_only_if_the_player_says_so(player, key, spent, conditions):
    hit(player, f"poison {just_too_hard(player, 'poison')}")
    player.roll(2, 3)
    assert "fails the Stamina test" in player.text
    assert player.top.height() < 450
    player.press(key)
    assert (player.character.courage_spent, len(player.character.conditions)) == (spent, conditions)


def test_a_spell_is_saved(player):
    spell = Spell(id="kindle", name="Kindle", cost=just_too_hard(player, "weariness"))
    player.window.session.edit("Add", lambda c: own_content.with_record(c, "spells", spell))
    make(player, affairs=replace(player.character.affairs, spells=("kindle",)))
    do(player, "cast kindle")
    player.roll(2, 3)
    player.press("2")
    assert (player.character.courage_spent, player.character.weariness) == (1, 0)
    assert "with 1 Courage point" in player.last_entry


def test_a_healer_spends_it_on_a_treatment(player):
    make(player, damage=3)
    player.press("Shift+H")
    player.choose("Healer", player.character.name)
    player.roll(1, 1)
    player.press("2")
    assert player.character.courage_spent > 0
    assert player.character.damage == 0
