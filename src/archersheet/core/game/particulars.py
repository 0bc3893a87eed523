"""What shared code may ask of a game about the small headings of a paper sheet."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import ClassVar, NamedTuple

from archersheet.core.chance.dice import Dice
from archersheet.core.game.magic import Magic
from archersheet.core.game.presenter import Section
from archersheet.core.model.affairs import Heading
from archersheet.core.model.book import SharedBook
from archersheet.core.model.character import Character
from archersheet.core.model.effect_words import in_words
from archersheet.core.model.effects import Consequence
from archersheet.core.model.goods import Good
from archersheet.core.model.magic import Spell


class Implied(NamedTuple):
    """A line that follows from the rest of the sheet, and is changed there."""

    name: str
    source: str


class Strain(NamedTuple):
    """A test that a character's state of mind may call for."""

    name: str
    points: int
    working: str
    objection: str = ""


def animals(goods: Mapping[str, Good], character: Character) -> list[Implied]:
    return [
        Implied(item.with_quantity, item.note or "under Gear")
        for item in character.items
        if item.quantity and item.ref in goods and goods[item.ref].use == "animal"
    ]


class Particulars[C: Character](ABC):
    """A game's lists for a sheet's notes, such as languages."""

    headings: ClassVar[dict[Heading, str]]
    book: SharedBook
    magic: Magic[C]

    @abstractmethod
    def implied(self, character: C, heading: Heading) -> list[Implied]: ...

    def strain(self, character: C) -> Strain | None:
        return None

    def test_strain(self, character: C, dice: Dice) -> tuple[C, str]:
        raise NotImplementedError

    def _effect(self, spell: Spell) -> str:
        """Its gist, and then what it does to a target."""
        done = [in_words(each, self.book.rules) for each in spell.effects if isinstance(each, Consequence)]
        return " ".join([spell.gist, *(f"{each[0].upper()}{each[1:]}." for each in done)]).strip()

    def sections(self, character: C) -> list[Section]:
        """For paper. One with no rows is left out."""
        magic, found = self.magic, []
        rows = [
            [spell.name, magic.prospect(character, spell).cost, spell.range_text, self._effect(spell)]
            for spell in magic.known(character)
        ]
        if (points := magic.points(character)) and points[1]:
            found.append(Section("Magic", ["Magic points", "Power Level"], [[*map(str, points)]]))
        found.append(Section("Known spells", ["Spell", "Cost", "Range", "Effect"], rows, (26, 16, 16, 42)))
        for heading, title in self.headings.items():
            rows = [list(each) for each in self.implied(character, heading)]
            rows += [
                [each.name, each.note] for each in character.affairs.particulars if each.heading == heading
            ]
            found.append(Section(title, ["Name", "Notes"], rows, (40, 60)))
        return [section for section in found if section.rows]
