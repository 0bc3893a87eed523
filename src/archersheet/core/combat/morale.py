"""When a side runs. Losses are weighed by threat, so that one more foe never makes it run sooner."""

from itertools import islice

from archersheet.core.combat import harm
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import BYSTANDERS, Fighter
from archersheet.core.combat.weapon_choice import might, whole
from archersheet.core.model.character import Character

_FIRST_TEST = 50  # percent of a side's threat
_NEXT_TEST = 1 / 4  # of what it had left at the last test
_MOST_RIVALS = 4
_LEAST_WOUNDS = 0.01  # a round, so that the harmless and the unharmable still have a weight


def has_morale[C: Character](who: Fighter[C]) -> bool:
    return not who.is_steadfast if who.tactic.morale is None else who.tactic.morale


def threat[C: Character](fight: Fight[C], who: Fighter[C]) -> float:
    """The wounds that it would deal in the time that it takes to bring it down."""
    if who.id not in fight.threats:
        others = (each for each in fight.fighters if each.side not in (who.side, BYSTANDERS))
        stats, rivals = whole(fight, who), [whole(fight, each) for each in islice(others, _MOST_RIVALS)]
        deals = sum(max(might(fight.combat, stats, each)) for each in rivals)
        takes = sum(max(might(fight.combat, each, stats)) for each in rivals)
        fight.threats[who.id] = max(1, stats.full) * max(deals, _LEAST_WOUNDS) / max(takes, _LEAST_WOUNDS)
    return fight.threats[who.id]


def _percent_lost[C: Character](fight: Fight[C], side: str) -> int:
    """Those who have fled might never have come."""
    members = [each for each in fight.fighters if each.side == side and each.out != "fled"]
    lost = sum([threat(fight, each) for each in members if each.dead or each.out])
    return round(100 * lost / sum([threat(fight, each) for each in members]))


def weigh_losses[C: Character](fight: Fight[C], side: str) -> None:
    """It tests at most once a round, and those with morale run if it fails."""
    last_round, last_lost = fight.morale.get(side, (0, 0))
    if fight.round == last_round:
        return
    fight.weighed[side], lost = fight.left[side], _percent_lost(fight, side)
    if lost < _FIRST_TEST or lost - last_lost <= (100 - last_lost) * _NEXT_TEST:
        return
    fight.morale[side], test = (fight.round, lost), fight.combat.morale_test
    friends = [each for each in fight.fighters if each.side == side and each.standing]
    shaky = [
        each
        for each in friends
        if has_morale(each)
        and "immune-to-fear" not in each.stats.knacks
        and "flee" not in each.stats.barred
        and not each.stats.must_flee
    ]
    leader = max(friends, key=lambda each: each.stats.can_act and harm.score_for(fight, each, test))
    if shaky and harm.take_test(fight, leader, test, "morale") < 0:
        for each in shaky:
            harm.inflict(fight, each, "must-flee")
