"""The WFRP shot that `archersheet shoot` reads."""

from typing import Annotated, Literal

from msgspec import Meta

from archersheet.core.base.records import MOST_TARGETS, Id, Name, Percent, Record, Refusal, Score, Yards
from archersheet.core.combat.attack_terms import Attack, Movement, Target
from archersheet.core.combat.shot_file import ShotFile, require_known
from archersheet.core.model.character import Item, Setup
from archersheet.core.model.content import base_of
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, armour_key, leather_key
from archersheet.games.wfrp.combat.weapons import missile_arm
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import Location


class Shooter(Record, frozen=True):
    bs: Score
    ws: Score = 0
    s: Score = 3
    i: Score = 30
    skills: tuple[Id, ...] = ()


class ShotTarget(Record, frozen=True):
    distance: Yards
    wounds_left: Score
    t: Score
    name: Name = ""
    armour: dict[Location, Score] = {}
    leather: tuple[Location, ...] = ()
    cover: Literal["none", "soft", "hard"] = "none"
    movement: Movement = "stationary"
    small: bool = False


class WfrpShotFile(ShotFile, frozen=True, kw_only=True):
    shooter: Shooter
    targets: Annotated[tuple[ShotTarget, ...], Meta(min_length=1, max_length=MOST_TARGETS)]
    mode: Literal["single", "snap", "rapid", "rapid-snap", "spread"] = "single"
    aim: Score = 0
    rested: bool = False
    moving_mount: bool = False
    break_chance: Percent = 0


def _target(index: int, row: ShotTarget) -> Target[WfrpCharacter]:
    overrides = {"t": row.t, "w": row.wounds_left}
    overrides.update({armour_key(location): points for location, points in row.armour.items()})
    overrides.update({leather_key(location): 1 for location in row.leather})
    body = WfrpCharacter(id=str(index), name=row.name or f"Target {index + 1}", overrides=overrides)
    switches = (f"{row.cover}_cover", "small_target") if row.small else (f"{row.cover}_cover",)
    return Target(body, row.distance, movement=row.movement, switches=switches)


def as_attack(book: Book, shot: WfrpShotFile) -> Attack[WfrpCharacter]:
    require_known(shot.weapon, book.missile_weapons, "missile weapon")
    for skill in shot.shooter.skills:
        base = base_of(skill)
        # These two are matched to weapons by their suffix, so a slip there would go unseen.
        if base not in book.skills or (
            base in ("rapid-fire", "specialist-weapon") and not _is_listed(book, skill)
        ):
            raise Refusal(
                f"There is no skill called `{skill}`. Skills look like `marksmanship` or `rapid-fire:bow`."
            )
    record = book.missile_weapons[shot.weapon]
    weapon = Item("weapon", record.name, record.id, uncounted=True, break_chance=shot.break_chance)
    stocks = [Item(ref, ref, ref, uncounted=True) for ref in (record.ammunition, record.propellant) if ref]
    row = shot.shooter
    shooter = WfrpCharacter(
        id="shooter",
        name="The shooter",
        race="elf",
        overrides={"bs": row.bs, "ws": row.ws, "s": row.s, "i": row.i},
        skills=tuple(KnownSkill(skill, skill) for skill in row.skills),
        items=(weapon, *stocks),
    )
    switches = tuple(key for key, on in (("rested", shot.rested), ("moving_mount", shot.moving_mount)) if on)
    setup = Setup(mode=shot.mode, aim=shot.aim, modifier=shot.modifier, switches=switches)
    targets = [_target(index, row) for index, row in enumerate(shot.targets)]
    return Attack(shooter, missile_arm(book, shooter, weapon), setup, targets, shot.arrows, None, None)


def _is_listed(book: Book, skill: str) -> bool:
    base, _, specialisation = skill.partition(":")
    return specialisation in book.skills[base].specialisations
