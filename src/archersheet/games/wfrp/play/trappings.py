"""A career's trappings that are ordinary goods."""

from archersheet.core.model.character import Item
from archersheet.games.wfrp.content.book import Book


def as_goods(book: Book, ref: str, quantity: int) -> Item | None:
    """With its encumbrance, and the record that gives its price; None if no table has it."""
    good = book.goods.get(ref) or next((each for each in book.goods.values() if ref in each.also), None)
    return good.item(quantity) if good else None
