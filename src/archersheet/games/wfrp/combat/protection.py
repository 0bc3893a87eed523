"""What stands between a hit and a WFRP character's Wounds."""

from msgspec.structs import replace

from archersheet.core.base.memo import remembered
from archersheet.core.chance.lines import total
from archersheet.core.combat.attack_terms import SHIELDLESS, Target
from archersheet.core.combat.fight import Fight
from archersheet.core.combat.fighter import Fighter
from archersheet.core.model.effects import bonus_lines
from archersheet.games.wfrp.character.model import WfrpCharacter, as_victim, is_shield
from archersheet.games.wfrp.character.sources import sources
from archersheet.games.wfrp.combat.damage import Victim
from archersheet.games.wfrp.content.book import Book

type WfrpFight = Fight[WfrpCharacter]
type WfrpFighter = Fighter[WfrpCharacter]


def bonus_to(book: Book, character: WfrpCharacter, *aspects: str) -> int:
    own = sources(book, character)
    return total(bonus_lines(book.rules, own, aspects, "value")) if own else 0


def worn_shield(book: Book, character: WfrpCharacter) -> str:
    return next(
        (item.id for item in character.items if item.place == "worn" and is_shield(book, item.ref)), ""
    )


@remembered
def _without_shield(book: Book, character: WfrpCharacter) -> WfrpCharacter:
    items = tuple(item for item in character.items if not is_shield(book, item.ref))
    return character if len(items) == len(character.items) else replace(character, items=items)


def victim_of(book: Book, character: WfrpCharacter, *, shieldless: bool) -> Victim:
    victim = as_victim(book, _without_shield(book, character) if shieldless else character)
    soak = (
        bonus_to(book, character, "soak")
        if character.skills or character.creature_traits or character.conditions
        else 0
    )
    return victim._replace(toughness=victim.toughness + soak) if soak else victim


def victim_in(book: Book, target: Target[WfrpCharacter], *, from_behind: bool = False) -> Victim | None:
    shieldless = from_behind or SHIELDLESS in target.circumstances
    return victim_of(book, target.body, shieldless=shieldless) if target.known else None
