"""A player's dice away from a fight."""

import pytest

from archersheet.games.wfrp.character.model import CareerStep, score
from tests.play.test_harm_and_healing import make
from tests.ui.fighting import who_rolls

pytestmark = pytest.mark.parametrize("game_id", ["wfrp"])


def test_a_new_skills_die_is_asked_for_if_players_roll_their_own(player):
    who_rolls(player, "Players roll their own")
    before = player.character
    player.click("Add a skill")
    player.enter("Search", "Strongman")
    assert player.character is before
    player.roll(3)
    assert score(player.character, "w") == score(before, "w") + 3


def test_so_is_that_of_a_skill_which_is_bought(player):
    who_rolls(player, "Players roll their own")
    step = CareerStep("entertainer", "Entertainer", "rogue", speciality="strongman")
    make(player, careers=(step,))
    player.click("Advancement")
    player.click("Buy Strongman")
    player.roll(2)
    assert player.character.skills[-1].bonuses["w"] == 2
