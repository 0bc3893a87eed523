"""Questions, and rolls on random tables."""

from random import Random

import pytest
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import game_of
from archersheet.campaign.journal import evenings, log, recap
from archersheet.campaign.play.prompts import YES_UP_TO, Tables, answer
from archersheet.campaign.play.takings import Takings
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.pasting.random_tables import read_tables
from tests.play.test_finder import do


def rolled(text, *faces):
    tables = read_tables(text, "First")
    Tables(tables).check(tables[0])
    return Tables(tables).roll(tables[0], Dice(faces), [])


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.go("Library")
    user.click("Paste")
    user.menu("A random table")


@pytest.mark.parametrize("odds", YES_UP_TO)
def test_an_answer_keeps_its_odds_and_one_in_ten_has_a_twist(odds):
    answers = [answer(odds, Dice([face, 1]), []) for face in range(1, 21)]
    assert sum(each.startswith("Yes") for each in answers) == YES_UP_TO[odds]
    assert sum(", but " in each for each in answers) == 2


def test_a_question_takes_typed_dice_and_is_secret_unless_that_is_changed(player):
    do(player, "is the gate open? = 3")
    entry = log.latest(player.campaign.log)
    assert (entry.title, entry.for_players) == ("Is the gate open? Yes.", "")
    player.press("Return", "Ctrl+K")
    player.type("Search", "Who keeps it? = 1 00")
    player.press("F2", "Return")
    told = log.latest(player.campaign.log).for_players
    assert told == "Who keeps it? Two words come to mind: “abandoned” and “witness”."


def test_alone_there_is_no_one_to_keep_an_answer_from(user):
    user.window.session.edit("Play alone", lambda campaign: replace(campaign, alone=True))
    user.press("Q")
    user.type("Search", "Is it raining?")
    assert "players" not in user.text
    assert not user.controls("Secret")
    user.press("Return")
    assert not log.latest(user.campaign.log).secret


def test_the_chosen_odds_stay_while_the_die_is_typed(user):
    user.press("Q")
    user.type("Search", "Is it locked?")
    user.press("Down", "End", "=", "1", "2", "Return")
    assert user.last_entry.startswith("Is it locked? Yes.\nLikely: 12")


@pytest.mark.parametrize(
    "link",
    [
        "{Fur}",
        "[[fur]]",
        "`dice: [[Fur^id]]`",
        "[Fur](oracle_rollable:a/b)",
        "@UUID[RollTable.x]{Fur}",
        "Fur",
    ],
)
def test_a_table_calls_another_whose_dice_are_rolled(link):
    text = f"1 Rain\n2 {link}\n# Fur\n1 [[/r 1d4+1]] or `dice: 1d6` or 2d4 x 10 wolves\n2 Mice"
    assert rolled(text, 2, 1, 3, 6, 1, 2) == "4 or 6 or 30 wolves"


def test_a_d66_is_read_as_digits_and_twice_counts_once():
    assert rolled("d66\n11-36 Sun\n41-65 Rain\n66 Roll twice", 6, 6, 3, 6, 6, 6, 4, 1) == "Sun; Rain"


def test_a_loop_is_refused_before_any_die():
    with pytest.raises(Refusal, match="calls"):
        rolled("# Hen\n1 Corn\n2 {Egg}\n# Egg\n1 Yolk\n2 {Hen}")


@pytest.mark.parametrize(
    ("text", "foes", "pence", "goods"),
    [
        ("5 hungry wolves circle the camp", [("wolf", 5)], 0, []),
        ("Thieves (3)", [("thief", 3)], 0, []),
        ("Two watchmen and an ogre, with 3/6", [("watchman", 2), ("ogre", 1)], 42, []),
        ("Tracks of a dead troll, 3 days old", [], 0, []),
        ("2 GC, 7 shillings and 3 arrows", [], 564, ["arrow"] * 3),
        ("3 silver spoons and 2 silver in a cup", [], 24, []),
    ],
)
def test_a_result_names_its_foes_money_and_goods(user, text, foes, pence, goods):
    found = Takings(user.campaign, text)
    assert (found.foes, found.money) == (foes, pence)
    assert [item.ref for item in found.items for _ in range(item.quantity)] == goods


def test_all_that_our_tables_name_resolves(player):
    known = game_of(player.campaign).catalogue.book.random_tables
    tables = Tables(known.values())
    for table in known.values():
        assert not [*table.faults(), *tables.check(table)]
    for table in (known["the-road"], known["a-town"], known["finds"]):
        for row in (each for each in table.rows if any(map(str.isdigit, each.text))):
            text = Tables(known.values()).roll(table, Dice([row.low], Random(1)), [])
            found = Takings(player.campaign, text)
            counts = sum(word.isdigit() for word in text.split())
            assert len(found.foes) + len(found.items) + bool(found.money) >= counts > 0, text


def test_a_result_becomes_an_encounter_or_goes_to_a_sheet_with_one_key(player):
    before = player.character.money
    do(player, "finds = 2")
    player.press("Return")
    assert player.character.money > before
    do(player, "the road = 8")
    player.press("Return")
    made = player.campaign.encounters[-1]
    assert player.page.encounter_id == made.id
    assert sum(bool(each.body) for each in made.combatants) == int(made.name[0]) > 0


def test_enter_does_not_take_what_is_only_offered(player):
    before = player.character.money
    do(player, "a town = 4")
    assert "a prize of" in player.text
    player.press("Return")
    assert (player.top, player.character.money) == (player.window, before)


def test_a_pasted_table_shows_its_faults_and_is_saved_edited_and_rolled(player):
    paste(player, "d6 Smells\n1-2 Tar\n4-5 {Cheeses}\n5-6 Smoke")
    assert all(each in player.text for each in ("no row has 3", "2 rows have 5", "“Cheeses”"))
    player.click("Save")
    player.click("Edit the record")
    player.top.text.setPlainText(player.top.text.toPlainText().replace("1–2", "1–3"))
    player.click("Save")
    assert len(player.campaign.content.random_tables) == 1
    do(player, "smells = 3")
    assert player.last_entry.startswith("Smells: Tar.")


def test_a_loop_is_not_saved(user):
    paste(user, "# Motives\n1 {Motives 2}\n2 Gold")
    user.click("Save")
    assert "A loop would never end" in user.text
    assert not user.campaign.content.random_tables


def test_a_table_is_rolled_from_its_card(player):
    paste(player, "d2 Smells\n1-2 Tar")
    player.click("Save")
    player.click("Roll on it")
    entry = log.latest(player.campaign.log)
    assert (entry.title, entry.for_players) == ("Smells: Tar.", "")
    assert "Smells: Tar." in recap.recap(player.campaign, evenings.spans(player.campaign)[-1])


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        (
            'Tar\r\n"Rain, then sleet"\r\n"A sign: ""Keep out"""',
            ["Tar", "Rain, then sleet", 'A sign: "Keep out"'],
        ),
        ('"Tar"\n"Smoke"', ["Tar", "Smoke"]),
        ('Silence\n"Who goes there?"', ["Silence", '"Who goes there?"']),
    ],
)
def test_one_column_of_csv_loses_the_quotes_that_a_spreadsheet_gave_it(text, rows):
    assert [row.text for row in read_tables(text, "First")[0].rows] == rows
