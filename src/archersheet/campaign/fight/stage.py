"""Between the saved campaign and the engine: open a fight, play in it, and close it as one edit."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from copy import copy
from functools import cached_property

from msgspec.structs import astuple, replace

from archersheet.campaign.document import PARTY, Campaign, Combatant, Point, Turn, body_of, game_of, with_body
from archersheet.campaign.fight import narration, strain
from archersheet.campaign.fight.table import Table
from archersheet.core.base.memo import remembered
from archersheet.core.base.records import Refusal, find
from archersheet.core.chance.dice import ChoiceWanted, Dice, DieWanted
from archersheet.core.combat import bodies, referee
from archersheet.core.combat.actions import Action
from archersheet.core.combat.attack_terms import Target
from archersheet.core.combat.combat import Combat
from archersheet.core.combat.events import Allowed, Moved
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.character import Character


class Objection(Refusal):
    """The rules say no, and the GM may allow it anyway."""


class Interrupted(Exception):
    """A question in the middle of play."""

    close: Callable[[], Campaign]

    @cached_property
    def so_far(self) -> Campaign:
        """To be shown while the question is open, and never kept: an attack may be half made."""
        return self.close()


class _ForAChoice(Interrupted, ChoiceWanted):
    pass


class _ForADie(Interrupted, DieWanted):
    pass


def runs_itself(combatant: Combatant[Character]) -> bool:
    chosen = combatant.tactic.runs_itself
    return combatant.side != PARTY if chosen is None else chosen


@remembered
def _made_before(combatant: Combatant[Character], body: Character) -> dict[object, Fighter[Character]]:
    return {}


def _fighter(
    combat: Combat[Character], combatant: Combatant[Character], body: Character
) -> Fighter[Character]:
    """An edit leaves most records as they were, so most fighters need only be copied."""
    made = _made_before(combatant, body)
    if combat not in made:
        made[combat] = _new_fighter(combat, combatant, body)
    return copy(made[combat])


def _new_fighter(
    combat: Combat[Character], combatant: Combatant[Character], body: Character
) -> Fighter[Character]:
    who = bodies.fighter_of(combat, body, combatant.setup, combatant.readiness)
    who.side, who.is_hero, who.tactic = combatant.side, combatant.side == PARTY, combatant.tactic
    who.is_steadfast = who.is_hero and combatant.body is None
    who.asked = not (who.is_hero and runs_itself(combatant))
    who.place, who.distances, who.movement = (
        complex(*combatant.place),
        combatant.distances,
        combatant.movement,
    )
    who.came_from = None if combatant.came_from is None else complex(*combatant.came_from)
    who.hidden, who.arrives, who.out = combatant.hidden, combatant.arrives, combatant.out
    who.switches, who.modifier, who.loosed = combatant.switches, combatant.modifier, combatant.loosed
    who.initiative_roll, who.initiative_set = combatant.initiative_roll, combatant.initiative_set
    if who.loosed >= len(who.targets):
        who.loosed = 0
    if who.stats.shield:
        bodies.restat(combat, who)
    return who


def _point(place: complex) -> Point:
    return place.real, place.imag


def _combatant(
    before: Combatant[Character], who: Fighter[Character], round_number: int
) -> Combatant[Character]:
    after = replace(
        before,
        place=_point(who.place),
        came_from=None if who.came_from is None else _point(who.came_from),
        movement=who.movement,
        hidden=who.hidden,
        switches=who.switches,
        setup=bodies.setup_of(who),
        loosed=who.loosed,
        readiness=bodies.readiness_of(who),
        initiative_roll=who.initiative_roll,
        out=who.out if round_number else before.out,
        distances=who.distances,
    )
    return before if after == before else after


class Stage:
    """Use `of_encounter` or `apart`."""

    def __init__(self, campaign: Campaign, fight: Fight[Character], table: Table | None = None) -> None:
        self.campaign, self.fight, self.table = campaign, fight, table
        self._as_opened = list(map(astuple, fight.fighters))

    @classmethod
    def of_encounter(cls, campaign: Campaign, encounter_id: str, dice: Dice | None = None) -> Stage:
        table = Table(campaign, encounter_id)
        combat, encounter = table.game.combat, table.encounter
        fighters = [_fighter(combat, each, table.body(each.id)) for each in encounter.combatants]
        fight = Fight(combat, fighters, dice or Dice(), table.ground, encounter.round, encounter.light)
        fight.order = [
            (turn.initiative, fight.by_id[turn.combatant], turn.second) for turn in encounter.order
        ]
        fight.turn, fight.morale = encounter.turn, dict(encounter.morale)
        return cls(campaign, fight, table)

    @classmethod
    def apart(
        cls,
        campaign: Campaign,
        people: Sequence[Character],
        targets: Sequence[Target[Character]] = (),
        dice: Dice | None = None,
    ) -> Stage:
        """In no encounter. The targets' distances are from the first of the people."""
        return cls(campaign, bodies.practice(game_of(campaign).combat, people, targets, dice or Dice()))

    @classmethod
    def around(cls, campaign: Campaign, ids: Sequence[str], encounter_id: str, dice: Dice) -> Stage:
        """The encounter if they are all in it."""
        encounter = find(campaign.encounters, encounter_id)
        if encounter and all(find(encounter.combatants, each) for each in ids):
            return cls.of_encounter(campaign, encounter_id, dice)
        return cls.apart(campaign, [body for each in ids if (body := body_of(campaign, each))], (), dice)

    def __getitem__(self, fighter_id: str) -> Fighter[Character]:
        if fighter_id not in self.fight.by_id:
            raise Refusal("That fighter is no longer here.")
        return self.fight.by_id[fighter_id]

    def play(self, who: Fighter[Character], action: Action[Character], *, anyway: bool = False) -> None:
        for objection in referee.objections(self.fight, who, action):
            if not anyway:
                raise Objection(objection)
            self.fight.emit(Allowed(objection))
        referee.perform(self.fight, who, action)

    @contextmanager
    def asking(self) -> Iterator[None]:
        try:
            yield
        except (ChoiceWanted, DieWanted) as wanted:
            stopped: Interrupted = (
                _ForAChoice(wanted.choice)
                if isinstance(wanted, ChoiceWanted)
                else _ForADie(wanted.owner, wanted.sides, wanted.purpose)
            )
            stopped.close = self._written_back
            raise stopped from None

    def close(self) -> Campaign:
        shaken = [who.id for who in self.fight.fighters if who.insanity and not who.dead]
        encounter_id = self.table.encounter.id if self.table else ""
        return strain.after_gaining(self._written_back(), shaken, self.fight.dice, encounter_id)

    def _written_back(self) -> Campaign:
        fight, campaign = self.fight, self.campaign
        touched = [
            who for who, was in zip(fight.fighters, self._as_opened, strict=True) if astuple(who) != was
        ]
        now = [body for who in touched if (body := bodies.body_now(fight.combat, who)) is not who.body]
        if self.table is None:
            for body in now:
                campaign = with_body(campaign, body)
            return narration.told(campaign, fight, None)
        table = Table(campaign, self.table.encounter.id)
        for who in touched:
            table.combatants[who.id] = _combatant(table[who.id], who, fight.round)
        for body in now:
            table.set_body(body)
        order = tuple(Turn(who.id, initiative, second) for initiative, who, second in fight.order)
        table.set(round=fight.round, order=order, turn=fight.turn, morale=fight.morale)
        if (ground := table.ground) and (opened := fight.ground.opened - ground.opened):
            table.set(
                pieces=tuple(
                    replace(each, state="open") if each.id in opened else each for each in ground.pieces
                )
            )
        walks = [each.route for each in fight.events if isinstance(each, Moved) and self[each.who].is_hero]
        return narration.told(table.done(walks), fight, self.table)
