"""A rolled encounter: who is met, how far off, who notices whom, and as many as make it easy or deadly."""

from collections.abc import Iterator
from itertools import cycle
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.campaign.document import (
    PARTY,
    Campaign,
    Combatant,
    Encounter,
    game_of,
    logged,
    with_encounter,
)
from archersheet.campaign.fight import encounters, grounds
from archersheet.campaign.fight.danger import party_wins, reward
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.campaign.fight.table import Table
from archersheet.campaign.play.entries import at_the_table, subject
from archersheet.campaign.play.leisure import first_fighting
from archersheet.core.base.records import Record, Refusal
from archersheet.core.base.resources import table as shipped
from archersheet.core.base.slices import Work
from archersheet.core.base.wording import unused
from archersheet.core.chance.dice import GM, Dice
from archersheet.core.combat.forecast import BATCH, Totals
from archersheet.core.game.checks import Attempt, CheckResult
from archersheet.core.ground.ground import Ground
from archersheet.core.ground.placing import FOES_START
from archersheet.core.ground.shapes import made
from archersheet.core.model.character import Character

_NOTICE = Attempt("observe")  # both games have a test of this id
_MOST_FOES = 24
_WHOLE = 4  # a band's size is in quarters of a foe, since its last member may be hurt already
_MOST_FIGHTS = 1800  # in all, so that a roll costs about what one forecast does
_TO_SET_UP = 25  # what a new forecast costs, counted in fights
_FIRST_LOOK, _LONGEST_LOOK = 10, 400
_WELL_INSIDE = 0.06  # a chance any nearer to the edge of its grade would take too long to be sure of
_SURE, _UNLIKELY = 1.25, 0.7  # margins of error, to accept and to give up; of many looks, some are lucky


class Grade(NamedTuple):
    """The party's chance to win."""

    least: float
    most: float


GRADES = {"easy": Grade(0.85, 1.0), "fair": Grade(0.6, 0.85), "deadly": Grade(0.25, 0.6)}


class Haunt(Record, frozen=True):
    """A row of resources/GAME/haunts.json: a foe, words for it, and the ready grounds where it is met."""

    foe: str
    one: str
    many: str
    grounds: tuple[str, ...]


class Meeting(NamedTuple):
    """All that the dice settle before the foes are counted."""

    haunt: Haunt
    ours: CheckResult
    theirs: CheckResult


def haunts(campaign: Campaign, ground_id: str) -> list[Haunt]:
    offered = game_of(campaign).catalogue.ids("foes")
    rows = shipped(f"{campaign.game}/haunts.json", tuple[Haunt, ...])
    return [each for each in rows if ground_id in each.grounds and each.foe in offered]


def _scene(campaign: Campaign, encounter_id: str, ground_id: str, dice: Dice) -> Campaign:
    """The party on its ground, and the foes' start at a rolled distance: in sight, and on foot."""
    ready = grounds.ready_grounds()[ground_id]
    here, there = (grounds.start_of(ready.pieces, side) or 0j for side in (PARTY, ""))
    ground = Ground.of(ready.pieces, game_of(campaign).rules)
    twelfths = dice.total(GM, "2d6+3", "for the distance")
    places = [here + (there - here) * each / 12 for each in range(twelfths, 3, -1)]
    start = next((each for each in places if ground.sees(here, each) and ground.way(here, each)), there)
    pieces = (*(each for each in ready.pieces if each.kind != FOES_START), made(FOES_START, start, radius=2))
    name = unused(f"Trouble at {ready.name.lower()}", {each.name for each in campaign.encounters})
    campaign = with_encounter(campaign, Encounter(encounter_id, name, pieces=pieces))
    return encounters.add_characters(campaign, encounter_id, [e.id for e in at_the_table(campaign)], dice)


def _foe(campaign: Campaign, haunt: Haunt) -> Character:
    game = game_of(campaign)
    return game.catalogue.foe(game.catalogue.records("foes")[haunt.foe])


def _meetings(campaign: Campaign, ground_id: str, rng: Random) -> Iterator[Meeting]:
    """The keenest hero looks out for the party."""
    game, dice, found = game_of(campaign), Dice(rng=rng), haunts(campaign, ground_id)
    lookouts = (game.checks.check(each, _NOTICE) for each in at_the_table(campaign))
    ours = max(lookouts, key=lambda check: (not check.objection, check.chance)).roll(dice)
    for haunt in cycle(rng.sample(found, len(found))):
        theirs = game.checks.check(_foe(campaign, haunt), _NOTICE).roll(dice)
        yield Meeting(haunt, ours, theirs)


def _staged(campaign: Campaign, encounter_id: str, meeting: Meeting, size: int) -> Campaign:
    """A side that alone notices the other surprises it."""
    ours, theirs, table = meeting.ours.passed, meeting.theirs.passed, Table(campaign, encounter_id)
    bodies = [_foe(campaign, meeting.haunt) for _ in range(0, size, _WHOLE)]
    hurt = table.game.health.full_wounds(bodies[-1]) * (-size % _WHOLE) // _WHOLE
    bodies[-1] = replace(bodies[-1], damage=hurt)
    like: Combatant[Character] = Combatant("", hidden=theirs and not ours)
    campaign = encounters.add_foes(campaign, encounter_id, bodies, like, 0, Dice())
    caught = [] if ours == theirs else [each.id for each in bodies] if ours else table.party()
    return encounters.set_surprised(campaign, encounter_id, caught, surprised=True)


def _weighed(campaign: Campaign, encounter_id: str, grade: Grade, seed: str) -> Work[tuple[Totals, bool]]:
    """Fights until the chance is plainly within the grade or not. If it stays in doubt, it is not."""
    forecast, tally = forecast_of(campaign, encounter_id), Totals()
    while tally.fights < _LONGEST_LOOK:
        yield from forecast.batch(seed, tally.fights, min(BATCH, tally.fights or _FIRST_LOOK), tally)
        chance, doubt = party_wins(tally), tally.margin(tally.wins.get(PARTY, 0))
        inside = min(chance - grade.least, grade.most - chance if grade.most < 1 else 1)
        if inside > _SURE * doubt or inside + _UNLIKELY * doubt < _WELL_INSIDE:
            break
    return tally, inside > _SURE * doubt


def _sized(
    scene: Campaign, encounter_id: str, meeting: Meeting, grade: Grade, rng: Random, spent: Totals
) -> Work[tuple[int, float] | None]:
    """The size, with the party's chance. It doubles and halves, and takes no fight that was never lost."""
    step = _WHOLE if spent.fights < _MOST_FIGHTS / 3 else 1  # fresh foes, unless none have fitted
    too_few, too_many = 0, _WHOLE * (_MOST_FOES + 1)
    size = _WHOLE * min(len(at_the_table(scene)), _MOST_FOES)
    while too_few < size < too_many and spent.fights < _MOST_FIGHTS:
        staged = _staged(scene, encounter_id, meeting, size)
        yield
        tally, fits = yield from _weighed(staged, encounter_id, grade, str(rng.random()))
        spent.fights += tally.fights + _TO_SET_UP
        chance = party_wins(tally)
        if fits and chance < 1:
            return size, chance
        too_few, too_many = (size, too_many) if 2 * chance > sum(grade) else (too_few, size)
        size = min(2 * size, (too_few + too_many) // (2 * step) * step)
    return None


def _told(campaign: Campaign, encounter_id: str, meeting: Meeting, ground_id: str) -> Campaign:
    """Only the GM is told, until the fight begins. Unseen foes are not named, for one who plays alone."""
    table, party = Table(campaign, encounter_id), at_the_table(campaign)
    seen = [each for each in table.enemies(table[party[0].id]) if each.id in table.sight().fighters]
    ours, theirs = meeting.ours, meeting.theirs
    title = f"{subject(party, 'come')} to {grounds.ready_grounds()[ground_id].name.lower()}"
    if seen:
        foes = f"{len(seen)} {meeting.haunt.many}" if seen[1:] else meeting.haunt.one
        if any(table.body(each.id).damage for each in seen):
            foes += ", one of them hurt," if seen[1:] else ", already hurt,"
        yards = round(table.distance(table[party[0].id], seen[0]))
        title += f" and {'sees' if ours.passed else 'stumbles on'} {foes} {yards} yards off"
        title += ", who suspect" + "s" * (len(seen) < 2) + " nothing" if may_slip_away(table) else ""
    else:
        title += (
            ", and walks into an ambush" if theirs.passed and not ours.passed else ", and hears something"
        )
    lines = [f"To notice them. {ours.story}", f"The foes' own test. {theirs.verdict}: {theirs.working}."]
    return logged(campaign, title, lines, (), encounter_id, kind="meeting", about=table.party())


def roll(campaign: Campaign, encounter_id: str, ground_id: str, grade: str, rng: Random) -> Work[Campaign]:
    party, rules, spent = at_the_table(campaign), game_of(campaign).rules, Totals()
    if objection := first_fighting(campaign, party) if party else "No hero is here to meet anything.":
        raise Refusal(objection)
    scene = _scene(campaign, encounter_id, ground_id, Dice(rng=rng))
    for meeting in _meetings(campaign, ground_id, rng):
        if found := (yield from _sized(scene, encounter_id, meeting, GRADES[grade], rng, spent)):
            size, chance = found
            table = Table(_staged(scene, encounter_id, meeting, size), encounter_id)
            table.set(chance=chance, xp=reward(rules["danger_xp"], chance))
            table.set(money=reward(rules["danger_money"], chance) * len(party))
            return _told(table.done(), encounter_id, meeting, ground_id)
        if spent.fights >= _MOST_FIGHTS:
            break
    raise Refusal(
        f"Nothing was found there that makes the fight {grade} for the party as it is now. "
        "Roll again, try another grade or ground, or rest first."
    )


def may_slip_away(table: Table) -> bool:
    """From a rolled encounter before it starts, while every foe is still surprised."""
    foes = [each for each in table.combatants.values() if each.side != PARTY]
    is_ahead = table.encounter.chance is not None and not (table.encounter.round or table.encounter.ended)
    return bool(is_ahead and foes and table.party()) and all(each.readiness.surprised for each in foes)


def slip_away(campaign: Campaign, encounter_id: str) -> Campaign:
    """The encounter goes, and the journal keeps the word of it."""
    table = Table(campaign, encounter_id)
    if not may_slip_away(table):
        raise Refusal("That takes a rolled encounter whose foes suspect nothing. In a fight, Shift+U flees.")
    party = [table.body(each) for each in table.party()]
    campaign = encounters.delete_encounter(campaign, encounter_id)
    return logged(campaign, f"{subject(party, 'slip')} away unseen", kind="meeting", about=table.party())
