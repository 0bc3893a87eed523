"""Plays a fight many times over, by the same rules as the table, and counts how it ends."""

from collections.abc import Iterator
from random import Random

from msgspec import Struct
from msgspec.structs import replace

from archersheet.core.base.records import Refusal
from archersheet.core.base.slices import Work
from archersheet.core.chance.dice import QuickDice
from archersheet.core.combat import rounds, tactics
from archersheet.core.combat.bodies import share_between_twins
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.combat.spell_tactics import best_cast
from archersheet.core.combat.weapon_choice import can_wound
from archersheet.core.model.character import Character

MOST_ROUNDS = 100
BATCH = 25  # fights to one seed, so that the answer is the same however batches are shared among cores
_LULL = 4  # rounds without a wound, after which it is worth asking whether there can be one


class Totals(Struct):
    """Whole numbers only, so that the order of adding makes no difference."""

    fights: int = 0
    rounds: int = 0
    wins: dict[str, int] = {}  # by side
    falls: dict[str, int] = {}  # by fighter
    wounds_lost: dict[str, int] = {}

    def add(self, other: Totals) -> None:
        self.fights += other.fights
        self.rounds += other.rounds
        for mine, theirs in (
            (self.wins, other.wins),
            (self.falls, other.falls),
            (self.wounds_lost, other.wounds_lost),
        ):
            for key, count in theirs.items():
                mine[key] = mine.get(key, 0) + count

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    @property
    def undecided(self) -> int:
        return self.fights - sum(self.wins.values())

    def margin(self, count: int) -> float:
        """Of error, 19 times in 20. Two of each outcome are added, so that a sweep is no certainty."""
        share = (count + 2) / (self.fights + 4)
        return float(1.96 * (share * (1 - share) / (self.fights + 4)) ** 0.5)


def has_fallen[C: Character](who: Fighter[C]) -> bool:
    """Killed, saved only by Fate, or left helpless until someone treats it."""
    return who.dead or who.out == "spared" or who.is_down_for_good


def is_hopeless[C: Character](fight: Fight[C]) -> bool:
    """Whether no one in it can ever be harmed, as far as attacks, spells and conditions go."""
    for who in fight.fighters:
        if not (who.dead or who.out) and (
            not who.standing
            or best_cast(fight, who)
            or any(each.bleed or each.fatal or each.until_treated for each in who.conditions)
            or any(can_wound(fight, who, enemy) for enemy in fight.enemies[who.side])
        ):
            return False
    return True


def play_out[C: Character](fight: Fight[C], choose: tactics.Chooser[C]) -> Iterator[None]:
    """Pauses after each round. A fight that could only go on for ever is taken straight to its last."""
    harm_done, quiet_rounds = fight.harm_done, 0
    last = max(1, fight.round) + MOST_ROUNDS - 1
    who = fight.order[fight.turn][1] if fight.turn < len(fight.order) else None
    number, deeds, play_turn, next_turn = fight.round, -1, tactics.play_turn, rounds.next_turn
    while fight.sides_left > 1:
        if who is not None and who.standing:
            play_turn(fight, who, choose)
            if fight.sides_left < 2:
                return
        who = next_turn(fight)
        if fight.round != number:
            quiet_rounds = quiet_rounds + 1 if fight.harm_done == harm_done else 0
            if fight.round > last or fight.deeds == deeds or (quiet_rounds == _LULL and is_hopeless(fight)):
                fight.round = last
                return
            number, deeds, harm_done = fight.round, fight.deeds, fight.harm_done
            yield


class Forecast[C: Character]:
    """Plays a fight out many times from where it stands, by tactics."""

    def __init__(self, fight: Fight[C], *, as_set: bool = False) -> None:
        if len(fight.sides) == 1:
            raise Refusal("Add the other side to see how the fight may go.")
        if fight.sides_left < 2:
            raise Refusal(
                "Only one side is left to fight." if fight.sides_left else "There is no one to fight."
            )
        self.start = start = fight.copy(fight.dice)
        self.choose: tactics.Chooser[C] = tactics.as_set if as_set else tactics.own
        start.watched, start.looks = False, {}
        share_between_twins(fight.combat, start.fighters)
        for each in start.fighters:
            each.asked = False
            if as_set:
                each.points, each.setup = 0, replace(each.setup, courage=())
                each.tactic = replace(each.tactic, defence=each.tactic.defence or fight.combat.unset_defence)

    def batch(self, seed: str, number: int, fights: int, tally: Totals) -> Work[None]:
        """Adds to the tally as each fight ends."""
        dice, first = QuickDice(Random(f"{seed}/{number}")), max(1, self.start.round)
        wins, falls, lost = tally.wins, tally.falls, tally.wounds_lost
        for _ in range(fights):
            fight = self.start.copy(dice)
            yield from play_out(fight, self.choose)
            tally.fights += 1
            tally.rounds += fight.round - first + 1
            if fight.sides_left == 1:
                side = max(fight.sides, key=fight.left.__getitem__)
                wins[side] = wins.get(side, 0) + 1
            for who in fight.fighters:
                if who.lost:
                    lost[who.id] = lost.get(who.id, 0) + who.lost
                if (who.dead or who.out or who.conditions) and has_fallen(who):
                    falls[who.id] = falls.get(who.id, 0) + 1
            yield
