"""A LotR shot or blow: each arrow's lines, its odds and its roll."""

import math
from collections.abc import Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from archersheet.core.base.records import MOST_ARROWS, Refusal
from archersheet.core.base.wording import counted, in_yards, percent, plus, signed, spoken
from archersheet.core.chance.dice import Alternative, Choice, Formula
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Strike, Weights, mixed, tail_sums
from archersheet.core.combat import harm, holds, spread
from archersheet.core.combat.attack_terms import LYING_FLAT, SHIELDLESS, Attack, Target, with_count_for
from archersheet.core.combat.events import Blow, Did
from archersheet.core.combat.rolling import Rollable
from archersheet.core.combat.situation import (
    attacker_lines,
    effect_lines,
    facts_of,
    kinds_of,
    light_of,
    situation_lines,
)
from archersheet.core.combat.volley import HAIR, Arrow, Band, band_at
from archersheet.core.model.content import Situation
from archersheet.core.model.effects import bonus_lines
from archersheet.games.lotr.character import check_lines
from archersheet.games.lotr.character.model import (
    LotrCharacter,
)
from archersheet.games.lotr.combat.choices import spread_objection, stroke_objection
from archersheet.games.lotr.combat.costs import allowance, cost_of, rush_lines
from archersheet.games.lotr.combat.manoeuvres import CALLED, STROKES, Stroke
from archersheet.games.lotr.combat.protection import (
    NO_RISE,
    LotrFight,
    LotrFighter,
    Rises,
    Victim,
    as_victim,
    bonus_to,
    rises,
    size_of,
    through,
    wounds_dealt,
)
from archersheet.games.lotr.combat.weapons import (
    RANGES,
    damage_of,
    family_of,
    missile,
    weapon_lines,
    wielding,
)
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName

_BAND_RULES: dict[str, RuleName] = {
    "point-blank": "point_blank_tn",
    "short": "short_tn",
    "medium": "medium_tn",
    "long": "long_tn",
    "extended": "extended_tn",
}
_TO_HIT = {
    noun: [f"to hit with {noun} {number + 1}" for number in range(MOST_ARROWS)]
    for noun in ("arrow", "shot", "blow")
}
_MOST_EXTRA_DICE = 10
_MOST_COURAGE = 4  # points on one roll


@lru_cache(256)
def _chance(needs: int, rises: Rises) -> float:
    return min(1.0, sum(share * check_lines.chance_to_reach(needs + by) for by, share in rises))


class LotrVolley(Rollable[LotrCharacter]):
    def __init__(self, book: Book, attack: Attack[LotrCharacter]) -> None:
        self._book, self._attack = book, attack
        rules, attacker, setup, item = book.rules, attack.attacker, attack.setup, attack.arm.item
        self._spread = len(attack.arrows) if setup.mode == "spread" else 1
        self._dice = self._close_dice = damage_of(book, item)
        self._victims = [as_victim(book, target.body) if target.known else None for target in attack.targets]
        self.wounds = [victim and victim.wounds for victim in self._victims]
        self._stroke = STROKES[setup.mode if attack.arm.melee else "melee"]
        for called in filter(None, map(CALLED.get, setup.switches)):
            self._stroke = Stroke._make(own or added for own, added in zip(self._stroke, called, strict=True))
        self._cost = cost_of(book, attack)
        self._to_hit = _TO_HIT[attack.arm.noun]
        self._sources = wielding(book, attacker, item)
        self.objections = self._objections()
        self.actions = self._cost.own
        self.is_rushed = self._cost.after > allowance(book, attacker, attack.arm)
        reload = rules["reload_actions"] if attack.arm.is_bow and setup.mode == "single" else 0
        self.time = max(1, self.actions) + reload
        self._reload = rules["reload_actions"] if attack.arm.is_bow else 0
        self.timing = counted(self.actions, "action") + (
            f", and {reload} to reload" if reload else (", nocking included" if self._spread > 1 else "")
        )
        if not attack.arm.melee:
            weapon, facts = (
                missile(book, item),
                facts_of(attack.arm, family_of(book, item), claimed=setup.switches),
            )
            far = max(
                0.01, 1 + total(bonus_lines(rules, self._sources, ("range-percent",), "value", facts)) / 100
            )
            limits = (
                Band(key.replace("_", "-"), getattr(weapon, key) * far / self._spread) for key in RANGES
            )
            more = total(bonus_lines(rules, self._sources, ("close-dice",), "value", facts))
            self._close_dice = (
                self._dice._replace(dice=self._dice.dice + min(more, _MOST_EXTRA_DICE))
                if more > 0 and self._dice.dice
                else self._dice
            )
            self.bands = (*limits, Band("extended", math.inf, weapon.increment * far / self._spread))
        self._shared = [
            *check_lines.state_lines(book, attacker),
            *rush_lines(book, attacker, self._cost.after, attack.arm),
            *self._stroke_lines(),
            *attacker_lines(attack, "roll"),
        ]
        self._rises = {index: self._rises_at(index) for index in set(attack.arrows)}
        self._at = {index: self._lines_at(index) for index in set(attack.arrows)}
        self.arrows = tuple(self._arrow(place, target) for place, target in enumerate(attack.arrows))

    def _stroke_lines(self) -> list[Line]:
        rules, stroke, footing = self._book.rules, self._stroke, self._attack.readiness
        lines = [rules.line(stroke.to_hit, "roll", stroke.name)] if stroke.to_hit else []
        lines += [rules.line(stroke.damage, "damage", stroke.name)] if stroke.damage else []
        lines += [rules.line("charge", "roll")] if self._cost.is_charge and self._attack.arm.melee else []
        return lines + (
            [rules.line("free_blow", "roll")] if footing and footing.free and rules["free_blow"] else []
        )

    def _objections(self) -> list[str]:
        attack, attacker = self._attack, self._attack.attacker
        found = []
        if attack.setup.mode == "spread":
            spread.require_spread_size(self._book.rules, len(attack.arrows))
            found.append(spread_objection(self._book, attacker, attack.arm))
        elif len(attack.arrows) != 1:
            raise Refusal(f"An ordinary shot is one arrow, not {len(attack.arrows)}.")
        if attack.arm.melee:
            found.append(stroke_objection(self._book, attacker, attack.arm, attack.setup.mode))
        if attack.readiness and attack.readiness.acted:
            found.append(f"{attacker.title} has given this round to something else.")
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
                f"Range up to {in_yards(self.bands[-2].limit + steps * band.increment)}",
                line.value + steps * rules["increment_tn"],
                "tn",
                "increment_tn",
            )
        return band.id, line

    def _defence_lines(self, target: Target[LotrCharacter], victim: Victim) -> list[Line]:
        state, in_melee = target.readiness, self._attack.arm.melee
        footing, lines = self._attack.readiness, list(victim.defence)
        if target.body.is_limited("helpless"):
            return lines
        if not (footing and footing.free):
            for name, result in (
                ("Dodge", state.dodge_result),
                ("Parry", state.parry_result if in_melee else 0),
            ):
                if result > total(lines, "tn"):
                    lines = [Line(name, result, "tn")]
        return lines

    def _shield_lines(self, target: Target[LotrCharacter], victim: Victim) -> list[Line]:
        is_raised = not (SHIELDLESS in target.circumstances or target.body.is_limited("helpless"))
        counts = victim.shield and is_raised and not self._attack.arm.melee
        return [Line("Shield", victim.shield, "tn")] if counts else []

    def _rises_at(self, index: int) -> Rises:
        """By how much the defence that it is going to make may raise the target number."""
        target, victim, footing = self._attack.targets[index], self._victims[index], self._attack.readiness
        guards = [each for each in target.defences if each.kind == "dodge" or self._attack.arm.melee]
        if not (guards and victim) or (footing and footing.free):
            return NO_RISE
        return rises(guards[0], total(self._defence_lines(target, victim), "tn"))

    def _scene_lines(self, target: Target[LotrCharacter], light: Situation | None) -> list[Line]:
        book, attack = self._book, self._attack
        rules, chosen = book.rules, target.situations
        lines = situation_lines(book.situations, attack, target, "tn")
        if light and (sight := min(light.modifier, bonus_to(book, attack.attacker, "night-sight"))) > 0:
            lines.append(Line("Sees in the dark", -sight, "tn"))
        steps = size_of(book, attack.attacker) - size_of(book, target.body) if target.known else 0
        if steps and "small" not in chosen and "large" not in chosen:
            lines.append(
                rules.line("size_tn", "tn", "Smaller target" if steps > 0 else "Larger target", steps)
            )
        lines += [rules.line(self._stroke.tn, "tn")] if self._stroke.tn else []
        if attack.arm.melee and LYING_FLAT in chosen:
            lines.append(rules.line("lying_flat_tn", "tn"))
        if not attack.arm.melee and target.movement == "running":
            lines.append(rules.line("running_tn", "tn"))
        return lines + ([Line("Cover, size, light", target.modifier, "tn")] if target.modifier else [])

    def _lines_at(self, index: int) -> tuple[str, list[Line], list[Line]]:
        """What every arrow at this target shares: its band, the attacker's lines and the target's."""
        book, attack = self._book, self._attack
        setup, target, victim = attack.setup, attack.targets[index], self._victims[index]
        item, family = attack.arm.item, family_of(book, attack.arm.item)
        light = light_of(book.situations, setup.switches + target.situations)
        facts = facts_of(attack.arm, family, kinds_of(target.body), light.id if light else "")
        own, band = weapon_lines(book, attack.attacker, item, setup.switches, facts) + self._shared, "melee"
        own += effect_lines(book.rules, book.situations, self._sources, attack, target, family, "roll")
        against = self._defence_lines(target, victim) + self._shield_lines(target, victim) if victim else []
        if self.bands:
            band, line = self._range_line(target.distance)
            against += [line] if line.value else []
        return band, own, against + self._scene_lines(target, light)

    def _arrow(self, place: int, index: int) -> Arrow:
        book, setup, victim = self._book, self._attack.setup, self._victims[index]
        band, own, against = self._at[index]
        lines = list(own)
        if setup.aim and not place:
            lines.append(book.rules.line("aim", "roll"))
        if place in setup.courage:
            lines.append(check_lines.courage_line(book, self._attack.attacker, physical=True))
        if self._spread > 1:
            lines += spread.spread_lines(book.rules, place, self._spread, "roll")
        lines += against
        needs = total(lines, "tn") - total(lines, "roll")
        chance = _chance(needs, self._rises[index]) if victim else None
        dice = ("half of " if self._stroke.halves else "") + self._dice_at(band).bare
        if self._stroke.is_bare:
            lines, dice = [each for each in lines if each.to != "damage"], ""
        return Arrow(place, index, band, tuple(lines), needs, chance, dice, total(lines, "damage"))

    def _dice_at(self, band: str) -> Formula:
        return self._close_dice if band in ("point-blank", "short") else self._dice

    def mean_damage(self, arrow: Arrow) -> float:
        return (self._dice_at(arrow.band).mean + arrow.damage_bonus) / (2 if self._stroke.halves else 1)

    def _dealt(self, arrow: Arrow, victim: Victim) -> Weights:
        """By a hit, before anyone is spared."""
        stroke, dice = self._stroke, self._dice_at(arrow.band)
        armour = 0 if stroke.pierces else victim.absorbs
        return [1.0] if stroke.is_bare else wounds_dealt(dice, arrow.damage_bonus, armour, stroke.halves)

    def strike(self, arrow: Arrow) -> Strike:
        victim, spares = self._victims[arrow.target], self._stroke.spares
        if victim is None or arrow.chance is None:
            raise Refusal("This target's numbers are not known.")
        damage = [weight * arrow.chance for weight in self._dealt(arrow, victim)]
        if spares and victim.wounds:
            damage[victim.wounds - 1 :] = [sum(damage[victim.wounds - 1 :])]
        at_least = tail_sums(damage, victim.wounds)
        return Strike(damage, at_least, [0.0] * (victim.wounds + 1) if spares else at_least[:-1])

    def stakes(self, arrow: Arrow) -> str:
        stroke, victim, hits = self._stroke, self._victims[arrow.target], arrow.chance or 0
        if victim and stroke.seizes:
            both = self._attack.attacker, self._attack.targets[arrow.target].body
            mine, its = (total(check_lines.test_lines(self._book, each, "strength"), "roll") for each in both)
            reach = check_lines.chance_to_reach
            free = sum(
                (reach(grip) - reach(grip + 1)) * reach(grip + mine - its + 1) for grip in range(2, 60)
            )
            return f"A hit holds it, then {percent(free)} a round that it breaks free"
        if not (victim and stroke.spares):
            return ""
        dealt = self._dealt(arrow, victim)
        stuns = f"{percent(hits * sum(dealt[1:]))} to stun, " if stroke.inflicts else ""
        return f"{stuns}{percent(hits * sum(dealt[victim.wounds :]))} to leave it senseless"

    def living(self, target: int, wounds: int, *, spared: bool) -> Weights:
        """One dodge meets every arrow, so each of its results is followed through on its own."""
        if not wounds:
            return [0.0]
        if self._rises.get(target, NO_RISE) is NO_RISE:
            return super().living(target, wounds, spared=spared)
        living = [0.0] * (wounds + 1)
        for by, share in self._rises[target]:
            arrows = [
                replace(each, chance=check_lines.chance_to_reach(each.needs + by)) for each in self.arrows
            ]
            living = mixed(living, Rollable.living(self.only(arrows), target, wounds, spared=spared), share)
        return living

    def roll(
        self, fight: LotrFight, who: LotrFighter, targets: Sequence[LotrFighter], arrows: Sequence[Arrow]
    ) -> tuple[int, int, bool]:
        attack, stroke = self._attack, self._stroke
        if declared := len(attack.setup.courage):
            who.points = max(0, who.points - declared)
            fight.pending.append(
                partial(fight.emit, Did(who.id, f"spends {counted(declared, 'Courage point')}"))
            )
        for arrow in arrows:
            target = targets[arrow.number]
            rolled = check_lines.roll_test(fight.dice, who, 0, self._to_hit[arrow.number])
            margin = rolled.total - arrow.needs
            courage = (
                self._courage(fight, who, target, arrow, -margin)
                if margin < 0 and who.points and target.known
                else 0
            )
            if fight.watched:
                rolled = rolled._replace(bonus=total(arrow.lines, "roll") + courage)
                fight.show(self._story(arrow, rolled, target.known))
            if margin + courage < 0 and target.known:
                if fight.watched:
                    harm.miss(fight, target, rolled.total)
            else:
                harm.land(fight, who, target, rolled.total, self._blow(fight, who, target, arrow))
            if attack.arm.melee:
                target.parry_result = 0
        if fight.round and attack.arm.melee and (stroke.stance or self._cost.is_charge):
            for stance in filter(None, (stroke.stance, "overextended" if self._cost.is_charge else "")):
                fight.pending.append(partial(harm.inflict, fight, who, stance, 2))
        return len(arrows), 0, True

    def _courage(
        self, fight: LotrFight, who: LotrFighter, target: LotrFighter, arrow: Arrow, short_by: int
    ) -> int:
        """What is added after the roll. A tactic spends one point, and a person as many as it takes."""
        worth = check_lines.courage_line(self._book, who.stats.body, physical=True).value
        points = math.ceil(short_by / worth) if worth > 0 else math.inf
        if points > min(who.points, _MOST_COURAGE if who.asked else 1):
            return 0
        if who.asked:
            spend = f"Spend {points} of {counted(who.points, 'Courage point')}, and hit"
            which = self._attack.arm.noun + (f" {arrow.number + 1}" if self._spread > 1 else "")
            prompt = f"{who.name}'s {which} at {target.name} misses by {short_by}."
            answers, in_earnest = (Alternative("Let it miss"), Alternative(spend)), bool(fight.round)
            choice = Choice(
                who,
                prompt,
                answers,
                int(in_earnest and points == 1),
                insists=in_earnest,
                public="spend Courage?",
            )
            if not fight.dice.choose(choice):
                return 0
        who.points -= int(points)
        fight.show(
            f"{counted(points, 'Courage point')} spent after the roll, for {signed(int(points) * worth)}"
        )
        return int(points) * worth

    def _story(self, arrow: Arrow, rolled: check_lines.Rolled, is_known: bool) -> str:
        tn = total(arrow.lines, "tn")
        if not is_known:
            band = spoken(arrow.band).lower()
            return f"Rolled {rolled}; {band} range, target number {signed(tn)} over Defence"
        degree = (
            f": {check_lines.degree(self._book.rules, rolled.total - tn)} success"
            if rolled.total >= tn
            else ""
        )
        return f"Rolled {rolled} against target number {tn}{degree}"

    def _blow(self, fight: LotrFight, who: LotrFighter, target: LotrFighter, arrow: Arrow) -> Blow:
        stroke = self._stroke
        if floors := stroke.floors and target.known and LYING_FLAT not in target.switches:
            target.switches += (LYING_FLAT,)
            fight.pending.append(partial(fight.emit, Did(target.id, "is knocked flat")))
        if stroke.seizes and target.known:
            fight.pending.append(partial(holds.seize, fight, who, target))
        if stroke.disarms and target.known:
            fight.pending.append(partial(holds.disarm, fight, target))
        if stroke.is_bare:
            return Blow(remark="held" if stroke.seizes else "tripped", floors=floors)
        armour = target.stats.soak if target.known and not stroke.pierces else 0
        faces = fight.dice.each(
            who, self._dice_at(arrow.band), f"for the damage of {self._attack.arm.noun} {arrow.number + 1}"
        )
        damage = through(sum(faces) + arrow.damage_bonus, armour, stroke.halves)
        if fight.watched:
            rolled = f"{' + '.join(map(str, faces)) or 0}{plus(arrow.damage_bonus)}"
            rolled += ", halved" if stroke.halves else ""
            less = f" − armour {armour}" if armour else ""
            fight.show(f"Damage {rolled}{less} = {damage}{'' if target.known else ', before armour'}")
        kills = target.known and not target.dead and 0 < target.wounds <= damage
        if kills and stroke.spares:
            fight.show("It would be killed, and is left senseless")
            fight.pending.append(partial(harm.inflict, fight, target, "stunned"))
            return Blow(target.wounds - 1, floors=floors)
        if stroke.inflicts and damage and target.known:
            fight.pending.append(partial(harm.inflict, fight, target, stroke.inflicts, 1))
        return Blow(damage, kills, floors=floors)

    def pay(self, who: LotrFighter, arrows: int) -> None:
        who.actions, who.contact = self._cost.after, who.contact and "walked"
        who.drew_free = who.drew_free or self._cost.uses_quick_draw
        if self._reload or who.loading:
            who.loading = with_count_for(who.loading, self._attack.arm.id, self._reload)
