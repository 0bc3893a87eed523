"""The ways to shoot: how many shots each gives, how long it takes, and who may use it."""

from typing import NamedTuple

from archersheet.core.base.records import MOST_ARROWS
from archersheet.core.combat import spread
from archersheet.core.combat.attack_terms import Mode
from archersheet.games.wfrp.combat.weapons import FAMILIES
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import MissileWeapon

MODE_NAMES = {
    "single": "Single",
    "snap": "Snap",
    "rapid": "Rapid",
    "rapid-snap": "Rapid + snap",
    "spread": "Spread",
}
SNAP_MODES = ("snap", "rapid-snap")
RAPID_MODES = ("rapid", "rapid-snap")
_HINTS = {
    "single": "One careful shot",
    "snap": "Twice as fast, at half the chance",
    "rapid": "Rapid Fire: a second shot at half Initiative, both at a penalty",
    "rapid-snap": "Rapid Fire with snap shots: twice as many again",
    "spread": f"{spread.HINT}. Our adaptation of the LotR edge",
}


class RateOfFire(NamedTuple):
    shots: int
    rounds: int
    first_shots: int  # with Rapid Fire the rest go at half Initiative


def pace(book: Book, weapon: MissileWeapon, mode: str) -> RateOfFire:
    slow = weapon.rounds_per_shot > 1
    if mode in RAPID_MODES:
        first = 2 if mode == "rapid-snap" else 1
        return RateOfFire(first if slow else 2 * first, 1, first)
    if mode == "spread":
        shots, rounds = book.rules["spread_most"], 1
    elif slow:
        shots, rounds = 1, -(-weapon.rounds_per_shot // 2) if mode == "snap" else weapon.rounds_per_shot
    else:
        shots, rounds = min(MOST_ARROWS, weapon.shots_per_round * (2 if mode == "snap" else 1)), 1
    return RateOfFire(shots, rounds, shots)


def objection(book: Book, weapon: MissileWeapon, skills: frozenset[str], mode: str) -> str:
    rules = book.rules
    if mode in SNAP_MODES and not rules["snap_shots"]:
        return "Snap shots are switched off in the house rules."
    if mode in RAPID_MODES:
        group = FAMILIES[weapon.family].rapid_group
        if not rules["rapid_fire"]:
            return "Rapid Fire is switched off in the house rules."
        if not group or weapon.never_rapid:
            return f"Rapid Fire is not possible with this weapon ({weapon.name})."
        if f"rapid-fire:{group}" not in skills:
            return f"This needs the skill Rapid Fire: {group.title()}."
    if mode == "spread":
        if rules.setting("spread_shot") == "off":
            return "Spread shots are switched off in the house rules."
        if weapon.family != "bow" or weapon.rounds_per_shot > 1:
            return "A spread shot needs a bow that shoots every round."
        if rules.setting("spread_shot") == "skill" and "spread-shot" not in skills:
            return "This needs the skill Spread Shot."
    return ""


def missile_modes(book: Book, weapon: MissileWeapon, skills: frozenset[str]) -> list[Mode]:
    return [
        Mode(
            mode,
            name,
            least=2 if mode == "spread" else 1,
            most=pace(book, weapon, mode).shots,
            objection=objection(book, weapon, skills, mode),
            aims=mode not in SNAP_MODES,
            hint=_HINTS[mode],
        )
        for mode, name in MODE_NAMES.items()
    ]
