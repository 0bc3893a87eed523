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
    tn: RuleName | None = None
    spares: bool = False  # what would kill leaves the target senseless, with one wound
    pierces: bool = False
    disarms: bool = False
    seizes: bool = False
    is_bare: bool = False  # it is made unarmed, and does no damage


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
        "Blunt attack",
        "Half the damage. A wound stuns, and never kills",
        halves=True,
        inflicts="stunned",
        spares=True,
    ),
    "sweep": Stroke(
        "Sweep", "Half the damage, and a hit knocks the target flat", is_slow=True, halves=True, floors=True
    ),
    "two-handed": Stroke(
        "Two-handed attack", "Both hands on the grip, so no shield", is_slow=True, damage="two_handed_damage"
    ),
    "grab": Stroke("Grab", "A hit holds the target until it breaks free", seizes=True, is_bare=True),
    "trip": Stroke("Trip", "A hit knocks the target flat", floors=True, is_bare=True),
}
CALLED = {  # switches, since they go with any attack
    "limb": Stroke("At an arm or leg", "The Narrator says what it hinders", tn="called_limb", spares=True),
    "hand": Stroke("At the hand", "A hit disarms", tn="called_hand", spares=True, disarms=True),
    "head": Stroke("At the head or a gap", "Armour does not count", tn="called_head", pierces=True),
}
