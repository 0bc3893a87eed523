"""The dialog for any test: the chance first, then rolled or typed dice, and a log entry."""

from collections.abc import Callable, Sequence
from typing import Any

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, logged, with_body
from archersheet.campaign.log import allowed_anyway
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.wording import percent
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Check, recite
from archersheet.ui.base.subject import Subject
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import STRETCH, row
from archersheet.ui.widgets.text import Label, note, show_if

Outcome = Callable[[Check, Dice], tuple[Any, str]]  # the character afterwards, and what happened


class RollDialog(Dialog):
    def __init__(self, parent: QWidget, subject: Subject, name: str, step: int) -> None:
        super().__init__(parent, f"Test {name}", 440)
        self._subject, self._name = subject, name
        self.modifier = NumberField("Modifier", least=-HIGHEST_SCORE)
        self.modifier.step = step
        self.chance = Label(role="accent", size=28, bold=True)
        self.needs, self.working = Label(role="muted"), note()
        self.allow = Tick("Allow anyway")
        self.objection = Label(role="bad", wrap=True)
        self.result_text = Label(size=15, bold=True, wrap=True)
        self.result_text.setMinimumHeight(self.result_text.fontMetrics().height() * 2)
        self.dice_box = DiceBox(subject.session.rng, self._roll)
        self.dice_box.moved.connect(lambda: self.problem.say(self.dice_box.problem))
        self.add_button("Roll", self._roll_for_me, closes=False)

    def ask(
        self,
        check: Callable[[], Check],
        outcome: Outcome,
        fields: Sequence[QWidget] = (),
        ticks: Sequence[Tick] = (),
    ) -> None:
        self._check, self._outcome = check, outcome
        for field in (self.modifier, *fields, *ticks):
            if isinstance(field, NumberField):
                field.textChanged.connect(self._follow)
            elif isinstance(field, Picker):
                field.currentIndexChanged.connect(self._follow)
            elif isinstance(field, Tick):
                field.toggled.connect(self._follow)
        top = row(self.chance, self.needs, STRETCH, spacing=12)
        self.present(
            top,
            self.working,
            form(*fields, self.modifier),
            *ticks,
            row((self.objection, 1), self.allow),
            self.dice_box,
            self.result_text,
            leave="Close",
        )
        self._follow()

    def _follow(self) -> None:
        check = self._check()
        self.chance.setText(percent(check.chance))
        self.needs.setText(check.needs)
        self.working.setText(recite(check.lines))
        self.objection.setText(check.objection)
        show_if(self.allow, check.objection)
        self.dice_box.expect(check.roll)

    def _roll_for_me(self) -> None:
        self.dice_box.roll()
        if self.dice_box.problem:
            raise Refusal(self.dice_box.problem)

    def _roll(self, dice: Dice) -> None:
        check, subject = self._check(), self._subject
        if check.objection and not self.allow.isChecked():
            raise Refusal(check.objection)
        character, story = self._outcome(check, dice)
        lines = [recite(check.lines), *allowed_anyway(check.objection)]

        def edit(campaign: Campaign) -> Campaign:
            campaign = with_body(campaign, character, subject.encounter_id)
            return logged(
                campaign,
                f"{character.title} tests {self._name}. {story}",
                lines,
                dice.used,
                subject.encounter_id,
            )

        subject.session.edit(f"Test {self._name}", edit)
        self.result_text.setText(story)
        self._follow()
