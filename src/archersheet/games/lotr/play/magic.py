"""LotR: a spell is paid for with a weariness test."""

from msgspec.structs import replace

from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Line, recite, total
from archersheet.core.game.magic import Casting, Magic, Prospect
from archersheet.core.model.magic import Spell
from archersheet.games.lotr.character.checks import chance_to_reach, roll_test, state_lines, subject_lines
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import WEARINESS


class LotrMagic(Magic[LotrCharacter]):
    cost_name = "Weariness TN"

    def __init__(self, book: Book) -> None:
        self.book, self.spells = book, book.spells
        self.usual_cost = book.rules["spell_tn"]

    def _tn(self, spell: Spell) -> int:
        return spell.cost or self.usual_cost

    def _lines(self, character: LotrCharacter) -> list[Line]:
        return subject_lines(self.book, character, "stamina", (), "weariness") + state_lines(
            self.book, character
        )

    def prospect(self, character: LotrCharacter, spell: Spell) -> Prospect:
        lines, tn = self._lines(character), self._tn(spell)
        failure = "spoils the spell and wearies" if self.book.rules["weary_spells_fail"] else "wearies"
        return Prospect(
            f"TN {tn}",
            chance_to_reach(tn - total(lines, "roll")),
            f"A weariness test against TN {tn}: {recite(lines)}. Failing it {failure} the caster.",
            "The Exhausted cannot act." if character.is_exhausted else "",
        )

    def cast(self, character: LotrCharacter, spell: Spell, dice: Dice) -> Casting[LotrCharacter]:
        rules, tn = self.book.rules, self._tn(spell)
        rolled = roll_test(dice, total(self._lines(character), "roll"), "for the weariness test")
        short = tn - rolled.total
        if short <= 0:
            return Casting(character, True, f"It works: {rolled} against TN {tn}")
        degrees = (short >= rules["complete_failure_from"]) + (short >= rules["disastrous_from"])
        level = min(character.weariness + 1 + degrees * rules["weariness_by_degree"], len(WEARINESS) - 1)
        worked = not rules["weary_spells_fail"]
        story = f"It {'works' if worked else 'fails'}: {rolled} against TN {tn}; now {WEARINESS[level]}"
        return Casting(replace(character, weariness=level), worked, story)
