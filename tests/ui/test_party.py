import pytest
from msgspec.structs import replace

from archersheet.campaign.document import with_body, with_encounter
from archersheet.campaign.fight import spoils
from archersheet.campaign.journal import log
from archersheet.core.base.records import Refusal
from archersheet.core.model.character import Item


def edit(user, change):
    user.window.session.edit("Set the scene", change)
    user.settle()


def click_row(user, title):
    table = user.page.table
    line = [each.title for each in table.cells.headings].index(title)
    user.click_at(table.viewport(), table.visualRect(table.cells.index(line, 0)).center())


def names(user):
    return [each.name for each in user.page.table.cells.characters]


def test_the_page_follows_the_sheets_and_leaves_out_who_is_not_there(player):
    first, second, third, *rest = player.campaign.characters
    player.go("The party")
    edit(player, lambda c: with_body(with_body(c, replace(first, dead=True)), replace(third, damage=2)))
    player.click("Who is here")
    player.menu(second.name)
    assert names(player) == [each.name for each in (third, *rest)]
    assert f"Absent: {second.name}.  Dead: {first.name}." in player.text
    full, cells = player.window.session.game.health.full_wounds(third), player.page.table.cells
    assert cells.index(1, 0).data() == f"{full - 2} of {full}"
    click_row(player, "Observe")
    player.press("Return")
    assert log.latest(player.campaign.log).about == tuple(each.id for each in (third, *rest))


def test_a_cool_test_for_the_party_takes_three_actions_and_typed_dice(user):
    user.press("Shift+T")
    user.type("Search", "cool")
    user.press("Return")
    user.type("Dice of Ilse Brandt", "33")
    user.type("Dice of Maelis", "00")
    user.press("Return")
    entry = log.latest(user.campaign.log)
    assert (user.actions, entry.dice[0], entry.dice[3], len(entry.dice)) == (3, 33, 100, 4)
    assert entry.for_players.startswith("Cool: Ilse Brandt")
    before = user.campaign
    user.press("Return")
    assert (user.top, user.campaign) == (user.window, before)


@pytest.mark.parametrize(
    ("dice", "reason"),
    [("3", "needs one more d6"), ("3 4 5", "more dice"), ("9", "not a face"), ("x", "not a face")],
)
def test_dice_that_do_not_fit_are_refused_and_nothing_is_rolled(user, dice, reason):
    user.go("The North Downs")
    user.go("The party")
    before = user.campaign
    click_row(user, "Observe")
    user.type("Dice of Nali", dice)
    user.click("Roll")
    assert (reason in user.text, user.campaign, user.top.focusWidget().text()) == (True, before, dice)


def test_enter_goes_from_one_players_dice_to_the_next(user):
    user.go("The party")
    click_row(user, "Fear")
    user.press("1", "Return", "2", "Return", "3", "Return", "4", "Return")
    assert log.latest(user.campaign.log).dice == (1, 2, 3, 4)


def won(user):
    """All foes but the last have fallen, each with 10 small coins; that one has fled. A hero has died."""
    encounter, hero = user.campaign.encounters[0], user.campaign.characters[-1]
    *fallen, fled = (each for each in encounter.combatants if each.body)
    changed = {each.id: replace(each, body=replace(each.body, dead=True, money=10)) for each in fallen}
    changed[fled.id] = replace(fled, out="fled", body=replace(fled.body, money=999))
    encounter = replace(
        encounter,
        combatants=tuple(changed.get(each.id, each) for each in encounter.combatants),
        loot=(Item("locket", "<i>Locket</i>"),),
        money=101,
        xp=50,
    )
    edit(user, lambda c: with_body(with_encounter(c, encounter), replace(hero, dead=True)))
    user.go(encounter.name)
    return encounter, 101 + 10 * len(fallen)


def test_spoils_are_shared_once_among_the_living_in_one_step(player):
    encounter, money = won(player)
    before = player.campaign
    player.command("share_spoils")
    assert {"Fell", "Fled", "<i>Locket</i>"} <= set(player.text.splitlines())
    player.choose("<i>Locket</i>: who takes it", before.characters[1].name)
    player.click("Take everything")
    player.click("Share out")
    pairs = list(zip(before.characters, player.campaign.characters, strict=True))
    gains = [new.money - old.money for old, new in pairs]
    assert (sum(gains), gains[-1], gains[0] - gains[-2] in (0, 1)) == (money, 0, True)
    assert [new.xp - old.xp for old, new in pairs] == [*[50] * (len(pairs) - 1), 0]
    assert [any("Locket" in item.name for item in new.items) for _, new in pairs].index(True) == 1
    worn = [[item for item in each.items if item.place == "worn"] for pair in pairs for each in pair]
    assert worn[::2] == worn[1::2]
    assert not any(item.uncounted or item.attack_bonus for _, new in pairs for item in new.items)

    shared = player.campaign
    player.command("share_spoils")
    player.press("Return")
    assert player.campaign.characters == shared.characters
    with pytest.raises(Refusal, match="already"):
        spoils.share_out(shared, encounter.id, spoils.Shares([pairs[0][0].id], {}, xp=50))
    player.press("Ctrl+Z", "Ctrl+Z")
    assert player.campaign == before


def test_money_with_no_one_to_take_it_is_not_lost(user):
    won(user)
    before = user.campaign
    user.command("share_spoils")
    for each in before.characters[:-1]:
        user.click(f"{each.name} shares")
    user.click("Share out")
    assert ("Tick at least one" in user.text, user.campaign) == (True, before)
