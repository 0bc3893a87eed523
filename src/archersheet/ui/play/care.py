"""Dialogs that look after one character or several: harm, conditions, XP and rest."""

from collections.abc import Sequence
from typing import get_args

from PySide6.QtWidgets import QWidget

from archersheet.campaign import characters, harm
from archersheet.campaign.document import body_of
from archersheet.core.base.records import HIGHEST_SCORE, Refusal, new_id
from archersheet.core.base.wording import listed, spoken
from archersheet.core.combat.actions import Hurt
from archersheet.core.model.conditions import LIMITS, Condition, Limit
from archersheet.ui.base.session import Session
from archersheet.ui.play.aftermath import after_the_fight as after_the_fight
from archersheet.ui.play.awards import award_xp as award_xp
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import Dialog, ask_form, form
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.text import Label, note


def _names(session: Session, ids: Sequence[str], encounter_id: str) -> Label:
    names = [body_of(session.campaign, each, encounter_id).title for each in ids[:6]]
    return Label(listed(names + ([f"{len(ids) - 6} more"] if len(ids) > 6 else [])), bold=True, wrap=True)


def damage(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    points = NumberField("Wounds", least=1, value=1)
    places = session.game.health.locations()
    location = Picker(
        "If it is a critical",
        options=[
            ("", "Sudden Death"),
            *((each, f"Detailed chart: {spoken(each).lower()}") for each in places),
        ],
    )
    dialog = Dialog(parent, "Damage or heal")
    dialog.add_button(
        "Damage",
        lambda: session.edit(
            "Damage",
            lambda c: harm.hurt(
                c, ids, Hurt(points.typed, "Damage", location.value, True, True), session.dice(), encounter_id
            ),
        ),
    )
    dialog.add_button(
        "Heal", lambda: session.edit("Heal", lambda c: characters.heal(c, ids, points.typed, encounter_id))
    )
    dialog.present(
        _names(session, ids, encounter_id),
        form(points, *([location] if places else [])),
        note("Nothing is taken off for armour."),
    )


def add_condition(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    name = TextField("Name", hint="Poisoned, entangled, afraid…")
    rounds = NumberField("Rounds (0 lasts until removed)")
    to_hit = NumberField("Modifier to its attacks", least=-HIGHEST_SCORE)
    bleed = NumberField("Wounds lost each round")
    limit = Picker("Limit", options=[(each, LIMITS[each].capitalize() or "None") for each in get_args(Limit)])
    until_treated = Tick("Treatment ends it")

    def add() -> None:
        if not name.text().strip():
            raise Refusal("Give the condition a name.")
        condition = Condition(
            new_id(),
            name.text(),
            rounds.typed or None,
            until_treated=until_treated.isChecked(),
            limit=get_args(Limit)[limit.currentIndex()],
            to_hit=to_hit.typed,
            bleed=str(bleed.typed or ""),
        )
        session.edit("Add a condition", lambda c: characters.afflict(c, ids, condition, encounter_id))

    ask_form(
        parent,
        "Add a condition",
        "Add",
        add,
        _names(session, ids, encounter_id),
        form(name, rounds, to_hit, bleed, limit),
        until_treated,
    )
