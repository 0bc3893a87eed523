"""The LotR shot that `archersheet shoot` reads."""

from typing import Annotated, Literal

from msgspec import Meta

from archersheet.core.base.records import MOST_TARGETS, Id, Modifier, Name, Record, Refusal, Score, Yards
from archersheet.core.combat.attack_terms import Attack, Target
from archersheet.core.combat.shot_file import ShotFile, require_known
from archersheet.core.model.character import Item, Setup
from archersheet.games.lotr.character.model import LotrCharacter, RankedSkill, Trait
from archersheet.games.lotr.combat.weapons import ARROW, arm_of, skill_for
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import SPREAD_SHOT

Level = Annotated[int, Meta(ge=0, le=5)]


class Shooter(Record, frozen=True):
    nimbleness: Score
    ranks: Score
    specialty: bool = False
    edges: tuple[Id, ...] = ()
    abilities: tuple[Literal["spread-shot"], ...] = ()
    wound_level: Level = 0
    weariness: Level = 0


class ShotTarget(Record, frozen=True):
    distance: Yards
    wounds_left: Score
    defence: Score
    name: Name = ""
    armour: Score = 0
    tn_modifier: Modifier = 0


class LotrShotFile(ShotFile, frozen=True, kw_only=True):
    shooter: Shooter
    targets: Annotated[tuple[ShotTarget, ...], Meta(min_length=1, max_length=MOST_TARGETS)]
    mode: Literal["single", "spread"] = "single"
    aim: Literal[0, 1] = 0
    actions_spent: Annotated[int, Meta(ge=0, le=99)] = 0
    courage: tuple[Score, ...] = ()


def _target(index: int, row: ShotTarget) -> Target[LotrCharacter]:
    overrides = {"defence": row.defence, "absorbs": row.armour, "health": row.wounds_left, "wound_levels": 1}
    name = row.name or f"Target {index + 1}"
    body = LotrCharacter(id=str(index), name=name, overrides=overrides, dead=not row.wounds_left)
    return Target(body, row.distance, modifier=row.tn_modifier)


def as_attack(book: Book, shot: LotrShotFile) -> Attack[LotrCharacter]:
    row = shot.shooter
    require_known(shot.weapon, book.missile_weapons, "missile weapon")
    for edge in row.edges:
        require_known(edge, book.edges, "edge")
    courage = tuple(dict.fromkeys(shot.courage))
    if any(index >= len(shot.arrows) for index in courage):
        raise Refusal(
            f"Courage is given to arrow {max(courage)}, but they run from 0 to {len(shot.arrows) - 1}."
        )
    weapon = Item("weapon", book.missile_weapons[shot.weapon].name, shot.weapon, uncounted=True)
    skill = skill_for(book, weapon)
    shooter = LotrCharacter(
        id="shooter",
        name="The shooter",
        attributes={"nimbleness": row.nimbleness, "strength": 4},
        skills=(RankedSkill(skill, skill, row.ranks, ((weapon.name,) if row.specialty else ())),),
        traits=tuple(Trait(edge, edge) for edge in dict.fromkeys(row.edges)),
        abilities=((SPREAD_SHOT,) if row.abilities else ()),
        overrides={"wound_level": row.wound_level},
        weariness=row.weariness,
        courage=len(courage),
        items=(weapon, Item(ARROW, "Arrow", ARROW, uncounted=True)),
    )
    setup = Setup(
        mode=shot.mode,
        aim=shot.aim,
        modifier=shot.modifier,
        courage=courage,
        actions_spent=shot.actions_spent,
    )
    targets = [_target(index, target) for index, target in enumerate(shot.targets)]
    return Attack(shooter, arm_of(book, weapon), setup, targets, shot.arrows, None, None)
