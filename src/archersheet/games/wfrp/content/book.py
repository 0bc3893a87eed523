"""The rules and tables that one campaign plays by. Each table is read when first wanted."""

from collections.abc import Mapping
from functools import cached_property
from typing import get_args

from msgspec.structs import replace

from archersheet.core.base.resources import table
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
from archersheet.games.wfrp.combat.damage import Charts
from archersheet.games.wfrp.content.rules import RuleName, WfrpRules
from archersheet.games.wfrp.content.tables import (
    CHARACTERISTICS,
    TESTABLE,
    Armour,
    Career,
    CreationTables,
    Family,
    Foe,
    Gear,
    MeleeWeapon,
    MissileWeapon,
    PowerGain,
    Race,
    Skill,
    Speciality,
    StandardTest,
    Supply,
    WfrpContent,
)

_SKILL_SWITCHES: dict[str, RuleName] = {
    "accurate-fire": "accurate_fire",
    "rapid-fire": "rapid_fire",
    "fletching": "fletching",
}
_ASPECTS = {
    "armour": "Armour points, from a spell or condition",
    "critical": "The value of critical hits",
    "critical-location": "How far a critical's location may be moved",
    "night-sight": "Yards seen in the dark",
    **{str(key): f"{CHARACTERISTICS[key][1]} tests" for key in TESTABLE},
}
_SPECIALISATION_NAMES = {
    "thieves-tongue": "Thieves' Tongue",
    "dwarf-engineers-guild": "Dwarf Engineers' Guild",
}


class Book(SharedBook):
    folder = "wfrp"
    own_knacks = (
        "dodge", "off-hand", "marksmanship", "accurate-fire", "rapid-fire", "spread-shot",
        "magical-attacks", "hit-only-by-magic", "spells", "flies", "unliving", "does-no-wounds",
        "drains-strength", "missile-proof", "stuns", "disarms", "wrestles", "open-to-blows", "luck",
    )  # fmt: skip
    own: WfrpContent

    def __init__(self, house_rules: Mapping[str, RuleValue], own: WfrpContent) -> None:
        self.rules: WfrpRules = WfrpRules("wfrp", house_rules)
        self.own = own
        self.charts = Charts.of(self.rules)
        shipped = table("wfrp/equipment.json", WfrpContent)
        self.missile_weapons: dict[str, MissileWeapon] = overlay(shipped.missile_weapons, own.missile_weapons)
        self.melee_weapons: dict[str, MeleeWeapon] = overlay(shipped.melee_weapons, own.melee_weapons)
        self.armour: dict[str, Armour] = overlay(shipped.armour, own.armour)
        self.supplies: dict[str, Supply] = overlay(shipped.supplies, own.supplies)
        self.situations: dict[str, Situation] = overlay(shipped.situations, own.situations)
        self.gear: dict[str, Gear] = {
            **self.melee_weapons,
            **self.missile_weapons,
            **self.armour,
            **self.supplies,
        }

    @cached_property
    def skills(self) -> dict[str, Skill]:
        skills = overlay(table("wfrp/skills.json", tuple[Skill, ...]), self.own.skills)
        return {
            key: skill if self.in_play(key) else replace(skill, retired=True) for key, skill in skills.items()
        }

    @cached_property
    def tests(self) -> dict[str, StandardTest]:
        return overlay(table("wfrp/tests.json", tuple[StandardTest, ...]), self.own.tests)

    @cached_property
    def rolls(self) -> dict[str, Entry]:
        percent = {key: test for key, test in self.tests.items() if test.kind == "percent"}
        return (
            entries({key: f"{CHARACTERISTICS[key][1]} ({CHARACTERISTICS[key][0]})" for key in TESTABLE})
            | percent
        )

    @cached_property
    def weapon_kinds(self) -> dict[str, Entry]:
        families = entries({key: f"Any {key}" for key in get_args(Family)} | {"unarmed": "Unarmed"})
        return families | self.melee_weapons | self.missile_weapons

    @cached_property
    def aspects(self) -> dict[str, Entry]:
        rolls = {
            f"skill:{each.id}": f"The roll of {each.name}" for each in self.skills.values() if each.tested_on
        }
        return aspects(_ASPECTS | rolls, self.tests.values())

    @cached_property
    def careers(self) -> dict[str, Career]:
        careers = overlay(table("wfrp/careers.json", tuple[Career, ...]), self.own.careers)
        if not self.rules["archer_career"]:
            careers["archer"] = replace(careers["archer"], retired=True)
        for career in self.own.careers:
            for entry in career.entries:
                if entry in careers and career.id not in careers[entry].exits:
                    careers[entry] = replace(careers[entry], exits=(*careers[entry].exits, career.id))
        return careers

    @cached_property
    def specialities(self) -> dict[str, Speciality]:
        return {each.id: each for career in self.careers.values() for each in career.specialities}

    @cached_property
    def foes(self) -> dict[str, Foe]:
        return overlay(table("wfrp/foes.json", tuple[Foe, ...]), self.own.foes)

    @cached_property
    def creation(self) -> CreationTables:
        return table("wfrp/creation.json", CreationTables)

    @cached_property
    def races(self) -> dict[str, Race]:
        return overlay(self.creation.races, ())

    @cached_property
    def casting_careers(self) -> dict[str, PowerGain]:
        gains = table("wfrp/magic_points.json", tuple[PowerGain, ...])
        return {career: gain for gain in gains for career in gain.levels}

    def casting_level(self, career_id: str) -> int | None:
        gain = self.casting_careers.get(career_id)
        return gain.levels[career_id] if gain else None

    def in_play(self, skill_id: str) -> bool:
        """False for a house-rule skill that the table has switched off."""
        if skill_id == "spread-shot":
            return self.rules.setting("spread_shot") == "skill"
        switch = _SKILL_SWITCHES.get(base_of(skill_id))
        return switch is None or bool(self.rules[switch])

    def skill(self, skill_id: str) -> Skill | None:
        return self.skills.get(base_of(skill_id))

    def skill_name(self, skill_id: str) -> str:
        return name_of(skill_id, self.skills, _SPECIALISATION_NAMES)

    @cached_property
    def skill_ids(self) -> dict[str, str]:
        """Every skill on offer, one entry for each specialisation."""
        ids = (each for skill in offered(self.skills) for each in ids_of(skill, skill.specialisations))
        return {skill_id: self.skill_name(skill_id) for skill_id in ids}
