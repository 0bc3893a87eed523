"""One test for several at once. Each may type their own dice, and the rest are rolled."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QGridLayout, QMenu, QWidget

from archersheet.campaign import party
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.wording import percent
from archersheet.core.game.checks import Attempt, Toggle
from archersheet.core.model.character import Character
from archersheet.core.model.interview import Option
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.announcing import announce
from archersheet.ui.widgets.buttons import ENTER_KEYS, MenuButton, Tick, menu_item
from archersheet.ui.widgets.dialogs import Dialog, captioned
from archersheet.ui.widgets.fields import NumberField, TextField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row, scrolling
from archersheet.ui.widgets.lists import pick
from archersheet.ui.widgets.secret_tick import SecretTick
from archersheet.ui.widgets.text import Label, ShortLabel, note, set_role, show_if
from archersheet.ui.widgets.theme import px

_MOST = 200
_ROWS_IN_VIEW = 10


class _Line:
    def __init__(self, body: Character, grid: QGridLayout, place: int) -> None:
        self.body = body
        self.chance, self.outcome = Label(role="accent", bold=True), ShortLabel()
        self.dice = TextField(f"Dice of {body.title}", hint="or type dice")
        self.dice.setFixedWidth(px(104))
        name = ShortLabel(body.title, size=14)
        name.setFixedWidth(px(150))
        self.chance.setFixedWidth(px(84))
        for at, widget in enumerate((name, self.chance, self.dice, self.outcome)):
            grid.addWidget(widget, place, at)

    def say(self, text: str, role: str) -> None:
        self.outcome.setText(text)
        set_role(self.outcome, role)


class PartyTest(Dialog):
    """Enter rolls, and after a roll closes, so that a hurried second Enter never rolls twice."""

    def __init__(
        self,
        parent: QWidget,
        session: Session,
        bodies: Sequence[Character],
        test: str,
        encounter_id: str = "",
    ) -> None:
        self._session, self._bodies, self._test = session, bodies[:_MOST], test
        self._encounter_id = encounter_id
        checks = party.checks_of(session.campaign, self._bodies, Attempt(test)).values()
        first, shown = next(iter(checks)), min(len(self._bodies), _ROWS_IN_VIEW)
        super().__init__(parent, f"Everyone tests {first.name}", 760, 230 + 34 * shown)
        self._name = first.name
        self._toggles = list({each.id: each for check in checks for each in check.toggles}.values())
        self._switches: set[str] = set()
        self.modifier = NumberField("Modifier", least=-HIGHEST_SCORE)
        self.modifier.step = session.game.checks.step
        self.against = NumberField(first.against.label, value=first.against.usual) if first.against else None
        numbers = [each for each in (self.against, self.modifier) if each]
        self.secret = SecretTick()
        if session.campaign.alone:
            self.secret.hide()
        self.allow = Tick("Allow anyway", lambda _: self._follow())
        self.situation = MenuButton("Situation", self._fill_situations)
        self.allow.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the keys with the dice
        grid = QGridLayout()
        grid.setColumnStretch(3, 1)
        grid.setSpacing(px(7))
        self.lines = [_Line(body, grid, place) for place, body in enumerate(self._bodies)]
        for field in numbers:
            field.textChanged.connect(self._follow)
        for line in self.lines:
            line.dice.textEdited.connect(partial(self._offer, rolled=False))
        self.verdict = Label(size=15, bold=True, wrap=True)
        self.roll = self.add_button("Roll", self._roll, closes=False)
        self.leave = self.add_button("Close", lambda: None)
        self.present(
            ShortLabel(self._name, size=22, serif=True),
            row(*captioned(*numbers), self.situation, STRETCH, self.allow, self.secret, spacing=8),
            (scrolling(holder(column(grid, STRETCH))), 1),
            self.verdict,
            note("Enter goes on to the next player's dice. Whatever is left empty is rolled."),
            leave="",
            focus=self.lines[0].dice,
        )
        show_if(self.situation, self._toggles)
        self._follow()

    def _fill_situations(self, menu: QMenu) -> None:
        for each in self._toggles:
            menu_item(menu, each.label, partial(self._switch, each), checked=each.id in self._switches)

    def _switch(self, toggle: Toggle) -> None:
        self._switches -= {
            e.id for e in self._toggles if toggle.group and e.group == toggle.group and e != toggle
        }
        self._switches ^= {toggle.id}
        self.situation.relabel(
            f"Situation ({len(self._switches)})" if self._switches else "Situation", "Situation"
        )
        self._follow()

    def _follow(self) -> None:
        against = self.against.typed if self.against else None
        attempt = Attempt(self._test, self.modifier.typed, against, self._switches)
        self._checks = party.checks_of(self._session.campaign, self._bodies, attempt)
        for line in self.lines:
            check = self._checks[line.body.id]
            chance = percent(check.chance)
            line.chance.setText(check.figure if "%" in check.figure else f"{check.figure}, {chance}")
            line.say(check.objection, "bad")
        show_if(self.allow, any(check.objection for check in self._checks.values()))
        self.verdict.say("")
        self._offer(rolled=False)

    def _offer(self, *_: object, rolled: bool) -> None:
        self.roll.relabel("Roll again" if rolled else "Roll", "Roll")
        self.make_default(self.leave if rolled else self.roll)

    def _roll(self) -> None:
        rolls = {}
        for line in self.lines:
            check = self._checks[line.body.id]
            try:
                if self.allow.isChecked() or not check.objection:
                    rolls[line] = party.roll_one(line.body, check, line.dice.text(), self._session.rng)
                elif line.dice.text().strip():
                    raise Refusal(f"{check.objection} Tick “Allow anyway” to use those dice.")
            except Refusal:
                line.dice.setFocus()
                raise
        if not rolls:
            raise Refusal("No one can take this test. Tick “Allow anyway” to roll it all the same.")
        made, secret = list(rolls.values()), self.secret.isChecked()
        self._session.edit(
            f"Test {self._name}",
            lambda c: party.record(c, self._name, made, self._encounter_id, secret=secret),
        )
        for line, each in rolls.items():
            line.say(each.result.story, "accent" if each.result.passed else "bad")
            line.dice.clear()
        passed = sum(each.result.passed for each in made)
        self.verdict.say(f"{passed} of {len(made)} passed." + " It is logged as secret." * secret)
        announce(self, party.headline(self._name, made))
        self._offer(rolled=True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        fields, focused = [line.dice for line in self.lines], self.focusWidget()
        # Where players roll their own, Enter in an empty box leaves just that one to the app.
        asks_each = self._session.campaign.who_rolls != "app" and self.default is self.roll
        place = next(
            (at for at, each in enumerate(fields) if each is focused and (asks_each or each.text().strip())),
            None,
        )
        waiting = [] if place is None else [each for each in fields[place + 1 :] if not each.text().strip()]
        if event.key() in ENTER_KEYS and waiting:
            waiting[0].setFocus()
        else:
            super().keyPressEvent(event)


def choose_test(
    parent: QWidget, session: Session, bodies: Sequence[Character], encounter_id: str = ""
) -> None:
    checks = session.game.checks
    topics = {topic.id: topic for topic in (*checks.most_used(), *checks.topics())}
    pick(
        parent,
        f"A test for {bodies[0].title if len(bodies) == 1 else f'all {len(bodies)}'}",
        [Option(topic.id, topic.name, topic.gist) for topic in topics.values()],
        lambda option: PartyTest(parent, session, bodies, option.id, encounter_id),
        verb="Test",
        in_order=True,
    )
