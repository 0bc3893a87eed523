"""The limits in docs/files.md: a file at each opens, and one past it is refused."""

import json
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from archersheet.campaign.document import new_campaign
from archersheet.core.base.records import Refusal
from archersheet.storage import campaign_format, envelope, exchange, files, pictures, shots
from tests.making import lotr
from tests.storage.test_files import KEPT, changed
from tests.storage.test_mutated_files import mutated


def first(data):
    return data["characters"][0]


def item(data):
    return first(data)["items"][0]


def many(rows, count):
    rows += [{**rows[-1], "id": f"copy{number}"} for number in range(count - len(rows))]


def many_foes(data, count):
    rows = data["encounters"][0]["combatants"]
    rows += [
        {"id": f"c{number}", "body": {"id": f"c{number}", "name": "X"}} for number in range(count - len(rows))
    ]


def many_targets(data, count):
    rows = data["targets"]
    rows += [{**rows[0], "body": {"id": f"t{number}", "name": "X"}} for number in range(count - len(rows))]


def nested(levels):
    return [nested(levels - 1)] if levels else 0


@pytest.mark.parametrize(
    ("limit", "change"),
    [
        (200, lambda data, count: first(data).update(name="x" * count)),
        (100_000, lambda data, count: first(data).update(notes="x" * count)),
        (999, lambda data, count: first(data).update(fate=count)),
        (9_999_999, lambda data, count: item(data).update(quantity=count)),
        (9_999, lambda data, count: data["targets"][0].update(distance=count)),
        (5_000, lambda data, count: many(first(data)["items"], count)),
        (5_000, lambda data, count: many(data["characters"], count)),
        (100, lambda data, count: data["log"].append(nested(count - 2))),
        (1_000, many_foes),
        (20, many_targets),
        (
            10,
            lambda data, count: first(data)["setup"].update(
                arrows=first(data)["setup"]["arrows"][:1] * count
            ),
        ),
        (999, lambda data, count: first(data)["setup"].update(modifier=-count)),
        (9_999_999, lambda data, count: first(data).update(money=count)),
        (9_999_999, lambda data, count: first(data)["ledger"][0].update(xp=count)),
    ],
)
def test_a_campaign_opens_at_a_limit_and_is_refused_past_it(limit, change):
    assert campaign_format.decode(changed("wfrp", lambda data: change(data, limit))).characters
    with pytest.raises(Refusal):
        campaign_format.decode(changed("wfrp", lambda data: change(data, limit + 1)))


@pytest.mark.parametrize(
    ("most", "megabytes"),
    [(exchange.LARGEST, 50), (shots.LARGEST, 20), (files.LARGEST_TEXT, 2), (pictures.LARGEST, 30)],
)
def test_a_file_past_its_size_is_refused(tmp_path, most, megabytes):
    with (tmp_path / "big").open("wb") as stream:
        stream.truncate(megabytes * 10**6 + 1)
    with pytest.raises(Refusal, match=f"limit of {megabytes} MB"):
        files.read(tmp_path / "big", most)


def test_too_many_shots_or_dice_are_refused():
    assert shots.read(json.dumps(lotr(dice=[1] * 1000)).encode()).shots
    with pytest.raises(Refusal, match="1000"):
        shots.read(json.dumps(lotr(dice=[1] * 1001)).encode())
    with pytest.raises(Refusal, match="50,000 shots"):
        shots.read(json.dumps([lotr()] * 50_001).encode())


@given(st.lists(st.text('[]{}"\\x')), st.integers(97, 102))
def test_brackets_and_quotes_in_a_text_are_no_nesting(texts, levels):
    data = json.dumps([*texts, "[" * 200, nested(levels - 1), *texts]).encode()
    if levels <= 100:
        assert envelope.json_bytes(data) == data
    else:
        with pytest.raises(Refusal, match="100 levels"):
            envelope.json_bytes(data)


@pytest.mark.parametrize("key", ["content", "characters", "encounters", "house_rules", "attacks"])
@pytest.mark.parametrize(
    "value",
    [
        "[" * 100_000 + "]" * 100_000,
        "[" * 99 + "]" * 99,
        '{"skills": [1e999]}',
        '[{"x": 1e999}]',
        "7",
        '"\\ud800"',
    ],
    ids=["deep", "nearly-too-deep", "huge", "huge-in-a-list", "number", "half-a-letter"],
)
def test_migration_refuses_what_is_malformed(game_id, key, value):
    data = changed(game_id, lambda data: data.update({key: "HERE"})).replace(b'"HERE"', value.encode())
    with pytest.raises(Refusal):
        campaign_format.decode(data)


@pytest.mark.parametrize(
    ("kind", "read"), [("character", exchange.read_character), ("pack", exchange.read_pack)]
)
def test_a_mutated_format_1_character_or_pack_opens_or_is_refused(game_id, kind, read):
    data, rng, refused = (KEPT / f"{game_id}-{kind}.json").read_bytes(), Random(2), 0
    for _ in range(200):
        try:
            read(new_campaign(game_id, ""), mutated(data, rng))
        except Refusal:
            refused += 1
    assert 20 < refused < 190
