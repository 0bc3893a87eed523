"""The small headings of a paper sheet."""

from msgspec.structs import replace

from archersheet.core.base.records import put, without
from archersheet.core.model.affairs import Particular
from archersheet.core.model.character import Character


def with_particular[C: Character](character: C, line: Particular) -> C:
    return replace(
        character, affairs=replace(character.affairs, particulars=put(character.affairs.particulars, line))
    )


def without_particular[C: Character](character: C, line_id: str) -> C:
    lines = without(character.affairs.particulars, line_id)
    return replace(character, affairs=replace(character.affairs, particulars=lines))
