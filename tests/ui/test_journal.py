import shutil
import subprocess
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace
from PySide6.QtTest import QTest

from archersheet.campaign.document import with_encounter
from archersheet.campaign.fight import harm
from archersheet.campaign.journal import evenings, log, write_up
from archersheet.campaign.journal.recap import recap
from archersheet.core.combat.actions import Hurt
from archersheet.storage import campaign_format
from tests.games.test_pasted import KEYS, table
from tests.ui.test_party import click_row, edit
from tests.ui.test_pasting import paste

WEAK = ["4", "17", "0", "1", "1", "1", "11", "1", "21", "22", "23", "99", "25", "26"]


def npc(name, trappings):
    return f"## {name}\n{table(' ', KEYS, WEAK)}\nSkills: Swim\nTrappings: {trappings}\n\n"


def timed(*times):
    return log.paged([msgspec.Raw(msgspec.json.encode(log.LogEntry(time, f"At {time}"))) for time in times])


def exported(user, path, button):
    user.pick_file(path)
    user.command("export_journal")
    user.choose("With", "working")
    user.click(button)
    return path.read_text("utf-8")


def fight_it_out(user):
    """Everyone shoots on their turn, until the foes are down."""
    user.seed(16)
    for _ in range(200):
        if all(each.body.dead for each in user.campaign.encounters[-1].combatants if each.body):
            return
        user.press("N", "L")
        while user.panel.question.choice.isVisible():
            user.press("Return")
    pytest.fail("the fight did not end")


def test_from_a_page_of_notes_to_shared_loot_and_a_recap(user, tmp_path):
    before = user.campaign.characters
    user.press("Ctrl+Shift+E", "P")
    paste(user, npc("Grete Vogel", "sword, 3 GC") + npc("Old Wim", "2 daggers, a *tin* whistle, 1 GC"))
    user.press("Return")
    assert (user.actions, len(user.campaign.encounters[-1].combatants)) == (4, 6)
    fight_it_out(user)

    user.actions = 0
    user.command("end_fight")
    user.choose("Dagger: who takes it", "Odo")
    user.type("XP for each", 40)
    user.click("Share out")
    after = user.campaign.characters
    assert {(new.money - old.money, new.xp - old.xp) for old, new in zip(before, after, strict=True)} == {
        (240, 40)
    }
    assert [item.quantity for item in after[1].items if item.ref == "dagger"][-1] >= 2

    user.go("Journal")
    user.type("Title of the evening", "The mill")
    user.pick_file(tmp_path / "recap.md")
    user.click("Export…")
    user.press("Return")
    text = (tmp_path / "recap.md").read_text("utf-8")
    assert user.actions == 4
    for wanted in (
        "## The mill",
        "Grete Vogel",
        "Old Wim",
        " fell.",
        "shares out 4 GC and Dagger ×2",
        "40 XP",
    ):
        assert wanted in text.partition("### What happened")[0]


def test_nothing_secret_reaches_the_players_export(user, tmp_path):
    user.press("Ctrl+Shift+E", "P")
    paste(user, npc("Baron SECRET", "bow, SECRET letter") + npc("SECRET assassin", "crossbow"))
    user.press("Return")
    encounter = user.campaign.encounters[-1]
    *party, baron, assassin = encounter.combatants
    baron = replace(baron, alias="a hooded figure", body=replace(baron.body, overrides={"bs": 87, "w": 73}))
    combatants = (*party, baron, replace(assassin, hidden=True))
    encounter = replace(encounter, name="SECRET plot", notes="SECRET plan", combatants=combatants)
    edit(user, lambda c: with_encounter(c, encounter))
    user.seed(16)
    for _ in range(18):
        user.press("N")
        if user.campaign.encounters[-1].now.combatant != assassin.id:  # an attack would reveal it
            user.press("L")
    user.page.selected = [baron.id, assassin.id]
    user.press("Shift+T", "Return", "Return", "Return")
    blow, dice = Hurt(200, "a falling beam"), user.window.session.dice()
    edit(user, lambda c: harm.hurt(c, [baron.id, assassin.id], blow, dice, encounter.id))
    user.command("end_fight")
    user.type("XP for each", 10)
    user.click("Share out")
    user.go("The party")
    click_row(user, "Listen")
    user.click("Secret")
    user.press("Return", "Return")
    user.go("Journal")
    QTest.keyClicks(user.find("Notes on the evening"), "SECRET thread")
    user.enter("A note for the journal", "SECRET note")
    user.click("Players may read it")
    user.enter("A note for the journal", "The ferry sank")

    whole = exported(user, tmp_path / "gm.md", "For the GM…")
    theirs = exported(user, tmp_path / "players.md", "For the players…")
    for secret in (
        "Baron SECRET",
        "SECRET assassin",
        "SECRET plot",
        "SECRET thread",
        "SECRET note",
        "Listen",
    ):
        assert secret in whole
    for secret in ("SECRET", "Listen", "Observe", "Toughness", "Skill", "Dice", "87", "73"):
        assert secret not in theirs
    assert ("a hooded figure fell" in theirs, "The ferry sank" in theirs) == (True, True)


def test_an_old_log_is_shown_and_kept_exactly(game_id):
    data = (Path(__file__).parents[1] / f"formats/1/{game_id}-campaign.json").read_bytes()
    old = campaign_format.decode(data)
    spans = evenings.spans(old)
    titled = evenings.with_evening(old, replace(spans[0].evening, title="Long ago"))
    again = campaign_format.decode(b"".join(campaign_format.encode(titled)))
    assert [msgspec.json.decode(raw) for page in again.log for raw in page] == [
        msgspec.json.decode(raw) for page in old.log for raw in page
    ]
    chapters = write_up.chapters(again, evenings.spans(again), public=False)
    assert (chapters[0].title, sum(len(each.events) for each in chapters)) == (
        "Long ago",
        log.length(old.log),
    )
    assert any("a fight" in line for span in spans for line in recap(old, span))


def test_evenings_follow_the_clock_past_midnight_and_can_be_split_and_joined(user):
    times = ["2026-03-01 22:00:00"] * (log.PAGE - 1) + ["2026-03-02 00:30:00", "2026-03-08 19:00:00", "soon"]
    edit(user, lambda c: replace(c, log=timed(*times)))
    user.go("Journal")

    def sizes():
        return [len(span.places) for span in evenings.spans(user.campaign)]

    assert sizes() == [log.PAGE, 2]
    user.click("Start an evening here")
    user.type("Title of the evening", "The toll house")
    QTest.keyClicks(user.find("Notes on the evening"), "Owed: 3 GC")
    assert sizes() == [log.PAGE, 1, 1]
    user.click("Join to the one before")
    user.click("Join to the one before")
    (span,) = evenings.spans(user.campaign)
    assert (span.title, span.evening.notes) == ("The toll house", "Owed: 3 GC")
    user.click("Start a new evening")
    user.type("Date in the game", "4 Pflugzeit")
    user.restart()
    assert (sizes(), evenings.spans(user.campaign)[1].evening.game_date) == ([log.PAGE + 2, 0], "4 Pflugzeit")


def test_search_ignores_accents_and_a_long_note_is_whole(user):
    user.go("Journal")
    user.enter("A note for the journal", "Der Jäger <b>flieht</b>")
    user.find("A note for the journal").setText("word " * 2000 + "end")
    user.press("Return")
    assert user.last_entry.endswith("word end")
    user.type("Search the journal", "JAGER")
    user.wait_for_advice()
    assert (len(user.page.entries.values), user.page.detail.toPlainText()) == (
        1,
        "Note: Der Jäger <b>flieht</b>",
    )


def test_markdown_and_pdf_keep_users_text_as_text(user, tmp_path):
    user.go("Journal")
    user.enter("A note for the journal", "The *ferry* <img src=x> [a](b)")
    assert r"The \*ferry\* \<img src=x\> \[a\](b)" in exported(user, tmp_path / "gm.md", "For the GM…")
    user.pick_file(tmp_path / "gm.pdf")
    user.click("Export…")
    user.choose("Format", "PDF")
    user.click("For the GM…")
    user.press("Return")
    assert (tmp_path / "gm.pdf").read_bytes().startswith(b"%PDF")
    if shutil.which("pdftotext"):
        text = subprocess.run(["pdftotext", tmp_path / "gm.pdf", "-"], capture_output=True, check=True).stdout
        assert b"The *ferry* <img src=x> [a](b)" in text
