"""Taking a prisoner and lying in wait, in the real window, with the players' own dice."""

from msgspec.structs import replace

from archersheet.core.ground.pieces import Piece
from tests.fights.arena import Arena
from tests.ui.fighting import acting, fighter, key_in, question, story, who_rolls


def stage(user, arena):
    def set_up(campaign):
        made = arena.campaign
        return replace(campaign, characters=made.characters, encounters=made.encounters)

    user.window.session.edit("Set up", set_up)
    user.go("Fight")
    user.seed(1)
    who_rolls(user, "Players roll their own")
    user.command("players_window")
    user.window.activateWindow()
    user.press("N")


def test_a_foe_is_taken_alive(player, game_id):
    stage(player, Arena(game_id).hero(gear=()).foe(numbers={"defence": 5, "dex": 0}))
    player.click({"wfrp": "Grapple", "lotr": "Grab"}[game_id])
    assert "a round that it breaks free" in player.panel.cards.shown[0].accessibleDescription()
    player.enter("Your own dice", {"wfrp": "5", "lotr": "6 5"}[game_id])
    player.click("End the fight")
    assert "Captured" in player.text


def test_a_hero_delays_steps_in_and_holds_a_shot(player, game_id):
    arena = Arena(game_id, pieces=(Piece("wall", "wall", ((10, 1), (10, 30))),))
    stage(player, arena.hero(gear=("bow",)).foe(at=12 + 5j))
    player.press("Z")
    assert acting(player) == "Foe"
    player.press("Shift+Z", "Shift+A", "K")
    assert question(player).prompt.startswith("Foe comes into Hero's sight")
    key_in(player, " ".join(map(str, arena.miss)))
    assert "Hero shoots at Foe. Miss" in story(player)
    assert not fighter(player, "Hero").holds_shot
