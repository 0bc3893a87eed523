"""Dice that are random, seeded or typed by the player, behind one interface."""

from collections.abc import Iterable
from functools import lru_cache
from random import Random
from typing import NamedTuple, Protocol

from archersheet.core.base.records import Refusal
from archersheet.core.base.wording import plus


class Formula(NamedTuple):
    """So many dice of one size, and a bonus: 2d6+1."""

    dice: int
    sides: int
    bonus: int

    @property
    def totals(self) -> range:
        """What the dice alone can show."""
        return range(self.dice, self.dice * self.sides + 1)

    @property
    def mean(self) -> float:
        return self.dice * (self.sides + 1) / 2 + self.bonus

    @property
    def bare(self) -> str:
        return f"{self.dice if self.dice > 1 else ''}d{self.sides}" if self.dice else "0"

    def __str__(self) -> str:
        return self.bare + plus(self.bonus) if self.dice else str(self.bonus)


@lru_cache(256)
def formula(text: str) -> Formula:
    """Read "2d6+1", "d4" or "3"; records check the form when they are loaded."""
    count, has_dice, rest = text.partition("d")
    if not has_dice:
        return Formula(0, 0, int(count))
    sides, _, bonus = rest.replace("-", "+-").partition("+")
    return Formula(int(count or 1), int(sides), int(bonus or 0))


class Owner(Protocol):
    """Whose die or choice it is: a character, a fighter, or `GM`."""

    @property
    def id(self) -> str: ...

    @property
    def name(self) -> str: ...


class _GameMaster(NamedTuple):
    id: str = ""
    name: str = "The GM"


GM: Owner = _GameMaster()


class Alternative(NamedTuple):
    """One answer to a `Choice`."""

    label: str
    location: str = ""
    rolls: bool = False  # it is followed by a die of whoever chose it
    key: str = ""  # the letter that gives it, if that should not depend on its place
    is_grave: bool = False  # it must never be given by a slip of the hand


class Choice(NamedTuple):
    """A decision that falls between two dice."""

    owner: Owner
    prompt: str
    alternatives: tuple[Alternative, ...]
    best: int
    insists: bool = False  # it is put to a person even when the dice are rolled without questions
    public: str = "a choice to make"  # for the players' window, so with nothing about a foe


def gist_of(purpose: str) -> str:
    """Without its end in brackets, which tells the dice of one throw apart, or is for the GM alone."""
    return purpose.partition(" (")[0]


class DieWanted(Refusal):
    """A rule needs a die that someone must type."""

    def __init__(self, owner: Owner, sides: int, purpose: str) -> None:
        super().__init__(f"Too few dice: a d{sides} {purpose} is wanted next.")
        self.owner, self.sides, self.purpose = owner, sides, purpose

    @property
    def gist(self) -> str:
        return gist_of(self.purpose)

    @property
    def asked(self) -> str:
        """Such as "Brunna's d100 to dodge"."""
        return f"{self.owner.name or 'Unnamed'}'s d{self.sides} {self.purpose}"


class ChoiceWanted(Exception):
    """A rule needs a decision that someone must make."""

    def __init__(self, choice: Choice) -> None:
        super().__init__(choice.prompt)
        self.choice = choice


def typed_face(word: str, sides: int) -> int:
    """0 if it is no number. A d10 or d100 shows its highest face as 0 or 00."""
    return (int(word) or (sides if sides in (10, 100) else 0)) if word.isdecimal() else 0


class Dice:
    """Gives the known faces first, then rolls more, or asks for them if it has no generator.

    A rule that was interrupted by a question is simply run again after `rewind()`.
    """

    def __init__(self, faces: Iterable[int] = (), rng: Random | None = None, *, asks: bool = False) -> None:
        self.faces = list(faces)
        self.picks: list[int] = []
        self._picked_after: list[int] = []
        self.rng = rng
        self.asks = asks
        self._is_attended = asks  # someone is there to answer what insists, even once `asks` is off
        self.rewind()

    def rewind(self) -> None:
        self._next_face = self._next_pick = 0

    def replay(self) -> Dice:
        """The same dice and choices so far, which stop where these stopped."""
        again = Dice(self.faces, asks=True)
        again.picks = list(self.picks)
        return again

    @property
    def used(self) -> tuple[int, ...]:
        return tuple(self.faces[: self._next_face])

    @property
    def count(self) -> int:
        return self._next_face

    def roll(self, owner: Owner, sides: int, purpose: str) -> int:
        if self._next_face == len(self.faces):
            if self.rng is None:
                raise DieWanted(owner, sides, purpose)
            self.faces.append(self.rng.randint(1, sides))
        face = self.faces[self._next_face]
        self._next_face += 1
        if not 1 <= face <= sides:
            raise Refusal(f"Die {self._next_face} is {face}, but a d{sides} {purpose} is wanted.")
        return face

    def each(self, owner: Owner, dice: Formula, purpose: str) -> list[int]:
        return [self.roll(owner, dice.sides, purpose) for _ in range(dice.dice)]

    def total(self, owner: Owner, text: str, purpose: str) -> int:
        dice = formula(text)
        return sum(self.each(owner, dice, purpose)) + dice.bonus

    def exploding(self, owner: Owner, purpose: str) -> list[int]:
        """A d6, and another for every 6."""
        faces = [self.roll(owner, 6, purpose)]
        while faces[-1] == 6:
            faces.append(self.roll(owner, 6, purpose))
        return faces

    def pick(self, index: int) -> None:
        self.picks.append(index)
        self._picked_after.append(self._next_face)

    def take_back(self) -> None:
        """Forget the last die, and any choice that was made on seeing it."""
        del self.faces[-1:]
        while self._picked_after and self._picked_after[-1] > len(self.faces):
            del self.picks[-1], self._picked_after[-1]

    def choose(self, choice: Choice) -> int:
        if self._next_pick == len(self.picks):
            if self.asks or (choice.insists and self._is_attended):
                raise ChoiceWanted(choice)
            self.pick(choice.best)
        self._next_pick += 1
        return self.picks[self._next_pick - 1]


class QuickDice(Dice):
    """For a forecast, which needs neither a record of its dice nor questions."""

    def __init__(self, rng: Random) -> None:
        super().__init__(rng=rng)
        self._random = rng.random

    def roll(self, owner: Owner, sides: int, purpose: str) -> int:
        return int(self._random() * sides) + 1
