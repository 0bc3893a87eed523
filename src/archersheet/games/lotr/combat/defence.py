"""Dodging and parrying in LotR. Each is a test whose result stands in for Defence, if it is higher."""

from collections.abc import Sequence
from typing import Literal

from archersheet.core.base.records import HIGHEST_SCORE
from archersheet.core.base.wording import counted, percent, signed
from archersheet.core.chance.dice import Alternative, Choice
from archersheet.core.chance.lines import Line, recite, total
from archersheet.core.combat.actions import MakeAttack
from archersheet.core.combat.attack_terms import Defence
from archersheet.core.combat.events import Did
from archersheet.core.combat.volley import Arrow
from archersheet.core.model.effects import bonus_lines
from archersheet.games.lotr.character import check_lines
from archersheet.games.lotr.character.model import LotrCharacter, shield
from archersheet.games.lotr.combat.costs import rush_lines
from archersheet.games.lotr.combat.protection import LotrFight, LotrFighter, as_victim, bonus_to, rises
from archersheet.games.lotr.combat.weapons import weapon_lines
from archersheet.games.lotr.content.book import Book

Kind = Literal["dodge", "parry"]
_KINDS: tuple[Kind, ...] = ("dodge", "parry")
_MOST_SPARE_DICE = 3
_WORTH_ASKING = 0.05  # by how much a defence must lower the chance to be hit, to stop play for it


def objection(who: LotrFighter, kind: Kind) -> str:
    stats, arm = who.stats, who.in_hand
    if stats.body.is_exhausted:
        return "The Exhausted cannot act."
    if kind == "parry" and not ((stats.shield and not stats.shieldless) or (arm and arm.melee and arm.hands)):
        return f"{who.name} holds nothing to parry with."
    return stats.barred.get(kind, "")


def _lines(book: Book, who: LotrFighter, kind: Kind) -> list[Line]:
    stats, body, arm = who.stats, who.stats.body, who.in_hand
    if kind == "dodge":
        lines = check_lines.subject_lines(book, body, "swiftness")
    else:
        held = weapon_lines(book, body, arm.item) if arm and arm.melee and arm.hands else None
        lines = [
            line for line in held or check_lines.skill_lines(book, body, "armed-combat") if line.to == "roll"
        ]
        lines += [Line("Shield", shield(book, body), "roll")] if stats.shield and not stats.shieldless else []
    lines += bonus_lines(book.rules, stats.sources, (kind,), "roll") + check_lines.state_lines(book, body)
    return lines + rush_lines(book, body, who.actions + book.rules["defence_actions"])


def _guard(book: Book, who: LotrFighter, kind: Kind) -> Defence:
    spare = bonus_to(book, who.stats.body, "dodge-dice") if kind == "dodge" else 0
    return Defence(
        kind, total(_lines(book, who, kind), "roll"), spare_dice=max(0, min(spare, _MOST_SPARE_DICE))
    )


def _roll(fight: LotrFight, who: LotrFighter, guard: Defence, purpose: str) -> check_lines.Rolled:
    if not guard.spare_dice:
        return check_lines.roll_test(fight.dice, who, guard.score, purpose)
    count = 2 + guard.spare_dice
    faces = sorted(fight.dice.roll(who, 6, f"{purpose} (the best two of {count})") for _ in range(count))[-2:]
    more = fight.dice.exploding(who, f"{purpose} (a double six rolls on)") if faces == [6, 6] else []
    return check_lines.Rolled(faces + more, guard.score)


def defend(fight: LotrFight, book: Book, who: LotrFighter, kind: Kind) -> None:
    lines = _lines(book, who, kind)
    rolled = _roll(fight, who, _guard(book, who, kind), f"to {kind}")
    result = max(0, min(rolled.total, HIGHEST_SCORE))
    who.actions += book.rules["defence_actions"]
    if kind == "dodge":
        who.dodge_result = max(who.dodge_result, result)
    else:
        who.parry_result = max(who.parry_result, result)
    if fight.watched:
        fight.show(f"Rolled {rolled} ({recite(lines)})")
        fight.emit(
            Did(
                who.id,
                f"{'dodges' if kind == 'dodge' else 'parries'}" + (f": {result}" if who.is_hero else ""),
            )
        )


def _chance_to_be_hit(book: Book, who: LotrFighter, kind: Kind, arrow: Arrow, *, melee: bool) -> float:
    standing = max(
        total(as_victim(book, who.stats.body).defence, "tn"),
        who.dodge_result,
        who.parry_result if melee else 0,
    )
    guard = _guard(book, who, kind)
    return sum(share * check_lines.chance_to_reach(arrow.needs + by) for by, share in rises(guard, standing))


def _open_to(who: LotrFighter, kinds: Sequence[Kind]) -> list[Kind]:
    return [kind for kind in kinds if who.standing and not (who.surprised or objection(who, kind))]


def proposed(book: Book, who: LotrFighter) -> tuple[Defence, ...]:
    """What its standing answer would meet an attack with, the best first. With none, it keeps its actions."""
    policy = who.tactic.defence
    if (
        policy in ("", "never")
        or (policy == "hurt" and not who.is_hurt)
        or who.actions >= who.stats.allowance
    ):
        return ()
    found = [
        _guard(book, who, kind)
        for kind in _open_to(who, _KINDS[: 1 if policy == "dodge" else 2])
        if not (kind == "dodge" and who.dodge_result)
    ]
    return tuple(sorted(found, key=lambda each: -each.score))


def answer(
    fight: LotrFight, book: Book, attacker: LotrFighter, who: LotrFighter, attack: MakeAttack[LotrCharacter]
) -> bool:
    """When an attack on it is declared. True if it defends."""
    melee = attack.plan.way.melee
    if who.tactic.defence or not (who.asked and who.is_hero):
        best = next((each.kind for each in proposed(book, who) if melee or each.kind == "dodge"), None)
        if best:
            defend(fight, book, who, best)
        return bool(best)
    kinds = _open_to(who, _KINDS[: 1 + melee])
    if not kinds:
        return False
    arrow = attack.plan.volley.arrows[attack.targets.index(who)]
    chances = {kind: _chance_to_be_hit(book, who, kind, arrow, melee=melee) for kind in kinds}
    if (arrow.chance or 0) - min(chances.values()) < _WORTH_ASKING:
        return False
    alternatives = [Alternative(f"Stand firm: {percent(arrow.chance or 0)} to be hit", key="S")]
    for kind, chance in chances.items():
        bonus = total(_lines(book, who, kind), "roll")
        cost = counted(book.rules["defence_actions"], "action")
        label = f"{kind.title()} at {signed(bonus)}: {percent(chance)} to be hit. Costs {cost}"
        alternatives.append(Alternative(label, rolls=True, key=kind[0].upper()))
    prompt = f"{attacker.name} {'strikes' if melee else 'shoots'} at {who.name}."
    picked = fight.dice.choose(
        Choice(who, prompt, tuple(alternatives), 0, insists=True, public="defend, or stand firm?")
    )
    if picked:
        defend(fight, book, who, kinds[picked - 1])
    return bool(picked)
