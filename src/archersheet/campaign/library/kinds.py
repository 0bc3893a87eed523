"""The kinds of record. Each is a field of the game's `Content`, and a row here."""

from typing import NamedTuple

from archersheet.core.game.whole import Game
from archersheet.core.model.character import Character


class Kind(NamedTuple):
    """One kind of record in the Library."""

    title: str
    one: str
    grouped_by: tuple[str, ...] = ()  # the fields that records of one sort share
    in_rows: bool = True  # whether a table can hold it
    is_held: bool = False  # whether it does nothing without effects, so that the GM applies it
    is_named_for_its_sort: bool = False  # as a "Siege crossbow" is


KINDS = {
    "foes": Kind("Foes", "foe", ("group",), in_rows=False),
    "careers": Kind("Careers", "career", in_rows=False),
    "orders": Kind("Orders", "order", ("elite",), in_rows=False),
    "spells": Kind("Spells", "spell", ("school", "level")),
    "missile_weapons": Kind(
        "Missile weapons", "missile weapon", ("family", "group", "ammunition"), is_named_for_its_sort=True
    ),
    "melee_weapons": Kind("Melee weapons", "melee weapon", ("two_handed",)),
    "armour": Kind("Armour", "piece of armour", ("kind",)),
    "supplies": Kind("Supplies", "supply"),
    "goods": Kind("Goods", "good", ("kind", "use")),
    "skills": Kind("Skills", "skill", is_held=True),
    "edges": Kind("Edges and flaws", "edge or flaw", ("flaw",), is_held=True),
    "abilities": Kind("Abilities", "ability", is_held=True),
    "creature_traits": Kind("Creature traits", "trait", is_held=True),
    "conditions": Kind("Conditions", "condition"),
    "tests": Kind("Standard tests", "test", in_rows=False),
    "situations": Kind("Situations", "situation", ("applies_to",)),
    "random_tables": Kind("Random tables", "table", in_rows=False),
}


def kinds_of(game: Game[Character]) -> dict[str, Kind]:
    own = game.content_type().kinds()
    return {key: kind for key, kind in KINDS.items() if key in own}
