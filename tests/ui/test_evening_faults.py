"""Small things that evenings of play turned up."""

import pytest
from msgspec.structs import replace

from archersheet.campaign.document import logged
from archersheet.campaign.fight import spoils
from archersheet.campaign.fight.attack_setup import OpenScene
from archersheet.campaign.journal import log
from archersheet.ui.base.page import Place
from tests.fights.arena import KEY, Arena
from tests.ground.test_fighting import room
from tests.ui import fighting
from tests.ui.test_journal import exported


def show(user, campaign):
    user.window.session.apply("Set up", lambda _: campaign)
    user.window.go(Place("encounter", KEY))
    user.wait_for_advice()


def test_no_shot_is_drawn_through_a_wall(player):
    arena = Arena(player.campaign.game, pieces=room()).hero(at=3 + 1j, gear=["bow"]).foe(at=12).next()
    show(player, arena.campaign)
    field = player.page.field
    assert not field.flights
    player.drag(field, fighting.token(player, "Hero"), field.view.spot((6, 0)).toPoint())
    assert {each.target for each in field.flights} == {"Foe"}


def test_a_looted_bow_does_not_take_the_place_of_a_sword(game_id):
    arena = Arena(game_id).hero()
    taken = [(arena.game.catalogue.new_items(arena.ref("bow"))[0], "Hero")]
    after = spoils.share_out(arena.campaign, KEY, spoils.Shares(["Hero"], {}, taken))
    assert arena.ref("bow") in [each.ref for each in after.characters[0].items]
    assert OpenScene(after, "Hero").attack.arm.item.ref == arena.ref("sword")


def test_someone_alone_reads_of_unseen_foes_only_after_the_fight(player, tmp_path):
    arena = Arena(player.campaign.game, pieces=room()).foe("Lurker", at=12).hero(at=3 + 1j).next()
    arena.campaign = replace(arena.campaign, alone=True)
    arena.campaign = logged(arena.campaign, "Lurker moves 2 yards", encounter=KEY, about=["Lurker"])
    show(player, arena.campaign)

    def is_told():
        player.go("Journal")
        titles = [log.at(player.campaign.log, each).title for each in player.page.entries.values]
        text = exported(player, tmp_path / "journal.md", "Export…")
        assert "for the GM" not in text
        return "Lurker moves 2 yards" in titles, "Lurker moves" in text

    assert is_told() == (False, False)
    player.go("Fight")
    player.command("end_fight")
    while player.top is not player.window:
        player.press("Escape")
    assert is_told() == (True, True)


@pytest.mark.parametrize("command", ["damage", "rest", "travel", "finder"])
def test_a_refusal_is_shown_once(player, command):
    player.command(command)
    fighting.key_in(player, "zzqq")
    problem = player.top.problem.text()
    assert problem
    assert player.text.count(problem.replace("\u00a0", " ")) == 1


def test_an_ended_fight_has_no_forecast(player):
    show(player, Arena(player.campaign.game, ended=True).hero().foe().campaign)
    outlook = player.page.forecast.outlook
    player.qtbot.waitUntil(lambda: outlook.headline == "The fight is over.")


def test_accurate_fire_offers_a_beasts_foreleg():
    arena = Arena("wfrp").hero(gear=["bow"], skills=["accurate-fire"], numbers={"bs": 90})
    arena.foe(at=10, body={"kin": ("animal",)}, gear=["sword", "mail-coif"]).next()
    choice = arena.question(arena.attack, "Hero", 2).choice
    labels = " ".join(each.label for each in choice.alternatives)
    assert ("foreleg" in labels, " arm:" in labels) == (True, False)


def test_the_finder_knows_who_rolls_by_its_choices(player):
    player.press("Ctrl+K")
    player.type("Search", "players roll")
    assert player.top.results.chosen.name == "Who rolls"


def test_a_foe_kept_in_the_library_keeps_its_written_numbers():
    catalogue = Arena("wfrp").game.catalogue
    kit = ("Halberd (WS 44, D +3)", "Cleaver (D +2)", "Short bow (range 10/20/90, ES 5)", "dagger")
    foe = catalogue.foe(replace(catalogue.records("foes")["orc"], kit=kit))
    again = catalogue.foe(catalogue.as_foe(foe, "kept"))
    assert [bool(each.numbers) for each in foe.items[:4]] == [True, True, True, False]
    assert [(each.ref, each.numbers) for each in again.items] == [
        (each.ref, each.numbers) for each in foe.items
    ]


def test_the_journal_says_whose_copy_a_character_is(player):
    name = player.character.title
    player.command("duplicate_character")
    assert player.last_entry == f"{player.character.title} is a copy of {name}"
