"""WFRP: the ways to attack, and each one's lines."""

from archersheet.core.base.wording import plus
from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Footing, Mode, Switch
from archersheet.core.combat.planner import ArmFacts, Planner
from archersheet.core.combat.rolling import Rollable
from archersheet.core.combat.volley import Arrow
from archersheet.core.combat.volley_setup import plain_attack
from archersheet.core.model.effects import Source
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat import melee, shooting, shot_choices, subduing, weapons
from archersheet.games.wfrp.combat.chance import knacks_of
from archersheet.games.wfrp.combat.modes import missile_modes
from archersheet.games.wfrp.combat.shot_file import WfrpShotFile, as_attack
from archersheet.games.wfrp.content.book import Book


def _range_bonus(arrow: Arrow) -> int:
    return sum(line.value for line in arrow.lines if line.rule in ("point_blank_es", "short_es"))


class WfrpPlanner(Planner[WfrpCharacter]):
    modifier_step = 10
    counts_actions = False
    aim_minds_movement = True
    time_unit = "round"
    target_modifier_name = "Modifier to hit it"

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules

    def shot_attack(self, shot_file: object) -> Attack[WfrpCharacter]:
        assert isinstance(shot_file, WfrpShotFile)
        return as_attack(self.book, shot_file)

    def sources(self, character: WfrpCharacter) -> list[Source]:
        return sources(self.book, character)

    def arms(self, character: WfrpCharacter) -> list[Arm]:
        return weapons.arms(self.book, character)

    def describe_arm(self, character: WfrpCharacter, arm: Arm) -> ArmFacts:
        arrow = plain_attack(self, character, arm).arrows[0]
        to_hit, is_unskilled = f"{arrow.needs}%", any(line.rule == "unskilled" for line in arrow.lines)
        if arm.melee:
            return ArmFacts(to_hit, arrow.damage_text, "", is_unskilled)
        weapon = weapons.missile(self.book, character, arm.item)
        ranges = " / ".join(map(str, filter(None, (weapon.short, weapon.long, weapon.extreme))))
        damage = "no damage" if weapon.harmless else f"d6{plus(arrow.damage_bonus - _range_bonus(arrow))}"
        return ArmFacts(to_hit, damage, ranges, is_unskilled)

    def modes(self, character: WfrpCharacter, arm: Arm, readiness: Footing | None) -> list[Mode]:
        if arm.melee:
            return subduing.modes(self.book, character, arm, melee.mode(character, arm, readiness))
        weapon = weapons.missile(self.book, character, arm.item)
        return missile_modes(self.book, weapon, knacks_of(self.book, character))

    def aims(self) -> list[Aim]:
        return shot_choices.aims(self.book.rules)

    def switches(self, character: WfrpCharacter, arm: Arm) -> list[Switch]:
        if arm.melee:
            return melee.switches(self.book, character, arm)
        return shot_choices.switches(self.book, character, arm)

    def target_switches(self, *, in_melee: bool) -> list[Switch]:
        return melee.target_switches(self.book) if in_melee else shot_choices.target_switches(self.book)

    def plan(self, attack: Attack[WfrpCharacter]) -> Rollable[WfrpCharacter]:
        if attack.setup.mode in subduing.HINTS:
            return subduing.Subduing(self.book, attack)
        return melee.Blows(self.book, attack) if attack.arm.melee else shooting.Shot(self.book, attack)
