"""The Library: finding records, typing and pasting them from the book, and checking them."""

from PySide6.QtWidgets import QApplication, QLineEdit

from archersheet.campaign import own_content
from archersheet.games.lotr.character.model import defence, reaction, track
from tests.ui.screens import flaws
from tests.ui.test_own_rules import new_record


def listed(user):
    return [each.record.name for each in user.page.results.values]


def card(user):
    return user.find("Facts").accessibleDescription()


def test_an_archer_is_found_by_his_bow_and_sent_to_a_new_encounter(player, game_id):
    archer = {"wfrp": "Bandit", "lotr": "Brigand"}[game_id]
    player.go("Library")
    player.type("Search", "archer")
    assert archer in listed(player)
    assert "Troll" not in listed(player)
    player.type("Search", "xyzzy")
    assert "Nothing here matches “xyzzy”." in player.painted
    player.enter("Search", archer)
    player.menu("A new encounter")
    player.press("Return")
    assert [each.body.kin[0] for each in player.campaign.encounters[-1].combatants if each.body] == [
        archer.lower()
    ]

    player.command("add_foes")
    player.type("Search", f"archer {archer}")
    assert "bow: " in card(player)
    assert {"wfrp": "Fel ", "lotr": "Health "}[game_id] in card(player)
    assert not flaws(player.top)
    assert not player.controls("Where it came from")
    player.type("Search", "xyzzy")
    assert "Nothing matches “xyzzy”." in player.painted


def test_see_also_leads_from_a_foe_to_its_weapon_and_back(user):
    user.go("Library")
    user.type("Search", "bandit")
    user.find("See also", type(user.page.related)).setFocus()
    user.press("Return")
    assert user.page.card.name.full_text == "Normal bow"
    assert ("Has it", "Bandit") in [(why, each.record.name) for why, each in user.page.related.values]


def test_a_speciality_is_found_by_its_skill(user):
    user.go("Library")
    user.type("Search", "entertainer fire eating")
    user.choose("Speciality", "Fire")
    assert "fire-eating" in [
        skill for grant in user.find("Skills of this career").values for skill in grant.one_of
    ]


def test_the_shop_shows_the_numbers_of_what_is_chosen(player, game_id):
    player.click("Gear")
    player.click("+ Add or buy")
    player.type("Search", "long bow")
    assert {"wfrp": "Encumbrance 90", "lotr": "Damage 2d6"}[game_id] in card(player)


def test_the_party_shows_every_score_and_skill(user):
    user.go("The party")
    cells = user.page.table.cells
    column = {each.title: cells.cell(cells.index(place, 0)).text for place, each in enumerate(cells.headings)}
    assert len(column["Profile"].split(", ")) == 14
    assert user.campaign.characters[0].skills[0].name in column["Skills"]


def test_a_spells_form_has_only_its_own_games_fields(player, game_id):
    new_record(player, "Spell", {})
    fields = {each.accessibleName() for each in player.top.findChildren(QLineEdit)}
    own = {
        "wfrp": {"Magic points", "Level", "Ingredient"},
        "lotr": {"Weariness target number", "Cost in picks", "Casting time"},
    }
    assert fields & (own["wfrp"] | own["lotr"]) == own[game_id]


def test_enter_goes_on_to_the_next_spell_and_a_known_name_is_corrected(user):
    user.go("The North Downs")
    new_record(user, "Spell", {"Name": "Veil", "Weariness target number": 9, "Cost in picks": 2})
    assert user.find("Name").completer().model().rowCount() == 65
    user.enter("Casting time", "2 Actions")
    user.type("Name", "lightning")
    user.press("Tab")
    user.type("Weariness target number", 12)
    user.type("Range in yards", "50 yards")
    user.enter("Damage", "4D6")
    assert user.find("Name").text() == ""
    user.press("Return")
    assert user.top is user.window
    veil, lightning = user.campaign.content.spells
    assert (veil.cost, veil.picks, veil.actions) == (9, 2, 2)
    assert (lightning.id, lightning.cost, lightning.effects[0].dice) == ("lightning", 12, "4d6")
    assert (len(lightning.effects), lightning.is_unchecked) == (1, False)


def test_a_spell_keeps_its_mark_while_it_lacks_numbers(user):
    user.go("The North Downs")
    user.go("Library")
    user.type("Search", "lightning")
    assert not user.controls("It matches my book")
    user.press("Return")
    user.enter("Cost in picks", 2)
    assert user.campaign.content.spells[0].is_unchecked


def test_a_lotr_foes_numbers_follow_from_its_attributes_and_skills(user):
    user.go("The North Downs")
    scores = {"Nimbleness": 12, "Strength": 10, "Vitality": 9, "Perception": 6}
    new_record(
        user, "Foe", {"Name": "Tracker", **{f"Attributes: {key}": each for key, each in scores.items()}}
    )
    user.type("Skills", "armed combat +5, Track 6")
    user.type("Traits and edges", "Nite-eyed")
    assert "there is no trait called “Nite-eyed”. Did you mean Night-eyed?" in user.text
    user.type("Traits and edges", "Night-eyed, tough hide")
    user.type("Wisdom", -1)
    user.click("Add to Attacks")
    user.type("Weapon", "scimitar")
    assert "Scimitar: +8 to hit" in card(user)
    user.click("Save")
    game = user.window.session.game
    body = game.catalogue.foe(user.campaign.content.foes[0])
    assert (defence(game.book, body).value, track(game.book, body).health) == (13, 11)
    assert [reaction(game.book, body, key).value for key in ("swiftness", "wisdom")] == [3, -1]
    assert ([each.id for each in body.traits], body.creature_traits) == (["night-eyed"], ("tough-hide",))


def test_rows_are_previewed_and_a_column_can_be_named(player, game_id):
    price = {"wfrp": ("2/6", 30), "lotr": ("2 sp", 200)}[game_id]
    QApplication.clipboard().setText(f"Market\nITEM;Outlay\nEel pie;{price[0]}\nGold harp;priceless")
    player.go("Library")
    player.click("Paste")
    player.menu("Rows")
    player.choose("These are", "Goods")
    player.choose("Column 2", "Price")
    assert [bool(each.record) for each in player.top.preview.values] == [False, False, True, False]
    assert player.find("Add the rows").text() == "Add 1, leave out 3"
    assert not flaws(player.top)
    player.click("Add the rows")
    assert [(each.name, each.price) for each in player.campaign.content.goods] == [("Eel pie", price[1])]
    assert player.page.card.name.full_text == "Eel pie"


def test_the_partys_numbers_are_checked_first_and_lose_their_mark(player):
    player.go("Library")
    player.click("Numbers to check")
    first, second, third = player.page.results.values[:3]
    game = player.window.session.game
    used = {
        key.partition(":")[0]
        for each in player.campaign.characters
        for key in game.catalogue.references(each)
    }
    assert {first.record.id, second.record.id} <= used
    assert player.find("Where it came from").is_unchecked
    player.click("It matches my book")
    assert player.page.results.chosen.key == second.key
    player.click("Edit the record")
    player.press("Return")
    assert player.top.card.name.full_text == third.record.name
    player.press("Escape")
    records = player.window.session.game.catalogue.records
    assert not any(records(each.kind)[each.record.id].is_unchecked for each in (first, second))

    rule, *rest = own_content.unchecked_rules(player.campaign)
    player.click(f"{len(rest) + 1} more under House rules")
    player.click(f"{game.rules.catalogue[rule].name} matches my book")
    assert own_content.unchecked_rules(player.campaign) == rest
    assert not player.page.rows[rule].mark.is_unchecked
    player.press("Ctrl+K")
    player.type("Search", game.rules.catalogue[rule].name)
    assert "(your table has checked it)" in player.text
