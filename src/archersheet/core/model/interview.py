"""Character creation as a run of questions, each of which can be rolled, typed or chosen.

A game writes creation once, as a generator. The window puts its questions to the player, and
`roll` answers them all with dice.
"""

from collections.abc import Callable, Generator, Mapping, Sequence
from functools import lru_cache
from random import Random
from typing import NamedTuple

from archersheet.core.base.records import Refusal, find
from archersheet.core.chance.dice import GM, Dice, Formula, formula, typed_face
from archersheet.core.model.character import Character


class Option(NamedTuple):
    id: str
    name: str
    detail: str = ""
    objection: str = ""
    rolls: range = range(0)
    weight: int = 1  # among options that are picked at random without a chart


class Question(NamedTuple):
    step: str
    prompt: str
    options: Sequence[Option]
    so_far: Character
    dice: Formula | None = None
    status: str = ""
    key: str = ""  # lets a caller answer this question in advance

    def answer_to(self, typed: str) -> Answer:
        """Real dice, as their total or one by one."""
        dice, words = self.dice or Formula(0, 0, 0), typed.replace("+", " ").replace(",", " ").split()
        faces = [typed_face(word, dice.sides) for word in words if word.isdecimal()]
        are_faces = len(faces) == dice.dice and all(1 <= face <= dice.sides for face in faces)
        if len(faces) != len(words) or not (are_faces or (len(faces) == 1 and int(words[0]) in dice.totals)):
            raise Refusal(f"“{typed}” is not a roll of {dice.bare}.")
        return Answer(self.option_rolled(sum(faces)), sum(faces))

    def option_rolled(self, roll: int) -> Option:
        for option in self.options:
            if roll in option.rolls:
                return option
        raise Refusal(f"The chart has nothing for {roll}. Roll again.")


class Answer(NamedTuple):
    option: Option
    roll: int | None = None


type Asking[T] = Generator[Question, Answer, T]


class DeadEnd(Refusal):
    """The dice so far leave no legal answer."""


@lru_cache(128)
def _each_total(dice: Formula) -> list[Option]:
    return [Option(str(roll), str(roll + dice.bonus), rolls=range(roll, roll + 1)) for roll in dice.totals]


def ask_total(step: str, prompt: str, dice_text: str, so_far: Character, status: str = "") -> Asking[int]:
    dice = formula(dice_text)
    if not dice.dice:
        return dice.bonus
    answer = yield Question(step, f"{prompt}: {dice}", _each_total(dice), so_far, dice, status)
    return int(answer.option.id) + dice.bonus


def random_answer(question: Question, rng: Random) -> Answer:
    """A roll that gives nothing legal is rolled again."""
    legal = [option for option in question.options if not option.objection]
    while question.dice and any(option.rolls for option in legal):
        roll = sum(Dice(rng=rng).each(GM, question.dice, ""))
        for option in legal:
            if roll in option.rolls:
                return Answer(option, roll)
    if not legal:
        raise DeadEnd("No choice here is legal. Go back, or allow one anyway.")
    weights = [option.weight for option in legal]
    return Answer(rng.choices(legal, weights if any(weights) else None)[0])


class Interview[C: Character]:
    """Runs a script of questions, one answer at a time."""

    def __init__(self, script: Callable[[], Asking[C]], wishes: Mapping[str, str]) -> None:
        self._script, self._wishes = script, wishes
        self._restart()

    def _restart(self) -> None:
        self.history: list[tuple[Question, Answer]] = []
        self.result: C | None = None
        self._running = self._script()
        self.question: Question | None = next(self._running)

    @property
    def so_far(self) -> Character:
        made = self.question.so_far if self.question else self.result
        assert made is not None
        return made

    def answer(self, answer: Answer) -> None:
        if self.question is None:
            return
        self.history.append((self.question, answer))
        try:
            self.question = self._running.send(answer)
        except StopIteration as done:
            self.question, self.result = None, done.value

    def back_to(self, answered: int) -> None:
        kept = self.history[:answered]
        self._restart()
        for _, answer in kept:
            self.answer(answer)

    @property
    def wished(self) -> Option | None:
        """The answer that was asked for in advance, if this question has it."""
        question = self.question
        return (
            find(question.options, self._wishes[question.key])
            if question and question.key in self._wishes
            else None
        )

    def roll_rest(self, rng: Random, step: str = "") -> None:
        """Answer with dice to the end, or to the end of one step, granting the wishes."""
        while (question := self.question) and step in ("", question.step):
            wished = self.wished
            if wished and wished.objection:
                raise DeadEnd(wished.objection)
            self.answer(Answer(wished) if wished else random_answer(question, rng))


def roll[C: Character](script: Callable[[], Asking[C]], rng: Random, wishes: Mapping[str, str]) -> C:
    """A legal character. One whose scores bar the wished career is rolled again."""
    problem = ""
    for _ in range(2000):
        interview = Interview(script, wishes)
        try:
            interview.roll_rest(rng)
        except DeadEnd as dead_end:
            problem = str(dead_end)
        if interview.result is not None:
            return interview.result
    raise Refusal(f"No legal character came of 2,000 tries. {problem}")
