"""Choosing, importing and drawing a ground in the real window."""

import base64
import shutil
from collections import Counter
from itertools import combinations

import pytest
from PySide6.QtCore import QBuffer
from PySide6.QtGui import QColor, QContextMenuEvent, QImage
from PySide6.QtWidgets import QApplication

from archersheet.campaign.document import PARTY, encounter_of
from archersheet.campaign.fight import grounds
from archersheet.campaign.fight.table import Table
from archersheet.campaign.players.sight import Sight
from archersheet.core.ground.pieces import kinds
from archersheet.ui.encounter import tokens
from archersheet.ui.ground import importing
from archersheet.ui.ground.looks import looks
from archersheet.ui.ground.tools import OTHERS
from tests.small_maps import dungeon, universal, written
from tests.ui.fighting import enter, fighter, token
from tests.ui.test_paper import exported
from tests.ui.test_safekeeping import drop


def fight(user):
    return encounter_of(user.campaign, user.page.encounter_id)


def counts(user):
    return Counter(each.kind for each in fight(user).pieces)


def only(user, kind):
    (piece,) = (each for each in fight(user).pieces if each.kind == kind)
    return piece


def at(user, x, y):
    return user.page.field.view.spot((x, y)).toPoint()


def click(user, x, y):
    user.click_at(user.find("Drawing board"), at(user, x, y))


def drag(user, start, end):
    user.actions += 1
    user.drag(user.find("Drawing board"), at(user, *start), at(user, *end))


def draw_an_inn(user):
    user.click("Draw")
    drag(user, (-8, -4), (2, 4))
    drag(user, (2, -4), (8, 4))
    for tool, places in (("Door", [(2, 1)]), ("Window", [(-4, -4), (5, 4)]), ("Table", [(-4, 0), (5, -1)])):
        user.click(tool)
        for place in places:
            click(user, *place)


@pytest.fixture
def blank(user):
    """A new encounter."""
    user.press("Ctrl+Shift+E")
    return user


def picture_in_base64(kind):
    image, buffer = QImage(80, 48, QImage.Format.Format_RGB32), QBuffer()
    image.fill(QColor("magenta"))
    assert image.save(buffer, kind)
    return base64.b64encode(buffer.data().data()).decode()


def shows_the_picture(user, x, y):
    colour = user.page.field.grab().toImage().pixelColor(at(user, x, y))
    return colour.green() < 60 and colour.red() > 200


def test_a_ready_ground_takes_two_actions_and_everyone_can_reach_everyone(player):
    enter(player)
    for ready in grounds.ready_grounds().values():
        before = player.actions
        player.click("Ground")
        player.menu(ready.name)
        assert (player.actions - before, fight(player).pieces) == (2, ready.pieces)
        ground = Table(player.campaign, fight(player).id).ground
        places = [complex(*each.place) for each in fight(player).combatants]
        assert all(ground.way(places[0], place) for place in places[1:])
        assert min(abs(one - other) for one, other in combinations(places, 2)) > 2


def test_those_who_come_later_start_at_their_sides_place(blank):
    blank.click("Ground")
    blank.menu("A cellar")
    blank.press("P", "F")
    blank.type("Search", "goblin")
    assert not blank.controls("Yards from the party")
    blank.enter("How many", 5)
    assert {each.side for each in fight(blank).combatants} == {PARTY, "Foes"}
    for each in fight(blank).combatants:
        assert abs(complex(*each.place) - grounds.start_of(fight(blank).pieces, each.side)) < 4


def test_the_players_see_nothing_of_the_cellars_store_until_a_hero_is_in_it(user):
    enter(user)
    user.click("Ground")
    user.menu("A cellar")
    hero, foe = fight(user).combatants[0].id, fight(user).combatants[4].id

    def seen_with_one_inside(key):
        user.page._move(key, (26, 13))
        sight = Sight(user.campaign, fight(user))
        assert not any(each.sort.private or each.state == "secret" for each in sight.pieces)
        return foe in sight.fighters, any(
            x > 24.1 and y > 10 for each in sight.pieces[1:] for x, y in each.points
        )

    assert (seen_with_one_inside(foe), seen_with_one_inside(hero)) == ((False, False), (True, True))


def test_a_two_room_inn_takes_at_most_15_actions(blank):
    before = blank.actions
    draw_an_inn(blank)
    blank.click("Done drawing")
    assert blank.actions - before <= 15
    assert counts(blank) == {"floor": 2, "wall": 10, "door": 1, "window": 2, "table": 2}
    ground = Table(blank.campaign, fight(blank).id).ground
    assert (ground.sees(-4 - 6j, -4 - 2j), ground.sees(1j, 4 + 1j)) == (True, False)
    assert ground.way(1j, 4 + 1j).yards == pytest.approx(4)


def test_a_door_is_moved_along_its_wall_changed_and_deleted_with_undo(blank):
    draw_an_inn(blank)
    drawn = fight(blank).pieces
    blank.click("Select")
    drag(blank, (2, 1), (2.4, -2))
    ground = Table(blank.campaign, fight(blank).id).ground
    assert (counts(blank)["wall"], ground.way(-2j, 4 - 2j).yards) == (10, pytest.approx(4))
    assert ground.way(1j, 4 + 1j).yards > 5
    blank.click("Change the piece")
    blank.menu("Locked")
    assert only(blank, "door").state == "locked"
    blank.press("Delete")
    assert not counts(blank)["door"]
    blank.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert fight(blank).pieces == drawn


def test_a_room_is_deleted_with_what_is_in_it_but_for_the_wall_that_it_shares(blank):
    draw_an_inn(blank)
    blank.click("Select")
    click(blank, 5, 2)
    blank.press("Delete")
    assert counts(blank) == {"floor": 1, "wall": 6, "door": 1, "window": 1, "table": 1}


def test_the_keys_alone_draw_move_and_change(blank):
    blank.press("Shift+D", "Return", "Shift+Right", "Shift+Down", "Return")
    assert only(blank, "floor").points == ((0, 0), (5, 0), (5, 5), (0, 5))
    blank.press("4", "Up", "Up", "Return", "PgDown", "Up")
    assert sorted(only(blank, "door").points) == [(5, 1.25), (5, 2.75)]
    blank.press("Return")
    blank.menu("Make it")
    blank.qtbot.waitUntil(lambda: QApplication.activePopupWidget().title() == "Make it")
    blank.menu("Window")
    assert counts(blank) == {"floor": 1, "wall": 5, "window": 1}
    blank.press("Escape", "Escape")
    assert not blank.controls("Drawing board")


def test_every_other_tool_makes_its_piece_and_every_kind_has_a_look(blank):
    blank.click("Draw")
    for tool in OTHERS:
        blank.click("Other pieces")
        blank.menu(tool.name)
        drag(blank, (-6, -3), (3, 2))
        assert counts(blank)[tool.kind] == 1
    assert kinds().keys() - {each.id for each in looks()} == {"rim", "note"}


def test_a_right_click_opens_both_leaves_of_a_double_door(user, tmp_path):
    leaves = [{"bounds": [{"x": 15, "y": y}, {"x": 15, "y": y + 0.5}]} for y in (23, 23.5)]
    drop(user, written(tmp_path / "hall.uvtt", universal(portals=leaves)))
    user.press("Return")
    field, spot = user.page.field, at(user, 25 / 3, 5.4)
    QApplication.sendEvent(field, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, spot))
    user.menu("Open")
    assert [each.state for each in fight(user).pieces if each.kind == "door"] == ["open", "open"]


@pytest.mark.parametrize("kind", ["png", "webp", "jpg"])
def test_a_dropped_map_fills_its_squares_and_holds_the_fighters(user, tmp_path, kind):
    enter(user)
    drop(user, written(tmp_path / "inn.DD2VTT", universal(image=picture_in_base64(kind))))
    user.enter("A square is", 12)
    assert [shows_the_picture(user, *each) for each in ((1, 1), (39, 23), (41, 12))] == [True, True, False]
    assert all(4 < x < 36 and 4 < y < 20 for x, y in (each.place for each in fight(user).combatants))


@pytest.mark.parametrize(
    ("image", "words"),
    [("C:\\maps\\inn.png", "only names another file"), ("AAAA", "cannot be read"), ("A" * 4000, "the limit")],
    ids=["path", "damaged", "large"],
)
def test_a_picture_that_cannot_be_had_is_left_out_with_a_word(user, tmp_path, monkeypatch, image, words):
    monkeypatch.setattr(importing, "LARGEST_PICTURE", 1000)
    drop(user, written(tmp_path / "inn.dd2vtt", universal(image=image)))
    assert words in user.text
    user.press("Return")
    assert (fight(user).name, fight(user).background, counts(user)["wall"]) == ("inn", "", 7)


def test_a_dungeons_notes_are_the_gms_alone(user, tmp_path):
    user.pick_file(written(tmp_path / "vault.json", dungeon()))
    user.command("import_map")
    user.press("Return", "P")
    assert (fight(user).name, fight(user).read_aloud) == ("The Damp Vault", "")
    assert fight(user).notes == "It is damp.\n1. A key lies under the altar."
    assert (counts(user)["note"], any(each.name for each in Sight(user.campaign, fight(user)).pieces)) == (
        1,
        False,
    )


def test_a_damaged_map_changes_nothing(user, tmp_path):
    enter(user)
    before, path = user.campaign, written(tmp_path / "inn.dd2vtt", universal())
    path.write_bytes(path.read_bytes()[:-40])
    drop(user, path)
    assert ("cut off" in user.text, user.campaign) == (True, before)


def test_moving_a_token_does_not_paint_the_ground_again(user, monkeypatch):
    field = enter(user).field
    user.click("Ground")
    user.menu("An inn")
    painted = []
    monkeypatch.setattr(tokens, "paint_ground", lambda *given, **_: painted.append(given))
    user.drag(field, token(user, "Ilse Brandt"), at(user, 12, 7))
    assert (fighter(user, "Ilse Brandt").place, painted) == (pytest.approx(12 + 7j, abs=0.2), [])
    user.click("Zoom in")
    assert len(painted) == 1


def test_the_fights_pdf_has_its_ground_with_the_gms_secrets(user, tmp_path):
    enter(user)
    user.click("Ground")
    user.menu("A cellar")
    if not shutil.which("pdftotext"):
        pytest.skip("needs poppler's pdftotext")
    first, *_ = exported(user, tmp_path / "fight.pdf", "A4")
    assert all(words in first for words in ("secret", "Smugglers' store", "5 yards", "G1"))


def test_the_first_tip_gives_way_to_the_drawing_tools(player):
    player.go(player.campaign.encounters[0].name)
    assert "N starts" in player.text
    player.click("Draw")
    door = player.find("Door")
    assert player.window.childAt(door.mapTo(player.window, door.rect().center())) is door
    player.click("Done drawing")
    assert "N starts" in player.text
