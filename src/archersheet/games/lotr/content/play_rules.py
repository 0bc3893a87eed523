"""The names in resources/lotr/play_rules.json, so that mypy catches a slip."""

from typing import Literal

PlayRule = Literal[
    "shots_supplied", "recovered_percent", "bargain_percent", "resale_percent", "spell_tn",
    "weary_spells_fail", "weariness_by_degree",
]  # fmt: skip
