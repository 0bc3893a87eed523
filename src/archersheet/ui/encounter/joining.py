"""Bringing characters and foes into an encounter."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from archersheet.campaign.document import FOES, Combatant
from archersheet.campaign.fight import encounters, grounds
from archersheet.campaign.fight.table import Table
from archersheet.campaign.library.shelves import foe_options
from archersheet.core.base.records import FARTHEST, Refusal, find
from archersheet.core.combat.attack_terms import Readiness
from archersheet.core.model.character import Character
from archersheet.ui.base.session import Session
from archersheet.ui.cards.record import RecordCard
from archersheet.ui.widgets.buttons import Tick
from archersheet.ui.widgets.dialogs import ask_form, form
from archersheet.ui.widgets.fields import NumberField, Picker, TextField
from archersheet.ui.widgets.layout import STRETCH, column, holder, row, scrolling
from archersheet.ui.widgets.lists import PickDialog

_MOST_AT_ONCE = 200


class Entrance:
    """On which side new foes come in, when, and whether anyone sees it."""

    def __init__(self, session: Session, encounter_id: str) -> None:
        self._session, self._encounter_id = session, encounter_id
        self.side = TextField("Side", text=FOES)
        self.arrives = NumberField("Arrive in round (0: now)")
        self.hidden, self.surprised = Tick("Hidden"), Tick("Surprised")

    @property
    def like(self) -> Combatant[Character]:
        session = self._session
        return Combatant(
            "",
            side=encounters.side_named(
                Table(session.campaign, self._encounter_id), self.side.text().strip() or FOES
            ),
            hidden=self.hidden.isChecked(),
            arrives=self.arrives.typed,
            readiness=Readiness(
                surprised=session.game.rules["surprise_rounds"] if self.surprised.isChecked() else 0
            ),
        )


class Joining(Entrance):
    """And how many, where, and how strong."""

    def __init__(self, session: Session, encounter_id: str) -> None:
        super().__init__(session, encounter_id)
        self._forms = session.game.combat.lesser_forms()
        self.count = NumberField("How many", least=1, most=_MOST_AT_ONCE, value=1)
        self.distance = NumberField("Yards from the party", most=FARTHEST, value=20)
        self.form = Picker(
            "Strength", options=[("", "As in the Library"), *((name, name) for name in self._forms)]
        )

    def fields(self) -> QFormLayout:
        ticks = "", row(self.hidden, self.surprised, STRETCH)
        encounter = find(self._session.campaign.encounters, self._encounter_id)
        pieces = encounter.pieces if encounter else ()
        where = [self.distance] if grounds.start_of(pieces, FOES) is None else []
        return form(self.count, *where, self.side, self.arrives, *([self.form] if self._forms else []), ticks)

    def add(self, make: Callable[[], Character]) -> None:
        session, key, like = self._session, self._encounter_id, self.like
        lessened = self._forms.get(self.form.value, lambda body: body)
        bodies = [lessened(make()) for _ in range(self.count.typed)]
        session.edit(
            "Add foes",
            lambda c: encounters.add_foes(c, key, bodies, like, self.distance.typed, session.dice()),
        )


def add_foes(parent: QWidget, session: Session, encounter_id: str) -> None:
    game, joining, card = session.game, Joining(session, encounter_id), RecordCard()
    foes = game.catalogue.records("foes")

    def follow() -> None:
        if chosen := dialog.results.chosen:
            card.show_record(game, "foes", foes[chosen.id])
        else:
            card.show_nothing("Search by name, kit or trait, such as “archer” or “undead”.")

    dialog = PickDialog(parent, "Add foes", foe_options(game), moved=follow, beside=card.scrolled())
    dialog.add_button("Add", lambda: joining.add(lambda: game.catalogue.foe(foes[dialog.chosen.id])))
    dialog.present(joining.fields())


def add_characters(parent: QWidget, session: Session, encounter_id: str) -> None:
    here = Table(session.campaign, encounter_id).combatants
    ticks = {
        each.id: Tick(
            each.title + (" (dead)" if each.dead else ""), on=not each.dead and each.attendance == "present"
        )
        for each in session.campaign.characters
        if each.id not in here
    }
    if not ticks:
        raise Refusal(
            "Every character is already here."
            if session.campaign.characters
            else "There are no characters yet."
        )

    def add() -> None:
        if not (ids := [key for key, tick in ticks.items() if tick.isChecked()]):
            raise Refusal("Tick at least one.")
        session.play(
            "Add characters",
            lambda c, dice, anyway: encounters.add_characters(c, encounter_id, ids, dice, anyway=anyway),
        )

    boxes = holder(column(*ticks.values(), spacing=2))
    ask_form(parent, "Add characters", "Add", add, boxes if len(ticks) < 12 else scrolling(boxes))
