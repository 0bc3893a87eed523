"""The names in resources/lotr/play_rules.json, so that mypy catches a slip."""

from typing import Literal

PlayRule = Literal[
    "shots_supplied", "recovered_percent",
]  # fmt: skip
