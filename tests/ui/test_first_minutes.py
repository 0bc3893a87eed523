"""What a newcomer is told, and offered."""

from pathlib import Path

import pytest

from archersheet.games import GAME_NAMES


def test_each_sample_says_that_it_is_one_and_leads_to_the_other(user):
    assert "This is a sample for WFRP 1st edition." in user.text
    user.click("See The Lord of the Rings RPG")
    assert "This is a sample for The Lord of the Rings RPG." in user.text
    user.restart()
    user.click("See WFRP 1st edition")
    assert (user.campaign.name, len(user.window.others)) == ("Reikland Road", 1)


def test_a_sample_that_is_gone_is_made_again(user):
    Path(user.window.others[0].path).unlink()
    user.click("See The Lord of the Rings RPG")
    assert "This is a sample for The Lord of the Rings RPG." in user.text


def test_a_hero_of_ones_own_gets_a_campaign_that_is_no_sample(user, game_id):
    user.click("Make your own hero…")
    user.choose("Game", GAME_NAMES[game_id])
    user.press("Return")
    user.type("Name", "Greta", enter=True)
    assert (user.campaign.game, [each.name for each in user.campaign.characters]) == (game_id, ["Greta"])
    assert "sample" not in user.text


def test_fletching_is_found_beside_the_quiver(user):
    before = user.arrows()
    user.click("Fletch arrows, a bow or a string")
    user.roll(5)
    assert user.arrows() == before + 10


@pytest.mark.parametrize("words", ["fletch", "make arrows"])
def test_fletching_is_found_from_the_box(user, words):
    user.command("finder")
    user.type(user.top.focusWidget().accessibleName(), words, enter=True)
    assert user.controls("Arrows in the batch")


def test_a_campaign_of_each_game_may_have_the_same_name(user):
    for game in GAME_NAMES.values():
        user.new_campaign("My campaign", game)
    assert user.window.others[0].name == "My campaign"
