"""What the manual tells people to type, press and open is there."""

import re

import pytest
from PySide6.QtCore import QPoint, QUrl
from PySide6.QtGui import QTextDocument

from archersheet.core.base.resources import MANUAL, RESOURCES
from archersheet.storage import library
from archersheet.storage.library import sample as shipped_sample
from archersheet.ui.menus import MENUS
from tests.ui.fighting import acting, answer, key_in, token
from tests.user import User

PAGES = sorted(MANUAL.glob("*.md"))


def test_every_link_and_every_table_that_is_named_exists():
    for page in PAGES:
        text = page.read_text("utf-8")
        for link in re.findall(r"\]\((\w[^)#:]*)[)#]", text):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
        for name in re.findall(r"`resources/(\S+\.json)`", text):
            assert list(RESOURCES.glob(name.replace("GAME", "wfrp"))), f"{page.name}: {name}"


def test_the_readme_links_to_every_page():
    readme = (MANUAL.parent / "README.md").read_text("utf-8")
    assert [page.name for page in PAGES if f"(docs/{page.name})" not in readme] == []


def test_every_link_to_a_section_finds_its_heading():
    for page in PAGES:
        for name, anchor in re.findall(r"\]\(([\w-]+\.md)?#([^)]+)\)", page.read_text("utf-8")):
            headings = re.findall(r"(?m)^#+ (.+)", (MANUAL / name if name else page).read_text("utf-8"))
            anchors = [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]
            assert anchor in anchors, f"{page.name}: {name}#{anchor}"


def test_no_table_escapes_a_bar_since_qt_would_show_the_backslash():
    assert [page.name for page in PAGES if "\\|" in page.read_text("utf-8")] == []


def test_every_menu_item_that_is_named_is_in_that_menu():
    menus = {
        name.replace("&", ""): [item.text.replace("&", "").rstrip("…") for item in items if item]
        for name, items in MENUS.items()
    }
    named = [
        (menu, item)
        for page in PAGES
        for menu, item in re.findall(r"\*\*(\w+) > (.+?)\*\*", " ".join(page.read_text("utf-8").split()))
        if menu in menus
    ]
    assert named
    assert [(menu, item) for menu, item in named if item not in menus[menu]] == []


@pytest.mark.parametrize("words", ["hit fall 4", "hit poison 2", "hit 3 outright"])
def test_the_box_takes_the_harm_that_h_takes(user, words):
    user.press("Ctrl+K")
    user.enter("Search", words)
    assert user.top.windowTitle() == "I am hit"


def test_the_manual_opens_on_the_first_fight_with_its_pictures(user):
    user.press("F1")
    text = user.find("Manual page")
    names = re.findall(r"\((pictures/.+)\)", (MANUAL / "first-fight.md").read_text("utf-8"))
    assert text.toPlainText().startswith("Your first fight")
    assert {MANUAL / name for name in names} == set(MANUAL.glob("pictures/*"))
    assert all(text.document().resource(QTextDocument.ResourceType.ImageResource, name) for name in names)
    assert text.horizontalScrollBar().maximum() == 0


def test_a_link_goes_to_its_section_and_the_manual_comes_back_there(user):
    user.press("F1")
    user.find("Manual page").anchorClicked.emit(QUrl("gms.md#dice-and-questions"))
    user.press("Escape")
    assert user.top is user.window
    user.press("F1")
    assert user.find("Manual page").cursorForPosition(QPoint(20, 8)).block().text() == "Dice and questions"


@pytest.fixture
def newcomer(qtbot, monkeypatch):
    """On the samples that are shipped, which the manual describes."""
    monkeypatch.setattr(library, "sample", shipped_sample)
    person = User(qtbot, monkeypatch)
    person.start()
    yield person
    person.leave()


def test_the_first_fight_plays_as_the_manual_tells_it(newcomer):
    user = newcomer
    xp = user.campaign.characters[0].xp
    user.go("Ambush at the ford")
    user.seed(6)
    user.press("N")
    assert acting(user) == "Maelis"
    user.click_at(user.page.field, token(user, "Goblin 1"))
    assert "Needs 30 or less" in user.painted
    key_in(user, "23")
    assert "Maelis's d6 for the damage" in user.text
    key_in(user, "4")
    assert "Goblin 1, 20.6 yards. Hit in the right arm: 5 wounds; 2 left" in user.last_entry
    user.press("Ctrl+Z")
    assert "20 arrows left" in user.text
    assert "2 of 7 wounds" not in user.text
    user.press("Ctrl+Y", "K", "L")
    assert user.last_entry.startswith("Odo Tanner shoots")
    user.press("K", "B", "L")
    assert user.last_entry.startswith("Ilse Brandt shoots")
    assert "Rapid Fire" in user.last_entry
    user.press("K", "U")
    assert user.last_entry.startswith("Brunna Kessel moves")
    user.press("K")
    for _ in range(200):
        answer(user)
        if user.controls("End the fight"):
            break
        user.press("Y")
    user.click("End the fight")
    user.click("Share out")
    assert user.campaign.characters[0].xp > xp
