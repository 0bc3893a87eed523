"""The sheet's bases, with this game's character and book."""

from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.content.book import Book
from archersheet.ui.base.subject import Part, Subject

WfrpSubject = Subject[WfrpCharacter, Book]
WfrpPart = Part[WfrpCharacter, Book]
