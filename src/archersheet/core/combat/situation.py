"""Lines and switches that come from the scene and from effects, and not from a game's own rules."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from archersheet.core.base.wording import signed
from archersheet.core.chance.lines import Applies, Line
from archersheet.core.combat.attack_terms import Arm, Attack, Switch, Target
from archersheet.core.model.character import Character
from archersheet.core.model.content import Situation, offered
from archersheet.core.model.effects import Facts, Source, bonus_lines, claims
from archersheet.core.model.rules import SharedRules


def kinds_of(body: Character) -> frozenset[str]:
    """What others can hate or fear it as."""
    return frozenset((body.race, *body.kin, *body.creature_traits))


def _holds(row: Situation, *, melee: bool) -> bool:
    return row.attack != ("missile" if melee else "melee")


def situation_switches(
    situations: Mapping[str, Situation], unit: str, *, of_target: bool, melee: bool
) -> list[Switch]:
    return [
        Switch(row.id, row.name, f"{signed(row.modifier)} {unit}; the table's own number, in the Library")
        for row in offered(situations)
        if (row.applies_to == "target") == of_target and _holds(row, melee=melee)
    ]


def situation_lines[C: Character](
    situations: Mapping[str, Situation], attack: Attack[C], target: Target[C], to: Applies
) -> list[Line]:
    rows = (situations.get(key) for key in dict.fromkeys(attack.setup.switches + target.situations))
    return [
        Line(target.causes.get(row.id, row.name), row.modifier, to)
        for row in rows
        if row and row.modifier and _holds(row, melee=attack.arm.melee)
    ]


def light_of(situations: Mapping[str, Situation], switches: Iterable[str]) -> Situation | None:
    return next((row for key in switches if (row := situations.get(key)) and row.applies_to == "light"), None)


def attacker_lines[C: Character](attack: Attack[C], to: Applies) -> list[Line]:
    """The attacker's conditions, and the GM's own modifier."""
    lines = [Line(each.name, each.to_hit, to) for each in attack.attacker.in_force if each.to_hit]
    if attack.setup.modifier:
        lines.append(Line("GM's modifier", attack.setup.modifier, to))
    return lines


def facts_of(
    arm: Arm, family: str, other: Collection[str] = (), light: str = "", claimed: Collection[str] = ()
) -> Facts:
    return Facts("melee" if arm.melee else "missile", (arm.item.ref, family), other, light, claimed)


def effect_lines[C: Character](
    rules: SharedRules,
    situations: Mapping[str, Situation],
    sources: Sequence[Source],
    attack: Attack[C],
    target: Target[C],
    family: str,
    to: Applies,
) -> list[Line]:
    """What the attacker's skills, traits and conditions add to hit and to damage."""
    if not sources:
        return []
    light = light_of(situations, attack.setup.switches + target.situations)
    facts = facts_of(
        attack.arm, family, kinds_of(target.body), light.id if light else "", attack.setup.switches
    )
    return bonus_lines(rules, sources, ("hit",), to, facts) + bonus_lines(
        rules, sources, ("damage",), "damage", facts
    )


def claim_switches(rules: SharedRules, sources: Sequence[Source], arm: Arm, family: str) -> list[Switch]:
    return [
        Switch(claim.id, f"{claim.name} {signed(claim.value)}", f"Only {claim.when}")
        for claim in claims(rules, sources, ("hit", "damage"), facts_of(arm, family))
    ]
