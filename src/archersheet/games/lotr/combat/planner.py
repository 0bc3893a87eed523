"""LotR: the ways to attack, and each one's lines."""

from archersheet.core.base.wording import number, plus
from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, Readiness, Switch
from archersheet.core.combat.planner import Planner
from archersheet.core.combat.situation import situation_switches
from archersheet.core.combat.volley import Arrow, Volley
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.combat import attacks, weapons
from archersheet.games.lotr.combat.shot_file import LotrShotFile, as_attack
from archersheet.games.lotr.content.book import Book


class LotrPlanner(Planner[LotrCharacter]):
    time_unit = "action"
    target_modifier_name = "Added to the TN"

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules

    def shot_attack(self, shot_file: LotrShotFile) -> Attack[LotrCharacter]:
        return as_attack(self.book, shot_file)

    def arms(self, character: LotrCharacter) -> list[Arm]:
        return weapons.arms(self.book, character)

    def describe_arm(self, character: LotrCharacter, arm: Arm) -> str:
        return weapons.describe(self.book, character, arm)

    def modes(self, character: LotrCharacter, arm: Arm, readiness: Readiness | None) -> list[Mode]:
        return attacks.modes(self.book, character, arm)

    def aims(self) -> list[Aim]:
        return attacks.AIMS

    def switches(self, character: LotrCharacter, arm: Arm) -> list[Switch]:
        return attacks.switches(self.book, character, arm)

    def target_switches(self, *, in_melee: bool) -> list[Switch]:
        return situation_switches(self.book.situations, "target", "to the TN")

    def plan(self, attack: Attack[LotrCharacter]) -> Volley:
        return attacks.LotrVolley(self.book, attack)

    def needs_text(self, arrow: Arrow) -> str:
        return (
            f"2d6{plus(-arrow.needs)} ≥ Defence" if arrow.chance is None else f"2d6 ≥ {number(arrow.needs)}"
        )
