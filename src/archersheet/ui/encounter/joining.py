"""Bringing characters and foes into an encounter."""

from collections.abc import Callable

from PySide6.QtWidgets import QFormLayout, QWidget

from archersheet.campaign.document import FOES, Campaign, Combatant
from archersheet.campaign.fight import encounters, grounds, spoils
from archersheet.campaign.fight.table import Table
from archersheet.campaign.library.shelves import foe_options
from archersheet.core.base.records import FARTHEST, Refusal, find
from archersheet.core.combat.attack_terms import Readiness
from archersheet.core.combat.fighter import BYSTANDERS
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
        self.neutral = Tick("Neutral: left alone")
        self.neutral.clicked.connect(lambda is_on: self.side.setText(BYSTANDERS if is_on else FOES))
        self.side.textEdited.connect(lambda text: self.neutral.setChecked(text == BYSTANDERS))
        self.alias = TextField("The players see", hint="its own name")

    @property
    def like(self) -> Combatant[Character]:
        session = self._session
        return Combatant(
            "",
            side=encounters.side_named(
                Table(session.campaign, self._encounter_id), self.side.text().strip() or FOES
            ),
            hidden=self.hidden.isChecked(),
            alias=self.alias.text().strip(),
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

    def fields(self, *, new: bool = True) -> QFormLayout:
        """Only those who are new have a number and a strength."""
        ticks = "", row(self.hidden, self.surprised, self.neutral, STRETCH)
        encounter = find(self._session.campaign.encounters, self._encounter_id)
        pieces = encounter.pieces if encounter else ()
        where = [self.distance] if grounds.start_of(pieces, FOES) is None else []
        strength = [self.form] if new and self._forms else []
        return form(*[self.count] * new, *where, self.side, self.arrives, self.alias, *strength, ticks)

    def add(self, make: Callable[[], Character], *, lasting: bool = False) -> None:
        session, key, like = self._session, self._encounter_id, self.like
        lessened = self._forms.get(self.form.value, lambda body: body)
        bodies = [lessened(make()) for _ in range(self.count.typed)]

        def edit(campaign: Campaign) -> Campaign:
            campaign = encounters.add_foes(campaign, key, bodies, like, self.distance.typed, session.dice())
            return spoils.keep(campaign, key, [each.id for each in bodies if lasting])

        session.edit("Add foes", edit)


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


def add_people(parent: QWidget, session: Session, encounter_id: str, *, npcs: bool = False) -> None:
    """Heroes join the party. NPCs come in as foes do: on any side, and hidden if the fight is on."""
    table, how = Table(session.campaign, encounter_id), Joining(session, encounter_id) if npcs else None
    everyone, noun = (session.campaign.npcs, "NPC") if npcs else (session.campaign.characters, "character")
    free = [each for each in everyone if each.id not in table.combatants]
    if not free:
        raise Refusal(f"Every {noun} is already here." if everyone else f"There are no {noun}s yet.")
    ticks = {
        each.id: Tick(
            each.title + (" (dead)" if each.dead else ""),
            on=not each.dead and (len(free) == 1 if npcs else each.attendance == "present"),
        )
        for each in free
    }

    def add() -> None:
        if not (ids := [key for key, tick in ticks.items() if tick.isChecked()]):
            raise Refusal("Tick at least one.")
        like, yards = (how.like, how.distance.typed) if how else (encounters.IN_THE_PARTY, 0)
        session.play(
            f"Add {noun}s",
            lambda c, dice, anyway: encounters.add_characters(
                c, encounter_id, ids, dice, like, yards, anyway=anyway
            ),
        )

    if how:
        how.hidden.setChecked(bool(table.encounter.round))
        how.alias.setPlaceholderText("the name that they last saw")
    boxes = holder(column(*ticks.values(), spacing=2))
    fields = [how.fields(new=False)] if how else []
    ask_form(parent, f"Add {noun}s", "Add", add, boxes if len(ticks) < 12 else scrolling(boxes), *fields)
