"""The lines of a standard test, of a characteristic, and of a skill's own roll."""

from collections.abc import Collection
from functools import cache

from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import listed, sentence_case
from archersheet.core.chance.lines import Applies, Line, total
from archersheet.core.model.effects import Bonus, Facts, bonus_lines, test_aspects
from archersheet.games.wfrp.character.model import KnownSkill, WfrpCharacter, load, score
from archersheet.games.wfrp.character.sources import sources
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
        now = {
            key: load(book, character).movement if key == "m" else score(character, key)
            for key in test.scores
        }
        return [
            Line(f"{CHARACTERISTICS[key][1]} × {test.base}", now[key] * test.base, "value") for key in now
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


def tests_helped(book: Book, skill: KnownSkill) -> list[str]:
    """Its own roll first, if it has one, and then the standard tests that it adds to."""
    record, own = book.skill(skill.id), own_roll(book, skill)
    found = [own.id] if own else []
    if record:
        aspects = [record.test, *(each.to for each in record.effects if isinstance(each, Bonus))]
        found += [key for each in aspects if (key := each.removeprefix("resist:")) in book.tests]
    return list(dict.fromkeys(found))
