"""The box that finds and does anything."""

from PySide6.QtWidgets import QApplication

from archersheet.core.base.records import find
from archersheet.ui.base.page import Place
from archersheet.ui.menus import COMMANDS
from tests.play.test_readers import scribbles


def do(user, text):
    user.press("Ctrl+K")
    user.enter("Search", text)


def test_a_test_is_found_with_its_chance_and_rolled(user):
    user.press("Ctrl+K")
    user.type("Search", "HIDE")
    assert "at 74%" in user.text
    user.press("Return")
    user.roll(20)
    assert user.last_entry.startswith("Ilse Brandt tests Hide. Passed by 54")


def test_any_dice_are_rolled_or_typed_and_logged(player):
    do(player, "2d6+3 for the ford = 4 5")
    assert player.last_entry.endswith("rolls 2d6 + 3 for the ford: 12\n4 + 5 + 3 = 12\nDice: 4 5")
    player.press("D", "Return")
    assert "rolls 1d100: " in player.last_entry


def test_money_is_paid_and_handed_over(user):
    ilse, odo = user.campaign.characters[:2]
    do(user, "pay 3/6 for the room")
    assert user.last_entry.startswith("Ilse Brandt pays 3/6 for the room")
    do(user, "give 1 GC to odo")
    assert user.character.money == ilse.money - 282
    assert find(user.campaign.characters, odo.id).money == odo.money + 240
    do(user, "pay 5")
    assert "5 of which coin?" in user.text
    assert user.character.money == ilse.money - 282


def test_paying_more_than_there_is_asks_first(user):
    before = user.character.money
    do(user, "pay 500 GC")
    assert user.character.money == before
    user.click("Allow anyway")
    assert user.character.money == before - 120_000


def test_characters_rules_and_skills_are_found(user):
    do(user, "odo")
    assert user.character.name == "Odo Tanner"
    do(user, "marksmanship")
    assert user.top.windowTitle() == "Marksmanship"
    user.press("Escape")
    do(user, "used goods")
    assert user.window.workspace.place == Place("rules", "resale_percent")


def test_every_command_on_offer_is_found(player):
    player.press("Ctrl+K")
    for command in COMMANDS.values():
        if player.window.commands[command.id].isEnabled() and command.id != "finder":
            name = command.text.replace("&", "").rstrip("…")
            assert (name, "Command") in [each[:2] for each in player.top._finds(name)]


def test_whatever_is_typed_the_box_says_what_enter_will_do(player):
    before = player.campaign
    player.press("Ctrl+K")
    box = QApplication.activeModalWidget()
    for place, text in enumerate(scribbles(5, 300)):
        box.search.setText(("", "pay ", "2d6", "rest ", "get ", "hit ")[place % 6] + text)
        box.search.take()
        assert box.preview.text()
    assert all(each.enter() for _, _, each in box._index._rows)
    assert player.campaign is before


def test_no_dialog_leaves_a_widget_without_a_parent(player):
    before = set(QApplication.topLevelWidgets())
    for command in ("damage", "rest", "heal", "treat", "purse", "shop", "sell", "add_condition"):
        player.command(command)
        strays = [each for each in set(QApplication.topLevelWidgets()) - before if each.parent() is None]
        assert not strays, command
        player.press("Escape")


def test_a_creature_is_shown_in_the_library_whatever_was_searched_there(player):
    player.go("Library")
    player.page.search.setText("no such thing")
    player.go(player.campaign.characters[0].name)
    name = player.window.session.game.catalogue.records("foes")["troll"].name
    do(player, f"foe {name}")
    assert player.window.workspace.place.kind == "library"
    assert player.page.card.name.full_text == name


def test_a_name_needs_no_article_to_come_first(user):
    do(user, "road")
    assert user.top.windowTitle() == "What the dice say"
