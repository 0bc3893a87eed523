"""What the tests of the encounter page do again and again."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from archersheet.campaign.fight.table import Table
from archersheet.campaign.journal import log
from archersheet.core.model.character import Setup


def enter(user):
    user.go(user.campaign.encounters[0].name)
    return user.page


def acting(user):
    return user.panel.scene.attacker.name


def until(user, name):
    for _ in range(40):
        user.press("N")
        if acting(user) == name:
            return
    raise AssertionError(f"{name} never acted")


def token(user, name):
    field = user.page.field
    return field.view.spot(next(each.place for each in field.tokens.values() if each.name == name)).toPoint()


def fighter(user, name):
    return next(each for each in user.page.stage.fight.fighters if each.name == name)


def question(user):
    return user.panel.dice_box.choice


def answer(user, *wanted):
    """Each open question, by the first of these words that it offers, or else by Enter."""
    while choice := question(user):
        labels = [each.label for each in choice.alternatives]
        keys = [str(n) for word in wanted for n, label in enumerate(labels, 1) if label.startswith(word)]
        user.press(keys[0] if keys else "Return")


def who_rolls(user, name):
    user.command("who_rolls")
    user.menu(name)


def add_foes(user, search, count=1, yards=20, hidden=False):
    user.press("F")
    user.type("Search", search)
    user.type("Yards from the party", yards)
    if hidden:
        user.click("Hidden")
    user.enter("How many", count)


def story(user):
    """The whole log, oldest first."""
    return "\n".join(entry.text for entry in list(log.newest_first(user.campaign.log))[::-1])


def key_in(user, text):
    """Typed wherever the keys are, as by someone who is looking at the players."""
    for letter in text:
        QTest.keyClick(user.top.focusWidget(), letter)
    QTest.keyClick(user.top.focusWidget(), Qt.Key.Key_Return)
    user.settle()


def brawl(user, rollers="Players roll their own"):
    """Four heroes with hand weapons, each in contact with some of ten orcs, in the first round."""
    session = user.window.session
    if len(user.campaign.characters) < 4:
        user.go("Nali")
        user.command("duplicate_character")
    user.press("Ctrl+Shift+E", "P")
    add_foes(user, "orc", 10)
    key, heroes = user.page.encounter_id, user.campaign.characters

    def close_up(campaign):
        table = Table(campaign, key)
        for number, hero in enumerate(heroes):
            arm = next(each for each in table.game.planner.arms(hero) if each.melee)
            table.change(hero.id, place=(0, number * 4.0), setup=Setup(weapon=arm.id))
        for number, foe in enumerate([each for each in table.combatants.values() if each.body]):
            across, down = ((1, 0), (-1, 0), (0, 1))[number // 4]
            table.change(foe.id, place=(across, number % 4 * 4.0 + down))
        return table.done()

    session.edit("Close up", close_up)
    user.seed(1)
    user.press("N")
    who_rolls(user, rollers)


def until_asked(user):
    for _ in range(40):
        if question(user):
            return question(user)
        user.press("Return" if user.panel.question.is_open else "K")
    raise AssertionError("no one was asked anything")
