from msgspec import to_builtins
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from archersheet.campaign.library.typed import as_record, lacks_numbers
from archersheet.core.model.effects import Harm, Trigger
from archersheet.ui.forms.editors import Editors
from archersheet.ui.forms.record_dialog import RecordDialog
from tests.ui.cells import click_cell


def new_record(user, kind, fields):
    user.go("Library")
    user.click("New record")
    user.menu(kind)
    for name, text in fields.items():
        user.type(name, text)


def test_a_career_and_a_weapon_are_built_played_and_moved_to_another_campaign(user, tmp_path):
    new_record(user, "Missile weapon", {"Name": "Horn bow", "Short range": "far"})
    assert "Short range: needs a whole number" in user.text
    user.click("Save")
    assert not user.campaign.content.missile_weapons
    for name, text in {
        "Short range": 40,
        "Long range": 80,
        "Effective Strength": 5,
        "Ammunition": "arrow",
    }.items():
        user.type(name, text)
    user.click("Save")
    new_record(
        user, "Career", {"Name": "Horse Archer", "Advance scheme: BS": 20, "Exits": "Targeteer, Astronaut"}
    )
    assert "Exits: there is no career called “Astronaut”" in user.text
    user.type("Exits", "Targeteer")
    user.click("Add to Exit conditions")
    user.type("Exit", "Targeteer")
    user.type("Only these races", "Ent")
    assert "there is no race called “Ent”" in user.text
    user.type("Only these races", "Elf")
    user.click("Add to Skills")
    user.type("Skill, or a choice", "Rapid Fire: Bow")
    user.click("Add to Trappings")
    user.type("Item, or a choice", "Horn bow")
    user.click("Save")
    user.go("Library")
    user.type("Search", "targeteer")
    assert user.controls("Horse Archer")
    assert user.campaign.content.careers[0].conditions_on("targeteer").races == ("elf",)

    user.press("Ctrl+N")
    user.choose("Career", "Horse Archer")
    user.click("Roll one now")
    user.click("Rapid")
    assert [(arrow.band, arrow.damage_bonus) for arrow in user.panel.volley.arrows] == [
        ("point-blank", 7)
    ] * 2
    user.press("F5")
    assert user.arrows() == 18
    rider = user.character
    user.pick_file(tmp_path / "rider.json")
    user.command("export_character")
    user.go("House rules")
    user.click("Snap shots")
    user.pick_file(tmp_path / "pack.json")
    user.command("export_pack")
    user.press("Return")
    content = user.campaign.content

    user.new_campaign("By pack", "WFRP")
    user.command("import_pack")
    assert user.find("What would change").toPlainText().splitlines() == [
        "Adds “Horse Archer” (careers)",
        "Adds “Horn bow” (missile weapons)",
        "Sets “Snap shots” from on to off",
    ]
    user.click("Import")
    assert (user.campaign.content, user.campaign.house_rules) == (content, {"snap_shots": False})
    user.new_campaign("By character", "WFRP")
    user.pick_file(tmp_path / "rider.json")
    user.command("import_character")
    assert (user.character, user.campaign.content) == (rider, content)

    user.go("Library")
    user.type("Search", "horn bow")
    user.click("Remove")
    user.go(rider.name)
    assert user.find("Weapon").currentText() == "Horn bow"
    assert "horn-bow" not in [ware.ref for ware in user.window.session.game.catalogue.wares()]


def test_a_shipped_record_is_corrected_and_put_back(user):
    user.go("The North Downs")
    user.go("Library")
    user.type("Search", "longbow")
    user.click("Edit the record")
    user.type("Damage", "3D6 + 4")
    user.click("Save")
    user.go("Hareth")
    assert "Damage 3d6 + 2" in user.panel.cards.shown[0].accessibleDescription()
    user.go("Library")
    user.click("Undo my changes")
    assert not user.campaign.content.missile_weapons


def test_a_form_gives_back_the_record_that_it_was_given(player):
    session = player.window.session
    for kind in session.campaign.content.kinds().keys() - {"random_tables"}:  # which are edited as text
        records = sorted(session.game.catalogue.records(kind).values(), key=lambda record: len(repr(record)))
        for record in records[:: max(1, (len(records) - 1) // 2)]:
            RecordDialog(player.window, session, kind, to_builtins(record))
            player.settle()
            player.click("Save")
            basis = record.basis if lacks_numbers(record) else "own"
            assert session.game.catalogue.records(kind)[record.id] == replace(record, basis=basis)


def test_every_rule_is_on_the_page_and_the_unverified_can_be_listed(player):
    player.go("House rules")
    player.click("Numbers to check")
    catalogue = player.window.session.game.rules.catalogue
    assert player.page.rows.keys() == catalogue.keys()
    assert {key for key, row in player.page.rows.items() if row.isVisible()} == {
        key for key, rule in catalogue.items() if rule.basis == "unverified"
    }


def add_effect(user, kind, to="Effects"):
    user.click(f"Add to {to}")
    user.menu(kind)


def test_an_own_skill_is_given_effects_in_plain_words_and_they_work(user):
    new_record(user, "Skill", {"Name": "Horse Trading", "What it does": "Knows a nag's worth."})
    add_effect(user, "A bonus")
    user.choose("Applies to", "Bargain")
    user.click("Keep the effect")
    assert "Type how much" in user.top.problem.text()
    user.type("How much", "+20")
    user.type("Only when", "for a horse")
    assert "Bargain +20, for a horse" in user.text
    user.press("Return")
    add_effect(user, "A bonus")
    user.choose("Applies to", "The roll to hit")
    user.type("How much", 5)
    user.type("Only with these weapons", "Any bow, Catapult")
    user.press("Return")
    assert "called “Catapult”" in user.text
    user.press("Escape")
    user.click("Save")
    assert user.find("Where it came from").accessibleDescription() == "Your table's own."

    user.go("Ilse Brandt")
    user.click("Add a skill")
    user.enter("Search", "horse trading")
    click_cell(user, "Horse Trading")
    user.click("Horse Trading +20, for a horse")
    user.roll(51)
    assert "Passed by 0" in user.last_entry


def test_an_effect_can_hold_effects_and_a_spell_is_offered_its_own_first(player):
    new_record(player, "Trait", {"Name": "Thorns"})
    add_effect(player, "Something that happens")
    player.choose("To whom, and when", "To whoever it wounds")
    add_effect(player, "Damage", to="Then")
    player.type("Dice", "2D4")
    player.press("Return")
    assert "To whoever it wounds: 2d4 damage" in player.text
    player.click("Keep the effect")
    player.click("Save")
    assert player.campaign.content.creature_traits[0].effects == (Trigger("wounds", (Harm("2d4"),)),)
    new_record(player, "Spell", {"Name": "Zap"})
    player.click("Add to Effects")
    offered = [each.text() for each in QApplication.activePopupWidget().actions()]
    assert offered[:4] == ["Damage", "Healing", "A condition", "A bonus or penalty"]
    assert len(offered) == len(set(offered)) == 8


def test_each_effect_that_is_shipped_comes_back_from_its_form(player):
    game = player.window.session.game
    records = [
        row for kind in player.campaign.content.kinds() for row in game.catalogue.records(kind).values()
    ]
    effects = [each for record in records for each in getattr(record, "effects", ())]
    unlike = {(type(each), *to_builtins(each), *to_builtins(each).get("when", ())): each for each in effects}
    assert len(unlike) > 5
    for effect in unlike.values():
        editor = Editors(game, type(effect), lambda: None).record(type(effect), to_builtins(effect))
        assert as_record(game, editor.read(), type(effect)) == effect


def test_rules_and_records_are_found_without_their_accents(user):
    for name in ("Zeal", "Épée Lore"):
        new_record(user, "Skill", {"Name": name})
        user.click("Save")
    assert [each.record.name for each in user.page.results.values[:2]] == ["Épée Lore", "Zeal"]
    user.type("Search", "epee")
    assert "Épée Lore" in user.text
    user.go("House rules")
    user.type("Search the rules", "snáp shots")
    assert user.page.rows["snap_shots"].isVisible()
