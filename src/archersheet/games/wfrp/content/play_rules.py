"""The names in resources/wfrp/play_rules.json, so that mypy catches a slip."""

from typing import Literal

PlayRule = Literal[
    "shots_supplied", "recovered_percent", "bargain_percent", "resale_percent", "casting_test_below",
    "failed_spells_cost", "armour_magic_points", "magic_sleep_hours", "meditation_die", "spell_xp",
    "petty_spell_xp", "insanity_from", "insanity_test", "disorder_removes", "round_seconds", "rest_wounds",
    "heavy_wounds", "aid_die", "heavy_aid_wounds", "nursing_bonus", "nursing", "nursing_failed",
    "surgeon_nursing", "surgeon_nursing_failed", "surgery_wounds", "failed_surgery_kills", "fire_die",
    "fire_strength", "poison_rounds", "spells_to_move_up", "danger_xp", "danger_money", "fletching_days",
    "healer_score",
]  # fmt: skip
