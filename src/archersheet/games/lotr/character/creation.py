"""Making a LotR character, step by step."""

from collections import Counter
from collections.abc import Callable, Collection, Sequence
from functools import partial
from random import Random

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, new_id
from archersheet.core.base.wording import counted, signed
from archersheet.core.chance.dice import Dice
from archersheet.core.game.catalogue import Catalogue
from archersheet.core.game.creation import Creation
from archersheet.core.model.character import LedgerEntry, with_entry, with_items
from archersheet.core.model.content import Entry, base_of, offered
from archersheet.core.model.effect_words import gist_of
from archersheet.core.model.interview import Asking, Option, Options, Question, ask_total
from archersheet.games.lotr.character import advancement
from archersheet.games.lotr.character.advancement import granted, on_offer, purchase
from archersheet.games.lotr.character.birthright import missing_abilities, native_skills, ways_to_take
from archersheet.games.lotr.character.creation_options import (
    EDGE_WEIGHT,
    edges_among,
    free_pick,
    package_option,
    ranks_and_edges,
    skills_among,
)
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.requisites import ability_objection
from archersheet.games.lotr.combat.weapons import new_items
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, BOWS, REACTIONS, Attribute, Order, Package, Race

_PICKED_SCORES: tuple[RuleName, ...] = (
    "picked_score_1", "picked_score_2", "picked_score_3",
    "picked_score_4", "picked_score_5", "picked_score_6",
)  # fmt: skip
STEPS = ("Race", "Attributes", "Favoured", "Background", "Languages and lore", "Order", "Free picks", "Gear")
_NONE = "none"


def first_orders(book: Book) -> list[Order]:
    return [order for order in offered(book.orders) if not order.elite]


def wishes(book: Book, race: str, order: str) -> dict[str, str]:
    if order and book.orders[order] not in first_orders(book):
        raise Refusal(f"{book.orders[order].name} is not a first order.")
    return {"race": race, "career": order}


class _Script:
    def __init__(self, book: Book) -> None:
        self.book, self.rules = book, book.rules
        self.made = LotrCharacter(id=new_id(), name="")
        self.step = ""
        self.native: tuple[str, ...] = ()

    def script(self) -> Asking[LotrCharacter]:
        self.step = "Race"
        options = [
            Option(
                race.id,
                race.name,
                ", ".join(f"{key.title()} {signed(by)}" for key, by in race.adjustments.items()),
            )
            for race in self.book.races.values()
        ]
        race = self.book.races[(yield from self._ask("Which race?", options, key="race"))]
        self.made = replace(self.made, race=race.id, courage=race.courage)
        yield from self._attributes(race)
        yield from self._favoured()
        yield from self._background(race)
        yield from self._languages()
        order = yield from self._order()
        yield from self._free_picks()
        yield from self._gear()
        return replace(self.made, name=f"{race.name} {order.name}")

    def _ask(self, prompt: str, options: Sequence[Option], status: str = "", key: str = "") -> Asking[str]:
        if len(options) == 1 and not options[0].objection:
            return options[0].id
        return (yield Question(self.step, prompt, options, self.made, None, status, key)).option.id

    def _grant(self, choice: str) -> None:
        kind, _, subject = choice.partition(":")
        self.made = granted(self.book, self.made, kind, subject)

    def _picks(
        self,
        prompt: str,
        count: int,
        options: Callable[[], Sequence[Option]],
        taken: Counter[str] | None = None,
    ) -> Asking[None]:
        for left in range(count, 0, -1):
            if not (choices := options()):
                return
            choice = yield from self._ask(prompt, choices, f"{counted(left, 'pick')} left")
            self._grant(choice)
            if taken is not None:
                taken[choice] += 1

    def _attributes(self, race: Race) -> Asking[None]:
        self.step = "Attributes"
        points, cap = self.rules["attribute_points"], self.rules["attribute_cap"]
        rolled = self.rules["rolled_scores"]
        scores = sorted(map(self.rules.__getitem__, _PICKED_SCORES), reverse=True)
        methods = [
            Option("dice", "By dice", f"2d6, {rolled} times; the best six are kept"),
            Option("picks", "By picks", f"{', '.join(map(str, scores))}, and {points} points to add"),
        ]
        if (yield from self._ask("How are the attributes made?", methods)) == "dice":
            scores, points = [], 0
            for count in range(1, rolled + 1):
                status = f"So far: {', '.join(map(str, scores))}" if scores else ""
                scores.append(
                    (yield from ask_total(self.step, f"Score {count} of {rolled}", "2d6", self.made, status))
                )
            scores = sorted((min(score, cap) for score in scores), reverse=True)[: len(ATTRIBUTES)]
        bare: dict[Attribute, int] = {}

        def settle(attribute: Attribute, score: int) -> None:
            bare[attribute] = score
            adjusted = max(0, score + race.adjustments.get(attribute, 0))
            self.made = replace(self.made, attributes={**self.made.attributes, attribute: adjusted})

        def detail(attribute: Attribute) -> str:
            return f"{signed(race.adjustments[attribute])} for race" if attribute in race.adjustments else ""

        by_id = {str(attribute): attribute for attribute in ATTRIBUTES}
        for place, score in enumerate(scores):
            options = [Option(each, each.title(), detail(each)) for each in ATTRIBUTES if each not in bare]
            status = f"To place: {', '.join(map(str, scores[place:]))}"
            settle(
                by_id[(yield from self._ask(f"Which attribute gets the {score}?", options, status))], score
            )
        for left in range(points, 0, -1):
            options = [
                Option(
                    each,
                    each.title(),
                    f"now {self.made.attributes[each]}",
                    (f"The most before race is {cap}." if bare[each] >= cap else ""),
                )
                for each in ATTRIBUTES
            ]
            chosen = by_id[(yield from self._ask("Add a point", options, f"{counted(left, 'point')} left"))]
            settle(chosen, bare[chosen] + 1)

    def _favoured(self) -> Asking[None]:
        self.step = "Favoured"
        for prompt, keys in (("First", ATTRIBUTES), ("Second", ATTRIBUTES), ("", tuple(REACTIONS))):
            open_keys = {str(key): key for key in keys if key not in self.made.favoured}
            options = [Option(key, key.title()) for key in open_keys]
            prompt_text = f"{prompt} favoured attribute" if prompt else "Favoured reaction"
            chosen = yield from self._ask(prompt_text, options, "Favoured ones are cheaper to raise")
            self.made = replace(self.made, favoured=(*self.made.favoured, open_keys[chosen]))

    def _options(self, keys: Sequence[str], full: Collection[str] = ()) -> Options:
        return ranks_and_edges(self.book, self.made, self.native, keys, full)

    def _rank_options(self, bases: tuple[str, ...], full: Collection[str] = ()) -> Options:
        return self._options(skills_among(self.book, bases), full)

    def _edge_options(self, ids: tuple[str, ...] | None = None, *, flaws: bool = False) -> Options:
        return self._options(edges_among(self.book, ids, flaws=flaws))

    def _ability_option(self, name: str) -> Option:
        record = self.book.ability(name)
        return Option(
            f"ability:{name}", name, gist_of(record), ability_objection(self.book, self.made, record)
        )

    def _choose_package(self, packages: Sequence[Package], picks: int) -> Asking[Package | None]:
        options = [package_option(self.book, package) for package in packages]
        options.append(Option(_NONE, "Pick freely", counted(picks, "pick")))
        chosen = yield from self._ask("A package, or free picks?", options)
        return next((package for package in packages if package.id == chosen), None)

    def _take_package(self, package: Package) -> Asking[int]:
        """Gives back the picks that the package leaves open, or that the cap leaves no room for."""
        spare, cap = package.picks_unknown, self.rules["creation_rank_cap"]
        for base, ranks in package.skills.items():
            left = ranks
            while left and (options := [each for each in self._rank_options((base,)) if not each.objection]):
                prompt = f"{package.name}: which {self.book.skill_name(base)}?"
                skill = (
                    yield from self._ask(prompt, options, f"{counted(left, 'rank')} to place")
                ).partition(":")[2]
                placed = min(left, cap - self.made.ranks(skill))
                self.made, left = granted(self.book, self.made, "rank", skill, placed), left - placed
            spare += left
        return spare

    def _background(self, race: Race) -> Asking[None]:
        self.step = "Background"
        yield from self._birthright()
        picks = self.rules["racial_picks"]
        package = yield from self._choose_package(race.packages, picks)
        self.made = replace(self.made, details={"Background": package.name} if package else {})
        self.native = native_skills(self.book, self.made)
        if package:
            picks = yield from self._take_package(package)
        keys = skills_among(self.book, race.skills) + edges_among(self.book, race.edges, flaws=False)
        yield from self._picks(
            "A racial skill rank or edge",
            picks,
            lambda: self._options(keys),
        )
        flaws = [
            Option(_NONE, "No flaw", weight=len(race.flaws) * EDGE_WEIGHT),
            *self._edge_options(race.flaws, flaws=True),
        ]
        flaw = yield from self._ask("Take a flaw, for one more edge?", flaws)
        if flaw != _NONE:
            self._grant(flaw)
            yield from self._picks("An edge for the flaw", 1, lambda: self._edge_options(race.edges))

    def _birthright(self) -> Asking[None]:
        for ability in missing_abilities(self.book, self.made):
            ways = [Option(held, choice) for choice, held in ways_to_take(self.book, ability).items()]
            held = yield from self._ask(f"{ability.name}: which?", ways, ability.gist)
            self._grant(f"ability:{held}")

    def _languages(self) -> Asking[None]:
        """Each native language gets the first rank."""
        self.step = "Languages and lore"
        ranks = self.made.attributes.get("wits", 0) * self.rules["lore_per_wits"]
        for skill in self.native:
            if ranks and base_of(skill) == "language" and not self.made.ranks(skill):
                self._grant(f"rank:{skill}")
                ranks -= 1
        yield from self._picks(
            "A rank in a language or lore", ranks, lambda: self._rank_options(("language", "lore"))
        )

    def _order(self) -> Asking[Order]:
        self.step = "Order"
        options = [Option(order.id, order.name, order.gist) for order in first_orders(self.book)]
        order = self.book.orders[(yield from self._ask("Which order?", options, key="career"))]
        self._grant(f"order:{order.id}")
        further = self.rules["further_ranks"]
        package = yield from self._choose_package(order.packages, self.rules["order_picks"])
        if package:
            further += yield from self._take_package(package)
        else:
            taken: Counter[str] = Counter()

            def within_limit() -> Options:
                most = self.rules["order_picks_per_skill"]
                return self._rank_options(
                    order.skills, [key for key, count in taken.items() if count >= most]
                )

            yield from self._picks("An order skill rank", self.rules["order_picks"], within_limit, taken)
        yield from self._picks(
            "A further order skill rank", further, lambda: self._rank_options(order.skills)
        )
        edges = package.edges if package else tuple(edge for each in order.packages for edge in each.edges)
        yield from self._picks("An edge from the order", 1, lambda: self._edge_options(edges or None))
        yield from self._picks(
            "An order ability", 1, lambda: list(map(self._ability_option, order.abilities))
        )
        return order

    def _free_picks(self) -> Asking[None]:
        self.step = "Free picks"
        self.made = with_entry(self.made, "Free picks at creation", picks=self.rules["free_picks"])
        while self.made.picks > 0:
            options = Options(on_offer(self.book, self.made), partial(free_pick, self.book, self.made))
            chosen = yield from self._ask(
                "Spend a free pick", options, f"{counted(self.made.picks, 'pick')} left"
            )
            self.made = purchase(self.book, self.made, chosen, at_creation=True).take(Dice())

    def _gear(self) -> Asking[None]:
        self.step = "Gear"
        book, has_bow = self.book, bool(self.made.ranks(BOWS))
        lists = {
            "Missile weapon": [
                Option(w.id, w.name, w.damage, weight=int(has_bow and w.group == "bows"))
                for w in offered(book.missile_weapons)
            ],
            "Melee weapon": [Option(w.id, w.name, w.damage) for w in offered(book.melee_weapons)],
            "Armour": [
                Option(a.id, a.name, f"absorbs {a.absorbs}", weight=int(a.id == "leather"))
                for a in offered(book.armour)
                if not a.shield
            ],
            "Shield": [
                Option(a.id, a.name, signed(a.shield), weight=0) for a in offered(book.armour) if a.shield
            ],
        }
        for prompt, options in lists.items():
            ref = yield from self._ask(
                prompt,
                [*options, Option(_NONE, "None", weight=0 if any(o.weight for o in options) else 1)],
                "Agree the gear with your GM",
            )
            if ref != _NONE:
                self.made = with_items(self.made, new_items(book, ref, 1, supplied=True))


class LotrCreation(Creation[LotrCharacter]):
    career_word = "order"
    steps = STEPS

    def __init__(self, book: Book, catalogue: Catalogue[LotrCharacter]) -> None:
        self.book, self.catalogue = book, catalogue

    def blank(self, name: str, race: str = "") -> LotrCharacter:
        record = self.book.race(race)
        return LotrCharacter(
            id=new_id(),
            name=name,
            race=race or record.id,
            attributes=dict.fromkeys(ATTRIBUTES, 7),
            courage=record.courage,
        )

    def script(self) -> Asking[LotrCharacter]:
        return _Script(self.book).script()

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(first_orders(self.book))

    def wishes(self, rng: Random, race: str, career: str) -> dict[str, str]:
        return wishes(self.book, race, career)

    def with_career(self, character: LotrCharacter, career_id: str) -> LotrCharacter:
        return advancement.granted(self.book, character, "order", career_id)

    def as_npc(self, character: LotrCharacter) -> LotrCharacter:
        return replace(character, courage=0)

    def take_back(self, character: LotrCharacter, entry: LedgerEntry) -> LotrCharacter:
        return advancement.granted(self.book, character, entry.kind, entry.subject, -1)
