"""What it takes to hit a LotR character, and what its armour takes off."""

from functools import lru_cache
from itertools import pairwise, product
from typing import NamedTuple

from archersheet.core.base.memo import remembered
from archersheet.core.chance.dice import Formula
from archersheet.core.chance.lines import Line, total
from archersheet.core.chance.odds import Weights, exploding_at_least, totals
from archersheet.core.combat.attack_terms import Defence
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.effects import bonus_lines
from archersheet.games.lotr.character.model import LotrCharacter, absorbs, defence, shield, track
from archersheet.games.lotr.character.sources import sources
from archersheet.games.lotr.content.book import Book

type LotrFight = Fight[LotrCharacter]
type LotrFighter = Fighter[LotrCharacter]
_SMALL_FOLK = ("hobbit", "dwarf")
_HIGHEST_TOTAL = 30  # of the dice; past this the chance is under one in ten thousand
type Rises = tuple[tuple[int, float], ...]  # in the target number, each with its chance
NO_RISE: Rises = ((0, 1.0),)


class Victim(NamedTuple):
    defence: tuple[Line, ...]
    shield: int
    absorbs: int
    wounds: int


def bonus_to(book: Book, character: LotrCharacter, *aspects: str) -> int:
    own = sources(book, character)
    return total(bonus_lines(book.rules, own, aspects, "value")) if own else 0


@lru_cache(8)
def _best_two(spare_dice: int) -> list[int]:
    return [sum(sorted(faces)[-2:]) for faces in product(range(1, 7), repeat=2 + spare_dice)]


def _reaches(needs: int, spare_dice: int) -> float:
    kept = _best_two(spare_dice)
    return sum(each >= min(needs, 12) for each in kept) / len(kept) * exploding_at_least(needs - 12)


@lru_cache(256)
def rises(guard: Defence, standing: int) -> Rises:
    """What a dodge or parry adds to the Defence that stands."""
    even = max(2, standing - guard.score)
    higher = range(even + 1, max(even + 1, _HIGHEST_TOTAL) + 1)
    reach = [1.0, *(_reaches(each, guard.spare_dice) for each in higher), 0.0]
    least = even + guard.score - standing
    return tuple((by, more - less) for by, (more, less) in enumerate(pairwise(reach), least))


def size_of(book: Book, character: LotrCharacter) -> int:
    """In steps from a Man's."""
    race = book.races.get(character.race) if character.race else None
    return bonus_to(book, character, "size") or -bool(race and race.folk in _SMALL_FOLK)


@remembered
def as_victim(book: Book, character: LotrCharacter) -> Victim:
    if character.is_limited("helpless"):
        lines = [book.rules.line("helpless_defence", "tn", "Defence, helpless")]
    else:
        lines = [Line("Defence", defence(book, character).value, "tn")]
        lines += bonus_lines(book.rules, sources(book, character), ("defence",), "tn")
    return Victim(
        tuple(lines),
        shield(book, character),
        max(0, absorbs(book, character).value + bonus_to(book, character, "soak")),
        0 if character.dead else track(book, character).left,
    )


def through(points: int, armour: int, halves: bool = False) -> int:
    return max(0, (points // 2 if halves else points) - armour)


@lru_cache(512)
def wounds_dealt(dice: Formula, bonus: int, armour: int, halves: bool) -> Weights:
    dealt = [0.0] * (through(dice.totals[-1] + bonus, armour, halves) + 1)
    for rolled, weight in enumerate(totals(dice)):
        dealt[through(rolled + bonus, armour, halves)] += weight
    return dealt
