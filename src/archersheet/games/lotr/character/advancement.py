"""Picks: what they buy, at what price, and what the rules ask first."""

from collections.abc import Iterator

from msgspec.structs import replace

from archersheet.core.base.records import find, put, without
from archersheet.core.base.wording import counted
from archersheet.core.model.character import Offer, with_count, with_entry
from archersheet.core.model.content import base_of, offered
from archersheet.core.model.effects import Bonus
from archersheet.games.lotr.character import requisites
from archersheet.games.lotr.character.birthright import native_skills
from archersheet.games.lotr.character.model import JoinedOrder, LotrCharacter, RankedSkill, Trait
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, REACTIONS, SPREAD_SHOT, Earned, Order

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
        skill = find(character.skills, skill_id) or RankedSkill(skill_id, book.skill_name(skill_id))
        if kind == "rank":
            skill = replace(skill, ranks=max(0, skill.ranks + step))
        else:
            skill = replace(skill, specialties=_toggled(skill.specialties, specialty, step))
        skills = (
            put(character.skills, skill)
            if skill.ranks or skill.specialties
            else without(character.skills, skill_id)
        )
        return replace(character, skills=tuple(sorted(skills, key=lambda each: each.name)))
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
        return replace(character, favoured=_toggled(character.favoured, subject, step))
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


def _with_ability(book: Book, names: tuple[str, ...], name: str, step: int) -> tuple[str, ...]:
    if step < 0:
        last = max((index for index, each in enumerate(names) if each == name), default=len(names))
        return names[:last] + names[last + 1 :]
    if name not in names:
        return (*names, name)
    record = book.ability(name.partition("(")[0])
    return (*names, name) if record and (record.repeatable or record.times > 1) else names


def _toggled(names: tuple[str, ...], name: str, step: int) -> tuple[str, ...]:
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
_Row = tuple[str, str, str, RuleName, str]  # kind, subject, name, price rule, objection


def _skill_rows(book: Book, character: LotrCharacter, cap: int) -> Iterator[_Row]:
    of_order = {skill for order in orders_of(book, character) for skill in order.skills}
    native = native_skills(book, character)
    ranked = {skill.id: skill.ranks for skill in character.skills}
    for skill_id, name in {**book.skill_ids, **{skill.id: skill.name for skill in character.skills}}.items():
        base, ranks = base_of(skill_id), ranked.get(skill_id, 0)
        price: RuleName = (
            "price_racial_skill_rank"
            if skill_id in native
            else "price_order_skill_rank"
            if base in of_order
            else "price_other_skill_rank"
        )
        yield (
            "rank",
            skill_id,
            f"{name}, rank {ranks + 1}",
            price,
            requisites.rank_objection(ranks, cap),
        )
    for skill in character.skills:
        for specialty in book.specialties(skill.id):
            if specialty not in skill.specialties:
                yield (
                    "specialty",
                    f"{skill.id}/{specialty}",
                    f"{skill.name} ({specialty})",
                    "price_specialty",
                    "",
                )


def _other_rows(book: Book, character: LotrCharacter) -> Iterator[_Row]:
    for edge in offered(book.edges):
        if not edge.flaw and character.taken(edge.id) < edge.max_picks:
            yield "edge", edge.id, edge.name, "price_edge", requisites.edge_objection(book, character, edge)
    names = dict.fromkeys(name for order in orders_of(book, character) for name in order.abilities)
    if book.rules.setting("spread_shot") == "ability":
        names[SPREAD_SHOT] = None
    for name in names:
        record = book.ability(name)
        if name not in character.abilities or (record and record.repeatable):
            objection = requisites.ability_objection(book, character, record)
            yield "ability", name, name, "price_order_ability", objection
    for key in ATTRIBUTES:
        price = _RAISE_PRICES["attribute"][key in character.favoured]
        yield (
            "attribute",
            key,
            f"{key.title()} +1",
            price,
            requisites.attribute_objection(book, character, key),
        )
    for reaction in REACTIONS:
        price = _RAISE_PRICES["raised"][reaction in character.favoured]
        yield "raised", reaction, f"{reaction.title()} +1", price, ""
    yield "raised", "health", "Health +1", "price_health", ""
    yield "count", "courage", "Courage +1", "price_courage", ""
    yield "count", "renown", "Renown +1", "price_renown", ""
    for order in offered(book.orders):
        if not find(character.orders, order.id):
            objection = requisites.order_objection(book, character, order)
            yield "order", order.id, f"Order: {order.name}", "price_new_order", objection


def purchases(book: Book, character: LotrCharacter, *, at_creation: bool = False) -> list[Purchase]:
    cap = book.rules["creation_rank_cap" if at_creation else "rank_cap"]
    picks = character.picks

    def offer(kind: str, subject: str, name: str, price_rule: RuleName, objection: str) -> Purchase:
        price = book.rules[price_rule]
        if not objection and price > picks:
            objection = (
                f"{TOO_DEAR} {counted(price, 'pick')}, and {picks} {'is' if picks == 1 else 'are'} left."
            )
        return Offer(
            f"{kind}:{subject}",
            name,
            price,
            objection,
            lambda _: with_entry(
                granted(book, character, kind, subject), name, picks=-price, kind=kind, subject=subject
            ),
        )

    return [
        offer(*row)
        for rows in (_skill_rows(book, character, cap), _other_rows(book, character))
        for row in rows
    ]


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


def record_of(book: Book, offer: Purchase) -> Earned | None:
    kind, _, subject = offer.key.partition(":")
    return book.edges.get(subject) if kind == "edge" else book.ability(subject) if kind == "ability" else None


def may_affect_shooting(book: Book, offer: Purchase) -> bool:
    record = record_of(book, offer)
    return offer.key.startswith(_SHOOTING) or any(
        isinstance(each, Bonus)
        and not each.when.claimed
        and (base_of(each.to) in ("ranged-combat", "hit", "damage") or each.when.attack == "missile")
        for each in (record.effects if record else ())
    )
