"""The fight page: its map, fog, ways and places to stand."""

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QPoint
from PySide6.QtGui import QColor, QPixmap
from PySide6.QtTest import QTest

from archersheet.campaign.document import with_body, with_encounter
from archersheet.campaign.fight import encounters
from archersheet.core.base.wording import calling_name
from archersheet.ui.encounter import map as map_module
from archersheet.ui.encounter.tokens import initials
from archersheet.ui.widgets import theme
from tests.campaign.test_fog import BACK_DOOR, HOUSE, INSIDE, OUTSIDE, TABLE, Scene
from tests.ground.test_sight_and_ways import box
from tests.ui.fighting import add_foes, brawl, enter, fighter, key_in, token, until
from tests.user import LEFT


@pytest.fixture
def house(player, game_id):
    """The hero acts, outside a house with two foes in it."""
    scene = Scene(game_id)
    fight = replace(scene.campaign.encounters[0], name=player.campaign.encounters[0].name)
    player.window.session.edit("A house", lambda campaign: with_encounter(campaign, fight))
    enter(player)
    until(player, player.page.table.body(scene.hero).name)
    return scene


def put(user, who, place):
    user.page.edit("Put", lambda campaign: encounters.place(campaign, user.page.encounter_id, who, place))
    user.settle()


def colour_at(field, place):
    return field.grab().toImage().pixelColor(field.view.spot(place).toPoint())


def held_over(user, who, place):
    """The words on the map while a token is dragged there."""
    field = user.page.field
    start = field.view.spot(field.tokens[who].place).toPoint()
    QTest.mousePress(field, LEFT, pos=start)
    QTest.mouseMove(field, field.view.spot(place).toPoint())
    words = user.painted
    QTest.mouseRelease(field, LEFT, pos=start)
    return words


@pytest.fixture(params=[(1920, 1080, 115, 0.4), (1366, 768, 100, 0.3)], ids=["large", "small"])
def screen(request, monkeypatch):
    """A large screen draws larger."""
    with monkeypatch.context() as patch:
        patch.setattr(theme, "_zoom", lambda: request.param[2] / 100)
        yield request.param
    theme.apply()


def test_the_map_has_its_share_of_the_window_and_the_order_lists_fourteen(qapp, screen, player):
    width, height, zoom, share = screen
    player.window.resize(width, height)
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc", 14 - len(player.campaign.characters))
    page = player.page
    for _ in ("before the fight", "in it"):
        assert (*player.window.size().toTuple(), theme.px(100)) == (width, height, zoom)
        assert page.field.width() * page.field.height() >= share * width * height
        assert (len(page.roster.places), page.roster.verticalScrollBar().maximum()) == (14, 0)
        player.press("N")


def test_the_players_picture_is_blank_then_clear_then_dim(player, house, monkeypatch):
    red = QPixmap(8, 8)
    red.fill(QColor("red"))
    monkeypatch.setattr(map_module, "picture", lambda *_: red)
    player.command("players_window")
    field, blank = player.page.players.window.view.field, QColor(theme.colours.side)
    assert (colour_at(field, (3, 5)), colour_at(field, (-2, 2))) == (blank, QColor("red"))
    put(player, house.hero, INSIDE)
    assert colour_at(field, (3, 5)) == QColor("red")
    put(player, house.hero, OUTSIDE)
    assert blank.red() < colour_at(field, (3, 5)).red() < 200


def test_nothing_in_an_unseen_room_changes_a_pixel_for_the_players(player, house):
    player.command("players_window")
    window = player.page.players.window
    before = window.grab().toImage()
    others = (
        *HOUSE[:3],
        replace(BACK_DOOR, state="open"),
        box("wall", 8 + 2j, 30 + 9j),
        box("pit", 1j + 1, 3 + 3j),
    )
    player.page.change("Rebuild", pieces=others)
    put(player, house.foes[0], (2, 7))
    assert window.grab().toImage() == before


def test_one_key_shows_the_gm_the_players_map_and_the_fog_can_be_turned_off(player, house):
    field = player.page.field
    shaded = colour_at(field, (8, 5))
    assert shaded.lightness() < colour_at(field, (-2, 2)).lightness()
    player.press(player.page.ground.as_players.key)
    assert ([*field.tokens], TABLE in field.scenery.pieces) == ([house.hero], False)
    assert "into the unknown" in held_over(player, house.hero, (3, 5))
    player.click("Ground")
    player.menu("Walls hide")
    assert len(field.tokens) == 3


def test_a_dragged_token_shows_its_way_round_its_cost_and_its_paces(player, house):
    pace = player.page.stage[house.hero].stats.paces[0].name
    assert f"{pace}," not in player.painted
    words = held_over(player, house.hero, (3, -1))
    yards = next(float(line.split()[0]) for line in words.splitlines() if " yards, " in line)
    assert (yards > 9, f"{pace}," in words) == (True, True)  # it is 8.5 through the wall


def test_a_number_or_a_click_goes_to_a_place_to_stand(player):
    enter(player)
    player.click("Ground")
    player.menu("An inn")
    name, page = player.campaign.characters[0].name, player.page
    until(player, name)
    start = fighter(player, name).place
    player.press("Shift+W", "Escape")
    assert (page.stands.isVisible(), page.field.ways, player.panel.advice.isVisible()) == (False, [], True)
    for go in (
        lambda: player.press("1"),
        lambda: player.click_at(page.stands, page.stands.row_box(0).center().toPoint()),
        lambda: player.click_at(page.field, page.field.number_box(page.field.ways[0]).center().toPoint()),
    ):
        player.click("Where to stand")
        best = page.stands.stands[0]
        assert best.title in player.painted
        go()
        assert (fighter(player, name).place, page.stands.isVisible()) == (best.place, False)
        player.press("Ctrl+Z")
        assert fighter(player, name).place == start


def test_a_digit_that_numbers_no_place_to_stand_begins_a_die(user):
    page = enter(user)
    until(user, user.campaign.characters[0].name)
    user.press("Shift+W")
    first = len(page.stands.stands)
    key_in(user, f"{first}2")
    assert not page.stands.isVisible()
    assert f"Dice so far: {first}2" in user.text


def test_the_fallen_are_folded_away(user):
    brawl(user, "The app rolls")
    roster, page = user.page.roster, user.page
    for each in [each for each in page.table.combatants.values() if each.body and each.id != page.acting_id][
        :3
    ]:
        page.edit("Dies", lambda c, each=each: with_body(c, replace(each.body, dead=True), page.encounter_id))
    user.settle()
    assert (len(roster.places), "Show 3 out of the fight" in user.painted) == (12, True)
    user.click_row(roster, 11)
    assert len(roster.places) == 15


def test_whoever_acts_is_brought_into_view(user):
    field = enter(user).field
    user.press("N")
    field.zoom(6, field.rect().topRight().toPointF())
    until(user, "Ilse Brandt")
    assert field.rect().adjusted(30, 30, -30, -30).contains(token(user, "Ilse Brandt"))


def test_the_fights_buttons_and_map_keep_their_places_from_turn_to_turn(player):
    page = enter(player)
    player.press("N")
    parts, found = (page.play_foes, page.next_turn, page.more, page.field, page.roster), set()
    for _ in range(6):
        player.click("Next turn")
        found.add(tuple((each.mapToGlobal(QPoint()).toTuple(), each.size().toTuple()) for each in parts))
    assert len(found) == 1


def test_tokens_skip_titles_and_differ():
    names = ("Sir Bertold", "Sister Berta", "Sigrid", "Sigmund Roth", "Great Wolf 2", "Goblin 1", "Ghoul 1")
    assert initials(names) == ["Be", "Br", "Si", "SR", "GW2", "G1", "Gh1"]
    assert len(set(initials(("Orc",) * 30))) == 30
    assert [calling_name(each) for each in ("Sister Berta", "Sir", "")] == ["Berta", "Sir", "?"]
