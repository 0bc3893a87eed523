"""The names in resources/lotr/character_rules.json, so that mypy catches a slip."""

from typing import Literal

CharacterRule = Literal[
    "creation_rank_cap", "rank_cap", "picked_score_1", "picked_score_2", "picked_score_3", "picked_score_4",
    "picked_score_5", "picked_score_6", "rolled_scores", "attribute_points", "attribute_cap", "racial_picks",
    "lore_per_wits", "order_picks", "order_picks_per_skill", "further_ranks", "free_picks", "advancement_xp",
    "advancement_picks", "elite_advancements", "price_order_skill_rank", "price_racial_skill_rank",
    "price_specialty", "price_other_skill_rank", "price_edge", "price_renown", "price_favoured_reaction",
    "price_other_reaction", "price_order_ability", "price_courage", "price_favoured_attribute",
    "price_other_attribute", "price_health", "price_new_order", "routine_tn", "standard_tn", "challenging_tn",
    "difficult_tn", "impossible_tn", "complete_failure_from", "disastrous_from", "affinity", "trying_again",
    "courage_per_test",
]  # fmt: skip
