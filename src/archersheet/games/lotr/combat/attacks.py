"""A LotR shot or blow: each arrow's lines, its odds and its roll."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from archersheet.core.base.memo import remembered
from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import counted, number, plus, signed, spoken
from archersheet.core.chance.dice import Dice, Formula
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Strike, Weights, tail_sums, totals
from archersheet.core.combat import spread
from archersheet.core.combat.attack import Aim, Arm, Attack, Mode, Switch, Target
from archersheet.core.combat.situation import attacker_lines, situation_lines, situation_switches
from archersheet.core.combat.volley import HAIR, Arrow, Band, Result, Volley, band_at
from archersheet.games.lotr.character import checks
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    absorbs,
    defence,
    has_spread_shot,
    shield,
    track,
)
from archersheet.games.lotr.combat.weapons import RANGES, damage_of, missile, skill_for, weapon_lines
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName

_BAND_RULES: dict[str, RuleName] = {
    "point-blank": "point_blank_tn",
    "short": "short_tn",
    "medium": "medium_tn",
    "long": "long_tn",
    "extended": "extended_tn",
}
AIMED, AIMING_NOW = 1, 2
AIMS = [Aim(0, "No aim", 0), Aim(AIMING_NOW, "Aim (1 action)", 1), Aim(AIMED, "Already aimed", None)]


def spread_objection(book: Book, character: LotrCharacter, arm: Arm) -> str:
    setting = book.rules.setting("spread_shot")
    if setting == "off":
        return "Spread Shot is switched off in the house rules."
    if not arm.is_bow:
        return "A spread shot needs a bow."
    return "" if has_spread_shot(book, character) else f"This needs the Spread Shot {setting}."


def modes(book: Book, character: LotrCharacter, arm: Arm) -> list[Mode]:
    if arm.melee:
        return [Mode("melee", "Blow", 1, 1, aims=False, hint="One action")]
    objection = spread_objection(book, character, arm)
    return [
        Mode("single", "Single", 1, 1, hint="One ordinary shot"),
        Mode("spread", "Spread", 2, book.rules["spread_most"], objection, hint=spread.HINT),
    ]


def switches(book: Book, character: LotrCharacter, arm: Arm) -> list[Switch]:
    edges = (
        checks.edge_switches(book, character, skill_for(book, arm.item))
        if arm.item.attack_bonus is None
        else []
    )
    return edges + situation_switches(book.situations, "attacker", "to the TN")


def attack_cost(book: Book, attack: Attack[LotrCharacter]) -> int:
    if attack.setup.mode != "spread":
        return book.rules["shot_actions"]
    return book.rules["quick_spread_actions" if attack.attacker.taken("quick-draw") else "spread_actions"]


def actions_after(book: Book, attack: Attack[LotrCharacter]) -> int:
    """Actions used this round once the attack is made, with any aiming and reloading before it."""
    setup, state = attack.setup, attack.readiness
    actions = setup.actions_spent + (setup.aim == AIMING_NOW) + attack_cost(book, attack)
    if state:
        actions += state.actions + (state.loading.get(attack.arm.id, 0) if setup.mode == "single" else 0)
    return actions


class Victim(NamedTuple):
    defence: int
    shield: int
    absorbs: int
    wounds: int


@remembered
def as_victim(book: Book, character: LotrCharacter) -> Victim:
    wounds = 0 if character.dead else track(book, character).left
    return Victim(
        defence(book, character).value,
        shield(book, character),
        max(0, absorbs(book, character).value),
        wounds,
    )


def through(points: int, armour: int) -> int:
    return max(0, points - armour)


@lru_cache(512)
def _wounds_dealt(dice: Formula, bonus: int, armour: int) -> Weights:
    dealt = [0.0] * (through(dice.totals[-1] + bonus, armour) + 1)
    for rolled, weight in enumerate(totals(dice)):
        dealt[through(rolled + bonus, armour)] += weight
    return dealt


class LotrVolley(Volley):
    def __init__(self, book: Book, attack: Attack[LotrCharacter]) -> None:
        self._book, self._attack = book, attack
        rules, attacker, setup, item = book.rules, attack.attacker, attack.setup, attack.arm.item
        self._spread = len(attack.arrows) if setup.mode == "spread" else 1
        self._dice = damage_of(book, item)
        self._victims = [as_victim(book, target.body) if target.known else None for target in attack.targets]
        self.wounds = [victim and victim.wounds for victim in self._victims]
        self.objections = self._objections()
        self.actions = attack_cost(book, attack)
        reload = rules["reload_actions"] if attack.arm.is_bow and setup.mode == "single" else 0
        self.time = self.actions + reload
        self.timing = counted(self.actions, "action") + (
            f", and {reload} to reload" if reload else (", nocking included" if self._spread > 1 else "")
        )
        if not attack.arm.melee:
            weapon = missile(book, item)
            limits = (Band(key.replace("_", "-"), getattr(weapon, key) / self._spread) for key in RANGES)
            self.bands = (*limits, Band("extended", math.inf, weapon.increment / self._spread))
        self._shared = [
            *weapon_lines(book, attacker, item, setup.switches),
            *checks.state_lines(book, attacker),
            *checks.extra_action_lines(rules, actions_after(book, attack)),
            *attacker_lines(attack, "roll"),
        ]
        self.arrows = tuple(self._arrow(place, target) for place, target in enumerate(attack.arrows))

    def _objections(self) -> list[str]:
        attack, attacker = self._attack, self._attack.attacker
        found = []
        if attack.setup.mode == "spread":
            spread.require_spread_size(self._book.rules, len(attack.arrows))
            found.append(spread_objection(self._book, attacker, attack.arm))
        elif len(attack.arrows) != 1:
            raise Refusal(f"An ordinary shot is one arrow, not {len(attack.arrows)}.")
        if attacker.is_exhausted:
            found.append("The Exhausted cannot act.")
        if len(attack.setup.courage) > attacker.courage_left:
            found.append(f"{attacker.title} has {counted(attacker.courage_left, 'Courage point')} left.")
        return [reason for reason in found if reason]

    def _range_line(self, distance: float) -> tuple[str, Line]:
        rules = self._book.rules
        band = band_at(self.bands, distance) or self.bands[-1]
        line = rules.line(_BAND_RULES[band.id], "tn")
        if band.increment:
            steps = math.ceil((distance - self.bands[-2].limit) / band.increment - HAIR)
            line = Line(
                f"Extended, {counted(steps, 'step')}",
                line.value + steps * rules["increment_tn"],
                "tn",
                "increment_tn",
            )
        return band.id, line

    def _defence_lines(self, target: Target[LotrCharacter], victim: Victim) -> list[Line]:
        state, in_melee = target.readiness, self._attack.arm.melee
        guards = [
            ("Defence", victim.defence),
            ("Dodge", state.dodge_result),
            ("Parry", (state.parry_result if in_melee else 0)),
        ]
        lines = [Line(*max(guards, key=lambda guard: guard[1]), "tn")]
        return lines + ([Line("Shield", victim.shield, "tn")] if victim.shield and not in_melee else [])

    def _arrow(self, place: int, index: int) -> Arrow:
        book, attack = self._book, self._attack
        setup, target, victim = attack.setup, attack.targets[index], self._victims[index]
        lines, band = list(self._shared), "melee"
        if setup.aim and not place:
            lines.append(book.rules.line("aim", "roll"))
        if place in setup.courage:
            lines.append(checks.courage_line(book, attack.attacker, physical=True))
        if self._spread > 1:
            lines += spread.spread_lines(book.rules, place, self._spread, "roll")
        if victim:
            lines += self._defence_lines(target, victim)
        if self.bands:
            band, line = self._range_line(target.distance)
            lines += [line] if line.value else []
        lines += situation_lines(book.situations, setup.switches + target.switches, "tn")
        if target.modifier:
            lines.append(Line("Cover, size, light", target.modifier, "tn"))
        needs = total(lines, "tn") - total(lines, "roll")
        chance = checks.chance_to_reach(needs) if victim else None
        return Arrow(place, index, band, tuple(lines), needs, chance, self._dice.bare, total(lines, "damage"))

    def strike(self, arrow: Arrow) -> Strike:
        victim = self._victims[arrow.target]
        if victim is None or arrow.chance is None:
            raise Refusal("This target's numbers are not known.")
        damage = [
            weight * arrow.chance for weight in _wounds_dealt(self._dice, arrow.damage_bonus, victim.absorbs)
        ]
        at_least = tail_sums(damage, victim.wounds)
        return Strike(damage, at_least, at_least[:-1])

    def living(self, target: int, wounds: int, *, spared: bool) -> Weights:
        return super().living(target, wounds, spared=spared) if wounds else [0.0]

    def resolve(self, dice: Dice) -> Iterator[Result]:
        left = [wounds or 0 for wounds in self.wounds]
        for arrow in self.arrows:
            result = self._roll(arrow, left[arrow.target], dice)
            left[arrow.target] = max(0, left[arrow.target] - result.damage)
            yield result

    def _roll(self, arrow: Arrow, wounds: int, dice: Dice) -> Result:
        name = f"{self._attack.arm.noun} {arrow.number + 1}"
        victim, tn = self._victims[arrow.target], total(arrow.lines, "tn")
        rolled = checks.roll_test(dice, total(arrow.lines, "roll"), f"to hit with {name}")
        if victim and rolled.total < tn:
            return Result(False, "Miss", (f"Rolled {rolled} against TN {tn}",), roll=rolled.total)
        faces = dice.each(self._dice, f"for the damage of {name}")
        points = sum(faces) + arrow.damage_bonus
        working = f"Damage {' + '.join(map(str, faces)) or 0}{plus(arrow.damage_bonus)}"
        if victim is None:
            story = (
                f"Rolled {rolled}; {spoken(arrow.band).lower()} range, TN {signed(tn)} over Defence",
                f"{working} = {through(points, 0)}, before armour",
            )
            return Result(
                True,
                f"Tell the GM: total {number(rolled.total)}, {through(points, 0)} damage if it hits",
                story,
                damage=through(points, 0),
            )
        damage = through(points, victim.absorbs)
        kills = 0 < wounds <= damage
        story = (
            f"Rolled {rolled} against TN {tn}: {checks.degree(self._book.rules, rolled.total - tn)} success",
            f"{working}{f' − armour {victim.absorbs}' if victim.absorbs else ''} = {damage}",
        )
        return Result(
            True,
            f"Hit: {counted(damage, 'wound')}{', killed' if kills else ''}",
            story,
            damage=damage,
            kills=kills,
            roll=rolled.total,
        )
