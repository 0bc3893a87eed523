"""I am hit: the damage and the place, or a fall, fire or poison, with the working shown."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign, someone
from archersheet.campaign.play import hits
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import listed, spoken
from archersheet.core.chance.dice import Dice
from archersheet.core.game.hazards import Hit
from archersheet.ui.base.session import Session
from archersheet.ui.play.dice_dialog import DiceDialog
from archersheet.ui.play.telling import keep_unused, names, on_change
from archersheet.ui.widgets import theme
from archersheet.ui.widgets.dialogs import form
from archersheet.ui.widgets.fields import Picker, TextField
from archersheet.ui.widgets.layout import column
from archersheet.ui.widgets.text import Label, note

_MOST_LINES = 6


class HitDialog(DiceDialog):
    """Words typed with the number set the pickers, and the pickers are what counts."""

    def __init__(
        self, parent: QWidget, session: Session, ids: Sequence[str], encounter_id: str = "", typed: str = ""
    ) -> None:
        super().__init__(
            parent, session, "I am hit", "Take it", self._take, self._working, self._dead, pauses=True
        )
        self._ids, self._encounter_id = ids, encounter_id
        self._hazards = hazards = session.game.hazards
        self._read = Hit()
        hint = (
            "7 left arm, 7 rolled 34, fall 4, fire, poison" if hazards.locations else "9, 6 fall, poison 15"
        )
        self.amount = TextField("Damage", text=typed, hint=hint)
        self.amount.setFont(theme.font(17))
        self.asks, self.gist = Label(), note()
        self._kinds = [(each.id, each.name) for each in hazards.kinds]
        self._places = [("", "Not known"), *((each, spoken(each)) for each in hazards.locations)]
        self.kind, self.place = Picker("From", options=self._kinds), Picker("Where", options=self._places)
        on_change([self.amount], self._follow_the_words)
        on_change([self.kind], self._explain)
        fields = form(self.kind, *([self.place] if hazards.locations else ()))
        fields.insertRow(0, self.asks, self.amount)
        self._follow_the_words()
        self._explain()
        self.ask(
            names(session, ids, encounter_id),
            column(fields, self.gist),
            watching=(self.amount, self.kind, self.place),
            focus=self.amount,
        )
        keep_unused(self, self.place)

    def _follow_the_words(self) -> None:
        try:
            read = self._hazards.read(self.amount.text())
        except Refusal:
            return
        before, self._read = self._read, read
        if read.hazard != before.hazard:
            self.kind.show_options(self._kinds, read.hazard)
        if read.location != before.location:
            self.place.show_options(self._places, read.location)

    def _explain(self) -> None:
        hazard = self._hazards.kind(self.kind.value)
        self.asks.setText(hazard.asks)
        self.gist.setText(hazard.gist)

    @property
    def _hit(self) -> Hit:
        return Hit(self.kind.value, self._hazards.read(self.amount.text()).amount, self.place.value)

    def _working(self) -> str:
        dice = self.dice_box.dice.replay() if self.dice_box.dice else Dice()
        lines = hits.working(self._session.campaign, self._ids, self._hit, dice, self._encounter_id)
        return "\n".join(lines if len(lines) <= _MOST_LINES else [*lines[: _MOST_LINES - 2], "…", lines[-1]])

    def _dead(self) -> str:
        bodies = (someone(self._session.campaign, each, self._encounter_id) for each in self._ids)
        dead = listed(body.title for body in bodies if body.dead)
        return dead and f"Already dead: {dead}."

    def _take(self, campaign: Campaign, dice: Dice) -> Campaign:
        return hits.take_hit(campaign, self._ids, self._hit, dice, self._encounter_id)
