from tests.ui.fighting import add_foes, token


def test_enter_gives_nothing_after_a_lost_fight(player):
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc")
    player.click("Loot and XP")
    player.enter("XP for each character", 50)
    player.press("N")
    before = [(each.xp, each.money) for each in player.campaign.characters]
    for hero in player.campaign.characters:
        player.click_at(player.page.field, token(player, hero.name))
        player.press("E")
        player.menu("Has fled")
    player.qtbot.waitUntil(lambda: player.page.forecast.outlook.headline == "The party has lost.")
    player.press("Shift+N")
    assert "The party has lost, so" in player.text
    player.press("Return")
    assert [(each.xp, each.money) for each in player.campaign.characters] == before
