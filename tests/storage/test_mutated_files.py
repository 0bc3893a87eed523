"""A campaign file with anything changed either opens, and can be shown, or is refused with a message."""

import json
from random import Random

from archersheet.core.base.records import Refusal
from archersheet.storage import campaign_format
from archersheet.ui.base.page import Place
from tests.storage.test_files import KEPT

VALUES = [
    None,
    True,
    0,
    1,
    -1,
    7,
    999,
    -999,
    10**30,
    0.5,
    "",
    "x",
    "1d6",
    "<b>",
    [],
    [0],
    ["x"],
    {},
    {"x": 1},
    {"id": "x", "name": "x"},
]


def slots(node):
    for key, value in list(node.items() if isinstance(node, dict) else enumerate(node)):
        yield node, key
        if isinstance(value, dict | list):
            yield from slots(value)


def mutated(data, rng):
    if rng.random() < 0.1:
        cut = rng.randrange(len(data))
        return data[:cut] + rng.randbytes(rng.randint(0, 3)) + data[cut + rng.choice([1, 20, len(data)]) :]
    tree = json.loads(data)
    # Each name of a field is as likely as any other, however often it occurs.
    by_name = {}
    for node, key in slots(tree):
        by_name.setdefault(key, []).append((node, key))
    node, key = rng.choice(by_name[rng.choice(list(by_name))])
    if rng.random() < 0.25:
        del node[key]
    else:
        alike = [value for value in VALUES if type(value) is type(node[key])]
        node[key] = rng.choice(alike if alike and rng.random() < 0.8 else VALUES)
    return json.dumps(tree).encode()


def test_a_mutated_campaign_opens_or_is_refused(player, game_id):
    data, rng, opened, reasons = (KEPT / f"{game_id}-campaign.json").read_bytes(), Random(5), 0, []
    for _ in range(150):
        try:
            campaign = campaign_format.decode(mutated(data, rng), game_id)
        except Refusal as reason:
            reasons.append(str(reason))
            continue
        opened += 1
        player.window.session.replace("Mutate", campaign)
        for place in [Place("sheet", each.id) for each in campaign.characters[:2]] + [
            Place("encounter", each.id) for each in campaign.encounters[:1]
        ]:
            player.window.go(place)
            player.window.run("loose")
            player.settle()
        player.window.run("next_turn")
    assert opened > 30
    assert len(reasons) > 30
    assert all(reasons)
