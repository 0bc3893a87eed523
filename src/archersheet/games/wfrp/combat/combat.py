"""WFRP: the rules of a fight."""

from collections.abc import Sequence

from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Attack, Readiness, Target
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.volley import Result, Volley
from archersheet.games.wfrp.character.model import WfrpCharacter, load, score
from archersheet.games.wfrp.combat import harm, melee, rounds
from archersheet.games.wfrp.content.book import Book


class WfrpCombat(Combat[WfrpCharacter]):
    counts_actions = False

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules

    def after_attack(
        self, attacker: WfrpCharacter, attack: Attack[WfrpCharacter], results: Sequence[Result], dice: Dice
    ) -> tuple[WfrpCharacter, list[str]]:
        return harm.after_attack(self.book, attacker, attack, results, dice)

    def wound(self, character: WfrpCharacter, result: Result, dice: Dice) -> WfrpCharacter:
        return harm.wound(character, result, dice)

    def injure(self, character: WfrpCharacter, points: int, dice: Dice, location: str = "") -> Result:
        return harm.injure(self.book, character, points, dice, location)

    def can_cheat_death(self, character: WfrpCharacter) -> bool:
        return bool(character.fate) and (character.dead or any(each.fatal for each in character.conditions))

    def cheat_death(self, character: WfrpCharacter) -> WfrpCharacter:
        return harm.cheat_death(character)

    def initiative(self, character: WfrpCharacter, kept: int | None, dice: Dice) -> tuple[int, int | None]:
        return score(character, "i"), None

    def acts_sooner(self, initiative: int) -> int:
        return -initiative if self.rules["highest_first"] else initiative

    def walk(self, character: WfrpCharacter) -> float:
        return load(self.book, character).movement * self.rules["standard_rate"]

    def spend(self, attack: Attack[WfrpCharacter], readiness: Readiness, volley: Volley) -> Readiness:
        return rounds.spend(self.book, attack, readiness, volley)

    def defended(self, target: Target[WfrpCharacter], result: Result, *, in_melee: bool) -> Readiness:
        return melee.defended(self.book, target, result)

    def take_aim(self, aim: int, readiness: Readiness) -> tuple[int, Readiness]:
        return rounds.take_aim(aim, readiness)

    def end_turn(self, character: WfrpCharacter, weapon: str, readiness: Readiness) -> Readiness:
        return rounds.end_turn(character, weapon, readiness)
