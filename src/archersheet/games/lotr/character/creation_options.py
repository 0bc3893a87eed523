"""The lists that LotR's creation offers."""

from collections import Counter
from functools import lru_cache

from archersheet.core.base.memo import remembered
from archersheet.core.base.wording import signed
from archersheet.core.model.content import base_of, offered
from archersheet.core.model.interview import Option
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, Attribute, Order, Package, Race

NONE = "none"
EDGE_WEIGHT = 20
_PICKED_SCORES: tuple[RuleName, ...] = (
    "picked_score_1", "picked_score_2", "picked_score_3",
    "picked_score_4", "picked_score_5", "picked_score_6",
)  # fmt: skip


def first_orders(book: Book) -> list[Order]:
    return [order for order in offered(book.orders) if not order.elite]


@lru_cache(8)
def races(book: Book) -> list[Option]:
    return [
        Option(
            race.id,
            race.name,
            ", ".join(f"{key.title()} {signed(by)}" for key, by in race.adjustments.items()),
        )
        for race in book.races.values()
    ]


def orders(book: Book) -> list[Option]:
    return [Option(order.id, order.name, order.gist) for order in first_orders(book)]


@remembered
def package_option(book: Book, package: Package) -> Option:
    ranks = ", ".join(f"{book.skill_name(skill)} {ranks}" for skill, ranks in package.skills.items())
    return Option(package.id, package.name, ranks)


@remembered
def flaws(book: Book, race: Race) -> list[Option]:
    records = [edge for edge in offered(book.edges) if edge.flaw and edge.id in race.flaws]
    return [
        Option(NONE, "None", "A flaw gives one more racial edge.", weight=len(records)),
        *(Option(f"edge:{edge.id}", edge.name, book.explained(edge)) for edge in records),
    ]


def picked_scores(book: Book) -> list[int]:
    return sorted(map(book.rules.__getitem__, _PICKED_SCORES), reverse=True)


def methods(book: Book) -> list[Option]:
    scores, rules = ", ".join(map(str, picked_scores(book))), book.rules
    return [
        Option("picks", "By picks", f"{scores}, and {rules['attribute_points']} points to add"),
        Option("dice", "By dice", f"2d6, {rules['rolled_scores']} times; the best six are kept"),
    ]


def most_used(book: Book, order: Order) -> list[Attribute]:
    """The attributes, by how many ranks the order's packages put on them. Everyone needs Vitality."""
    uses: Counter[Attribute] = Counter()
    for package in order.packages:
        for key, ranks in package.skills.items():
            if skill := book.skill(key):
                uses[skill.attribute] += ranks
    first, second, *rest = sorted(
        (key for key in ATTRIBUTES if key != "vitality"), key=lambda key: -uses[key]
    )
    return [first, second, "vitality", *rest]


@lru_cache(128)
def skills_among(book: Book, bases: tuple[str, ...]) -> list[str]:
    return [f"rank:{skill}" for skill in book.skill_ids if base_of(skill) in bases]


@lru_cache(128)
def edges_among(book: Book, ids: tuple[str, ...] | None) -> list[str]:
    edges = (edge for edge in offered(book.edges) if not edge.flaw)
    return [f"edge:{edge.id}" for edge in edges if ids is None or edge.id in ids]


@lru_cache(16)
def gear(book: Book, has_bow: bool) -> dict[str, tuple[list[Option], str]]:
    """By question, its options and the usual one. Whether a hero shoots is left open."""
    missiles = [
        Option(each.id, each.name, each.damage, weight=int(has_bow and each.group == "bows"))
        for each in offered(book.missile_weapons)
    ]
    melee = [Option(each.id, each.name, each.damage) for each in offered(book.melee_weapons)]
    armour = [
        Option(each.id, each.name, f"absorbs {each.absorbs}", weight=int(each.id == "leather"))
        for each in offered(book.armour)
        if not each.shield
    ]
    shields = [
        Option(each.id, each.name, signed(each.shield), weight=0)
        for each in offered(book.armour)
        if each.shield
    ]
    lists = {
        "Missile weapon": (missiles, ""),
        "Melee weapon": (melee, "longsword"),
        "Armour": (armour, "leather"),
        "Shield": (shields, NONE),
    }
    return {
        name: ([*options, Option(NONE, "None", weight=int(not any(each.weight for each in options)))], usual)
        for name, (options, usual) in lists.items()
    }
