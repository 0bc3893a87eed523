"""WFRP melee: a round's blows, and the dodges and parries that meet them."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import MOST_ARROWS
from archersheet.core.base.wording import signed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Strike, Weights, advance, fresh, mixed
from archersheet.core.combat.attack import Arm, Attack, Mode, Readiness, Switch, Target
from archersheet.core.combat.situation import attacker_lines, situation_lines, situation_switches
from archersheet.core.combat.volley import Arrow, Result, Volley, stopping_at_criticals
from archersheet.games.wfrp.character.model import WfrpCharacter, has_shield, score, skills_in_play
from archersheet.games.wfrp.combat import damage_odds
from archersheet.games.wfrp.combat.damage import Impact, Victim, land
from archersheet.games.wfrp.combat.damage_odds import Rolls
from archersheet.games.wfrp.combat.shooting import limited, rule_switch, target_lines, victims_of
from archersheet.games.wfrp.combat.weapons import arms, blow_lines, is_trained, melee, unskilled_line
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.rules import RuleName

_ADVANTAGES: tuple[RuleName, ...] = ("charge", "winning", "higher_ground")


class Defence(NamedTuple):
    kind: Literal["dodge", "parry"]
    needs: int


def blows_left(character: WfrpCharacter, readiness: Readiness | None) -> int:
    return min(MOST_ARROWS, score(character, "a")) - (readiness.blows_lost if readiness else 0)


def modes(character: WfrpCharacter, readiness: Readiness | None) -> list[Mode]:
    blows = blows_left(character, readiness)
    objection = "" if blows > 0 else f"{character.title} has no blows left this round."
    return [Mode("melee", "Blows", 1, max(1, blows), objection, aims=False, hint="As many blows as Attacks")]


def switches(book: Book, arm: Arm) -> list[Switch]:
    found = [rule_switch(book.rules, key) for key in _ADVANTAGES]
    weapon = melee(book, arm.item)
    if weapon.situational:
        found.append(
            Switch("situational", f"{weapon.name} {signed(weapon.to_hit)}", "Holds only in some fights")
        )
    return found + situation_switches(book.situations, "attacker", "to hit")


def target_switches(book: Book) -> list[Switch]:
    return [
        Switch("parries", "Parries", "A WS test takes d6 off a hit, and costs the next blow"),
        Switch("no_dodge", "Does not dodge", "Otherwise anyone with Dodge Blow tries it on the first hit"),
        *situation_switches(book.situations, "target", "to hit"),
    ]


def defences(book: Book, target: Target[WfrpCharacter]) -> list[Defence]:
    """One for each hit in turn, for as long as they last."""
    body, state = target.body, target.readiness
    if not target.known or body.dead or state.surprised or body.is_limited("helpless"):
        return []
    found = []
    if (
        "dodge-blow" in skills_in_play(book, body)
        and "no_dodge" not in target.switches
        and not body.is_limited("parry-only")
    ):
        found += [Defence("dodge", min(100, score(body, "i")))] * (book.rules["dodges"] - state.dodges)
    if "parries" in target.switches:
        parries = blows_left(body, state)
        if has_shield(book, body):
            parries, bonus = min(parries, 1), book.rules["shield_parry"]
        else:
            bonus = max(
                (melee(book, arm.item).parry for arm in arms(book, body) if _can_parry(arm)), default=0
            )
        found += [Defence("parry", max(0, min(100, score(body, "ws") + bonus)))] * parries
    return found


def _can_parry(arm: Arm) -> bool:
    return arm.melee and arm.item.ref != "unarmed"


def defended(book: Book, target: Target[WfrpCharacter], result: Result) -> Readiness:
    state = target.readiness
    if result.defence == "dodge":
        return replace(state, dodges=state.dodges + 1)
    if result.defence == "parry":
        cost = blows_left(target.body, state) if has_shield(book, target.body) else 1
        return replace(state, blows_lost=state.blows_lost + max(0, cost))
    return state


class Blows(Volley):
    has_criticals = True
    timing = "1 round"

    def __init__(self, book: Book, attack: Attack[WfrpCharacter]) -> None:
        self._book, self._attack = book, attack
        self._victims = victims_of(book, attack)
        self._defences = [defences(book, target) for target in attack.targets]
        self.wounds = [victim and victim.wounds for victim in self._victims]
        self.objections = [
            mode.objection for mode in modes(attack.attacker, attack.readiness) if mode.objection
        ]
        if attack.readiness and attack.readiness.acted:
            self.objections.append(f"{attack.attacker.title} has already acted this round.")
        self.arrows = tuple(self._blow(number, target) for number, target in enumerate(attack.arrows))

    def _blow(self, number: int, index: int) -> Arrow:
        book, attack = self._book, self._attack
        fighter, chosen, weapon = attack.attacker, attack.setup.switches, melee(book, attack.arm.item)
        skill = score(fighter, "ws")
        lines = [Line("Weapon Skill", skill, "chance"), *blow_lines(book, fighter, weapon)]
        if not is_trained(book, fighter, weapon.specialist):
            lines.append(unskilled_line(book, skill))
        rule = "unarmed_to_hit" if weapon.id == "unarmed" else "weapon_modifiers"
        if weapon.to_hit and (not weapon.situational or "situational" in chosen):
            lines.append(Line(weapon.name, weapon.to_hit, "chance", rule))
        lines += [
            book.rules.line(key, "chance")
            for key in _ADVANTAGES
            if key in chosen and not (key == "charge" and number)
        ]
        lines += situation_lines(book.situations, chosen, "chance") + attacker_lines(attack, "chance")
        lines += target_lines(book, attack.targets[index])
        needs = limited(book.rules, lines)
        return Arrow(
            number,
            index,
            "melee",
            tuple(lines),
            needs,
            needs / 100,
            "d6",
            total(lines, "damage"),
            score(fighter, "i"),
        )

    def _impact(self, arrow: Arrow) -> Impact:
        return Impact(arrow.damage_bonus, score(self._attack.attacker, "ws"), detailed=True)

    def strike(self, arrow: Arrow, defence: Defence | None = None) -> Strike:
        chance = defence.needs / 100 if defence else 0.0
        dodge, parry = (chance, 0.0) if defence and defence.kind == "dodge" else (0.0, chance)
        victim = self._victims[arrow.target]
        return damage_odds.strike(
            self._book.charts, victim, self._impact(arrow), Rolls(arrow.needs), 1 - dodge, parry
        )

    def living(self, target: int, wounds: int, *, spared: bool) -> Weights:
        """Kept apart by the number of defences used, since that decides what the next hit meets."""
        meets: list[Defence | None] = [*self._defences[target], None]
        nobody = [0.0] * (wounds + 1)
        layers = [fresh(wounds)] + [nobody] * (len(meets) - 1)
        for arrow in (arrow for arrow in self.arrows if arrow.target == target):
            hits = arrow.needs / 100
            after = [mixed(nobody, layer, 1 - hits) for layer in layers]
            for used, (layer, defence) in enumerate(zip(layers, meets, strict=True)):
                strike = self.strike(arrow, defence)
                struck = advance(
                    layer, stopping_at_criticals(strike) if spared else strike, hits - strike.hits
                )
                following = min(used + 1, len(meets) - 1)
                after[following] = mixed(after[following], struck)
            layers = after
        return [sum(weights) for weights in zip(*layers, strict=True)]

    def resolve(self, dice: Dice) -> Iterator[Result]:
        victims = list(self._victims)
        unused = [list(each) for each in self._defences]
        for arrow in self.arrows:
            victim = victims[arrow.target]
            result = self._roll(arrow, victim, [] if victim and victim.dead else unused[arrow.target], dice)
            victims[arrow.target] = victim and victim.after(result)
            yield result

    def _roll(self, arrow: Arrow, victim: Victim | None, unused: list[Defence], dice: Dice) -> Result:
        name = f"blow {arrow.number + 1}"
        roll = dice.roll(100, f"to hit with {name}")
        if roll > arrow.needs:
            return Result(False, "Miss", (f"Rolled {roll:02}, needed {arrow.needs} or less",), roll=roll)
        if not unused:
            return replace(land(self._book.charts, victim, self._impact(arrow), roll, dice, name), roll=roll)
        kind, needs = unused.pop(0)
        test = dice.roll(100, f"to {kind} {name}")
        story = f"{kind.title()}: rolled {test:02} against {needs}, {'passed' if test <= needs else 'failed'}"
        if kind == "dodge" and test <= needs:
            return Result(False, "Dodged", (f"Rolled {roll:02}", story), defence=kind, roll=roll)
        parried = dice.roll(6, f"for the parry of {name}") if test <= needs else 0
        result = land(self._book.charts, victim, self._impact(arrow), roll, dice, name, parried)
        return replace(result, story=(result.story[0], story, *result.story[1:]), defence=kind, roll=roll)
