"""The penalties of a spread shot, which have the same shape in both games."""

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import ORDINALS
from archersheet.core.chance.lines import Applies, Line
from archersheet.core.model.rules import SharedRules

HINT = "Several arrows at once: each later one is less sure, and all lose range and damage"


def require_spread_size(rules: SharedRules, arrows: int) -> None:
    if not 2 <= arrows <= rules["spread_most"]:
        raise Refusal(f"A spread shot takes 2 to {rules['spread_most']} arrows, not {arrows}.")


def spread_lines(rules: SharedRules, number: int, arrows: int, to: Applies) -> list[Line]:
    lines = [rules.line("spread_damage", "damage", f"{arrows} arrows", arrows - 1)]
    if number:
        lines.append(rules.line("spread_to_hit", to, f"{ORDINALS[number]} arrow", number))
    return lines
