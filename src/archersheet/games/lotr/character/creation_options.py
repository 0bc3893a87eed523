"""The lists that LotR's creation offers."""

from collections.abc import Collection, Sequence
from functools import lru_cache

from archersheet.core.base.memo import remembered
from archersheet.core.base.wording import counted
from archersheet.core.model.content import base_of, offered
from archersheet.core.model.effect_words import gist_of
from archersheet.core.model.interview import Option, Options
from archersheet.games.lotr.character.advancement import purchase
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.requisites import edge_objection, rank_objection
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import BOWS, Package

# Left to chance, a character would not shoot a bow and would speak any tongue but their own.
_HEAVIEST = 8
EDGE_WEIGHT = 2


@remembered
def package_option(book: Book, package: Package) -> Option:
    ranks = ", ".join(f"{book.skill_name(skill)} {ranks}" for skill, ranks in package.skills.items())
    return Option(
        package.id, package.name, ranks + (" (a best guess)" if package.basis == "repaired" else "")
    )


@lru_cache(128)
def skills_among(book: Book, bases: tuple[str, ...]) -> list[str]:
    return [f"rank:{skill}" for skill in book.skill_ids if base_of(skill) in bases]


@lru_cache(128)
def edges_among(book: Book, ids: tuple[str, ...] | None, *, flaws: bool) -> list[str]:
    edges = (edge for edge in offered(book.edges) if edge.flaw == flaws)
    return [f"edge:{edge.id}" for edge in edges if ids is None or edge.id in ids]


@lru_cache(2048)
def _rank_option(
    skill: str, name: str, ranks: int, cap: int, limit_reached: int | None, is_native: bool
) -> Option:
    """Kept, because each of some fifty picks offers nearly the same list again."""
    too_many = "" if limit_reached is None else f"At most {limit_reached} of these picks go to one skill."
    weight = 0 if base_of(skill) == "language" else min(1 + 3 * ranks, _HEAVIEST)
    return Option(
        f"rank:{skill}",
        name,
        ", ".join(["native"] * is_native + [counted(ranks, "rank")] * bool(ranks)),
        rank_objection(ranks, cap) or too_many,
        weight=_HEAVIEST if is_native or skill == BOWS else weight,
    )


def free_pick(book: Book, made: LotrCharacter, key: str) -> Option:
    offer = purchase(book, made, key, at_creation=True)
    return Option(
        key,
        offer.name,
        counted(offer.price, "pick"),
        offer.objection,
        weight=int(not key.startswith("order:")),
    )


def ranks_and_edges(
    book: Book, made: LotrCharacter, native: Collection[str], keys: Sequence[str], full: Collection[str]
) -> Options:
    """No more of these picks may go to a skill that is `full`."""
    cap, most = book.rules["creation_rank_cap"], book.rules["order_picks_per_skill"]
    ranks = {skill.id: skill.ranks for skill in made.skills}

    def option(key: str) -> Option:
        kind, _, which = key.partition(":")
        if kind == "edge":
            edge = book.edges[which]
            return Option(key, edge.name, gist_of(edge), edge_objection(book, made, edge), weight=EDGE_WEIGHT)
        limit = most if key in full else None
        return _rank_option(which, book.skill_ids[which], ranks.get(which, 0), cap, limit, which in native)

    return Options(keys, option, _HEAVIEST)
