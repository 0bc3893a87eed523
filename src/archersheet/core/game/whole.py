"""A game as one campaign plays it: its rules and content, behind one part for each job."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import lru_cache
from typing import TYPE_CHECKING, ClassVar, Self

from archersheet.core.base.wording import spoken
from archersheet.core.combat.planner import Planner
from archersheet.core.game.catalogue import Catalogue
from archersheet.core.game.checks import Checks
from archersheet.core.game.health import Health
from archersheet.core.model.character import Character
from archersheet.core.model.content import Content
from archersheet.core.model.rules import RuleValue, SharedRules

if TYPE_CHECKING:
    from archersheet.core.combat.combat import Combat
    from archersheet.core.game.creation import Creation
    from archersheet.core.game.hazards import Hazards
    from archersheet.core.game.magic import Magic
    from archersheet.core.game.particulars import Particulars
    from archersheet.core.game.presenter import Presenter
    from archersheet.core.game.recovery import Recovery
    from archersheet.core.pasting.reader import Reader


class Game[C: Character](ABC):
    """All that shared code may ask of a game. The parts that are properties are imported on first use."""

    id: ClassVar[str]
    character_type: ClassVar[type[Character]]
    content_type: ClassVar[type[Content]]
    shot_file_type: ClassVar[type]

    rules: SharedRules
    catalogue: Catalogue[C]
    checks: Checks[C]
    health: Health[C]
    planner: Planner[C]

    @abstractmethod
    def __init__(self, house_rules: Mapping[str, RuleValue], content: Content | None = None) -> None: ...

    @property
    @abstractmethod
    def creation(self) -> Creation[C]: ...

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

    @property
    @abstractmethod
    def presenter(self) -> Presenter[C]: ...

    @property
    @abstractmethod
    def combat(self) -> Combat[C]: ...

    @property
    @abstractmethod
    def reader(self) -> Reader: ...

    def name_of(self, key: str) -> str:
        """Of whatever an effect may name."""
        for kind in ("aspects", "conditions", "rolls", "situations", "creature_traits", "weapon_kinds"):
            if record := self.catalogue.records(kind).get(key):
                return record.name
        return spoken(key).lower()

    @classmethod
    @lru_cache(128, typed=True)
    def shared(cls, /, **house_rules: RuleValue) -> Self:
        """With the shipped content alone. The shots of a file that play by the same rules share it."""
        return cls(house_rules)
