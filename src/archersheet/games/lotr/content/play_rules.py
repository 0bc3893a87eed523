"""The names in resources/lotr/play_rules.json, so that mypy catches a slip."""

from typing import Literal

PlayRule = Literal[
    "shots_supplied", "recovered_percent", "bargain_percent", "resale_percent", "spell_tn",
    "weary_spells_fail", "weariness_by_degree", "round_seconds", "rest_wounds", "rest_adds_vitality",
    "weekly_tn", "weekly_die", "treat_tn", "treat_tn_step", "care_rate", "winded_rest", "tired_rest",
    "weary_rest", "spent_rest", "exhausted_rest", "night_hours", "courage_per_night", "armour_stops_hazards",
    "danger_xp", "danger_money", "healer_score", "healer_fee",
]  # fmt: skip
