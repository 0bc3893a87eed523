"""Lines and switches that come from the scene, and not from a game's own rules."""

from collections.abc import Iterable, Mapping

from archersheet.core.base.wording import signed
from archersheet.core.chance.lines import Applies, Line
from archersheet.core.combat.attack import Attack, Switch
from archersheet.core.model.character import C
from archersheet.core.model.content import Situation, offered


def situation_switches(situations: Mapping[str, Situation], applies_to: str, unit: str) -> list[Switch]:
    return [
        Switch(row.id, row.name, f"{signed(row.modifier)} {unit}; the table's own number, under Own content")
        for row in offered(situations)
        if row.applies_to == applies_to
    ]


def situation_lines(situations: Mapping[str, Situation], switches: Iterable[str], to: Applies) -> list[Line]:
    return [Line(situations[key].name, situations[key].modifier, to) for key in switches if key in situations]


def attacker_lines(attack: Attack[C], to: Applies) -> list[Line]:
    """The attacker's conditions, and the GM's own modifier."""
    lines = [Line(each.name, each.to_hit, to) for each in attack.attacker.in_force if each.to_hit]
    if attack.setup.modifier:
        lines.append(Line("GM's modifier", attack.setup.modifier, to))
    return lines
