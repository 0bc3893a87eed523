"""Spells."""

from typing import Annotated

from msgspec.structs import replace

from archersheet.core.base.records import Id, Name, Reach, Score
from archersheet.core.model.character import Character
from archersheet.core.model.content import labelled, refers
from archersheet.core.model.effects import Feature

SPELL = "spell"  # the kind of a purchase in the XP ledger


class Spell(Feature, frozen=True, kw_only=True):
    """Its Harm, Heal and Inflict effects fall on each target that does not resist."""

    school: Annotated[Name, labelled("Kind of magic", "Such as petty or battle")] = ""
    level: Score = 0
    cost: Score = 0  # each game names it, in its forms.json
    picks: Annotated[Score, labelled("Cost in picks")] = 0
    casting_time: Annotated[Name, labelled("Casting time", "Such as 1 action or 1 minute")] = ""
    requisite: Annotated[Id, labelled("Needs this spell first"), refers("spells")] = ""
    yards: Annotated[Reach | None, labelled("Range in yards")] = None
    reach: Annotated[Name, labelled("Range in words", "Such as self, touch or sight")] = ""
    duration: Name = ""
    ingredient: Name = ""
    resisted_by: Annotated[Id, labelled("A target resists with"), refers("rolls")] = ""

    @property
    def range_text(self) -> str:
        return f"{self.yards} yard{'s' * (self.yards > 1)}" if self.yards else self.reach


def forgetting[C: Character](character: C, spell_id: str) -> C:
    known = tuple(each for each in character.affairs.spells if each != spell_id)
    return replace(character, affairs=replace(character.affairs, spells=known))
