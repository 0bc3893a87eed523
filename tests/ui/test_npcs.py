"""NPCs who last: kept from a fight, met again, and never taken for heroes."""

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import PARTY, with_body
from archersheet.campaign.fight import encounters
from archersheet.campaign.play import conditions
from archersheet.core.model.conditions import Condition
from tests.painted import all_told
from tests.ui.fighting import add_foes, story


def a_prisoner(user):
    """The reeve has 2 Wounds left, and has given up in the first round."""
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "orc")
    table, session = user.page.table, user.window.session
    key, foe = table.encounter.id, list(table.combatants)[-1]
    body = replace(session.game.health.with_wounds_left(table.body(foe), 2), name="Reeve", notes="Owes Otto")
    session.edit("Reeve", lambda c: with_body(c, replace(body, money=40), key))
    user.press("N")
    session.edit("Reeve", lambda c: encounters.set_out(c, key, [foe], "surrendered"))
    return body


def roll_one(user):
    user.command("roll_npc")
    user.click("Roll")
    return user.campaign.npcs[-1]


def test_a_prisoner_is_met_again_as_he_was_left(player):
    reeve = a_prisoner(player)
    player.press("Shift+N")
    player.click("Keep Reeve as an NPC")
    player.click("Take everything")
    player.click("Share out")
    player.press("Ctrl+Shift+E", "P")
    player.command("add_npcs")
    player.enter("The players see", "a beggar")
    body = player.page.table.body(reeve.id)
    assert (player.window.session.game.health.wounds_left(body), body.notes) == (2, "Owes Otto")
    assert (body.money, len(body.items) < len(reeve.items)) == (0, True)
    player.command("players_window")
    told = all_told(player.page.players.window)
    assert ("beggar" in told, "Reeve" in told) == (True, False)


def test_one_action_keeps_a_foe_and_undo_takes_that_back(player):
    reeve = a_prisoner(player)
    player.page.select([reeve.id])
    player.press("E")
    player.menu("Keep as an NPC")
    lines = [text for text, _ in player.window.sidebar.lines]
    assert lines[lines.index("NPCs") + 1] == "Reeve"
    player.press("Ctrl+Z")
    assert (player.campaign.npcs, player.page.table[reeve.id].body.name) == ((), "Reeve")


def test_an_npc_joins_nothing_that_the_party_does(player):
    npc = roll_one(player)
    assert player.character.id == npc.id
    player.go("The party")
    assert f"NPCs, not of the party: {npc.name}" in player.text
    for command in ("rest", "award_xp", "share_spoils"):
        player.command(command)
        assert player.top is not player.window
        assert npc.name not in player.text
        player.press("Escape")
    player.press("Ctrl+Shift+E", "P")
    assert npc.id not in player.page.table.combatants
    player.command("add_npcs")
    player.enter("Side", "party")
    table = player.page.table
    assert (table[npc.id].side, npc.id in table.party()) == (PARTY, False)
    assert npc.id not in player.window.session.seats().heroes


def test_rolled_npcs_have_names_and_last_only_if_asked(player):
    player.press("Ctrl+Shift+E")
    roll = ("roll_npc", "Keep as an NPC, for later scenes too")
    player.command(roll[0])
    player.enter("How many", 3)
    assert player.campaign.npcs == ()
    player.command(roll[0])
    player.click(roll[1])
    player.click("Roll")
    table = player.page.table
    assert [each.id for each in player.campaign.npcs] == list(table.combatants)[-1:]
    assert len({table.body(each).name for each in table.combatants}) == 4


def test_a_pasted_npc_joins_the_encounter_once(player):
    reeve = a_prisoner(player)
    QApplication.clipboard().setText(player.window.session.game.presenter.profile_text(reeve))
    player.press("Ctrl+Shift+E")
    for clash in ("", "Skip those"):
        player.command("paste_profiles")
        player.click("Add as NPCs")
        if clash:
            player.click(clash)
        assert [each.id for each in player.campaign.npcs] == list(player.page.table.combatants)
        assert (len(player.campaign.npcs), player.top) == (1, player.window)


def test_an_exported_or_copied_npc_is_still_an_npc(player, tmp_path):
    heroes = player.campaign.characters
    roll_one(player)
    player.command("duplicate_character")
    player.pick_file(tmp_path / "npc.json")
    player.command("export_character")
    player.command("delete_character")
    player.command("import_character")
    assert (len(player.campaign.npcs), player.campaign.characters) == (2, heroes)
    assert player.character == player.campaign.npcs[-1]


def test_the_summary_names_what_ended_with_the_fight(player):
    a_prisoner(player)
    hero, key = player.campaign.characters[0], player.page.encounter_id
    shaken = Condition("c", "Shaken", passing=True)
    player.window.session.edit("Shaken", lambda c: conditions.afflict(c, [hero.id], shaken, key))
    player.press("Shift+N")
    assert f"{hero.title}: Shaken" in player.text
    assert "Wounds healed" not in player.text


@pytest.mark.parametrize("is_allowed", [False, True])
def test_a_shot_from_the_sheet_of_one_who_is_fighting_needs_leave(player, is_allowed):
    a_prisoner(player)
    player.go(player.campaign.characters[0].name)
    assert "is still fighting, in round 1" in player.panel.objection
    if is_allowed:
        player.click("Allow anyway")
    player.press("L")
    while player.panel.question.is_open:
        player.press("Return")
    assert ("is still fighting" in story(player)) == is_allowed
