import pytest
from msgspec.structs import replace
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QLabel

from archersheet.campaign.document import with_body
from archersheet.core.model.character import Item
from archersheet.games.wfrp.character.model import score
from tests.ui.test_making_a_hero import mark, one_page


def award(user, xp):
    user.command("award_xp")
    user.type("XP each", xp)
    user.click("Award")


def answer(user, option):
    user.select(option)
    user.press("Return")


def step_by_step(user):
    user.go("+ New character")
    user.type("Name", "Hero")
    user.click("Step by step…")
    return user.top


def test_a_soldier_goes_through_archer_to_targeteer(user):
    user.seed(1)
    wizard = step_by_step(user)
    answer(user, "Human")
    user.roll(2, "9 8", 20)
    assert user.find("Test Ballistic Skill").shown.value == 40
    user.click("Back")
    user.roll(19)
    for _ in range(2):
        user.click("Roll this step")
    answer(user, "Warrior")
    user.click("Roll this step")
    user.roll(85)
    assert [option.name for option in wizard.options.options] == ["Stay a Soldier", "Archer instead"]
    answer(user, "Stay")
    assert wizard.prompt.text() == "Animal Care: 50% chance"
    user.roll(50)
    user.click("Roll the rest")
    user.click("Finish")
    assert (user.character.name, user.character.starter["bs"]) == ("Hero", 39)
    assert "Soldier, 50%, rolled 50" in [skill.source for skill in user.character.skills]

    award(user, 500)
    user.go("Library")
    user.type("Search", "targeteer")
    assert "Soldier → Archer → Targeteer\n200 XP" in user.text
    user.go("Hero")
    for career, skill in (("Archer", "Accurate Fire"), ("Targeteer", "Specialist Weapon: Longbow")):
        user.click("Advancement")
        user.click(f"{career} 100 XP")
        assert skill in user.text
        user.click("Change career")
        user.click(f"Buy {skill}")
    before = score(user.character, "bs")
    user.click("Buy Ballistic Skill")
    assert ([step.id for step in user.character.careers], user.character.xp) == (
        ["soldier", "archer", "targeteer"],
        0,
    )
    assert score(user.character, "bs") == before + 10


def test_a_lotr_warrior_goes_from_creation_to_spread_shot(user):
    user.go("The North Downs")
    user.seed(1)
    one_page(user, "Middle Man", "Warrior")
    user.choose("Background", "Man of Gondor")
    user.choose("Package", "Bowman")
    mark(user, "Ranged Combat: Bows", 6)
    mark(user, "Accurate")
    user.choose("Missile weapon", "Longbow")
    user.click("Finish")
    user.click("Roll them and finish")
    user.click("Advancement")
    assert "Still needs 8 ranks in Ranged Combat: Bows (now 6)" in user.text
    award(user, 1000)
    user.click("Take an advancement")
    for option in ("Ranged Combat: Bows, rank 7", "Ranged Combat: Bows, rank 8", "Spread Shot"):
        answer(user, option)
    assert (user.character.picks, user.character.xp, "Spread Shot is taken" in user.text) == (1, 0, True)
    user.click("Spread")
    user.press("L")
    assert user.arrows() == 17


def test_new_character_rolls_a_chosen_race_and_career(user):
    user.press("Ctrl+N")
    user.choose("Race", "Dwarf")
    user.choose("Career", "Archer")
    user.click("Roll one now")
    assert user.character.name == "Dwarf Archer"
    assert "Accurate Fire" in user.painted


def test_a_veteran_is_typed_straight_in(user):
    user.press("Ctrl+N")
    user.click("Type in a veteran")
    user.enter("Advances in Ballistic Skill", 70)
    user.click("Add a skill")
    user.enter("Search", "Juggling Geese")
    user.click("Advancement")
    for career in ("Hunter", "Assassin"):
        user.click("Type in careers")
        user.menu("Add a career")
        user.enter("Search", career)
    veteran = user.character
    assert (
        score(veteran, "bs"),
        veteran.skills[0].name,
        [step.id for step in veteran.careers],
        veteran.ledger,
    ) == (95, "Juggling Geese", ["hunter", "assassin"], ())


def test_a_lotr_veteran_is_typed_straight_in(user):
    user.go("The North Downs")
    user.enter("Nimbleness", 14)
    for name in ("Quick-draw", "Captain"):
        user.click("Add an edge, flaw, ability or order")
        user.enter("Search", name)
    user.enter("Swiftness", 7)
    assert (user.find("Defence").text(), user.panel.volley.actions, user.character.picks) == ("14", 1, 0)
    assert user.character.overrides == {"swiftness": 7}


def test_buying_refunding_and_undoing_keep_xp_equal_to_the_ledger(user):
    start = user.campaign
    user.click("Spend XP")
    user.click("Buy Ballistic Skill")
    user.click("Buy Initiative")
    assert "has 40" in user.text
    user.click("Allow anyway")
    assert (user.find("XP").text(), "Allowed anyway" in user.last_entry) == ("−60", True)
    user.click("Refund Ballistic Skill +10")
    user.press("Return")
    assert user.character.xp == -60, "it asks, and Enter is no"
    user.click("Refund Ballistic Skill +10")
    user.click("Refund")
    assert (
        user.find("XP").text(),
        score(user.character, "bs"),
        sum(entry.xp for entry in user.character.ledger),
    ) == ("40", 62, 40)
    user.click("Assassin 100 XP")
    user.click("Allow anyway")
    user.command("show_log")
    user.press(*["Ctrl+Z"] * 4)
    assert user.campaign == start


def test_a_derived_number_is_explained_and_can_be_overridden(user):
    field = user.find("Current Ballistic Skill")
    assert "Starter 32\nAdvances +30\n= 62" in field.accessibleDescription()
    user.enter("Current Ballistic Skill", 80)
    assert (user.panel.volley.arrows[0].needs, "GM override" in user.last_entry) == (90, True)
    user.enter("Current Ballistic Skill", "")
    assert (field.text(), user.character.overrides) == ("62", {})


def test_a_number_still_being_typed_is_kept_on_quitting(user):
    user.type("Fate points", 5)
    user.restart()
    assert user.character.fate == 5


def test_a_characteristic_is_tested_with_the_chance_shown_first(user):
    user.click("Test Toughness")
    user.type("Modifier", 10)
    assert "40%" in user.text
    user.roll(38)
    assert user.last_entry.startswith("Ilse Brandt tests Toughness. Passed by 2")


def test_buying_gear_takes_its_price_and_armour_follows_what_is_worn(user):
    user.click("Gear")
    user.click("+ Add or buy")
    user.type("Search", "pot helmet")
    user.click("Buy")
    assert user.find("Money in GC").text() == "12"
    user.choose("Where Mail shirt is", "Stored")
    assert "220 of" in user.text
    user.click("Sheet")
    assert (user.find("Head armour").text(), user.find("Body armour").text()) == ("1", "0")


def test_after_the_fight_recovers_arrows_and_heals_no_one(user):
    user.roll("99 99 99", "99 99 99")
    user.enter("Wounds left", 4)
    user.command("share_spoils")
    user.click("Share out")
    assert (user.arrows(), user.find("Wounds left").text()) == (17, "4")


def fletch(user, product, roll):
    user.click("Test Fletching")
    user.choose("Make", product)
    user.roll(roll)
    user.click("Close")


def test_a_poor_batch_shows_its_break_chance_and_loses_only_its_own_shot(user):
    fletch(user, "Arrows", 84)
    user.choose("Ammunition", "poor, 50% to break")
    face = user.panel.cards.shown[0].face
    assert (face.risks, face.chance_text) == (["50% that the arrow breaks"], "36%")
    user.roll(50, 51, 99, 51, 99)
    assert [item.quantity for item in user.character.items if item.ref == "arrow"] == [20, 7]
    assert [result.mishap for result in user.campaign.last_volley.results] == ["arrow", "", ""]


def test_a_poor_string_really_breaks_until_it_is_replaced(user):
    fletch(user, "A string", 54)
    user.roll(20)
    assert (user.arrows(), "The string is broken" in user.text) == (20, True)
    fletch(user, "A string", 1)
    assert user.panel.loose_button.isEnabled()


def test_details_notes_and_a_portrait_are_kept(user, tmp_path):
    image = QImage(2000, 1000, QImage.Format.Format_RGB32)
    image.fill(0x336699)
    image.save(str(tmp_path / "face.png"))
    user.click("Notes")
    user.type("Player", "Żaneta")
    user.qtbot.keyClicks(user.find("Spells"), "Glow")
    user.pick_file(tmp_path / "face.png")
    user.click("Choose a portrait")
    user.restart()
    user.click("Notes")
    assert (
        user.character.details["Player"],
        user.character.spells,
        user.find("Portrait").pixmap().isNull(),
    ) == ("Żaneta", "Glow", False)


def test_duplicating_and_deleting_can_be_undone(player):
    start = player.campaign
    player.command("duplicate_character")
    assert player.character.name == start.characters[0].name + " 2"
    for _ in range(len(start.characters) + 1):
        player.command("delete_character")
    assert ("No characters yet" in player.text, player.panel.isVisible()) == (True, False)
    while player.window.session.history.canUndo():
        player.press("Ctrl+Z")
    assert player.campaign == start


def test_the_browser_finds_who_teaches_a_skill_and_says_what_is_assumed(user):
    user.go("Library")
    user.choose("Kind of record", "Careers")
    user.type("Search", "rapid fire")
    names = [each.record.name for each in user.page.results.values]
    assert names == [
        "Archer",
        "Bounty Hunter",
        "Entertainer",
        "Gamekeeper",
        "Hunter",
        "Outlaw Chief",
        "Targeteer",
    ]
    assert "its advances" in user.find("Where it came from").accessibleDescription()


@pytest.mark.parametrize("name", ["<b>Bold</b> & <img src=x>", "W" * 200])
def test_a_name_stays_text_and_does_not_widen_the_window(player, name):
    player.type("Name", name)
    player.press("F5")
    player.go(player.campaign.encounters[0].name)
    assert name in player.text
    marked_up = [
        each for each in player.window.findChildren(QLabel) if each.textFormat() == Qt.TextFormat.RichText
    ]
    assert not any("<img" in each.text() for each in marked_up)
    assert player.window.width() == 1366
    assert "<b>" not in player.window.sidebar.places.item(1).toolTip()


def test_step_by_step_keeps_the_chosen_race_and_career_and_can_be_taken_up_again(user):
    user.seed(1)
    user.press("Ctrl+N")
    user.choose("Race", "Elf")
    user.choose("Career", "Archer")
    user.click("Step by step…")
    user.click("Roll the rest")
    user.press("Escape", "Ctrl+N")
    user.click("Go on with the one you left unfinished")
    user.click("Finish")
    assert user.character.name == "Elf Archer"


def test_taking_back_an_award_that_was_spent_asks_first(user):
    user.click("Advancement")
    user.click("Buy Ballistic Skill")
    user.click("Take back The road to the ferry")
    assert ("has been spent" in user.text, user.character.xp) == (True, 40)


def test_a_number_being_typed_takes_effect_when_another_tab_is_opened(user):
    user.type("Starter Dexterity", 47)
    user.click("Notes")
    assert user.character.starter["dex"] == 47
    assert user.controls("Choose a portrait")


def test_the_arrow_keys_leave_a_scheme_alone_until_there_is_a_career(user):
    user.window.session.edit("No career", lambda c: with_body(c, replace(user.character, careers=())))
    before = user.campaign
    user.find("Scheme Wounds").setFocus()
    user.press("Up")
    assert user.campaign is before


def test_past_careers_are_drawn_as_a_chain(user):
    user.click("Advancement")
    for career in ("Outlaw", "Mercenary Captain"):
        user.click("Type in careers")
        user.menu("Add a career")
        user.enter("Search", career)
    graph = user.find("Entries and exits")
    steps = [each.geometry().translated(graph.chain.pos()) for each in graph.chain.rows]
    assert [round(end.y()) for _, end in graph.links()[:3]] == [each.top() for each in steps[1:]]


def test_a_weapon_has_its_own_ranges_and_can_be_taken_up(user):
    user.click("Weapon: Normal bow")
    user.menu("Change its ranges")
    user.enter("Short range", 30)
    assert (
        [item.numbers for item in user.character.items if item.numbers],
        "GM override" in user.last_entry,
    ) == ([{"short": 30}], True)
    user.click("Weapon: Sword")
    user.menu("Attack with it")
    assert user.panel.scene.attack.arm.name == "Sword"


def test_an_item_keeps_a_note(player):
    player.click("Gear")
    item = player.find("Items").chosen
    player.click(f"Edit {item.name}")
    player.qtbot.keyClicks(player.find("Note"), "From the miller")
    player.click("Change")
    assert player.find("Items").chosen == replace(item, note="From the miller")


def test_the_tracks_and_the_sidebar_follow_wounds_and_weariness(user):
    user.go("The North Downs")
    user.enter("Wounds left", "-25")
    user.click("Weariness: Tired")
    assert user.find("Wound track").accessibleDescription().startswith("Now Injured −3")
    assert (user.character.weariness, "35/60" in user.painted) == (2, True)


def test_a_tip_stays_dismissed(user):
    user.click("Dismiss this tip")
    user.click("Gear")
    user.click("Sheet")
    assert not user.controls("Dismiss this tip")
    user.restart()
    assert not user.controls("Dismiss this tip")
    user.command("show_tips")
    assert user.controls("Dismiss this tip")


def test_dice_typed_in_the_wizard_are_used_by_the_roll_buttons(user):
    wizard = step_by_step(user)
    answer(user, "Human")
    user.roll(2)
    user.type("Your own dice", "10 10")
    user.click("Roll the rest")
    assert wizard.interview.so_far.starter["ws"] == 40


def test_a_veteran_starts_with_the_keys_in_the_first_score(player, game_id):
    player.press("Ctrl+N")
    player.click("Type in a veteran")
    player.press("9", "Tab")
    scores = player.character.starter if game_id == "wfrp" else player.character.attributes
    assert scores["m" if game_id == "wfrp" else "bearing"] == 9


def test_an_overload_shows_at_movement(user):
    assert "Overloaded" not in user.text
    user.page.subject.change(
        "Test",
        lambda body: replace(body, overrides={"m": 5, "carry": 0}, items=(Item("a", "Anvil", enc=117),)),
    )
    user.settle()
    assert "Overloaded, at 117 of 0: Movement −2." in user.text
    assert "M\n3\nwas 5" in user.painted
