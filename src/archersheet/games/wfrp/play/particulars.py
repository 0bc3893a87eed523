"""WFRP: languages, psychology, disorders and companions, and the Insanity test."""

from typing import ClassVar

from msgspec.structs import replace

from archersheet.core.base.records import new_id
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.game.checks import Attempt
from archersheet.core.game.magic import Magic
from archersheet.core.game.particulars import Implied, Particulars, Strain, animals
from archersheet.core.model.affairs import Heading, Particular
from archersheet.core.model.content import base_of
from archersheet.games.wfrp.character.checks import WfrpChecks
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.content.book import Book

_LANGUAGES = ("speak-additional-language", "secret-language", "arcane-language")


class WfrpParticulars(Particulars[WfrpCharacter]):
    book: Book
    headings: ClassVar[dict[Heading, str]] = {
        "language": "Languages",
        "psychology": "Psychology",
        "disorder": "Disorders",
        "companion": "Companions and animals",
    }

    def __init__(self, book: Book, magic: Magic[WfrpCharacter]) -> None:
        self.book, self.magic = book, magic
        self._checks, self._attempt = WfrpChecks(book), Attempt(book.rules.setting("insanity_test"))

    def implied(self, character: WfrpCharacter, heading: Heading) -> list[Implied]:
        if heading == "language":
            return [
                Implied(each.name, "a skill") for each in character.skills if base_of(each.id) in _LANGUAGES
            ]
        return animals(self.book.goods, character) if heading == "companion" else []

    def strain(self, character: WfrpCharacter) -> Strain:
        check, least = self._checks.check(character, self._attempt), self.book.rules["insanity_from"]
        points = f"{character.title} has {counted(character.insanity, 'Insanity point')}."
        working = f"{points} {check.name} is {check.figure}; failing it brings a disorder."
        too_few = f"The test is taken from {least} Insanity points on." if character.insanity < least else ""
        return Strain("Insanity test", character.insanity, working, check.objection or too_few)

    def test_strain(self, character: WfrpCharacter, dice: Dice) -> tuple[WfrpCharacter, str]:
        character, result = self._checks.tried(character, self._attempt, dice)
        story = f"{result.verdict}: {result.working}"
        if result.passed:
            return character, f"{story}. It is taken again with the next point"
        disorder = Particular(new_id(), "disorder", "A new disorder", "The GM names it, and applies it.")
        character = replace(
            character,
            insanity=max(0, character.insanity - self.book.rules["disorder_removes"]),
            affairs=replace(character.affairs, particulars=(*character.affairs.particulars, disorder)),
        )
        return (
            character,
            f"{story}. A disorder is gained, leaving {counted(character.insanity, 'Insanity point')}",
        )
