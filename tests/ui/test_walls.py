"""A fight among walls, in the window."""

from archersheet.ui.base.page import Place
from tests.fights.arena import KEY, Arena
from tests.ground.test_fighting import room
from tests.ground.test_sight_and_ways import piece
from tests.ui.fighting import token


def test_a_hero_is_told_of_the_wall_and_goes_in_by_the_door(player):
    game_id = player.campaign.game
    arena = Arena(game_id, pieces=(*room(), piece("low-wall", 11 - 2j, 11 + 2j)))
    arena.hero(at=3 + 1j, gear=["bow"]).foe(at=12).next()
    player.window.session.apply("Set up", lambda _: arena.campaign)
    player.window.go(Place("encounter", KEY))
    player.wait_for_advice()
    assert "Foe is out of sight, behind the door." in player.text
    assert not player.panel.advice.ranking

    field = player.page.field
    player.drag(field, token(player, "Hero"), field.view.spot((6, 0)).toPoint())
    player.wait_for_advice()
    assert player.campaign.encounters[0].pieces[1].state == "open"
    assert "Low wall" in [line.label for line in player.panel.scene.volley.arrows[0].lines]
    assert player.panel.advice.ranking

    player.press("Ctrl+Z")
    assert player.campaign.encounters[0].pieces[1].state == "shut"
