"""Passing rounds, hours or days. The tables propose what mends, and the player may change it."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play import lodging, passing
from archersheet.campaign.play.entries import at_the_table
from archersheet.core.base.records import Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import unable
from archersheet.core.model.character import Character, treated
from archersheet.core.model.conditions import Condition
from archersheet.core.model.spans import DAY, Span, read_span
from archersheet.ui.base.session import Session
from archersheet.ui.play.dice_dialog import DiceDialog
from archersheet.ui.play.telling import keep_unused, on_change
from archersheet.ui.widgets.buttons import ShortButton, Tick
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row, scrolling
from archersheet.ui.widgets.text import Label, note, show_if

_FIT_WITHOUT_SCROLLING = 6


def _course(condition: Condition, span: Span) -> str:
    if condition.fatal or condition.bleed:
        return condition.summary
    ends = condition.rounds is not None and condition.rounds + condition.delay <= span.rounds
    ends = ends or (condition.ends_with_the_fight and not span.in_rounds)
    return f"{condition.name} {'ends' if ends else 'goes on'}"


def _then(campaign: Campaign, span: Span) -> str:
    day = passing.clock_after(campaign, span) // DAY + 1
    return f" It will be day {day}." * (day != campaign.day)


class Sleeper(QWidget):
    def __init__(self, body: Character, health: str) -> None:
        super().__init__()
        self.body = body
        self.tick = Tick(body.title, on=True)
        self.wounds = NumberField(f"Wounds that {body.title} mends", most=body.damage)
        self.prospect = note()
        self.mending = holder(row(Label("mends", "muted"), self.wounds))
        self.setLayout(
            column(row(self.tick, Label(health, "muted"), STRETCH, self.mending), self.prospect, spacing=0)
        )
        self._proposed = 0

    def propose(self, wounds: int, words: Sequence[str]) -> None:
        """A number that the player has changed stays."""
        if self.wounds.typed == self._proposed:
            self.wounds.show_value(wounds)
        self._proposed = wounds
        self.prospect.say(" ".join(f"{each[:1].upper()}{each[1:]}." for each in words))


class Rest(DiceDialog):
    """Time passes for everyone at the table, and for whoever else is given."""

    def __init__(
        self, parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "", length: str = ""
    ) -> None:
        super().__init__(
            parent, session, "Rest, or pass time", "Pass the time", self._pass, self._describe, self._peril
        )
        self._recovery, self._encounter_id = session.game.recovery, encounter_id
        given = [someone(session.campaign, each, encounter_id) for each in ids]
        bodies = {body.id: body for body in (*given, *at_the_table(session.campaign)) if not body.dead}
        self.sleepers = [Sleeper(body, session.game.health.text(body)) for body in bodies.values()]
        self.length = TextField(
            "How long", text=length or "a night", hint="3 rounds, 2 hours, a night, 4 days"
        )
        self.resting = Tick("Resting, not travelling or working", on=True)
        self.bed, self.healer = self._offers()
        choices = self.length, self.resting, self.bed, self.healer
        on_change(choices, self._propose)
        everyone = holder(column(*self.sleepers, spacing=8))
        self._propose()
        name = f"Only {given[0].title}" if len(given) == 1 else "Only the selected"
        alone = ShortButton(name, lambda: self._only(ids), "link", size=12)
        self.ask(
            form(self.length, self.bed, self.healer),
            row(self.resting, STRETCH, *([alone] if len(self.sleepers) > len(given) else ())),
            everyone if len(self.sleepers) <= _FIT_WITHOUT_SCROLLING else (scrolling(everyone), 1),
            watching=(*choices, *(each.tick for each in self.sleepers)),
        )
        keep_unused(self, alone)

    def _offers(self) -> tuple[Picker, Picker]:
        game, (healer, fee) = self._session.game, self._recovery.for_hire()
        money, goods = game.catalogue.money_text, map(game.catalogue.goods.__getitem__, self._recovery.beds)
        beds = [(each.id, f"{each.name}, {money(each.price)} a head") for each in goods]
        check = game.checks.check(healer, self._recovery.treatments(healer, healer)[0].attempt)
        hired = f"{healer.title}: {check.name} {check.figure} (our ruling), {money(fee)} a patient"
        return (
            Picker("Lodging", options=[("", "None, or free"), *beds]),
            Picker("Hired healer", options=[("", "None"), (healer.id, hired)]),
        )

    @property
    def _stay(self) -> lodging.Stay:
        if not self.resting.isChecked() or self._span.in_rounds:
            return lodging.Stay(self._span)
        return lodging.Stay(self._span, self.bed.value, bool(self.healer.value))

    def _only(self, ids: Sequence[str]) -> None:
        for each in self.sleepers:
            each.tick.setChecked(each.body.id in ids)

    @property
    def _span(self) -> Span:
        return read_span(self.length.text(), self._recovery.round_seconds)

    @property
    def _ticked(self) -> list[Sleeper]:
        ticked = [each for each in self.sleepers if each.tick.isChecked()]
        if not ticked:
            raise Refusal("Tick someone for the time to pass for.")
        return ticked

    def _propose(self) -> None:
        try:
            span = self._span
        except Refusal:
            return
        minutes, stay = span.minutes * self.resting.isChecked(), self._stay
        for offer in (self.bed, self.healer):
            offer.setEnabled(self.resting.isChecked() and not span.in_rounds)
        for sleeper in self.sleepers:
            body = sleeper.body
            words = [self._recovery.pace(body).why] if body.damage and minutes else []
            if stay.tends(body):
                body, words = treated(body), ["The healer's tests decide what mends"]
            show_if(sleeper.mending, body.damage and not stay.tends(body))
            words += self._recovery.refreshed(body, minutes)[1]
            words += [_course(each, span) for each in body.conditions]
            if bill := sum(stay.bill(self._session.campaign, body)):
                money, owed = self._session.game.catalogue.money_text, bill - body.money
                words.append(f"pays {money(bill)}" + f", and is left {money(owed)} in debt" * (owed > 0))
            sleeper.propose(self._recovery.mends(body, minutes), words)

    def _describe(self) -> str:
        first, *others = self._ticked
        who = f"all {len(others) + 1}" if others else first.body.title
        return f"Enter passes {self._span.text} for {who}.{_then(self._session.campaign, self._span)}"

    def _peril(self) -> str:
        bodies = [treated(each.body) if self._stay.has_healer else each.body for each in self._ticked]
        return " ".join(passing.objections(self._session.campaign, bodies, self._span))

    def _pass(self, campaign: Campaign, dice: Dice) -> Campaign:
        wounds = {each.body.id: each.wounds.typed for each in self._ticked}
        if self.resting.isChecked():
            return lodging.rest(campaign, wounds, self._stay, dice, self._encounter_id)
        return passing.pass_time(campaign, wounds, self._span, dice, self._encounter_id, resting=False)


def travel(parent: QWidget, session: Session, how_long: str = "1 day", to: str = "") -> None:
    length, where = TextField("How long", text=how_long), TextField("Where to", text=to, hint="If you know")

    def span() -> Span:
        return read_span(length.text(), session.game.recovery.round_seconds)

    def describe() -> str:
        return f"Nothing mends on the road.{_then(session.campaign, span())}"

    def objection() -> str:
        party = at_the_table(session.campaign)
        helpless = [unable(each, resisting=False) for each in party]
        return " ".join(passing.objections(session.campaign, party, span()) or helpless * all(helpless))

    def plan(campaign: Campaign, dice: Dice) -> Campaign:
        return passing.travel(campaign, span(), where.text(), dice)

    dialog = DiceDialog(parent, session, "Travel", "Set out", plan, describe, objection)
    dialog.ask(form(length, where), watching=(length,))
