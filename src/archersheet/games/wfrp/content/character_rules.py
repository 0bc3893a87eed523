"""The names in resources/wfrp/character_rules.json, so that mypy catches a slip."""

from typing import Literal

CharacterRule = Literal[
    "small_score_factor", "good_from", "excellent_from", "advance_xp", "skill_xp", "career_xp",
    "other_class_xp", "small_advance", "large_advance", "gold_dice", "free_advances", "minimum_age",
]  # fmt: skip
