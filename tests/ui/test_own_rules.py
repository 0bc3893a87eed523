from msgspec import to_builtins
from msgspec.structs import replace
from PySide6.QtWidgets import QApplication

from archersheet.ui.rules.record_dialog import RecordDialog

ROWS = (
    "Name,M,WS,BS,S,T,W,I,A,Dex,Ld,Int,Cl,WP,Fel\nRat,5,27,0,2-3,3,4,35,1,11,12,13,14,15,16\n"
    "Owl,2,41,9,3,2,6,55,2,21,22,23,24,25,26\n"
)


def new_record(user, kind, fields):
    user.go("Own content")
    user.choose("Kind of record", kind)
    user.click("New record")
    for name, text in fields.items():
        user.type(name, text)


def test_a_career_and_a_weapon_are_built_played_and_moved_to_another_campaign(user, tmp_path):
    new_record(user, "Missile weapons", {"Name": "Horn bow", "Short range": "far"})
    assert ("Short range: needs a whole number" in user.text, user.find("Save").isEnabled()) == (True, False)
    for name, text in {"Short range": 40, "Long range": 80, "ES": 5, "Ammunition": "arrow"}.items():
        user.type(name, text)
    user.click("Save")
    new_record(
        user, "Careers", {"Name": "Horse Archer", "Advance scheme: BS": 20, "Exits": "Targeteer, Astronaut"}
    )
    assert "`astronaut` is not among the careers" in user.text
    user.type("Exits", "Targeteer")
    user.click("Add to Exit conditions")
    user.type("Exit", "Targeteer")
    user.type("Only these races", "Ent")
    assert "`ent` is not among the races" in user.text
    user.type("Only these races", "Elf")
    user.click("Add to Skills")
    user.type("Skill, or a choice", "Rapid Fire: Bow")
    user.click("Add to Trappings")
    user.type("Item, or a choice", "Horn bow")
    user.click("Save")
    user.go("Careers")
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

    user.go("Own content")
    user.choose("Kind of record", "Missile weapons")
    user.click("Remove")
    user.go(rider.name)
    assert user.find("Weapon").currentText() == "Horn bow"
    assert "horn-bow" not in [ware.ref for ware in user.window.session.game.catalogue.wares()]


def test_a_shipped_record_is_corrected_and_put_back(user):
    user.go("The North Downs")
    user.go("Own content")
    user.choose("Kind of record", "Missile weapons")
    user.select("Longbow")
    user.click("Edit the record")
    user.type("Damage", "3D6 + 4")
    user.click("Save")
    user.go("Hareth")
    assert "Damage 3d6 + 2" in user.panel.cards.shown[0].accessibleDescription()
    user.go("Own content")
    user.click("Back to ours")
    assert not user.campaign.content.missile_weapons


def test_a_form_gives_back_the_record_that_it_was_given(player):
    session = player.window.session
    for kind in session.campaign.content.kinds():
        records = sorted(session.game.catalogue.records(kind).values(), key=lambda record: len(repr(record)))
        for record in records[:: max(1, (len(records) - 1) // 2)]:
            RecordDialog(player.window, session, kind, to_builtins(record))
            player.settle()
            player.click("Save")
            assert session.game.catalogue.records(kind)[record.id] == replace(record, basis="own")


def test_every_rule_is_on_the_page_and_the_unverified_can_be_listed(player):
    player.go("House rules")
    player.click("Check against your book")
    catalogue = player.window.session.game.rules.catalogue
    assert player.page.rows.keys() == catalogue.keys()
    assert {key for key, row in player.page.rows.items() if row.isVisible()} == {
        key for key, rule in catalogue.items() if rule.basis == "unverified"
    }


def test_a_csv_of_foes_waits_for_its_doubtful_cell(user, tmp_path):
    (tmp_path / "foes.csv").write_text(ROWS, "utf-8-sig")
    user.command("paste_profiles")
    user.pick_file(tmp_path / "foes.csv")
    user.click("Open a CSV…")
    user.click("Add as foes")
    assert "Rat: S still needs a number" in user.text
    user.press("3", "Return")
    user.click("Add as foes")
    assert [(foe.name, foe.profile["s"]) for foe in user.campaign.content.foes] == [("Rat", 3), ("Owl", 3)]


def test_a_copied_profile_pastes_back_as_a_character(user):
    user.press("Ctrl+Shift+C", "Ctrl+Shift+V")
    user.click("Add as characters")
    assert (len(user.campaign.characters), user.character.name, user.character.starter["bs"]) == (
        5,
        "Ilse Brandt",
        62,
    )


def test_a_pasted_scheme_becomes_a_career(user):
    QApplication.clipboard().setText("Ferryman\nWS +10, W +2, Cl +20")
    user.command("paste_profiles")
    user.click("Make a career…")
    user.click("Save")
    assert [(each.name, each.scheme) for each in user.campaign.content.careers] == [
        ("Ferryman", {"ws": 10, "w": 2, "cl": 20})
    ]
