"""The front of a LotR sheet."""

from functools import partial
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout

from archersheet.core.base.wording import signed
from archersheet.core.model.character import Item
from archersheet.games.lotr.character.model import LotrCharacter, absorbs, defence, modifier, reaction
from archersheet.games.lotr.combat import weapons
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS, Attribute
from archersheet.ui.base.subject import Part, Subject
from archersheet.ui.games.lotr.lists import Skills, Traits, open_check
from archersheet.ui.games.lotr.tracks import Tracks
from archersheet.ui.sheet.pieces import race_button, race_name, tile, xp_field
from archersheet.ui.sheet.weapons import Weapons
from archersheet.ui.widgets.buttons import Button
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import STRETCH, column, row
from archersheet.ui.widgets.text import Label, ShortLabel, explain
from archersheet.ui.widgets.theme import px

_BIG: dict[str, Any] = {"size": 17, "bold": True}


class Identity(Part):
    watches = ("race", "orders")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.race, self.orders = race_button(subject), ShortLabel(role="muted")
        self.add(row(self.race, (self.orders, 1), spacing=2))

    def fill(self, character: LotrCharacter) -> None:
        self.race.relabel(race_name(self.subject, character.race), "Race")
        self.orders.setText("·  " + (", ".join(order.name for order in character.orders) or "no order"))


class Vitals(Part):
    watches = ("attributes", "overrides", "items", "traits", "courage", "courage_spent", "ledger")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.defence = subject.overridable("defence", "Defence", width=36, **_BIG)
        self.armour = subject.overridable("absorbs", "Armour", width=36, **_BIG)
        self.courage_left = NumberField("Courage left", self._set_courage, flat=True, width=24, **_BIG)
        self.courage = subject.number("courage", "Courage", width=22, size=15)
        self.xp = xp_field(subject)
        courage = tile("Courage", self.courage_left, Label("/", "muted", 15), self.courage)
        self.add(
            row(
                tile("Defence", self.defence),
                tile("Armour", self.armour),
                courage,
                tile("XP", self.xp),
                spacing=4,
            )
        )

    def _set_courage(self, left: int) -> None:
        self.subject.set("Courage", courage_spent=self.subject.character.courage - left)

    def fill(self, character: LotrCharacter) -> None:
        self.defence.show_derived(defence(self.subject.book, character))
        self.armour.show_derived(absorbs(self.subject.book, character))
        self.courage_left.most = character.courage
        self.courage_left.show_value(character.courage_left)
        self.courage.show_value(character.courage)
        self.xp.show_value(character.xp)


class Scores(Part):
    watches = ("attributes", "favoured", "raised", "overrides", "renown", "corruption")

    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, "Attributes and reactions")
        self.add_tools(Label("★ favoured", "muted", 11))
        grid = QGridLayout()
        grid.setSpacing(0)
        self.tests = {
            key: Button("", partial(open_check, self, subject, key), "cell", size=12)
            for key in (*ATTRIBUTES, *REACTIONS)
        }
        self.scores = {
            key: NumberField(key.title(), partial(self._set, key), flat=True, width=34, **_BIG)
            for key in ATTRIBUTES
        }
        self.modifiers = {key: Label(role="muted", size=12) for key in ATTRIBUTES}
        self.reactions = {
            key: subject.overridable(key, key.title(), -99, width=44, **_BIG) for key in REACTIONS
        }
        self.counts = {
            key: subject.number(key, key.title(), width=44, **_BIG) for key in ("renown", "corruption")
        }
        centre = Qt.AlignmentFlag.AlignCenter
        for place, attribute in enumerate(ATTRIBUTES):
            grid.addWidget(self.tests[attribute], 0, place)
            grid.addLayout(
                row(STRETCH, self.scores[attribute], self.modifiers[attribute], STRETCH, spacing=0), 1, place
            )
            grid.setColumnStretch(place, 1)
        for place, key in enumerate(REACTIONS):
            self.reactions[key].with_sign = True
            grid.addWidget(self.tests[key], 2, place)
            grid.addWidget(self.reactions[key], 3, place, centre)
        for place, (name, field) in enumerate(self.counts.items(), len(REACTIONS)):
            grid.addWidget(Label(name.title(), "muted", 12), 2, place, centre)
            grid.addWidget(field, 3, place, centre)
        self.add(grid)

    def _set(self, key: Attribute, score: int) -> None:
        self.subject.set(key.title(), attributes={**self.subject.character.attributes, key: score})

    def fill(self, character: LotrCharacter) -> None:
        book = self.subject.book
        for name, button in self.tests.items():
            button.relabel(
                name.title() + (" ★" if name in character.favoured else ""), f"Test {name.title()}"
            )
        for attribute in ATTRIBUTES:
            score = character.attributes.get(attribute, 0)
            self.scores[attribute].show_value(score)
            self.modifiers[attribute].setText(signed(modifier(book, character, attribute)))
            explain(self.modifiers[attribute], f"The modifier for a score of {score}")
        for key, field in self.reactions.items():
            field.show_derived(reaction(book, character, key))
        for count, field in self.counts.items():
            field.show_value(getattr(character, count))


class Front(Part):
    def __init__(self, subject: Subject) -> None:
        super().__init__(subject, bare=True)
        self.scores, self.skills, self.traits, self.tracks = (
            Scores(subject),
            Skills(subject),
            Traits(subject),
            Tracks(subject),
        )
        columns = {**weapons.OWN_NUMBERS, "point_blank": "P-blank"}
        self.weapons = Weapons(subject, columns, self._numbers, also=("attributes", "traits"))
        self.parts = [self.scores, self.skills, self.traits, self.tracks, self.weapons]
        self.box.setSpacing(px(6))
        self.add(self.scores, self.weapons, row((self.skills, 1), (column(self.tracks, (self.traits, 1)), 1)))

    def _numbers(self, character: Any, item: Item) -> tuple[dict[str, int], str]:
        weapon = weapons.missile(self.subject.book, item)
        return {
            key: getattr(weapon, key) for key in weapons.OWN_NUMBERS
        }, f" · {weapons.damage_of(self.subject.book, item)}"
