"""Tests of a characteristic or skill, and the Construction test that fletching takes."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Check, Line, total
from archersheet.core.model.character import with_item, with_items
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, score, skills_in_play
from archersheet.games.wfrp.combat.weapons import new_items
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic


def _lines(book: Book, character: WfrpCharacter, key: Characteristic, modifier: int) -> list[Line]:
    name, value = CHARACTERISTICS[key][1], score(character, key)
    if key in ("s", "t"):
        factor = book.rules["small_score_factor"]
        name, value = f"{name} × {factor}", value * factor
    return [Line(name, value, "chance")] + ([Line("Modifier", modifier, "chance")] if modifier else [])


def check(
    book: Book, character: WfrpCharacter, key: Characteristic, modifier: int, skill: KnownSkill | None = None
) -> Check:
    lines = _lines(book, character, key, modifier)
    if skill and skill.test_bonus:
        lines.append(Line(skill.name, skill.test_bonus, "chance"))
    needs = total(lines, "chance")

    def roll(dice: Dice) -> str:
        rolled = dice.roll(100, "for the test")
        return (
            f"{'Passed' if rolled <= needs else 'Failed'} by {abs(needs - rolled)}: "
            f"rolled {rolled:02} against {needs}"
        )

    return Check(tuple(lines), max(0, min(needs, 100)) / 100, f"d100 ≤ {needs}", roll)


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


def fletching_check(book: Book, character: WfrpCharacter, modifier: int) -> Check:
    is_able = "fletching" in skills_in_play(book, character)
    return check(book, character, "dex", modifier)._replace(
        objection="" if is_able else "This needs the skill Fletching."
    )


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
    book: Book, character: WfrpCharacter, product: Product, count: int, modifier: int, dice: Dice
) -> tuple[WfrpCharacter, str]:
    needs = total(_lines(book, character, "dex", modifier), "chance")
    rolled = dice.roll(100, "for the Construction test")
    grade, breaks = quality(book, needs - rolled), max(0, min(100, rolled - needs))
    story = (
        f"{grade.title()} work{f', {breaks}% to break' if breaks else ''}: rolled {rolled:02} against {needs}"
    )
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
