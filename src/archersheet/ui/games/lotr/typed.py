"""The sheet's bases, with this game's character and book."""

from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.content.book import Book
from archersheet.ui.base.subject import Part, Subject

LotrSubject = Subject[LotrCharacter, Book]
LotrPart = Part[LotrCharacter, Book]
