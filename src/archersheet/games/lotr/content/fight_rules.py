"""The names in resources/lotr/fight_rules.json, so that mypy catches a slip."""

from typing import Literal

FightRule = Literal[
    "spread_shot", "spread_orders", "spread_ranks", "spread_actions", "quick_spread_actions", "spread_to_hit",
    "spread_damage", "spread_most", "untrained", "specialty", "accurate", "aim", "courage", "bold_courage",
    "actions_per_round", "extra_action", "shot_actions", "reload_actions", "strength_adds", "complete_from",
    "superior_from", "extraordinary_from", "base_defence", "point_blank_tn", "short_tn", "medium_tn",
    "long_tn", "extended_tn", "increment_tn", "wound_levels", "hobbit_wound_levels", "dazed", "injured",
    "wounded", "incapacitated", "near_death", "winded", "tired", "weary", "spent", "modifier_1", "modifier_2",
    "modifier_3", "modifier_from", "defence_actions", "initiative_each_round", "melee_reach",
    "surprise_rounds", "free_blow", "helpless_defence", "size_tn", "lying_flat_tn", "running_tn", "usual_tn",
    "walk_yards", "jog_yards", "run_yards", "run_tn", "sprint_yards", "sprint_tn", "charge_yards", "charge",
    "draw_actions", "slow_blow_actions", "power_damage", "two_handed_damage", "precise_to_hit",
    "defensive_to_hit",
    "called_limb", "called_hand", "called_head",
]  # fmt: skip
