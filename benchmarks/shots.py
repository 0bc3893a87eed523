"""Varied shot files from a seed, for the benchmarks and the tests."""

import json
from pathlib import Path

RESOURCES = Path(__file__).parents[1] / "resources"
WEAPONS = {
    game: {
        row["id"]: row
        for row in json.loads((RESOURCES / game / "equipment.json").read_text("utf-8"))["missile_weapons"]
    }
    for game in ("wfrp", "lotr")
}
LOCATIONS = ("head", "right-arm", "left-arm", "body", "right-leg", "left-leg")
RAPID_GROUPS = {"bow": "bow", "crossbow": "crossbow", "sling": "sling", "thrown": "throwing"}


def _some(rng, things, chance=0.5):
    return [each for each in things if rng.random() < chance]


def wfrp_shot(rng, most_arrows=6):
    bows = [key for key, row in WEAPONS["wfrp"].items() if row["family"] == "bow"]
    weapon = WEAPONS["wfrp"][rng.choice(bows if rng.random() < 0.5 else list(WEAPONS["wfrp"]))]
    slow, group = weapon["rounds_per_shot"] > 1, RAPID_GROUPS.get(weapon["family"])
    rate = weapon.get("shots_per_round", 1)
    modes = {"single": 1 if slow else rate, "snap": 1 if slow else 2 * rate}
    if group and not weapon.get("never_rapid"):
        modes |= {"rapid": 1 if slow else 2, "rapid-snap": 2 if slow else 4}
    if weapon["family"] == "bow":
        modes["spread"] = rng.randint(2, most_arrows)
    mode = rng.choice(list(modes))
    reach = (
        (weapon.get("long") or weapon["short"])
        if "rapid" in mode
        else weapon["extreme"] / (modes[mode] if mode == "spread" else 1)
    )
    targets = [
        {
            "distance": round(reach * rng.random() ** 2 * 0.99, 1),
            "wounds_left": rng.randint(0, 17),
            "t": rng.randint(1, 6),
            "armour": {place: rng.randint(1, 3) for place in _some(rng, LOCATIONS)},
            "leather": _some(rng, LOCATIONS, 0.3),
            "cover": rng.choice(["none", "none", "soft", "hard"]),
            "movement": rng.choice(["stationary", "moving", "running"]),
            "small": rng.random() < 0.2,
        }
        for _ in range(rng.randint(1, 3))
    ]
    skills = [
        "spread-shot",
        *_some(rng, ["marksmanship", "accurate-fire"]),
        *_some(rng, filter(None, [weapon.get("specialist")]), 0.7),
    ]
    rules = {
        "aiming": rng.choice(["combined", "sustained", "accurate"]),
        "extra_damage_test": rng.choice(["bs", "ws"]),
    }
    return {
        "game": "wfrp",
        "weapon": weapon["id"],
        "mode": mode,
        "rules": rules | {"criticals": "detailed" if rng.random() < 0.2 else "sudden-death"},
        "shooter": {
            "bs": rng.randint(5, 95),
            "ws": rng.randint(10, 70),
            "s": rng.randint(2, 6),
            "skills": skills + [f"rapid-fire:{group}"] * bool(group),
        },
        "targets": targets,
        "arrows": [rng.randrange(len(targets)) for _ in range(modes[mode])],
        "aim": 0 if "snap" in mode else rng.randint(0, 3),
        "modifier": rng.choice([0, 0, -10, 10, 25]),
        "rested": weapon["family"] in ("crossbow", "firearm") and rng.random() < 0.5,
        "moving_mount": rng.random() < 0.1,
        "break_chance": rng.choice([0, 0, 0, 12, 35]),
    }


def lotr_shot(rng, most_arrows=6):
    arrows = rng.randint(1, most_arrows)
    targets = [
        {
            "distance": round(200 * rng.random() ** 2 / arrows, 1),
            "wounds_left": rng.randint(1, 70),
            "defence": rng.randint(8, 16),
            "armour": rng.randint(0, 6),
            "tn_modifier": rng.choice([0, 0, 3, 5]),
        }
        for _ in range(rng.randint(1, 3))
    ]
    shooter = {
        "nimbleness": rng.randint(1, 16),
        "ranks": rng.randint(0, 12),
        "specialty": rng.random() < 0.5,
        "edges": ["spread-shot", *_some(rng, ["accurate", "bold", "quick-draw"])],
        "wound_level": rng.choice([0, 0, 0, 1, 2, 5]),
        "weariness": rng.choice([0, 0, 0, 1, 4]),
    }
    return {
        "game": "lotr",
        "weapon": rng.choice(["longbow", "shortbow"]),
        "mode": "spread" if arrows > 1 else "single",
        "shooter": shooter,
        "targets": targets,
        "arrows": [rng.randrange(len(targets)) for _ in range(arrows)],
        "aim": rng.randint(0, 1),
        "actions_spent": rng.choice([0, 0, 1, 2]),
        "courage": _some(rng, range(arrows), 0.2),
    }


def varied(rng, count):
    return [rng.choice([wfrp_shot, lotr_shot])(rng) for _ in range(count)]
