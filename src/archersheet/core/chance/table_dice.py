"""Dice at a table with people round it: each die is typed by its owner, asked for, or rolled."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import Literal, NamedTuple

from archersheet.core.chance.dice import Choice, Dice, DieWanted, Owner, gist_of, typed_face

WhoRolls = Literal["app", "players", "gm"]


class Seats(NamedTuple):
    """Who holds whose dice."""

    who_rolls: WhoRolls = "app"
    heroes: frozenset[str] = frozenset()

    def holder(self, owner: Owner) -> str:
        return "" if self.who_rolls == "gm" else owner.id

    def asks(self, owner: Owner) -> bool:
        return self.who_rolls == "gm" or (self.who_rolls == "players" and owner.id in self.heroes)


class Answered(NamedTuple):
    question: tuple[object, ...]  # for a die, its owner's id, its sides and its purpose
    value: int
    is_typed: bool = False


class TableDice(Dice):
    """Whoever has typed a die is asked for the next. Dice typed ahead lapse when another's die comes up,
    except those of the `actor`, whose damage may follow a parry."""

    def __init__(self, rng: Random, seats: Seats, actor: Owner | None = None) -> None:
        super().__init__(asks=True)
        self._rng, self.seats, self.actor = rng, seats, actor
        self.ahead: dict[str, list[str]] = {}  # by holder, as typed: "00" depends on the die
        self.lapsed: list[str] = []
        self.earlier: list[Answered] = []  # reused for as long as the questions match
        self._typed_at: list[int] = []
        self._left_to_app: set[str] = set()
        self._one_throw: tuple[str, str] | None = None

    def rewind(self) -> None:
        super().rewind()
        self.answered: list[Answered] = []

    def again(self) -> TableDice:
        """For an action that has been changed half way."""
        dice = TableDice(self._rng, self.seats, self.actor)
        dice.earlier, dice.ahead, dice.asks = list(self.answered), self.ahead, self.asks
        return dice

    @property
    def typed(self) -> list[int]:
        return [self.faces[place] for place in self._typed_at]

    @property
    def waiting(self) -> list[str]:
        return [word for words in self.ahead.values() for word in words]

    def give(self, owner: Owner, words: Sequence[str]) -> None:
        holder = self.seats.holder(owner)
        self.ahead.setdefault(holder, []).extend(words)
        self._left_to_app.discard(holder)

    def leave_to_app(self, owners: Iterable[Owner]) -> None:
        self._left_to_app.update(map(self.seats.holder, owners))

    def roll_just(self, wanted: DieWanted) -> None:
        self._one_throw = wanted.owner.id, wanted.gist

    def take_back(self) -> None:
        """The last typed die, and all that came of it."""
        if self._typed_at:
            del self.faces[self._typed_at.pop() + 1 :]
            super().take_back()
            self._left_to_app.clear()
            self._one_throw = None

    def _reused(self, question: tuple[object, ...]) -> Answered | None:
        return self.earlier.pop(0) if self.earlier and self.earlier[0].question == question else None

    def _new_face(self, owner: Owner, sides: int, purpose: str) -> tuple[int, bool]:
        """With whether it was typed."""
        if old := self._reused((owner.id, sides, purpose)):
            return old.value, old.is_typed
        holder = self.seats.holder(owner)
        for other in self.ahead.keys() - {holder, self.actor and self.seats.holder(self.actor)}:
            self.lapsed += self.ahead.pop(other)
        if self._one_throw != (owner.id, gist_of(purpose)):
            self._one_throw = None
        if words := self.ahead.get(holder):
            face = typed_face(words[0], sides) if len(words[0]) < 4 else 0
            if 1 <= face <= sides:
                del words[0]
                return face, True
        elif (
            self._one_throw
            or holder in self._left_to_app
            or not (holder in self.ahead or self.seats.asks(owner))
        ):
            return self._rng.randint(1, sides), False
        raise DieWanted(owner, sides, purpose)

    def roll(self, owner: Owner, sides: int, purpose: str) -> int:
        place = self.count
        if place == len(self.faces):
            face, is_typed = self._new_face(owner, sides, purpose)
            self.faces.append(face)
            self._typed_at += [place] * is_typed
        face = super().roll(owner, sides, purpose)
        self.answered.append(Answered((owner.id, sides, purpose), face, place in self._typed_at))
        return face

    def choose(self, choice: Choice) -> int:
        question = (choice.prompt, [each.location for each in choice.alternatives])
        if old := self._reused(question):
            self.pick(old.value)
        self.answered.append(Answered(question, super().choose(choice)))
        return self.answered[-1].value
