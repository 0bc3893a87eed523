"""A game's settings and numbers, and a table's changes to them."""

from collections.abc import Mapping
from functools import cache
from typing import Literal, cast

from archersheet.core.base.records import Name, Record, Refusal
from archersheet.core.base.resources import table
from archersheet.core.base.wording import listed
from archersheet.core.chance.lines import Applies, Line

RuleValue = bool | int | float | Name

ORIGINS = {
    "text": "from the fan text",
    "base": "base game",
    "unverified": "we had no book for it",
    "ruling": "our ruling",
}


class Rule(Record, frozen=True):
    """A number or choice that a table can change."""

    id: str
    group: str
    name: str
    default: RuleValue
    basis: Literal["text", "base", "unverified", "ruling"]
    explanation: str
    least: int | float = 0
    most: int | float = 0
    choices: dict[str, str] = {}

    def checked(self, value: RuleValue) -> RuleValue:
        """The value as it is kept, or a refusal that says what would do."""
        if isinstance(self.default, bool):
            if isinstance(value, bool):
                return value
            wanted = "true or false"
        elif isinstance(self.default, str):
            if isinstance(value, str) and (not self.choices or value in self.choices):
                return value
            wanted = listed(self.choices, "or") or "text"
        else:
            whole = isinstance(self.default, int)
            is_number = not isinstance(value, bool | str)
            if is_number and self.least <= float(value) <= self.most and (not whole or value == int(value)):
                return int(value) if whole else float(value)
            wanted = f"a {'whole ' if whole else ''}number from {self.least} to {self.most}"
        raise Refusal(f"The rule `{self.id}` must be {wanted}, not {value!r}.")

    def shown(self, value: RuleValue) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        return self.choices.get(str(value), str(value))


@cache
def _catalogue(game_id: str) -> dict[str, Rule]:
    topics = (f"{game_id}/fight", "ground", f"{game_id}/character", f"{game_id}/play")
    files = (f"{topic}_rules.json" for topic in topics)
    return {rule.id: rule for file in files for rule in table(file, tuple[Rule, ...])}


class Rules[Known: str]:
    """Generic in its rules' names, which each game lists as a Literal."""

    def __init__(self, game_id: str, changes: Mapping[str, RuleValue]) -> None:
        self.catalogue = _catalogue(game_id)
        self.values: dict[str, RuleValue] = {key: rule.default for key, rule in self.catalogue.items()}
        for key, value in changes.items():
            if key not in self.catalogue:
                raise Refusal(f"There is no rule called `{key}` in this game.")
            self.values[key] = self.catalogue[key].checked(value)
        self._numbers = cast("dict[str, int]", self.values)  # cast once, since fights read it often

    def __getitem__(self, key: Known) -> int:
        """A whole number, or a switch."""
        return self._numbers[key]

    def fraction(self, key: Known) -> float:
        return float(self.values[key])

    def setting(self, key: Known) -> str:
        return str(self.values[key])

    def line(self, key: Known, to: Applies, label: str = "", times: int = 1) -> Line:
        return Line(label or self.catalogue[key].name, self._numbers[key] * times, to, key)


# The names in resources/ground_rules.json, which both games play by.
GroundRule = Literal[
    "slow_pace", "crossing_pace", "climbing_detour", "shelter_yards", "corner_yards", "dark_yards",
    "light_yards", "group_yards",
]  # fmt: skip
SharedRules = Rules[
    Literal[
        "melee_reach", "surprise_rounds", "recovered_percent", "spread_most", "spread_to_hit", "spread_damage"
    ]
    | Literal["danger_xp", "danger_money", "resale_percent", "bargain_percent"]
    | GroundRule
]
