"""Awarding XP."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from archersheet.campaign import characters
from archersheet.campaign.document import someone
from archersheet.core.base.records import HIGHEST_COUNT, find
from archersheet.ui.base.session import Session
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField, TextField
from archersheet.ui.widgets.layout import column, holder, scrolling


def award_xp(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    """Those given are ticked, but for the dead and the absent. Anyone can be ticked by hand."""
    xp = NumberField("XP each", least=-HIGHEST_COUNT, most=HIGHEST_COUNT, value=100, width=80)
    encounter = find(session.campaign.encounters, encounter_id)
    reason = TextField("Reason", text=encounter.title if encounter else "")
    ticks = {}
    for each in dict.fromkeys([*ids, *(body.id for body in session.campaign.characters)]):
        body = someone(session.campaign, each, encounter_id)
        away = "dead" if body.dead else "" if body.attendance == "present" else body.attendance
        ticks[each] = Tick(f"{body.title} ({away})" if away else body.title, on=each in ids and not away)

    def award() -> None:
        chosen = [each for each, tick in ticks.items() if tick.isChecked()]
        session.edit("Award XP", lambda c: characters.award(c, chosen, xp.typed, reason.text(), encounter_id))

    boxes = holder(column(*ticks.values(), spacing=2))
    ask_form(
        parent, "Award XP", "Award", award, form(xp, reason), boxes if len(ticks) < 10 else scrolling(boxes)
    )
