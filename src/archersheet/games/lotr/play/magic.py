"""LotR: a spell is paid for with a weariness test."""

from collections.abc import Collection

from msgspec.structs import replace

from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import recite
from archersheet.core.combat.casting_rules import Casting, Prospect
from archersheet.core.game.checks import Attempt, Toggle, claim_toggle
from archersheet.core.game.magic import Magic
from archersheet.core.model.effects import can_cast, claims
from archersheet.core.model.magic import Spell
from archersheet.games.lotr.character.checks import LotrChecks
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import CASTING, WEARINESS


class LotrMagic(Magic[LotrCharacter]):
    cost_name = "Weariness target number"
    drain_hinders = True

    def __init__(self, book: Book) -> None:
        self.book, self.spells = book, book.spells
        self.usual_cost = book.rules["spell_tn"]
        self._checks = LotrChecks(book)

    def drain(self, character: LotrCharacter) -> int:
        return character.weariness

    def drained(self, character: LotrCharacter, drain: int) -> LotrCharacter:
        return replace(character, weariness=drain)

    def toggles(self, character: LotrCharacter) -> list[Toggle]:
        return list(map(claim_toggle, claims(self.book.rules, sources(self.book, character), [CASTING])))

    def _attempt(self, spell: Spell, claimed: Collection[str]) -> Attempt:
        tn = spell.cost or self.usual_cost
        return Attempt("stamina", against=tn, switches=(CASTING, *claimed), threat="weariness")

    def study(self, character: LotrCharacter, spell: Spell) -> tuple[int, str]:
        if not can_cast(sources(self.book, character)):
            return 0, "This needs the order ability Spellcasting, which picks buy."
        first = self.spells.get(spell.requisite)
        return (
            0,
            f"This needs {first.name} first." if first and first.id not in character.affairs.spells else "",
        )

    def prospect(self, character: LotrCharacter, spell: Spell, claimed: Collection[str] = ()) -> Prospect:
        attempt = self._attempt(spell, claimed)
        check, tn = self._checks.check(character, attempt), attempt.against
        lines = (line for line in check.lines if line.to == "roll")
        failure = "spoils the spell and wearies" if self.book.rules["weary_spells_fail"] else "wearies"
        return Prospect(
            f"target number {tn}",
            check.chance,
            f"A weariness test against {tn}: {recite(lines)}. Failing it {failure} the caster.",
            "The Exhausted cannot act." if character.is_exhausted else "",
        )

    def cast(
        self, character: LotrCharacter, spell: Spell, dice: Dice, claimed: Collection[str] = ()
    ) -> Casting[LotrCharacter]:
        character, result = self._checks.tried(character, self._attempt(spell, claimed), dice)
        if result.passed:
            return Casting(character, True, f"It works: {result.working}")
        rules, short = self.book.rules, -result.margin
        degrees = (short >= rules["complete_failure_from"]) + (short >= rules["disastrous_from"])
        level = min(character.weariness + 1 + degrees * rules["weariness_by_degree"], len(WEARINESS) - 1)
        worked = not rules["weary_spells_fail"]
        story = f"It {'works' if worked else 'fails'}: {result.working}; now {WEARINESS[level]}"
        return Casting(replace(character, weariness=level), worked, story)
