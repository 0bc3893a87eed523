"""Coins, dice and lengths of time, as players type them."""

from contextlib import suppress
from random import Random

import pytest

from archersheet.core.base.records import HIGHEST_COUNT, Refusal
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.sums import read_sum
from archersheet.core.model.spans import read_span
from archersheet.games import game_type

PIECES = [
    *[
        "0",
        "1",
        "2",
        "3",
        "6",
        "12",
        "20",
        "100",
        "1,000",
        "1.5",
        "99999999999",
        "/",
        "/",
        "-",
        "+",
        "x",
        "=",
        "=",
        ",",
        ".",
        "%",
        "d",
        "d",
        "D",
        "s",
        "GC",
        "gc",
        "sp",
        "SP",
        "cp",
        "and",
        "a",
        "night",
    ],
    *["hours", "day", "round", "crowns", "for", "½", "²", "٣", "İ", "ß", "−", "\x00", "<b>", "🎲"],
    *[" "] * 12,
]


def scribbles(seed, count=4000):
    rng = Random(seed)
    return ["".join(rng.choices(PIECES, k=rng.randint(0, 7))) for _ in range(count)]


def catalogue(game_id):
    return game_type(game_id).shared().catalogue


@pytest.mark.parametrize(
    ("text", "pence"),
    {
        "3/6": 42, "3 / 6": 42, "3/-": 36, "-/6": 6, "3/6d": 42, "2/3/6": 522, "2 GC 5s": 540, "2gc5s": 540,
        "11d": 11, "11 D": 11, "11 GC 4/6": 2694, "2s 6": 30, "2s6d": 30, "1,000 GC": 240_000, "0": 0,
        "1 000 gc": 240_000, "1.5 GC": 360, "1,5 GC": 360, "2 crowns, 3 shillings and 4 pence": 520,
        " 5 Shillings. ": 60, "30s": 360,
    }.items(),
)  # fmt: skip
def test_wfrp_coins(text, pence):
    assert catalogue("wfrp").read_money(text) == pence


@pytest.mark.parametrize(
    ("text", "copper"),
    {
        "2 sp 50 cp": 250,
        "2sp5": 205,
        "1 gold piece": 6400,
        "1 Gold Penny": 1600,
        "3 CP": 3,
        "1 SP": 400,
    }.items(),
)
def test_lotr_coins(text, copper):
    assert catalogue("lotr").read_money(text) == copper


@pytest.mark.parametrize(
    ("game", "text", "cause"),
    [
        ("wfrp", "5", "which coin"),
        ("wfrp", "2 GC 5", "which coin"),
        ("wfrp", "5 sheep", "which coin"),
        ("wfrp", "-3s", "not a sum"),
        ("wfrp", "1/2/3/4", "not a sum"),
        ("wfrp", "1/2 GC", "not a sum"),
        ("wfrp", "1.5d", "whole coins"),
        ("wfrp", "999999 GC", "more than a purse"),
        ("wfrp", "1d " * 100, "longer than"),
        ("lotr", "3/6", "not a sum"),
        ("lotr", "2 gold", "which coin"),
    ],
)
def test_a_doubtful_sum_is_refused_with_its_cause(game, text, cause):
    with pytest.raises(Refusal, match=cause):
        catalogue(game).read_money(text)


def test_any_sum_shown_reads_back_and_any_text_is_read_or_refused(game_id):
    coins, rng, read = catalogue(game_id), Random(1), 0
    for amount in (rng.randrange(10 ** rng.randint(1, 7)) for _ in range(500)):
        assert coins.read_money(coins.money_text(amount)) == amount
    for text in scribbles(2):
        with suppress(Refusal):
            assert 0 <= coins.read_money(text) <= HIGHEST_COUNT
            read += 1
    assert read > 10


@pytest.mark.parametrize(
    ("text", "faces", "total"),
    [
        ("2d6+3", [4, 5], 12),
        ("2D6 + 3 for the ford", [4, 5], 12),
        ("d%", [100], 100),
        ("3d6−1d4", [1, 2, 3, 4], 2),
        ("1d6 x 10", [3], 30),
        ("10 - d6", [6], 4),
        ("d100 = 00", [], 100),
        ("2d6+3 = 4, 5", [], 12),
    ],
)
def test_dice(text, faces, total):
    asked = read_sum(text)
    assert asked.roll(Dice(asked.faces or faces))[0] == total


@pytest.mark.parametrize(
    "text", ["11d", "d1", "0d6", "101d6", "60d6+60d6", "2d6+", "2d6 3", "2d6 = 9", "d6 = 7"]
)
def test_dice_that_make_no_sense_are_refused(text):
    with pytest.raises(Refusal):
        read_sum(text)


def test_any_dice_that_are_read_can_be_rolled_and_read_again():
    read = 0
    for text in (f"{start}{rest}" for start in ("", "2d6") for rest in scribbles(3)):
        try:
            asked = read_sum(text)
        except Refusal:
            continue
        read += 1
        assert read_sum(str(asked)).terms == asked.terms
        dice = Dice(asked.faces, Random(1))
        asked.roll(dice)
        assert len(dice.used) == sum(term.count_of for term in asked.terms if term.sides)
    assert read > 100


@pytest.mark.parametrize(
    ("text", "rounds", "minutes"),
    [
        ("3 rounds", 3, 0),
        ("2H", 720, 120),
        ("a night", 2880, 480),
        ("1 day and 2 hrs", 9360, 1560),
        ("an hour", 360, 60),
    ],
)
def test_lengths_of_time(text, rounds, minutes):
    assert read_span(text, 10)[:2] == (rounds, minutes)


def test_any_length_of_time_is_read_or_refused():
    for text in ("3", "0 days", "2 years", "400 days", "3 nights", "1.5 hours"):
        with pytest.raises(Refusal):
            read_span(text, 10)
    for text in scribbles(4):
        with suppress(Refusal):
            assert read_span(text, 10).rounds > 0


def test_a_multiplier_may_run_into_its_unit():
    asked = read_sum("2d6 x 10gc")
    assert (str(asked), asked.purpose) == ("2d6 × 10", "gc")


@pytest.mark.parametrize(
    "text",
    ["d6 x d6", "d6 x2d6", "2d6 and 1d4", "2d6 plus 3", "2d6 gold x 10", "2d6 damage +3", "d6 times ten"],
)
def test_no_part_of_a_sum_is_taken_for_its_purpose(text):
    with pytest.raises(Refusal, match="would not be counted"):
        read_sum(text)


@pytest.mark.parametrize("purpose", ["door 3", "room B-2", "xenophobia", "3rd watch and box 2"])
def test_a_purpose_may_hold_numbers(purpose):
    assert read_sum(f"d20 for {purpose}").purpose == purpose
