"""Adding a condition: one that the tables name, or one of the GM's own."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace
from PySide6.QtWidgets import QWidget

from archersheet.campaign.play import conditions
from archersheet.core.base.records import HIGHEST_SCORE, Refusal, new_id
from archersheet.core.model.conditions import LIMITS, Condition, ConditionKind, Limit
from archersheet.core.model.content import offered
from archersheet.core.model.interview import Option
from archersheet.ui.base.session import Session
from archersheet.ui.play.telling import announce, names
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import NumberField, Picker
from archersheet.ui.widgets.layout import column, holder
from archersheet.ui.widgets.lists import PickDialog
from archersheet.ui.widgets.secret_tick import SecretTick
from archersheet.ui.widgets.text import show_if


def add_condition(parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "") -> None:
    kinds: dict[str, ConditionKind] = {
        each.id: each for each in offered(session.game.catalogue.records("conditions"))
    }
    rounds = NumberField("Rounds (0 lasts until removed)")
    to_hit = NumberField("Modifier to its attacks", least=-HIGHEST_SCORE)
    bleed = NumberField("Wounds lost each round")
    limit = Picker("Limit", options=[(each, LIMITS[each].capitalize() or "None") for each in get_args(Limit)])
    until_treated = Tick("Treatment ends it")
    own = holder(column(form(to_hit, bleed, limit), until_treated))

    secret = SecretTick(lambda _: touched.append(True))
    touched: list[bool] = []

    def moved() -> None:
        """The GM's own words are secret at first. What the tables name is there for all to see."""
        is_own = bool(dialog.results.chosen and not dialog.chosen.id)
        show_if(own, is_own)
        if not touched:
            secret.setChecked(is_own and not session.campaign.alone)

    def made() -> Condition:
        if kind := kinds.get(dialog.chosen.id):
            if kind.fatal and not rounds.typed:
                raise Refusal("This kills when its rounds run out. Say how many.")
            return kind.condition(new_id(), rounds.typed or None)
        return Condition(
            new_id(),
            dialog.chosen.name,
            rounds.typed or None,
            until_treated=until_treated.isChecked(),
            limit=get_args(Limit)[limit.currentIndex()],
            to_hit=to_hit.typed,
            bleed=str(bleed.typed or ""),
        )

    options = [Option(each.id, each.name, each.gist) for each in kinds.values()]
    dialog = PickDialog(
        parent,
        "Add a condition",
        options,
        free=True,
        moved=moved,
        width=620,
    )
    own.setParent(dialog)

    def add() -> None:
        condition = replace(made(), secret=secret.isChecked())
        announce(session, "Add a condition", lambda c: conditions.afflict(c, ids, condition, encounter_id))

    dialog.add_button("Add", add)
    dialog.present(names(session, ids, encounter_id), form(rounds), own, secret)
    secret.setVisible(not session.campaign.alone)
