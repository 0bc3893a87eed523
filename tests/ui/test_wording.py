"""Words on a sheet that must agree with what is there."""

from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.core.model.character import Item
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.painting import elided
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


def test_a_text_with_no_room_is_cut_between_words(qapp):
    metrics, text = theme.metrics(12), "Minus the watcher's Initiative"
    widths = range(metrics.horizontalAdvance("Minus the w…"), metrics.horizontalAdvance(text) + 3)
    assert {elided(text, metrics, width) for width in widths} == {"Minus the…", "Minus the watcher's…", text}
    assert elided("Siegecraft", metrics, 40).startswith("Sie")
