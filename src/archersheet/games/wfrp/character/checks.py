"""Tests of a characteristic or skill, and the Construction test that fletching takes."""

from collections.abc import Collection
from functools import cache
from typing import Literal, NamedTuple

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Applies, Check, Line, total
from archersheet.core.model.character import with_item, with_items
from archersheet.core.model.effects import Facts, bonus_lines, test_aspects
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, score, skills_in_play
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat.weapons import new_items
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, Characteristic, StandardTest

SKILL = "skill:"


def _score_line(book: Book, character: WfrpCharacter, key: Characteristic) -> Line:
    name, value = CHARACTERISTICS[key][1], score(character, key)
    if key in ("s", "t"):
        factor = book.rules["small_score_factor"]
        name, value = f"{name} × {factor}", value * factor
    return Line(name, value, "chance")


@cache
def _bare(key: Characteristic) -> StandardTest:
    return StandardTest(id=key, name=CHARACTERISTICS[key][1], scores=(key,))


def own_roll(book: Book, skill: KnownSkill) -> StandardTest | None:
    """A skill's own roll. What the player has set for it goes before the table."""
    record, key = book.skill(skill.id), SKILL + skill.id
    if skill.tested_on:
        return StandardTest(id=key, name=skill.name or key, scores=(skill.tested_on,), base=skill.test_bonus)
    if record and record.tested_on:
        return StandardTest(
            id=key, name=skill.name, scores=record.tested_on, base=record.test_bonus, note=record.test_note
        )
    return None


def find_test(book: Book, character: WfrpCharacter, test_id: str) -> StandardTest:
    """A standard test, a characteristic, or "skill:" and a skill that has a roll."""
    if test_id in book.tests:
        return book.tests[test_id]
    if test_id in CHARACTERISTICS:
        return _bare(test_id)
    skill_id = test_id.removeprefix(SKILL)
    skill = find(character.skills, skill_id) or KnownSkill(skill_id, book.skill_name(skill_id))
    if test := own_roll(book, skill):
        return test
    raise Refusal(f"There is no test called `{test_id}`.")


def _base_lines(
    book: Book, character: WfrpCharacter, test: StandardTest, switches: Collection[str]
) -> list[Line]:
    is_skilled = not test.skill or any(skill.id == test.skill for skill in character.skills)
    if test.kind == "damage":
        return []
    if test.kind == "distance":
        return [
            Line(f"{CHARACTERISTICS[key][1]} × {test.base}", score(character, key) * test.base, "value")
            for key in test.scores
        ]
    lines = [_score_line(book, character, key) for key in test.scores]
    if test.kind == "contest":
        return [Line(f"Half of {line.label}", line.value // 2, "value") for line in lines if is_skilled]
    is_own = test.id.startswith(SKILL)
    if is_own and len(lines) > 1:
        mean = total(lines, "chance") // len(lines)
        lines = [Line(f"Mean of {listed(line.label for line in lines)}", mean, "chance")]
    if test.choices:
        chosen = next((each for each in test.choices if each.when in switches), test.choices[0])
        lines.append(Line(sentence_case(chosen.when), chosen.value, "chance"))
    elif test.base or not lines:
        lines.append(Line(test.name if lines else "Base chance", test.base, "chance"))
    if test.unskilled and not is_skilled:
        lines.append(Line("Unskilled", test.unskilled, "chance"))
    return lines


def aspects_of(test: StandardTest, threat: str = "") -> set[str]:
    """A bonus to every test is in percent, so it leaves alone those that count in wounds or yards."""
    if test.kind != "percent":
        return {test.id}
    return test_aspects(threat or test.threat, test.id, ":".join(test.id.split(":")[:2]))


def lines_of(
    book: Book, character: WfrpCharacter, test: StandardTest, threat: str = "", switches: Collection[str] = ()
) -> list[Line]:
    to: Applies = "chance" if test.kind == "percent" else "value"
    aspects = aspects_of(test, threat).union(test.scores if test.kind == "percent" else ())
    return [
        *_base_lines(book, character, test, switches),
        *bonus_lines(book.rules, sources(book, character), aspects, to, Facts(claimed=switches)),
        *(Line(sentence_case(each.when), each.value, to) for each in test.modifiers if each.when in switches),
    ]


def test_lines(book: Book, character: WfrpCharacter, test_id: str, threat: str = "") -> list[Line]:  # noqa: PT028
    """With nothing claimed, and before anything of an opponent's."""
    return lines_of(book, character, find_test(book, character, test_id), threat)


def sentence_case(text: str) -> str:
    return text[:1].upper() + text[1:]


def _lines(book: Book, character: WfrpCharacter, key: Characteristic, modifier: int) -> list[Line]:
    return test_lines(book, character, key) + ([Line("Modifier", modifier, "chance")] if modifier else [])


def check(
    book: Book, character: WfrpCharacter, key: Characteristic, modifier: int, skill: KnownSkill | None = None
) -> Check:
    lines = _lines(book, character, key, modifier)
    if skill and skill.test_bonus:
        lines.append(Line(skill.name, skill.test_bonus, "chance"))
    needs = total(lines, "chance")

    def roll(dice: Dice) -> str:
        rolled = dice.roll(100, "for the test")
        return (
            f"{'Passed' if rolled <= needs else 'Failed'} by {abs(needs - rolled)}: "
            f"rolled {rolled:02} against {needs}"
        )

    return Check(tuple(lines), max(0, min(needs, 100)) / 100, f"d100 ≤ {needs}", roll)


class Product(NamedTuple):
    kind: Literal["bow", "string", "arrows"]
    subject: str  # a record's id, or for a string the bow's item
    name: str


def products(book: Book, character: WfrpCharacter) -> list[Product]:
    bows = {key: bow for key, bow in book.missile_weapons.items() if bow.family == "bow" and not bow.retired}
    arrows = dict.fromkeys(bow.ammunition for bow in bows.values() if bow.ammunition in book.supplies)
    return [
        *(Product("arrows", ref, f"{book.supplies[ref].name}s") for ref in arrows),
        *(
            Product("string", item.id, f"A string for {item.label}")
            for item in character.items
            if item.ref in bows
        ),
        *(Product("bow", bow.id, bow.name) for bow in bows.values()),
    ]


def fletching_check(book: Book, character: WfrpCharacter, modifier: int) -> Check:
    is_able = "fletching" in skills_in_play(book, character)
    return check(book, character, "dex", modifier)._replace(
        objection="" if is_able else "This needs the skill Fletching."
    )


def quality(book: Book, margin: int) -> str:
    if margin < 0:
        return "poor"
    return (
        "excellent"
        if margin >= book.rules["excellent_from"]
        else "good"
        if margin >= book.rules["good_from"]
        else "serviceable"
    )


def fletch(
    book: Book, character: WfrpCharacter, product: Product, count: int, modifier: int, dice: Dice
) -> tuple[WfrpCharacter, str]:
    needs = total(_lines(book, character, "dex", modifier), "chance")
    rolled = dice.roll(100, "for the Construction test")
    grade, breaks = quality(book, needs - rolled), max(0, min(100, rolled - needs))
    story = (
        f"{grade.title()} work{f', {breaks}% to break' if breaks else ''}: rolled {rolled:02} against {needs}"
    )
    if product.kind == "string":
        bow = find(character.items, product.subject)
        if bow is None:
            raise Refusal("That bow is gone.")
        strung = replace(
            bow,
            string_break_chance=breaks,
            string_quality=grade,
            broken="weapon" if bow.broken == "weapon" else "",
        )
        return with_item(character, strung), story
    made = new_items(book, product.subject, count if product.kind == "arrows" else 1, supplied=False)
    return with_items(character, [replace(item, quality=grade, break_chance=breaks) for item in made]), story
