"""LotR: the tests that a character can take, and what their dice mean."""

from msgspec.structs import replace

from archersheet.core.base.records import Refusal, find
from archersheet.core.base.wording import number, percent, signed
from archersheet.core.chance.dice import Dice
from archersheet.core.chance.lines import Line, total
from archersheet.core.game.checks import (
    Against,
    Attempt,
    Check,
    CheckResult,
    Checks,
    Toggle,
    Topic,
    claim_toggle,
    unable,
)
from archersheet.core.model.content import offered
from archersheet.core.model.effects import bonus_lines, claims, knacks
from archersheet.games.lotr.character import check_lines
from archersheet.games.lotr.character.model import LotrCharacter
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book
from archersheet.games.lotr.content.rules import RuleName
from archersheet.games.lotr.content.tables import ATTRIBUTES, CASTING, REACTIONS

OPPOSED, _AFFINITY, _RETRY, _THREAT = "opposed", "affinity", "trying-again", "threat:"
_LADDER: dict[str, RuleName] = {
    "Routine": "routine_tn",
    "Standard": "standard_tn",
    "Challenging": "challenging_tn",
    "Difficult": "difficult_tn",
    "Virtually impossible": "impossible_tn",
}
_THREATS = {"willpower": ("fear", "temper"), "stamina": ("weariness", "poison")}
_EVERYDAY = ("observe", "stealth", "search", "persuade", "insight", "climb", "survival", "inquire")
_FIGHTING = ("armed-combat", "ranged-combat", "unarmed-combat", "language")
_DOZEN = 12


def _in_figures(lines: list[Line]) -> str:
    return ", ".join(f"{line.label} {signed(line.value)}" for line in lines)


class LotrChecks(Checks[LotrCharacter]):
    step = 1

    def __init__(self, book: Book) -> None:
        self.book = book

    def _skill(self, skill_id: str, name: str = "") -> Topic:
        record = self.book.skill(skill_id)
        return Topic(
            skill_id, name or self.book.skill_name(skill_id), "Skills", record.gist if record else ""
        )

    def topics(self, character: LotrCharacter | None = None) -> list[Topic]:
        held = {skill.id: skill.name for skill in (character.skills if character else ())}
        return [
            *(Topic(key, key.title(), "Reactions") for key in REACTIONS),
            *(Topic(key, key.title(), "Attributes") for key in ATTRIBUTES),
            *(self._skill(key, name) for key, name in {**self.book.skill_ids, **held}.items()),
        ]

    def most_used(self, character: LotrCharacter | None = None) -> list[Topic]:
        """What everyone rolls, and what this character is best at away from a fight."""
        held = sorted(character.skills if character else (), key=lambda skill: -skill.ranks)
        best = [skill.id for skill in held if skill.ranks > 1 and not skill.id.startswith(_FIGHTING)]
        playable = {skill.id for skill in offered(self.book.skills)}
        everyday = [key for key in _EVERYDAY if key in playable]
        keys = dict.fromkeys([*everyday[:2], *best[:4], *everyday[2:], *best[4:], *REACTIONS])
        return [
            Topic(key, key.title(), "Reactions") if key in REACTIONS else self._skill(key)
            for key in list(keys)[:_DOZEN]
        ]

    def _toggles(self, character: LotrCharacter, attempt: Attempt) -> tuple[Toggle, ...]:
        rules, held_by = self.book.rules, sources(self.book, character)
        skill = find(character.skills, attempt.test)
        found = [
            Toggle(f"specialty:{name}", f"Specialty {signed(rules['specialty'])}, {name}", "specialty")
            for name in (skill.specialties if skill else ())
        ]
        for threat in () if attempt.threat else _THREATS.get(attempt.test, ()):
            if lines := bonus_lines(rules, held_by, [f"resist:{threat}"], "roll"):
                found.append(Toggle(_THREAT + threat, f"{_in_figures(lines)}, against {threat}", _THREAT))
        if attempt.test == "stamina" and (lines := bonus_lines(rules, held_by, [CASTING], "roll")):
            found.append(Toggle(CASTING, f"{_in_figures(lines)}, casting a spell"))
        aspects = check_lines.aspects_of(attempt.test, attempt.threat)
        found += map(claim_toggle, claims(rules, held_by, aspects))
        if attempt.test not in (*ATTRIBUTES, *REACTIONS):
            found += [
                Toggle(_AFFINITY, f"A related skill helps {signed(rules['affinity'])}"),
                Toggle(_RETRY, f"Trying again {signed(rules['trying_again'])}"),
            ]
        return (*found, Toggle(OPPOSED, "Opposed: the number is the opponent's total"))

    def _verdict(self, margin: int) -> str:
        rules = self.book.rules
        if margin >= 0:
            return f"{check_lines.degree(rules, margin).title()} success"
        if -margin >= rules["disastrous_from"]:
            return "Disastrous failure"
        return "Complete failure" if -margin >= rules["complete_failure_from"] else "Failure"

    def _objection(self, character: LotrCharacter, attempt: Attempt) -> str:
        record, resisting = self.book.skill(attempt.test), attempt.test in _THREATS
        if reason := unable(character, resisting=resisting):
            return reason
        if character.is_exhausted and not resisting:
            return "The Exhausted cannot act."
        if record and record.trained_only and not character.ranks(attempt.test):
            return f"{self.book.skill_name(attempt.test)} cannot be used untrained."
        return "No Courage is left." if attempt.courage > character.courage_left else ""

    def check(self, character: LotrCharacter, attempt: Attempt) -> Check:
        book, rules, subject, switches = self.book, self.book.rules, attempt.test, attempt.switches
        record, held = book.skill(subject), find(character.skills, subject)
        if not (record or held or subject in ATTRIBUTES or subject in REACTIONS):
            raise Refusal(f"There is no test called `{subject}`.")
        claimed = (each.removeprefix(_THREAT) for each in switches if each.startswith(_THREAT))
        threat = next(claimed, str(attempt.threat))
        lines = check_lines.subject_lines(book, character, subject, switches, threat)
        lines += check_lines.state_lines(book, character)
        if _AFFINITY in switches:
            lines.append(rules.line("affinity", "roll"))
        if _RETRY in switches:
            lines.append(rules.line("trying_again", "roll"))
        if attempt.modifier:
            lines.append(Line("Modifier", attempt.modifier, "roll"))
        is_physical = (record.attribute if record else subject) in check_lines.PHYSICAL
        point = check_lines.courage_line(book, character, physical=is_physical)
        lines += [point] * attempt.courage
        bonus, is_opposed = total(lines, "roll"), OPPOSED in switches
        target = rules["standard_tn"] if attempt.against is None else attempt.against
        label = "The opponent's total" if is_opposed else "Target number"
        needs = target + is_opposed - bonus

        def roll(dice: Dice) -> CheckResult:
            rolled = check_lines.roll_test(dice, character, bonus, "for the test")
            margin, faces = rolled.total - target, sum(rolled.faces)
            working = f"{rolled} against {'their ' * is_opposed}{target}"
            if is_opposed and not margin:
                return CheckResult(
                    faces, 0, False, "Tied", working, "The higher attribute wins, or roll again."
                )
            meaning = f"{'Made' if margin >= 0 else 'Missed'} by {abs(margin)}." if margin else ""
            return CheckResult(faces, margin, margin >= 0, self._verdict(margin), working, meaning)

        is_immune = threat and f"immune-to-{threat}" in knacks(sources(book, character))
        can_spend = attempt.courage < min(character.courage_left, rules["courage_per_test"])
        return Check(
            held.name if held else book.skill_name(subject),
            (*lines, Line(label, target, "tn"), *([Line("To beat it", 1, "tn")] * is_opposed)),
            check_lines.chance_to_reach(needs),
            signed(bonus),
            f"{number(needs)} or more on two dice" if needs > 2 else "any roll at all",
            roll,
            self._objection(character, attempt),
            self._toggles(character, attempt),
            Against(label, rules["standard_tn"], tuple((name, rules[key]) for name, key in _LADDER.items())),
            f"Immune to {threat}: no test is needed." if is_immune else "",
            point.value if can_spend else 0,
            f"{percent(check_lines.chance_to_reach(needs))} to reach {target}",
        )

    def paid(self, character: LotrCharacter, attempt: Attempt, dice: Dice) -> LotrCharacter:
        spent = min(attempt.courage, character.courage_left)
        return replace(character, courage_spent=character.courage_spent + spent) if spent else character
