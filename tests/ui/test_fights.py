"""Whole fights, played in the window."""

import re

from msgspec.structs import replace
from PySide6.QtCore import Qt

from archersheet.campaign.document import with_body
from archersheet.core.model.conditions import Condition
from tests.ui.fighting import (
    acting,
    add_foes,
    answer,
    enter,
    fighter,
    question,
    story,
    token,
    until,
    who_rolls,
)


def hero_turn(user, *answers):
    """As a player in a hurry: a melee weapon, close in, strike."""
    for _ in range(6):
        if not user.panel.scene.attack.arm.melee:
            user.press("W")
    if not fighter(user, acting(user)).near:
        user.press("U")
        answer(user, *answers)
    user.press("L")
    answer(user, *answers)


def is_decided(user):
    return user.page.stage.fight.sides_left < 2


BRAWLS = {"wfrp": ("orc", 6, "spends a Fate point"), "lotr": ("uruk", 3, "Courage")}


def test_a_brawl_is_played_to_its_end_with_a_break_in_mid_round(player, game_id):
    foe, count, rescue = BRAWLS[game_id]
    player.press("Ctrl+Shift+E", "Return")
    add_foes(player, foe, count, yards=11)
    player.seed(1)
    player.press("N")
    has_fled = False
    for turn in range(300):
        if is_decided(player):
            break
        if turn == 3:
            paused = player.page.table.encounter
            player.restart()
            player.seed(2)
            assert player.page.table.encounter == paused
        who = fighter(player, acting(player))
        if who.is_hero and who.near and turn > 3 and not has_fled:
            player.press("Shift+U")
            answer(player, "Spend", "Parry")
            has_fled = "flees" in story(player)  # parries may have used up the round
        elif who.is_hero:
            hero_turn(player, "Spend", "Parry")
        if not is_decided(player):
            player.press("K")
            answer(player, "Spend", "Parry")
    told = story(player)
    assert [word for word in ("charges", "parr", "flees", rescue) if word.lower() not in told.lower()] == []
    player.click("End the fight")
    assert player.page.table.encounter.ended
    assert player.top is not player.window  # the spoils


def test_a_round_of_4_against_13_takes_one_key_after_each_heros_attack(user):
    enter(user)
    user.seed(4)
    user.press("N")
    user.actions = 0
    while user.page.table.encounter.round == 1:
        user.press("L", "K")
    assert (user.actions, len({each.attacker for each in user.campaign.attacks}) > 14) == (8, True)


def test_one_undo_takes_back_all_the_foes_turns(player):
    enter(player)
    player.seed(4)
    player.press("N")
    while True:
        before = player.campaign
        player.press("K")
        answer(player)
        if len(player.campaign.attacks) > len(before.attacks) + 1:
            break
    player.press("Ctrl+Z")
    assert player.campaign == before


def test_a_foes_proposal_is_shown_and_accepted(user):
    enter(user)
    until(user, "Goblin 1")
    user.qtbot.waitUntil(lambda: "shoot at Ilse Brandt" in user.find("Accept what it would do").text())
    user.press("Y")
    assert (len(user.campaign.attacks), acting(user)) == (1, "Goblin 2")


def test_a_tactic_is_changed_in_two_clicks_and_followed(user):
    enter(user)
    until(user, "Goblin 1")
    user.click_at(user.page.field, token(user, "Goblin 1"))
    user.click("Tactic of Goblin 1: Shoot and keep away")
    user.menu("Charge")
    user.press("Y")
    assert "Goblin 1 moves" in story(user)


def test_a_click_in_the_roster_targets(player):
    page = enter(player)
    until(player, player.campaign.characters[0].name)
    foe = player.panel.scene.targets[3]
    row = [each.combatant for each in page.roster.places].index(foe.id)
    player.click_row(page.roster, row)
    assert player.panel.scene.attack.setup.arrows == (foe.id,)


def test_a_move_too_far_is_refused_with_its_reason_and_can_be_allowed(player):
    field = enter(player).field
    hero = player.campaign.characters[0].name
    until(player, hero)
    field.zoom(0.1)
    before, far = fighter(player, hero).place, field.view.spot((-150, 0)).toPoint()
    player.drag(field, token(player, hero), far)
    assert (fighter(player, hero).place, "yards" in player.panel.question.reason.text()) == (before, True)
    player.click("Allow this action anyway")
    assert fighter(player, hero).place.real < -70  # in LotR, a failed Run test halves it
    assert "Allowed anyway" in story(player)


def test_a_free_blow_is_offered_while_a_second_shot_waits(user):
    enter(user)
    until(user, "Ilse Brandt")
    user.click("Rapid + snap")
    user.press("L")
    answer(user)
    user.click_at(user.page.field, token(user, "Ilse Brandt"))
    user.press("E")
    user.menu("Strike a free blow")
    assert user.panel.report is None
    assert "Press U to move up" in user.text


def test_an_archer_who_is_caught_is_offered_the_blow_and_can_insist_on_the_bow(player):
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc", yards=6)
    until(player, player.campaign.characters[0].name)
    player.press("U")
    assert (player.panel.scene.attack.arm.melee, player.panel.volley.objections) == (True, [])
    player.choose("Weapon", "bow")
    assert ("cannot shoot" in player.text, player.panel.loose_button.isEnabled()) == (True, True)
    player.click("Allow anyway")
    player.press("L")
    answer(player)
    assert player.campaign.attacks[-1].attacker == player.campaign.characters[0].id
    assert "Allowed" not in story(player)


def test_every_die_of_a_fight_can_be_typed(user):
    user.go("The North Downs")
    enter(user)
    who_rolls(user, "I roll everything")
    user.press("N")
    assert "nitiative" in user.text
    user.enter("Your own dice", " ".join(["6", "5"] + ["1", "2"] * 9))
    assert user.page.table.encounter.round == 1
    assert acting(user) == user.campaign.characters[0].name


def test_a_dodge_uses_the_dice_in_the_box(user):
    user.go("The North Downs")
    enter(user)
    until(user, "Hareth")
    user.type("Your own dice", "6 5")
    user.click("Other actions")
    user.menu("Dodge")
    assert "Dice: 6 5" in user.last_entry


def test_a_question_shows_what_led_up_to_it_and_escape_changes_nothing(user):
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "orc", 8, yards=4)
    user.seed(1)
    user.press("N")
    while not question(user):
        before = user.campaign
        user.press("K")
    attacker = re.search(r"Orc \d", question(user).prompt)[0]
    assert any(attacker in each.text for each in user.page.feed.rows)
    shown = user.page.feed.rows
    user.press("Escape")
    assert (user.campaign, question(user), user.panel.question.is_open) == (before, None, False)
    assert user.page.feed.rows != shown


def test_some_characters_can_be_chosen_and_the_dead_stay_out(player):
    first, second = (each.name for each in player.campaign.characters[:2])
    player.press("Ctrl+Shift+E")
    player.command("add_characters")
    player.click(first)
    player.click("Add")
    names = [each.name for each in player.page.stage.fight.fighters]
    assert (first in names, second in names) == (False, True)


def test_a_group_moves_up_and_strikes(user):
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "wolf", 3, yards=8)
    user.seed(3)
    user.press("N")
    while fighter(user, acting(user)).is_hero:
        user.press("N")
    user.press("S", "U", "G")
    answer(user)
    assert sum(" charges " in each.title for each in user.campaign.attacks) == 3


def test_cover_is_drawn_on_the_map_and_light_is_one_switch(user):
    enter(user)
    until(user, "Ilse Brandt")
    chances = [user.panel.volley.arrows[0].chance]
    spot = token(user, "Goblin 1")
    user.click("Draw")
    user.click("Other pieces")
    user.menu("Hard cover")
    user.drag(user.find("Drawing board"), spot, spot + (token(user, "Goblin 2") - spot) / 2)
    chances.append(user.panel.volley.arrows[0].chance)
    user.click("Light")
    user.menu("Dark")
    chances.append(user.panel.volley.arrows[0].chance)
    assert chances[0] > chances[1] > chances[2]


def test_a_token_is_placed_freely_with_alt(user):
    field = enter(user).field
    until(user, "Ilse Brandt")
    field.setFocus()
    user.qtbot.keyClick(field, Qt.Key.Key_Left, Qt.KeyboardModifier.AltModifier)
    assert (fighter(user, "Ilse Brandt").place.real, fighter(user, "Ilse Brandt").moved) == (-1, 0)


def test_a_one_armed_archer_is_not_offered_a_two_handed_weapon(user):
    catalogue, ilse = user.window.session.game.catalogue, user.character
    weapons = (item for item in ilse.items if item.ref in ("normal-bow", "sword"))  # or she is overloaded
    items = (*catalogue.new_items("two-handed-sword"), *weapons)
    user.window.session.edit("Arm", lambda c: with_body(c, replace(ilse, items=items)))
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "orc", yards=6)
    until(user, ilse.name)
    user.press("U")
    assert fighter(user, ilse.name).near
    ruined = Condition("arm", "Ruined arm", limit="one-armed")
    user.window.session.edit("Hurt", lambda c: with_body(c, replace(c.characters[0], conditions=(ruined,))))
    user.settle()
    assert (user.panel.scene.attack.arm.melee, user.panel.scene.attack.arm.hands) == (True, 1)


def test_the_feed_does_not_sum_up_allies_as_foes(user):
    user.press("Ctrl+Shift+E", "F")
    user.type("Search", "great wolf")
    user.type("Side", "Party")
    user.enter("How many", 3)
    add_foes(user, "orc", yards=200)
    user.press("N")
    for _ in range(4):
        user.press("Y")
    told = [each.text for each in user.page.feed.rows]
    assert sum(each.startswith("Great Wolf") and " moves " in each for each in told) == 3
