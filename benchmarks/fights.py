"""Whole fights: the forecast command against the first release, and the cost of a turn."""

import io
import os
import subprocess
import sys
import tarfile
import time
from collections import deque
from pathlib import Path

from msgspec.structs import replace

from archersheet.campaign.document import with_encounter
from archersheet.campaign.fight import forecasts
from archersheet.core.combat.forecast import Totals
from archersheet.storage import campaign_format
from benchmarks.processes import APP, timed

ROOT = Path(__file__).parents[1]
FIRST_RELEASE = "0982751"
FIGHTS = 2000
GOAL = 25


def _first_release(folder):
    archive = subprocess.run(
        ["git", "archive", FIRST_RELEASE], cwd=ROOT, check=True, capture_output=True
    ).stdout
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder, filter="data")
    return folder / "resources" / "samples"


def forecast(rng, folder):
    samples = _first_release(folder)
    for game in ("wfrp", "lotr"):
        sample = str(samples / f"{game}.json")
        script = [sys.executable, str(Path(__file__).with_name("first_release.py")), sample, "60"]
        old = subprocess.check_output(script, env={**os.environ, "PYTHONPATH": str(folder / "src")})
        seconds, turns = map(float, old.split())
        print(
            f"{game}, {FIRST_RELEASE}: {seconds * 1e3:.1f} ms a fight, {seconds / turns * 1e6:.0f} µs a turn"
        )
        for tactics in ("as-set", "own"):
            command = [*APP, "forecast", sample, "--fights", str(FIGHTS), "--tactics", tactics, "--json"]
            wall, cpu = _wall_and_cpu([*command, "--seed", str(rng.random())])
            goal = f" (goal {GOAL}x)" if tactics == "own" else ""
            print(f"  {tactics}: {wall:.2f} s for the command, {seconds * FIGHTS / wall:.0f}x{goal}", end="")
            print(f"; {cpu:.2f} s of all cores together, {seconds * FIGHTS / cpu:.0f}x" if cpu else "")


def _wall_and_cpu(command):
    """Windows does not give a child's CPU time."""
    before = sum(os.times()[2:4])
    return timed(command)[0], sum(os.times()[2:4]) - before


def _times(campaign, times):
    """The same encounter side by side with copies of itself."""
    encounter, heroes = campaign.encounters[0], {each.id: each for each in campaign.characters}
    copies = []
    for number in range(times):
        for each in encounter.combatants:
            key, (x, y) = f"{each.id}-{number}", each.place
            body = replace(each.body or heroes[each.id], id=key)
            copies.append(replace(each, id=key, body=body, place=(x, y + 36.0 * number)))
    return with_encounter(campaign, replace(encounter, combatants=tuple(copies)))


def _in_melee(campaign):
    encounter = campaign.encounters[0]
    closer = [replace(each, tactic=replace(each.tactic, style="charge")) for each in encounter.combatants]
    return with_encounter(campaign, replace(encounter, combatants=tuple(closer)))


def turns(rng, folder):
    """On one core, from cold."""
    samples = _first_release(folder)
    for game in ("wfrp", "lotr"):
        sample = campaign_format.load(samples / f"{game}.json")
        for name, campaign, as_set in (
            ("as set", sample, True),
            ("own", sample, False),
            ("melee", _in_melee(sample), False),
        ):
            costs = []
            for times in (1, 10):
                many = _times(campaign, times)
                plan = forecasts.forecast_of(many, many.encounters[0].id, as_set=as_set)
                seed, fights = str(rng.random()), 600 // times
                began = time.process_time()
                deque(plan.batch(seed, 0, fights, Totals()), maxlen=0)
                seconds = time.process_time() - began
                costs.append(seconds / _turns_taken(plan, seed, fights) * 1e6)
            print(f"{game}, {name}: {costs[0]:.1f} µs a turn; {costs[1]:.1f} with ten times the fighters")


def _turns_taken(plan, seed, fights):
    """Counted in a second run with the same dice, so that counting costs the first nothing."""
    choose, tally, taken = plan.choose, Totals(), set()

    def counting(fight, who):
        taken.add((tally.fights, fight.round, fight.turn))
        return choose(fight, who)

    plan.choose = counting
    deque(plan.batch(seed, 0, fights, tally), maxlen=0)
    return len(taken)
