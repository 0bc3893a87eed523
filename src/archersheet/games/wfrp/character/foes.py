"""Foes as characters and characters as foes, and the few numbers that make a target."""

from msgspec.structs import replace

from archersheet.core.base.records import new_id
from archersheet.core.base.wording import spoken
from archersheet.core.game.health import Number
from archersheet.core.model.character import Item, with_override
from archersheet.games.wfrp.character.model import (
    KnownSkill,
    WfrpCharacter,
    armour_key,
    lasting,
    protection,
    score,
    wounds_left,
)
from archersheet.games.wfrp.combat.weapons import new_items, plain_item
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, LOCATIONS, Foe


def from_record(book: Book, foe: Foe) -> WfrpCharacter:
    """A foe is skilled with its own kit, and its ammunition is not counted."""
    items: list[Item] = []
    skills = list(foe.skills)
    for ref in foe.kit:
        made = new_items(book, ref, 1, supplied=True) if ref in book.gear else [plain_item(ref)]
        items += [
            replace(item, uncounted=item.ref in book.supplies or item.ref in book.missile_weapons)
            for item in made
        ]
        skills += [
            table[ref].specialist for table in (book.missile_weapons, book.melee_weapons) if ref in table
        ]
    return WfrpCharacter(
        id=new_id(),
        name=foe.name,
        race=foe.race or (foe.id if foe.id in book.races else ""),
        starter=foe.profile,
        items=tuple(items),
        # A foe's profile already includes what its skills add.
        skills=tuple(KnownSkill(skill, book.skill_name(skill)) for skill in dict.fromkeys(skills) if skill),
        overrides={armour_key(location): points for location, points in foe.natural_armour.items()},
        notes=foe.notes,
    )


def to_record(book: Book, character: WfrpCharacter, record_id: str) -> Foe:
    kit = [item for item in character.at_hand if item.ref in book.gear and item.ref not in book.supplies]
    layers = protection(book, character)
    return Foe(
        id=record_id,
        name=character.title,
        race=character.race,
        profile={key: max(0, lasting(character, key).value) for key in CHARACTERISTICS},
        skills=tuple(skill.id for skill in character.skills),
        kit=tuple(item.ref for item in kit),
        natural_armour={
            place: max(0, layer.points.value) for place, layer in layers.items() if layer.points.overridden
        },
        notes=character.notes[:2000],
    )


def target_numbers(book: Book, character: WfrpCharacter) -> list[Number]:
    layers = protection(book, character)
    return [
        Number("wounds_left", "Wounds left", wounds_left(character)),
        Number("t", "Toughness", score(character, "t")),
        *(
            Number(armour_key(place), f"{spoken(place)} armour", layers[place].points.value)
            for place in LOCATIONS
        ),
    ]


def with_number(character: WfrpCharacter, key: str, value: int) -> WfrpCharacter:
    if key != "wounds_left":
        return with_override(character, key, value)
    if value > score(character, "w"):
        character = with_override(character, "w", value)
    return replace(character, damage=score(character, "w") - value, dead=character.dead and not value)
