"""Any dice that a player may ask for: 2d6+3, d%, 3d6 - 1d4, 1d6 x 10."""

import re
from typing import NamedTuple

from archersheet.core.base.records import LONGEST_NAME, Refusal
from archersheet.core.base.wording import number
from archersheet.core.chance.dice import GM, Dice, typed_face

MOST_DICE = 100
MOST_SIDES = 1_000
_TERM = re.compile(
    r"\s*(?P<sign>[+-])?\s*(?:(?P<count>[0-9]*)d(?P<sides>[0-9]+|%)|(?P<flat>[0-9]+))"
    r"(?:\s*[x×*]\s*(?P<times>[0-9]++)(?!d[0-9%])|(?![^\W_]))",
    re.IGNORECASE,
)
# In what the dice are for, these would be a part of the sum that is never rolled.
_MORE_SUM = re.compile(
    r"^(x|times|plus|minus|divided|and(?= [0-9]))\b|\bx?[0-9]*d[0-9%]"
    r"|([+×*]|\s[-/]|\b(x|times|plus|minus))\s*[0-9]",
    re.IGNORECASE,
)
_HAS_DICE = re.compile(r"[-+−0-9\s]*d[0-9%]", re.IGNORECASE)


class Term(NamedTuple):
    count_of: int  # dice, or with no sides a plain number
    sides: int
    factor: int  # its sign, times any multiplier

    def written(self, body: str) -> str:
        times = f" × {abs(self.factor)}" if abs(self.factor) != 1 else ""
        return f"{'−' if self.factor < 0 else '+'} {body}{times}"


class DiceSum(NamedTuple):
    """Dice as a person types them, with what they are for."""

    terms: tuple[Term, ...]
    faces: tuple[int, ...] = ()  # rolled at the table and typed
    purpose: str = ""

    def __str__(self) -> str:
        return _joined(
            [
                each.written(f"{each.count_of}d{each.sides}" if each.sides else str(each.count_of))
                for each in self.terms
            ]
        )

    def roll(self, dice: Dice) -> tuple[int, str]:
        """The total, and the working."""
        total, parts = 0, []
        for term in self.terms:
            faces = [
                dice.roll(GM, term.sides, f"of {self}") for _ in range(term.count_of if term.sides else 0)
            ]
            faces = faces or [term.count_of]
            total += sum(faces) * term.factor
            body = " + ".join(map(str, faces))
            parts.append(term.written(f"({body})" if len(faces) > 1 and term.factor != 1 else body))
        return total, f"{_joined(parts)} = {number(total)}"


def _joined(parts: list[str]) -> str:
    return " ".join(parts).removeprefix("+ ")


def looks_like_dice(text: str) -> bool:
    return bool(_HAS_DICE.match(text[:LONGEST_NAME]))


def read_sum(text: str) -> DiceSum:
    """Dice, then perhaps what they are for, then perhaps `=` and the faces that were rolled."""
    if len(text) > LONGEST_NAME:
        raise Refusal(f"That is longer than {LONGEST_NAME} characters.")
    rest, _, typed = text.partition("=")
    rest = rest.replace("−", "-").replace("–", "-")
    terms: list[Term] = []
    while (found := _TERM.match(rest)) and (found["sign"] or not terms):
        terms.append(_term(found))
        rest = rest[found.end() :]
    rest = rest.strip(" ,:")
    sides = [term.sides for term in terms if term.sides for _ in range(term.count_of)]
    if not sides or (rest and not rest[0].isalpha()):
        raise Refusal("Write dice as 2d6+3 or d100. To give your own roll, write 2d6+3 = 4 5.")
    if _MORE_SUM.search(rest):
        raise Refusal(f"“{rest}” would not be counted. Write the whole sum first, as 2d6+1d4 or 2d6 x 10.")
    if len(sides) > MOST_DICE:
        raise Refusal(f"At most {MOST_DICE} dice are rolled at once.")
    return DiceSum(tuple(terms), typed_faces(typed, sides), rest.removeprefix("for "))


def _term(found: re.Match[str]) -> Term:
    times = int(found["times"] or 1)
    count = int(found["flat"] or found["count"] or 1)
    sides = 100 if found["sides"] == "%" else int(found["sides"] or 0)
    if found["sides"] and not (1 <= count <= MOST_DICE and 2 <= sides <= MOST_SIDES):
        raise Refusal(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES:,} sides.")
    if max(count, times) > MOST_SIDES**2:
        raise Refusal("That number is too large.")
    return Term(count, sides, -times if found["sign"] == "-" else times)


def typed_faces(typed: str, sides: list[int]) -> tuple[int, ...]:
    words = re.findall(r"[^\s,;+]+", typed)
    if words and len(words) != len(sides):
        raise Refusal(f"After the =, type each die's face: {len(sides)} in all.")
    faces = tuple(typed_face(word, die) for word, die in zip(words, sides, strict=False))
    for word, face, die in zip(words, faces, sides, strict=False):
        if not 1 <= face <= die:
            raise Refusal(f"“{word}” is not a face of a d{die}.")
    return faces
