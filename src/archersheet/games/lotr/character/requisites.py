"""What an edge, an ability or an order asks of a character first."""

from archersheet.core.base.wording import counted, listed, slug
from archersheet.core.model.content import base_of
from archersheet.games.lotr.character.model import LotrCharacter, abilities_of, edges_of
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import BOWS, Ability, Attribute, Earned, Edge, Order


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


def _objection(book: Book, character: LotrCharacter, record: Earned) -> str:
    if record.id == "spread-shot":
        unmet = [text for text, is_met in spread_requirements(book, character) if not is_met]
        return f"Spread Shot still needs {listed(unmet)}." if unmet else ""
    unmet = [
        f"{key.title()} {least}"
        for key, least in record.needs_attributes.items()
        if character.attributes.get(key, 0) < least
    ]
    if (skills := record.needs_any_skill) and not any(
        (base_of(each.id) in skills or each.id in skills) and each.ranks >= record.needs_ranks
        for each in character.skills
    ):
        ranks = counted(record.needs_ranks, "rank") if record.needs_ranks > 1 else "a rank"
        unmet.append(f"{ranks} in {listed(map(book.skill_name, skills), 'or')}")
    if (edges := record.needs_any_edge) and not any(
        edge.id in edges for edge, _ in edges_of(book, character)
    ):
        unmet.append(listed(map(book.name, edges), "or"))
    if record.needs_abilities:
        held = {each.record.id for each in abilities_of(book, character) if each.record}
        unmet += [book.name(each) for each in record.needs_abilities if each not in held]
    if record.needs_any_race and character.race not in record.needs_any_race:
        unmet.append("another race")
    return f"{record.name} needs {listed(unmet)}." if unmet else ""


def edge_objection(book: Book, character: LotrCharacter, edge: Edge) -> str:
    if character.taken(edge.id) >= edge.max_picks:
        return f"{edge.name} can be taken only {counted(edge.max_picks, 'time')}."
    if edge.max_picks == 1 and (ability := book.edge_givers.get(edge.id)) and ability in character.abilities:
        return f"{edge.name} comes with {ability}."
    return _objection(book, character, edge)


def ability_objection(book: Book, character: LotrCharacter, ability: Ability | None) -> str:
    return _objection(book, character, ability) if ability else ""


def order_objection(book: Book, character: LotrCharacter, order: Order) -> str:
    needed = book.rules["elite_advancements"]
    if order.elite and character.advancements < needed:
        return f"An elite order needs {needed} advancements (now {character.advancements})."
    return _objection(book, character, order)


def attribute_objection(book: Book, character: LotrCharacter, key: Attribute) -> str:
    race = book.races.get(character.race)
    cap = book.rules["attribute_cap"] + (race.adjustments.get(key, 0) if race else 0)
    is_capped = character.attributes.get(key, 0) >= cap
    return f"{key.title()} stops at {cap} for this race, for life." if is_capped else ""


def rank_objection(ranks: int, cap: int) -> str:
    return f"Ranks stop at {cap}." if ranks >= cap else ""
