"""What shared code may ask of a game about harm that a player reports: a blow, a fall, fire or poison."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple

from archersheet.core.base.records import HIGHEST_SCORE, LONGEST_NAME, Refusal
from archersheet.core.base.wording import listed
from archersheet.core.chance.dice import Dice, typed_face
from archersheet.core.combat.actions import Hurt
from archersheet.core.model.character import Character

_FILLERS = re.compile(r"\b(an?|the|to|[io]n|of|at|my|by|roll(ed)?|damage|(wound|yard|dose)s?|tn)\b")


class Hazard(NamedTuple):
    id: str
    name: str
    asks: str  # what its number is
    gist: str
    words: tuple[str, ...] = ()  # others that name it
    has_place: bool = False
    usual: int | None = None  # the number, if none need be given


OUTRIGHT = Hazard(
    "outright", "Wounds lost outright", "Damage", "Nothing comes off it.", ("direct", "lose", "lost")
)


class Hit(NamedTuple):
    """As the player reports it. What is left out is not known."""

    hazard: str = ""
    amount: int | None = None
    location: str = ""


class Outcome(NamedTuple):
    hurt: Hurt | None = None
    working: Sequence[str] = ()
    conditions: Sequence[tuple[str, int | None]] = ()  # each one's kind and rounds
    paid: Character | None = None  # the victim, less the Courage or Luck spent to resist it


class Hazards[C: Character](ABC):
    """A game's harms that come from no attack, such as falling."""

    kinds: Sequence[Hazard]  # the usual one first
    locations: Sequence[str] = ()

    @abstractmethod
    def outcome(self, character: C, hazard: Hazard, amount: int, location: str, dice: Dice) -> Outcome: ...

    def location_of(self, attack_roll: int) -> str:
        return ""

    def kind(self, hazard_id: str) -> Hazard:
        return next((each for each in self.kinds if each.id == hazard_id), self.kinds[0])

    def read(self, text: str) -> Hit:
        """Such as "7 left arm", "fall 4", or "7 34" for 7 damage from an attacker who rolled 34."""
        if len(text) > LONGEST_NAME or re.search(r"[-−+]\s*[0-9]|[0-9][.d][0-9]", text):
            raise Refusal("Type the damage as one whole number, such as 7.")
        words = re.findall(r"[0-9]+|[^\W0-9_]+", _FILLERS.sub(" ", text.lower()))
        numbers = [each for each in words if each.isascii() and each.isdigit()]
        named = {word: each.id for each in self.kinds for word in (each.id, *each.words)}
        hazard = next((named[word] for word in words if word in named), "")
        place = [word for word in words if word not in named and word not in numbers]
        if len(numbers) + bool(place) > 1 + bool(self.locations) and numbers[1:]:
            raise Refusal("That is too many numbers. Type the damage first.")
        if numbers and int(numbers[0]) > HIGHEST_SCORE:
            raise Refusal(f"The most that can be suffered at once is {HIGHEST_SCORE}.")
        location = self._place(place) if place else self._rolled(numbers[1]) if numbers[1:] else ""
        return Hit(hazard, int(numbers[0]) if numbers else None, location)

    def _rolled(self, word: str) -> str:
        if not 1 <= (roll := typed_face(word, 100)) <= 100:
            raise Refusal(f"The attacker's roll is a d100, so it cannot be {word}.")
        return self.location_of(roll)

    def _place(self, words: list[str]) -> str:
        """By the start of each word, or by initials: "l arm", "ra"."""
        found = [
            each
            for each in self.locations
            if all(any(part.startswith(word) for part in each.split("-")) for word in words)
        ]
        # In "l leg", the l is not the leg's own.
        in_order = [
            each
            for each in self.locations
            if words == ["".join(part[0] for part in each.split("-"))]
            or (
                len(words) == each.count("-") + 1
                and all(map(str.startswith, each.split("-"), words, strict=False))
            )
        ]
        if len(found := in_order or found) == 1:
            return found[0]
        if found:
            raise Refusal(f"Which: {listed((each.replace('-', ' ') for each in found), 'or')}?")
        raise Refusal(f"“{' '.join(words)}” is not a place or a kind of harm in this game.")
