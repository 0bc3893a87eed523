"""Wrong results that were once a key or two away, replayed in the window."""

from tests.ui.test_paper import exported
from tests.ui.test_paper import pytestmark as needs_pdftotext
from tests.ui.test_pasting import paste
from tests.ui.test_tests import change


@needs_pdftotext
def test_an_unskilled_weapon_has_one_chance_on_the_sheet_the_panel_and_paper(user, tmp_path):
    user.command("shop")
    user.enter("Search", "flail")
    user.enter("Distance to Goblin in yards", 1)
    user.choose("Weapon", "Flail")
    assert [card.face.chance_text for card in user.panel.cards.shown] == ["1%"]
    assert "1% to hit (unskilled)" in user.text + user.painted
    paper = " ".join(exported(user, tmp_path / "sheet.pdf", "A4"))
    assert "1% to hit (unskilled)" in paper


def test_a_refund_asks_first_and_enter_declines(player):
    player.press("X", "Return")
    before = player.campaign
    player.click("Advancement")
    player.find("Awards and purchases").setFocus()
    player.press("Return")
    assert player.top.windowTitle() == "Take back"
    player.press("Return")
    assert (player.top, player.campaign is before) == (player.window, True)


def test_a_line_break_in_a_csv_header_shifts_no_value(user):
    header = 'Name,"Number\nappearing",M,WS,BS,S,T,W,I,A,Dex,Ld,Int,Cl,WP,Fel,Notes\n'
    paste(user, header + "Wreck diver,6,4,36,28,3,4,7,30,1,26,33,25,38,27,22,\n")
    user.click("Add as foes")
    (diver,) = user.campaign.content.foes
    assert list(diver.profile.values()) == [4, 36, 28, 3, 4, 7, 30, 1, 26, 33, 25, 38, 27, 22]


def test_the_list_of_foes_is_sorted_as_people_sort(user):
    names = ["Éclaireur", "Guard 2", "Guard 10", "Łowca", "Zombie"]
    rows = "".join(f"{name},4,36,28,3,4,7,30,1,26,33,25,38,27,22\n" for name in names[-2::-1])
    paste(user, "Name,M,WS,BS,S,T,W,I,A,Dex,Ld,Int,Cl,WP,Fel\n" + rows)
    user.press("Return", "Ctrl+Shift+E", "F")
    assert [each.name for each in user.top.results.options if each.name in names] == names


def test_a_hasty_healing_does_not_raise_the_dead(player):
    change(player, dead=True)
    player.command("heal")
    player.press("Return")
    assert player.character.dead
    player.click("Bring the dead back to life")
    player.click("Heal")
    assert not player.character.dead


def test_an_attribute_past_its_cap_needs_the_gm(user):
    user.go("The North Downs")
    change(user, attributes={**user.character.attributes, "nimbleness": 12})
    user.enter("XP", 9000)
    user.click("Advancement")
    user.click("Take an advancement")
    user.type("Search", "nimbleness")
    user.click("Buy with picks")
    assert "stops at 12" in user.text
    user.press("Return")
    assert user.character.attributes["nimbleness"] == 12
