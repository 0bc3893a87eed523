"""What comes of a fletcher's Construct test."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find
from archersheet.core.model.character import with_item, with_items
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.combat.weapons import new_items
from archersheet.games.wfrp.content.book import Book


class Product(NamedTuple):
    kind: Literal["bow", "string", "arrows"]
    subject: str  # a record's id, or for a string the bow's item
    name: str


def products(book: Book, character: WfrpCharacter) -> list[Product]:
    bows = {key: bow for key, bow in book.missile_weapons.items() if bow.family == "bow" and not bow.retired}
    arrows = dict.fromkeys(bow.ammunition for bow in bows.values() if bow.ammunition in book.supplies)
    return [
        *(Product("arrows", ref, f"{book.supplies[ref].name}s") for ref in arrows),
        *(
            Product("string", item.id, f"A string for {item.label}")
            for item in character.items
            if item.ref in bows
        ),
        *(Product("bow", bow.id, bow.name) for bow in bows.values()),
    ]


def quality(book: Book, margin: int) -> str:
    if margin < 0:
        return "poor"
    return (
        "excellent"
        if margin >= book.rules["excellent_from"]
        else "good"
        if margin >= book.rules["good_from"]
        else "serviceable"
    )


def fletch(
    book: Book, character: WfrpCharacter, product: Product, count: int, margin: int
) -> tuple[WfrpCharacter, str]:
    grade, breaks = quality(book, margin), max(0, min(100, -margin))
    story = f"{grade.title()} work{f', {breaks}% to break' if breaks else ''}"
    if product.kind == "string":
        bow = find(character.items, product.subject)
        if bow is None:
            raise Refusal("That bow is gone.")
        strung = replace(
            bow,
            string_break_chance=breaks,
            string_quality=grade,
            broken="weapon" if bow.broken == "weapon" else "",
        )
        return with_item(character, strung), story
    made = new_items(book, product.subject, count if product.kind == "arrows" else 1, supplied=False)
    return with_items(character, [replace(item, quality=grade, break_chance=breaks) for item in made]), story
