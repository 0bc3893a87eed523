"""What shared code may ask of a game about the evening around the fights."""

from abc import ABC, abstractmethod

from archersheet.core.game.hazards import Hazards
from archersheet.core.game.magic import Magic
from archersheet.core.game.particulars import Particulars
from archersheet.core.game.recovery import Recovery
from archersheet.core.model.character import Character


class Play[C: Character](ABC):
    """Each part is imported when first wanted, which keeps start-up short."""

    @property
    @abstractmethod
    def magic(self) -> Magic[C]: ...

    @property
    @abstractmethod
    def particulars(self) -> Particulars[C]: ...

    @property
    @abstractmethod
    def recovery(self) -> Recovery[C]: ...

    @property
    @abstractmethod
    def hazards(self) -> Hazards[C]: ...
