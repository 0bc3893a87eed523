"""The names in resources/wfrp/play_rules.json, so that mypy catches a slip."""

from typing import Literal

PlayRule = Literal[
    "shots_supplied", "recovered_percent",
]  # fmt: skip
