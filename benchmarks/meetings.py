"""Rolled encounters: how often a full forecast agrees with the grade, and what a roll costs beside one."""

import time
from collections import deque
from statistics import median

from msgspec.structs import replace

from archersheet.campaign.document import game_of, new_campaign
from archersheet.campaign.fight import grounds, meetings
from archersheet.campaign.fight.danger import party_wins
from archersheet.campaign.fight.forecasts import forecast_of
from archersheet.core.base.records import Refusal
from archersheet.core.combat.forecast import BATCH, Totals

FIGHTS = 2000


def _party(game_id, rng):
    """One to four new heroes, some of them hurt."""
    campaign = new_campaign(game_id, "Rolled")
    heroes = [game_of(campaign).creation.roll_character(rng) for _ in range(rng.choice((1, 1, 2, 4)))]
    return replace(campaign, characters=tuple(replace(e, damage=rng.choice((0, 0, 2))) for e in heroes))


def _timed(work):
    """Its result, its CPU time, and its longest step."""
    start = last = time.process_time()
    longest = 0
    while True:
        try:
            next(work)
        except StopIteration as done:
            return done.value, time.process_time() - start, longest
        longest, last = max(longest, time.process_time() - last), time.process_time()


def rolled_encounters(rng, folder, rolls=30):
    within, ratios, steps = 0, [], []
    for number in range(rolls):
        game_id, grade = ("wfrp", "lotr")[number % 2], list(meetings.GRADES)[number % 3]
        campaign, ground = _party(game_id, rng), rng.choice(list(grounds.ready_grounds()))
        print(f"{game_id}, party of {len(campaign.characters)}, {ground}, {grade}: ", end="")
        try:
            campaign, seconds, step = _timed(meetings.roll(campaign, "rolled", ground, grade, rng))
        except Refusal:
            print("nothing fits")
            continue
        start, tally, forecast = time.process_time(), Totals(), forecast_of(campaign, "rolled")
        for batch in range(FIGHTS // BATCH):
            deque(forecast.batch("full", batch, BATCH, tally), 0)
        ratios.append(seconds / (time.process_time() - start))
        steps.append(step)
        least, most = meetings.GRADES[grade]
        within += least <= party_wins(tally) <= most
        foe = campaign.encounters[0].combatants[-1].body.name
        print(f"{foe}, wins {party_wins(tally):.0%}, {seconds:.2f} s, {ratios[-1]:.2f}x", flush=True)
    print(f"{within} of {len(ratios)} within the grade (goal 9 in 10); nothing fitted {rolls - len(ratios)}")
    print(f"Beside {FIGHTS:,} fights: median {median(ratios):.2f}x, worst {max(ratios):.2f}x (goal 1.5x)")
    print(f"The longest step between frames: {max(steps) * 1e3:.0f} ms")
