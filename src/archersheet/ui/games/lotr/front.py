"""The front of a LotR sheet."""

from msgspec.structs import replace

from archersheet.core.model.character import Item
from archersheet.games.lotr.character.model import LotrCharacter, absorbs, defence
from archersheet.games.lotr.combat import weapons
from archersheet.ui.games.lotr.lists import Skills, Traits
from archersheet.ui.games.lotr.scores import Scores
from archersheet.ui.games.lotr.tracks import Tracks
from archersheet.ui.games.lotr.typed import LotrPart, LotrSubject
from archersheet.ui.sheet import header
from archersheet.ui.sheet.common_parts import MagicIfAny
from archersheet.ui.sheet.header import FIGURE, Counter
from archersheet.ui.sheet.lately import Lately
from archersheet.ui.sheet.tests import Tests
from archersheet.ui.sheet.weapons import Weapons
from archersheet.ui.widgets.fields import NumberField
from archersheet.ui.widgets.layout import Beside, column, row
from archersheet.ui.widgets.theme import px

_NUMBERS = {
    "point_blank": "Point-blank range",
    "short": "Short range",
    "medium": "Medium range",
    "long": "Long range",
    "increment": "Each step past long range",
}


class Identity(header.Identity[LotrCharacter]):
    def fill(self, character: LotrCharacter) -> None:
        self.show_calling(character, ", ".join(order.name for order in character.orders) or "of no order")


class Vitals(LotrPart):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, bare=True)
        self.defence = subject.overridable("defence", "Defence", width=40, size=FIGURE, bold=True)
        self.armour = subject.overridable("absorbs", "Armour", width=40, size=FIGURE, bold=True)
        self.courage_left = NumberField(
            "Courage left", self._set_courage, flat=True, width=27, size=FIGURE, bold=True
        )
        self.courage = subject.number("courage", "Courage", width=22, size=14)
        self.xp, self.purse = header.xp_field(subject), header.PurseButton(subject)
        self.add(
            row(
                Counter("Defence", self.defence),
                Counter("Armour", self.armour),
                Counter("Courage", self.courage_left, self.courage),
                Counter("XP", self.xp),
                self.purse,
                spacing=4,
            )
        )

    def _set_courage(self, left: int) -> None:
        note = f"Courage left changed from {self.subject.character.courage_left} to {left}"
        self.subject.change(
            "Courage", lambda body: replace(body, courage_spent=body.courage - left), note=note
        )

    def fill(self, character: LotrCharacter) -> None:
        self.defence.show_derived(defence(self.subject.book, character))
        self.armour.show_derived(absorbs(self.subject.book, character))
        self.courage_left.most = character.courage
        self.courage_left.show_value(character.courage_left)
        self.courage.show_value(character.courage)
        self.xp.show_value(character.xp)
        self.purse.show_money(character.money)


class Front(LotrPart):
    def __init__(self, subject: LotrSubject) -> None:
        super().__init__(subject, bare=True)
        self.scores, self.tracks, self.lately = Scores(subject), Tracks(subject), Lately(subject)
        self.skills, self.traits = Skills(subject), Traits(subject)
        self.weapons = Weapons(subject, _NUMBERS, self._numbers)
        tests, magic = Tests(subject), MagicIfAny(subject)
        self.parts = [
            self.scores,
            tests,
            self.skills,
            self.traits,
            magic,
            self.tracks,
            self.weapons,
            self.lately,
        ]
        left = column(self.skills, magic, (self.traits, 1), spacing=8)
        right = column(self.tracks, self.weapons, tests, (self.lately, 1), spacing=8)
        self.box.setSpacing(px(8))
        self.add(self.scores, (Beside(600, (left, 1), (right, 1)), 1))

    def _numbers(self, character: LotrCharacter, item: Item) -> dict[str, int]:
        weapon = weapons.missile(self.subject.book, item)
        return {key: getattr(weapon, key) for key in _NUMBERS}
