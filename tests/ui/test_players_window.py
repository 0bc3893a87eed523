"""The players' window tells what the party could know, and nothing else."""

import re

from tests.painted import all_told
from tests.ui.fighting import add_foes, answer, enter, token, until


def shown(user):
    """All that is painted, or said to a screen reader."""
    window = user.page.players.window
    view = window.view
    names = [each.name for each in view.field.tokens.values()]
    rows = [" ".join(each[:3]) for each in view.feed.rows]
    return "\n".join([all_told(window), *names, *rows])


def test_it_has_no_foes_numbers_no_notes_no_forecast_and_none_of_the_hidden(user):
    enter(user)
    user.qtbot.keyClicks(user.find("The GM's notes"), "A spy watches")
    user.command("players_window")
    until(user, "Ilse Brandt")
    user.roll(10, 1)
    text = shown(user)
    assert "Ilse Brandt hits Goblin 1\n" in text
    assert [word for word in ("Orc", "spy", "%", "wins") if word in text] == []
    assert len(re.findall(r"\d/\d", text)) == len(user.campaign.characters)


def test_the_hidden_are_revealed_when_they_attack(user):
    enter(user)
    user.command("players_window")
    until(user, "Orc")
    assert "Orc" not in shown(user)
    user.roll(99)
    assert "Orc misses" in shown(user)


def test_a_foe_goes_by_another_name_until_it_is_revealed(player):
    player.press("Ctrl+Shift+E", "P")
    add_foes(player, "orc", yards=6)
    name = player.page.stage.fight.fighters[-1].name
    player.click_at(player.page.field, token(player, name))
    player.press("E")
    player.menu("Another name")
    player.enter("The players see", "a hooded figure")
    player.command("players_window")
    player.seed(5)
    for _ in range(6):
        player.press("K")
        answer(player)
    assert ("hooded figure" in shown(player), "Orc" in shown(player)) == (True, False)
    player.click_at(player.page.field, token(player, name))
    player.press("E")
    player.menu("Reveal")
    assert name in shown(player)


def test_no_gap_in_the_numbers_gives_the_hidden_away(user):
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "skeleton", 2, hidden=True)
    add_foes(user, "skeleton", 2)
    user.command("players_window")
    user.press("N")
    text = shown(user)
    assert [f"Skeleton {number}" in text for number in (1, 2, 3, 4)] == [True, True, False, False]
