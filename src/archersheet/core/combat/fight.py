"""A fight in progress: who stands where, whose turn it is, and the dice. The rules change it in place."""

from collections.abc import Callable, Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING

from archersheet.core.chance.dice import Dice
from archersheet.core.combat.events import Did, Event, Working
from archersheet.core.combat.fighter import BYSTANDERS, Fighter, Stats
from archersheet.core.ground.ground import Ground, distance
from archersheet.core.model.character import Character

if TYPE_CHECKING:
    from archersheet.core.combat.combat import Combat
    from archersheet.core.ground.walking import Route, Walking


DARKNESS = "darkness"  # the light, in both games' tables

type Slot[C: Character] = tuple[
    int, Fighter[C], bool
]  # initiative, whose turn, and whether it is a second shot


class Fight[C: Character]:
    """The engine's whole state. The table plays one and saves it; a forecast plays copies."""

    def __init__(
        self,
        combat: Combat[C],
        fighters: Iterable[Fighter[C]],
        dice: Dice,
        ground: Ground | None = None,
        round_number: int = 0,
        light: str = "",
    ) -> None:
        """With no ground, it has no map."""
        self.combat, self.dice, self.light = combat, dice, light
        self.uses_map, self.ground = ground is not None, ground or Ground.of((), combat.rules)
        self.round = round_number  # 0 before it starts, when nothing is paid for
        self.reach = combat.rules["melee_reach"]
        self.order: list[Slot[C]] = []
        self.turn = 0
        self.morale: dict[str, tuple[int, int]] = {}  # by side: its last test's round, and percent lost
        self.weighed: dict[str, int] = {}  # by side: how many were left when its losses were last weighed
        self.threats: dict[str, float] = {}  # by fighter, as morale weighs them; copies share it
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
            self._take_cover(each)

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
        self.sides = [side for side in self.left if side != BYSTANDERS]  # those that fight
        fighting = [each for each in self.fighters if each.standing and each.side != BYSTANDERS]
        self.enemies = {side: [each for each in fighting if each.side != side] for side in self.sides}
        self.enemies[BYSTANDERS] = []
        self.sides_left = len([side for side in self.sides if self.left[side]])

    def copy(self, dice: Dice) -> Fight[C]:
        """To be played on its own. What has been worked out about each fighter is shared."""
        again = Fight(self.combat, (), dice, self.ground, self.round, self.light)
        again.uses_map = self.uses_map
        again._seat(map(copy, self.fighters))
        again._muster()
        twins = again.by_id
        for each in again.fighters:
            if each.near:
                each.near = [twins[other.id] for other in each.near]
        again.order = [(initiative, twins[who.id], second) for initiative, who, second in self.order]
        again.turn, again.morale, again.watched = self.turn, dict(self.morale), self.watched
        again.looks, again.threats = self.looks, self.threats
        return again

    def add_turn(self, slot: Slot[C]) -> None:
        """Among the turns still to come this round, after any of equal initiative."""
        order, sign = self.order, -1 if self.combat.highest_first else 1
        place = min(self.turn + 1, len(order))
        while place < len(order) and sign * order[place][0] <= sign * slot[0]:
            place += 1
        order.insert(place, slot)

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
        return distance(first.place, second.place)

    def sees(self, first: Fighter[C], second: Fighter[C]) -> bool:
        """Whether nothing on the ground is between them. A typed distance wins over the map."""
        ground = self.ground
        return not ground.hides or second.id in first.distances or ground.sees(first.place, second.place)

    def makes_out(self, who: Fighter[C], other: Fighter[C]) -> bool:
        """Well enough to fear or hate it."""
        rules = self.combat.rules
        is_dark = self.light == DARKNESS
        most = max(rules["dark_yards"], who.stats.night_yards) if is_dark else rules["light_yards"]
        is_far = (self.uses_map or other.id in who.distances) and self.gap(who, other) > most
        return not (other.hidden or is_far) and self.sees(who, other)

    def walking(self, who: Fighter[C]) -> Walking:
        return self.ground.walking(who.place, flies=who.stats.flies)

    def touches(self, route: Route, target: Fighter[C]) -> bool:
        """Whether a way ends in reach of someone."""
        is_close = distance(route.end, target.place) <= self.reach
        return is_close and self.ground.sees(route.end, target.place, route.doors)

    def open_doors(self, who: Fighter[C], doors: Sequence[str]) -> None:
        if shut := set(doors) - self.ground.opened:
            self.ground = self.ground.opening(shut)
            self._link()
            self.emit(Did(who.id, "opens a door" if len(shut) == 1 else f"opens {len(shut)} doors"))

    def nearest(self, who: Fighter[C]) -> Fighter[C] | None:
        """Of the enemies that it can see."""
        quarry, least, place, typed, is_open = None, 1e9, who.place, who.distances, not self.ground.hides
        for each in self.enemies[who.side]:
            yards = self.gap(who, each) if typed else abs(each.place - place)
            if yards < least and not each.hidden and (is_open or self.sees(who, each)):
                quarry, least = each, yards
        return quarry

    def _within_reach(self, who: Fighter[C]) -> list[Fighter[C]]:
        if who.distances:
            close = [each for each in self.enemies[who.side] if self.gap(who, each) <= self.reach]
        else:
            place, reach = who.place, self.reach + 0.05  # as `gap` rounds
            close = [each for each in self.enemies[who.side] if abs(each.place - place) < reach]
        return [each for each in close if self.sees(who, each)] if close and self.ground.hides else close

    def _take_cover(self, who: Fighter[C]) -> None:
        if self.watched and self.ground.shelters:
            shelter = self.ground.shelter(who.place)
            who.cover = shelter.cover if shelter else ""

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
        self._take_cover(who)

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
        self.left[who.side] -= 1
        if who.side != BYSTANDERS:
            for side in self.sides:
                if side != who.side:
                    self.enemies[side].remove(who)
            self.sides_left -= not self.left[who.side]
        self.relink(who)

    def settle(self) -> None:
        while self.pending:
            self.pending.pop(0)()
