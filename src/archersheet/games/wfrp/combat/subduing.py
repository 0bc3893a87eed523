"""Blows that take no Wounds: to stun, to disarm and to grapple."""

from functools import partial
from statistics import fmean

from msgspec.structs import replace

from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.core.base.wording import percent
from archersheet.core.chance.lines import total
from archersheet.core.combat import harm, holds
from archersheet.core.combat.actions import Hurt
from archersheet.core.combat.attack_terms import Arm, Mode
from archersheet.core.combat.events import Blow
from archersheet.core.combat.volley import Arrow
from archersheet.games.wfrp.character.check_lines import test_lines
from archersheet.games.wfrp.character.model import WfrpCharacter, score
from archersheet.games.wfrp.combat.chance import PROOF, knacks_of, without_damage
from archersheet.games.wfrp.combat.damage import Armoured, stopped
from archersheet.games.wfrp.combat.melee import Blows
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter
from archersheet.games.wfrp.content.book import Book

HINTS = {
    "stun": "One blow, whose damage is a chance to stun",
    "disarm": "One blow. A second roll to hit then sends the weapon flying",
    "grapple": "One blow, which holds a foe who fails a Dexterity test",
}
_D6 = range(1, 7)


def modes(book: Book, character: WfrpCharacter, arm: Arm, blows: Mode) -> list[Mode]:
    more = ["disarm"] * ("disarms" in knacks_of(book, character)) if arm.hands else ["grapple"]
    return [blows] + [blows._replace(id=k, name=k.title(), most=1, hint=HINTS[k]) for k in ("stun", *more)]


def _chance(book: Book, body: WfrpCharacter, test: str, modifier: int = 0) -> float:
    return max(0, min(total(test_lines(book, body, test), "chance") + modifier, 100)) / 100


def _handicap(book: Book, body: WfrpCharacter, other: WfrpCharacter, *, is_held: bool) -> int:
    """On its Strength test in a hold."""
    rules, edge = book.rules, ("wrestles" in knacks_of(book, body)) - ("wrestles" in knacks_of(book, other))
    each = rules["grapple_skilled" if edge > 0 else "grapple_outclassed" if edge else "grapple_weaker"]
    weaker_by = max(0, score(other, "s") - score(body, "s"))
    return each * weaker_by + rules["grapple_wrestler"] * (is_held and edge < 0)


def breaks_free(fight: WfrpFight, book: Book, who: WfrpFighter, holder: WfrpFighter) -> bool:
    """If only the holder passes, it is hurt. A foe who is badly hurt already submits instead."""

    def passes(each: WfrpFighter, other: WfrpFighter) -> bool:
        modifier = _handicap(book, each.stats.body, other.stats.body, is_held=each is who)
        return harm.take_test(fight, each, "strength", "a hold", modifier=modifier) >= 0

    heaves, grips = passes(who, holder), passes(holder, who)
    if grips and not heaves and who.is_hurt and not who.is_hero:
        harm.take_out(fight, who, "surrendered")
    elif grips and not heaves:
        bonus = score(holder.stats.body, "s") + book.rules["unarmed_damage"]
        harm.hurt(fight, who, Hurt(fight.dice.roll(holder, 6, "for the damage") + bonus, "Grappled"))
        fight.settle()
    return heaves and not grips


class Subduing(Blows):
    """One blow of these kinds. A parry softens a blow to stun, and turns the others aside."""

    def _blow(self, number: int, index: int) -> Arrow:
        arrow = super()._blow(number, index)
        self._mode, self._force = self._attack.setup.mode, self._impacts[number]
        self._impacts[number] = self._force._replace(harmless=self._mode)
        lines = tuple(without_damage(list(arrow.lines)))
        return replace(arrow, lines=lines, damage_dice="", damage_bonus=0)

    def _stun_chance(self, rolled: int, toughness: int, head: Armoured) -> int:
        book, points = self._book, rolled + self._force.bonus - toughness
        damage = max(0, points - stopped(book.charts, points, head, 0)) * self._force.multiplier
        skill = book.rules["stun_skilled"] * ("stuns" in knacks_of(book, self._attack.attacker))
        return min(100, damage * book.rules["stun_chance"] + skill)

    def stakes(self, arrow: Arrow) -> str:
        book, me, target = self._book, self._attack.attacker, self._attack.targets[arrow.target]
        victim = self._victims[arrow.target]
        guard = None if self._is_free else next(iter(target.defences), None)
        if victim is None or self._force.harmless == PROOF:
            return f"It cannot work: {PROOF}" if victim else ""
        met, hits = guard.score / 100 if guard else 0, arrow.needs / 100
        if self._mode == "stun":
            stuns = partial(self._stun_chance, toughness=victim.toughness, head=victim.armour[0])
            parried = fmean(stuns(a - b) for a in _D6 for b in _D6) if guard and guard.kind == "parry" else 0
            return f"{percent(hits * ((1 - met) * fmean(map(stuns, _D6)) + met * parried) / 100)} to stun"
        if self._mode == "disarm":
            return f"{percent(hits * (1 - met) * hits)} to disarm, if it holds a weapon"
        heaves = _chance(book, target.body, "strength", _handicap(book, target.body, me, is_held=True))
        grips = _chance(book, me, "strength", _handicap(book, me, target.body, is_held=False))
        held = hits * (1 - met) * (1 - _chance(book, target.body, "dex"))
        return f"{percent(held)} to hold it, then {percent(heaves * (1 - grips))} a round that it breaks free"

    def _hit(
        self, fight: WfrpFight, who: WfrpFighter, target: WfrpFighter, number: int, roll: int, parried: int
    ) -> Blow:
        dice, rules, arm = fight.dice, self._book.rules, target.in_hand
        test = partial(fight.combat.roll_test, fight, difficulty="")
        fight.show(f"Rolled {roll:02}, a hit")
        if not target.known or self._force.harmless == PROOF:
            return Blow(remark=PROOF if target.known else "the GM rules on the rest")
        if self._mode == "stun":
            rolled = dice.roll(who, 6, "for the force of the blow") - parried
            chance = self._stun_chance(rolled, target.stats.soak, target.stats.armour[0])
            if not chance or test(who, chance, purpose="to stun") < 0:
                return Blow(remark="not stunned")
            minutes = dice.roll(who, rules["stun_turns"], "for the minutes stunned")
            rounds = min(minutes * 60 // rules["round_seconds"], HIGHEST_SCORE)
            fight.pending.append(partial(harm.inflict, fight, target, "stunned", rounds))
            return Blow(remark="stunned")
        if self._mode == "grapple":
            if parried or test(target, harm.score_for(fight, target, "dex"), purpose="to slip away") >= 0:
                return Blow(remark="not held")
            fight.pending.append(partial(holds.seize, fight, who, target))
            return Blow(remark="held")
        if parried or not (arm and arm.hands) or test(who, self.arrows[0].needs, purpose="to disarm") < 0:
            return Blow(remark="not disarmed")
        fight.pending.append(partial(holds.disarm, fight, target))
        yards = dice.total(who, "2d6", "for the yards that it flies")
        return Blow(remark=f"the {arm.item.name.lower()} flies {yards} yards")
