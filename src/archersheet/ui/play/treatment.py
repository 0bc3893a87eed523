"""Treatment: a healer's test, or healing on the GM's word."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play import healing
from archersheet.campaign.play.entries import at_the_table
from archersheet.core.base.records import HIGHEST_SCORE, Refusal
from archersheet.core.base.wording import listed, percent
from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import Check
from archersheet.core.game.recovery import Treatment
from archersheet.core.model.character import Character
from archersheet.ui.base.session import Session
from archersheet.ui.play.dice_dialog import DiceDialog
from archersheet.ui.play.telling import announce, keep_unused, names
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import Piece


def heal(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    patients = [someone(session.campaign, each, encounter_id) for each in ids]
    is_ailing = any(each.until_treated for body in patients for each in body.conditions)
    points = NumberField("Wounds healed", value=int(not is_ailing))
    treats = Tick("Also end what lasts until treated", on=is_ailing)
    dead = listed(body.title for body in patients if body.dead)
    revives = Tick("Bring the dead back to life")

    def edit(campaign: Campaign) -> Campaign:
        if dead and not revives.isChecked():
            raise Refusal(f"Dead: {dead}. Tick “{revives.accessibleName()}” to go on.")
        return healing.heal(campaign, ids, points.typed, encounter_id, treats=treats.isChecked())

    pieces: list[Piece] = [names(session, ids, encounter_id), form(points), *([treats] * is_ailing)]
    pieces += [revives] * bool(dead)
    dialog = ask_form(parent, "Heal with no test", "Heal", lambda: announce(session, "Heal", edit), *pieces)
    keep_unused(dialog, treats, revives)


def treat(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    campaign, recovery = session.campaign, session.game.recovery
    patients = [someone(campaign, each, encounter_id) for each in ids]

    def standing(healer: Character) -> tuple[bool, float]:
        first = recovery.treatments(healer, patients[0])[0]
        treatment, check = healing.prospect(campaign, healer, patients[0], healing.Visit(healer.id, first.id))
        return bool(treatment.objection), -check.chance

    healers = sorted({each.id: each for each in (*at_the_table(campaign), *patients)}.values(), key=standing)
    healer = Picker("Healer", options=[(each.id, each.title) for each in healers])
    kind = Picker(
        "Treatment", options=[(each.id, each.name) for each in recovery.treatments(healers[0], patients[0])]
    )
    modifier = NumberField("Modifier", least=-HIGHEST_SCORE)
    modifier.step = session.game.checks.step

    def visit() -> healing.Visit:
        return healing.Visit(healer.value, kind.value, modifier.typed)

    def prospects() -> list[tuple[Treatment, Check]]:
        return [
            healing.prospect(campaign, healers[healer.currentIndex()], each, visit()) for each in patients
        ]

    def describe() -> str:
        return "\n".join(
            f"{healer.currentText()} tests {check.name} for {patient.title}"
            + (f", against {treatment.attempt.against}" if treatment.attempt.against else "")
            + f": {percent(check.chance)} ({check.needs}). {treatment.gist}"
            for patient, (treatment, check) in zip(patients[:4], prospects(), strict=False)
        )

    def plan(campaign: Campaign, dice: Dice) -> Campaign:
        return healing.treat(campaign, ids, visit(), dice, encounter_id)

    def objection() -> str:
        return next((treatment.objection for treatment, _ in prospects() if treatment.objection), "")

    dialog = DiceDialog(parent, session, "Treat", "Roll", plan, describe, objection)
    dialog.add_button("Heal with no test…", lambda: heal(parent, session, ids, encounter_id))
    fields = healer, kind, modifier
    dialog.ask(names(session, ids, encounter_id), form(*fields), watching=fields, focus=dialog.dice_box)
