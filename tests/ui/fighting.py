"""What the tests of the encounter page do again and again."""

from archersheet.campaign.journal import log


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
