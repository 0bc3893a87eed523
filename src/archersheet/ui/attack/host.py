"""What the parts of the attack panel may ask of it."""

from collections.abc import Callable
from typing import Protocol

from archersheet.campaign.document import Campaign, Report
from archersheet.campaign.fight.attack_setup import Scene
from archersheet.core.combat.volley import Volley
from archersheet.core.model.character import Character


class AttackHost(Protocol):
    """What the attack panel's parts may ask of it."""

    scene: Scene | None
    volley: Volley | None
    report: Report[Character] | None

    def apply(self, label: str, edit: Callable[[Scene], Campaign], merge: str = "") -> None:
        """A step that can be undone. A refusal becomes a notice."""

    def choose(self, label: str, **choices: object) -> None:
        """Change fields of the attacker's `Setup`."""

    def run(self, command: str) -> None: ...
