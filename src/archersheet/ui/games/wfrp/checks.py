"""Dialogs for WFRP's tests: a characteristic, a skill, and fletching."""

from typing import Any

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.core.base.records import HIGHEST_SCORE, find, put
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Check
from archersheet.games.wfrp.character import checks
from archersheet.games.wfrp.character.model import KnownSkill
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, TESTABLE, Characteristic
from archersheet.ui.base.subject import Subject
from archersheet.ui.sheet.rolling import RollDialog
from archersheet.ui.widgets.fields import NumberField, Picker

_STEP = 10


def check_characteristic(parent: QWidget, subject: Subject, key: Characteristic) -> None:
    dialog = RollDialog(parent, subject, CHARACTERISTICS[key][1], _STEP)
    dialog.ask(
        lambda: checks.check(subject.book, subject.character, key, dialog.modifier.typed),
        lambda check, dice: (subject.character, check.roll(dice)),
    )


def check_skill(parent: QWidget, subject: Subject, skill_id: str) -> None:
    """The tables give no characteristic for a skill, so the player's answer is remembered."""
    skill = find(subject.character.skills, skill_id)
    if skill is None:
        return
    if skill_id == "fletching":
        fletch(parent, subject)
        return
    dialog = RollDialog(parent, subject, skill.name, _STEP)
    key = Picker(
        "Tested on",
        options=[(each, CHARACTERISTICS[each][1]) for each in TESTABLE],
        chosen=skill.tested_on or "int",
    )
    bonus = NumberField("The skill's bonus", least=-HIGHEST_SCORE, value=skill.test_bonus)

    def as_set() -> KnownSkill:
        known: KnownSkill = replace(skill, tested_on=TESTABLE[key.currentIndex()], test_bonus=bonus.typed)
        return known

    dialog.ask(
        lambda: checks.check(
            subject.book, subject.character, TESTABLE[key.currentIndex()], dialog.modifier.typed, as_set()
        ),
        lambda check, dice: (
            replace(subject.character, skills=put(subject.character.skills, as_set())),
            check.roll(dice),
        ),
        [key, bonus],
    )
    if skill.tested_on:
        dialog.modifier.setFocus()
        dialog.modifier.selectAll()


def fletch(parent: QWidget, subject: Subject) -> None:
    dialog = RollDialog(parent, subject, "Fletching", _STEP)
    products = checks.products(subject.book, subject.character)
    product = Picker("Make", options=[(f"{each.kind}:{each.subject}", each.name) for each in products])
    count = NumberField("Arrows in the batch", least=1, value=10)
    product.currentIndexChanged.connect(
        lambda: count.setEnabled(products[product.currentIndex()].kind == "arrows")
    )

    def make(_: Check, dice: Dice) -> tuple[Any, str]:
        chosen = products[product.currentIndex()]
        character, story = checks.fletch(
            subject.book, subject.character, chosen, count.typed, dialog.modifier.typed, dice
        )
        return character, f"{chosen.name}. {story}"

    dialog.ask(
        lambda: checks.fletching_check(subject.book, subject.character, dialog.modifier.typed),
        make,
        [product, count],
    )
