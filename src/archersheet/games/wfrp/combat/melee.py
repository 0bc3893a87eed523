"""WFRP melee: a round's blows, their lines, their odds and their roll."""

from collections.abc import Iterator, Sequence
from functools import partial

from archersheet.core.base.records import HIGHEST_SCORE, MOST_ARROWS
from archersheet.core.base.wording import counted, signed
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Strike, Weights, advance, fresh, mixed
from archersheet.core.combat import harm
from archersheet.core.combat.attack_terms import CASTING_NOW, Arm, Attack, Defence, Footing, Mode, Switch
from archersheet.core.combat.events import Blow
from archersheet.core.combat.rolling import Rollable
from archersheet.core.combat.situation import claim_switches, facts_of, kinds_of, situation_switches
from archersheet.core.combat.volley import Arrow, stopping_at_criticals
from archersheet.core.model.effects import bonus_lines
from archersheet.games.wfrp.character.model import WfrpCharacter, score
from archersheet.games.wfrp.combat import damage_odds, defence, luck
from archersheet.games.wfrp.combat.chance import (
    MAGIC_WEAPON,
    PROOF,
    is_proof,
    knacks_of,
    limited,
    must_be_drawn,
    round_is_used,
    rule_switch,
    scene_lines,
    wielding,
    without_damage,
)
from archersheet.games.wfrp.combat.damage import Impact, parry_stops
from archersheet.games.wfrp.combat.damage_odds import Rolls
from archersheet.games.wfrp.combat.hits import blow_of, drain_strength
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter, victim_in
from archersheet.games.wfrp.combat.weapons import blow_lines, is_trained, melee, unskilled_line
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.rules import RuleName

_ADVANTAGES: tuple[RuleName, ...] = ("charge", "winning", "higher_ground")
_BLOODLESS = {"does-no-wounds", "drains-strength"}
_NO_WOUNDS = "its touch takes no Wounds"
_NAMES = [f"blow {number + 1}" for number in range(MOST_ARROWS)]
_TO_HIT = [f"to hit with {name}" for name in _NAMES]


def blows_left(character: WfrpCharacter, arm: Arm, footing: Footing | None) -> int:
    blows = min(MOST_ARROWS, score(character, "a"))
    if footing is None:
        return blows
    blows -= footing.blows_lost + footing.actions + footing.must_draw(arm)
    return 1 if footing.free else min(1, blows) if footing.contact == "charged" else blows


def _objection(character: WfrpCharacter, arm: Arm, footing: Footing | None) -> str:
    name = character.title
    if footing and footing.contact == "walked" and not footing.acted:
        return f"{name} came into contact without a charge, and has no blow this round."
    if footing and (
        reason := round_is_used(name, footing.acted, 0 if footing.contact else footing.move_cost)
    ):
        return reason
    if blows_left(character, arm, footing) > 0:
        return ""
    if footing and footing.must_draw(arm) and blows_left(character, arm, footing) == 0:
        return must_be_drawn(arm)
    return f"{name} has no blows left this round."


def mode(character: WfrpCharacter, arm: Arm, footing: Footing | None) -> Mode:
    most, objection = max(1, blows_left(character, arm, footing)), _objection(character, arm, footing)
    return Mode("melee", "Blows", 1, most, objection, aims=False, hint="As many blows as Attacks")


def switches(book: Book, character: WfrpCharacter, arm: Arm) -> list[Switch]:
    found = [rule_switch(book.rules, key) for key in _ADVANTAGES]
    weapon = melee(book, arm.item)
    if weapon.situational:
        found.append(
            Switch("situational", f"{weapon.name} {signed(weapon.to_hit)}", "Holds only in some fights")
        )
    return [
        *found,
        *claim_switches(book.rules, wielding(book, character, weapon), arm, ""),
        *situation_switches(book.situations, "to hit", of_target=False, melee=True),
        MAGIC_WEAPON,
    ]


def target_switches(book: Book) -> list[Switch]:
    return [
        Switch(
            defence.ALWAYS_PARRIES, "Always parries", "A WS test takes d6 off a hit, and costs the next blow"
        ),
        Switch(
            defence.NEVER_DODGES,
            "Does not dodge",
            "Otherwise anyone with Dodge Blow tries it on the first hit",
        ),
        *situation_switches(book.situations, "to hit", of_target=True, melee=True),
    ]


class Blows(Rollable[WfrpCharacter]):
    has_criticals = True
    timing = "1 round"

    def __init__(self, book: Book, attack: Attack[WfrpCharacter]) -> None:
        self._book, self._attack, footing = book, attack, attack.readiness
        self._is_free = bool(footing and footing.free)
        self._draws = bool(footing and footing.must_draw(attack.arm))
        self._victims = [victim_in(book, target, from_behind=self._is_free) for target in attack.targets]
        self._impacts: list[Impact] = []
        self.wounds = [victim and victim.wounds for victim in self._victims]
        self.objections = list(filter(None, [_objection(attack.attacker, attack.arm, footing)]))
        left = blows_left(attack.attacker, attack.arm, footing)
        if 0 < left < len(attack.arrows):
            self.objections.append(f"{attack.attacker.title} has only {counted(left, 'blow')} left.")
        self.arrows = tuple(self._blow(number, target) for number, target in enumerate(attack.arrows))

    def _advantages(self, number: int) -> list[RuleName]:
        chosen, footing = self._attack.setup.switches, self._attack.readiness or Footing()
        held: dict[RuleName, bool] = {
            "charge": not number and ("charge" in chosen or footing.contact == "charged"),
            "winning": "winning" in chosen or footing.momentum == "winning",
            "higher_ground": "higher_ground" in chosen,
            "free_blow": footing.free,
        }
        return [key for key, holds in held.items() if holds]

    def _blow(self, number: int, index: int) -> Arrow:
        book, attack = self._book, self._attack
        fighter, target, weapon = attack.attacker, attack.targets[index], melee(book, attack.arm.item)
        skill, own = score(fighter, "ws"), wielding(book, fighter, weapon)
        lines = [Line("Weapon Skill", skill, "chance"), *blow_lines(fighter, weapon)]
        if not is_trained(fighter, weapon.specialist):
            lines.append(unskilled_line(book, skill))
        rule = "unarmed_to_hit" if weapon.id == "unarmed" else "weapon_modifiers"
        if weapon.to_hit and (not weapon.situational or "situational" in attack.setup.switches):
            lines.append(Line(weapon.name, weapon.to_hit, "chance", rule))
        lines += [book.rules.line(key, "chance") for key in self._advantages(number)]
        if attack.setup.mode == "stun" and "stuns" not in knacks_of(book, fighter):
            lines.append(book.rules.line("stun_to_hit", "chance"))
        if target.crowd > 1 and book.rules["outnumbering"]:
            lines.append(
                book.rules.line("outnumbering", "chance", f"{target.crowd} against one", target.crowd - 1)
            )
        lines += scene_lines(book, attack, target, "", own)
        facts = facts_of(attack.arm, "", kinds_of(target.body), claimed=attack.setup.switches)
        impact = Impact(
            0,
            skill,
            detailed=True,
            worsens=total(bonus_lines(book.rules, own, ("critical",), "value", facts)),
            critical_shift=abs(total(bonus_lines(book.rules, own, ("critical-location",), "value", facts))),
        )
        if is_proof(book, attack, target):
            lines, impact = without_damage(lines, PROOF), impact._replace(harmless=PROOF)
        elif knacks_of(book, fighter) & _BLOODLESS and "unliving" not in knacks_of(book, target.body):
            lines, impact = without_damage(lines, _NO_WOUNDS), impact._replace(harmless=_NO_WOUNDS)
        is_open = target.body.is_limited("helpless") or "open-to-blows" in knacks_of(book, target.body)
        if is_open or CASTING_NOW in target.switches:
            needs, impact = 100, impact._replace(multiplier=book.rules["helpless_damage"])
            label = "Target is casting" if CASTING_NOW in target.switches else "Helpless target"
            lines.append(Line(label, needs - total(lines, "chance"), "chance", "helpless_damage"))
            lines.append(
                Line(
                    f"Helpless: what gets through counts {impact.multiplier} times",
                    0,
                    "damage",
                    "helpless_damage",
                )
            )
        else:
            needs = limited(book.rules, lines)
        self._impacts.append(impact._replace(bonus=total(lines, "damage")))
        dice = "" if impact.harmless else "d6"
        return Arrow(
            number,
            index,
            "melee",
            tuple(lines),
            needs,
            needs / 100,
            dice,
            total(lines, "damage"),
            score(fighter, "i"),
        )

    def strike(self, arrow: Arrow, met_with: Defence | None = None) -> Strike:
        chance = met_with.score / 100 if met_with else 0.0
        dodge, parry = (chance, 0.0) if met_with and met_with.kind == "dodge" else (0.0, chance)
        victim, impact = self._victims[arrow.target], self._impacts[arrow.number]
        return damage_odds.strike(self._book.charts, victim, impact, Rolls(arrow.needs), 1 - dodge, parry)

    def living(self, target: int, wounds: int, *, spared: bool) -> Weights:
        return [fresh(wounds), *self._course(target, wounds, spared=spared)][-1]

    def blow_by_blow(self, target: int) -> Iterator[Weights]:
        return self._course(target, self.wounds[target] or 0, spared=False)

    def _course(self, target: int, wounds: int, *, spared: bool) -> Iterator[Weights]:
        """Kept apart by the number of defences used, since that decides what the next hit meets."""
        meets: list[Defence | None] = [
            *(() if self._is_free else self._attack.targets[target].defences),
            None,
        ]
        nobody = [0.0] * (wounds + 1)
        layers = [fresh(wounds)] + [nobody] * (len(meets) - 1)
        for arrow in (arrow for arrow in self.arrows if arrow.target == target):
            hits = arrow.needs / 100
            after = [mixed(nobody, layer, 1 - hits) for layer in layers]
            for used, (layer, met_with) in enumerate(zip(layers, meets, strict=True)):
                strike = self.strike(arrow, met_with)
                struck = advance(
                    layer, stopping_at_criticals(strike) if spared else strike, hits - strike.hits
                )
                following = min(used + 1, len(meets) - 1)
                after[following] = mixed(after[following], struck)
            layers = after
            yield [sum(weights) for weights in zip(*layers, strict=True)]

    def roll(
        self, fight: WfrpFight, who: WfrpFighter, targets: Sequence[WfrpFighter], arrows: Sequence[Arrow]
    ) -> tuple[int, int, bool]:
        hurt = [each.is_hurt for each in targets]  # as the attack begins, which is what the odds assume
        for arrow in arrows:
            number = arrow.number
            target = targets[number]
            if target.dead and number:  # the rest are kept for someone else
                return number, 0, True
            roll = luck.roll_under(fight, who, arrow.needs, _TO_HIT[number])
            if roll <= arrow.needs:
                met_with = (
                    None
                    if self._is_free
                    else defence.chosen(fight, self._book, who, target, was_hurt=hurt[number])
                )
                self._land(fight, who, target, number, roll, met_with)
            elif fight.watched:
                fight.show(f"Rolled {roll:02}, needed {arrow.needs} or less")
                harm.miss(fight, target, roll)
        return len(arrows), 0, True

    def _land(
        self,
        fight: WfrpFight,
        who: WfrpFighter,
        target: WfrpFighter,
        number: int,
        roll: int,
        met_with: Defence | None,
    ) -> None:
        name, parried = _NAMES[number], 0
        if met_with:
            test = luck.roll_under(fight, target, met_with.score, f"to {met_with.kind} {name}")
            passed = test <= met_with.score
            if fight.watched:
                using = f" with {met_with.using}" if met_with.using else ""
                verdict = "passed" if passed else "failed"
                fight.show(
                    f"{met_with.kind.title()}{using}: rolled {test:02} against {met_with.score}, {verdict}"
                )
            if passed and met_with.kind == "dodge":
                harm.miss(fight, target, roll, defence="dodge")
                return
            parried = parry_stops(fight.dice, target, name) if passed else 0
        impact, blow = self._impacts[number], self._hit(fight, who, target, number, roll, parried)
        who.dealt += blow.damage
        harm.land(fight, who, target, roll, blow, met_with.kind if met_with else "")
        if "drains-strength" in who.stats.knacks and impact.harmless == _NO_WOUNDS and target.known:
            fight.pending.append(partial(drain_strength, fight, target))

    def _hit(
        self, fight: WfrpFight, who: WfrpFighter, target: WfrpFighter, number: int, roll: int, parried: int
    ) -> Blow:
        charts, impact, name = self._book.charts, self._impacts[number], _NAMES[number]
        return blow_of(fight, charts, who, target, impact, roll, name, parried, from_behind=self._is_free)

    def pay(self, who: WfrpFighter, arrows: int) -> None:
        """Blows are this round's alone, whereas a parry is owed until the next turn."""
        who.actions = min(who.actions + arrows + self._draws, HIGHEST_SCORE)
        who.acted = who.acted or who.contact == "charged"
