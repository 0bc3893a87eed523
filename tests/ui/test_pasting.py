from msgspec.structs import replace
from PySide6.QtCore import QMimeData
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from archersheet.games.wfrp.character.model import profile
from archersheet.ui.cards.facts import facts_of
from tests.games.test_pasted import KEYS, OWL, RAT, table
from tests.games.test_pasted_lotr import STAT_BLOCK, without_ids
from tests.games.test_pasted_npcs import GEAR, SKILLS, cells, markdown, spreadsheet


def paste(user, text, html=""):
    data = QMimeData()
    data.setText(text)
    if html:
        data.setHtml(html)
    QApplication.clipboard().setMimeData(data)
    try:
        user.press("Ctrl+Shift+V")
    finally:
        QApplication.clipboard().clear()  # Qt would free the data at exit, after Python has gone


def foes(user):
    return [(foe.name, foe.profile["ws"]) for foe in user.campaign.content.foes]


def test_a_page_becomes_foes_in_two_actions_and_its_bad_block_is_named(user):
    paste(user, markdown("<b>Ann</b> & co", RAT) + markdown("Bert", RAT[:6]) + markdown("Cora", OWL))
    assert "Not read: “Bert”" in user.text
    user.press("Return")
    assert (user.actions, foes(user)) == (2, [("Ann & co", 27), ("Cora", 41)])
    body = user.window.session.game.catalogue.foe(user.campaign.content.foes[1])
    assert {item.name: item.quantity for item in body.items} == {
        "Crossbow": 1,
        "Bolt": 12,
        "Two-handed axe": 1,
        "lucky pebble": 1,
    }
    assert {"Dodge Blow", "Whittling"} <= {skill.name for skill in body.skills}
    assert "Sleeps by day." in body.notes


def test_pasting_twice_makes_no_second_foe(user):
    for _ in range(2):
        paste(user, markdown("Ann", RAT))
        user.press("Return")
    assert foes(user) == [("Ann", 27)]
    for answer, after in (
        ("Skip those", [("Ann", 27)]),
        ("Replace", [("Ann", 41)]),
        ("Keep both", [("Ann", 41), ("Ann 2", 27)]),
    ):
        paste(user, markdown("Ann", RAT if answer == "Keep both" else OWL))
        user.press("Return")
        user.click(answer)
        assert (foes(user), user.top) == (after, user.window)


def test_a_csv_waits_for_its_doubtful_cell_and_takes_it_without_enter(user, tmp_path):
    rows = spreadsheet("Ann", [*RAT[:3], "2-5", *RAT[4:]])
    (tmp_path / "foes.csv").write_text(rows, "utf-8-sig")
    user.command("type_profile")
    user.pick_file(tmp_path / "foes.csv")
    user.click("Open a file…")
    user.click("Add as foes")
    assert "Ann: S still needs a number" in user.text
    user.press("3")
    user.click("Add as foes")
    (foe,) = user.campaign.content.foes
    assert (foe.profile["m"], foe.profile["s"], len(foe.skills), len(foe.kit)) == (
        5,
        3,
        len(SKILLS),
        len(GEAR),
    )


def test_enter_in_a_cell_only_ends_the_typing(user):
    paste(user, markdown("Ann", RAT))
    user.top.table.setFocus()
    user.press("Right", "7", "Return")
    assert (foes(user), user.top.drafts.rows[0].cells["m"]) == ([], "7")


def test_a_file_that_is_not_utf8_names_the_choice_to_make(user, tmp_path):
    (tmp_path / "foes.csv").write_bytes(spreadsheet("Jäger", RAT).encode("cp1252"))
    user.command("type_profile")
    user.pick_file(tmp_path / "foes.csv")
    user.click("Open a file…")
    assert "CSV UTF-8" in user.text


def test_the_lists_can_be_corrected_for_each_row(user):
    paste(user, markdown("Unwanted", RAT) + markdown("Ann", RAT) + markdown("Cora", OWL))
    user.click("Leave this one out")
    assert [each.name for each in user.top.drafts.rows] == ["Ann", "Cora"]
    user.top.table.setFocus()
    user.press("Down")
    trappings = user.find("Trappings")
    trappings.selectAll()
    QTest.keyClicks(trappings, "mail shirt, 2 daggers")
    assert trappings.meaning("mail shirt, 2 daggers") == "Mail shirt, worn; Dagger ×2"
    user.click("Add as characters")
    ann, cora = user.campaign.characters[-2:]
    assert len(ann.items) == len(GEAR)
    assert [(item.ref, item.quantity, item.place) for item in cora.items] == [
        ("mail-shirt", 1, "worn"),
        ("dagger", 2, "carried"),
    ]


def test_a_browsers_html_keeps_the_empty_cells_that_its_text_loses(user):
    row = ["", "+10", "", "", "", "+2", *[""] * 8]
    page = f"<h2>Ferryman</h2><table>{cells('th', KEYS)}{cells('td', row)}</table>"
    paste(
        user,
        table(" ", KEYS, row),
        page + "<p>Skills: Row, 50% chance of Swim</p><p>Trappings: Club or Dagger",
    )
    user.press("Return")
    user.click("Save")
    (career,) = user.campaign.content.careers
    assert (career.name, career.scheme) == ("Ferryman", {"ws": 10, "w": 2})
    assert [(each.one_of, each.chance) for each in (*career.skills, *career.trappings)] == [
        (("row",), 100),
        (("swim",), 50),
        (("club", "dagger"), 100),
    ]


def test_a_veteran_is_typed_in_one_go_onto_the_sheet_in_view(user):
    before = user.character
    user.command("type_profile")
    for line in (" ".join(OWL), "Skills: Very Strong, Swim", "Trappings: shield, sword"):
        QTest.keyClicks(user.top.focusWidget(), line)
        user.press("Return")
    user.click(f"Put onto {before.name}")
    after = user.character
    assert list(map(str, profile(after).values())) == OWL
    assert (after.id, after.careers, after.advances) == (before.id, before.careers, before.advances)
    assert [item.ref for item in after.items[len(before.items) :]] == ["shield"]
    user.press("Ctrl+Z")
    assert user.character == before


def test_a_copied_profile_pastes_back_as_a_character(user):
    before = user.character
    user.press("Ctrl+Shift+C", "Ctrl+Shift+V")
    user.click("Add as characters")
    user.click("Keep both")
    assert (user.character.name, profile(user.character)) == (f"{before.name} 2", profile(before))


def test_enter_makes_no_second_character_of_one_name(player):
    before = player.campaign.characters
    player.press("Ctrl+Shift+C", "Ctrl+Shift+V")
    player.click("Add as characters")
    assert f"already has {before[0].name}" in player.text
    player.press("Return")
    assert (player.campaign.characters, player.top) == (before, player.window)


def test_a_lotr_character_pastes_back_whole_and_is_no_formula(user):
    user.go("The North Downs")
    user.enter("Name", "=1+1")
    before = user.character
    user.press("Ctrl+Shift+C")
    assert not any(line.startswith("=") for line in QApplication.clipboard().text().splitlines())
    user.press("Ctrl+Shift+V", "Return")
    user.click("Keep both")
    assert (user.character.name, without_ids(replace(user.character, name=before.name))) == (
        "=1+1 2",
        without_ids(before),
    )


def test_a_lotr_foe_joins_an_encounter_whole_and_can_shoot(user):
    user.go("The North Downs")
    user.press("Ctrl+Shift+E")
    paste(user, STAT_BLOCK.replace("2d6", "9").replace("18 arrows, ", ""))
    user.press("Return")
    (foe,) = user.campaign.encounters[-1].combatants
    assert (foe.body.ranks("observe"), foe.body.notes) == (5, "He keeps the crossing.")
    assert [item.uncounted for item in foe.body.items if item.ref == "arrow"] == [True]


def test_too_much_text_is_refused_before_it_is_shown(user):
    paste(user, "\n" * 3_000_000)
    assert ("limit" in user.text, user.top.source.text) == (True, "")


def test_a_page_fights_as_written_after_three_actions_and_one_for_each_npc_with_loose_gear(user):
    user.press("Ctrl+Shift+E")
    knight = f"## Odo\n{table(' ', KEYS, RAT)}\n- Strike Mighty Blow\n- mail + helm + shield\n- Short sword\n"
    loose = [f"## {name}\nShe wears a mail coat, but no shield.\n{table(' ', KEYS, OWL)}\n" for name in "XY"]
    before = user.actions
    paste(user, "".join([knight, *loose]))
    assert ("No armour was read." in user.text, "also names “Mail coat”." in user.text) == (True, True)
    user.click("Take these")
    user.click("Take these")
    assert "No armour was read." not in user.text
    user.press("Return")
    assert 1 + user.actions - before == 3 + len(loose)  # the first is copying the page
    odo, *others = (each.body for each in user.campaign.encounters[-1].combatants)
    card = dict(facts_of(user.window.session.game, odo))
    strength, toughness = int(RAT[3]), int(RAT[4])
    assert card["Sword"].endswith(f"d6 + {strength + 1}")
    assert card["Toughness and armour"].startswith(f"Head {toughness + 2}, Arms {toughness + 1}")
    assert [[item.ref for item in each.items] for each in others] == [["mail-coat", "hand-weapon"]] * 2


def test_the_card_follows_the_row_and_what_is_not_understood_is_marked_in_its_text(user):
    paste(user, markdown("Ann", RAT) + markdown("Cora", OWL))
    user.top.table.setFocus()
    user.press("Down")
    card, marks = user.top.card, user.top.source.extraSelections()
    assert (card.name.text(), dict(card.facts.facts)["Two-handed axe"][:3]) == ("Cora", "41%")
    assert [text for each in marks if (text := each.cursor.selectedText())] == ["Whittling", "lucky pebble"]


def test_doubtful_lotr_skill_numbers_are_asked_about_once(user):
    user.go("The North Downs")
    paste(user, STAT_BLOCK.replace("2d6", "9").replace("+7", "+7 / +9").replace("Accurate 2", "None"))
    user.click("Add as characters")
    assert "Skill numbers are ranks or totals?" in user.text
    user.click("Totals")
    user.click("Add as characters")
    assert (user.character.ranks("ranged-combat:bows"), user.character.ranks("observe")) == (5, 4)


def test_a_long_page_is_read_while_the_dialog_stays_open_to_input(user, qtbot):
    paste(user, "".join(markdown(f"Guard {number}", RAT) for number in range(120)))
    qtbot.waitUntil(lambda: "120 profiles" in user.text, timeout=30_000)
    user.press("Return")
    qtbot.waitUntil(lambda: len(foes(user)) == 120, timeout=30_000)
