"""The same rules as a plain icepool script, sharing no code with the app.

The tests use it as the outside check of the odds, and the benchmarks as the speed to beat. It
takes legal shots that state every key, as `shots.py` makes them.
"""

import json
import math
import sys
from fractions import Fraction
from pathlib import Path

import icepool
from icepool import Die, d6, d100

from benchmarks.shots import LOCATIONS, RESOURCES, WEAPONS

CRITICALS = json.loads((RESOURCES / "wfrp" / "criticals.json").read_text("utf-8"))
FATAL = {(row["part"], row["number"]) for row in CRITICALS["effects"] if row.get("fatal")}
EXPLODING = d6.explode(depth=9)
DEAD = -1


def wfrp_needs(shot, weapon, number, target, band):
    shooter, mode, skills = shot["shooter"], shot["mode"], shot["shooter"]["skills"]
    chance = shooter["bs"]
    if weapon.get("specialist") and weapon["specialist"] not in skills:
        chance = max(chance - 30, min(chance, 10))
    chance += (0, 0, -10, -20)[band] + shot["modifier"] + 5 * shot["rested"] - 10 * shot["moving_mount"]
    chance += 5 * (weapon["id"] in ("crossbow", "repeating-crossbow")) - 10 * (weapon["id"] == "improvised")
    chance += 10 * ("marksmanship" in skills and "rapid" not in mode)
    chance += {"none": 0, "soft": -10, "hard": -20}[target["cover"]] - 10 * target["small"]
    if number == 0:
        aiming = shot["rules"]["aiming"]
        cap = ((0, 3, 3) if aiming == "sustained" else (1, 2, 3))[
            ("running", "moving", "stationary").index(target["movement"])
        ]
        chance += ((0, 5, 10, 15) if aiming == "accurate" else (0, 10, 15, 20))[min(shot["aim"], cap)]
    if "snap" in mode:
        chance //= 2
    if "rapid" in mode:
        chance -= 10 if number < (2 if "snap" in mode else 1) else 20
        chance -= 10 * (len(set(shot["arrows"])) > 1)
    if mode == "spread":
        chance -= 20 * number
    return max(1, min(chance, 100))


def wfrp_arrow(shot, weapon, number, target):
    """The chance to hit, and a die over (damage, the part whose critical chart applies)."""
    shooter, count = shot["shooter"], len(shot["arrows"]) if shot["mode"] == "spread" else 1
    limits = (Fraction(weapon["short"], 4), weapon["short"], weapon.get("long", 0), weapon["extreme"])
    band = next(
        index for index, limit in enumerate(limits) if Fraction(str(target["distance"])) * count <= limit
    )
    needs = wfrp_needs(shot, weapon, number, target, band)
    is_machine = weapon["family"] in ("bow", "crossbow", "sling")
    bonus = weapon.get("es", shooter["s"]) + (2 * is_machine, is_machine, -1, -2)[band] - (count - 1)
    test = shooter[shot["rules"]["extra_damage_test"]]
    dice = d6.map(lambda face: face if face < 6 else (d100 <= test).if_else(6 + EXPLODING, 6))

    def locate(roll):
        if roll > needs or (weapon["family"] == "firearm" and (roll % 11 == 0 or roll == 100)):
            return ""
        swapped = int(f"{roll % 100:02}"[::-1]) or 100
        places = [
            LOCATIONS[sum(each > top for top in (15, 35, 55, 80, 90))] for each in shifts(shot, swapped)
        ]
        return min(places, key=lambda place: (target["armour"].get(place, 0), place in target["leather"]))

    def wound(place, rolled):
        if not place or weapon.get("harmless"):
            return 0, ""
        points = rolled + bonus - target["t"]
        armour = target["armour"].get(place, 0) + (place in target["leather"] and 1 <= points <= 3)
        armour = max(0, armour - (weapon["id"] in ("crossbow", "repeating-crossbow")))
        return max(0, points - armour), place.split("-")[-1] if shot["rules"][
            "criticals"
        ] == "detailed" else ""

    places = d100.map(locate)
    return 1 - places.probability(""), icepool.map(wound, places, dice)


def shifts(shot, number):
    is_accurate = "accurate-fire" in shot["shooter"]["skills"] and "rapid" not in shot["mode"]
    return [number, max(1, number - 10), min(100, number + 10)] if is_accurate else [number]


def wfrp(shot):
    weapon, breaks = WEAPONS["wfrp"][shot["weapon"]], shot["break_chance"]

    def kills(roll, value, part):
        if not part:
            return roll >= (51, 41, 31, 21, 10, 1)[value - 1]
        return (part, CRITICALS["chart"][(roll - 1) // 10]["effects"][value - 1]) in FATAL

    deaths = {}

    def suffer(left, blow):
        damage, part = blow
        if left == DEAD or damage <= left:
            return left if left == DEAD else left - damage
        key = min(6, damage - left), part
        if key not in deaths:
            deaths[key] = d100.map(
                lambda roll: DEAD if any(kills(each, *key) for each in shifts(shot, roll)) else 0
            )
        return deaths[key]

    # Each target's wounds after the first k arrows; the bow's breaking then picks a k.
    stages, chances, stops, intact = (
        [[Die([each["wounds_left"]]) for each in shot["targets"]]],
        [],
        [],
        Fraction(1),
    )
    for number, index in enumerate(shot["arrows"]):
        risk = Fraction(breaks, 100) if number == 0 or shot["mode"] != "spread" else 0
        stops.append(intact * risk)
        intact *= 1 - risk
        chance, blow = wfrp_arrow(shot, weapon, number, shot["targets"][index])
        chances.append(chance * intact)
        stages.append(list(stages[-1]))
        stages[-1][index] = icepool.map(suffer, stages[-1][index], blow, star=False)
    weighted = [(stage, weight) for stage, weight in zip(stages, [*stops, intact], strict=True) if weight]
    return chances, [
        (
            sum(weight * (target["wounds_left"] - stage[index].clip(0).mean()) for stage, weight in weighted),
            sum(weight * stage[index].probability(DEAD) for stage, weight in weighted),
        )
        for index, target in enumerate(shot["targets"])
    ]


def lotr(shot):
    weapon, shooter, count = WEAPONS["lotr"][shot["weapon"]], shot["shooter"], len(shot["arrows"])
    score, edges = shooter["nimbleness"], shooter["edges"]
    bonus = (shooter["ranks"] or -2) + ((-3, -3, -2, -1, 0, 0, 0, 0)[score] if score < 8 else score // 2 - 3)
    bonus += 2 * shooter["specialty"] + 4 * ("accurate" in edges)
    bonus += (0, -1, -3, -5, -7, -9)[shooter["wound_level"]] + (0, -1, -2, -4, -8)[shooter["weariness"]]
    bonus -= 5 * max(0, shot["actions_spent"] + (2 if count > 1 and "quick-draw" not in edges else 1) - 2)
    test = (2 @ d6).map(lambda total: 12 + EXPLODING if total == 12 else total)
    dealt, chances = [Die([0]) for _ in shot["targets"]], []
    for number, index in enumerate(shot["arrows"]):
        target = shot["targets"][index]
        distance = Fraction(str(target["distance"])) * count
        bands = zip(("point_blank", "short", "medium", "long"), (-2, 0, 2, 4), strict=True)
        extended = 4 + 2 * math.ceil((distance - weapon["long"]) / weapon["increment"])
        tn = (
            target["defence"]
            + target["tn_modifier"]
            + next((tn for band, tn in bands if distance <= weapon[band]), extended)
        )
        courage = (5 if "bold" in edges else 3) * (number in shot["courage"])
        hits = test + bonus + courage + 3 * (shot["aim"] and number == 0) - 2 * number >= tn
        damage = (2 @ d6 + int(weapon["damage"][3:]) - (count - 1) - target["armour"]).clip(0)
        dealt[index] += hits.if_else(damage, 0)
        chances.append(hits.probability(True))
    return chances, [
        (total.clip(0, target["wounds_left"]).mean(), total.probability(">=", target["wounds_left"]))
        for total, target in zip(dealt, shot["targets"], strict=True)
    ]


def odds(shot):
    """Each arrow's chance, then each target's expected wounds and chance to die, in one list."""
    chances, targets = wfrp(shot) if shot["game"] == "wfrp" else lotr(shot)
    return [float(each) for each in (*chances, *(figure for pair in targets for figure in pair))]


def figures(answer):
    """The same list, from an answer of `archersheet shoot --json`."""
    targets = (target[key] for target in answer["targets"] for key in ("expected_wounds", "kill_chance"))
    return [*(arrow["hit_chance"] for arrow in answer["arrows"]), *targets]


if __name__ == "__main__":
    print(json.dumps([odds(shot) for shot in json.loads(Path(sys.argv[1]).read_text("utf-8"))]))
