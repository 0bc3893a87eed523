"""Picks: what they buy, at what price, and what the rules ask first."""

from functools import lru_cache
from operator import attrgetter
from typing import cast

from msgspec.structs import replace

from archersheet.core.base.records import find, put, without
from archersheet.core.base.wording import counted
from archersheet.core.chance.dice import Dice
from archersheet.core.model.character import Offer, with_count, with_entry
from archersheet.core.model.content import base_of, offered
from archersheet.core.model.effects import Bonus
from archersheet.games.lotr.character import requisites
from archersheet.games.lotr.character.birthright import native_skills
from archersheet.games.lotr.character.model import JoinedOrder, LotrCharacter, RankedSkill, Trait, edges_of
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import (
    ATTRIBUTES,
    REACTIONS,
    SPREAD_SHOT,
    Attribute,
    Earned,
    Order,
    Reaction,
)

Purchase = Offer[LotrCharacter]
TOO_DEAR = "This costs"
KINDS = {
    "rank": "Skill ranks",
    "specialty": "Specialties",
    "edge": "Edges",
    "ability": "Order abilities",
    "attribute": "Attributes",
    "raised": "Reactions and Health",
    "count": "Courage and Renown",
    "order": "Orders",
}


def granted(book: Book, character: LotrCharacter, kind: str, subject: str, step: int = 1) -> LotrCharacter:
    """Give one thing, or with a step of -1 take it back."""
    if kind in ("rank", "specialty"):
        skill_id, _, specialty = subject.partition("/")
        known = find(character.skills, skill_id)
        skill = known or RankedSkill(skill_id, book.skill_name(skill_id))
        if kind == "rank":
            skill = replace(skill, ranks=max(0, skill.ranks + step))
        else:
            skill = replace(skill, specialties=_toggled(skill.specialties, specialty, step))
        skills = (
            put(character.skills, skill)
            if skill.ranks or skill.specialties
            else without(character.skills, skill_id)
        )
        return replace(character, skills=skills if known else tuple(sorted(skills, key=attrgetter("name"))))
    if kind == "edge":
        picks, edge = character.taken(subject) + step, book.edges.get(subject)
        trait = Trait(subject, edge.name if edge else subject, picks, bool(edge and edge.flaw))
        return replace(
            character,
            traits=put(character.traits, trait) if picks > 0 else without(character.traits, subject),
        )
    if kind == "ability":
        return replace(character, abilities=_with_ability(book, character.abilities, subject, step))
    if kind == "order":
        joined = put(character.orders, JoinedOrder(subject, book.orders[subject].name)) if step > 0 else None
        return replace(character, orders=joined or without(character.orders, subject))
    if kind == "favoured":
        name = cast("Attribute | Reaction", subject)  # checked with the rest of the edit
        return replace(character, favoured=_toggled(character.favoured, name, step))
    if kind == "raised":
        return replace(
            character,
            raised=with_count(character.raised, subject, step),
            overrides=_moved(character, subject, step),
        )
    if kind == "count" and subject in ("courage", "renown", "advancements"):
        return replace(character, **{subject: max(0, getattr(character, subject) + step)})
    for attribute in ATTRIBUTES if kind == "attribute" else ():
        if attribute == subject:
            return replace(character, attributes=with_count(character.attributes, attribute, step))
    return character


def held(character: LotrCharacter, key: str) -> int:
    """How many of this the character has. Of what only raises a number, how many were bought."""
    kind, _, subject = key.partition(":")
    if kind == "rank":
        return character.ranks(subject)
    if kind == "edge":
        return character.taken(subject)
    if kind == "ability":
        return character.abilities.count(subject)
    if kind == "favoured":
        return int(subject in character.favoured)
    return sum((entry.kind, entry.subject) == (kind, subject) for entry in character.ledger)


def _with_ability(book: Book, names: tuple[str, ...], name: str, step: int) -> tuple[str, ...]:
    if step < 0:
        last = max((index for index, each in enumerate(names) if each == name), default=len(names))
        return names[:last] + names[last + 1 :]
    if name not in names:
        return (*names, name)
    record = book.ability(name.partition("(")[0])
    return (*names, name) if record and (record.repeatable or record.times > 1) else names


def _toggled[N: str](names: tuple[N, ...], name: N, step: int) -> tuple[N, ...]:
    return tuple(other for other in names if other != name) + ((name,) if step > 0 else ())


def _moved(character: LotrCharacter, key: str, step: int) -> dict[str, int]:
    """A value that was set by hand moves too, or the pick would buy nothing."""
    return {name: value + (step if name == key else 0) for name, value in character.overrides.items()}


def orders_of(book: Book, character: LotrCharacter) -> list[Order]:
    return [book.orders[order.id] for order in character.orders if order.id in book.orders]


_RAISE_PRICES: dict[str, tuple[RuleName, RuleName]] = {
    "attribute": ("price_other_attribute", "price_favoured_attribute"),
    "raised": ("price_other_reaction", "price_favoured_reaction"),
}
_PLAIN: dict[str, tuple[str, RuleName]] = {
    "raised:health": ("Health +1", "price_health"),
    "count:courage": ("Courage +1", "price_courage"),
    "count:renown": ("Renown +1", "price_renown"),
}
_RAISES = (*(f"attribute:{key}" for key in ATTRIBUTES), *(f"raised:{key}" for key in REACTIONS), *_PLAIN)


@lru_cache(8)
def _usual_keys(book: Book) -> tuple[dict[str, None], dict[str, None]]:
    edges = (f"edge:{edge.id}" for edge in offered(book.edges) if not edge.flaw)
    return dict.fromkeys(f"rank:{key}" for key in book.skill_ids), dict.fromkeys(edges)


def on_offer(book: Book, character: LotrCharacter) -> list[str]:
    """The key of everything that picks could buy, allowed or not."""
    ranks, edges = _usual_keys(book)
    spent = {
        f"edge:{edge.id}"
        for edge, _ in edges_of(book, character)
        if character.taken(edge.id) >= edge.max_picks
    }
    abilities = dict.fromkeys(name for order in orders_of(book, character) for name in order.abilities)
    if book.rules.setting("spread_shot") == "ability":
        abilities[SPREAD_SHOT] = None
    joined = {order.id for order in character.orders}
    return [
        *(ranks | {f"rank:{skill.id}": None for skill in character.skills}),
        *(
            f"specialty:{skill.id}/{name}"
            for skill in character.skills
            for name in book.specialties(skill.id)
            if name not in skill.specialties
        ),
        *(key for key in edges if key not in spent),
        *(
            f"ability:{name}"
            for name in abilities
            if name not in character.abilities or ((record := book.ability(name)) and record.repeatable)
        ),
        *_RAISES,
        *(f"order:{order.id}" for order in offered(book.orders) if order.id not in joined),
    ]


def _rank_price(book: Book, character: LotrCharacter, skill_id: str) -> RuleName:
    if skill_id in native_skills(book, character):
        return "price_racial_skill_rank"
    is_of_order = any(base_of(skill_id) in order.skills for order in orders_of(book, character))
    return "price_order_skill_rank" if is_of_order else "price_other_skill_rank"


def terms(
    book: Book, character: LotrCharacter, key: str, *, at_creation: bool = False
) -> tuple[str, RuleName, str]:
    """Its name, the rule that prices it, and the objection."""
    kind, _, subject = key.partition(":")
    if key in _PLAIN:
        return *_PLAIN[key], ""
    if kind in ("rank", "specialty"):
        skill_id, _, specialty = subject.partition("/")
        skill = find(character.skills, skill_id) or RankedSkill(skill_id, book.skill_name(skill_id))
        if specialty:
            return f"{skill.name} ({specialty})", "price_specialty", ""
        cap = book.rules["creation_rank_cap" if at_creation else "rank_cap"]
        objection = requisites.rank_objection(skill.ranks, cap)
        return f"{skill.name}, rank {skill.ranks + 1}", _rank_price(book, character, skill_id), objection
    if kind == "edge":
        edge = book.edges[subject]
        return edge.name, "price_edge", requisites.edge_objection(book, character, edge)
    if kind == "ability":
        return (
            subject,
            "price_order_ability",
            requisites.ability_objection(book, character, book.ability(subject)),
        )
    if kind == "order":
        order = book.orders[subject]
        return f"Order: {order.name}", "price_new_order", requisites.order_objection(book, character, order)
    objection = requisites.attribute_objection(book, character, subject) if subject in ATTRIBUTES else ""
    return f"{subject.title()} +1", _RAISE_PRICES[kind][subject in character.favoured], objection


def purchase(book: Book, character: LotrCharacter, key: str, *, at_creation: bool = False) -> Purchase:
    name, rule, objection = terms(book, character, key, at_creation=at_creation)
    (kind, _, subject), price, picks = key.partition(":"), book.rules[rule], character.picks
    if not objection and price > picks:
        objection = f"{TOO_DEAR} {counted(price, 'pick')}, and {picks} {'is' if picks == 1 else 'are'} left."

    def take(_: Dice) -> LotrCharacter:
        return with_entry(
            granted(book, character, kind, subject), name, picks=-price, kind=kind, subject=subject
        )

    return Offer(key, name, price, objection, take)


def purchases(book: Book, character: LotrCharacter) -> list[Purchase]:
    return [purchase(book, character, key) for key in on_offer(book, character)]


def advancement(book: Book, character: LotrCharacter) -> Purchase:
    price, name = book.rules["advancement_xp"], f"Advancement {character.advancements + 1}"
    objection = (
        f"An advancement costs {price} XP, and {character.title} has {character.xp}."
        if character.xp < price
        else ""
    )
    advanced = granted(book, character, "count", "advancements")
    picks = book.rules["advancement_picks"]
    return Offer(
        "count:advancements",
        name,
        price,
        objection,
        lambda _: with_entry(advanced, name, xp=-price, picks=picks, kind="count", subject="advancements"),
    )


_SHOOTING = (
    "rank:ranged-combat",
    "specialty:ranged-combat",
    "attribute:nimbleness",
    "edge:quick-draw",
    "edge:spread-shot",
    f"ability:{SPREAD_SHOT}",
)


def record_of(book: Book, key: str) -> Earned | None:
    kind, _, subject = key.partition(":")
    return book.edges.get(subject) if kind == "edge" else book.ability(subject) if kind == "ability" else None


def may_affect_shooting(book: Book, offer: Purchase) -> bool:
    record = record_of(book, offer.key)
    return offer.key.startswith(_SHOOTING) or any(
        isinstance(each, Bonus)
        and not each.when.claimed
        and (base_of(each.to) in ("ranged-combat", "hit", "damage") or each.when.attack == "missile")
        for each in (record.effects if record else ())
    )
