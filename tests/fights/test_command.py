"""`archersheet forecast`."""

import json
import os
import signal
import subprocess
import sys

import pytest
from msgspec.structs import replace

from archersheet.campaign.fight import forecasts, turns
from archersheet.cli import commands, forecast
from archersheet.core.combat.fighter import Tactic
from archersheet.core.combat.forecast import Totals
from archersheet.storage import campaign_format
from tests.fights.arena import KEY, Arena


@pytest.fixture
def saved(tmp_path):
    def save(campaign):
        (tmp_path / "campaign.json").write_bytes(b"".join(campaign_format.encode(campaign)))
        return str(tmp_path / "campaign.json")

    return save


@pytest.fixture
def run(saved, capsys):
    def run(fight, *options):
        status = commands.run(["forecast", saved(fight.campaign), "--fights", "100", "--seed", "1", *options])
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out) if "--json" in options else said.out

    return run


def skirmish(game_id):
    fight = Arena(game_id).hero(
        gear=["bow", "sword"], numbers={"defence": 6}, skills=["accurate"] * (game_id == "lotr")
    )
    return fight.foe(at=20, numbers={"defence": 6, "wound_levels": 2})


def test_the_answer_has_the_promised_keys_and_adds_up(game_id, run):
    answer = run(skirmish(game_id), "--json")
    assert (answer["fights"], list(answer["wins"])) == (100, ["Party", "Foes"])
    assert sum(answer["wins"].values()) + answer["undecided"] == pytest.approx(1)
    hero, foe = answer["fighters"]
    assert (hero["name"], hero["side"], foe["side"]) == ("Hero", "Party", "Foes")
    assert 0 < foe["falls"] <= answer["wins"]["Party"]
    assert foe["wounds_lost"] > 0
    assert 1 < answer["rounds"] < 50
    assert "Wounds lost" in run(skirmish(game_id))


def test_one_seed_gives_one_answer_whatever_the_cores(saved, run, monkeypatch):
    fight = skirmish("wfrp")
    monkeypatch.setattr(os, "process_cpu_count", lambda: 1)
    alone = run(fight, "--json")
    assert run(fight, "--json", "--seed", "2") != alone
    monkeypatch.setattr(os, "process_cpu_count", lambda: 2)
    monkeypatch.setattr(forecast, "_WORTH_A_CORE", 1e-9)
    assert run(fight, "--json") == alone
    on_three = (
        "import os; from archersheet.cli import forecast, main\n"
        "os.process_cpu_count, forecast._WORTH_A_CORE = lambda: 3, 1e-9; main()"
    )
    options = ["forecast", saved(fight.campaign), "--fights", "100", "--seed", "1", "--json"]
    assert json.loads(subprocess.check_output([sys.executable, "-c", on_three, *options])) == alone


@pytest.mark.skipif(sys.platform != "linux", reason="it follows a forked helper")
@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGKILL"])
def test_a_forecast_that_is_stopped_ends_quietly_and_leaves_no_helper(saved, how):
    endless = (
        "import os, sys; from archersheet.cli import forecast, main\n"
        "os.process_cpu_count, forecast._WORTH_A_CORE = lambda: 2, 1e-9\n"
        "parent, play = os.getpid(), forecast.Job.play\n"
        "def slowly(*given):\n"
        "    if os.getpid() != parent: print('Helping', flush=True); __import__('time').sleep(60)\n"
        "    return play(*given)\n"
        "forecast.Job.play = slowly; sys.exit(main())"
    )
    line = [sys.executable, "-c", endless, "forecast", saved(skirmish("wfrp").campaign)]
    with subprocess.Popen(
        line,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as process:
        assert process.stdout.readline() == b"Helping\n"
        (os.killpg if how == "SIGINT" else os.kill)(process.pid, signal.Signals[how])
        # The pipe closes only when the helper has gone too.
        assert process.communicate(timeout=20)[0] == b""
    assert process.returncode == (130 if how == "SIGINT" else -signal.Signals[how])


def test_as_set_no_one_moves_flees_or_spends_fate(run):
    fight = Arena("wfrp").hero(body={"fate": 3}, tactic=Tactic("flee-when-hurt")).foe(at=20, gear=["bow"])
    answer = run(fight, "--tactics", "as-set", "--json")
    assert (answer["wins"]["Party"], answer["fighters"][1]["wounds_lost"]) == (0, 0)
    assert answer["fighters"][0]["falls"] == answer["wins"]["Foes"] > 0.5


def test_it_plays_on_from_where_the_fight_stands(run):
    fight = Arena("wfrp").hero().foe().next()
    fresh = run(fight, "--json")["wins"]["Party"]
    assert run(fight.inflict("Foe", "helpless"), "--json")["wins"]["Party"] == 1 > fresh


def test_a_fight_that_has_ended_is_forecast_as_it_would_start_again(run):
    fight = Arena("wfrp").hero().foe().next().do("Foe", turns.doing("surrender")).edit(turns.end_fight)
    assert run(fight, "--json")["wins"]["Foes"] > 0


def test_an_encounter_is_found_by_its_name(run):
    fight = skirmish("wfrp")
    other = replace(fight.encounter, id="other", name="Château", combatants=fight.encounter.combatants[:1])
    fight.campaign = replace(fight.campaign, encounters=(other, fight.encounter))
    assert run(fight, "--encounter", " fight", "--json")["encounter"] == "Fight"
    assert "Add the other side" in run(fight, "--encounter", "chateau")
    assert "“Château” and “Fight”" in run(fight, "--encounter", "Ford")


def test_with_no_one_to_fight_one_line_says_so(game_id, run):
    for fight, cause in (
        (Arena(game_id), "no one"),
        (Arena(game_id).hero().hero("Other"), "Add the other side"),
    ):
        said = run(fight, "--json")
        assert (cause in said, said.count("\n")) == (True, 1)


STALEMATES = {
    "tough": ("wfrp", {"numbers": {"t": 99}}, 2),
    "ghosts": ("wfrp", {"body": {"creature_traits": ("hit-only-by-magic",)}}, 2),
    "armoured": ("lotr", {"numbers": {"absorbs": 99}}, 2),
    "archers": ("lotr", {"numbers": {"absorbs": 99}, "gear": ["bow"]}, 20),
    "rooted": ("wfrp", {"numbers": {"m": 0}}, 20),
}


@pytest.mark.parametrize("name", STALEMATES)
@pytest.mark.parametrize("as_set", [False, True])
def test_with_no_way_to_do_harm_it_says_so_without_playing_a_hundred_rounds(name, as_set, run):
    game_id, both, yards = STALEMATES[name]
    fight = Arena(game_id).hero(**both).foe(at=yards, **both)
    answer = run(fight, "--json", "--tactics", "as-set" if as_set else "own")
    assert (answer["undecided"], answer["rounds"], "ever decided" in answer["note"]) == (1, 100, True)
    plan = forecasts.forecast_of(fight.campaign, KEY, as_set=as_set)
    assert len(list(plan.batch("seed", 0, 1, Totals()))) < 8  # it pauses once a round
