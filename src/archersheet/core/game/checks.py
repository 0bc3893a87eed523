"""What shared code may ask of a game about tests: which there are, their chances, and a roll."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection
from typing import NamedTuple

from archersheet.core.base.wording import counted, signed
from archersheet.core.chance.dice import Alternative, Choice, Dice
from archersheet.core.chance.lines import Line
from archersheet.core.model.character import Character
from archersheet.core.model.effects import Claim, Threat


class Topic(NamedTuple):
    """A test that a character can take."""

    id: str
    name: str
    group: str
    gist: str = ""
    less: str = ""  # what comes off its figure, such as an opponent's score

    @property
    def title(self) -> str:
        return f"{self.name}, minus {self.less[:1].lower()}{self.less[1:]}" if self.less else self.name


class Attempt(NamedTuple):
    """A test, and all that the table may say about it."""

    test: str
    modifier: int = 0
    against: int | None = None  # the number that `Check.against` asks for; None for the usual
    switches: Collection[str] = ()
    threat: Threat = ""
    courage: int = 0  # points spent on it, or uses of Luck


class Toggle(NamedTuple):
    """Something that changes a test if the player says that it holds. Of a group, only one can."""

    id: str
    label: str
    group: str = ""


def claim_toggle(claim: Claim) -> Toggle:
    return Toggle(claim.id, f"{claim.name} {signed(claim.value)}, {claim.when}", claim.source)


class Against(NamedTuple):
    """The number that a test is set against: an opponent's score, a target number, a height."""

    label: str
    usual: int = 0
    ladder: tuple[tuple[str, int], ...] = ()


class CheckResult(NamedTuple):
    """How a test came out."""

    roll: int  # what the dice alone showed
    margin: int  # below 0 on a failure
    passed: bool
    verdict: str  # "Passed by 12"
    working: str  # "rolled 33 against 45"
    meaning: str = ""

    @property
    def story(self) -> str:
        return f"{self.verdict}: {self.working}. {self.meaning}".rstrip()


class Check(NamedTuple):
    """An attempt worked out, ready to be rolled."""

    name: str
    lines: tuple[Line, ...]
    chance: float
    figure: str  # as a sheet writes it: "45%" or "+6"
    needs: str
    roll: Callable[[Dice], CheckResult]
    objection: str = ""
    toggles: tuple[Toggle, ...] = ()
    against: Against | None = None
    note: str = ""
    courage: int = 0  # what one more point would add; 0 if none can be spent
    caption: str = ""  # what it rests on, in a few words


class Tried[C: Character](NamedTuple):
    character: C  # less what was spent
    result: CheckResult


class Checks[C: Character](ABC):
    """A game's tests: which there are, their lines, and their dice."""

    step: int  # the usual size of a modifier
    spends, point = "Courage", "Courage point"  # what may be spent on a roll once it is seen

    @abstractmethod
    def topics(self, character: C | None = None) -> list[Topic]:
        """Those that anyone may try and, given a character, their own."""

    @abstractmethod
    def most_used(self, character: C | None = None) -> list[Topic]:
        """A dozen, the first most of all."""

    @abstractmethod
    def check(self, character: C, attempt: Attempt) -> Check: ...

    def figures(self, character: C) -> list[list[str]]:
        """The most used, each with its figure, for paper."""
        return [
            [each.title, self.check(character, Attempt(each.id)).figure] for each in self.most_used(character)
        ]

    def paid(self, character: C, attempt: Attempt, dice: Dice) -> C:
        """The character, less what the attempt spends."""
        return character

    def tried(self, character: C, attempt: Attempt, dice: Dice) -> Tried[C]:
        """Rolls a test that is part of something else. If Courage would save it, the player is asked."""
        check, start = self.check(character, attempt), dice.count
        rolled = saved = check.roll(dice)
        while check.courage and not saved.passed:
            attempt = attempt._replace(courage=attempt.courage + 1)
            check = self.check(character, attempt)
            saved = check.roll(Dice(dice.used[start:]))
        if saved.passed and not rolled.passed:
            points = counted(attempt.courage, self.point)
            prompt = f"{character.title} fails the {check.name} test: {rolled.working}."
            ways = Alternative("Let it fail"), Alternative(f"Spend {points}, and pass")
            if dice.choose(Choice(character, prompt, ways, 0, insists=True, public=f"spend {self.spends}?")):
                saved = saved._replace(working=f"{saved.working}, with {points}")
                return Tried(self.paid(character, attempt, dice), saved)
        return Tried(character, rolled)


def unable(character: Character, *, resisting: bool) -> str:
    """Why no test can be taken. The helpless still resist what is done to them."""
    if character.dead:
        return f"{character.title} is dead."
    if not resisting and (condition := character.is_limited("helpless")):
        return f"{character.title} cannot act: {condition.name}."
    return ""
