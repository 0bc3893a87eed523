"""Words on a sheet that must agree with what is there."""

from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.core.model.character import Item
from tests.fights.arena import SWORD


def carry(player, *items):
    player.window.session.edit("Gear", lambda c: with_body(c, replace(player.character, items=items)))
    player.settle()


def test_a_blow_that_can_be_struck_is_not_called_forbidden(player, game_id):
    carry(player, *player.window.session.game.catalogue.new_items(SWORD[game_id]))
    player.qtbot.waitUntil(lambda: "No target is in reach" in player.text)
    assert player.panel.loose_button.isEnabled()


def test_no_bracket_is_cut_open(player):
    carry(player, Item("a", "Plain clothes (shirt, breeches and tunic)"), Item("b", "Footwear"))
    assert "Also has: Plain clothes, Footwear." in player.text
