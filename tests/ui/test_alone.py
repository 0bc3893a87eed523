"""One person, one new character, and no GM."""

import re

from archersheet.campaign.fight import encounters, meetings
from archersheet.campaign.fight.table import kind_and_number
from archersheet.campaign.journal import evenings
from archersheet.campaign.journal.recap import recap
from tests.ui import fighting
from tests.ui.test_characters import award


def begin(user, game_id):
    user.go("+ New campaign")
    user.choose("Game", {"wfrp": "WFRP", "lotr": "Lord"}[game_id])
    user.click("I play alone, with no GM")
    user.click("Make it")
    user.seed(1)
    user.go("+ New character")
    user.type("Name", "Ulla")
    user.choose(*{"wfrp": ("Career", "Outlaw"), "lotr": ("Order", "Warrior")}[game_id])
    user.click("Roll one now")


def do(user, phrase):
    user.press("Ctrl+K")
    user.enter("Search", phrase)


def meet(user, ground, grade):
    user.press("Shift+E")
    user.choose("Ground", ground)
    user.click(grade)
    user.wait_for_advice()


def fight_it_out(user):
    """Whether she won."""
    user.press("N")
    for _ in range(200):
        fighting.answer(user)
        if user.page.stage.fight.sides_left < 2:
            break
        user.command("accept_proposal")
    return user.page.table.standing_sides() == {"Party"}


def until(user, attempt):
    """The dice may go either way, so a scene that goes the other is undone and played again."""
    before = user.campaign
    for seed in range(40):
        user.seed(seed)
        if attempt():
            return
        while user.campaign is not before:
            user.command("undo")
    raise AssertionError("it never went that way")


def unnoticed(user):
    meet(user, "A ford", "Easy")
    return user.top is user.window and meetings.may_slip_away(user.page.table)


def hurt_but_victorious(user):
    meet(user, "A forest road", "Fair")
    return fight_it_out(user) and user.campaign.characters[0].damage


def test_a_new_character_leaves_town_fights_is_paid_heals_and_advances(user, game_id):
    begin(user, game_id)
    do(user, "travel 2 days to the old mill")
    user.press("Return")
    until(user, lambda: unnoticed(user))
    user.click("Slip away")
    assert not user.campaign.encounters
    user.go("Ulla")
    user.press("R", "Return")
    purse = user.character.money
    until(user, lambda: hurt_but_victorious(user))
    user.click("End the fight")
    user.wait_for_advice()
    assert f"Our suggestion: {user.campaign.encounters[0].xp} XP" in user.text
    user.press("Return")
    user.go("Ulla")
    assert user.character.money > purse
    assert user.character.xp >= user.campaign.encounters[0].xp > 0
    do(user, "rest 3 weeks")
    user.choose("Lodging", {"wfrp": "common room", "lotr": "Bed"}[game_id])
    user.choose("Hired healer", "a patient")
    user.click("Pass the time")
    assert (user.character.damage, user.campaign.day) == (0, 25)
    award(user, {"wfrp": 100, "lotr": 1000}[game_id])
    user.click("Advancement")
    user.click({"wfrp": "Buy Ballistic Skill", "lotr": "Take an advancement"}[game_id])
    story = recap(user.campaign, evenings.spans(user.campaign)[-1])
    beats = [
        "Day 1. Ulla travels for 2 days to the old mill.",
        "Day 3. Ulla comes to a ford and sees ",
        "Ulla slips away unseen.",
        "Ulla rests for 1 night.",
        "Day 4. Ulla comes to a forest road",
        "Trouble at a forest road: a fight of ",
        "Ulla comes away with ",
        "Ulla takes lodging for 21 nights",
        {"wfrp": "A physician tends Ulla for 3 GC.", "lotr": "A healer tends Ulla for 50 cp."}[game_id],
        "Ulla rests for 3 weeks",
        "Day 25. ",
        "Ulla gains ",
    ]
    assert re.search(".*".join(map(re.escape, beats)), "\n".join(story), re.DOTALL), story


def ambushed(user):
    meet(user, "A forest road", "Easy")
    return user.top is user.window and user.campaign.encounters[0].combatants[-1].hidden


def test_alone_an_ambush_is_nowhere_on_the_screen_until_it_is_sprung(user, game_id, watchful_foes):
    begin(user, game_id)
    until(user, lambda: ambushed(user))
    foe = kind_and_number(user.campaign.encounters[0].combatants[-1].body.name)[0].lower()
    for key in ("N", "K"):
        assert foe not in (user.text + user.painted).lower()
        assert user.controls("Forecast") + user.controls("Slip away") == []
        user.press(key)
    assert user.page.table.encounter.round


def test_playing_alone_is_one_choice_that_puts_away_what_is_for_players(player):
    def offered():
        fighting.enter(player)
        shown = [player.controls("Forecast"), player.controls("Players' view")]
        player.press("Ctrl+L")
        return [*map(bool, shown), bool(player.controls("Secret")), window.isVisible()]

    window = player.window.commands["players_window"]
    for expected in (True, False, True):
        assert offered() == [expected] * 4
        player.command("play_alone")
        player.click("I play alone, with no GM")
        player.click("Keep")


def test_an_encounter_is_rolled_in_three_actions_and_escape_stops_the_search(player):
    before = player.campaign
    player.press("Shift+E")
    player.top.default.click()
    player.press("Escape")
    player.wait_for_advice()
    assert player.campaign is before
    player.seed(1)
    meet(player, "A farmyard", "Easy")
    assert player.page.table.encounter.name == "Trouble at a farmyard"


def test_a_staged_fight_has_a_suggestion_that_one_click_takes(player):
    page = fighting.enter(player)
    foes = [each.id for each in page.table.combatants.values() if each.body]
    player.window.session.edit("Rout", lambda c: encounters.set_out(c, page.encounter_id, foes, "fled"))
    player.command("share_spoils")
    player.wait_for_advice()
    player.click("Use it")
    assert f"Our suggestion: {player.top.xp.typed} XP, for a fight won" in player.text
