"""The purse and the shop, in the real window."""

import math
from random import Random

from archersheet.campaign.document import game_of, new_campaign
from archersheet.core.base.records import find


def held(character, ref):
    return sum(item.quantity for item in character.items if item.ref == ref)


def test_enter_in_the_shop_pays_and_logs(user):
    before = user.character.money
    user.command("shop")
    user.type("Search", "flail")
    assert "Enter pays 10 GC" in user.text
    user.press("Return")
    assert (before - user.character.money, held(user.character, "flail")) == (2400, 1)
    assert user.last_entry.startswith("Ilse Brandt buys Flail for 10 GC")
    assert user.character.affairs.payments[-1].amount == -2400


def test_a_service_is_paid_for_and_not_carried(user):
    before = user.character
    user.command("shop")
    user.type("Search", "common room")
    user.enter("How many", 3)
    assert (user.character.items, before.money - user.character.money) == (before.items, 72)


def test_a_bargain_holds_for_its_own_thing_only(user):
    user.command("shop")
    user.type("Search", "flail")
    user.click("Bargain")
    user.roll(5)
    user.press("Return")
    assert "Enter pays 9 GC" in user.text
    user.type("Search", "crowbar")
    assert "Enter pays 5 GC" in user.text


def test_what_cannot_be_afforded_needs_the_gm(user):
    before = user.character
    user.command("shop")
    user.enter("Search", "riding horse")
    user.press("Return")
    assert user.character == before
    user.click("Buy")
    user.click("Allow anyway")
    assert user.character.money == before.money - 64800
    assert "Allowed anyway" in user.last_entry
    user.click("Notes")
    assert "Riding horse" in user.text


def test_a_price_that_cannot_be_read_buys_nothing(user):
    before = user.character
    user.command("shop")
    user.type("Search", "rope")
    user.enter("Price of one", "5")
    assert user.character == before
    assert "5 of which coin?" in user.text


def test_something_with_no_price_is_added_and_logged(player):
    before = player.character.money
    player.command("shop")
    player.enter("Search", "A <b>curious</b> key")
    assert (player.character.money, player.character.items[-1].name) == (before, "A <b>curious</b> key")
    assert "gains A <b>curious</b> key" in player.last_entry


def test_money_and_goods_change_hands(player, game_id):
    giver, taker = player.campaign.characters[:2]
    player.command("purse")
    player.type("Sum", {"wfrp": "3/6", "lotr": "42 cp"}[game_id])
    player.click("Receive")
    player.command("purse")
    player.choose("To", taker.title)
    player.enter("Sum", {"wfrp": "1s", "lotr": "12 CP"}[game_id])
    player.command("sell")
    player.select("Arrow")
    player.choose("To", taker.title)
    player.enter("How many", 5)
    now = find(player.campaign.characters, taker.id)
    assert (player.character.money - giver.money, now.money - taker.money) == (30, 12)
    assert [each.amount for each in player.character.affairs.payments[-2:]] == [42, -12]
    assert (player.arrows(), held(now, "arrow")) == (held(giver, "arrow") - 5, held(taker, "arrow") + 5)


def test_selling_proposes_half_and_takes_no_more_than_there_is(user):
    before = user.character.money
    user.command("sell")
    user.select("Mail shirt")
    user.enter("How many", 2)
    assert "has 1 of Mail shirt" in user.text
    user.enter("How many", 1)
    price = user.window.session.game.book.armour["mail-shirt"].price
    assert (user.character.money - before, held(user.character, "mail-shirt")) == (price // 2, 0)


def test_a_careers_trappings_have_their_price_and_encumbrance():
    game = game_of(new_campaign("wfrp", "Test"))
    items = game.creation.roll_character(Random(1), "human", "grave-robber").items
    spade = next(item for item in items if item.ref == "spade")
    assert (spade.enc, game.catalogue.worth(spade, 1)) == (20, 300)


def test_xp_awarded_from_the_party_page_goes_to_everyone(player):
    before = [each.xp for each in player.campaign.characters]
    player.go("The party")
    player.click("Award XP…")
    player.press("Return")
    assert [each.xp for each in player.campaign.characters] == [xp + 100 for xp in before]


def test_the_shop_counts_single_arrows_as_selling_does(player):
    before, catalogue = player.character, player.window.session.game.catalogue
    ware = next(each for each in catalogue.wares() if each.ref == "arrow")
    player.press("Ctrl+K")
    player.enter("Search", "buy 7 arrows")
    assert "7 × Arrow" in player.text
    player.press("Return")
    paid = before.money - player.character.money
    assert (player.arrows() - held(before, "arrow"), paid) == (7, math.ceil(7 * ware.price / ware.bundle))
    player.press("Ctrl+K")
    player.enter("Search", "sell 5 arrows")
    player.press("Return")
    assert player.arrows() - held(before, "arrow") == 2
    player.press("Ctrl+K")
    player.enter("Search", "buy arrows")
    player.press("Return")
    assert player.arrows() - held(before, "arrow") == 2 + ware.bundle
