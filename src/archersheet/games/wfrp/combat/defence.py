"""Dodging and parrying in WFRP: what a fighter may do when a blow lands, and what it costs."""

from copy import copy

from msgspec.structs import replace

from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Alternative, Choice
from archersheet.core.combat.attack_terms import CASTING_NOW, Defence
from archersheet.core.combat.fighter import Answer
from archersheet.games.wfrp.character.model import score
from archersheet.games.wfrp.combat.protection import WfrpFight, WfrpFighter, bonus_to
from archersheet.games.wfrp.combat.weapons import melee
from archersheet.games.wfrp.content.book import Book

ALWAYS_PARRIES, NEVER_DODGES = "parries", "no_dodge"


def _ways_to_defend(book: Book, who: WfrpFighter) -> tuple[Defence, ...]:
    """The dodge first, and then the parries from the surest down."""
    stats, body, arm = who.stats, who.stats.body, who.in_hand
    found = []
    if "parry" not in stats.barred:
        skill = score(body, "ws") + bonus_to(book, body, "parry", "ws", "tests")
        if stats.shield and not stats.shieldless:
            found.append(Defence("parry", skill + book.rules["shield_parry"], "the shield", costs_all=True))
        can_wield = arm and not (arm.hands == 2 and "two-hands" in stats.barred)
        if arm and can_wield and arm.melee and (weapon := melee(book, arm.item)).parries:
            found.append(Defence("parry", skill + weapon.parry, f"the {arm.item.name.lower()}"))
        found.sort(key=lambda each: -each.score)
    if "dodge" in stats.knacks and "dodge" not in stats.barred:
        found.insert(0, Defence("dodge", score(body, "i") + bonus_to(book, body, "dodge", "i", "tests")))
    return tuple(replace(each, score=max(0, min(each.score, 100))) for each in found)


def options(book: Book, who: WfrpFighter) -> list[Defence]:
    if who.dead or who.surprised or not who.known or CASTING_NOW in who.switches:
        return []
    key = who.held or who.setup.weapon
    ways = who.stats.guards.get(key)
    if ways is None:
        ways = who.stats.guards[key] = _ways_to_defend(book, who)
    may_dodge, may_parry = who.dodges < book.rules["dodges"], who.blows_lost < who.stats.allowance
    return [each for each in ways if (may_dodge if each.kind == "dodge" else may_parry)]


def standing_answer(who: WfrpFighter) -> Answer:
    return "always" if ALWAYS_PARRIES in who.switches else who.tactic.defence


def proposed(who: WfrpFighter, offered: list[Defence], *, was_hurt: bool) -> Defence | None:
    """A dodge is free. A parry costs a blow, so by default it is kept for when a hit may be the last."""
    answer = standing_answer(who)
    for each in offered:
        if each.kind == "dodge":
            if answer != "never" and NEVER_DODGES not in who.switches:
                return each
        elif answer == "always" or (was_hurt and answer in ("", "hurt")):
            return each
    return None


def spend(who: WfrpFighter, defence: Defence) -> None:
    if defence.kind == "dodge":
        who.dodges += 1
    else:
        who.blows_lost = who.stats.allowance if defence.costs_all else who.blows_lost + 1


def in_turn(book: Book, who: WfrpFighter) -> tuple[Defence, ...]:
    """What `chosen` would propose for each hit of one attack, for the odds."""
    twin, found = copy(who), []
    while defence := proposed(twin, options(book, twin), was_hurt=who.is_hurt):
        spend(twin, defence)
        found.append(defence)
    return tuple(found)


def _alternative(defence: Defence) -> Alternative:
    if defence.kind == "dodge":
        return Alternative(f"Dodge: {defence.score}% to avoid it. Costs nothing", rolls=True, key="D")
    cost = "all your blows" if defence.costs_all else "your next blow"
    label = f"Parry with {defence.using}: {defence.score}% to stop d6. Costs {cost}"
    return Alternative(label, rolls=True, key="S" if defence.costs_all else "P")


def chosen(
    fight: WfrpFight, book: Book, attacker: WfrpFighter, who: WfrpFighter, *, was_hurt: bool
) -> Defence | None:
    offered = options(book, who)
    if not offered:
        return None
    best = proposed(who, offered, was_hurt=was_hurt)
    if who.asked and who.is_hero and not standing_answer(who) and NEVER_DODGES not in who.switches:
        answers = [*offered, None]
        alternatives = (*map(_alternative, offered), Alternative("Take the blow", key="T"))
        prompt = f"{attacker.name} hits {who.name}, who has {counted(who.wounds, 'wound')} left."
        choice = Choice(
            who, prompt, alternatives, answers.index(best), insists=True, public="defend, or take the blow?"
        )
        best = answers[fight.dice.choose(choice)]
    if best:
        spend(who, best)
    return best
