"""The strip that says what is wrong with a character, and offers what can be done about it."""

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout

from archersheet.campaign.fight import harm
from archersheet.campaign.play.conditions import relieve, set_secret
from archersheet.core.model.character import Character
from archersheet.core.model.conditions import Condition
from archersheet.ui.base.subject import Subject
from archersheet.ui.widgets.buttons import Button, Tick, remove_button
from archersheet.ui.widgets.layout import Card, Row, Rows, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain, show_if
from archersheet.ui.widgets.theme import px


class ConditionRow(Row[Condition]):
    def __init__(self, subject: Subject[Character, object]) -> None:
        super().__init__()
        self.text = ShortLabel(size=12)
        self.remove = remove_button(
            lambda: subject.session.apply(
                "Remove a condition",
                lambda c: relieve(c, subject.character, self.value, subject.encounter_id),
            )
        )
        self.secret = Tick(
            "Secret",
            lambda on: subject.session.apply(
                "Hide a condition" if on else "Reveal a condition",
                lambda c: set_secret(c, subject.character, self.value, subject.encounter_id, secret=on),
            ),
        )
        self.setLayout(row((self.text, 1), self.secret, self.remove))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """On a fighter's card the condition itself needs the width."""
        show_if(self.secret, self.secret.isChecked() or self.width() > px(300))

    def fill(self) -> None:
        explain(self.text, f"{self.value.summary}\n{self.value.note}".strip())
        self.text.setText(self.value.summary)
        self.secret.setChecked(self.value.secret)
        self.secret.setAccessibleName(f"Keep {self.value.name} from the players")
        self._fit()
        self.remove.setAccessibleName(f"Remove {self.value.name}")


class Ailments(Card):
    def __init__(self, subject: Subject[Character, object]) -> None:
        super().__init__(role="warning", margin=5)
        self._subject = subject
        self.rows: Rows[Condition] = Rows(lambda: ConditionRow(subject))
        self.dead = Label("Dead", "bad", bold=True)
        self.treat = Button("Treat…", self._treat, "small", name="Treat")
        self.fate = Button("Spend a Fate point", self._cheat_death, "small")
        self._line = row(self.dead, (self.rows, 1), self.treat, self.fate, spacing=3)
        self.add(self._line)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """On a fighter's card the buttons go under the conditions, which need the width."""
        ways = QBoxLayout.Direction
        self._line.setDirection(ways.TopToBottom if self.width() < px(400) else ways.LeftToRight)

    def _treat(self) -> None:
        from archersheet.ui.play.treatment import treat

        treat(self, self._subject.session, [self._subject.body_id], self._subject.encounter_id)

    def _cheat_death(self) -> None:
        subject = self._subject
        subject.session.apply(
            "Cheat death", lambda c: harm.cheat_death(c, subject.body_id, subject.encounter_id)
        )

    def show_character(self, character: Character) -> None:
        self.rows.show_values(character.conditions)
        show_if(self.dead, character.dead)
        show_if(self.treat, not character.dead and any(each.until_treated for each in character.conditions))
        show_if(self.fate, self._subject.game.combat.can_cheat_death(character))
