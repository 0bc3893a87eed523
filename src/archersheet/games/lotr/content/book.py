"""The rules and tables that one campaign plays by. Each table is read when first wanted."""

from collections.abc import Mapping
from functools import cached_property

from msgspec.structs import replace

from archersheet.core.base.names import Names
from archersheet.core.base.resources import table
from archersheet.core.base.wording import spoken
from archersheet.core.model.book import SharedBook
from archersheet.core.model.content import (
    Entry,
    Situation,
    base_of,
    entries,
    ids_of,
    name_of,
    offered,
    overlay,
)
from archersheet.core.model.effect_words import aspects
from archersheet.core.model.rules import RuleValue
from archersheet.games.lotr.content.rules import LotrRules
from archersheet.games.lotr.content.tables import (
    ATTRIBUTES,
    CASTING,
    CHOSEN,
    REACTIONS,
    Ability,
    Armour,
    Edge,
    Foe,
    Gear,
    LotrContent,
    MeleeWeapon,
    MissileWeapon,
    Order,
    Race,
    Skill,
)

_ASPECTS = {
    "defence": "Defence",
    "actions": "Actions a round",
    "dodge-dice": "Spare dice for a dodge",
    "close-dice": "Damage dice, up to short range",
    "size": "Size, in steps",
    "unarmoured": "Damage absorbed with no armour",
    "night-sight": "Penalty of poor light cancelled",
    "healing-percent": "Natural healing, in percent",
    "resist:weariness": "Tests against weariness",
    CASTING: "The weariness test of a spell",
    CHOSEN: "The chosen test",
}


class Book(SharedBook):
    folder = "lotr"
    own_knacks = ("quick-draw", "bold", "hardy", "spells", "flies", "unliving")
    own: LotrContent

    def __init__(self, house_rules: Mapping[str, RuleValue], own: LotrContent) -> None:
        self.rules: LotrRules = LotrRules("lotr", house_rules)
        self.own = own
        gear = table("lotr/equipment.json", LotrContent)
        self.missile_weapons: dict[str, MissileWeapon] = overlay(gear.missile_weapons, own.missile_weapons)
        self.melee_weapons: dict[str, MeleeWeapon] = overlay(gear.melee_weapons, own.melee_weapons)
        self.armour: dict[str, Armour] = overlay(gear.armour, own.armour)
        self.situations: dict[str, Situation] = overlay(gear.situations, own.situations)
        self.gear: dict[str, Gear] = {**self.melee_weapons, **self.missile_weapons, **self.armour}
        shipped = table("lotr/character.json", LotrContent)
        self.skills: dict[str, Skill] = overlay(shipped.skills, own.skills)
        self.orders: dict[str, Order] = overlay(shipped.orders, own.orders)
        self.edges: dict[str, Edge] = overlay(shipped.edges, own.edges)
        if self.rules.setting("spread_shot") != "edge":
            self.edges["spread-shot"] = replace(self.edges["spread-shot"], retired=True)

    @cached_property
    def abilities(self) -> dict[str, Ability]:
        return overlay(table("lotr/abilities.json", tuple[Ability, ...]), self.own.abilities)

    @cached_property
    def _abilities_by_name(self) -> Names:
        """A sheet holds names, and one that was since changed is still found by the record's id."""
        return Names({each.id: each.name for each in self.abilities.values()})

    def ability(self, name: str) -> Ability | None:
        return self.abilities.get(self._abilities_by_name.find(name))

    @cached_property
    def edge_givers(self) -> dict[str, str]:
        return {edge: ability.name for ability in self.abilities.values() for edge in ability.edges}

    @cached_property
    def tests(self) -> dict[str, Entry]:
        return entries({key: key.title() for key in (*REACTIONS, *ATTRIBUTES)} | self.skill_ids) | self.skills

    @property
    def rolls(self) -> dict[str, Entry]:
        return self.tests

    @cached_property
    def weapon_kinds(self) -> dict[str, Entry]:
        return (
            entries({"bows": "Any bow", "thrown": "Any thrown", "unarmed": "Unarmed"})
            | self.melee_weapons
            | self.missile_weapons
        )

    @cached_property
    def aspects(self) -> dict[str, Entry]:
        return aspects(_ASPECTS, self.tests.values())

    def name(self, key: str) -> str:
        """Of a test, an edge or an ability."""
        record = self.tests.get(key) or self.edges.get(key) or self.abilities.get(key)
        return record.name if record else spoken(key)

    @cached_property
    def races(self) -> dict[str, Race]:
        return overlay(table("lotr/races.json", tuple[Race, ...]), ())

    @cached_property
    def foes(self) -> dict[str, Foe]:
        return overlay(table("lotr/foes.json", tuple[Foe, ...]), self.own.foes)

    def race(self, race_id: str) -> Race:
        """One that no table has counts as the commonest."""
        return self.races.get(race_id, self.races["middle-man"])

    def skill(self, skill_id: str) -> Skill | None:
        return self.skills.get(base_of(skill_id))

    def skill_name(self, skill_id: str) -> str:
        return name_of(skill_id, self.skills, {})

    @cached_property
    def skill_ids(self) -> dict[str, str]:
        """Every skill on offer, one entry for each group."""
        ids = (each for skill in offered(self.skills) for each in ids_of(skill, skill.groups))
        return {skill_id: self.skill_name(skill_id) for skill_id in ids}

    def specialties(self, skill_id: str) -> list[str]:
        base, _, group = skill_id.partition(":")
        if base == "ranged-combat":
            return [weapon.name for weapon in offered(self.missile_weapons) if weapon.group == group]
        if base == "armed-combat":
            return [weapon.name for weapon in offered(self.melee_weapons)]
        return list(self.skills[base].specialties) if base in self.skills else []
