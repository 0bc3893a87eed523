"""The CODA test: 2d6 and its lines against a target number."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from archersheet.core.base.names import is_among
from archersheet.core.base.records import find
from archersheet.core.base.wording import number, plus, signed
from archersheet.core.chance.dice import Dice, Formula, Owner
from archersheet.core.chance.lines import Line
from archersheet.core.chance.odds import exploding_at_least, totals
from archersheet.core.combat.attack_terms import Switch
from archersheet.core.model.content import base_of
from archersheet.core.model.effects import Facts, bonus_lines, claims, knacks, test_aspects
from archersheet.games.lotr.character.model import (
    LotrCharacter,
    abilities_of,
    modifier,
    state_line,
    track,
    unaided,
)
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import LotrRules, RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, CASTING, REACTIONS, WEARINESS, WOUND_LEVELS

_TWO_DICE = totals(Formula(2, 6, 0))
_DEGREES: dict[str, RuleName] = {
    "extraordinary": "extraordinary_from",
    "superior": "superior_from",
    "complete": "complete_from",
}
_EDGE = "edge:"
PHYSICAL = ("nimbleness", "strength", "vitality", "stamina", "swiftness")


@lru_cache(256)
def chance_to_reach(needs: int) -> float:
    if needs <= 2:
        return 1.0
    return sum(_TWO_DICE[needs:12]) + _TWO_DICE[12] * exploding_at_least(needs - 12)


class Rolled(NamedTuple):
    faces: list[int]
    bonus: int

    @property
    def total(self) -> int:
        return sum(self.faces) + self.bonus

    def __str__(self) -> str:
        return f"{' + '.join(map(str, self.faces))}{plus(self.bonus)} = {number(self.total)}"


def roll_test(dice: Dice, who: Owner, bonus: int, purpose: str) -> Rolled:
    faces = [dice.roll(who, 6, f"{purpose} (first of two)"), dice.roll(who, 6, f"{purpose} (second of two)")]
    if faces == [6, 6]:
        faces += dice.exploding(who, f"{purpose} (a double six rolls on)")
    return Rolled(faces, bonus)


def degree(rules: LotrRules, margin: int) -> str:
    return next(
        (name for name in _DEGREES if margin >= rules[_DEGREES[name]]),
        "marginal",
    )


def wound_line(book: Book, character: LotrCharacter, level: int) -> Line:
    """The penalty that a wound level brings this character."""
    if level and "hardy" in knacks(sources(book, character)):
        level -= 1
    return state_line(book, WOUND_LEVELS[max(0, min(level, len(WOUND_LEVELS) - 1))])


def state_lines(book: Book, character: LotrCharacter) -> list[Line]:
    level = character.overrides.get("wound_level")
    if level is None:
        level = track(book, character).level
    lines = wound_line(book, character, level), state_line(book, WEARINESS[character.weariness])
    return [line for line in lines if line.value]


def courage_line(book: Book, character: LotrCharacter, *, physical: bool) -> Line:
    if physical and "bold" in knacks(sources(book, character)):
        return book.rules.line("bold_courage", "roll", "Courage, Bold")
    return book.rules.line("courage", "roll", "Courage")


def edge_switches(
    book: Book, character: LotrCharacter, skill_id: str, facts: Facts = Facts()
) -> list[Switch]:
    """Bonuses to an attack that the player must claim: one switch for each edge or ability."""
    offers = claims(book.rules, sources(book, character), aspects_of(skill_id), facts)
    return [
        Switch(_EDGE + each.source, f"{each.name} {signed(each.value)}", f"Only {each.when}")
        for each in {each.source: each for each in offers}.values()
    ]


def aspects_of(subject: str, threat: str = "") -> set[str]:
    return test_aspects(threat, subject, base_of(subject))


def skill_lines(
    book: Book,
    character: LotrCharacter,
    skill_id: str,
    specialty: str = "",
    switches: Collection[str] = (),
    facts: Facts = Facts(),
    threat: str = "",
) -> list[Line]:
    record, held, base = book.skill(skill_id), find(character.skills, skill_id), base_of(skill_id)
    if record and not (held or record.groups):  # an older file may hold "Armed Combat: Blades" apart
        held = next((each for each in character.skills if base_of(each.id) == base), None)
    name = book.skill_name(skill_id).rpartition(": ")[2]
    lines = [
        Line(f"{name} ranks", held.ranks, "roll")
        if held and held.ranks
        else book.rules.line("untrained", "roll")
    ]
    if record:
        lines.append(Line(record.attribute.title(), modifier(book, character, record.attribute), "roll"))
    if held and specialty and is_among(specialty, held.specialties):
        lines.append(book.rules.line("specialty", "roll"))
    race = book.races.get(character.race) if character.race else None
    if race and base in race.skill_bonuses:
        abilities = (each.record for each in abilities_of(book, character) if each.record)
        if not any(base in each.in_place_of for each in abilities):
            lines.append(Line(race.name, race.skill_bonuses[base], "roll"))
    lines += _effect_lines(book, character, aspects_of(skill_id, threat), switches, facts)
    return lines[:1] + [line for line in lines[1:] if line.value]


def _effect_lines(
    book: Book, character: LotrCharacter, aspects: set[str], switches: Collection[str], facts: Facts = Facts()
) -> list[Line]:
    held = sources(book, character)
    if switches:
        by_source = {each.source: each.id for each in claims(book.rules, held, aspects, facts)}
        edges = (claim for source, claim in by_source.items() if _EDGE + source in switches)
        facts = facts._replace(claimed={*facts.claimed, *switches, *edges})
    return bonus_lines(book.rules, held, aspects, "roll", facts)


def subject_lines(
    book: Book, character: LotrCharacter, subject: str, switches: Collection[str] = (), threat: str = ""
) -> list[Line]:
    """The subject is an attribute, a reaction or a skill."""
    if subject in ATTRIBUTES:
        base = Line(f"{subject.title()} modifier", modifier(book, character, subject), "roll")
    elif subject in REACTIONS:
        base = Line(subject.title(), unaided(book, character, subject), "roll")
    else:
        specialty = next((key.partition(":")[2] for key in switches if key.startswith("specialty:")), "")
        return skill_lines(book, character, subject, specialty, switches, threat=threat)
    aspects = aspects_of(subject, threat) | {CASTING}.intersection(switches)
    return [base, *_effect_lines(book, character, aspects, switches)]


def test_lines(book: Book, character: LotrCharacter, subject: str, threat: str = "") -> list[Line]:  # noqa: PT028
    """With nothing claimed. Wounds and weariness count."""
    return subject_lines(book, character, subject, (), threat) + state_lines(book, character)
