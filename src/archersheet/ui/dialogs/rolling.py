"""The dialog for any test: the chance first, then typed or rolled dice, and a log entry."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialogButtonBox, QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.journal import evenings, log
from archersheet.campaign.play.entries import recorded
from archersheet.campaign.play.passing import with_clock
from archersheet.campaign.players.sight import are_heroes
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.wording import percent, signed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import recite, total
from archersheet.core.game.checks import Attempt, Check, CheckResult, Toggle
from archersheet.core.model.character import Character
from archersheet.core.model.interview import Option
from archersheet.ui.base.subject import Subject
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.arrow import ArrowView
from archersheet.ui.widgets.buttons import Action, Button, Tick
from archersheet.ui.widgets.dialogs import Dialog, captioned, form
from archersheet.ui.widgets.dice_box import DiceBox
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Piece, column, holder, row, scrolling
from archersheet.ui.widgets.lists import PickDialog
from archersheet.ui.widgets.secret_tick import SecretTick
from archersheet.ui.widgets.text import Label, ShortLabel, note, set_role, show_if
from archersheet.ui.widgets.theme import px

_MOST_TICKS = 7  # more than these scroll


class RollDialog[C: Character](Dialog):
    """Enter rolls, and after a roll closes, so that a hurried second Enter never rolls twice."""

    def __init__(self, parent: QWidget, subject: Subject[C, object], test_id: str, name: str = "") -> None:
        self._subject, self._test = subject, test_id
        first = subject.game.checks.check(subject.character, Attempt(test_id))
        self._name = name or first.name
        super().__init__(parent, f"{subject.character.title} tests {self._name}", 600)
        self.then: Callable[[CheckResult], object] = lambda _: None
        self.outcome: Callable[[C, CheckResult], tuple[C, CheckResult]] = lambda character, result: (
            character,
            result,
        )
        self.minutes = 0  # that the work takes
        self.forbidden = ""  # beyond what the test itself objects to
        self._rolled: tuple[C, Attempt, tuple[int, ...]] | None = None
        self._first = first

        self.chance, self.needs = Label(role="accent", size=26, bold=True), Label(role="muted")
        self.arrow, self.working = ArrowView("The test", subject.game.rules), note()
        self.note = note()
        self.modifier = NumberField("Modifier", least=-HIGHEST_SCORE)
        self.modifier.step = subject.game.checks.step
        against = first.against
        self.against = NumberField(against.label, value=against.usual) if against else None
        self.ticks = {each: Tick(each.label, partial(self._ticked, each)) for each in first.toggles}
        self.objection, self.allow = Label(role="bad", wrap=True), Tick("Allow anyway")
        for tick in (*self.ticks.values(), self.allow):
            tick.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the dice
        self._logged: list[int] = []  # where this roll is in the log
        is_a_heros = are_heroes(subject.session.campaign, [subject.body_id], subject.encounter_id)
        self.secret = SecretTick(self._keep_secret, on=not is_a_heros)
        self.secret.setEnabled(is_a_heros)
        if subject.session.campaign.alone:
            self.secret.hide()
        self.dice_box = DiceBox(subject.session.rng, self._roll)
        self.dice_box.moved.connect(lambda: self.problem.say(self.dice_box.problem))
        self.verdict, self.meaning = Label(size=17, bold=True, wrap=True), Label(wrap=True)
        self.verdict.setMinimumHeight(self.verdict.fontMetrics().height())
        self.meaning.setMinimumHeight(self.meaning.fontMetrics().height() * 2)
        self.meaning.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._spend = f"Spend {subject.game.checks.spends}"
        self.courage = Button("", lambda: self.attempt(self._spend_courage), name=self._spend)
        self.roll = self.add_button("Roll", self._roll_for_me, closes=False)
        self.leave = Button("Close", self.reject)
        self.buttons.addButton(self.leave, QDialogButtonBox.ButtonRole.RejectRole)

    def ask(self, fields: Sequence[QWidget] = ()) -> None:
        numbers = [each for each in (self.against, self.modifier) if each]
        for field in numbers:
            field.textChanged.connect(self._follow)
        ladder = self._first.against.ladder if self._first.against else ()
        steps = [
            Button(f"{name} {tn}", partial(self._set_against, tn), "small", size=12) for name, tn in ladder
        ]
        ticks = column(*self.ticks.values(), spacing=3)
        title = ShortLabel(self._name, size=22, serif=True)
        pieces: list[Piece] = [
            row((title, 1), self.needs, self.chance, spacing=12),
            column(self.arrow, self.working, self.note),
            *([form(*fields)] if fields else ()),
            row(*captioned(*numbers), STRETCH, self.secret, spacing=8),
            *([row(*steps, STRETCH, spacing=4)] if steps else ()),
            scrolling(holder(ticks)) if len(self.ticks) > _MOST_TICKS else ticks,
            row((self.objection, 1), self.allow),
            self.dice_box,
            column(row((self.verdict, 1), self.courage), self.meaning, spacing=2),
        ]
        self.arrow.resize(px(570), 0)
        content = holder(column(*pieces, spacing=10))
        self._follow()
        self.present(content, leave="", focus=self.dice_box)

    def attempt(self, action: Action, *, closes: bool = False) -> None:
        self.dice_box.problem = ""  # it is about the last try, and must not bar this one
        super().attempt(action, closes=closes)

    def _set_against(self, number: int) -> None:
        if self.against:
            self.against.show_value(number)
            self.against.take_back()
            self.dice_box.setFocus()

    def _ticked(self, toggle: Toggle, on: bool) -> None:
        for other, tick in self.ticks.items():
            if on and toggle.group and other.group == toggle.group and other != toggle:
                tick.setChecked(False)
        self._follow()

    @property
    def _attempt(self) -> Attempt:
        switches = {each.id for each, tick in self.ticks.items() if tick.isChecked()}
        return Attempt(
            self._test, self.modifier.typed, self.against.typed if self.against else None, switches
        )

    def _check(self) -> Check:
        check = self._subject.game.checks.check(self._subject.character, self._attempt)
        return check._replace(objection=check.objection or self.forbidden)

    def _show(self, check: Check, result: CheckResult | None = None) -> None:
        self.chance.setText(percent(check.chance))
        self.needs.setText(f"needs {check.needs}")
        has_arrow = any(line.to != "value" for line in check.lines)
        show_if(self.arrow, has_arrow)
        if has_arrow:
            rolled = result and result.roll + total(check.lines, "roll")
            self.arrow.show_roll(check.lines, rolled, result and result.passed)
        self.working.say("" if has_arrow else ", ".join(f"{e.label} {signed(e.value)}" for e in check.lines))
        self.note.say(check.note)
        self.verdict.setText(f"{result.verdict}: {result.working}" if result else "")
        set_role(self.verdict, "accent" if result and result.passed else "bad")
        self.meaning.setText(result.meaning if result else "")
        show_if(self.courage, result and check.courage)
        self.courage.relabel(f"{self._spend} for {signed(check.courage)}", self._spend)
        self.roll.relabel("Roll again" if result else "Roll", "Roll")
        self.make_default(self.leave if result else self.roll)

    def _follow(self) -> None:
        check, self._rolled = self._check(), None
        self._show(check)
        self.objection.say(check.objection)
        show_if(self.allow, check.objection)
        self.dice_box.expect(check.roll)

    def _roll_for_me(self) -> None:
        self.dice_box.roll()
        if self.dice_box.problem:
            raise Refusal(self.dice_box.problem)

    def _roll(self, dice: Dice) -> None:
        for field in self.findChildren(NumberField):
            if field.isEnabled() and field.problem:
                raise Refusal(field.problem)
        check, before = self._check(), self._subject.character
        if check.objection and not self.allow.isChecked():
            raise Refusal("Tick “Allow anyway” to roll it all the same. The log will say so.")
        after, result = self.outcome(before, check.roll(dice))
        self._logged = []
        self._record(after, "tests", check, result, dice.used)
        self._rolled = before, self._attempt, dice.used

    def _spend_courage(self) -> None:
        """The same dice again, with one more point."""
        if self._rolled:
            checks, (before, attempt, faces) = self._subject.game.checks, self._rolled
            attempt = attempt._replace(courage=attempt.courage + 1)
            check = checks.check(before, attempt)
            paid = checks.paid(before, attempt, self._subject.session.dice())
            after, result = self.outcome(paid, check.roll(Dice(faces)))
            check = check._replace(note=checks.check(paid, attempt).note)
            self._record(after, f"spends {checks.spends} on", check, result, ())
            self._rolled = before, attempt, faces
            self.dice_box.setFocus()

    def _keep_secret(self, secret: bool) -> None:
        """Also for the roll that is on show."""

        def edit(campaign: Campaign) -> Campaign:
            for place in self._logged:
                campaign = evenings.set_secret(campaign, place, secret=secret)
            return campaign

        if self._rolled:
            self._subject.session.apply("Make a test secret" if secret else "Make a test public", edit)

    def _record(
        self, character: C, verb: str, check: Check, result: CheckResult, faces: Sequence[int]
    ) -> None:
        encounter = self._subject.encounter_id
        title = f"{character.title} {verb} {self._name}. {result.story}"
        working = recite(line for line in check.lines if line.to != "tn")
        lines = [*filter(None, [working]), *log.allowed_anyway(check.objection)]

        secret = self.secret.isEnabled() and self.secret.isChecked()

        def edit(campaign: Campaign) -> Campaign:
            campaign = recorded(campaign, [character], "test", title, lines, faces, encounter, secret=secret)
            return with_clock(campaign, campaign.clock + (0 if self._logged else self.minutes))

        self._subject.session.edit(f"Test {self._name}", edit)
        self._logged.append(log.length(self._subject.session.campaign.log) - 1)
        self._show(check, result)
        announce(self, result.story)
        self.then(result)


def roll_test[C: Character](
    parent: QWidget,
    subject: Subject[C, object],
    test_id: str,
    then: Callable[[CheckResult], object] | None = None,
) -> None:
    """`then` hears of each result that is logged, and again if Courage changes it."""
    try:
        dialog = RollDialog(parent, subject, test_id)
    except Refusal as reason:
        subject.session.notice.emit(str(reason))
        return
    dialog.then = then or dialog.then
    dialog.ask()


def choose_test[C: Character](parent: QWidget, subject: Subject[C, object]) -> None:
    checks, character = subject.game.checks, subject.character
    options = []
    for topic in checks.topics(character):
        check = checks.check(character, Attempt(topic.id))
        detail = "  ·  ".join(filter(None, (check.figure, check.caption, topic.gist)))
        options.append(Option(topic.id, topic.name, detail, check.objection))
    dialog = PickDialog(parent, "All tests", options, width=720)
    dialog.add_button("Test", lambda: roll_test(parent, subject, dialog.chosen.id))
    dialog.present()
