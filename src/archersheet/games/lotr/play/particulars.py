"""LotR: languages, loyalties and companions."""

from typing import ClassVar

from archersheet.core.base.wording import counted
from archersheet.core.game.magic import Magic
from archersheet.core.game.particulars import Implied, Particulars, animals
from archersheet.core.model.affairs import Heading
from archersheet.core.model.content import base_of
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book


class LotrParticulars(Particulars[LotrCharacter]):
    headings: ClassVar[dict[Heading, str]] = {
        "language": "Languages",
        "psychology": "Fears, oaths and loyalties",
        "companion": "Companions and animals",
    }

    def __init__(self, book: Book, magic: Magic[LotrCharacter]) -> None:
        self.book, self.magic = book, magic

    def implied(self, character: LotrCharacter, heading: Heading) -> list[Implied]:
        if heading == "language":
            return [
                Implied(each.name.rpartition(": ")[2], counted(each.ranks, "rank"))
                for each in character.skills
                if base_of(each.id) == "language"
            ]
        return animals(self.book.goods, character) if heading == "companion" else []
