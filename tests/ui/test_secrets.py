"""Keeping things from the players, and telling them, in the real window."""

import json

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRect
from PySide6.QtWidgets import QApplication

from archersheet.campaign import own_content
from archersheet.campaign.characters import add_character
from archersheet.campaign.document import logged
from archersheet.campaign.fight import encounters
from archersheet.campaign.fight.narration import outcomes
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.journal.recap import recap
from archersheet.campaign.players.view import players_view
from archersheet.cli import main
from archersheet.core.combat.volley import Result
from archersheet.core.ground.pieces import Piece
from archersheet.core.model.effects import Bonus, When
from archersheet.storage import campaign_format, files
from archersheet.ui.encounter.feed import _fitted
from tests.ui.fighting import answer, enter
from tests.ui.test_players_window import shown

PASTED = {
    "wfrp": "Herr Albrecht\nM WS BS S T W I A Dex Ld Int Cl WP Fel\n4 31 25 3 3 7 30 1 29 29 29 29 29 29\n",
    "lotr": "Herr Albrecht\nBearing 8, Nimbleness 10, Perception 9, Strength 7, Vitality 9, Wits 6\n",
}


def start(user):
    enter(user)
    user.press("N")
    answer(user)
    user.command("players_window")


def select(user, fighter_id):
    roster = user.page.roster
    user.click_row(roster, [each.combatant for each in roster.places].index(fighter_id))


def type_roll(user, text):
    user.command("roll_dice")
    user.type("Search", text)


def test_a_roll_in_a_fight_is_the_gms_until_one_key_gives_it_to_the_selected_hero(player):
    start(player)
    hero = player.campaign.characters[0]
    select(player, hero.id)
    type_roll(player, "d100 for whether the ferryman betrays them")
    assert "The GM's roll, kept from the players" in player.text
    player.press("Return")
    assert log.latest(player.campaign.log).title.startswith("The GM rolls 1d100 for whether")
    assert "ferryman" not in shown(player)
    type_roll(player, "d6 for luck")
    player.press("F2")
    assert f"{hero.title}'s roll, for the players to see" in player.text
    player.press("Return")
    assert f"{hero.title} rolls 1d6 for luck" in shown(player)


def test_a_roll_is_a_heros_on_the_sheet_and_the_gms_in_the_journal(player):
    hero = player.character
    for keys, told in (((), True), (("F2",), False)):
        type_roll(player, "2d6")
        player.press(*keys, "Return")
        assert (
            bool(log.latest(player.campaign.log).for_players),
            hero.id in log.latest(player.campaign.log).about,
        ) == (told, told)
    player.go("Journal")
    type_roll(player, "2d6")
    player.press("F2", "Return")
    assert log.latest(player.campaign.log).for_players.startswith("The GM rolls 2d6")


def test_a_heros_test_can_be_made_secret_before_or_after_the_roll(player):
    player.command("all_tests")
    player.press("Down", "Return", "F2")
    player.click("Roll")
    assert log.latest(player.campaign.log).for_players == ""
    player.press("F2")
    assert log.latest(player.campaign.log).for_players.startswith(f"{player.character.title} tests")


def test_any_entry_can_be_switched_afterwards_and_stays_chosen(player):
    player.go("Journal")
    for text in ("First", "Second"):
        player.enter("A note for the journal", text)
    entries = player.find("Entries")
    player.click_row(entries, 1)
    for told in (["First"], []):
        player.press("F2")
        span = evenings.spans(player.campaign)[-1]
        assert recap(player.campaign, span, public=True) == [f"{each}." for each in told]
        assert (entries.currentIndex().row(), player.find("Secret").isChecked()) == (1, not told)


def test_a_condition_in_the_gms_own_words_is_secret_until_it_is_revealed(player):
    start(player)
    select(player, player.campaign.characters[0].id)
    player.press("C")
    player.enter("Search", "Cursed, does not know")
    assert "ursed" not in shown(player)
    assert "cursed, does not know" in player.painted
    player.click("Keep Cursed, does not know from the players")
    assert "Cursed, does not know comes to light" in shown(player)
    player.press("C")
    player.enter("Search", "Stunned")
    assert "stunned" in shown(player)


def test_a_heros_file_leaves_a_secret_condition_out_unless_told(player, tmp_path):
    player.command("add_condition")
    player.enter("Search", "Cursed, does not know")
    player.pick_file(path := tmp_path / "hero.json")
    for answer_given, is_in in (("Leave that out", False), ("Put it in", True)):
        player.command("export_character")
        player.click(answer_given)
        assert ("Cursed" in path.read_text()) == is_in


def test_cover_round_a_hidden_foe_waits_until_it_is_seen(player):
    start(player)
    key, foe = player.page.encounter_id, player.campaign.encounters[0].combatants[-1].id

    def hide(hidden):
        player.window.session.edit("Hide", lambda c: encounters.set_hidden(c, key, [foe], hidden=hidden))
        return len(players_view(player.campaign, fight=key).fight.chart.pieces)

    before = hide(True)
    patch = Piece("patch", "soft-cover", (player.page.table[foe].place,), 2)
    player.page.change("Mark cover", pieces=(*player.page.table.encounter.pieces, patch))
    assert (hide(True), hide(False)) == (before, before + 1)


def test_the_players_window_opens_on_the_running_fight(player):
    enter(player)
    player.press("N")
    answer(player)
    player.press("Ctrl+Shift+E", "P")
    player.command("players_window")
    assert "Round 1" in shown(player)


def test_a_foe_pasted_into_a_running_fight_joins_hidden_and_stays_out_of_a_pack(player, game_id, tmp_path):
    start(player)
    QApplication.clipboard().setText(PASTED[game_id])
    player.command("paste_profiles")
    player.type("Side", "Cult")
    player.enter("Arrive in round (0: now)", 1)
    joined = player.campaign.encounters[0].combatants[-1]
    assert (joined.body.name, joined.side, joined.arrives, joined.hidden) == (
        "Herr Albrecht",
        "Cult",
        1,
        True,
    )
    assert "Albrecht" not in shown(player)
    session = player.window.session
    session.edit("A house rule", lambda c: own_content.with_rule(c, "recovered_percent", 1))
    player.pick_file(path := tmp_path / "pack.json")
    player.command("export_pack")
    player.press("Return")
    assert "Albrecht" not in path.read_text()
    player.command("export_pack")
    player.select("Herr Albrecht")
    player.press("Space", "Return")
    assert json.loads(path.read_text())["content"]["foes"][-1]["name"] == "Herr Albrecht"


def test_a_record_brings_what_it_needs_but_never_a_foe(player):
    campaign = player.campaign
    records = player.window.session.game.catalogue.records
    villain = replace(next(iter(records("foes").values())), id="villain")
    trait = replace(next(iter(records("creature_traits").values())), id="grudge")
    trait = replace(trait, effects=(Bonus("initiative", 1, when=When(against=("villain",))),))
    content = replace(
        campaign.content, foes=(replace(villain, creature_traits=("grudge",)),), creature_traits=(trait,)
    )
    assert own_content.with_needed(content, {("foes", "villain")}).creature_traits == (trait,)
    assert own_content.with_needed(content, {("creature_traits", "grudge")}).foes == ()


def test_the_recap_tells_who_surrendered_and_not_who_was_rolled(player):
    session = player.window.session
    session.edit(
        "Roll", lambda c: add_character(c, session.game.creation.roll_character(session.rng), "is rolled")
    )
    start(player)
    foe = next(each for each in player.campaign.encounters[0].combatants if each.body and not each.hidden)
    select(player, foe.id)
    player.press("E")
    player.menu("Has surrendered")
    assert f"{foe.body.name} surrendered" in shown(player)
    for public in (True, False):
        told = " ".join(recap(player.campaign, evenings.spans(player.campaign)[-1], public=public))
        assert (f"in which {foe.body.name} surrendered" in told, "is rolled" in told) == (True, False)


@pytest.mark.parametrize(
    ("results", "told"),
    [
        ([{"hit": True, "kills": True}, {"hit": True}], "kills Squire"),
        (
            [{"hit": True, "damage": 2}, {"hit": False}, {"hit": True, "damage": 1}],
            "hits Squire twice for 3 wounds",
        ),
        ([{"hit": True}], "hits Squire but does no harm"),
        ([{"hit": False}] * 3, "misses Squire 3 times"),
    ],
)
def test_each_target_is_told_of_once(results, told):
    assert outcomes([("s", Result(headline="", **each)) for each in results], {"s": "Squire"}, {"s"}) == told


def test_the_feed_cuts_a_long_text_between_words(qapp):
    text = "Ilse recovers eleven missiles. " * 40
    for width in range(200, 260, 7):
        kept, _ = _fitted(text, QRect(0, 0, width, 60), 13)
        assert text.startswith(kept.removesuffix("…")), kept
        assert kept.endswith(" …")


def test_a_long_journals_pdf_shows_its_progress_and_can_be_cancelled(user, tmp_path):
    def long(campaign):
        for number in range(600):
            campaign = logged(campaign, f"Entry {number}")
        return campaign

    user.window.session.edit("Write", long)
    user.pick_file(path := tmp_path / "long.pdf")
    for keys in (["Escape"], []):
        assert not path.exists()
        user.command("export_journal")
        user.choose("Format", "PDF")
        user.click("For the GM…")
        user.press("Return")
        assert user.top.windowTitle() == "Making the PDF"
        user.press(*keys)
        user.wait_for_advice()
    assert path.read_bytes().endswith(b"%%EOF\n")


def test_the_journal_command_prints_either_journal(player, tmp_path, capsys):
    campaign = evenings.add_note(evenings.add_note(player.campaign, "A spy"), "We cross", is_public=True)
    files.write(path := tmp_path / "c.json", campaign_format.encode(campaign))
    for options, has_the_spy in (([], True), (["--players"], False)):
        assert main(["journal", str(path), *options]) == 0
        printed = capsys.readouterr().out
        assert (printed[:2], "We cross" in printed, "A spy" in printed) == ("# ", True, has_the_spy)
    assert main(["journal", str(tmp_path / "none.json")]) == 2
