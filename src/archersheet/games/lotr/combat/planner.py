"""LotR: the ways to attack, and each one's lines."""

from archersheet.core.base.wording import signed, yards
from archersheet.core.chance.lines import total
from archersheet.core.combat.attack_terms import Aim, Arm, Attack, Footing, Mode, Switch
from archersheet.core.combat.planner import ArmFacts, Planner
from archersheet.core.combat.rolling import Rollable
from archersheet.core.combat.situation import situation_switches
from archersheet.core.combat.volley_setup import plain_attack
from archersheet.core.model.effects import Source
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.combat import attacks, choices, weapons
from archersheet.games.lotr.combat.shot_file import LotrShotFile, as_attack
from archersheet.games.lotr.content.book import Book


class LotrPlanner(Planner[LotrCharacter]):
    modifier_step = 1
    counts_actions = True
    aim_minds_movement = False
    time_unit = "action"
    target_modifier_name = "Added to the target number"

    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules

    def shot_attack(self, shot_file: object) -> Attack[LotrCharacter]:
        assert isinstance(shot_file, LotrShotFile)
        return as_attack(self.book, shot_file)

    def sources(self, character: LotrCharacter) -> list[Source]:
        return sources(self.book, character)

    def arms(self, character: LotrCharacter) -> list[Arm]:
        return weapons.arms(self.book, character)

    def describe_arm(self, character: LotrCharacter, arm: Arm) -> ArmFacts:
        volley = plain_attack(self, character, arm)
        arrow = volley.arrows[0]
        ranges = " / ".join(yards(band.limit) for band in volley.bands[:-1])
        return ArmFacts(signed(total(arrow.lines, "roll")), arrow.damage_text, ranges)

    def modes(self, character: LotrCharacter, arm: Arm, readiness: Footing | None) -> list[Mode]:
        return choices.modes(self.book, character, arm)

    def aims(self) -> list[Aim]:
        return choices.AIMS

    def switches(self, character: LotrCharacter, arm: Arm) -> list[Switch]:
        return choices.switches(self.book, character, arm)

    def target_switches(self, *, in_melee: bool) -> list[Switch]:
        return situation_switches(
            self.book.situations, "to the target number", of_target=True, melee=in_melee
        )

    def plan(self, attack: Attack[LotrCharacter]) -> Rollable[LotrCharacter]:
        return attacks.LotrVolley(self.book, attack)
