"""Overruling an attack: choose it, change its arrows, and see what that leaves before agreeing."""

from collections.abc import Callable

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, PastAttack, body_of
from archersheet.campaign.fight import overruling
from archersheet.campaign.fight.overruling import Ruling
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.wording import counted
from archersheet.core.combat.volley import Result
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import Dialog, form
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.layout import STRETCH, Row, Rows, row
from archersheet.ui.widgets.text import Label, ShortLabel, note

_GONE = "a target since removed"


class _ArrowRow(Row[tuple[str, str, Result]]):
    """Its value is the attack's id, the arrow's name and what it did."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__()
        self._changed = changed
        self._name = ShortLabel()
        self._hit, self._kills = Tick("Hits", lambda _: changed()), Tick("Kills", self._kill)
        self._wounds = NumberField("Wounds")
        self._wounds.textChanged.connect(self._follow_wounds)
        unit = Label("wounds", "muted", 12)
        self.setLayout(row((self._name, 1), self._hit, self._wounds, unit, self._kills))

    def fill(self) -> None:
        _, name, result = self.value
        self._name.setText(name)
        self.setEnabled(not name.endswith(_GONE))
        self._wounds.blockSignals(True)
        self._wounds.setModified(False)
        self._wounds.show_value(min(result.damage, HIGHEST_SCORE))
        self._wounds.blockSignals(False)
        self._hit.setChecked(result.hit)
        self._kills.setChecked(result.kills)
        for control, part in ((self._hit, "hits"), (self._wounds, "wounds"), (self._kills, "kills")):
            control.setAccessibleName(f"{name}: {part}")

    def _kill(self, on: bool) -> None:
        self._hit.setChecked(on or self._hit.isChecked())
        self._changed()

    def _follow_wounds(self) -> None:
        self._hit.setChecked(True)
        if self._wounds.typed < self.value[2].damage:
            self._kills.setChecked(False)
        self._changed()

    @property
    def ruling(self) -> Ruling:
        return Ruling(self._hit.isChecked(), self._wounds.typed, self._kills.isChecked())


def _summary(attack: PastAttack) -> str:
    results = [each.result for each in attack.landings]
    outcome = (
        "killed"
        if any(each.kills for each in results)
        else counted(sum(each.damage for each in results), "wound")
        if any(each.hit for each in results)
        else "miss"
    )
    when = f"Round {attack.round}: " if attack.round else ""
    return f"{when}{attack.title[:70]} ({outcome})"


class OverruleDialog(Dialog):
    def __init__(self, parent: QWidget, session: Session, encounter_id: str) -> None:
        attacks = overruling.open_to_overruling(session.campaign, encounter_id)
        if not attacks:
            raise Refusal("There is no attack here to overrule.")
        super().__init__(parent, "Overrule a result", 520)
        self._session, self._attacks = session, attacks
        self._attack = Picker(
            "Attack", lambda _: self._show(), [(each.id, _summary(each)) for each in attacks]
        )
        self._arrows = Rows(lambda: _ArrowRow(self._preview), spacing=4)
        self._reason = TextField("Reason")
        self._reason.setPlaceholderText("if you want one in the journal")
        self._outcome = Label(bold=True, wrap=True)
        self._show()
        self.add_button("Overrule", lambda: session.edit("Overrule a result", self._overruled))
        self.present(
            self._attack,
            self._arrows,
            self._outcome,
            form(self._reason),
            note("Nothing is rolled or spent again, and the journal says what changed."),
            STRETCH,
        )

    @property
    def _chosen(self) -> PastAttack:
        return self._attacks[self._attack.currentIndex()]

    def _show(self) -> None:
        attack, campaign = self._chosen, self._session.campaign
        bodies = [body_of(campaign, each.target, attack.encounter) for each in attack.landings]
        names = [body.title if body else _GONE for body in bodies]
        self._arrows.show_values(
            [
                (attack.id, f"{number} at {name}", landing.result)
                for number, (name, landing) in enumerate(zip(names, attack.landings, strict=True), 1)
            ]
        )
        self._preview()

    def _overruled(self, campaign: Campaign) -> Campaign:
        rows = self._arrows.rows[: len(self._chosen.landings)]
        rulings = [each.ruling for each in rows if isinstance(each, _ArrowRow)]
        return overruling.overrule(campaign, self._chosen.id, rulings, self._reason.text().strip())

    def _preview(self) -> None:
        attack, before, states = self._chosen, self._session.campaign, []
        after = self._overruled(before)
        for target in dict.fromkeys(each.target for each in attack.landings if each.wounds):
            old, new = (body_of(each, target, attack.encounter) for each in (before, after))
            if old is None or new is None:
                continue
            was, now = map(self._session.game.health.text, (old, new))
            states.append(
                f"{new.title} stays {was}." if was == now else f"{new.title} goes from {was} to {now}."
            )
        self._outcome.setText(" ".join(states))
