"""Small things that both games' sheets are built from."""

from collections.abc import Callable
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSizePolicy, QWidget

from archersheet.campaign import characters
from archersheet.core.base.records import HIGHEST_COUNT
from archersheet.core.base.wording import titled
from archersheet.core.model.conditions import Condition
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.widgets.buttons import Button, ShortButton, remove_button
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, Card, Row, Rows, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain, show_if


def tile(caption: str, *pieces: QWidget) -> Card:
    card = Card(margin=4)
    label = Label(caption, "muted", 11)
    label.setAlignment(Qt.AlignmentFlag.AlignCenter)
    card.box.setSpacing(0)
    card.add(label, row(STRETCH, *pieces, STRETCH, spacing=0))
    return card


def wounds_field(subject: Subject, width: int) -> NumberField:
    def commit(left: int) -> None:
        subject.change(
            "Wounds",
            lambda body: subject.game.health.with_wounds_left(body, left),
            note=f"wounds left are set to {left}",
        )

    return NumberField("Wounds left", commit, flat=True, width=width, size=17, bold=True)


def xp_field(subject: Subject) -> NumberField:
    """Typing a new total puts the difference in the ledger, so the two always agree."""

    def commit(total: int) -> None:
        change = total - subject.character.xp
        subject.session.apply(
            "XP",
            lambda campaign: characters.award(
                campaign, [subject.body_id], change, "Set on the sheet", subject.encounter_id
            ),
        )

    field = NumberField("XP", commit, -HIGHEST_COUNT, HIGHEST_COUNT, flat=True, width=58, size=17, bold=True)
    field.takes_changes = True
    explain(field, "Type +50 to add 50, or a new total. The ledger under Advancement keeps the difference.")
    return field


def race_button(subject: Subject) -> ShortButton:
    def choose() -> None:
        from archersheet.core.model.interview import Option
        from archersheet.ui.widgets.lists import pick

        options = [Option(*each) for each in subject.game.catalogue.ids("races").items()]
        pick(
            button,
            "Race",
            options,
            lambda option: subject.set("Race", race=option.id or option.name),
            verb="Choose",
            free=True,
        )

    button = ShortButton("", choose, "text", name="Race")
    return button


def race_name(subject: Subject, race: str) -> str:
    return subject.game.catalogue.ids("races").get(race) or titled(race) or "No race"


class Named(NamedTuple):
    id: str
    name: str
    detail: str = ""
    hint: str = ""


class NamedRow(Row[Named]):
    """A name to click, a quiet note, and a cross that removes it."""

    def __init__(self, clicked: Callable[[str], object], removed: Callable[[str], object], verb: str) -> None:
        super().__init__()
        self._verb = verb
        self.name = ShortButton("", lambda: clicked(self.value.id), "text")
        self.detail = ShortLabel(role="muted", size=11)
        self.detail.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.detail.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.remove = remove_button(lambda: removed(self.value.id))
        self.setLayout(row(self.name, (self.detail, 1), self.remove, spacing=2))

    def fill(self) -> None:
        self.name.relabel(self.value.name, f"{self._verb} {self.value.name}")
        explain(self.name, self.value.hint)
        self.detail.setText(self.value.detail)
        self.remove.setAccessibleName(f"Remove {self.value.name}")


class ConditionRow(Row[Condition]):
    def __init__(self, subject: Subject) -> None:
        super().__init__()
        self.text = ShortLabel(size=12)
        self.remove = remove_button(
            lambda: subject.session.apply(
                "Remove a condition",
                lambda c: characters.relieve(c, subject.character, self.value, subject.encounter_id),
            )
        )
        self.setLayout(row((self.text, 1), self.remove))

    def fill(self) -> None:
        explain(self.text, f"{self.value.summary}\n{self.value.note}".strip())
        self.text.setText(self.value.summary)
        self.remove.setAccessibleName(f"Remove {self.value.name}")


class Conditions(Part):
    """Takes no room while there is nothing wrong."""

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self._box: Card | None = None
        self.hide()

    def _build(self) -> None:
        subject, apply = self.subject, self.subject.session.apply
        self.rows: Rows[Condition] = Rows(lambda: ConditionRow(subject))
        self.dead = Label("Dead", "bad", bold=True)
        self.treat = Button(
            "Treat",
            lambda: apply("Treat", lambda c: characters.treat(c, subject.character, subject.encounter_id)),
            "small",
        )
        self.fate = Button(
            "Spend a Fate point",
            lambda: apply(
                "Cheat death", lambda c: characters.cheat_death(c, subject.character, subject.encounter_id)
            ),
            "small",
        )
        self._box = Card(role="warning", margin=5)
        self._box.add(row(self.dead, (self.rows, 1), self.treat, self.fate))
        self.add(self._box)

    def refresh(self, character: Any) -> None:
        show_if(self, character.dead or character.conditions)
        if character.dead or character.conditions:
            if self._box is None:
                self._build()
            self.rows.show_values(character.conditions)
            show_if(self.dead, character.dead)
            show_if(
                self.treat, not character.dead and any(each.until_treated for each in character.conditions)
            )
            show_if(self.fate, self.subject.game.combat.can_cheat_death(character))
