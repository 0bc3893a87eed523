"""The ways to strike in LotR. Their numbers are house rules."""

from typing import NamedTuple

from archersheet.games.lotr.content.rules import RuleName


class Stroke(NamedTuple):
    name: str
    hint: str
    is_slow: bool = False  # it takes two actions
    to_hit: RuleName | None = None
    damage: RuleName | None = None
    halves: bool = False  # the damage
    inflicts: str = ""  # a condition, for a round, on whoever it wounds
    floors: bool = False
    stance: str = ""  # a condition on the attacker, until its next turn


STROKES = {
    "melee": Stroke("Blow", "An ordinary blow"),
    "power": Stroke(
        "Power attack", "A slow blow with full weight behind it", is_slow=True, damage="power_damage"
    ),
    "precise": Stroke("Precise attack", "Surer, for half the damage", to_hit="precise_to_hit", halves=True),
    "defensive": Stroke(
        "Defensive attack",
        "Less sure, but you dodge and parry better until your next turn",
        to_hit="defensive_to_hit",
        stance="guarded",
    ),
    "blunt": Stroke(
        "Blunt attack", "Half the damage, and a wound stuns for a round", halves=True, inflicts="stunned"
    ),
    "sweep": Stroke(
        "Sweep", "Half the damage, and a hit knocks the target flat", is_slow=True, halves=True, floors=True
    ),
    "two-handed": Stroke(
        "Two-handed attack", "Both hands on the grip, so no shield", is_slow=True, damage="two_handed_damage"
    ),
}
