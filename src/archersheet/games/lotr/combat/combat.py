"""LotR: the rules of a fight."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Attack, Readiness, Target
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.volley import Result, Volley
from archersheet.games.lotr.character.health import LotrHealth
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.combat import rounds
from archersheet.games.lotr.content.book import Book


class LotrCombat(Combat[LotrCharacter]):
    counts_actions = True

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules
        self.health = LotrHealth(book)

    def after_attack(
        self, attacker: LotrCharacter, attack: Attack[LotrCharacter], results: Sequence[Result], dice: Dice
    ) -> tuple[LotrCharacter, list[str]]:
        points = len(attack.setup.courage)
        spent = min(attacker.courage, attacker.courage_spent + points)
        return replace(attacker, courage_spent=spent), (
            [f"{counted(points, 'Courage point')} spent."] if points else []
        )

    def wound(self, character: LotrCharacter, result: Result, dice: Dice) -> LotrCharacter:
        """Only a result that kills empties the track, so a GM who overrules a death leaves a point."""
        if character.dead:
            return character
        return self.health.with_wounds_left(
            character, 0 if result.kills else max(1, self.health.wounds_left(character) - result.damage)
        )

    def injure(self, character: LotrCharacter, points: int, dice: Dice, location: str = "") -> Result:
        kills = not character.dead and points >= self.health.wounds_left(character)
        return Result(
            True, counted(points, "wound") + (", killed" if kills else ""), damage=points, kills=kills
        )

    def initiative(self, character: LotrCharacter, kept: int | None, dice: Dice) -> tuple[int, int | None]:
        if kept is None or self.rules["initiative_each_round"]:
            kept = rounds.roll_initiative(self.book, character, dice)
        return kept, kept

    def acts_sooner(self, initiative: int) -> int:
        return -initiative

    def walk(self, character: LotrCharacter) -> float:
        return float("inf")  # no LotR rule here asks whether a target ran

    def spend(self, attack: Attack[LotrCharacter], readiness: Readiness, volley: Volley) -> Readiness:
        return rounds.spend(self.book, attack, readiness)

    def defended(self, target: Target[LotrCharacter], result: Result, *, in_melee: bool) -> Readiness:
        return replace(target.readiness, parry_result=0) if in_melee else target.readiness

    def take_aim(self, aim: int, readiness: Readiness) -> tuple[int, Readiness]:
        return rounds.take_aim(aim, readiness)

    def end_turn(self, character: LotrCharacter, weapon: str, readiness: Readiness) -> Readiness:
        return rounds.end_turn(self.book, character, readiness)

    def manoeuvres(self) -> Mapping[str, str]:
        return rounds.MANOEUVRES

    def manoeuvre(
        self, action: str, character: LotrCharacter, readiness: Readiness, dice: Dice
    ) -> tuple[Readiness, str]:
        return rounds.manoeuvre(self.book, action, character, readiness, dice)
