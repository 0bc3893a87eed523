"""Picks: what they buy, at what price, and what the rules ask first."""

from collections.abc import Iterator

from msgspec.structs import replace

from archersheet.core.base.records import find, put, without
from archersheet.core.base.wording import counted, listed, slug
from archersheet.core.model.character import Offer, with_count, with_entry
from archersheet.core.model.content import base_of, offered
from archersheet.games.lotr.character.model import JoinedOrder, LotrCharacter, RankedSkill, Trait
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, BOWS, REACTIONS, SPREAD_SHOT, Edge, Order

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
        return replace(character, abilities=_toggled(character.abilities, subject, step))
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


def _toggled(names: tuple[str, ...], name: str, step: int) -> tuple[str, ...]:
    return tuple(other for other in names if other != name) + ((name,) if step > 0 else ())


def _moved(character: LotrCharacter, key: str, step: int) -> dict[str, int]:
    """A value that was set by hand moves too, or the pick would buy nothing."""
    return {name: value + (step if name == key else 0) for name, value in character.overrides.items()}


def spread_requirements(book: Book, character: LotrCharacter) -> list[tuple[str, bool]]:
    ranks, needed = character.ranks(BOWS), book.rules["spread_ranks"]
    found = [
        ("the Accurate or Bold edge", bool(character.taken("accurate") or character.taken("bold"))),
        (f"{needed} ranks in Ranged Combat: Bows (now {ranks})", ranks >= needed),
    ]
    if book.rules.setting("spread_shot") == "ability":
        names = [name.strip() for name in book.rules.setting("spread_orders").split(",")]
        is_member = any(
            slug(name) in (order.id, slug(order.name)) for name in names for order in character.orders
        )
        found.append((f"the {listed(names, 'or')} order", is_member))
    return found


def _spread_objection(book: Book, character: LotrCharacter) -> str:
    unmet = [text for text, is_met in spread_requirements(book, character) if not is_met]
    return f"Spread Shot still needs {listed(unmet)}." if unmet else ""


def edge_objection(book: Book, character: LotrCharacter, edge: Edge) -> str:
    if character.taken(edge.id) >= edge.max_picks:
        return f"{edge.name} can be taken only {counted(edge.max_picks, 'time')}."
    if edge.id == "spread-shot":
        return _spread_objection(book, character)
    unmet = [
        f"{key.title()} {least}"
        for key, least in edge.needs_attributes.items()
        if character.attributes.get(key, 0) < least
    ]
    if edge.needs_any_skill and not any(
        base_of(each.id) in edge.needs_any_skill and each.ranks for each in character.skills
    ):
        unmet.append(f"a rank in {listed(map(book.skill_name, edge.needs_any_skill), 'or')}")
    return f"{edge.name} needs {listed(unmet)}." if unmet else ""


def rank_objection(ranks: int, cap: int) -> str:
    return f"Ranks stop at {cap}." if ranks >= cap else ""


def orders_of(book: Book, character: LotrCharacter) -> list[Order]:
    return [book.orders[order.id] for order in character.orders if order.id in book.orders]


_RAISE_PRICES: dict[str, tuple[RuleName, RuleName]] = {
    "attribute": ("price_other_attribute", "price_favoured_attribute"),
    "raised": ("price_other_reaction", "price_favoured_reaction"),
}
_Row = tuple[str, str, str, RuleName, str]  # kind, subject, name, price rule, objection


def _skill_rows(book: Book, character: LotrCharacter, cap: int) -> Iterator[_Row]:
    of_order = {skill for order in orders_of(book, character) for skill in order.skills}
    of_race = book.races[character.race].skills if character.race in book.races else ()
    ranked = {skill.id: skill.ranks for skill in character.skills}
    for skill_id, name in {**book.skill_ids, **{skill.id: skill.name for skill in character.skills}}.items():
        base, ranks = base_of(skill_id), ranked.get(skill_id, 0)
        price: RuleName = (
            "price_order_skill_rank"
            if base in of_order
            else "price_racial_skill_rank"
            if base in of_race
            else "price_other_skill_rank"
        )
        yield (
            "rank",
            skill_id,
            f"{name}, rank {ranks + 1}",
            price,
            rank_objection(ranks, cap),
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
            yield "edge", edge.id, edge.name, "price_edge", edge_objection(book, character, edge)
    abilities = dict.fromkeys((name for order in orders_of(book, character) for name in order.abilities), "")
    if book.rules.setting("spread_shot") == "ability":
        abilities[SPREAD_SHOT] = _spread_objection(book, character)
    for name, objection in abilities.items():
        if name not in character.abilities:
            yield "ability", name, name, "price_order_ability", objection
    for kind, keys in (("attribute", ATTRIBUTES), ("raised", tuple(REACTIONS))):
        for key in keys:
            yield (
                kind,
                key,
                f"{key.title()} +1",
                _RAISE_PRICES[kind][key in character.favoured],
                "",
            )
    yield "raised", "health", "Health +1", "price_health", ""
    yield "count", "courage", "Courage +1", "price_courage", ""
    yield "count", "renown", "Renown +1", "price_renown", ""
    needed = book.rules["elite_advancements"]
    for order in offered(book.orders):
        if not find(character.orders, order.id):
            too_soon = order.elite and character.advancements < needed
            objection = (
                f"An elite order needs {needed} advancements (now {character.advancements})."
                if too_soon
                else ""
            )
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


def may_affect_shooting(book: Book, offer: Purchase) -> bool:
    edge = book.edges.get(offer.key.removeprefix("edge:"))
    return offer.key.startswith(_SHOOTING) or bool(edge and edge.always and "ranged-combat" in edge.bonuses)
