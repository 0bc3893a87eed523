"""The forecast, Balance it, Watch one and foes from the Library."""

from msgspec.structs import replace

from archersheet.campaign.document import with_body
from archersheet.campaign.fight import encounters
from tests.ui.fighting import add_foes, enter, fighter, token


def forecast(user, fights=40):
    outlook, before = user.page.forecast.outlook, user.page.forecast.outlook.tally
    user.qtbot.waitUntil(
        lambda: outlook.tally is not before and outlook.tally.fights >= fights, timeout=30_000
    )
    return outlook


def test_the_forecast_follows_each_edit_and_can_be_hidden(player):
    player.press("Ctrl+Shift+E", "P")
    player.qtbot.waitUntil(lambda: "side" in player.page.forecast.outlook.headline)
    add_foes(player, "orc")
    outlook = forecast(player)
    easy = outlook.tally.wins["Party"] / outlook.tally.fights
    assert [name for name, _, _ in outlook.heroes()] == [each.name for each in player.campaign.characters]
    player.click_at(outlook, outlook.rect().center())
    assert ("±" in player.painted, "leaves out" in player.text) == (True, True)
    add_foes(player, "troll", 6)
    outlook = forecast(player)
    assert outlook.tally.wins.get("Party", 0) / outlook.tally.fights < 0.2 < 0.9 < easy
    player.click("Hide the forecast")
    player.restart()
    assert not player.page.forecast.isVisible()


def test_a_click_on_the_balance_chart_sets_that_number(user):
    enter(user)
    goblin = fighter(user, "Goblin 1").id
    user.click("Balance it…")
    chart = user.top.chart
    user.qtbot.waitUntil(lambda: all(each.fights for each in chart.tallies.values()), timeout=60_000)
    assert chart.chance(2) > 0.8 > 0.2 > chart.chance(12)
    assert (chart.chance(0) > 0.9, chart.lost(0) < 1 < chart.lost(12)) == (True, True)
    user.click_at(chart, chart.column(4).center().toPoint())
    assert (user.top, len(encounters.alike(user.page.table, goblin))) == (user.window, 4)


def test_a_neutral_is_no_side_and_a_fight_that_cannot_be_won_says_why(player):
    player.press("Ctrl+Shift+E", "P", "F")
    player.type("Search", "orc")
    player.click("Neutral: left alone")
    player.enter("How many", 1)
    player.qtbot.waitUntil(lambda: "other side" in player.page.forecast.outlook.headline)
    add_foes(player, "troll", 12, yards=2)
    outlook = player.page.forecast.outlook
    player.qtbot.waitUntil(lambda: bool(outlook.why_not), timeout=60_000)
    assert "Outmatched" in player.painted


def test_watching_a_fight_changes_nothing(player):
    enter(player)
    before = player.campaign
    player.click("More")
    player.menu("Watch one")
    dialog = player.top
    player.click("To the end")
    player.qtbot.waitUntil(lambda: bool(dialog.outcome), timeout=60_000)
    assert "win" in dialog.view.heading.text()
    player.click("Close")
    assert player.campaign is before


def test_a_creature_is_found_by_its_trait_and_added_from_the_library(user):
    user.go("Library")
    user.type("Search", "troll regenerates")
    assert "Regenerates" in user.find("Facts").accessibleDescription()
    user.press("Return")
    user.menu("Ambush")
    user.enter("How many", 2)
    user.click_at(user.page.field, token(user, "Troll 2"))
    assert "Regenerates" in user.find("Facts").accessibleDescription()


def test_the_forecast_follows_an_edit_to_a_hero(player):
    enter(player)
    first = player.campaign.characters[0]
    assert first.id in forecast(player, 1).forecast.start.by_id
    player.window.session.edit("Slay", lambda campaign: with_body(campaign, replace(first, dead=True)))
    assert forecast(player, 1).forecast.start.by_id[first.id].dead
