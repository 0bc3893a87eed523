"""What an attack is worth."""

from typing import Literal

from archersheet.core.combat.volley import Volley

Goal = Literal["wounds", "kills"]


def expectations(volley: Volley) -> tuple[float, float]:
    """Wounds and kills over all targets."""
    odds = [each for target in {arrow.target for arrow in volley.arrows} if (each := volley.odds(target))]
    return sum(each.expected_wounds for each in odds), sum(each.kill_chance for each in odds)
