"""WFRP: the tests that a character can take, and what their dice mean."""

from collections.abc import Callable
from typing import NamedTuple

from archersheet.core.base.wording import counted, number, percent, plus, sentence_case, signed
from archersheet.core.chance.dice import Dice, Formula
from archersheet.core.chance.lines import Applies, Line, total
from archersheet.core.chance.odds import totals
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
from archersheet.core.model.character import with_luck
from archersheet.core.model.content import offered
from archersheet.core.model.effects import claims, knacks
from archersheet.games.wfrp.character import check_lines
from archersheet.games.wfrp.character.model import WfrpCharacter
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat import luck
from archersheet.games.wfrp.content.book import Book
from archersheet.games.wfrp.content.tables import CHARACTERISTICS, TESTABLE, StandardTest

_NO_RUN_UP = "with no run-up"
_RESISTING = {"t", "cl", "wp"}


class _Roll(NamedTuple):
    chance: float
    needs: str
    roll: Callable[[Dice], CheckResult]


def _meaning(test: StandardTest, margin: int) -> str:
    if margin >= 0:
        return test.success
    reached = [each for each in test.margins if -margin >= each.failed_by]
    worst = max(reached, key=lambda each: each.failed_by).text if reached else ""
    return f"{test.failure} {worst}".strip()


def _percent(who: WfrpCharacter, test: StandardTest, needs: int) -> _Roll:
    def roll(dice: Dice) -> CheckResult:
        rolled = dice.roll(who, 100, "for the test")
        margin = needs - rolled
        verdict = f"{'Passed' if margin >= 0 else 'Failed'} by {abs(margin)}"
        working = f"rolled {rolled:02} against {number(needs)}"
        return CheckResult(rolled, margin, margin >= 0, verdict, working, _meaning(test, margin))

    return _Roll(max(0, min(needs, 100)) / 100, f"{number(needs)} or less", roll)


def _damage(who: WfrpCharacter, test: StandardTest, bonus: int, yards: int) -> _Roll:
    harm = yards * test.base

    def roll(dice: Dice) -> CheckResult:
        rolled = dice.roll(who, 6, "to take off the damage")
        margin = rolled + bonus - harm
        verdict = "Unhurt" if margin >= 0 else f"Loses {counted(-margin, 'Wound')}"
        working = f"{harm} for {counted(yards, 'yard')}, less {rolled}{plus(bonus)}"
        return CheckResult(rolled, margin, margin >= 0, verdict, working, _meaning(test, margin))

    return _Roll(max(0, min(6, 7 - harm + bonus)) / 6, f"{number(harm - bonus)} or more on a d6", roll)


def _distance(who: WfrpCharacter, test: StandardTest, most: int, gap: int, less: Formula) -> _Roll:
    def roll(dice: Dice) -> CheckResult:
        rolled = sum(dice.each(who, less, "to take off the distance"))
        yards = max(1, most - rolled)
        working = f"{most} less {rolled}, for a gap of {gap}"
        verdict = f"Leaps {counted(yards, 'yard')}"
        return CheckResult(rolled, yards - gap, yards >= gap, verdict, working, _meaning(test, yards - gap))

    chance = sum(share for rolled, share in enumerate(totals(less)) if max(1, most - rolled) >= gap)
    return _Roll(chance, f"{number(most - gap)} or less on {less}" if gap > 1 else "any roll", roll)


def _contest(who: WfrpCharacter, test: StandardTest, bonus: int, best: int) -> _Roll:
    def roll(dice: Dice) -> CheckResult:
        rolled = dice.roll(who, 100, "for the test")
        lead, working = rolled + bonus - best, f"rolled {rolled:02}{plus(bonus)} against {best}"
        if not lead:
            return CheckResult(rolled, 0, False, "Tied", working, "Those who tied roll again.")
        verdict = f"{'Won' if lead > 0 else 'Lost'} by {abs(lead)}"
        return CheckResult(rolled, lead, lead > 0, verdict, working, _meaning(test, lead))

    return _Roll(max(0, min(100, 100 + bonus - best)) / 100, f"more than {number(best - bonus)}", roll)


def _caption(test: StandardTest, lines: list[Line]) -> str:
    if test.kind != "percent":
        return f"{test.against}: {test.usual}" if test.against else ""
    if test.against:
        return f"Minus {test.against[:1].lower()}{test.against[1:]}"
    named = " + ".join(line.label.partition(",")[0] for line in lines if line.label != test.name)
    return named.replace(" + Unskilled", ", unskilled")


def _topic(test: StandardTest) -> Topic:
    return Topic(test.id, test.name, "Standard tests", test.success, test.against * (test.kind == "percent"))


class WfrpChecks(Checks[WfrpCharacter]):
    step = 10
    spends, point = "Luck", "use of Luck"

    def __init__(self, book: Book) -> None:
        self.book = book

    def topics(self, character: WfrpCharacter | None = None) -> list[Topic]:
        book = self.book
        return [
            *map(_topic, offered(book.tests)),
            *(Topic(key, CHARACTERISTICS[key][1], "Characteristics") for key in TESTABLE),
            *(
                Topic(test.id, test.name, "Skills", record.gist if (record := book.skill(skill.id)) else "")
                for skill in (character.skills if character else ())
                if (test := check_lines.own_roll(book, skill))
            ),
        ]

    def most_used(self, character: WfrpCharacter | None = None) -> list[Topic]:
        ranked = sorted((test for test in offered(self.book.tests) if test.rank), key=lambda test: test.rank)
        return list(map(_topic, ranked))

    def _toggles(self, character: WfrpCharacter, test: StandardTest, threat: str) -> tuple[Toggle, ...]:
        offers = claims(self.book.rules, sources(self.book, character), check_lines.aspects_of(test, threat))
        return (
            *(
                Toggle(each.when, f"{sentence_case(each.when)}: {each.value}%", "base")
                for each in test.choices[1:]
            ),
            *map(claim_toggle, offers),
            *(
                Toggle(each.when, f"{sentence_case(each.when)} {signed(each.value)}", each.group)
                for each in test.modifiers
            ),
            *([Toggle(_NO_RUN_UP, "With no run-up: less 2d6")] if test.kind == "distance" else ()),
        )

    def check(self, character: WfrpCharacter, attempt: Attempt) -> Check:
        test = check_lines.find_test(self.book, character, attempt.test)
        threat = attempt.threat or test.threat
        to: Applies = "chance" if test.kind == "percent" else "value"
        lines = check_lines.lines_of(self.book, character, test, threat, attempt.switches)
        against = test.usual if attempt.against is None else attempt.against
        if attempt.modifier:
            lines.append(Line("Modifier", attempt.modifier, to))
        if test.kind == "percent" and test.against and against:
            lines.append(Line(test.against, -against, to))
        shift = luck.ON_A_D6 if test.kind in ("damage", "distance") else luck.ON_A_D100
        lines += [Line("Luck", shift, to)] * attempt.courage
        value = total(lines, to)
        if test.kind == "percent":
            roll = _percent(character, test, value)
        elif test.kind == "damage":
            roll = _damage(character, test, value, against)
        elif test.kind == "distance":
            roll = _distance(
                character, test, value, against, Formula(1 + (_NO_RUN_UP in attempt.switches), 6, 0)
            )
        else:
            roll = _contest(character, test, value, against)
        own = knacks(sources(self.book, character))
        is_immune, is_spent = threat and f"immune-to-{threat}" in own, character.affairs.luck == 0
        notes = (
            f"Immune to {threat}: no test is needed." if is_immune else "",
            "Luck has run out for today." if is_spent else "",
            test.note,
            "This changes no Wounds on the sheet: I am hit does." if test.kind == "damage" else "",
            "The GM may roll this in secret." if test.secret else "",
        )
        return Check(
            test.name,
            tuple(lines),
            roll.chance,
            f"{number(value)}%" if test.kind == "percent" else percent(roll.chance),
            roll.needs,
            roll.roll,
            unable(character, resisting=test.kind == "damage" or not _RESISTING.isdisjoint(test.scores[:1])),
            self._toggles(character, test, threat),
            Against(test.against, test.usual) if test.against else None,
            " ".join(filter(None, notes)),
            courage=shift if "luck" in own and not (is_spent or attempt.courage) else 0,
            caption=test.caption or _caption(test, lines),
        )

    def paid(self, character: WfrpCharacter, attempt: Attempt, dice: Dice) -> WfrpCharacter:
        return with_luck(character, luck.after_a_use(character.affairs.luck, dice))
