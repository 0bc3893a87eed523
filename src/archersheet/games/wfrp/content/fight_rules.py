"""The names in resources/wfrp/fight_rules.json, so that mypy catches a slip."""

from typing import Literal

FightRule = Literal[
    "crossbow_rules", "close_range_es", "resting", "aiming_allowed", "snap_shots", "accurate_fire",
    "rapid_fire", "fletching", "unskilled_rule", "archer_career", "point_blank", "point_blank_es", "short_es",
    "long_to_hit", "long_damage", "extreme_to_hit", "extreme_damage", "unskilled", "unskilled_floor",
    "crossbow_to_hit", "rested", "marksmanship", "marksmanship_specialist", "soft_cover", "hard_cover",
    "small_target", "moving_mount", "improvised", "least_chance", "most_chance", "aiming", "aim_1", "aim_2",
    "aim_3", "aim_per_round", "aim_cap_running", "aim_cap_moving", "aim_cap_stationary",
    "sustained_cap_running", "sustained_cap_moving", "sustained_cap_stationary", "snap_percent",
    "rapid_first", "rapid_second", "rapid_split", "spread_shot", "spread_to_hit", "spread_damage",
    "spread_most", "spread_xp", "spread_bs", "burst_from", "head_to", "right_arm_to", "left_arm_to",
    "body_to", "right_leg_to", "accurate_shift", "extra_damage_test", "leather_up_to", "crossbow_pierces",
    "criticals", "sudden_death_1", "sudden_death_2", "sudden_death_3", "sudden_death_4", "sudden_death_5",
    "sudden_death_6", "weapon_modifiers", "charge", "winning", "higher_ground", "unarmed_to_hit",
    "unarmed_damage", "mighty_blow", "shield_parry", "dodges", "free_blow", "wrong_hand", "helpless_damage",
    "outnumbering", "pressed_back", "weapon_initiative", "cautious_rate", "standard_rate", "running_rate",
    "flying_movement", "stun_to_hit", "stun_chance", "stun_skilled", "stun_turns", "grapple_weaker",
    "grapple_outclassed", "grapple_skilled", "grapple_wrestler",
    "highest_first", "carry_per_s", "dwarf_carry_per_s", "overload_step", "step_rate", "charge_rate",
    "melee_reach", "surprise_rounds", "random_victim", "groups_double_bs",
]  # fmt: skip
