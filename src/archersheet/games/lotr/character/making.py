"""The rules of making a LotR hero. The page and the dice both go through `Making`."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import find, new_id
from archersheet.core.base.wording import counted, listed
from archersheet.core.chance.dice import GM, Dice
from archersheet.core.model.character import with_entry, with_items
from archersheet.core.model.content import base_of
from archersheet.core.model.interview import Option
from archersheet.games.lotr.character import creation_options as offers
from archersheet.games.lotr.character.advancement import granted, held, on_offer, purchase, terms
from archersheet.games.lotr.character.birthright import missing_abilities, native_skills, ways_to_take
from archersheet.games.lotr.character.creation_options import NONE, edges_among, skills_among
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.pools import Pick, Pool, pay
from archersheet.games.lotr.combat.weapons import new_items
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.tables import ATTRIBUTES, BOWS, REACTIONS, Attribute, Package

METHOD, POINTS, FREE = "Attributes", "Attribute points", "Free picks"


@dataclass
class Choices:
    """All that a player has settled, in any order."""

    answers: dict[str, str] = field(default_factory=dict)  # by question
    rolls: list[int] = field(default_factory=list)  # the 2d6 for attributes
    scores: dict[Attribute, int] = field(default_factory=dict)  # before race
    wanted: dict[str, int] = field(default_factory=dict)  # in all, with what a package gives


class Asked(NamedTuple):
    name: str
    options: Sequence[Option]
    chosen: Option | None


class Making:
    """The hero that the choices give, the picks that are left, and what the rules object to.

    With `rng`, what is open is rolled and added to the choices: all of it, or `only` one pool.
    """

    def __init__(self, book: Book, choices: Choices, rng: Random | None = None, only: str = "") -> None:
        self.book, self.rules, self.choices = book, book.rules, choices
        self._rng, self._only = rng, only
        self.asked: list[Asked] = []
        self.left: dict[str, int] = {}
        self.objections: list[str] = []
        self.race = race = book.races[self._ask("Race", offers.races(book), "middle-man")]
        self.made = LotrCharacter(id=new_id(), name="", race=race.id, courage=race.courage)
        self._packaged: Counter[str] = Counter()
        racial_picks = self._background()
        self.order = book.orders[self._ask("Order", offers.orders(book), "warrior")]
        self._grant(f"order:{self.order.id}")
        package = self._package("Package", self.order.packages, self.rules["order_picks"])
        further = self.rules["further_ranks"] + (self._take(package) if package else 0)
        self._attributes()
        self.pools = self._pools(package, further, racial_picks)
        self.given = self.made  # before any pick
        self._spend()
        self._gear()
        self.made = replace(self.made, name=f"{race.name} {self.order.name}")

    @property
    def still_open(self) -> list[str]:
        unanswered = [each.name for each in self.asked if not each.chosen]
        return [f"{name} ({left})" for name, left in self.left.items() if left > 0] + unanswered

    def _dice_for(self, name: str) -> Random | None:
        return self._rng if self._only in ("", name) else None

    def _ask(self, name: str, options: Sequence[Option], usual: str = "") -> str:
        """With no answer and no dice it takes the usual one, or else stays open and gives ""."""
        chosen = find(options, self.choices.answers.get(name, ""))
        if not chosen and (rng := self._dice_for(name)):
            weights = [option.weight for option in options]
            chosen = rng.choices(options, weights if any(weights) else None)[0]
        if not chosen and usual:
            chosen = find(options, usual) or options[-1]
        self.asked.append(Asked(name, options, chosen))
        self.choices.answers[name] = chosen.id if chosen else ""
        return self.choices.answers[name]

    def _grant(self, key: str, step: int = 1) -> None:
        kind, _, subject = key.partition(":")
        self.made = granted(self.book, self.made, kind, subject, step)

    def _package(self, name: str, packages: Sequence[Package], picks: int) -> Package | None:
        options = [offers.package_option(self.book, package) for package in packages]
        freely = Option(NONE, "Pick freely", counted(picks, "pick"))
        return find(packages, self._ask(name, [*options, freely], NONE))

    def _take(self, package: Package) -> int:
        """Gives back the picks that the package leaves open, or that the cap leaves no room for."""
        spare = package.picks_unknown
        for base, ranks in package.skills.items():
            keys = skills_among(self.book, (base,))
            if len(keys) > 1:  # which language, lore or kind of missile is the player's to say
                self._packaged[base] += ranks
                continue
            for key in keys:
                placed = min(ranks, self.rules["creation_rank_cap"] - held(self.made, key))
                self._grant(key, placed)
                ranks -= placed
            spare += ranks
        return spare

    def _background(self) -> int:
        """Gives back the racial picks that are left to spend."""
        book, picks = self.book, self.rules["racial_picks"]
        if package := self._package("Background", self.race.packages, picks):
            self.made = replace(self.made, details={"Background": package.name})
            picks = self._take(package)
        times: Counter[str] = Counter()
        for ability in missing_abilities(book, self.made):
            ways = [Option(name, choice) for choice, name in ways_to_take(book, ability).items()]
            times[ability.id] += 1
            question = f"{ability.name} {times[ability.id]}" if ability.times > 1 else ability.name
            if name := self._ask(question, ways) if ability.choices else ability.name:
                self._grant(f"ability:{name}")
        self._flaw = self._ask("Flaw", offers.flaws(book, self.race), NONE)
        if self._flaw != NONE:
            self._grant(self._flaw)
        return picks

    def _starting_scores(self) -> tuple[list[int], int]:
        """The six scores to place, highest first, and the points to add."""
        if self._ask(METHOD, offers.methods(self.book), "picks") == "picks":
            return offers.picked_scores(self.book), self.rules["attribute_points"]
        rolls, count = self.choices.rolls, self.rules["rolled_scores"]
        if rng := self._dice_for(POINTS):
            rolls += [Dice(rng=rng).total(GM, "2d6", "") for _ in range(count - len(rolls))]
        if len(rolls) != count:
            self.objections.append(f"Attributes by dice take {count} rolls of 2d6, not {len(rolls)}.")
        padded = sorted([*rolls, *[2] * len(ATTRIBUTES)], reverse=True)[: len(ATTRIBUTES)]
        return [min(score, self.rules["attribute_cap"]) for score in padded], 0

    def _attributes(self) -> None:
        """A chosen score takes the nearest starting score below it. The rest go where the order has use."""
        chosen, cap = self.choices.scores, self.rules["attribute_cap"]
        rng, is_all_open = self._dice_for(POINTS), METHOD not in self.choices.answers
        starting, points = self._starting_scores()
        spare = list(starting)
        for key, score in sorted(chosen.items(), key=lambda each: -each[1]):
            start = next((each for each in spare if each <= score), spare[-1])
            spare.remove(start)
            points -= max(0, score - start)
            if not start <= score <= cap:
                limit = (
                    f"stops at {cap} before race" if score > cap else f"is too low: {start} is to be placed"
                )
                self.objections.append(f"{key.title()} {limit}.")
        rest = [key for key in offers.most_used(self.book, self.order) if key not in chosen]
        if rng and is_all_open:
            rng.shuffle(rest)
        self.scores = chosen | dict(zip(rest, spare, strict=True))
        if rng and is_all_open:
            chosen |= self.scores
        while rng and points > 0 and (low := [key for key in ATTRIBUTES if self.scores[key] < cap]):
            self.scores[rng.choice([key for key in low if key in rest] or low)] += 1
            points -= 1
            chosen |= self.scores
        if points < 0:
            self.objections.append(
                f"Attributes are {counted(-points, 'point')} over what {listed(map(str, starting))} allow."
            )
        self.left[POINTS] = points
        adjusted = {key: max(0, self.scores[key] + self.race.adjustments.get(key, 0)) for key in ATTRIBUTES}
        self.made = replace(self.made, attributes=adjusted)

    def _pools(self, package: Package | None, further: int, racial_picks: int) -> list[Pool]:
        """The narrow ones first, so that what is left is good for the most."""
        book, race, order, rules = self.book, self.race, self.order, self.rules
        self.native = native_skills(book, self.made)
        lore = self.made.attributes["wits"] * rules["lore_per_wits"]
        for skill in [each for each in self.native if base_of(each) == "language"][:lore]:
            self._grant(f"rank:{skill}")  # each native language gets the first rank
            lore -= 1
        edges = package.edges if package else tuple(edge for each in order.packages for edge in each.edges)
        order_skills, racial_edges = skills_among(book, order.skills), edges_among(book, race.edges)
        pools = [
            Pool("Favoured attributes", 2, [f"favoured:{key}" for key in ATTRIBUTES], 1),
            Pool("Favoured reaction", 1, [f"favoured:{key}" for key in REACTIONS], 1),
            *(
                Pool(f"{book.skill_name(base)} ranks", ranks, skills_among(book, (base,)))
                for base, ranks in self._packaged.items()
            ),
            Pool("Languages and lore", lore, skills_among(book, ("language", "lore"))),
            Pool(
                "Order ranks",
                0 if package else rules["order_picks"],
                order_skills,
                rules["order_picks_per_skill"],
            ),
            Pool("Further order ranks", further, order_skills),
            Pool("Order edge", 1, edges_among(book, edges or None)),
            Pool("Edge for the flaw", int(self._flaw != NONE), racial_edges),
            Pool("Racial picks", racial_picks, skills_among(book, race.skills) + racial_edges),
            Pool("Order ability", 1, [f"ability:{name}" for name in order.abilities], 1),
        ]
        return [pool for pool in pools if pool.size and pool.keys]

    def objection(self, key: str, made: LotrCharacter | None = None) -> str:
        """To one more of this, whatever it costs."""
        made = made or self.made
        if key.startswith("favoured:"):
            return "It is favoured already." * held(made, key)
        return terms(self.book, made, key, at_creation=True)[2]

    def price(self, key: str) -> int:
        """In free picks."""
        return self.rules[terms(self.book, self.made, key, at_creation=True)[1]]

    def _spend(self) -> None:
        book, wanted = self.book, self.choices.wanted
        asked = [Pick(key, n) for key, total in wanted.items() for n in range(total - held(self.given, key))]
        unpaid = []
        # The dearest go first, so that free picks are left to buy the cheapest.
        for pick in sorted(asked, key=lambda each: 0 if "favoured:" in each.key else -self.price(each.key)):
            if pay(self.pools, pick, set()):
                self._grant(pick.key)
            else:
                unpaid.append(pick.key)
        self.made = with_entry(self.made, "Free picks at creation", picks=self.rules["free_picks"])
        for key in sorted(unpaid, key=lambda key: key.startswith("specialty:")):  # after its skill's ranks
            if key.startswith("favoured:"):
                self._grant(key)
            elif key in on_offer(book, self.made):
                self.made = purchase(book, self.made, key, at_creation=True).take(Dice())
        if any(key.startswith("favoured:") for key in unpaid):
            self.objections.append("Only two attributes and one reaction are favoured.")
        for key in dict.fromkeys(pick.key for pick in asked):
            kind, _, subject = key.partition(":")
            if held(self.made, key) and (
                reason := self.objection(key, granted(book, self.made, kind, subject, -1))
            ):
                self.objections += [reason] * (reason not in self.objections)
        for pool in self.pools:
            self._roll_pool(pool)
            self.left[pool.name] = pool.left
        self._roll_free_picks()
        self.left[FREE] = self.made.picks
        if self.made.picks < 0:
            self.objections.append(f"That is {counted(-self.made.picks, 'free pick')} too many.")

    def _weight(self, key: str, ranks: int) -> int:
        """Left to chance, a hero would not shoot a bow, and would speak any tongue but their own."""
        kind, _, subject = key.partition(":")
        if kind != "rank":
            return offers.EDGE_WEIGHT
        if subject in self.native or subject == BOWS:
            return 80
        return 1 if subject.startswith("language:") else min(10 + 30 * ranks, 80)

    def _roll_pool(self, pool: Pool) -> None:
        if not (rng := self._dice_for(pool.name)):
            return
        ranks = {f"rank:{skill.id}": skill.ranks for skill in self.made.skills}
        weights = {key: self._weight(key, ranks.get(key, 0)) for key in pool.keys}
        while pool.left > 0 and weights:
            key = rng.choices(list(weights), list(weights.values()))[0]
            before = sum(each.key == key for each in pool.paid)
            if before >= pool.most_each or self.objection(key):
                del weights[key]
                continue
            pool.paid.append(Pick(key, before))
            self._grant(key)
            self.choices.wanted[key] = count = held(self.made, key)
            weights[key] = self._weight(key, count)

    def _roll_free_picks(self) -> None:
        rng = self._dice_for(FREE)
        keys = [key for key in on_offer(self.book, self.made) if not key.startswith("order:")] if rng else []
        while rng and self.made.picks > 0 and keys:
            key = keys.pop(rng.randrange(len(keys)))
            offer = purchase(self.book, self.made, key, at_creation=True)
            if not offer.objection:
                self.choices.wanted[key] = held(self.made, key) + 1
                self.made = offer.take(Dice())

    def _gear(self) -> None:
        for name, (options, usual) in offers.gear(self.book, bool(self.made.ranks(BOWS))).items():
            if (ref := self._ask(name, options, usual)) not in ("", NONE):
                self.made = with_items(self.made, new_items(self.book, ref, 1, supplied=True))


def roll_the_rest(book: Book, choices: Choices, rng: Random, only: str = "") -> None:
    """Again while anything is open, since what was rolled may be paid for more cheaply than it was."""
    for _ in range(10):
        Making(book, choices, rng, only)
        now = Making(book, choices)
        if not (now.left.get(only, 0) > 0 if only else now.still_open):
            return
