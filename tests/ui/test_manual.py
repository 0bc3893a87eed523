"""What the manual tells people to type, press and open is there."""

import re

import pytest

from archersheet.core.base.resources import MANUAL, RESOURCES
from archersheet.ui.menus import MENUS

PAGES = sorted(MANUAL.glob("*.md"))


def test_every_link_and_every_table_that_is_named_exists():
    for page in PAGES:
        text = page.read_text("utf-8")
        for link in re.findall(r"\]\((\w[^)#:]*)[)#]", text):
            assert (page.parent / link).exists(), f"{page.name}: {link}"
        for name in re.findall(r"`resources/(\S+\.json)`", text):
            assert list(RESOURCES.glob(name.replace("GAME", "wfrp"))), f"{page.name}: {name}"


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
