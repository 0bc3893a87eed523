"""The base of each game's book: what effects may refer to, and what a feature is said to do."""

from collections.abc import Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Protocol

from archersheet.core.base.wording import spoken
from archersheet.core.model.content import Entry, Situation, entries
from archersheet.core.model.effect_words import gist_of, in_figures
from archersheet.core.model.effects import Feature
from archersheet.core.model.rules import SharedRules


class _Grouped(Protocol):
    @property
    def group(self) -> str: ...


class Vocabulary:
    rules: SharedRules
    situations: dict[str, Situation]

    if TYPE_CHECKING:

        @property
        def foes(self) -> Mapping[str, _Grouped]: ...
        @property
        def aspects(self) -> Mapping[str, Entry]: ...

    def does(self, feature: Feature | None, times: int = 1) -> str:
        """Its gist, and then its bonuses in figures."""
        if feature is None:
            return ""
        figures = in_figures(feature.effects, self.rules, self._aspect_name, times)
        if (
            figures
            and isinstance(feature.basis, dict)
            and "assumed" in map(feature.basis.get, ("numbers", "effects"))
        ):
            figures = f"{figures.removesuffix('.')} (our guess)."
        return f"{feature.gist} {figures}".strip()

    def explained(self, feature: Feature | None, times: int = 1) -> str:
        """The same, saying so if it is left to the GM."""
        return self.does(feature, times) if feature and feature.works else gist_of(feature)

    def _aspect_name(self, key: str) -> str:
        return self.aspects[key].name if key in self.aspects else spoken(key).lower()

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
