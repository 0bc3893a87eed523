from PySide6.QtCore import Qt

from tests.ui.fighting import answer, enter, token, until


def test_the_ambush_is_set_up_from_the_keyboard(user):
    user.press("Ctrl+Shift+E", "P")
    for foe, count in (("goblin", 12), ("orc", 1)):
        user.press("F")
        user.type("Search", foe)
        user.enter("How many", count)
    user.command("roll_npc")
    user.choose("Career", "Outlaw")
    user.click("Hidden")
    user.click("Roll")
    user.press("N")
    table = user.page.table
    names = [table.body(each).name for each in table.combatants][4:]
    assert (names[:13], len(table.encounter.order)) == ([f"Goblin {n}" for n in range(1, 13)] + ["Orc"], 18)
    assert [each.name for each in table.body(list(table.combatants)[-1]).careers] == ["Outlaw"]


def test_one_shot_takes_two_actions(player):
    enter(player)
    until(player, player.campaign.characters[0].name)
    foe = player.page.table.enemies(player.panel.scene.combatant)[3]
    player.actions = 0
    player.click_at(player.page.field, token(player, foe.body.name))
    player.click("Loose 1 arrow")
    assert (player.actions, player.campaign.last_volley.before[0].id, player.arrows()) == (2, foe.id, 19)
    assert player.page.table.body(foe.id).damage == min(
        player.campaign.last_volley.results[0].damage, player.window.session.game.health.full_wounds(foe.body)
    )


def test_three_arrows_at_three_targets_take_five_actions(player):
    enter(player)
    until(player, player.campaign.characters[0].name)
    targets = [each.body.name for each in player.panel.scene.targets[:3]]
    player.actions = 0
    player.click("Spread")
    player.press("1", "Ctrl+2", "Ctrl+3", "L")
    actions = player.actions
    answer(player)  # a near miss in LotR offers Courage
    report = player.campaign.last_volley
    assert (actions, [report.before[arrow.target].body.name for arrow in report.arrows]) == (
        5,
        targets,
    )


def test_turns_can_be_undone(player):
    enter(player)
    start = player.campaign
    player.press(*["N", "L"] * 6)
    while player.window.session.history.canUndo():
        player.press("Ctrl+Z")
    assert player.campaign == start


def test_a_group_shoots_with_one_command(user):
    enter(user)
    until(user, "Goblin 1")
    user.seed(2)
    user.press("S", "G")
    hit = next(each.landings[0].target for each in user.campaign.attacks if each.landings[0].result.hit)
    assert (len(user.campaign.attacks), user.page.table.body(hit).name in user.last_entry) == (12, True)
    user.press("N")
    assert user.panel.scene.attacker.name == "Orc"


def test_one_arrow_of_a_group_is_overruled_a_turn_later(user):
    enter(user)
    until(user, "Goblin 1")
    user.seed(2)
    user.press("S", "G", "N")
    miss = next(each for each in user.campaign.attacks if not each.landings[0].result.hit)
    victim = user.page.table.body(miss.landings[0].target)
    user.press("O")
    user.choose("Attack", miss.title)
    assert f"{victim.name} stays" in user.text
    user.type(f"1 at {victim.name}: wounds", 1)
    assert f"{victim.name} goes from" in user.text
    user.click("Overrule")
    assert user.page.table.body(victim.id).damage == victim.damage + 1
    assert user.last_entry.startswith(f"GM override: {miss.title}")


def test_dragging_a_token_feeds_its_distance_to_the_panel(user):
    field = enter(user).field
    until(user, "Ilse Brandt")
    user.drag(field, token(user, "Goblin 7"), field.view.spot((5, 0)).toPoint())
    target = user.panel.scene.targets[0]
    assert (target.body.name, round(target.distance)) == ("Goblin 7", 5)
    assert [ring.yards for ring in field.rings if not ring.is_pace] == [6, 24, 48, 250]
    before = user.campaign
    user.click("Ruler")
    user.drag(field, token(user, "Goblin 7"), token(user, "Orc"))
    assert (user.campaign, field.drag.has_moved) == (before, True)


def test_typed_distances_do_without_the_map(user):
    enter(user)
    until(user, "Ilse Brandt")
    user.click("Ground")
    user.menu("Use the map")
    user.enter("Distance to Goblin 1 in yards", 40)
    assert (user.page.field.isVisible(), user.panel.volley.arrows[0].band) == (False, "long")


def test_the_card_has_what_a_gm_would_work_out(user):
    enter(user)
    user.click_at(user.page.field, token(user, "Orc"))
    for text in (
        "25% to hit, d6 + 3, 24 / 48 / 250 yards",
        "33% to hit, d6 + 3",
        "Head 5",
        "Body 6",
        "Hidden",
    ):
        assert text in user.text + user.page.card.facts.accessibleDescription()


def test_a_foe_is_edited_and_kept_in_the_bestiary(user):
    enter(user)
    user.click_at(user.page.field, token(user, "Goblin 3"))
    user.press("E")
    user.menu("Open its sheet")
    user.enter("Starter Toughness", 6)
    user.click("Close")
    user.press("E")
    user.menu("Keep in the Library")
    user.enter("Name in the Library", "Goblin boss")
    user.press("F")
    user.enter("Search", "goblin boss")
    assert user.page.table.encounter.combatants[-1].body.starter["t"] == 6


def test_damage_conditions_and_initiative_by_hand_are_logged(user):
    enter(user)
    user.press("N")
    user.click_at(user.page.field, token(user, "Orc"), Qt.KeyboardModifier.NoModifier)
    user.press("H")
    user.enter("Damage", "3 outright")
    assert "Orc: 3 wounds; 4 left" in user.last_entry
    user.press("C")
    user.enter("Search", "Soaked")
    assert "Soaked" in user.text
    user.press("E")
    user.menu("Side, initiative")
    user.enter("Initiative", 60)
    assert user.last_entry == "GM override: the initiative of Orc is 60"
    user.press("N")
    assert user.panel.scene.attacker.name == "Orc"


def test_a_rolled_npc_has_no_points_of_fate_or_courage(player):
    player.press("Ctrl+Shift+E")
    player.command("roll_npc")
    player.click("Roll")
    table = player.page.table
    assert [table.game.combat.points(table.body(each)) for each in table.combatants] == [0]
