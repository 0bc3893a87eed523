"""WFRP behind the interface that shared code uses. The rules themselves are in its neighbours."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from archersheet.core.base.records import new_id
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, Readiness, Switch, Target
from archersheet.core.combat.volley import Arrow, Result, Volley
from archersheet.core.game import Game, Number, Section, Ware
from archersheet.core.model.character import Item, LedgerEntry
from archersheet.core.model.content import Entry
from archersheet.core.model.interview import Asking
from archersheet.core.model.rules import RuleValue
from archersheet.games.wfrp import presenter
from archersheet.games.wfrp.character import advancement, creation, foes
from archersheet.games.wfrp.character.careers import Post
from archersheet.games.wfrp.character.model import WfrpCharacter, load, score, skills_in_play
from archersheet.games.wfrp.combat import harm, melee, rounds, shooting, weapons
from archersheet.games.wfrp.combat.modes import missile_modes
from archersheet.games.wfrp.combat.shot_file import WfrpShotFile, as_attack
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import LOCATIONS, Foe, WfrpContent


class Wfrp(Game[WfrpCharacter]):
    book: Book
    id = "wfrp"
    character_type = WfrpCharacter
    content_type = WfrpContent
    shot_file_type = WfrpShotFile
    career_word = "career"
    time_unit = "round"
    target_modifier_name = "Modifier to hit it"
    coins = (("GC", creation.PENCE_PER_CROWN), ("s", 12), ("d", 1))
    creation_steps = creation.STEPS
    item_fields = ("enc", "break_chance", "string_break_chance")
    counts_actions = False

    def __init__(self, house_rules: Mapping[str, RuleValue], content: WfrpContent | None = None) -> None:
        self.book = Book(house_rules, content or WfrpContent())
        self.rules = self.book.rules

    def ids(self, kind: str) -> Mapping[str, str]:
        return self.book.skill_ids if kind == "skills" else super().ids(kind)

    def references(self, character: WfrpCharacter) -> set[str]:
        return (
            {row.id for row in character.careers}
            | {row.id for row in character.skills}
            | {i.ref for i in character.items}
        )

    def wares(self) -> list[Ware]:
        return weapons.wares(self.book)

    def new_items(self, ref: str, quantity: int = 1, *, supplied: bool = True) -> list[Item]:
        return weapons.new_items(self.book, ref, quantity, supplied=supplied)

    def blank(self, name: str) -> WfrpCharacter:
        return WfrpCharacter(id=new_id(), name=name, race="human", starter=self.book.foes["human"].profile)

    def creation(self) -> Asking[WfrpCharacter]:
        return creation.Creation(self.book).script()

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(creation.first_careers(self.book, race))

    def wishes(self, rng: Random, race: str, career: str) -> dict[str, str]:
        return creation.wishes(self.book, rng, race, career)

    def with_career(self, character: WfrpCharacter, career_id: str) -> WfrpCharacter:
        return replace(character, careers=(*character.careers, Post(self.book.careers[career_id]).step))

    def describe(self, character: WfrpCharacter) -> str:
        return presenter.describe(character)

    def summary(self, character: WfrpCharacter) -> dict[str, Any]:
        return presenter.summary(character)

    def take_back(self, character: WfrpCharacter, entry: LedgerEntry) -> WfrpCharacter:
        return advancement.take_back(character, entry)

    def sections(self, character: WfrpCharacter) -> list[Section]:
        return presenter.sections(self.book, character)

    def card(self, character: WfrpCharacter) -> list[tuple[str, str]]:
        return presenter.card(self.book, character)

    def profile_text(self, character: WfrpCharacter) -> str:
        return presenter.profile_text(character)

    def foe(self, record: Foe) -> WfrpCharacter:
        return foes.from_record(self.book, record)

    def as_foe(self, character: WfrpCharacter, record_id: str) -> Foe:
        return foes.to_record(self.book, character, record_id)

    def target_numbers(self, character: WfrpCharacter) -> list[Number]:
        return foes.target_numbers(self.book, character)

    def with_number(self, character: WfrpCharacter, key: str, value: int) -> WfrpCharacter:
        return foes.with_number(character, key, value)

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
        return shooting.aims(self.rules)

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

    def after_attack(
        self, attacker: WfrpCharacter, attack: Attack[WfrpCharacter], results: Sequence[Result], dice: Dice
    ) -> tuple[WfrpCharacter, list[str]]:
        return harm.after_attack(self.book, attacker, attack, results, dice)

    def full_wounds(self, character: WfrpCharacter) -> int:
        return score(character, "w")

    def wound(self, character: WfrpCharacter, result: Result, dice: Dice) -> WfrpCharacter:
        return harm.wound(character, result, dice)

    def injure(self, character: WfrpCharacter, points: int, dice: Dice, location: str = "") -> Result:
        return harm.injure(self.book, character, points, dice, location)

    def locations(self) -> Sequence[str]:
        return LOCATIONS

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
