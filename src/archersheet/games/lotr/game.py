"""LotR behind the interface that shared code uses. The rules themselves are in its neighbours."""

from collections.abc import Mapping, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from archersheet.core.base.records import HasId, new_id
from archersheet.core.base.wording import counted, number, plus
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, Readiness, Switch, Target
from archersheet.core.combat.situation import situation_switches
from archersheet.core.combat.volley import Arrow, Result, Volley
from archersheet.core.game import Game, Number, Section, Ware
from archersheet.core.model.character import Item, LedgerEntry
from archersheet.core.model.content import Entry
from archersheet.core.model.interview import Asking
from archersheet.core.model.rules import RuleValue
from archersheet.games.lotr import presenter
from archersheet.games.lotr.character import advancement, creation, foes
from archersheet.games.lotr.character.model import LotrCharacter, track
from archersheet.games.lotr.combat import attacks, rounds, weapons
from archersheet.games.lotr.combat.shot_file import LotrShotFile, as_attack
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, Foe, LotrContent


class Lotr(Game[LotrCharacter]):
    book: Book
    id = "lotr"
    character_type = LotrCharacter
    content_type = LotrContent
    shot_file_type = LotrShotFile
    career_word = "order"
    time_unit = "action"
    target_modifier_name = "Added to the TN"
    coins = (("sp", 100), ("cp", 1))
    creation_steps = creation.STEPS
    item_fields = ("damage", "attack_bonus")
    counts_actions = True

    def __init__(self, house_rules: Mapping[str, RuleValue], content: LotrContent | None = None) -> None:
        self.book = Book(house_rules, content or LotrContent())
        self.rules = self.book.rules

    def references(self, character: LotrCharacter) -> set[str]:
        held: tuple[HasId, ...] = (*character.orders, *character.skills, *character.traits)
        return {row.id for row in held} | {item.ref for item in character.items}

    def wares(self) -> list[Ware]:
        return weapons.wares(self.book)

    def new_items(self, ref: str, quantity: int = 1, *, supplied: bool = True) -> list[Item]:
        return weapons.new_items(self.book, ref, quantity, supplied=supplied)

    def blank(self, name: str) -> LotrCharacter:
        race = self.book.races["middle-man"]
        return LotrCharacter(
            id=new_id(),
            name=name,
            race=race.id,
            attributes=dict.fromkeys(ATTRIBUTES, 7),
            courage=race.courage,
        )

    def creation(self) -> Asking[LotrCharacter]:
        return creation.Creation(self.book).script()

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(creation.first_orders(self.book))

    def wishes(self, rng: Random, race: str, career: str) -> dict[str, str]:
        return creation.wishes(self.book, race, career)

    def with_career(self, character: LotrCharacter, career_id: str) -> LotrCharacter:
        return advancement.granted(self.book, character, "order", career_id)

    def describe(self, character: LotrCharacter) -> str:
        return presenter.describe(self.book, character)

    def summary(self, character: LotrCharacter) -> dict[str, Any]:
        return presenter.summary(self.book, character)

    def take_back(self, character: LotrCharacter, entry: LedgerEntry) -> LotrCharacter:
        return advancement.granted(self.book, character, entry.kind, entry.subject, -1)

    def sections(self, character: LotrCharacter) -> list[Section]:
        return presenter.sections(self.book, character)

    def card(self, character: LotrCharacter) -> list[tuple[str, str]]:
        return presenter.card(self.book, character)

    def profile_text(self, character: LotrCharacter) -> str:
        return presenter.profile_text(character)

    def foe(self, record: Foe) -> LotrCharacter:
        return foes.from_record(self.book, record)

    def as_foe(self, character: LotrCharacter, record_id: str) -> Foe:
        return foes.to_record(self.book, character, record_id)

    def target_numbers(self, character: LotrCharacter) -> list[Number]:
        return foes.target_numbers(self.book, character)

    def with_number(self, character: LotrCharacter, key: str, value: int) -> LotrCharacter:
        return foes.with_number(self.book, character, key, value)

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

    def after_attack(
        self, attacker: LotrCharacter, attack: Attack[LotrCharacter], results: Sequence[Result], dice: Dice
    ) -> tuple[LotrCharacter, list[str]]:
        points = len(attack.setup.courage)
        spent = min(attacker.courage, attacker.courage_spent + points)
        return replace(attacker, courage_spent=spent), (
            [f"{counted(points, 'Courage point')} spent."] if points else []
        )

    def courage_left(self, character: LotrCharacter) -> int:
        return character.courage_left

    def rested(self, character: LotrCharacter, courage: int) -> LotrCharacter:
        return replace(character, courage_spent=max(0, character.courage_spent - courage))

    def at_full_strength(self, character: LotrCharacter) -> LotrCharacter:
        return replace(super().at_full_strength(character), weariness=0)

    def full_wounds(self, character: LotrCharacter) -> int:
        return track(self.book, character).full

    def with_wounds_left(self, character: LotrCharacter, wounds: int) -> LotrCharacter:
        return replace(super().with_wounds_left(character, wounds), dead=not wounds)

    def wound(self, character: LotrCharacter, result: Result, dice: Dice) -> LotrCharacter:
        """Only a result that kills empties the track, so a GM who overrules a death leaves a point."""
        if character.dead:
            return character
        return self.with_wounds_left(
            character, 0 if result.kills else max(1, self.wounds_left(character) - result.damage)
        )

    def injure(self, character: LotrCharacter, points: int, dice: Dice, location: str = "") -> Result:
        kills = not character.dead and points >= self.wounds_left(character)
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
