"""The one page on which a LotR hero is made, and the first look at a new sheet."""

from functools import partial

import pytest
from msgspec.structs import replace

from archersheet.campaign.journal import log
from archersheet.games.lotr.character.advancement import granted
from archersheet.games.lotr.content.tables import BOWS
from archersheet.ui.games.lotr.creation_lists import Wishes
from tests.painted import watching_text
from tests.ui.screens import flaws


@pytest.fixture
def game_id():
    return "lotr"


def one_page(user, race, order):
    user.go("+ New character")
    user.choose("Race", race)
    user.choose("Order", order)
    user.click("Choose for yourself…")
    return user.top


def row_of(user, name):
    lists = user.top.findChildren(Wishes)
    return next((each, at) for each in lists for at, cell in enumerate(each.cells) if cell.name == name)


def mark(user, name, number=1):
    cells, at = row_of(user, name)
    user.click_at(cells, cells.pip(cells.box_of(at), cells.cells[at].id, number).toPoint())


def left(user):
    return {cell.name: cell.figure for cell in user.find("Picks left").cells}


def test_a_legal_archer_of_ones_own_choosing_takes_at_most_25_actions(player, monkeypatch):
    """A click, a choice from a list and a filled field are one action each. Nothing is rolled."""

    def counted(do, *given, **named):
        player.actions += 1
        do(*given, **named)

    for name in ("choose", "type"):
        monkeypatch.setattr(player, name, partial(counted, getattr(player, name)))
    player.actions = 0
    page = one_page(player, "Sinda", "Warrior")
    dice = player.window.session.rng.getstate()
    player.type("Name", "Tathar")
    player.choose("Background", "Elf of Mirkwood")
    player.choose("Package", "Bowman")
    player.enter("Nimbleness before race", 12)
    player.enter("Vitality before race", 11)
    player.enter("Perception before race", 11)
    for favoured in ("Nimbleness", "Perception", "Swiftness"):
        player.click(f"Favour {favoured}")
    for skill, ranks in (("Ranged Combat: Bows", 6), ("Stealth", 4), ("Language: Sindarin", 6)):
        mark(player, skill, ranks)
    mark(player, "Language: Westron", 6)
    mark(player, "Lore: Elves", 4)
    for taken in ("Accurate", "Quick-draw", "Evasion", "Courage +1"):
        mark(player, taken)
    player.choose("Missile weapon", "Longbow")
    assert set(left(player).values()) == {"done"}, left(player)
    assert not page.making.objections
    player.click("Finish")
    hero = player.character
    assert player.actions <= 25
    assert player.window.session.rng.getstate() == dice
    assert (hero.name, hero.ranks(BOWS), hero.attributes["nimbleness"], hero.picks) == ("Tathar", 6, 14, 0)
    player.press("L")
    assert player.arrows() == 19


def test_a_hero_is_made_by_keys_alone(player):
    player.press("Ctrl+N")
    while player.top.focusWidget().accessibleName() != "Choose for yourself…":
        player.press("Tab")
    player.press("Return", "A")
    for where, keys in (("Skills", "BOWS5"), ("Edges", ["A", "C", "C", "Space"])):
        while player.top.focusWidget().accessibleName() != where:
            player.press("Tab")
        player.press(*keys)
    player.press("Ctrl+Return", "Return")
    assert player.top is player.window
    assert (player.character.ranks(BOWS) >= 5, player.character.taken("accurate")) == (True, 1)


def test_the_page_shows_picks_scores_and_numbers_and_nothing_moves(player):
    page = one_page(player, "Dwarf", "Warrior")
    cells, at = row_of(player, "Accurate")
    assert "Ranged Combat +4" in cells.cells[at].text
    before = [(each.mapTo(page, each.pos()), each.width()) for each in page.findChildren(Wishes)]
    player.enter("Nimbleness before race", 12)
    assert (page.figures["Defence"].text(), left(player)["Attribute points"]) == ("13", "6 left")
    mark(player, "Climb", 4)
    assert (left(player)["Order ranks"], left(player)["Further order ranks"]) == ("12 left", "4 left")
    mark(player, "Climb", 4)
    assert left(player)["Further order ranks"] == "5 left"
    player.choose("Package", "Bowman")
    mark(player, "Spread Shot")
    assert [(each.mapTo(page, each.pos()), each.width()) for each in page.findChildren(Wishes)] == before
    assert not flaws(page)


def test_typed_scores_stay_as_typed(player):
    page = one_page(player, "Middle Man", "Warrior")
    assert page.making.scores["nimbleness"] == 10
    player.enter("Nimbleness before race", 10)
    player.enter("Wits before race", 10)
    assert (page.making.scores["nimbleness"], left(player)["Attribute points"]) == (10, "7 left")


def test_dice_that_the_app_adds_to_ones_own_are_shown(player):
    page = one_page(player, "Dwarf", "Warrior")
    player.choose("Attributes", "By dice")
    player.type("Your rolls of 2d6", "12 11")
    assert "take 9 rolls of 2d6, not 2" in player.text
    player.press("Ctrl+R")
    player.qtbot.waitUntil(lambda: len(page.choices.rolls) > 2)  # Qt shows the button going down first
    assert (page.rolls.text().split()[:2], len(page.rolls.text().split())) == (["12", "11"], 9)
    assert not page.making.objections


def test_one_pool_is_rolled_by_a_click(player):
    one_page(player, "Dwarf", "Warrior")
    before, pools = left(player), player.find("Picks left")
    player.click_at(pools, pools.box_of(list(before).index("Languages and lore")).center().toPoint())
    assert left(player) == before | {"Languages and lore": "done"}


def test_a_forbidden_choice_shows_its_reason_and_is_logged_if_allowed(player):
    page = one_page(player, "Dwarf", "Warrior")
    mark(player, "Spread Shot")
    assert "Spread Shot still needs the Accurate or Bold edge" in player.text
    player.click("Finish")
    player.click("Finish without them")
    player.press("Return")
    assert player.top is page
    player.click("Finish")
    player.click("Finish without them")
    player.click("Allow anyway")
    assert player.character.taken("spread-shot")
    assert "Spread Shot still needs" in log.latest(player.campaign.log).lines[-1]


def test_escape_changes_nothing_and_the_page_can_be_taken_up_again(player):
    before = player.campaign
    one_page(player, "Dwarf", "Warrior")
    player.type("Name", "Nár")
    player.choose("Attributes", "By dice")
    player.type("Your rolls of 2d6", "12, 3 4 5 6 7 8 9 2")
    mark(player, "Climb", 4)
    player.press("Escape")
    assert player.campaign is before
    player.press("Ctrl+N")
    player.click("Go on with the one you left unfinished")
    assert sorted(player.top.making.scores.values()) == [5, 6, 7, 8, 9, 12]
    player.click("Finish")
    player.click("Finish without them")
    assert (player.character.name, player.character.ranks("climb"), player.character.picks) == ("Nár", 4, 5)


def test_skills_start_above_the_fold_with_their_ranks_and_specialties_whole(player):
    player.click("Add a skill")
    player.enter("Search", "Ranged Combat: Thrown")
    session, hero = player.window.session, player.character
    for name in ("Longbow", "Shortbow"):
        hero = granted(session.game.book, hero, "specialty", f"{BOWS}/{name}")
    session.edit("Specialties", lambda campaign: replace(campaign, characters=(hero,)))
    player.settle()
    skills = player.find("Known skills")
    assert skills.mapTo(player.window, skills.rect().topLeft()).y() < player.window.height() / 2
    with watching_text() as written:
        skills.grab()
    texts = [each.text.strip() for each in written]
    assert {"Ranged Combat: Thrown", f"{hero.ranks(BOWS)} ranks", "Longbow", "Shortbow"} <= set(texts)
    assert not [each for each in texts if "…" in each]


@pytest.mark.parametrize("game", ["WFRP", "Lord"])
def test_the_attack_panel_of_a_first_character_says_what_to_do_and_the_tip_is_true(user, game):
    user.new_campaign("New", game)
    user.press("Ctrl+N")
    user.click("Type in a veteran")
    assert ("No target yet" in user.text, "press L" in user.text) == (True, False)
    user.click("Try it on a goblin")
    assert ("No target yet" in user.text, "press L to strike" in user.text) == (False, True)
    user.press("L")
    assert user.panel.report


def test_ctrl_enter_finishes_from_an_attribute_too(player):
    one_page(player, "Sinda", "Warrior")
    player.type("Name", "Tathar")
    player.click("Roll the rest")
    player.find("Nimbleness before race").setFocus()
    player.press("Ctrl+Return")
    assert player.character.name == "Tathar"
