"""Spending XP on advances, skills and careers, and taking a purchase back."""

from collections.abc import Callable

from msgspec.structs import replace

from archersheet.core.base.records import find
from archersheet.core.base.wording import counted, listed, signed
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import LedgerEntry, Offer, with_count, with_entry
from archersheet.games.wfrp.character.careers import Post, change_cost, exit_terms, grant_name, present_post
from archersheet.games.wfrp.character.model import WfrpCharacter, lasting, learn, without_skill
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, SMALL_SCORES, Characteristic

Purchase = Offer[WfrpCharacter]


def step_of(book: Book, key: Characteristic) -> int:
    return book.rules["small_advance" if key in SMALL_SCORES else "large_advance"]


def with_advance(character: WfrpCharacter, key: Characteristic, points: int) -> WfrpCharacter:
    """A value that was set by hand moves too, or the advance would buy nothing."""
    overrides = character.overrides
    if key in overrides:
        overrides = {**overrides, key: max(0, overrides[key] + points)}
    return replace(character, advances=with_count(character.advances, key, points), overrides=overrides)


def _offer(
    character: WfrpCharacter,
    kind: str,
    subject: str,
    name: str,
    price: int,
    objection: str,
    give: Callable[[Dice], WfrpCharacter],
) -> Purchase:
    if not objection and character.xp < price:
        objection = f"This costs {price} XP, and {character.title} has {character.xp}."

    def take(dice: Dice) -> WfrpCharacter:
        return with_entry(give(dice), name, xp=-price, kind=kind, subject=subject)

    return Offer(f"{kind}:{subject}", name, price, objection, take)


def advance(book: Book, character: WfrpCharacter, key: Characteristic) -> Purchase:
    points, name = step_of(book, key), CHARACTERISTICS[key][1]
    ceiling, bought = character.scheme.get(key, 0), character.advances.get(key, 0)
    objection = ""
    if bought + points > ceiling:
        objection = (
            f"The scheme allows {signed(ceiling)} {name} in all, and {signed(bought)} is already bought."
        )
    return _offer(
        character,
        "advance",
        f"{key}:{points}",
        f"{name} {signed(points)}",
        book.rules["advance_xp"],
        objection,
        lambda _: with_advance(character, key, points),
    )


def skill(book: Book, character: WfrpCharacter, skill_id: str) -> Purchase:
    price, objection = book.rules["skill_xp"], ""
    source = character.careers[-1].name if character.careers else "bought"
    if skill_id == "spread-shot":
        price, source = book.rules["spread_xp"], "house rule"
        if (
            not find(character.skills, "accurate-fire")
            or lasting(character, "bs").value < book.rules["spread_bs"]
        ):
            objection = f"Spread Shot needs Accurate Fire and BS {book.rules['spread_bs']}."
    record, post = book.skill(skill_id), present_post(book, character)
    grants = post.skills(book) if post else ()
    if (
        record
        and record.inborn
        and not any(skill_id in each.one_of and each.chance == 100 for each in grants)
    ):
        objection = f"{record.name} is inborn: whoever missed the roll for it cannot learn it."
    name = book.skill_name(skill_id) + (", again" if find(character.skills, skill_id) else "")
    return _offer(
        character,
        "skill",
        skill_id,
        name,
        price,
        objection,
        lambda dice: learn(book, character, skill_id, source, dice),
    )


def skills_on_offer(book: Book, character: WfrpCharacter) -> dict[tuple[str, ...], list[Purchase]]:
    """By each line of the career that is still open; it has several offers where the line is a choice."""
    post = present_post(book, character)
    lines = [grant.one_of for grant in post.skills(book)] if post else []
    if book.in_play("spread-shot") and character.careers:
        lines.append(("spread-shot",))
    known = {
        each.id for each in character.skills if not ((record := book.skill(each.id)) and record.repeatable)
    }
    offers = {line: [skill(book, character, each) for each in line if each not in known] for line in lines}
    return {line: each for line, each in offers.items() if each}


def _unfinished(book: Book, character: WfrpCharacter, origin: Post, goal: Post) -> str:
    """A caster moves up only with all of the present level's advances and skills, and some of its spells."""
    level = book.casting_level(origin.career.id)
    if not level or (book.casting_level(goal.career.id) or 0) <= level:
        return ""
    lacks = opened_by(book, character, origin) + [
        grant_name(book, grant)
        for grant in origin.skills(book)
        if grant.chance == 100 and not any(find(character.skills, each) for each in grant.one_of)
    ]
    known = sum(book.spells[each].level == level for each in character.affairs.spells if each in book.spells)
    if (short := book.rules["spells_to_move_up"] - known) > 0:
        lacks.append(f"{counted(short, 'spell')} of level {level}")
    return f"Level {level} must be finished first. It still lacks {listed(lacks)}." if lacks else ""


def career(book: Book, character: WfrpCharacter, goal: Post) -> Purchase:
    origin = present_post(book, character)
    price = change_cost(book, character, origin, character.own_class, goal)
    objection = ""
    if price is None:
        terms = exit_terms(book, origin.career, goal.career.id) if origin else ""
        objection = (
            f"This exit is {terms}." if terms else "An advanced career is entered only by a listed exit."
        )
        if origin and origin.key == goal.key:
            objection = "This is the present career."
    elif origin:
        objection = _unfinished(book, character, origin, goal)
    return _offer(
        character,
        "career",
        goal.career.id,
        f"Career: {goal.name}",
        book.rules["career_xp"] if price is None else price,
        objection,
        lambda _: replace(character, careers=(*character.careers, goal.step)),
    )


def opened_by(book: Book, character: WfrpCharacter, goal: Post) -> list[str]:
    """The advances that a career would newly put within reach."""
    room = {key: points - character.advances.get(key, 0) for key, points in goal.career.scheme.items()}
    return [
        f"{CHARACTERISTICS[key][0]} {signed(points)}"
        for key, points in room.items()
        if points >= step_of(book, key)
    ]


def take_back(character: WfrpCharacter, entry: LedgerEntry) -> WfrpCharacter:
    if entry.kind == "advance":
        name, _, points = entry.subject.partition(":")
        for key in CHARACTERISTICS:
            if key == name and points.isdecimal():
                return with_advance(character, key, -min(int(points), character.advances.get(key, 0)))
    if entry.kind == "skill":
        return without_skill(character, entry.subject)
    if entry.kind == "career":
        taken = [index for index, step in enumerate(character.careers) if step.id == entry.subject]
        if taken:
            return replace(
                character, careers=character.careers[: taken[-1]] + character.careers[taken[-1] + 1 :]
            )
    return character


_SHOOTING = (
    "advance:bs:",
    "advance:s:",
    "advance:ws:",
    "skill:marksmanship",
    "skill:accurate-fire",
    "skill:rapid-fire",
    "skill:spread-shot",
    "skill:specialist-weapon",
)


def may_affect_shooting(book: Book, offer: Purchase) -> bool:
    record = book.skill(offer.key.removeprefix("skill:"))
    return offer.key.startswith(_SHOOTING) or bool(record and {"s", "bs"} & record.bonuses.keys())
