"""The base of each game's book: the tables that both have, and what effects may refer to."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, ClassVar

from archersheet.core.base.records import ROWS
from archersheet.core.base.resources import table
from archersheet.core.base.wording import spoken
from archersheet.core.model.conditions import ConditionKind, CreatureTrait
from archersheet.core.model.content import Content, Entry, Situation, entries, overlay
from archersheet.core.model.effect_words import gist_of, in_figures
from archersheet.core.model.effects import KNACKS, Feature, Knack
from archersheet.core.model.foes import Creature
from archersheet.core.model.goods import Good
from archersheet.core.model.magic import Spell
from archersheet.core.model.random_tables import RandomTable, shipped_tables
from archersheet.core.model.rules import SharedRules


class SharedContent(Content, frozen=True):
    situations: Annotated[tuple[Situation, ...], ROWS] = ()
    creature_traits: Annotated[tuple[CreatureTrait, ...], ROWS] = ()
    conditions: Annotated[tuple[ConditionKind, ...], ROWS] = ()
    goods: Annotated[tuple[Good, ...], ROWS] = ()
    spells: Annotated[tuple[Spell, ...], ROWS] = ()
    random_tables: Annotated[tuple[RandomTable, ...], ROWS] = ()


class SharedBook:
    folder: ClassVar[str]
    own_knacks: ClassVar[tuple[Knack, ...]]  # those that this game's rules read
    own: SharedContent
    rules: SharedRules
    situations: dict[str, Situation]

    if TYPE_CHECKING:

        @property
        def foes(self) -> Mapping[str, Creature]: ...
        @property
        def aspects(self) -> Mapping[str, Entry]: ...

    def figures(self, feature: Feature, times: int = 1) -> str:
        return in_figures(feature.effects, self.rules, self._aspect_name, times)

    def does(self, feature: Feature | None, times: int = 1) -> str:
        """Its gist, and then its bonuses in figures."""
        return f"{feature.gist} {self.figures(feature, times)}".strip() if feature else ""

    def explained(self, feature: Feature | None, times: int = 1) -> str:
        """The same, saying so if it is left to the GM."""
        return self.does(feature, times) if feature and feature.works else gist_of(feature)

    def _aspect_name(self, key: str) -> str:
        return self.aspects[key].name if key in self.aspects else spoken(key).lower()

    @cached_property
    def creature_traits(self) -> dict[str, CreatureTrait]:
        return overlay(
            table(f"{self.folder}/traits.json", tuple[CreatureTrait, ...]), self.own.creature_traits
        )

    @cached_property
    def conditions(self) -> dict[str, ConditionKind]:
        return overlay(
            table(f"{self.folder}/conditions.json", tuple[ConditionKind, ...]), self.own.conditions
        )

    @cached_property
    def goods(self) -> dict[str, Good]:
        return overlay(table(f"{self.folder}/goods.json", tuple[Good, ...]), self.own.goods)

    @cached_property
    def spells(self) -> dict[str, Spell]:
        return overlay(table(f"{self.folder}/spells.json", tuple[Spell, ...]), self.own.spells)

    @cached_property
    def random_tables(self) -> dict[str, RandomTable]:
        return overlay(shipped_tables(self.folder), self.own.random_tables)

    @cached_property
    def forms(self) -> dict[str, dict[str, str] | None]:
        """This game's words for the fields of shared records, by "Shape.field". None for another game's."""
        return table(f"{self.folder}/forms.json", dict[str, dict[str, str] | None])

    @cached_property
    def known_names(self) -> dict[str, list[str]]:
        """By kind, records that we know only by name. They serve to complete what is typed."""
        return table(f"{self.folder}/known_names.json", dict[str, list[str]])

    def other_names(self, kind: str) -> dict[str, str]:
        """What else people call records of a kind, each with the id that it means."""
        return table(f"{self.folder}/other_names.json", dict[str, dict[str, str]]).get(kind, {})

    @cached_property
    def knacks(self) -> dict[str, Entry]:
        return entries(
            {key: name for key, name in KNACKS.items() if key in self.own_knacks or "immune" in key}
        )

    @cached_property
    def lights(self) -> dict[str, Situation]:
        return {key: each for key, each in self.situations.items() if each.applies_to == "light"}

    @cached_property
    def numbered_rules(self) -> dict[str, Entry]:
        rules = (rule for rule in self.rules.catalogue.values() if type(rule.default) is int)
        return entries({rule.id: f"{rule.name} ({rule.group.lower()})" for rule in rules})

    @cached_property
    def foe_groups(self) -> dict[str, Entry]:
        return entries({foe.group: spoken(foe.group) for foe in self.foes.values() if foe.group})
