"""What each game's record of a foe has in common."""

from typing import Annotated

from msgspec import Meta

from archersheet.core.base.records import Id
from archersheet.core.model.content import Entry, labelled, refers


class Creature(Entry, frozen=True, kw_only=True):
    """A bestiary's record, from which foes are made."""

    group: Annotated[
        Id, labelled("Group", "Such as undead or animal"), Meta(extra={"names": {"npc": "Person"}})
    ] = ""
    creature_traits: Annotated[tuple[Id, ...], labelled("Traits"), refers("creature_traits")] = ()
    spells: Annotated[tuple[Id, ...], refers("spells")] = ()
