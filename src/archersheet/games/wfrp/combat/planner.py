"""WFRP: the ways to attack, and each one's lines."""

from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, Readiness, Switch
from archersheet.core.combat.planner import Planner
from archersheet.core.combat.volley import Arrow, Volley
from archersheet.games.wfrp.character.model import WfrpCharacter, skills_in_play
from archersheet.games.wfrp.combat import melee, shooting, weapons
from archersheet.games.wfrp.combat.modes import missile_modes
from archersheet.games.wfrp.combat.shot_file import WfrpShotFile, as_attack
from archersheet.games.wfrp.content.book import Book


class WfrpPlanner(Planner[WfrpCharacter]):
    time_unit = "round"
    target_modifier_name = "Modifier to hit it"

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules

    def shot_attack(self, shot_file: WfrpShotFile) -> Attack[WfrpCharacter]:
        return as_attack(self.book, shot_file)

    def arms(self, character: WfrpCharacter) -> list[Arm]:
        return weapons.arms(self.book, character)

    def describe_arm(self, character: WfrpCharacter, arm: Arm) -> str:
        return weapons.describe(self.book, character, arm)

    def modes(self, character: WfrpCharacter, arm: Arm, readiness: Readiness | None) -> list[Mode]:
        if arm.melee:
            return melee.modes(character, readiness)
        weapon = weapons.missile(self.book, character, arm.item)
        return missile_modes(self.book, weapon, skills_in_play(self.book, character))

    def aims(self) -> list[Aim]:
        return shooting.aims(self.book.rules)

    def switches(self, character: WfrpCharacter, arm: Arm) -> list[Switch]:
        if arm.melee:
            return melee.switches(self.book, arm)
        return shooting.switches(self.book, weapons.missile(self.book, character, arm.item))

    def target_switches(self, *, in_melee: bool) -> list[Switch]:
        return melee.target_switches(self.book) if in_melee else shooting.target_switches(self.book)

    def plan(self, attack: Attack[WfrpCharacter]) -> Volley:
        return melee.Blows(self.book, attack) if attack.arm.melee else shooting.Shot(self.book, attack)

    def needs_text(self, arrow: Arrow) -> str:
        return f"d100 ≤ {arrow.needs}"
