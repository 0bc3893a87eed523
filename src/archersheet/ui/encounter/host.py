"""What the parts of the encounter page may ask of it."""

from collections.abc import Callable, Sequence
from typing import Protocol

from PySide6.QtWidgets import QWidget

from archersheet.campaign.document import Campaign
from archersheet.campaign.fight.stage import Stage
from archersheet.campaign.fight.table import Table
from archersheet.campaign.fight.turns import Intent
from archersheet.ui.base.session import Session


class FightHost(Protocol):
    """What the encounter page's parts may ask of it."""

    session: Session
    table: Table
    stage: Stage
    selected: list[str]
    is_as_players: bool

    @property
    def encounter_id(self) -> str: ...

    @property
    def acting_id(self) -> str: ...

    def window(self) -> QWidget: ...

    def run(self, command: str) -> None: ...

    def edit(self, label: str, edit: Callable[[Campaign], Campaign]) -> None: ...

    def change(self, label: str, **fields: object) -> None:
        """Of the encounter itself."""

    def see_as_players(self, is_on: bool) -> None: ...

    def act(self, label: str, intent: Intent, ids: Sequence[str] = ()) -> None: ...

    def act_out_of_turn(self, combatant_id: str, *, free_blow: bool = False) -> None: ...
