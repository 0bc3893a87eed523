"""What any forecast must obey, on stock match-ups made at random, each within its margin of error."""

from collections import deque
from random import Random

import pytest
from msgspec.structs import replace

from archersheet.campaign.fight import encounters, forecasts, grounds
from archersheet.core.combat.fighter import Tactic
from archersheet.core.combat.forecast import Totals
from tests.fights.arena import KEY, Arena

FIGHTS = 40
WEAK = {"wfrp": ["snotling", "rat", "goblin"], "lotr": ["goblin"]}
laws = pytest.mark.parametrize("seed", range(3))


def stock(game_id, rng):
    records = set(Arena(game_id).game.catalogue.records("foes"))
    return rng.choice(sorted(records - {"guardian-spirit", "marshlight", "sunworm"}))  # which have no attack


def match(game_id, sides, yards, style=""):
    """Sides are added in the order given. Like creatures are alike, whatever was rolled for them."""
    arena, bodies = Arena(game_id), {}
    for side, records in sides.items():
        for number, record in enumerate(records):
            name, tactic = f"{side} {number}", Tactic(style if side == "Party" else "")
            arena.creature(record, name, yards * (side != "Party") + 3j * number, side=side, tactic=tactic)
            body = bodies.setdefault(record, arena[name].body)
            arena.change(name, initiative_set=None, body=replace(body, id=name, name=name))
    return arena


def played(arena, fights=FIGHTS):
    deque(forecasts.forecast_of(arena.campaign, KEY).batch("law", 0, fights, tally := Totals()), maxlen=0)
    return tally


def lead(first, second):
    """How much more often the party wins the first, beyond what chance explains."""
    wins = [(each, each.wins.get("Party", 0)) for each in (first, second)]
    (high, low), margins = [each.share(n) for each, n in wins], [each.margin(n) for each, n in wins]
    return high - low - sum(margins)


def even(game_id, seed):
    """Like against like, where a change shows most."""
    rng = Random(seed)
    return [stock(game_id, rng), stock(game_id, rng)], rng.choice([2, 20, 60]), rng


@laws
def test_one_more_foe_never_helps_the_party(game_id, seed):
    band, yards, rng = even(game_id, seed)
    fewer, more = (
        played(match(game_id, {"Party": band, "Foes": foes}, yards))
        for foes in (band, [*band, rng.choice(WEAK[game_id])])
    )
    assert lead(more, fewer) <= 0


def test_a_snotling_does_not_rout_a_giant():
    alone, attended = (
        played(match("wfrp", {"Party": ["soldier"] * 4, "Foes": foes}, 20))
        for foes in (["giant"], ["giant", "snotling"])
    )
    assert lead(attended, alone) <= 0


@laws
def test_mirrored_sides_win_equally_whoever_was_added_first(game_id, seed):
    band, yards, _ = even(game_id, 10 + seed)
    for sides in (("Party", "Foes"), ("Foes", "Party")):
        tally = played(match(game_id, dict.fromkeys(sides, band), yards))
        wins = tally.wins.get("Party", 0)
        assert abs(wins - tally.wins.get("Foes", 0)) / 2 <= FIGHTS * tally.margin(wins) * 1.5


def test_equal_initiative_goes_by_lot():
    tally = played(match("wfrp", dict.fromkeys(("Party", "Foes"), ("judicial-champion",)), 2), 600)
    assert tally.share(tally.wins["Party"]) == pytest.approx(0.5, abs=0.05)


@laws
def test_notes_and_names_change_nothing(game_id, seed):
    band, yards, _ = even(game_id, 20 + seed)
    arena = match(game_id, {"Party": band, "Foes": band}, yards)
    before = played(arena, 10)
    arena.edit(
        encounters.change_all,
        ["Party 0", "Foes 1"],
        lambda each: replace(each, body=replace(each.body, name="Aaron", notes="A note")),
    )
    assert played(arena, 10) == before


@laws
def test_no_blanket_order_beats_the_partys_own_tactics(game_id, seed):
    band, yards, _ = even(game_id, 30 + seed)
    own = played(match(game_id, {"Party": band, "Foes": band}, yards))
    for style in ("hold", "charge", "keep-away"):
        assert lead(played(match(game_id, {"Party": band, "Foes": band}, yards, style)), own) <= 0.05


def test_the_fast_do_not_run_ahead_of_their_friends():
    sides = {"Party": ["great-wolf", "great-wolf", "dwarf", "dwarf"], "Foes": ["orc"] * 4}
    own, holding = (played(match("wfrp", sides, 100, style), 200) for style in ("", "hold"))
    assert holding.wins["Party"] - own.wins["Party"] < 0.1 * own.fights


@pytest.mark.parametrize("ground", ["", *grounds.ready_grounds()])
def test_a_fight_in_which_the_sides_can_meet_is_decided(game_id, ground):
    rng = Random(ground)
    arena = match(game_id, {side: [stock(game_id, rng)] * 2 for side in ("Party", "Foes")}, 100)
    assert played(arena.edit(grounds.on_ready_ground, ground) if ground else arena, 10).undecided <= 1
