"""WFRP's own dialogs for tests: all about one skill, and the fletcher's bench."""

from functools import partial

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.play.leisure import busy
from archersheet.core.base.records import HIGHEST_SCORE, find, put
from archersheet.core.base.wording import counted
from archersheet.core.game.checks import CheckResult
from archersheet.core.model.spans import DAY
from archersheet.games.wfrp.character import check_lines, fletching
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, TESTABLE
from archersheet.ui.dialogs.about import AboutDialog
from archersheet.ui.dialogs.rolling import RollDialog, roll_test
from archersheet.ui.games.wfrp.typed import WfrpSubject
from archersheet.ui.widgets.buttons import Action, Button
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.text import Label


def about_skill(parent: QWidget, subject: WfrpSubject, skill: KnownSkill, remove: Action) -> None:
    """A player may give a skill a roll of their own, which is then remembered."""
    book, dialog = subject.book, AboutDialog(parent, skill.label)
    record = book.skill(skill.id)
    usual = "As the table has it" if record and (record.tested_on or record.test) else "No roll of its own"
    options = [("", usual), *((each, CHARACTERISTICS[each][1]) for each in TESTABLE)]
    key = Picker("Tested on", options=options, chosen=skill.tested_on or "")
    bonus = NumberField("The skill's bonus", least=-HIGHEST_SCORE, value=skill.test_bonus)
    bonus.setEnabled(bool(key.value))
    key.currentIndexChanged.connect(lambda: bonus.setEnabled(bool(key.value)))

    def keep() -> None:
        tested_on = (None, *TESTABLE)[key.currentIndex()]
        known = replace(skill, tested_on=tested_on, test_bonus=bonus.typed if tested_on else 0)
        if known != skill:
            edit = subject.editing(lambda body: replace(body, skills=put(body.skills, known)))
            subject.session.edit(f"The roll of {skill.name}", edit)

    def test(test_id: str) -> None:
        dialog.attempt(keep, closes=True)
        if not dialog.isVisible():
            roll_test(parent, subject, test_id)

    helped = [book.tests[each] for each in check_lines.tests_helped(book, skill)[:4] if each in book.tests]
    buttons = [Button(f"Test {each.name}", partial(test, each.id), "small") for each in helped]
    dialog.add_button("Keep", keep)
    dialog.add_button("Remove the skill", remove, risky=True)
    adds = ", ".join(f"{CHARACTERISTICS[each][1]} +{points}" for each, points in skill.bonuses.items())
    facts = (adds and f"On this sheet: {adds}.", skill.source and f"From: {skill.source}.")
    dialog.tell(subject.game, record, row(*buttons, STRETCH), form(key, bonus), facts=facts)


def fletch(parent: QWidget, subject: WfrpSubject) -> None:
    book, dialog = subject.book, RollDialog(parent, subject, "construct", "Fletching")
    products = fletching.products(book, subject.character)
    product = Picker("Make", options=[(f"{each.kind}:{each.subject}", each.name) for each in products])
    count = NumberField("Arrows in the batch", least=1, value=10)
    product.currentIndexChanged.connect(
        lambda: count.setEnabled(products[product.currentIndex()].kind == "arrows")
    )

    def make(character: WfrpCharacter, result: CheckResult) -> tuple[WfrpCharacter, CheckResult]:
        chosen = products[product.currentIndex()]
        character, work = fletching.fletch(book, character, chosen, count.typed, result.margin)
        return character, result._replace(meaning=f"{chosen.name}. {work}.")

    days = book.rules["fletching_days"]
    dialog.outcome, dialog.minutes = make, days * DAY
    dialog.forbidden = busy(subject.session.campaign, subject.character)
    if not (find(subject.character.skills, "fletching") and book.in_play("fletching")):
        dialog.forbidden = "This needs the skill Fletching."
    takes = Label(f"{counted(days, 'day')}, by our ruling")
    takes.setAccessibleName("Time")
    dialog.ask([product, count, takes])
