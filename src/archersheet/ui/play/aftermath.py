"""Picking up arrows after a fight."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import body_of
from archersheet.campaign.play import aftermath
from archersheet.core.base.records import Refusal
from archersheet.ui.base.session import Session
from archersheet.ui.play.telling import names
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.text import note


def after_the_fight(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    found: dict[str, dict[str, NumberField]] = {}
    bodies = [body_of(session.campaign, each, encounter_id) for each in ids]
    if not bodies:
        raise Refusal("There is no party in this encounter.")
    for body in bodies:
        likely = aftermath.likely_found(session.campaign, body)
        found[body.id] = {
            item.id: NumberField(
                f"{body.title}, {item.label}: found, of {item.shot}",
                most=item.shot,
                value=likely[item.id],
            )
            for item in body.items
            if item.shot
        }
    healing, courage = NumberField("Wounds healed, each"), NumberField("Courage restored, each")

    def rest() -> None:
        counts = {
            body: {item: field.typed for item, field in fields.items()} for body, fields in found.items()
        }
        session.edit(
            "After the fight",
            lambda c: aftermath.after_the_fight(c, counts, healing.typed, courage.typed, encounter_id),
        )

    missiles = [field for fields in found.values() for field in fields.values()]
    fields = form(
        healing, *([courage] if session.game.health.courage_left(bodies[0]) is not None else []), *missiles
    )
    ask_form(
        parent,
        "After the fight",
        "Recover",
        rest,
        names(session, ids, encounter_id),
        fields,
        *([] if missiles else [note("No missiles were shot.")]),
    )
