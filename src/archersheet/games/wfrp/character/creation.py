"""Making a WFRP character, step by step."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find, new_id
from archersheet.core.base.wording import counted, listed, signed
from archersheet.core.chance.dice import Formula
from archersheet.core.game.catalogue import Catalogue
from archersheet.core.game.creation import Creation
from archersheet.core.model.character import LedgerEntry, with_entry, with_items
from archersheet.core.model.content import Entry, offered
from archersheet.core.model.interview import Answer, Asking, Option, Question, ask_total, roll
from archersheet.games.wfrp.character import advancement
from archersheet.games.wfrp.character.advancement import step_of, with_advance
from archersheet.games.wfrp.character.careers import Post, grant_name, posts_of
from archersheet.games.wfrp.character.model import WfrpCharacter, with_skill
from archersheet.games.wfrp.combat.weapons import new_items, plain_item
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import (
    CHARACTERISTICS,
    Career,
    Chart,
    Class,
    PowerGain,
    Race,
    SkillGrant,
    Trapping,
)
from archersheet.games.wfrp.play.trappings import as_goods

STEPS = (
    "Race",
    "Characteristics",
    "Age and fate",
    "Class",
    "Initial skills",
    "Career",
    "Trappings",
    "Money",
    "Free advance",
)
PENCE_PER_CROWN = 240
_D100 = Formula(1, 100, 0)
_MULTIPLES = {"tens": 10, "hundreds": 100}


def chart_for(charts: Sequence[Chart], race: str, career_class: str) -> Chart:
    return next(chart for chart in charts if (chart.race, chart.career_class) == (race, career_class))


@lru_cache(16)
def first_careers(book: Book, race: str = "") -> list[Career]:
    """Those on a race's charts, those offered instead of one, and the table's own."""
    charts = book.creation.career_charts
    anywhere = {row[2] for chart in charts for row in chart.rows}
    charted = {row[2] for chart in charts if race in ("", chart.race) for row in chart.rows}
    return [
        career
        for career in offered(book.careers)
        if career.is_basic and (career.id in charted or career.id not in anywhere)
    ]


def wishes(book: Book, rng: Random, race: str, career: str) -> dict[str, str]:
    if not career:
        return {"race": race}
    races = [each for each in book.races if race in ("", each) and find(first_careers(book, each), career)]
    if not races:
        whose = f" for this race ({book.races[race].name})" if race else ""
        raise Refusal(f"{book.careers[career].name} is not a first career{whose}.")
    return {
        "race": rng.choice(races),
        "class": book.careers[career].career_class,
        "career": career,
        "instead": career,
    }


class _Script:
    def __init__(self, book: Book) -> None:
        self.book = book
        self.made = WfrpCharacter(id=new_id(), name="")
        self.step = ""
        self.status = ""

    def script(self) -> Asking[WfrpCharacter]:
        self._begin("Race")
        options = [Option(race.id, race.name) for race in self.book.races.values()]
        race = self.book.races[(yield from self._ask("Which race?", options, key="race")).option.id]
        self.made = replace(self.made, race=race.id)
        self._begin("Characteristics")
        for key, (_, name) in CHARACTERISTICS.items():
            value = yield from self._total(name, race.characteristics[key])
            self.made = replace(self.made, starter={**self.made.starter, key: value})
        age = yield from self._age_and_fate(race)
        career_class = yield from self._class()
        yield from self._initial_skills(race, career_class, age)
        post = yield from self._career(career_class)
        if gain := self.book.casting_careers.get(post.career.id):
            yield from self._magic(gain, post.career.id)
        self._begin("Trappings")
        for trapping in career_class.kit + post.trappings:
            yield from self._trapping(trapping)
        self._begin("Money")
        crowns = yield from self._total("Gold crowns", f"{self.book.rules['gold_dice']}d6")
        self.made = replace(self.made, money=self.made.money + crowns * PENCE_PER_CROWN)
        yield from self._free_advances()
        return replace(self.made, name=f"{race.name} {post.career.name}")

    def _begin(self, step: str) -> None:
        self.step, self.status = step, ""

    def _ask(
        self, prompt: str, options: Sequence[Option], dice: Formula | None = None, key: str = ""
    ) -> Asking[Answer]:
        if len(options) == 1 and not options[0].objection:
            return Answer(options[0])
        return (yield Question(self.step, prompt, options, self.made, dice, self.status, key))

    def _total(self, prompt: str, dice: str) -> Asking[int]:
        return ask_total(self.step, prompt, dice, self.made, self.status)

    def _chance(self, name: str, percent: int) -> Asking[Answer]:
        options = [
            Option("yes", "Gains it", rolls=range(1, percent + 1)),
            Option("no", "Does not", rolls=range(percent + 1, 101)),
        ]
        return self._ask(f"{name}: {percent}% chance", options, _D100)

    def _age_and_fate(self, race: Race) -> Asking[int]:
        self._begin("Age and fate")
        options = [Option(key, key.title(), f"{dice} years") for key, dice in race.age.items()]
        dice = race.age[(yield from self._ask("Young or old?", options)).option.id]
        age = yield from self._total("Age", dice)
        while age < self.book.rules["minimum_age"]:
            age += yield from self._total(f"{age} is too young, so add", dice)
        self.made = replace(self.made, details={"Age": str(age), "Alignment": race.alignment.title()})
        fate = yield from self._total("Fate points, at least 1", race.fate)
        self.made = replace(self.made, fate=max(1, fate))
        return age

    def _class(self) -> Asking[Class]:
        self._begin("Class")
        classes = {each.id: each for each in self.book.creation.classes}
        options = []
        for each in classes.values():
            entry = each.entry_by_race.get(self.made.race, each.entry)
            needs = listed(f"{CHARACTERISTICS[key][0]} {least}" for key, least in entry.items())
            is_met = all(self.made.starter[key] >= least for key, least in entry.items())
            options.append(
                Option(
                    each.id,
                    each.name,
                    f"needs {needs}",
                    "" if is_met else f"The {each.name} class needs {needs}.",
                )
            )
        return classes[(yield from self._ask("Which class?", options, key="class")).option.id]

    def _initial_skills(self, race: Race, career_class: Class, age: int) -> Asking[None]:
        self._begin("Initial skills")
        by_age = next((modifier for low, high, modifier in race.age_skills if low <= age <= high), 0)
        count = yield from self._total("Number of initial skills", f"1d4{by_age:+}")
        for grant in race.skills:
            yield from self._skill(grant, race.name)
        chart = chart_for(self.book.creation.skill_charts, race.id, career_class.id)
        while len(self.made.skills) < count:
            self.status = f"{counted(count - len(self.made.skills), 'skill')} to go"
            options = [
                Option(
                    skill,
                    self.book.skill_name(skill),
                    "a best guess" if skill in chart.repaired else "",
                    "Already known: roll again." if find(self.made.skills, skill) else "",
                    range(low, high + 1),
                )
                for low, high, skill in chart.rows
            ]
            answer = yield from self._ask("Initial skill", options, _D100)
            yield from self._learn(answer.option.id, "initial")

    def _skill(self, grant: SkillGrant, source: str) -> Asking[None]:
        name = grant_name(self.book, grant)
        if grant.chance < 100:
            answer = yield from self._chance(name, grant.chance)
            if answer.option.id == "no":
                return
            source += f", {grant.chance}%" + (f", rolled {answer.roll}" if answer.roll else "")
        unknown = [skill for skill in grant.one_of if not find(self.made.skills, skill)]
        if unknown:
            answer = yield from self._ask(
                f"{name}?", [Option(skill, self.book.skill_name(skill)) for skill in unknown]
            )
            yield from self._learn(answer.option.id, source)

    def _learn(self, skill_id: str, source: str) -> Asking[None]:
        record = self.book.skill(skill_id)
        wounds = 0
        if record and record.extra_wounds:
            wounds = yield from self._total(f"Extra Wounds for {record.name}", record.extra_wounds)
        self.made = with_skill(self.book, self.made, skill_id, source, max(0, wounds))

    def _career(self, career_class: Class) -> Asking[Post]:
        self._begin("Career")
        chart = chart_for(self.book.creation.career_charts, self.made.race, career_class.id)
        rolls = {career: range(low, high + 1) for low, high, career in chart.rows}
        legal = {career.id for career in first_careers(self.book, self.made.race)}
        careers = [career for career in offered(self.book.careers) if career.career_class == career_class.id]
        options = [
            Option(
                career.id,
                career.name,
                "a best guess" if career.id in chart.repaired else "",
                "" if career.id in legal else f"{career.name} is not on this race's chart.",
                rolls.get(career.id, range(0)),
            )
            for career in careers
        ]
        options.sort(key=lambda option: (bool(option.objection), not option.rolls, option.rolls.start))
        career = self.book.careers[(yield from self._ask("First career", options, _D100, "career")).option.id]
        rivals = [career, *(other for other in offered(self.book.careers) if career.id in other.instead_of)]
        options = [
            Option(each.id, f"{each.name} instead" if each is not career else f"Stay a {each.name}")
            for each in rivals
        ]
        career = self.book.careers[
            (yield from self._ask(f"{career.name}, or another?", options, key="instead")).option.id
        ]
        posts = {post.name: post for post in posts_of(career)}
        post = posts[
            (yield from self._ask("Which speciality?", [Option(name, name) for name in posts])).option.id
        ]
        self.made = replace(self.made, careers=(post.step,))
        for grant in post.skills(self.book):
            yield from self._skill(grant, career.name)
        return post

    def _magic(self, gain: PowerGain, career_id: str) -> Asking[None]:
        power = yield from self._total("Magic points", gain.dice_for(self.made.race))
        affairs = replace(self.made.affairs, power=power, power_from=(career_id,))
        self.made = replace(self.made, affairs=affairs)
        petty = [spell for spell in offered(self.book.spells) if spell.school == "petty"]
        for count in range(min(gain.petty_spells, len(petty)), 0, -1):
            self.status = f"{counted(count, 'spell')} to go"
            options = [
                Option(each.id, each.name, each.gist) for each in petty if each.id not in affairs.spells
            ]
            answer = yield from self._ask("Which petty spell?", options)
            affairs = replace(affairs, spells=(*affairs.spells, answer.option.id))
            self.made = replace(self.made, affairs=affairs)

    def _trapping(self, trapping: Trapping) -> Asking[None]:
        refs = trapping.one_of
        if trapping.chance < 100:
            answer = yield from self._chance(listed(map(self._item_name, refs), "or"), trapping.chance)
            if answer.option.id == "no":
                refs = (trapping.otherwise,) if trapping.otherwise else ()
        # A missile weapon brings its own ammunition.
        if not refs or refs == ("ammunition",):
            return
        if kind := self.book.creation.weapon_kinds.get(refs[0]) if len(refs) == 1 else None:
            if any(item.ref in kind for item in self.made.items):
                return
            refs = kind
        ref = (
            yield from self._ask("Which trapping?", [Option(ref, self._item_name(ref)) for ref in refs])
        ).option.id
        quantity = yield from self._total(f"{self._item_name(ref)}, how many", trapping.quantity)
        quantity = max(0, quantity) * _MULTIPLES.get(trapping.unit, 1)
        if ref == "gold-crown":
            self.made = replace(self.made, money=self.made.money + quantity * PENCE_PER_CROWN)
        elif ref in self.book.gear:
            items = new_items(self.book, ref, quantity, supplied=True)
            if any(held.ref == ref and held.place == "worn" for held in self.made.items):
                items = [replace(item, place="carried") for item in items]
            self.made = with_items(self.made, items)
        elif good := as_goods(self.book, ref, quantity):
            self.made = with_items(self.made, [good])
        else:
            item = plain_item(ref, quantity)
            if trapping.unit and trapping.unit not in _MULTIPLES:
                item = replace(
                    item, name=f"{item.name}, {quantity} {trapping.unit.replace('-', ' ')}"[:200], quantity=1
                )
            self.made = with_items(self.made, [item])

    def _item_name(self, ref: str) -> str:
        return self.book.gear[ref].name if ref in self.book.gear else plain_item(ref).name

    def _free_advances(self) -> Asking[None]:
        self._begin("Free advance")
        for _ in range(self.book.rules["free_advances"]):
            made = self.made
            keys = {
                f"{CHARACTERISTICS[key][1]} {signed(step_of(self.book, key))}": key
                for key, ceiling in made.scheme.items()
                if made.advances.get(key, 0) + step_of(self.book, key) <= ceiling
            }
            if not keys:
                return
            name = (yield from self._ask("Which advance?", [Option(name, name) for name in keys])).option.id
            points = step_of(self.book, keys[name])
            advanced = with_advance(made, keys[name], points)
            self.made = with_entry(
                advanced, f"{name}, free", kind="advance", subject=f"{keys[name]}:{points}"
            )


class WfrpCreation(Creation[WfrpCharacter]):
    career_word = "career"

    def __init__(self, book: Book, catalogue: Catalogue[WfrpCharacter]) -> None:
        self.book, self.catalogue = book, catalogue

    def blank(self, name: str, race: str = "") -> WfrpCharacter:
        return WfrpCharacter(
            id=new_id(), name=name, race=race or "human", starter=self.book.foes["human"].profile
        )

    def script(self) -> Asking[WfrpCharacter]:
        return _Script(self.book).script()

    def first_careers(self, race: str = "") -> list[Entry]:
        return list(first_careers(self.book, race))

    def rolled(self, rng: Random, race: str, career: str) -> WfrpCharacter:
        return roll(self.script, rng, wishes(self.book, rng, race, career))

    def with_career(self, character: WfrpCharacter, career_id: str) -> WfrpCharacter:
        return replace(character, careers=(*character.careers, Post(self.book.careers[career_id]).step))

    def as_npc(self, character: WfrpCharacter) -> WfrpCharacter:
        return replace(character, fate=0)

    def take_back(self, character: WfrpCharacter, entry: LedgerEntry) -> WfrpCharacter:
        return advancement.take_back(character, entry)
