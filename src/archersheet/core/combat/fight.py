"""A fight in progress: who stands where, whose turn it is, and the dice. The rules change it in place."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING, NamedTuple

from archersheet.core.base.records import FARTHEST, Coordinate, Reach, Record
from archersheet.core.chance.dice import Dice
from archersheet.core.combat.events import Event, Working
from archersheet.core.combat.fighter import Fighter, Stats
from archersheet.core.model.character import Character

if TYPE_CHECKING:
    from archersheet.core.combat.combat import Combat


class Cover(Record, frozen=True):
    """A patch of the map that shelters whoever is in it from shots."""

    centre: tuple[Coordinate, Coordinate]
    radius: Reach
    hard: bool = False

    def holds(self, place: complex) -> bool:
        return abs(complex(*self.centre) - place) <= self.radius


class Ground(NamedTuple):
    uses_map: bool = True
    light: str = ""
    cover: Sequence[Cover] = ()


type Slot[C: Character] = tuple[
    int, Fighter[C], bool
]  # initiative, whose turn, and whether it is a second shot


class Fight[C: Character]:
    def __init__(
        self,
        combat: Combat[C],
        fighters: Iterable[Fighter[C]],
        dice: Dice,
        ground: Ground = Ground(),
        round_number: int = 0,
    ) -> None:
        self.combat, self.dice = combat, dice
        self.uses_map, self.light, self.cover = ground
        self.round = round_number  # 0 before it starts, when nothing is paid for
        self.reach = combat.rules["melee_reach"]
        self.order: list[Slot[C]] = []
        self.turn = 0
        self.morale: dict[
            str, tuple[int, int]
        ] = {}  # by side: the round of its last test, and its losses then
        self.watched = True  # a forecast makes no events
        self.events: list[Event] = []
        self.first_die = dice.count
        self.dice_used: list[int] = []  # by the time of each event
        self.pending: list[Callable[[], None]] = []  # what follows once every arrow has landed
        self.looks: dict[str, Stats[C]] | None = (
            None  # in a forecast, one stand-in for targets that look alike
        )
        self.deeds = 0  # how often anything has been done, so that a standstill can be told
        self.harm_done = 0
        self._seat(fighters)
        for each in self.fighters:
            each.standing = each.arrives <= max(1, round_number) and not (each.dead or each.out)
        self._muster()
        self._link()

    def _link(self) -> None:
        """Only those in neighbouring strips of the map can be in reach, which spares most of the pairs."""
        standing, width = [each for each in self.fighters if each.standing], self.reach + 1
        sides: dict[float, set[str]] = {}
        for each in standing:
            sides.setdefault(each.place.real // width, set()).add(each.side)
        for each in standing:
            strip, none = each.place.real // width, set[str]()
            if (
                each.distances
                or len(sides.get(strip - 1, none) | sides[strip] | sides.get(strip + 1, none)) > 1
            ):
                each.near = self._within_reach(each)
            if self.cover:
                each.cover = self.cover_at(each.place)

    def _seat(self, fighters: Iterable[Fighter[C]]) -> None:
        self.fighters = list(fighters)
        self.by_id = {each.id: each for each in self.fighters}
        self.fearsome = [each for each in self.fighters if "seen" in each.stats.triggers]

    def _muster(self) -> None:
        """Reinforcements that are still to come count as left for their side."""
        self.left = dict.fromkeys([each.side for each in self.fighters], 0)
        self.sizes = dict(self.left)
        for each in self.fighters:
            self.sizes[each.side] += 1
            self.left[each.side] += not (each.dead or each.out)
        self.enemies = {
            side: [each for each in self.fighters if each.standing and each.side != side]
            for side in self.left
        }
        self.sides_left = sum(map(bool, self.left.values()))

    def copy(self, dice: Dice) -> Fight[C]:
        """To be played on its own. What has been worked out about each fighter is shared."""
        again = Fight(self.combat, (), dice, Ground(self.uses_map, self.light, self.cover), self.round)
        again._seat(map(copy, self.fighters))
        again._muster()
        twins = again.by_id
        for each in again.fighters:
            if each.near:
                each.near = [twins[other.id] for other in each.near]
        again.order = [(initiative, twins[who.id], second) for initiative, who, second in self.order]
        again.turn, again.morale, again.watched = self.turn, dict(self.morale), self.watched
        again.looks = self.looks
        return again

    # Telling

    def emit(self, event: Event) -> None:
        if self.watched:
            self.events.append(event)
            self.dice_used.append(self.dice.count)

    def show(self, working: str) -> None:
        self.emit(Working(working))

    # Who is where

    def gap(self, first: Fighter[C], second: Fighter[C]) -> float:
        if first.distances and second.id in first.distances:
            return first.distances[second.id]
        yards = int(abs(first.place - second.place) * 10 + 0.5) / 10
        return yards if yards < FARTHEST else FARTHEST

    def nearest(self, who: Fighter[C]) -> Fighter[C] | None:
        """Of the enemies that it can see."""
        quarry, least, place, typed = None, 1e9, who.place, who.distances
        for each in self.enemies[who.side]:
            yards = self.gap(who, each) if typed else abs(each.place - place)
            if yards < least and not each.hidden:
                quarry, least = each, yards
        return quarry

    def _within_reach(self, who: Fighter[C]) -> list[Fighter[C]]:
        if who.distances:
            return [each for each in self.enemies[who.side] if self.gap(who, each) <= self.reach]
        place, reach = who.place, self.reach + 0.05  # as `gap` rounds
        return [each for each in self.enemies[who.side] if abs(each.place - place) < reach]

    def cover_at(self, place: complex, seen_from: complex | None = None) -> str:
        """A patch is no shelter from someone else in it."""
        found = [
            each.hard
            for each in self.cover
            if each.holds(place) and (seen_from is None or not each.holds(seen_from))
        ]
        return self.combat.covers[max(found)] if found else ""

    def relink(self, who: Fighter[C]) -> None:
        """After it has moved, come or gone."""
        before = who.near
        who.near = self._within_reach(who) if who.standing else ()
        for each in before:
            if each not in who.near:
                each.near = [other for other in each.near if other is not who]
        for each in who.near:
            if each not in before:
                each.near = self._within_reach(each) if each.near else [who]
        if who.standing and self.cover:
            who.cover = self.cover_at(who.place)

    def set_gap(self, first: Fighter[C], second: Fighter[C], yards: float) -> None:
        first.distances = {**first.distances, second.id: yards}
        second.distances = {**second.distances, first.id: yards}
        self.relink(first)

    def reveal(self, who: Fighter[C]) -> None:
        who.hidden = False

    def enter(self, who: Fighter[C]) -> None:
        who.standing = True
        self._muster()
        self.relink(who)

    def leave(self, who: Fighter[C]) -> None:
        """Once it is dead or out."""
        if not who.standing:
            self._muster()
            return
        who.standing = False
        for side, enemies in self.enemies.items():
            if side != who.side:
                enemies.remove(who)
        self.left[who.side] -= 1
        self.sides_left -= not self.left[who.side]
        self.relink(who)

    def settle(self) -> None:
        while self.pending:
            self.pending.pop(0)()
