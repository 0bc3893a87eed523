import re
import shutil
import subprocess
from itertools import combinations

import pytest
from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtPrintSupport import QPrinter

from archersheet.core.base.records import Refusal
from archersheet.core.model.character import Item, with_entry
from archersheet.core.model.effects import Harm
from archersheet.core.model.magic import Spell
from archersheet.games.lotr.character.advancement import granted
from archersheet.ui.paper import layout, pages

pytestmark = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs poppler's pdftotext")


def read(path, how="-layout"):
    done = subprocess.run(
        ["pdftotext", "-enc", "UTF-8", how, str(path), "-"], capture_output=True, check=True
    )
    return done.stdout.decode()


def pages_of(path):
    return [" ".join(page.split()) for page in read(path).split("\f")[:-1]]


def exported(user, path, size):
    user.pick_file(path)
    user.command("export_pdf")
    user.choose("Paper", size)
    user.click("Export…")
    return pages_of(path)


def printed(user, character, path):
    session = user.window.session
    path.write_bytes(layout.as_pdf(pages.character_sheet(session.game, character, session.path), "Letter"))
    return pages_of(path)


def collisions(path):
    found = []
    for page in read(path, "-bbox").split("<page")[1:]:
        words = []
        for *corners, text in re.findall(r'xMin="(.+?)" yMin="(.+?)" xMax="(.+?)" yMax="(.+?)">(.*?)<', page):
            left, top, right, bottom = map(float, corners)
            spare = (bottom - top) / 4  # a font's box is taller than its letters
            words.append((QRectF(left, top + spare, right - left - 0.2, 2 * spare), text))
        found += [(a, b) for (one, a), (other, b) in combinations(words, 2) if one.intersects(other)]
        found += [text for box, text in words if box.right() > 582]
    return found


@pytest.mark.parametrize(("size", "points"), [("A4", b"595"), ("Letter", b"612")])
def test_the_first_page_holds_what_play_needs(player, game_id, tmp_path, size, points):
    path = tmp_path / "sheet.pdf"
    first = exported(player, path, size)[0]
    own = {"wfrp": ("Profile", "Armour", "56–80", "Fate"), "lotr": ("Attributes", "Dazed −1", "Courage")}
    for wanted in ("Wounds", "Weapons", "Arrow", "Tests", "Observe", "Spread Shot", "Purse", *own[game_id]):
        assert wanted in first
    assert (b"/MediaBox [0 0 " + points in path.read_bytes(), collisions(path)) == (True, [])


def test_a_lotr_sheet_has_its_picks_its_flaws_and_the_damage_of_its_spells(user, tmp_path):
    user.go("The North Downs")
    spell = Spell(id="ember", name="Ember", effects=(Harm("2d6+1", ignores_armour=True),))
    user.window.session.edit("Spell", lambda c: replace(c, content=replace(c.content, spells=(spell,))))
    hero = with_entry(replace(user.character, advancements=7), "A gift", picks=13)
    for edge in ("night-eyed", "arrogant", "hoard"):
        hero = granted(user.window.session.game.book, hero, "edge", edge)
    hero = replace(hero, affairs=replace(hero.affairs, spells=("ember",)))
    path = tmp_path / "sheet.pdf"
    text = "".join(printed(user, hero, path))
    assert re.search(rf"Advancements Picks left [^A-Z]*Hale[ \d]* 7 {hero.picks} ", text)
    assert ("Arrogant (flaw)" in text, "2d6+1 damage" in text, collisions(path)) == (True, True, [])
    assert not re.search("unknown|guess", text)


def test_the_shooting_card_has_the_chances_of_the_panel(user, tmp_path):
    user.press("1")
    chances = " ".join(card.face.chance_text for card in user.panel.cards.shown)
    assert chances in " ".join(exported(user, tmp_path / "sheet.pdf", "A4"))


def test_a_crowded_sheet_keeps_its_first_page_and_every_word(player, tmp_path):
    gear = tuple(Item(f"i{n}", f"Oddment {n} " + "of great length " * (n % 4)) for n in range(150))
    character = replace(
        player.character,
        name="Żółć <i>Ёлка</i> " + "W" * 150,
        items=player.character.items + gear,
        notes="\n".join(f"Line {n}" for n in range(300)) + "\n" + "x" * 3000,
    )
    path = tmp_path / "sheet.pdf"
    first, *rest = printed(player, character, path)
    assert all(wanted in first for wanted in ("Żółć <i>Ёлка</i>", "Spread Shot", "Tests"))
    text = " ".join([first, *rest])
    assert all(f"Oddment {n} " in text for n in range(150))
    assert len(set(re.findall(r"Line \d+", text))) == 300
    assert (sum(map(len, re.findall("xx+", text))), collisions(path)) == (3000, [])


def test_a_fight_is_one_page_with_boxes_for_each_foe(player, tmp_path):
    encounter = player.campaign.encounters[0]
    player.go(encounter.name)
    (page,) = exported(player, tmp_path / "fight.pdf", "Letter")
    assert all(each.body.title in page for each in encounter.combatants if each.body)
    assert ("hidden" in page, collisions(tmp_path / "fight.pdf")) == (True, [])


def test_only_the_pages_asked_for_are_printed(qapp, tmp_path):
    paper = pages.prose("Journal", "", [("One", "\n".join(f"Line {n}" for n in range(230)))])
    printer = QPrinter(QPrinter.PrinterMode.HighResolution)
    printer.setOutputFileName(str(tmp_path / "part.pdf"))
    printer.setFromTo(2, 2)
    layout.print_on(printer, paper)
    (page,) = pages_of(tmp_path / "part.pdf")
    assert "page 2 of 4" in page
    printer.setFromTo(7, 9)
    with pytest.raises(Refusal, match="only 4 pages"):
        layout.print_on(printer, paper)
