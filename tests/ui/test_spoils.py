from msgspec.structs import replace

from archersheet.campaign.document import with_body, with_encounter
from archersheet.core.model.character import Item
from tests.ui.fighting import add_foes, token


def belongings(player):
    return [(each.xp, each.money, [i.quantity for i in each.items]) for each in player.campaign.characters]


def test_enter_gives_nothing_after_a_lost_fight(player):
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc")
    player.click("Loot and XP")
    player.enter("XP for each character", 50)
    player.press("N")
    archer = player.campaign.characters[0]
    items = tuple(replace(each, shot=4 * (each.ref == "arrow")) for each in archer.items)
    player.window.session.edit("Shoot", lambda c: with_body(c, replace(archer, items=items)))
    before = belongings(player)
    for hero in player.campaign.characters:
        player.click_at(player.page.field, token(player, hero.name))
        player.press("E")
        player.menu("Has fled")
    player.qtbot.waitUntil(lambda: player.page.forecast.outlook.headline == "The party has lost.")
    player.press("Shift+N")
    assert "The party has lost, so" in player.text
    player.press("Return")
    assert belongings(player) == before


def end_with_loot(player, *loot, money=0):
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc")
    player.press("N")
    encounter = replace(player.campaign.encounters[-1], loot=loot, money=money, xp=10)
    player.window.session.edit("Loot", lambda c: with_encounter(c, encounter))
    player.press("Shift+N")


def held(player, name):
    return [sum(i.quantity for i in each.items if i.name == name) for each in player.campaign.characters]


def test_arrows_go_to_those_who_can_shoot_them(player):
    game, plain = player.window.session.game, player.campaign.characters[-1]
    player.window.session.edit("Disarm", lambda c: with_body(c, replace(plain, items=())))
    arrows = game.catalogue.new_items("arrow", 12)[0]
    before = held(player, arrows.name)
    end_with_loot(player, arrows)
    player.press("Return")
    gains = [now - then for now, then in zip(held(player, arrows.name), before, strict=True)]
    shoots = [any(arm.is_bow for arm in game.planner.arms(each)) for each in player.campaign.characters]
    assert (sum(gains), [bool(each) for each in gains]) == (12, shoots)


def test_coins_written_as_dice_are_rolled_into_the_money(player, game_id):
    name, catalogue = (
        {"wfrp": "2D6 shillings", "lotr": "2d6 SP"}[game_id],
        player.window.session.game.catalogue,
    )
    before = sum(each.money for each in player.campaign.characters)
    end_with_loot(player, Item("coins", name))
    assert f"{name} came to" in player.text
    player.press("Return")
    gain = sum(each.money for each in player.campaign.characters) - before
    assert gain / catalogue.read_money(f"1{name[3:]}") in range(2, 13)
    assert not any(held(player, name))


def test_what_is_left_behind_can_be_fetched_later_and_only_once(player):
    end_with_loot(player, Item("gems", "Garnet", quantity=5), money=48)
    player.type("Garnet: how many", 2)
    player.type("Money to divide", "")
    player.press("Return")
    xp, money = (sum(getattr(each, key) for each in player.campaign.characters) for key in ("xp", "money"))
    player.command("share_spoils")
    player.click("Take everything")
    player.enter("Money to divide", player.window.session.game.catalogue.money_text(48))
    after = [sum(getattr(each, key) for each in player.campaign.characters) for key in ("xp", "money")]
    assert (sum(held(player, "Garnet")), after) == (5, [xp, money + 48])
    player.command("share_spoils")
    assert not player.controls("Take everything") + player.controls("Money to divide")


def test_taking_everything_says_whom_it_would_overload(player, game_id):
    end_with_loot(player, Item("anvils", "Anvil", quantity=8, enc=400))
    player.choose("Anvil: who takes it", "Left behind")
    player.qtbot.waitUntil(lambda: "would overload" not in player.text)
    player.click("Take everything")
    warning = f"would overload {player.campaign.characters[0].name} ("
    player.qtbot.waitUntil(lambda: (warning in player.text) == (game_id == "wfrp"))  # LotR weighs nothing
