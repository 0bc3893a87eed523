from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.core.model.conditions import Condition
from archersheet.core.model.effects import Bonus
from tests.ui.cells import cell, click_cell


def change(user, **fields):
    user.window.session.edit(
        "Set up", lambda campaign: with_body(campaign, replace(user.character, **fields))
    )
    user.settle()


def test_a_die_typed_at_once_is_the_roll_and_a_second_enter_only_closes(user):
    click_cell(user, "Observe")
    user.press("5", "7", "Return")
    assert "Failed by 16: rolled 57 against 41" in user.text
    rolled = user.campaign
    user.press("Return")
    assert (user.top, user.campaign) == (user.window, rolled)
    assert "Ilse Brandt tests Observe. Failed by 16: rolled 57 against 41. Misses it." in user.last_entry


def test_any_test_is_reached_by_keys_alone(player):
    tiles = player.find("Most used tests")
    tiles.setFocus()
    player.press("Right", "Return", "Return")
    assert f"tests {tiles.cells[1].name}." in player.last_entry
    player.press("Escape")
    player.click("All tests")
    player.enter("Search", "strength")
    player.press("Return")
    assert "tests Strength." in player.last_entry


def test_the_opponent_is_taken_off_and_of_two_alternatives_one_holds(user):
    user.click("Add a skill")
    user.enter("Search", "concealment rural")
    click_cell(user, "Hide")
    user.type("The watcher's Initiative", 40)
    user.click("Concealment Rural +20, in the country, keeping still")
    user.click("Concealment Rural +5, in the country, moving cautiously")
    user.roll(39)
    assert "Passed by 0: rolled 39 against 39. Stays unseen." in user.last_entry


def test_a_number_that_cannot_be_read_stops_the_roll(user):
    before = user.campaign
    click_cell(user, "Bargain")
    user.type("Modifier", "1o")
    user.roll(20)
    assert ("Modifier takes a number" in user.text, user.campaign) == (True, before)


def test_a_skill_with_no_roll_is_not_given_one_but_keeps_the_players(user):
    user.go("Odo Tanner")
    click_cell(user, "Scale Sheer Surface")
    assert ("The GM applies it." in user.text, user.controls("Your own dice")) == (True, [])
    user.choose("Tested on", "Dexterity")
    user.type("The skill's bonus", 10)
    user.press("Return")
    assert cell(user, "Scale Sheer Surface").figure == "53%"
    click_cell(user, "Scale Sheer Surface")
    user.roll(53)
    assert "Passed by 0" in user.last_entry


def test_the_dead_roll_only_if_the_gm_allows_it(player):
    change(player, dead=True)
    before = player.campaign
    click_cell(player, "Observe")
    player.press("Return")
    assert ("is dead." in player.text, player.campaign) == (True, before)
    player.click("Allow anyway")
    player.press("Return")
    assert "Allowed anyway" in player.last_entry


def test_a_removed_skill_is_logged_and_can_be_brought_back(player):
    before, rows = player.character, player.find("Known skills")
    name = rows.cells[0].name
    rows.setFocus()
    player.press("Delete")
    assert (len(player.character.skills), name in player.last_entry) == (len(before.skills) - 1, True)
    player.press("Ctrl+Z")
    assert player.character == before


def test_courage_is_spent_after_the_roll_on_the_same_dice(user):
    user.go("The North Downs")
    left = user.character.courage_left
    click_cell(user, "Stealth")
    assert not user.controls("Spend Courage")
    user.click("Challenging 15")
    user.roll("2 2")
    assert "Failure" in user.last_entry
    for _ in range(2):
        user.click("Spend Courage")
    assert "spends Courage on Stealth. Complete success: 2 + 2 + 16 = 20 against 15" in user.last_entry
    assert user.character.courage_left == left - 2


def test_ranks_and_specialties_are_typed_in(user):
    user.go("The North Downs")
    click_cell(user, "Observe", more=True)
    user.type("Ranks", "+2")
    user.enter("Specialties", "spot, Omens")
    assert "Observe is set to 7 ranks, Spot, Omens" in user.last_entry


def test_racial_abilities_are_offered_and_no_choice_is_made_unasked(user):
    user.go("The North Downs")
    change(user, abilities=())
    user.click("Add racial abilities")
    user.choose("Adaptable: which?", "Willpower")
    user.click("Add them")
    assert user.character.abilities == ("Adaptable (Willpower)", "Dominion of Man")
    assert "Willpower +2" in cell(user, "Adaptable (Willpower)").text
    assert user.controls("Add racial abilities")


def test_the_sheets_tests_follow_a_new_condition(player, game_id):
    tile = player.find("Most used tests").cells[0]
    hindered = Condition("hindered", "Hindered", effects=(Bonus("tests", -2),))
    change(player, conditions=(hindered,))
    assert player.find("Most used tests").cells[0].figure != tile.figure
